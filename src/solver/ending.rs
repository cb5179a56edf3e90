//! Moves that end the game.

use crate::rules::{Board, Direction, slide};

/// Whether a move made the board's first 2048.
pub fn makes_goal(before: &Board, after: &Board) -> bool {
    !before.has_goal() && after.has_goal()
}

/// Whether this move is legal, and would make the board's first 2048.
pub fn is_winning_move(board: &Board, direction: Direction) -> bool {
    slide(board, direction).is_some_and(|slid| makes_goal(board, &slid.board))
}
