//! Why one move is worse than another, in a fact that a player can check on the board.

use std::fmt;

use super::hint::{keeps_corner, top_corners};
use crate::rules::{
    Board, Cell, Direction, Outcome, Size, Slide, SpawnRule, Tile, check_locked, slide,
};

/// A trap is looked for this many moves ahead.
const TRAP_MOVES: u8 = 3;
/// A risk is named only if the better move has this much less of it.
const CLEAR_MARGIN: f32 = 0.05;
const FEW_CELLS: usize = 3;
/// Smaller merges come and go too often to be a lesson.
const SMALLEST_NOTABLE_PAIR: u64 = 16;
/// A smaller tile could be outdone by the next new one.
const SMALLEST_CORNER_TILE: u64 = 32;

/// A fact about the board after the played move, which is not true after the better one. Its text
/// is written to follow "After up, ".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The better move makes 2048, and the played move does not.
    MissesWin,
    /// One cell is free, and a new tile there can lock the board.
    EndsGame {
        /// The tile that does it, or none if every one does.
        tile: Option<Tile>,
        /// The free cell.
        cell: Cell,
        /// The board's size, by which the cell is named.
        size: Size,
        /// The chance that the board locks, from 0 to 1.
        chance: f32,
    },
    /// Even the best play may not last.
    Trapped {
        /// It may be impossible to make this many more moves.
        moves: u8,
        /// The chance of that, from 0 to 1.
        chance: f32,
    },
    /// The largest tile has left its corner.
    LeavesCorner {
        /// The largest tile.
        tile: Tile,
    },
    /// After some new tiles, every legal move takes the largest tile out of its corner.
    ForcedFromCorner {
        /// The largest tile.
        tile: Tile,
        /// The chance of such a new tile, from 0 to 1.
        chance: f32,
    },
    /// No slide would merge anything, and the board is crowded.
    NothingMerges {
        /// The free cells.
        free: usize,
    },
    /// The better move merges two such tiles. The played move leaves no two that can merge.
    SplitsPair {
        /// Each of the two.
        tile: Tile,
    },
    /// The board is crowded, and the better move frees more cells.
    LessRoom {
        /// The free cells after the played move.
        free: usize,
        /// The free cells after the better one.
        instead_of: usize,
    },
}

impl Reason {
    /// The gravest simple fact that tells the two moves apart. None if there is no such fact, or
    /// if either move is blocked.
    pub fn find(
        board: &Board,
        rule: SpawnRule,
        played: Direction,
        better: Direction,
    ) -> Option<Reason> {
        let (played, better) = (slide(board, played)?.board, slide(board, better)?.board);
        if better.has_goal() && !played.has_goal() {
            return Some(Reason::MissesWin);
        }
        if let Some(reason) = sudden_loss(&played, &better, rule) {
            return Some(reason);
        }
        if let Some(reason) = lost_corner(board, &played, &better, rule) {
            return Some(reason);
        }

        let (free, instead_of) = (played.free_count(), better.free_count());
        let has_more_going = instead_of > free || !pairs_that_can_merge(&better).is_empty();
        if free <= FEW_CELLS && pairs_that_can_merge(&played).is_empty() && has_more_going {
            return Some(Reason::NothingMerges { free });
        }
        let is_lost = |tile: &Tile| {
            tile.value() >= SMALLEST_NOTABLE_PAIR
                && !merged_pairs(board, &played).contains(tile)
                && !pairs_that_can_merge(&played).contains(tile)
        };
        if let Some(tile) = merged_pairs(board, &better).into_iter().filter(is_lost).max() {
            return Some(Reason::SplitsPair { tile });
        }
        if free <= FEW_CELLS && free < instead_of {
            return Some(Reason::LessRoom { free, instead_of });
        }
        None
    }
}

fn sudden_loss(played: &Board, better: &Board, rule: SpawnRule) -> Option<Reason> {
    for moves in 1..=TRAP_MOVES {
        let chance = chance_of_loss(played, rule, moves);
        if chance < chance_of_loss(better, rule, moves) + CLEAR_MARGIN {
            continue;
        }
        if moves > 1 {
            return Some(Reason::Trapped { moves, chance });
        }
        let cell = played.free_cells().next().expect("a slide leaves a free cell");
        let odds = rule.odds(played);
        let is_fatal = |tile| check_locked(&with_tile(played, cell, tile)) == Outcome::Lost;
        let fatal: Vec<Tile> =
            odds.iter().map(|&(tile, _)| tile).filter(|&tile| is_fatal(tile)).collect();
        let tile = if fatal.len() == odds.len() { None } else { Some(fatal[0]) };
        return Some(Reason::EndsGame { tile, cell, size: played.size(), chance });
    }
    None
}

