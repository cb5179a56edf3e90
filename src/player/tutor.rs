//! What the tutor remembers between runs.

use curses_2048::coach::Tip;
use curses_2048::rules::{Board, Tutoring};

/// Only this many boards are remembered in each list, so that a save stays small.
const MOST_BOARDS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TutorMemory {
    /// The tip that the player came to practise.
    pub tip: Option<Tip>,
    /// The boards of this game on which the tutor stopped a bad move. Each is counted only once.
    pub stopped: Vec<Board>,
    /// The boards in `stopped` on which the player then found a good move.
    pub corrected: Vec<Board>,
}

impl TutorMemory {
    pub fn count_stop(&mut self, board: &Board, counts: &mut Tutoring) {
        counts.stopped += u64::from(remember(&mut self.stopped, board));
    }

    /// A good move counts as a correction only on a board where another move was stopped.
    pub fn count_good_move(&mut self, board: &Board, counts: &mut Tutoring) {
        counts.put_right +=
            u64::from(self.stopped.contains(board) && remember(&mut self.corrected, board));
    }
}

/// Adds `board` to the list, dropping the oldest if it is full. False if the board is there already.
fn remember(boards: &mut Vec<Board>, board: &Board) -> bool {
    if boards.contains(board) {
        return false;
    }
    if boards.len() >= MOST_BOARDS {
        boards.remove(0);
    }
    boards.push(*board);
    true
}
