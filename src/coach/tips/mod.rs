//! Tips that win games without any search. Take the legal moves, and let each tip in turn keep those
//! that it likes best.
//!
//! Each tip has a file with all that belongs to it. Their comments speak of the usual orientation:
//! the bottom row, with the corner at the left.

mod feed_row;
mod forced_up;
mod large_tiles;
mod way_out;

use strum::VariantArray;

use super::facts::Move;
use super::{Harm, Orientation, Reason};
use crate::rules::{Board, Direction, SpawnRule, slide};

/// A rule of thumb for choosing moves. If two tips disagree, the one that is listed first wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
#[non_exhaustive]
pub enum Tip {
    /// Don't fill the board unless two equal tiles are lined up.
    KeepWayOut = 1,
    /// Don't slide large tiles out of the corner or along their row, except to merge towards the corner.
    KeepLargeTiles,
    /// Wherever the new tile lands, have a move that isn't up and that spares the corner.
    AvoidForcedMove,
    /// Add most to your row, from the corner. If that is equal, set up the largest merge.
    FeedRow,
}

/// All that the coach knows about one tip.
struct Definition {
    name: fn(Orientation) -> String,
    advice: fn(Orientation) -> String,
    detail: fn(Orientation) -> String,
    /// In the usual orientation: a board, and a move on it that breaks the tip.
    example: (&'static str, Direction),
    test: Test,
    /// Given a move that breaks the tip and one that keeps it, says why the first is worse.
    reason: fn(&Move, &Move) -> Option<Reason>,
    /// The harm that breaking the tip did. None if the player could see none.
    harm: fn(&Breach) -> Option<Harm>,
}

enum Test {
    /// The tip forbids the few moves for which this is true. Such a tip suits every player.
    Forbids(fn(&Move) -> bool),
    /// The function says whether one move is at least as good as another, and the tip keeps only the best.
    /// Such a tip decides nearly every move, so it suits only beginners: good players choose better.
    Chooses(fn(&Move, &Move) -> bool, Audience),
}

/// When a review may suggest a `Test::Chooses` tip, judged by the largest tile of a lost game.
#[derive(Clone, Copy)]
pub(super) struct Audience {
    /// If the largest tile was below this value, the tip is considered before the basic tips.
    pub first_below: u64,
    /// If it was below this value, the tip is considered when no basic tip is suggested.
    pub last_below: u64,
}

/// A move that broke a tip, and what followed.
pub(super) struct Breach<'a> {
    pub played: Move<'a>,
    pub reason: &'a Reason,
    pub is_mistake: bool,
    /// The board after this move's new tile, and each later one to the end of the game.
    pub later: &'a [&'a Board],
}

impl Tip {
    /// Every tip, the most important first.
    pub const ALL: &[Tip] = Tip::VARIANTS;

    fn definition(self) -> Definition {
        match self {
            Tip::KeepWayOut => way_out::TIP,
            Tip::KeepLargeTiles => large_tiles::TIP,
            Tip::AvoidForcedMove => forced_up::TIP,
            Tip::FeedRow => feed_row::TIP,
        }
    }

    /// The basic tips, in order: those that only forbid a few moves. Only these can make a single move wrong.
    pub fn basic() -> impl Iterator<Item = Tip> {
        Tip::ALL.iter().copied().filter(|tip| tip.audience().is_none())
    }

    /// None for a basic tip, which suits everyone.
    pub(super) fn audience(self) -> Option<Audience> {
        match self.definition().test {
            Test::Forbids(_) => None,
            Test::Chooses(_, audience) => Some(audience),
        }
    }

    pub(super) fn earlier(self) -> impl Iterator<Item = Tip> {
        Tip::ALL.iter().copied().filter(move |&other| other < self)
    }

    /// Its place in the order, from 1.
    pub fn number(self) -> u8 {
        self as u8
    }

    /// Such as "Keep a way out".
    pub fn name(self, orientation: Orientation) -> String {
        (self.definition().name)(orientation)
    }

    /// The tip as one player would tell it to another.
    pub fn advice(self, orientation: Orientation) -> String {
        (self.definition().advice)(orientation)
    }

    /// One more sentence, for a player who wants the exact rule.
    pub fn detail(self, orientation: Orientation) -> String {
        (self.definition().detail)(orientation)
    }

    /// A board, and a move on it that breaks this tip and no earlier one.
    pub fn example(self, orientation: Orientation) -> (Board, Direction) {
        let (text, direction) = self.definition().example;
        let board = text.parse().expect("the example is a board");
        (orientation.turned_board(&board), orientation.turned(direction))
    }

    /// Whether a move keeps this tip, when the choice is among `moves`.
    pub(super) fn is_kept_by(self, candidate: &Move, moves: &[Move]) -> bool {
        match self.definition().test {
            Test::Forbids(is_forbidden) => !is_forbidden(candidate),
            Test::Chooses(is_as_good, _) => moves.iter().all(|other| is_as_good(candidate, other)),
        }
    }

    pub(super) fn harm(self, breach: &Breach) -> Option<Harm> {
        (self.definition().harm)(breach)
    }
}

/// The tips, as they apply to one player's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tips {
    /// The player's corner and edge.
    pub orientation: Orientation,
    /// Which tiles may appear.
    pub rule: SpawnRule,
}

impl Tips {
    /// None if the move is blocked.
    pub(super) fn make_move(self, before: &Board, direction: Direction) -> Option<Move<'_>> {
        let (Tips { orientation, rule }, slid) = (self, slide(before, direction)?);
        Some(Move { before, direction, after: slid.board, gain: slid.gain, orientation, rule })
    }

    pub(super) fn legal_moves(self, board: &Board) -> Vec<Move<'_>> {
        Direction::ALL
            .into_iter()
            .filter_map(|direction| self.make_move(board, direction))
            .collect()
    }

    /// Filters `moves` down to the legal ones, and then by each of `tips` in turn. A tip that every remaining
    /// move breaks is skipped.
    pub fn narrow(
        self,
        tips: impl IntoIterator<Item = Tip>,
        board: &Board,
        moves: &[Direction],
    ) -> Vec<Direction> {
        let mut left: Vec<_> =
            moves.iter().filter_map(|&direction| self.make_move(board, direction)).collect();
        for tip in tips {
            let kept: Vec<_> =
                left.iter().copied().filter(|candidate| tip.is_kept_by(candidate, &left)).collect();
            if !kept.is_empty() {
                left = kept;
            }
        }
        left.iter().map(|candidate| candidate.direction).collect()
    }

    /// The legal moves that all the tips choose.
    pub fn choose(self, board: &Board) -> Vec<Direction> {
        self.narrow(Tip::ALL.iter().copied(), board, &Direction::ALL)
    }

    /// Why `played` is worse than `better`, according to `tip`. None if either move is blocked, or if no
    /// simple fact tells them apart.
    pub fn reason(
        self,
        tip: Tip,
        board: &Board,
        played: Direction,
        better: Direction,
    ) -> Option<Reason> {
        (tip.definition().reason)(&self.make_move(board, played)?, &self.make_move(board, better)?)
    }
}
