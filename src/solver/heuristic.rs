//! A hand-written evaluation for the boards that have no trained network, such as 5x5.

use super::search::Model;
use crate::rules::{Board, Direction, slide};

/// A new tile is tried in at most this many cells. On an open board, one is much like the next.
const CELLS_TRIED: usize = 4;

pub struct Heuristic;

/// The penalty for having a tile on the board. It grows more slowly than the tile's value, so small tiles
/// still matter beside large ones. From 32 up, a tile costs less than the two that merged into it.
fn bulk(exponent: u8) -> i32 {
    i32::from(exponent).pow(3)
}

/// How far a line is from rising or falling steadily, less a little for each pair that can merge.
/// The line starts at `first`, and its cells are `step` apart.
fn disorder(board: &Board, first: usize, step: usize) -> i32 {
    let exponents = board.exponents();
    let (mut rises, mut falls, mut pairs) = (0, 0, 0);
    for nth in 1..board.size().side() {
        let previous = exponents[first + (nth - 1) * step];
        let exponent = exponents[first + nth * step];
        let change = bulk(exponent) - bulk(previous);
        rises += change.max(0);
        falls += (-change).max(0);
        pairs += i32::from(exponent == previous && exponent != 0);
    }
    2 * rises.min(falls) - 10 * pairs
}

impl Model for Heuristic {
    type Board = Board;

    fn moves(&self, board: &Board) -> [Option<Board>; 4] {
        Direction::ALL.map(|direction| slide(board, direction).map(|slid| slid.board))
    }

    /// Near 1 for a bare, orderly board.
    fn guess(&self, board: &Board) -> f32 {
        let side = board.size().side();
        let mut burden = 0;
        for line in 0..side {
            burden += disorder(board, line * side, 1) + disorder(board, line, side);
        }
        for &exponent in board.exponents() {
            burden += if exponent == 0 { 0 } else { bulk(exponent) + 30 };
        }
        let room = 100.0 * board.size().area().pow(2) as f32;
        room / (room + burden as f32)
    }

    fn value(&self, guess: f32) -> f32 {
        guess
    }

    fn one_move_earlier(&self, value: f32) -> f32 {
        value
    }

    fn spawn_cells(&self, board: &Board) -> impl ExactSizeIterator<Item = u64> {
        let free = board.free_count();
        let tried = free.min(CELLS_TRIED);
        (0..tried).map(move |nth| ((2 * nth + 1) * free / (2 * tried)) as u64)
    }

    fn with_tile(&self, board: &Board, nth_free: u64, exponent: u8) -> Board {
        let mut dealt = *board;
        if let Some(free) = dealt.exponents.iter_mut().filter(|e| **e == 0).nth(nth_free as usize) {
            *free = exponent;
        }
        dealt
    }

    fn key(&self, _: &Board) -> Option<u64> {
        None
    }
}
