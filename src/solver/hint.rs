//! The move to recommend to a person.

use super::{Effort, Survival, evaluate, highest, survival};
use crate::rules::{Board, Cell, Direction, SpawnRule, slide};

/// Moves this near to the safest are as good as survival can tell.
const AS_SAFE: f32 = 0.01;

/// A recommendation, and the chances behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// Its survival is within a point of the best.
    pub direction: Direction,
    /// That of every move.
    pub survival: Survival,
}

/// Of the safest moves, one that keeps the largest tile in its corner, since people can follow
/// that; and of those, one that makes 2048, or else the solver's favourite. None on a locked board.
pub fn hint(board: &Board, rule: SpawnRule, effort: Effort) -> Option<Hint> {
    let survival = survival(board, rule);
    Some(Hint { direction: recommend(board, rule, effort, &survival)?, survival })
}

pub(super) fn recommend(
    board: &Board,
    rule: SpawnRule,
    effort: Effort,
    survival: &Survival,
) -> Option<Direction> {
    let (_, safest) = survival.best()?;
    let mut candidates = Vec::new();
    for direction in Direction::ALL {
        if let Some(slid) = slide(board, direction)
            && survival.get(direction) >= Some(safest - AS_SAFE)
        {
            candidates.push((direction, slid.board));
        }
    }
    let makes_goal = |after: &Board| !board.has_goal() && after.has_goal();
    prefer(&mut candidates, |after| keeps_corner(board, after));
    prefer(&mut candidates, makes_goal);

    let values = evaluate(board, rule, effort);
    let is_candidate = |way| candidates.iter().any(|&(direction, _)| direction == way);
    let (direction, _) = highest(|way| if is_candidate(way) { values.get(way) } else { None })?;
    Some(direction)
}

/// Keeps only the moves that pass a test, unless none does.
fn prefer(candidates: &mut Vec<(Direction, Board)>, passes: impl Fn(&Board) -> bool) {
    if candidates.iter().any(|(_, after)| passes(after)) {
        candidates.retain(|(_, after)| passes(after));
    }
}

/// The corners that hold the largest tile.
pub(super) fn top_corners(board: &Board) -> Vec<Cell> {
    let last = board.size().side() as u8 - 1;
    let corners =
        [(0, 0), (0, last), (last, 0), (last, last)].map(|(row, column)| Cell { row, column });
    corners.into_iter().filter(|&corner| board.get(corner) == board.top_tile()).collect()
}

/// Whether a corner that held the largest tile still holds it, or what it merged into.
pub(super) fn keeps_corner(before: &Board, after: &Board) -> bool {
    top_corners(before).into_iter().any(|corner| after.get(corner) >= before.get(corner))
}
