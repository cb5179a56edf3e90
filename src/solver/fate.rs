//! What a move is certain to lead to, whichever tile appears.
//!
//! The search rates how long a game will last, and knows nothing of 2048. It also gives 0 both to a
//! move that loses at once and to one that loses a move later. A move's fate tells these apart.

use crate::rules::{Board, Direction, Outcome, SpawnRule, check_locked, slide};

/// The certain result of a move, if it has one. The variants go from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// Every new tile locks the board.
    Loses,
    /// Nothing is certain yet.
    Open,
    /// After every new tile, some move makes the first 2048.
    WinsNextMove,
    /// The move makes the first 2048.
    Wins,
}

impl Fate {
    /// None if the move is blocked.
    pub(super) fn of(board: &Board, rule: SpawnRule, direction: Direction) -> Option<Fate> {
        let after = slide(board, direction)?.board;
        let can_win = !board.has_goal();
        let is_locked = |dealt: &Board| check_locked(dealt) == Outcome::Lost;
        Some(if can_win && after.has_goal() {
            Fate::Wins
        } else if can_win && holds_after_every_tile(&after, rule, has_winning_move) {
            Fate::WinsNextMove
        } else if after.free_count() == 1 && holds_after_every_tile(&after, rule, is_locked) {
            Fate::Loses
        } else {
            Fate::Open
        })
    }
}

fn has_winning_move(board: &Board) -> bool {
    Direction::ALL
        .into_iter()
        .filter_map(|direction| slide(board, direction))
        .any(|slid| slid.board.has_goal())
}

fn holds_after_every_tile(after: &Board, rule: SpawnRule, test: impl Fn(&Board) -> bool) -> bool {
    let odds = rule.odds(after);
    after.free_cells().all(|cell| odds.iter().all(|&(tile, _)| test(&after.with_tile(cell, tile))))
}
