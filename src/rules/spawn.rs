//! Which tile appears, and where.

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::{Board, Cell, Tile};

/// Which tiles appear, and how often.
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
    /// Each tile that may appear on this board after a slide, and its chance. The chances add up
    /// to 1. Every free cell is as likely as any other.
    pub fn odds(self, board: &Board) -> Vec<(Tile, f64)> {
        let weights = self.weights(board);
        let total = f64::from(total_weight(weights));
        weights.iter().map(|&(tile, weight)| (tile, f64::from(weight) / total)).collect()
    }

    /// The same odds, as whole numbers.
    pub(crate) fn weights(self, board: &Board) -> &'static [(Tile, u32)] {
        const TWO: Tile = Tile::from_exponent(1).unwrap();
        const FOUR: Tile = Tile::from_exponent(2).unwrap();
        const EIGHT: Tile = Tile::from_exponent(3).unwrap();
        const SIXTEEN: Tile = Tile::from_exponent(4).unwrap();
        match self {
            SpawnRule::Coursework => &[(TWO, 1), (FOUR, 1)],
            SpawnRule::Original => &[(TWO, 9), (FOUR, 1)],
            SpawnRule::Hardcore => &[(TWO, 1)],
            SpawnRule::Easy => {
                // 2s keep coming while a 2 is on the board, so that it can still merge. Likewise 4s.
                let least = board.tiles().flatten().min().map_or(0, Tile::value);
                let top = board.top_tile().map_or(0, Tile::value);
                if least >= 8 && top >= 256 {
                    &[(EIGHT, 9), (SIXTEEN, 1)]
                } else if least >= 4 && top >= 64 {
                    &[(FOUR, 9), (EIGHT, 1)]
                } else {
                    &[(TWO, 9), (FOUR, 1)]
                }
            }
        }
    }

    /// What the new tiles are, in a player's words.
    pub fn in_words(self) -> &'static str {
        match self {
            SpawnRule::Coursework => "half are 2s, and half are 4s",
            SpawnRule::Original => "nine in ten are 2s, the rest 4s",
            SpawnRule::Hardcore => "all are 2s",
            SpawnRule::Easy => "they grow as your tiles do",
        }
    }
}

fn total_weight(weights: &[(Tile, u32)]) -> u32 {
    weights.iter().map(|(_, weight)| weight).sum()
}

/// The number that decides every tile of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(pub u64);

impl Seed {
    /// Derives another seed from this one. Each `index` gives a different, unrelated seed.
    pub fn branch(self, index: u64) -> Seed {
        let family = Xoshiro256PlusPlus::seed_from_u64(self.0).next_u64();
        Seed(Xoshiro256PlusPlus::seed_from_u64(family.wrapping_add(index)).next_u64())
    }

    pub(crate) fn generator(self) -> Generator {
        Generator::Seeded(Xoshiro256PlusPlus::seed_from_u64(self.0))
    }
}

/// A source of random numbers, as C's `rand` is.
pub(crate) enum Generator {
    Seeded(Xoshiro256PlusPlus),
    Stream(fn() -> u32),
}

impl Generator {
    /// Xoshiro's raw output is the same in every version of `rand`, and its range sampling is not.
    /// So callers take a remainder, as the C program does.
    pub(crate) fn next(&mut self) -> u32 {
        match self {
            Generator::Seeded(generator) => generator.next_u32(),
            Generator::Stream(rand) => rand(),
        }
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
pub enum RandomSource {
    /// From the game's seed and the move's number, so a repeated move deals the same tile.
    Seeded,
    /// From an outside generator that undo can't rewind, such as C's `rand`.
    Stream(fn() -> u32),
}

impl RandomSource {
    pub(super) fn generator(self, seed: Seed, move_number: u64) -> Generator {
        match self {
            RandomSource::Seeded => seed.branch(move_number).generator(),
            RandomSource::Stream(rand) => Generator::Stream(rand),
        }
    }
}

/// A new tile in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spawn {
    /// Where it appeared.
    pub cell: Cell,
    /// What appeared.
    pub tile: Tile,
}

/// Deals a tile onto a board that has a free cell. The C program's `new_number`: one random
/// number picks the value, and the next picks among the free cells in reading order.
pub(crate) fn new_number(board: &mut Board, rule: SpawnRule, generator: &mut Generator) -> Spawn {
    let tile = pick_tile(rule.weights(board), generator.next());
    let place = generator.next() as usize % board.free_count();
    let cell = board.free_cells().nth(place).expect("the place is below the count");
    board.place(cell, tile);
    Spawn { cell, tile }
}

/// With weights of 9 and 1, numbers that end in 0 to 8 pick the first tile, and 9 the second.
pub(crate) fn pick_tile(weights: &[(Tile, u32)], random: u32) -> Tile {
    let mut rest = random % total_weight(weights);
    for &(tile, weight) in weights {
        if rest < weight {
            return tile;
        }
        rest -= weight;
    }
    unreachable!("the remainder is below the total weight")
}
