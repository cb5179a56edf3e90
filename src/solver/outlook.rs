//! Outlook, the solver's rating of a move, and the advice that hints and reviews take from it.

mod play_out;

use super::facts::{keeps_corner, makes_goal};
use super::{Effort, FULL_VALUE, Values, evaluate, has_network, highest};
use crate::rules::{Board, Direction, SpawnRule, slide};

/// The solver's value of each legal move, from 0 for a certain loss to 100. It looks about 1,000
/// moves ahead, so a healthy 4x4 board is worth about 80. From 5x5 up, the solver has no network,
/// so a move's outlook is the percentage of quick games from it that last 100 moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook([Option<f32>; 4]);

impl Outlook {
    /// The solver's ratings are not exact enough to trust a difference of this much or less.
    pub const TOO_SMALL_TO_TELL: f32 = 1.0;

    /// `values` are those of this board.
    fn of(board: &Board, rule: SpawnRule, values: &Values) -> Outlook {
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

/// The move that the solver recommends, and the figures behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// A move that makes 2048, or else one whose outlook is within 1 of the best.
    pub direction: Direction,
    /// The outlook of every move.
    pub outlook: Outlook,
    /// What [`evaluate`] found for every move.
    pub values: Values,
}

/// Recommends a move, or none on a locked board. A move that makes 2048 comes first. Otherwise, if
/// several moves are about equally good, it prefers one that keeps the largest tile in its corner,
/// because people find that style easier to follow.
pub fn advise(board: &Board, rule: SpawnRule, effort: Effort) -> Option<Advice> {
    let values = evaluate(board, rule, effort);
    let outlook = Outlook::of(board, rule, &values);

    let mut candidates = Vec::new();
    for direction in Direction::ALL {
        candidates.extend(slide(board, direction).map(|slid| (direction, slid.board)));
    }
    prefer(&mut candidates, |_, after| makes_goal(board, after));
    prefer(&mut candidates, |way, _| outlook.loss(way) <= Some(Outlook::TOO_SMALL_TO_TELL));
    prefer(&mut candidates, |_, after| keeps_corner(board, after));

    // The values make the last choice, because without a network outlook is often the same for every move.
    let is_candidate = |way| candidates.iter().any(|&(direction, _)| direction == way);
    let (direction, _) = highest(|way| if is_candidate(way) { values.get(way) } else { None })?;
    Some(Advice { direction, outlook, values })
}

/// Keeps only the moves that pass a test. If none passes, it keeps them all.
fn prefer(candidates: &mut Vec<(Direction, Board)>, passes: impl Fn(Direction, &Board) -> bool) {
    if candidates.iter().any(|(way, after)| passes(*way, after)) {
        candidates.retain(|(way, after)| passes(*way, after));
    }
}
