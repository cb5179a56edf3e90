//! The coursework's automatic move, which looks one slide ahead.

use strum::{Display, EnumString, VariantNames};

use super::{Board, Direction, Seed, slide};

/// What a greedy move wants most of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Greed {
    /// Free cells after the slide, as in the coursework.
    FreeCells,
    /// Points from the slide.
    Score,
}

/// How to choose among equally good moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Ties {
    /// Up, then left, down and right.
    First,
    /// Any of them, at even odds.
    Random,
}

/// The legal move that best satisfies `greed`, or none if no move is legal. `seed` settles random
/// ties. The C program's `best_option` is this with [`Greed::FreeCells`] and [`Ties::First`].
pub fn best_option(board: &Board, greed: Greed, ties: Ties, seed: Seed) -> Option<Direction> {
    let mut best_merit = 0;
    let mut best_moves = Vec::new();
    for direction in Direction::ALL {
        let Some(slid) = slide(board, direction) else { continue };
        let merit = match greed {
            Greed::FreeCells => slid.board.free_count() as u64,
            Greed::Score => slid.gain.0,
        };
        if merit > best_merit {
            best_merit = merit;
            best_moves.clear();
        }
        if merit == best_merit {
            best_moves.push(direction);
        }
    }
    ties.settle(&best_moves, seed)
}

impl Ties {
    /// Picks one of some equally good moves. None if there are none.
    pub(crate) fn settle(self, moves: &[Direction], seed: Seed) -> Option<Direction> {
        if moves.is_empty() {
            return None;
        }
        let place = match self {
            Ties::First => 0,
            Ties::Random => seed.generator().next() as usize % moves.len(),
        };
        Some(moves[place])
    }
}
