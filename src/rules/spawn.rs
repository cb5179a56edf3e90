//! Which tile appears, and where.

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::{Board, Cell, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum SpawnRule {
    /// Half the new tiles are 4s.
    Coursework,
    /// A tenth are 4s.
    Original,
    /// Only 2s.
    Hardcore,
    /// As the original, but 4s and 8s once you have made a 64, and 8s and 16s after a 256.
    Easy,
}

impl SpawnRule {
    /// The relative odds of a 2, a 4, an 8 and so on.
    pub(crate) fn weights(self, board: &Board) -> &'static [u32] {
        match self {
            SpawnRule::Coursework => &[1, 1],
            SpawnRule::Original => &[9, 1],
            SpawnRule::Hardcore => &[1],
            SpawnRule::Easy => {
                // A small tile is dealt for as long as one is left, so that none is stranded.
                let least = board.tiles().flatten().min().map_or(0, Tile::value);
                match (least, board.top_tile().map_or(0, Tile::value)) {
                    (8.., 256..) => &[0, 0, 9, 1],
                    (4.., 64..) => &[0, 9, 1],
                    _ => &[9, 1],
                }
            }
        }
    }
}

/// The number that decides every tile of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(pub u64);

impl Seed {
    /// The `index`th of a family of unrelated seeds.
    pub fn branch(self, index: u64) -> Seed {
        let family = Xoshiro256PlusPlus::seed_from_u64(self.0).next_u64();
        Seed(Xoshiro256PlusPlus::seed_from_u64(family.wrapping_add(index)).next_u64())
    }

    /// Xoshiro's raw output is portable across versions of `rand`; its range sampling is not.
    pub(crate) fn rolls(self) -> impl FnMut() -> u32 + use<> {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(self.0);
        move || generator.next_u32()
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Where new tiles get their randomness.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Dice {
    /// From the game's seed and the move's number, so a repeated move deals the same tile.
    Seeded,
    /// From an outside generator that undo can't rewind, such as C's `rand`.
    Stream(fn() -> u32),
}

impl Dice {
    pub(super) fn rolls(self, seed: Seed, move_number: u64) -> impl FnMut() -> u32 {
        let mut seeded = seed.branch(move_number).rolls();
        move || match self {
            Dice::Seeded => seeded(),
            Dice::Stream(roll) => roll(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spawn {
    pub cell: Cell,
    pub tile: Tile,
}

/// Deals a tile onto a free cell. As in the C program, one roll picks the value, and the next
/// picks among the free cells in reading order.
pub(crate) fn new_number(
    board: &mut Board,
    rule: SpawnRule,
    roll: &mut impl FnMut() -> u32,
) -> Option<Spawn> {
    let weights = rule.weights(board);
    let value_roll = roll() % weights.iter().sum::<u32>();
    let mut reach = 0;
    let passed = weights.iter().position(|weight| {
        reach += weight;
        value_roll < reach
    })?;
    let tile = Tile::from_exponent(passed as u8 + 1)?;
    let cell = board.free_cells().nth((roll() as usize).checked_rem(board.free_count())?)?;
    board.place(cell, tile)?;
    Some(Spawn { cell, tile })
}
