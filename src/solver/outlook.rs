//! Outlook, the solver's rating of a move.

mod play_out;

use super::{Effort, FULL_VALUE, Values, evaluate, has_network, highest};
use crate::rules::{Board, Direction, SpawnRule};

/// The solver's value of each legal move, from 0 for a certain loss to 100. It looks about 1,000
/// moves ahead, so a healthy 4x4 board is worth about 80. From 5x5 up, the solver has no network,
/// so a move's outlook is the percentage of quick games from it that last 100 moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook([Option<f32>; 4]);

impl Outlook {
    /// The solver's ratings are not exact enough to trust a difference of this much or less.
    pub const TOO_SMALL_TO_TELL: f32 = 1.0;

    /// `values` are those of this board.
    pub(crate) fn of(board: &Board, rule: SpawnRule, values: &Values) -> Outlook {
        if has_network(board, rule) {
            Outlook(Direction::ALL.map(|way| Some(100.0 * values.get(way)? / FULL_VALUE)))
        } else {
            Outlook(
                Direction::ALL
                    .map(|way| Some(100.0 * play_out::chance_of_lasting(board, rule, way)?)),
            )
        }
    }

    /// The outlook of one move. None if the move is blocked.
    pub fn get(&self, direction: Direction) -> Option<f32> {
        self.0[direction as usize]
    }

    /// The best move and its outlook, or none on a locked board. A tie goes to the move that comes
    /// first in [`Direction::ALL`].
    pub fn best(&self) -> Option<(Direction, f32)> {
        highest(|direction| self.get(direction))
    }

    /// How far a move's outlook is below that of the best move. None if the move is blocked.
    pub fn loss(&self, direction: Direction) -> Option<f32> {
        Some(self.best()?.1 - self.get(direction)?)
    }
}

/// The outlook of each move of a board on which the player is to move.
pub fn outlook(board: &Board, rule: SpawnRule, effort: Effort) -> Outlook {
    Outlook::of(board, rule, &evaluate(board, rule, effort))
}
