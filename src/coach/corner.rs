//! Finds the corner and the edge that a player keeps. The corner is where the largest tile stands, or
//! else where it last stood, or else the bottom left. Two directions lead away from a corner, and the
//! one that the player has used less is their "up".

use std::cmp::Reverse;

use super::{Orientation, Tips};
use crate::rules::Direction::{Right, Up};
use crate::rules::{Board, Mover, Record, Size, SpawnRule, Turn};

/// A record can only be replayed forwards, so `in_play` searches back through it in batches of this size.
const TURNS_SEARCHED_AT_ONCE: usize = 250;

/// Whether the board's largest tile stands in a corner, and is large enough to protect: 64 or more,
/// or 16 on 3x3.
pub fn has_corner(board: &Board) -> bool {
    Orientation::ALL.iter().any(|orientation| orientation.has_corner(board))
}

/// The evidence, collected over a game, of which corner and edge the player keeps.
#[derive(Default)]
pub(super) struct CornerHistory {
    /// The latest board whose largest tile was in a corner (see [`has_corner`]).
    cornered: Option<Board>,
    /// How often the player has moved in each direction.
    uses: [usize; 4],
}

impl CornerHistory {
    pub fn add_board(&mut self, board: &Board) {
        if has_corner(board) {
            self.cornered = Some(*board);
        }
    }

    pub fn add_turn(&mut self, turn: Turn) {
        if turn.mover == Mover::Player {
            self.uses[turn.direction as usize] += 1;
        }
    }

    /// The player's corner and edge. If their moves favour neither edge, the one with the better row wins.
    pub fn orientation(&self) -> Orientation {
        let is_at_corner = |orientation: &Orientation| match &self.cornered {
            Some(board) => orientation.has_corner(board),
            None => orientation.corner(Size::MIN) == Orientation::USUAL.corner(Size::MIN),
        };
        let rank = |orientation: &Orientation| {
            let uses = [Up, Right].map(|away| self.uses[orientation.turned(away) as usize]);
            (uses, Reverse(self.cornered.map(|board| orientation.row(&board))))
        };
        let candidates = Orientation::ALL.into_iter().filter(is_at_corner);
        candidates.min_by_key(rank).expect("a corner has two edges")
    }
}

impl Tips {
    /// The tips for a board whose history is unknown. The player's corner is guessed from the board.
    pub fn for_board(board: &Board, rule: SpawnRule) -> Tips {
        let mut history = CornerHistory::default();
        history.add_board(board);
        Tips { orientation: history.orientation(), rule }
    }

    /// The tips for a game's next move. The player's corner is worked out from the turns so far.
    pub fn in_play(record: &Record) -> Tips {
        let mut history = CornerHistory::default();
        for &turn in record.played() {
            history.add_turn(turn);
        }
        let mut replay = record.clone();
        let last = record.played().len();
        for first in (0..last + 1).step_by(TURNS_SEARCHED_AT_ONCE).rev() {
            for played in (first..=last).take(TURNS_SEARCHED_AT_ONCE) {
                replay.seek(played);
                history.add_board(&replay.position().board);
            }
            if history.cornered.is_some() {
                break;
            }
        }
        Tips { orientation: history.orientation(), rule: record.rule() }
    }
}
