//! Why one move is worse than another, in a fact that a player can check on the board.

use std::fmt;

use super::facts::{
    are_beside, chance_of_loss, chance_of_one_move, has_top_on_edge, main_edge,
    mean_over_new_tiles, merged_pairs, pairs_that_can_merge, walled_in, wedged, with_tile,
};
use super::outlook::{keeps_corner, top_corners};
use crate::rules::{
    Board, Cell, Direction, Outcome, Size, Slide, SpawnRule, Tile, check_locked, slide,
};

/// A trap is looked for this many moves ahead.
const TRAP_MOVES: u8 = 3;
/// A risk is named only if the better move has this much less of it.
const CLEAR_MARGIN: f32 = 0.05;
/// A smaller chance of locking up teaches less than a fault of the board's shape.
const LIKELY: f32 = 0.5;
const FEW_CELLS: usize = 3;
/// Smaller merges come and go too often to be a lesson.
const SMALLEST_NOTABLE_PAIR: u64 = 8;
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
        /// The board's size.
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
    /// The better move frees more cells.
    LessRoom {
        /// The free cells after the played move.
        free: usize,
        /// The free cells after the better one.
        instead_of: usize,
    },
    /// The edge of the largest tile's corner has a free cell. The better move leaves it full.
    OpensEdge {
        /// The largest tile.
        tile: Tile,
    },
    /// A tile has only the edge, and tiles at least four times as large, around it.
    WalledIn {
        /// The small tile.
        tile: Tile,
        /// Its cell.
        cell: Cell,
    },
    /// The two largest tiles are not side by side.
    PartsLargest {
        /// The largest.
        tile: Tile,
        /// The next.
        next: Tile,
    },
    /// The better move merges two such tiles, and the played move does not.
    PassesMerge {
        /// Each of the two.
        tile: Tile,
    },
    /// The better move brings the largest tile to a corner.
    MissesCorner {
        /// The largest tile.
        tile: Tile,
    },
    /// The largest tile is on no edge.
    LeavesEdge {
        /// The largest tile.
        tile: Tile,
    },
    /// The better move lines up two such tiles to merge next, and the played move does not.
    MissesSetUp {
        /// Each of the two.
        tile: Tile,
    },
    /// A tile lies between two larger ones, in its row or its column.
    Wedged {
        /// The small tile.
        tile: Tile,
        /// Its cell.
        cell: Cell,
    },
    /// After some new tiles, only one move is legal.
    ForcedMove {
        /// The chance of such a new tile, from 0 to 1.
        chance: f32,
    },
}

impl Reason {
    /// The simple fact that tells the two moves apart, and teaches most. None if there is none, or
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
        let loss = sudden_loss(&played, &better, rule);
        if let Some(Reason::EndsGame { chance: LIKELY.., .. }) = loss {
            return loss;
        }
        lost_corner(board, &played, &better, rule)
            .or_else(|| opened_edge(board, &played, &better))
            .or_else(|| lost_merge(board, &played, &better))
            .or_else(|| stray_largest(&played, &better))
            .or_else(|| walled_tile(&played, &better))
            .or_else(|| forced_move(&played, &better, rule))
            .or_else(|| missed_set_up(board, &played, &better, SMALLEST_NOTABLE_PAIR))
            .or_else(|| wedged_tile(&played, &better))
            .or(loss)
            .or_else(|| crowding(&played, &better))
            .or_else(|| missed_set_up(board, &played, &better, 2))
    }
}

fn opened_edge(before: &Board, played: &Board, better: &Board) -> Option<Reason> {
    let (tile, edge) = (played.top_tile()?, main_edge(before)?);
    let is_full = |board: &Board| edge.iter().all(|&cell| board.get(cell).is_some());
    let holds = keeps_corner(before, played) && Some(tile) == before.top_tile();
    (holds && tile.value() >= SMALLEST_CORNER_TILE && is_full(better) && !is_full(played))
        .then_some(Reason::OpensEdge { tile })
}

fn lost_merge(before: &Board, played: &Board, better: &Board) -> Option<Reason> {
    let tile = merged_pairs(before, better).into_iter().max()?;
    if tile.value() < SMALLEST_NOTABLE_PAIR
        || merged_pairs(before, played).iter().max() >= Some(&tile)
    {
        return None;
    }
    if pairs_that_can_merge(played).contains(&tile) {
        Some(Reason::PassesMerge { tile })
    } else {
        Some(Reason::SplitsPair { tile })
    }
}

