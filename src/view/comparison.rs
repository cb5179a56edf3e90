//! A move beside a better one: the three boards, and the reason that tells the moves apart.

use curses_2048::rules::{Board, Cell, Direction, slide};
use curses_2048::solver::{Fault, Judgement, Reason};

use super::story::{what_is_better, what_it_did};

pub struct Comparison {
    pub played: Direction,
    pub better: Direction,
    pub reason: Option<Reason>,
    /// The board before the move, after the played move, and after the better move.
    pub boards: [MarkedBoard; 3],
}

pub struct MarkedBoard {
    pub board: Board,
    /// The cells that the reason is about.
    pub marks: Vec<Cell>,
}

impl MarkedBoard {
    pub fn unmarked(board: Board) -> MarkedBoard {
        MarkedBoard { board, marks: Vec::new() }
    }
}

impl Comparison {
    pub fn new(
        before: &Board,
        played: Direction,
        better: Direction,
        reason: Option<Reason>,
    ) -> Comparison {
        let boards = [*before, slid(before, played), slid(before, better)];
        let mut marked = boards.map(MarkedBoard::unmarked);
        if let Some(reason) = reason {
            for (board, cells) in marked.iter_mut().zip(reason.cells(boards.each_ref())) {
                board.marks = cells;
            }
        }
        Comparison { played, better, reason, boards: marked }
    }

    /// Compares the move that was played with the one that the solver advises.
    pub fn with_advice(judgement: &Judgement) -> Comparison {
        let (played, advised) = (judgement.turn.direction, judgement.advice.direction);
        Comparison::new(&judgement.before.board, played, advised, judgement.reason)
    }

    /// Says what the played move did, and what the better one does. Empty if there is no reason.
    pub fn sentences(&self) -> Vec<String> {
        let Some(reason) = self.reason else { return Vec::new() };
        let mut better = what_is_better(self.better, reason);
        // The player is told to keep the corner, so a move that breaks that rule must say so.
        if Fault::Corner.find(&self.boards[0].board, self.better, self.played).is_some() {
            better.push_str(" This once, that is worth leaving the corner for.");
        }
        vec![what_it_did(self.played, reason), better]
    }
}

/// The board after a legal move, before its new tile appears.
pub fn slid(board: &Board, direction: Direction) -> Board {
    slide(board, direction).map_or(*board, |slid| slid.board)
}
