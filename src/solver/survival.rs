//! Each move's chance of lasting.

use super::highest;
use super::life_table::survival_by_life_table;
use super::play_out::survival_by_play_outs;
use crate::rules::{Board, Direction, Size, SpawnRule};

/// For each legal move, the chance of lasting the next [`Survival::MOVES`] moves, or of making 2048
/// first, with the solver playing on. On a board that has its 2048, only lasting counts.
///
/// It is an estimate, good to a few points in a hundred.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Survival([Option<f32>; 4]);

impl Survival {
    /// How far ahead it looks.
    pub const MOVES: u32 = 100;

    /// From 0 to 1. None if the move is blocked.
    pub fn get(&self, direction: Direction) -> Option<f32> {
        self.0[direction as usize]
    }

    /// The safest move: of equals, the first in [`Direction::ALL`]. None on a locked board.
    pub fn best(&self) -> Option<(Direction, f32)> {
        highest(|direction| self.get(direction))
    }
}

/// The survival of each move of a board on which the player is to move.
///
/// ```
/// use curses_2048::rules::{Board, Direction, SpawnRule};
/// use curses_2048::solver::survival;
///
/// let board: Board = "8 64 128 16 / 64 128 256 32 / 4 32 16 128 / 32 16 8 0".parse()?;
/// let chances = survival(&board, SpawnRule::Coursework);
/// assert_eq!(chances.get(Direction::Left), None, "it is blocked");
/// assert_eq!(chances.get(Direction::Down), Some(0.0), "any new tile locks the board");
/// # Ok::<(), curses_2048::rules::NotationError>(())
/// ```
pub fn survival(board: &Board, rule: SpawnRule) -> Survival {
    if board.size() == Size::MIN {
        if let Some(chances) = survival_by_life_table(board, rule) {
            // A board that is better than usual can come out just past 1.
            return Survival(chances.map(|chance| chance.map(|chance| chance.min(1.0))));
        }
    }
    Survival(Direction::ALL.map(|direction| survival_by_play_outs(board, rule, direction)))
}
