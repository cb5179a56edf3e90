//! A plain judgement for the boards that the network doesn't know.

use super::search::Model;
use crate::rules::{Board, Direction, slide};

/// On an open board one free cell is much like the next, so a few stand for all.
const CELLS_TRIED: usize = 4;

pub struct Heuristic;

/// Grows slower than a tile's value, so that small tiles still count beside large ones, and
/// slowly enough that a merge always lightens the board.
fn bulk(exponent: u8) -> i32 {
    i32::from(exponent).pow(3)
}

/// How far a line is from rising or falling steadily, less a little for each pair that can merge.
fn disorder(line: impl Iterator<Item = u8>) -> i32 {
    let (mut rises, mut falls, mut pairs) = (0, 0, 0);
    line.reduce(|previous, exponent| {
        let step = bulk(exponent) - bulk(previous);
        rises += step.max(0);
        falls += (-step).max(0);
        pairs += i32::from(step == 0 && exponent != 0);
        exponent
    });
    2 * rises.min(falls) - 10 * pairs
}

impl Model for Heuristic {
    type State = Board;

    /// Points don't keep a game alive, so the gains are left out.
    fn moves(&self, board: &Board) -> [Option<(Board, f32)>; 4] {
        Direction::ALL.map(|direction| slide(board, direction).map(|slid| (slid.board, 0.0)))
    }

    /// Up to 100,000 for a bare, orderly board.
    fn value(&self, board: &Board) -> f32 {
        let (exponents, side) = (board.exponents(), board.size().side());
        let rows = exponents.chunks(side).map(|row| disorder(row.iter().copied()));
        let columns =
            (0..side).map(|first| disorder(exponents[first..].iter().step_by(side).copied()));
        let clutter = exponents.iter().map(|&e| bulk(e) + if e == 0 { 0 } else { 30 });
        let burden = rows.chain(columns).chain(clutter).sum::<i32>() as f32;
        let room = 100.0 * exponents.len().pow(2) as f32;
        100_000.0 * room / (room + burden)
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
