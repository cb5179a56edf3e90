//! The plan: advice for a player who has none. Such a player often shows no habit, since a habit is
//! counted only where a corner or an edge was there to be lost.

use curses_2048::rules::{Board, Cell};
use curses_2048::solver::{Fault, Judgement};

use super::{EXPERT_ACCURACY, Habit};
use crate::player::history::is_automatic;

/// Under this accuracy, a player gets advice even without a habit.
const BEGINNER_ACCURACY: f32 = 50.0;
/// A share of fewer moves than this says little about the player.
const FEWEST_MOVES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// The share of the player's moves, from 0 to 1, on which the largest tile was in a corner. Moves
    /// before that tile reached 32 are left out.
    pub corner_share: f32,
}

impl Plan {
    /// Whether the player has yet to learn to keep the largest tile in a corner.
    pub fn lacks_corner(self) -> bool {
        self.corner_share < 0.5
    }
}

pub(super) fn find(
    judgements: &[Judgement],
    accuracy: Option<f32>,
    habit: Option<&Habit>,
) -> Option<Plan> {
    let accuracy = accuracy.filter(|&accuracy| accuracy < EXPERT_ACCURACY)?;
    let (mut moves, mut in_corner) = (0, 0);
    for judgement in judgements.iter().filter(|judgement| !is_automatic(&judgement.turn)) {
        let board = &judgement.before.board;
        if board.top_tile().is_some_and(|tile| tile.value() >= Fault::SMALLEST_CORNER_TILE) {
            moves += 1;
            in_corner += usize::from(has_largest_in_corner(board));
        }
    }
    if moves < FEWEST_MOVES {
        return None;
    }
    let plan = Plan { corner_share: in_corner as f32 / moves as f32 };
    let is_needed = match habit {
        // This habit's own advice is to keep the corner.
        Some(Habit { fault: Fault::Corner, .. }) => false,
        Some(_) => plan.lacks_corner(),
        None => plan.lacks_corner() || accuracy < BEGINNER_ACCURACY,
    };
    is_needed.then_some(plan)
}

fn has_largest_in_corner(board: &Board) -> bool {
    let last = board.size().side() as u8 - 1;
    let corners = [(0, 0), (0, last), (last, 0), (last, last)];
    corners.into_iter().any(|(row, column)| board.get(Cell { row, column }) == board.top_tile())
}
