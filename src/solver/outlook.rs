//! The one measure that the hint and the review go by.

use super::{Effort, FULL_VALUE, Survival, evaluate, has_network, highest, survival};
use crate::rules::{Board, Cell, Direction, SpawnRule, slide};

/// Moves this near to the best are as good as the solver can tell.
const AS_GOOD: f32 = 1.0;

/// The solver's value of each legal move, from 0 for a certain loss to 100. It looks about 1,000
/// moves ahead, so a healthy 4x4 board is worth about 80. From 5x5 up, [`survival`] stands in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook([Option<f32>; 4]);

impl Outlook {
    /// None if the move is blocked.
    pub fn get(&self, direction: Direction) -> Option<f32> {
        self.0[direction as usize]
    }

    /// The best move: of equals, the first in [`Direction::ALL`]. None on a locked board.
    pub fn best(&self) -> Option<(Direction, f32)> {
        highest(|direction| self.get(direction))
    }

    /// What a move gives up against the best. None if it is blocked.
    pub fn loss(&self, direction: Direction) -> Option<f32> {
        Some(self.best()?.1 - self.get(direction)?)
    }
}

/// The outlook of each move of a board on which the player is to move.
pub fn outlook(board: &Board, rule: SpawnRule, effort: Effort) -> Outlook {
    if has_network(board, rule) {
        let values = evaluate(board, rule, effort);
        Outlook(Direction::ALL.map(|way| Some(100.0 * values.get(way)? / FULL_VALUE)))
    } else {
        let chances = survival(board, rule);
        Outlook(Direction::ALL.map(|way| Some(100.0 * chances.get(way)?)))
    }
}

/// A recommendation, and the outlook behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// A move that makes 2048, or else one within a point of the best.
    pub direction: Direction,
    /// That of every move.
    pub outlook: Outlook,
}

/// A move that makes 2048. Failing that, of the best moves, one that keeps the largest tile in its
/// corner, since people can follow that. None on a locked board.
pub fn advise(board: &Board, rule: SpawnRule, effort: Effort) -> Option<Advice> {
    let outlook = outlook(board, rule, effort);
    let mut candidates = Vec::new();
    for direction in Direction::ALL {
        candidates.extend(slide(board, direction).map(|slid| (direction, slid.board)));
    }
    prefer(&mut candidates, |_, after| makes_goal(board, after));
    prefer(&mut candidates, |way, _| outlook.loss(way) <= Some(AS_GOOD));
    prefer(&mut candidates, |_, after| keeps_corner(board, after));

    // Survival is often the same for every move, so there the search decides.
    let values = (!has_network(board, rule)).then(|| evaluate(board, rule, effort));
    let merit = |way| values.map_or(outlook.get(way), |values| values.get(way));
    let is_candidate = |way| candidates.iter().any(|&(direction, _)| direction == way);
    let (direction, _) = highest(|way| if is_candidate(way) { merit(way) } else { None })?;
    Some(Advice { direction, outlook })
}

/// A recommendation, and each move's chance of survival.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// The move that [`advise`] gives.
    pub direction: Direction,
    /// That of every move.
    pub survival: Survival,
}

/// [`advise`], with survival in place of outlook. That takes longer.
pub fn hint(board: &Board, rule: SpawnRule, effort: Effort) -> Option<Hint> {
    let direction = advise(board, rule, effort)?.direction;
    Some(Hint { direction, survival: survival(board, rule) })
}

/// Keeps only the moves that pass a test, unless none does.
fn prefer(candidates: &mut Vec<(Direction, Board)>, passes: impl Fn(Direction, &Board) -> bool) {
    if candidates.iter().any(|(way, after)| passes(*way, after)) {
        candidates.retain(|(way, after)| passes(*way, after));
    }
}

pub(super) fn makes_goal(before: &Board, after: &Board) -> bool {
    !before.has_goal() && after.has_goal()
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
