//! A move beside a better one: the three boards, and the reason that tells the moves apart.

use curses_2048::rules::{Board, Cell, Direction, slide};
use curses_2048::solver::{Fault, Judgement, Reason};

use super::story::{capitalised, what_it_did};
use crate::player::coaching::{commits, right_answers};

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
        let boards = [*before, board_after(before, played), board_after(before, better)];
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

    /// Says what the played move did, and what the better one does, if there is a reason. The player
    /// is told to keep the corner, so if the better move leaves it, a good move that keeps it is named.
    pub fn sentences(&self, judgement: &Judgement) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Some(reason) = self.reason {
            let remedy = reason.remedy(self.boards.each_ref().map(|marked| &marked.board));
            sentences.push(what_it_did(self.played, reason));
            sentences.push(format!("{} {remedy}.", capitalised(self.better)));
        }
        let leaves_corner = |way| commits(Fault::Corner, judgement, way);
        if leaves_corner(self.better) {
            let keeper = right_answers(judgement).into_iter().find(|&way| !leaves_corner(way));
            sentences.extend(keeper.map(|way| {
                format!(
                    "{} is no mistake, and keeps the largest tile in its corner.",
                    capitalised(way)
                )
            }));
        }
        sentences
    }
}

/// The board after a move, before its new tile appears. A blocked move leaves it as it is.
pub fn board_after(board: &Board, direction: Direction) -> Board {
    slide(board, direction).map_or(*board, |slid| slid.board)
}
