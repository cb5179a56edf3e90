//! The faults that can become a player's habit.

use super::Reason;
use crate::rules::{Board, Direction, slide};
use crate::solver::facts::{can_merge, keeps_corner, main_edge, merged_pairs, top_corners};

/// Pairs of 2s and 4s come and go too often for a missed one to be a fault.
pub(super) const SMALLEST_NOTABLE_PAIR: u64 = 8;

/// A kind of bad move that a player can recognise and learn to avoid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The move takes the largest tile out of its corner.
    Corner,
    /// The move opens a gap in the largest tile's edge, which was full.
    Edge,
    /// The move passes up a merge of 8s or larger tiles.
    Merges,
}

impl Fault {
    /// Every fault, the most serious first.
    pub const ALL: [Fault; 3] = [Fault::Corner, Fault::Edge, Fault::Merges];
    /// Until the largest tile is this large, it hardly matters where it is.
    pub const SMALLEST_CORNER_TILE: u64 = 32;

    /// If the played move commits this fault and the other move does not, gives the reason that
    /// says so. None if either move is blocked.
    pub fn find(self, board: &Board, played: Direction, other: Direction) -> Option<Reason> {
        let (played, other) = (slide(board, played)?.board, slide(board, other)?.board);
        match self {
            Fault::Corner => left_corner(board, &played, &other),
            Fault::Edge => opened_edge(board, &played, &other),
            Fault::Merges => missed_merge(board, &played, &other),
        }
    }
}

fn left_corner(before: &Board, played: &Board, other: &Board) -> Option<Reason> {
    let tile = before.top_tile().filter(|tile| tile.value() >= Fault::SMALLEST_CORNER_TILE)?;
    let has_left = played.top_tile() == Some(tile) && top_corners(played).is_empty();
    (has_left && keeps_corner(before, other)).then_some(Reason::LeavesCorner { tile })
}

fn opened_edge(before: &Board, played: &Board, other: &Board) -> Option<Reason> {
    let tile = before.top_tile().filter(|tile| tile.value() >= Fault::SMALLEST_CORNER_TILE)?;
    let edge = main_edge(before)?;
    let is_full = |board: &Board| edge.iter().all(|&cell| board.get(cell).is_some());
    let stays_in_corner = played.top_tile() == Some(tile) && keeps_corner(before, played);
    let has_opened = is_full(before) && !is_full(played);
    (stays_in_corner && has_opened && is_full(other)).then_some(Reason::OpensEdge { tile })
}

fn missed_merge(before: &Board, played: &Board, other: &Board) -> Option<Reason> {
    let tile = merged_pairs(before, other).pop()?;
    let merges_as_much = merged_pairs(before, played).pop() >= Some(tile);
    if tile.value() < SMALLEST_NOTABLE_PAIR || merges_as_much {
        None
    } else if can_merge(played, tile) {
        Some(Reason::PassesMerge { tile })
    } else {
        Some(Reason::SplitsPair { tile })
    }
}
