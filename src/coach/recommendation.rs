//! The move that the coach recommends.

use super::Tips;
use crate::rules::{Board, Direction};
use crate::solver::{Effort, Outlook, Values, evaluate, highest, is_winning_move};

/// A hint is at most this far below the best outlook. With twice this margin, a script that followed
/// every hint lost 5 games of 200.
const HINT_MARGIN: f32 = 0.5;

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