/// The largest tile is worse placed than the better move would have it.
fn stray_largest(played: &Board, better: &Board) -> Option<Reason> {
    let tile = played.top_tile().filter(|tile| tile.value() >= SMALLEST_CORNER_TILE)?;
    if better.top_tile() != Some(tile) {
        return None;
    }
    if top_corners(played).is_empty() && !top_corners(better).is_empty() {
        return Some(Reason::MissesCorner { tile });
    }
    if !has_top_on_edge(played) && has_top_on_edge(better) {
        return Some(Reason::LeavesEdge { tile });
    }
    let next = played.tiles().flatten().filter(|&other| other < tile).max()?;
    let is_parted = !are_beside(played, tile, next) && are_beside(better, tile, next);
    (is_parted && next.value() >= SMALLEST_NOTABLE_PAIR)
        .then_some(Reason::PartsLargest { tile, next })
}

fn walled_tile(played: &Board, better: &Board) -> Option<Reason> {
    let (walled, anyway) = (walled_in(played), walled_in(better));
    let &(cell, tile) = walled.iter().find(|found| !anyway.contains(found))?;
    (walled.len() > anyway.len()).then_some(Reason::WalledIn { tile, cell })
}

fn wedged_tile(played: &Board, better: &Board) -> Option<Reason> {
    let (now, anyway) = (wedged(played), wedged(better));
    let &(cell, tile) = now.iter().find(|found| !anyway.contains(found))?;
    (now.len() > anyway.len()).then_some(Reason::Wedged { tile, cell })
}

fn missed_set_up(before: &Board, played: &Board, better: &Board, smallest: u64) -> Option<Reason> {
    let had_anyway = [merged_pairs(before, played), pairs_that_can_merge(played)].concat();
    let tile =
        pairs_that_can_merge(better).into_iter().filter(|tile| !had_anyway.contains(tile)).max()?;
    (tile.value() >= smallest).then_some(Reason::MissesSetUp { tile })
}

fn forced_move(played: &Board, better: &Board, rule: SpawnRule) -> Option<Reason> {
    let chance = chance_of_one_move(played, rule);
    (chance >= chance_of_one_move(better, rule) + CLEAR_MARGIN)
        .then_some(Reason::ForcedMove { chance })
}

fn crowding(played: &Board, better: &Board) -> Option<Reason> {
    let (free, instead_of) = (played.free_count(), better.free_count());
    let has_more_going = instead_of > free || !pairs_that_can_merge(better).is_empty();
    if free <= FEW_CELLS && pairs_that_can_merge(played).is_empty() && has_more_going {
        return Some(Reason::NothingMerges { free });
    }
    (free < instead_of).then_some(Reason::LessRoom { free, instead_of })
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

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let percent = |chance: f32| format!("{:.0}%", 100.0 * chance);
        match *self {
            Reason::MissesWin => write!(f, "the 2048 that was there for the taking is not made"),
            Reason::EndsGame { tile: None, .. } => write!(f, "any new tile ends the game"),
            Reason::EndsGame { tile: Some(tile), cell, chance, .. } => {
                let article = if tile.value() == 8 { "an" } else { "a" };
                write!(
                    f,
                    "{article} {tile} in {} ends the game ({})",
                    name_of(cell),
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
            Reason::OpensEdge { tile } => {
                write!(f, "the {tile}'s edge is open, so a small tile can land there")
            }
            Reason::WalledIn { tile, cell } => {
                write!(f, "the {tile} in {} is walled in by larger tiles", name_of(cell))
            }
            Reason::PartsLargest { tile, next } => {
                write!(f, "the {next} is not beside the {tile}, where it could have been")
            }
            Reason::PassesMerge { tile } => write!(f, "the two {tile}s are still not merged"),
            Reason::MissesCorner { tile } => {
                write!(f, "the {tile} is in no corner, though it could have been")
            }
            Reason::LeavesEdge { tile } => write!(f, "the {tile} is out in the middle"),
            Reason::MissesSetUp { tile } => {
                write!(f, "no two {tile}s are lined up to merge, as they could have been")
            }
            Reason::Wedged { tile, cell } => {
                write!(f, "the {tile} in {} is wedged between larger tiles", name_of(cell))
            }
            Reason::ForcedMove { chance } => {
                write!(f, "the next move may be forced ({})", percent(chance))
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

/// By number, since "left" and "right" are the names of moves.
fn name_of(Cell { row, column }: Cell) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}
