//! A move beside the recommended one: the three boards, with the cells that the reason is about.

use curses_2048::coach::{Advice, Reason};
use curses_2048::rules::{Board, Cell, Direction, paths, slide};

#[derive(Clone)]
pub struct MarkedBoard {
    pub board: Board,
    pub marks: Vec<Cell>,
}

impl MarkedBoard {
    pub fn unmarked(board: Board) -> MarkedBoard {
        MarkedBoard { board, marks: Vec::new() }
    }

    /// The board after a move, with the same tiles marked.
    pub fn after(&self, direction: Direction) -> MarkedBoard {
        let paths = paths(&self.board, direction).into_iter();
        let marks = paths.filter(|path| self.marks.contains(&path.from)).map(|path| path.to);
        MarkedBoard { board: board_after(&self.board, direction), marks: marks.collect() }
    }
}

/// The board before the move, after the played move, and after the recommended move.
pub fn contrast(advice: &Advice, played: Direction, reason: Option<&Reason>) -> [MarkedBoard; 3] {
    let marks = reason.map(Reason::marks).unwrap_or_default();
    [
        MarkedBoard { board: advice.board, marks: marks.before },
        MarkedBoard { board: board_after(&advice.board, played), marks: marks.after_played },
        MarkedBoard {
            board: board_after(&advice.board, advice.direction),
            marks: marks.after_better,
        },
    ]
}

/// The board after a move, before its new tile appears. A blocked move leaves it as it is.
pub fn board_after(board: &Board, direction: Direction) -> Board {
    slide(board, direction).map_or(*board, |slid| slid.board)
}
