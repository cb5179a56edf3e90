//! Why one move is worse than another, as a fact that a player can check on the board.

mod fault;
mod find;

use std::fmt;

use super::facts::{cells_with, lined_up, main_edge};
use crate::rules::{Board, Cell, Size, Tile};
pub use fault::Fault;

/// Something that the played move did and the better move would not have done, or a chance that
/// only the better move takes. Its text is written to follow "After up, ".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The better move makes 2048, and the played move does not.
    MissesWin,
    /// One cell is free, and a new tile there can lock the board.
    EndsGame {
        /// The new tile that locks the board, or none if every new tile does.
        tile: Option<Tile>,
        /// The free cell.
        cell: Cell,
        /// The board's size.
        size: Size,
        /// The chance that the board locks, from 0 to 1.
        chance: f32,
    },
    /// The board may lock within a few moves, even with the best play.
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
    /// The board is crowded and nothing is lined up to merge. The better move lines something up.
    NothingMerges {
        /// The free cells.
        free: usize,
    },
    /// The better move merges a pair of tiles. After the played move, they are no longer lined up.
    SplitsPair {
        /// The value of each tile of the pair.
        tile: Tile,
    },
    /// The better move frees more cells.
    LessRoom {
        /// The free cells after the played move.
        free: usize,
        /// The free cells after the better one.
        instead_of: usize,
    },
    /// The largest tile's edge was full, and now has a gap. The better move keeps it full.
    OpensEdge {
        /// The largest tile.
        tile: Tile,
    },
    /// The move has surrounded a tile with tiles that are at least four times as large.
    WalledIn {
        /// The small tile.
        tile: Tile,
        /// Its cell.
        cell: Cell,
    },
    /// The two largest tiles were side by side, and the move has parted them.
    PartsLargest {
        /// The largest tile.
        tile: Tile,
        /// The second largest tile.
        next: Tile,
    },
    /// The better move merges a pair of tiles. The played move leaves them lined up, but unmerged.
    PassesMerge {
        /// The value of each tile of the pair.
        tile: Tile,
    },
    /// The better move brings the largest tile to a corner.
    MissesCorner {
        /// The largest tile.
        tile: Tile,
    },
    /// The largest tile has moved from an edge to the middle of the board.
    LeavesEdge {
        /// The largest tile.
        tile: Tile,
    },
    /// The better move lines up a pair of tiles to merge next, and the played move does not.
    MissesSetUp {
        /// The value of each tile of the pair.
        tile: Tile,
    },
    /// The move has put a tile between two larger ones, in its row or its column.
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
    /// A tile was walled in already. The better move frees it, and the played move does not.
    MissesRescue {
        /// The small tile.
        tile: Tile,
        /// Its cell after the played move.
        cell: Cell,
    },
    /// The two largest tiles were apart. Only the better move brings them side by side.
    MissesJoin {
        /// The largest tile.
        tile: Tile,
        /// The second largest tile.
        next: Tile,
    },
}

impl Reason {
    /// The cells that the reason is about, so that a picture can mark them. It takes the board
    /// before the move, after the played move and after the better move, and gives a list of cells
    /// for each of the three.
    pub fn cells(self, [before, played, better]: [&Board; 3]) -> [Vec<Cell>; 3] {
        let on_played_board = |cells| [Vec::new(), cells, Vec::new()];
        match self {
            Reason::MissesWin => match played.top_tile() {
                Some(tile) => Reason::PassesMerge { tile }.cells([before, played, better]),
                None => on_played_board(Vec::new()),
            },
            Reason::PassesMerge { tile } | Reason::SplitsPair { tile } => {
                // If a pair was split among other tiles of its value, only the first board can
                // show which two they were.
                let mut after = pair_of(played, tile);
                if after.len() > 2 {
                    after.clear();
                }
                [pair_of(before, tile), after, Vec::new()]
            }
            Reason::MissesSetUp { tile } => {
                [Vec::new(), cells_with(played, tile), pair_of(better, tile)]
            }
            Reason::LeavesCorner { tile }
            | Reason::ForcedFromCorner { tile, .. }
            | Reason::MissesCorner { tile }
            | Reason::LeavesEdge { tile } => on_played_board(cells_with(played, tile)),
            Reason::PartsLargest { tile, next } | Reason::MissesJoin { tile, next } => {
                let both = |board| [cells_with(board, tile), cells_with(board, next)].concat();
                [Vec::new(), both(played), both(better)]
            }
            Reason::NothingMerges { .. } => {
                let pairs = lined_up(better).into_iter().map(|(cell, _)| cell).collect();
                [Vec::new(), played.free_cells().collect(), pairs]
            }
            Reason::OpensEdge { tile } => {
                let mut edge = main_edge(before).unwrap_or_default();
                edge.retain(|&cell| played.get(cell).is_none_or(|other| other == tile));
                on_played_board(edge)
            }
            Reason::WalledIn { cell, .. }
            | Reason::MissesRescue { cell, .. }
            | Reason::Wedged { cell, .. } => on_played_board(vec![cell]),
            Reason::EndsGame { .. }
            | Reason::Trapped { .. }
            | Reason::ForcedMove { .. }
            | Reason::LessRoom { .. } => on_played_board(played.free_cells().collect()),
        }
    }
}

