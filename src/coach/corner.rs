//! Finds the corner and the edge that a player keeps. Each of the player's moves votes for or against
//! each orientation.

use super::facts::Move;
use super::{Orientation, Tip, Tips};
use crate::rules::{Board, Direction, Mover, Record, SpawnRule};

/// During a game only so many of the latest turns vote, so that hints come at once and follow a
/// player who changes corner.
pub(super) const RECENT_TURNS: usize = 400;
/// Players seldom displace their own large tiles, so doing that counts for far more than not.
const KEPT_LARGE_TILES: i32 = 2;
const DISPLACED_LARGE_TILES: i32 = -16;
/// With more votes than this, a player has shown an orientation of their own. That takes 20 moves or more.
const CONVINCING_VOTES: i32 = 40;
/// A board shows a corner if its largest tile is there, and is at least this large.
const TELLING_TILE: u64 = 16;

/// A number for each of [`Orientation::ALL`].
pub(super) type Votes = [i32; Orientation::ALL.len()];

/// The votes of each played turn, from the turn at `first` on. An automatic move has none.
pub(super) fn votes_from(first: usize, record: &Record) -> Vec<Votes> {
    let (mut replay, mut votes) = (record.clone(), Vec::new());
    for (nth, turn) in record.played().iter().enumerate().skip(first) {
        if turn.mover == Mover::Player {
            replay.seek(nth);
            let usual = Tips { orientation: Orientation::USUAL, rule: record.rule() };
            let legal = usual.legal_moves(&replay.position().board);
            votes.push(Orientation::ALL.map(|it| vote(it, &legal, turn.direction)));
        } else {
            votes.push(Votes::default());
        }
    }
    votes
}

/// A move votes for an orientation if it left the best row there, and if it kept the large tiles in
/// place. Either counts only if another move would have done otherwise.
fn vote(orientation: Orientation, legal: &[Move], played: Direction) -> i32 {
    let (mut rows, mut keeps) = (Vec::new(), Vec::new());
    for it in legal {
        rows.push(orientation.row(&it.after));
        keeps.push(Tip::KeepLargeTiles.is_kept_by(&Move { orientation, ..*it }, &[]));
    }
    let played =
        legal.iter().position(|it| it.direction == played).expect("a played turn is legal");
    let mut vote = 0;
    if rows.iter().any(|row| *row != rows[played]) {
        vote += if rows.iter().any(|row| *row > rows[played]) { -1 } else { 1 };
    }
    if keeps.contains(&!keeps[played]) {
        vote += if keeps[played] { KEPT_LARGE_TILES } else { DISPLACED_LARGE_TILES };
    }
    vote
}

impl Tips {
    /// For a board whose history is unknown. If it shows a corner, this takes that corner's better
    /// edge. Otherwise it takes the usual orientation.
    pub fn for_board(board: &Board, rule: SpawnRule) -> Tips {
        let telling_tile = board.top_tile().filter(|tile| tile.value() >= TELLING_TILE);
        let mut orientation = Orientation::USUAL;
        for other in Orientation::ALL {
            let row = other.row(board);
            if telling_tile.is_some() && row[0] == telling_tile && row > orientation.row(board) {
                orientation = other;
            }
        }
        Tips { orientation, rule }
    }

    /// For the next move of a game.
    pub fn in_play(record: &Record) -> Tips {
        let first = record.played().len().saturating_sub(RECENT_TURNS);
        Tips::elected(record, &votes_from(first, record))
    }

    /// The orientation of the game's first board holds until the votes show another.
    pub(super) fn elected(record: &Record, votes: &[Votes]) -> Tips {
        let mut tips = Tips::for_board(&record.start().board, record.rule());
        let mut totals = Orientation::ALL.map(|orientation| (orientation, 0));
        for (nth, (orientation, total)) in totals.iter_mut().enumerate() {
            *total = votes.iter().map(|votes| votes[nth]).sum();
            if *orientation == tips.orientation {
                *total = i32::max(*total, CONVINCING_VOTES);
            }
        }
        // `max_by_key` takes the last of equals, and a tie should go to the first.
        (tips.orientation, _) =
            totals.into_iter().rev().max_by_key(|&(_, total)| total).expect("there are eight");
        tips
    }
}
