//! Why one move is worse than another, as a fact that a player can check on the board.

mod find;
mod line;
mod up;
mod walled_in;

pub(super) use find::find;
pub(super) use up::why_up;

use crate::rules::{Cell, Direction, Tile};

/// How many moves ahead to look for a board that locks.
pub(super) const LOOK_AHEAD: u8 = 3;
/// A risk is a reason only if its chance is this much higher than after the better move.
const CLEAR_RISK: f32 = 0.05;

/// Pairs of 2s and 4s come and go too often for a missed one to be a reason.
fn is_notable(pair: Tile) -> bool {
    pair.value() >= 8
}

/// What kind of fact a [`Reason`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ReasonKind {
    /// The better move is certain to make 2048, now or with the next move.
    MissesWin,
    /// The board may lock within a few moves, even with the best play.
    RisksLoss,
    /// The move breaks a tip that the better move keeps.
    BreaksTip,
    /// The better move merges a larger pair.
    MissesMerge,
    /// The better move starts a line of up to four moves that makes a larger tile.
    MissesLine,
    /// The move leaves a tile with only larger ones around it.
    WallsIn,
}

/// Something that the played move did and the better move would not have done, or the reverse.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// What kind of fact it is.
    pub kind: ReasonKind,
    /// What the played move did, to follow "After up, ". It does not name the better move.
    pub fact: String,
    /// What the better move does instead, such as "left keeps it there".
    pub remedy: String,
    /// The same in a few words, to follow "Move 12: ".
    pub gist: String,
    /// What the better move is for, to follow "Move up, ".
    pub aim: String,
    /// The cells that it is about: before the move, after the played move, and after the better one.
    pub cells: [Vec<Cell>; 3],
    /// The moves of a [`ReasonKind::MissesLine`], the better one first. Empty for other kinds.
    pub line: Vec<Direction>,
}
