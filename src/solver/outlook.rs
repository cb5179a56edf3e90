//! Outlook, the solver's rating of a move, and the advice that a hint takes from it.

mod play_out;

use super::facts::is_winning_move;
use super::{Effort, FULL_VALUE, Tips, Values, evaluate, has_network, highest};
use crate::rules::{Board, Direction, SpawnRule};

/// A hint is at most this far below the best outlook. With twice this margin, a script that followed
/// every hint lost 5 games of 200.
const HINT_MARGIN: f32 = 0.5;

/// The solver's value of each legal move, from 0 for a certain loss to 100. It looks about 1,000
/// moves ahead, so a healthy 4x4 board is worth about 80. From 5x5 up, the solver has no network,
/// so a move's outlook is the percentage of quick games from it that last 100 moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook([Option<f32>; 4]);

impl Outlook {
    /// The solver's ratings are not exact enough to trust a difference of this much or less.
    pub const TOO_SMALL_TO_TELL: f32 = 1.0;

    /// `values` are those of this board.
    pub(super) fn of(board: &Board, rule: SpawnRule, values: &Values) -> Outlook {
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
    /// A move that makes 2048, or else one whose outlook is very near the best.
    pub direction: Direction,
    /// The outlook of every move.
    pub outlook: Outlook,
    /// What [`evaluate`] found for every move.
    pub values: Values,
}

/// Recommends a move, or none on a locked board. It is the one that the tips choose among the moves
/// that are about as good as the best, because a person can follow the tips and not the solver.
pub fn advise(board: &Board, tips: Tips, effort: Effort) -> Option<Advice> {
    let values = evaluate(board, tips.rule, effort);
    let outlook = Outlook::of(board, tips.rule, &values);
    let is_near_best = |way| outlook.loss(way).is_some_and(|loss| loss <= HINT_MARGIN);
    let direction = choose_by_tips(board, tips, &values, is_near_best)?;
    Some(Advice { direction, outlook, values })
}

/// The move that the tips choose among the good ones. A move that makes the first 2048 comes before
/// all others, and the values settle a tie.
pub(super) fn choose_by_tips(
    board: &Board,
    tips: Tips,
    values: &Values,
    is_good: impl Fn(Direction) -> bool,
) -> Option<Direction> {
    let wins = |&way: &Direction| is_winning_move(board, way);
    let mut candidates = Vec::from_iter(Direction::ALL.into_iter().filter(wins));
    if candidates.is_empty() {
        candidates.extend(Direction::ALL.into_iter().filter(|&way| is_good(way)));
    }
    let chosen = tips.choose(board, &candidates);
    let (direction, _) = highest(|way| if chosen.contains(&way) { values.get(way) } else { None })?;
    Some(direction)
}