/// The chance, with the best play, that fewer than `moves` more moves can be made.
fn chance_of_loss(after: &Board, rule: SpawnRule, moves: u8) -> f32 {
    // Each move takes one cell at most, and a free cell always allows a move.
    if after.free_count() > usize::from(moves) {
        return 0.0;
    }
    mean_over_new_tiles(after, rule, |dealt| {
        let mut least = 1.0;
        for slid in Direction::ALL.into_iter().filter_map(|way| slide(dealt, way)) {
            least = f32::min(least, chance_of_loss(&slid.board, rule, moves - 1));
        }
        least
    })
}

fn lost_corner(before: &Board, played: &Board, better: &Board, rule: SpawnRule) -> Option<Reason> {
    if before.top_tile()?.value() < SMALLEST_CORNER_TILE || !keeps_corner(before, better) {
        return None;
    }
    if top_corners(played).is_empty() && played.top_tile() == before.top_tile() {
        return Some(Reason::LeavesCorner { tile: before.top_tile()? });
    }
    let chance_of_force = |after: &Board| {
        mean_over_new_tiles(after, rule, |dealt| {
            let slides: Vec<_> =
                Direction::ALL.into_iter().filter_map(|way| slide(dealt, way)).collect();
            let leaves = |slid: &Slide| !keeps_corner(dealt, &slid.board);
            if !slides.is_empty() && slides.iter().all(leaves) { 1.0 } else { 0.0 }
        })
    };
    let chance = chance_of_force(played);
    if !top_corners(played).is_empty() && chance >= chance_of_force(better) + CLEAR_MARGIN {
        return Some(Reason::ForcedFromCorner { tile: played.top_tile()?, chance });
    }
    None
}

fn mean_over_new_tiles(after: &Board, rule: SpawnRule, number: impl Fn(&Board) -> f32) -> f32 {
    let mut total = 0.0;
    for (tile, chance) in rule.odds(after) {
        for cell in after.free_cells() {
            total += chance as f32 * number(&with_tile(after, cell, tile));
        }
    }
    total / after.free_count() as f32
}

fn with_tile(board: &Board, cell: Cell, tile: Tile) -> Board {
    let mut dealt = *board;
    dealt.place(cell, tile);
    dealt
}

/// The values of which some slide would merge a pair.
fn pairs_that_can_merge(board: &Board) -> Vec<Tile> {
    let slides = Direction::ALL.into_iter().filter_map(|way| slide(board, way));
    slides.flat_map(|slid| merged_pairs(board, &slid.board)).collect()
}

/// The values of which a slide merged a pair. Counting up from the smallest tile, each pair that
/// merged is two tiles fewer of its value, and one more of the next.
fn merged_pairs(before: &Board, after: &Board) -> Vec<Tile> {
    let count = |board: &Board, tile| board.tiles().filter(|&other| other == Some(tile)).count();
    let top = before.top_tile().map_or(0, Tile::exponent);
    let mut merged = Vec::new();
    let mut made = 0;
    for tile in (1..=top).filter_map(Tile::from_exponent) {
        made = (count(before, tile) + made - count(after, tile)) / 2;
        if made > 0 {
            merged.push(tile);
        }
    }
    merged
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let percent = |chance: f32| format!("{:.0}%", 100.0 * chance);
        match *self {
            Reason::MissesWin => write!(f, "the 2048 that was there for the taking is not made"),
            Reason::EndsGame { tile: None, .. } => write!(f, "any new tile ends the game"),
            Reason::EndsGame { tile: Some(tile), cell, size, chance } => {
                let article = if tile.value() == 8 { "an" } else { "a" };
                write!(
                    f,
                    "{article} {tile} in {} ends the game ({})",
                    name_of(cell, size),
                    percent(chance)
                )
            }
            Reason::Trapped { moves, chance } => {
                write!(
                    f,
                    "even the best play locks up within {moves} new tiles ({})",
                    percent(chance)
                )
            }
            Reason::LeavesCorner { tile } => write!(f, "the {tile} is out of its corner"),
            Reason::ForcedFromCorner { tile, chance } => {
                write!(
                    f,
                    "the new tile can force the {tile} out of its corner ({})",
                    percent(chance)
                )
            }
            Reason::NothingMerges { free } => {
                write!(f, "nothing can merge, and {} free", cells_are(free))
            }
            Reason::SplitsPair { tile } => {
                write!(f, "the two {tile}s that could have merged are apart")
            }
            Reason::LessRoom { free, instead_of } => {
                write!(f, "only {} free, instead of {instead_of}", cells_are(free))
            }
        }
    }
}

fn cells_are(count: usize) -> String {
    match count {
        1 => "one cell is".into(),
        2 => "two cells are".into(),
        3 => "three cells are".into(),
        _ => format!("{count} cells are"),
    }
}

fn name_of(Cell { row, column }: Cell, size: Size) -> String {
    let last = size.side() as u8 - 1;
    let is_corner = (row == 0 || row == last) && (column == 0 || column == last);
    if is_corner {
        let (end, side) =
            (if row == 0 { "top" } else { "bottom" }, if column == 0 { "left" } else { "right" });
        format!("the {end}-{side} cell")
    } else {
        format!("row {}, column {}", row + 1, column + 1)
    }
}
