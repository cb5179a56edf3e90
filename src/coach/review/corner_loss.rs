//! The move after which the largest tile was never in a corner again.

use crate::coach::{Judgement, has_corner};
use crate::rules::{Board, Outcome, Tile, check};

/// The corner counts as lost only if this many moves followed, in which to win it back.
const LEAST_MOVES_AFTER: usize = 10;

/// The move that lost the corner: the one played on the game's last board that [has a corner](has_corner).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CornerLoss {
    /// The number of that move.
    pub move_number: u64,
    /// The largest tile: the one in the corner, or the one that outgrew it.
    pub tile: Tile,
    /// How it happened.
    pub cause: CornerLossCause,
    /// How the game stands after its last judged move. While it goes on, the corner may yet be won back.
    pub outcome: Outcome,
}

/// How the corner was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CornerLossCause {
    /// The move slid the tile out, and another move would not have.
    Slid,
    /// No legal move kept the tile there.
    Forced,
    /// The move made a larger tile somewhere else.
    Outgrown,
}

/// `boards` has the board before each judged move, and then the one after the last.
pub(super) fn find(judgements: &[Judgement], boards: &[&Board]) -> Option<CornerLoss> {
    let nth = boards.iter().rposition(|board| has_corner(board))?;
    if nth + LEAST_MOVES_AFTER >= judgements.len() {
        return None;
    }
    let Judgement { advice, move_number, .. } = judgements[nth];
    let tile = boards[nth + 1].top_tile()?;
    let cause = if Some(tile) > advice.board.top_tile() {
        CornerLossCause::Outgrown
    } else if advice.tips.legal_moves(&advice.board).iter().any(|other| has_corner(&other.after)) {
        CornerLossCause::Slid
    } else {
        CornerLossCause::Forced
    };
    Some(CornerLoss { move_number, tile, cause, outcome: check(boards.last()?) })
}
