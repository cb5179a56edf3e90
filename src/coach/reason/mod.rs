//! Why one move is worse than another, as a fact that a player can check on the board.

mod find;

pub(super) use find::{LOOK_AHEAD, find};

use crate::rules::Cell;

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
    /// The cells that it is about: before the move, after the played move, and after the better one.
    pub cells: [Vec<Cell>; 3],
}
