//! A move beside a better one: the three boards, and the reason that tells the moves apart.

use curses_2048::coach::{Judgement, Reason, Tips, is_blamed};
use curses_2048::rules::{Board, Cell, Direction, slide};

use super::tips;
use super::wording::{EXCEPTION, what_it_did};
use crate::view::text::capitalised;

pub struct Contrast {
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

impl Contrast {
    pub fn new(
        before: &Board,
        tips: Tips,
        played: Direction,
        better: Direction,
        reason: Option<Reason>,
    ) -> Contrast {
        let boards = [*before, board_after(before, played), board_after(before, better)];
        let mut marked = boards.map(MarkedBoard::unmarked);
        if let Some(reason) = reason {
            for (board, cells) in marked.iter_mut().zip(reason.cells(tips, boards.each_ref())) {
                board.marks = cells;
            }
        }
        Contrast { played, better, reason, boards: marked }
    }

    /// Compares a move with the judgement's better one.
    pub fn of(judgement: &Judgement, way: Direction) -> Contrast {
        let Judgement { before, tips, better, .. } = *judgement;
        Contrast::new(&before.board, tips, way, better, judgement.reason_against(way))
    }

    /// What the played move did, and what the better one does. Empty if there is no reason.
    pub fn explanation(&self) -> String {
        let Some(reason) = self.reason else { return String::new() };
        let (played, better) = (what_it_did(self.played, reason), capitalised(self.better));
        format!("{played} {better} {}.", reason.remedy())
    }

    /// The tip that the reason comes from, or else that the tips fail on this board.
    pub fn about_tips(&self, judgement: &Judgement) -> Option<String> {
        if judgement.is_exception() {
            return Some(EXCEPTION.into());
        }
        Some(format!("{}.", tips::title(self.reason?.tip()?, judgement.tips.orientation)))
    }

    /// The labels of the two moves' boards. After a move that was no mistake, the tips' choice may
    /// have the lower outlook, and so is not called better.
    pub fn labels(&self, judgement: &Judgement) -> [String; 2] {
        let better = if is_blamed(judgement) { "Better" } else { "By the tips" };
        [format!("You played {}", self.played), format!("{better}: {}", self.better)]
    }
}

/// The board after a move, before its new tile appears. A blocked move leaves it as it is.
pub fn board_after(board: &Board, direction: Direction) -> Board {
    slide(board, direction).map_or(*board, |slid| slid.board)
}
