//! The coursework's automatic move, which looks one slide ahead.

use strum::{Display, EnumString, VariantNames};

use super::{Board, Direction, Seed, slide};

/// What a greedy move wants most of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Greed {
    FreeCells,
    Score,
}

/// How to choose among equally good moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Ties {
    /// Up, then left, down and right.
    First,
    Random,
}

/// The legal move that best satisfies `greed`. `luck` settles random ties.
pub fn best_option(board: &Board, greed: Greed, ties: Ties, luck: Seed) -> Option<Direction> {
    let merits = Direction::ALL.map(|direction| {
        slide(board, direction).map(|slid| match greed {
            Greed::FreeCells => slid.board.free_count() as u64,
            Greed::Score => slid.gain.0,
        })
    });
    let best = merits.into_iter().flatten().max()?;
    let tied = || Direction::ALL.into_iter().filter(|&way| merits[way as usize] == Some(best));
    let place = match ties {
        Ties::First => 0,
        Ties::Random => luck.rolls()() as usize % tied().count(),
    };
    tied().nth(place)
}