/// The cells of the tiles of this value that are lined up to merge. If none are, it gives the
/// cells of all the tiles of this value.
fn pair_of(board: &Board, tile: Tile) -> Vec<Cell> {
    let mut cells = cells_with(board, tile);
    let lined_up = lined_up(board);
    let is_lined_up = |cell: &Cell| lined_up.contains(&(*cell, tile));
    if cells.iter().any(is_lined_up) {
        cells.retain(is_lined_up);
    }
    cells
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Reason::MissesWin => write!(f, "the two 1024s are still not merged"),
            Reason::EndsGame { tile: None, .. } => write!(f, "any new tile ends the game"),
            Reason::EndsGame { tile: Some(tile), chance, .. } => {
                write!(f, "a new {tile} in the free cell ends the game {}", in_brackets(chance))
            }
            Reason::Trapped { moves, chance } => {
                write!(
                    f,
                    "even the best play can lose within {moves} moves {}",
                    in_brackets(chance)
                )
            }
            Reason::LeavesCorner { tile } => write!(f, "the {tile} has left its corner"),
            Reason::ForcedFromCorner { tile, chance } => {
                write!(
                    f,
                    "a new tile can force the {tile} out of its corner {}",
                    in_brackets(chance)
                )
            }
            Reason::NothingMerges { free } => {
                write!(f, "nothing is lined up to merge, and only {} free", cells_are(free))
            }
            Reason::SplitsPair { tile } => {
                write!(f, "the two {tile}s that could have merged are apart")
            }
            Reason::LessRoom { free, instead_of } => {
                write!(f, "only {} free, instead of {instead_of}", cells_are(free))
            }
            Reason::OpensEdge { tile } => {
                write!(f, "the {tile}'s edge has a gap, where a new tile can land")
            }
            Reason::WalledIn { tile, .. } => {
                write!(f, "one {tile} has become walled in by much larger tiles")
            }
            Reason::PartsLargest { tile, next } => {
                write!(f, "the {next} is no longer beside the {tile}")
            }
            Reason::PassesMerge { tile } => write!(f, "the two {tile}s are still not merged"),
            Reason::MissesCorner { tile } => write!(f, "the {tile} is still not in a corner"),
            Reason::LeavesEdge { tile } => write!(f, "the {tile} has moved away from the edge"),
            Reason::MissesSetUp { tile } => write!(f, "the {tile}s are not lined up to merge"),
            Reason::Wedged { tile, .. } => {
                write!(f, "one {tile} has become wedged between two larger tiles")
            }
            Reason::MissesRescue { tile, .. } => {
                write!(f, "you have missed a chance to free the walled-in {tile}")
            }
            Reason::MissesJoin { tile, next } => {
                write!(f, "you have missed a chance to put the {next} beside the {tile}")
            }
            Reason::ForcedMove { chance } => {
                write!(f, "a new tile can leave you only one way to move {}", in_brackets(chance))
            }
        }
    }
}

fn in_brackets(chance: f32) -> String {
    format!("({:.0}% chance)", 100.0 * chance)
}

fn cells_are(count: usize) -> String {
    if count == 1 { "1 cell is".into() } else { format!("{count} cells are") }
}
