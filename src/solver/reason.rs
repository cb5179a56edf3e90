//! Why one move is worse than another, as a fact that a player can check on the board.

mod fault;
mod find;
mod marks;

use std::fmt;

use super::facts::is_enclosed;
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
    /// A tile was walled in already, and still is. After the better move, it is not.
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
    /// What the better move does instead. It is written to follow that move's name, as in "Left
    /// keeps it there". The boards are those that [`Reason::cells`] takes.
    pub fn remedy(self, boards @ [_, _, better]: [&Board; 3]) -> String {
        let words = match self {
            Reason::MissesWin => "merges them, and wins",
            Reason::PassesMerge { .. } | Reason::SplitsPair { .. } => "merges them",
            Reason::MissesSetUp { .. } => "lines them up",
            Reason::NothingMerges { .. } => "lines up a merge",
            Reason::LeavesCorner { .. } | Reason::LeavesEdge { .. } => "keeps it there",
            Reason::MissesCorner { .. } => "takes it to one",
            Reason::OpensEdge { .. } => "keeps that edge full",
            Reason::PartsLargest { .. } => "keeps them together",
            Reason::MissesRescue { tile, .. } => match self.cells(boards)[2][..] {
                // It is walled in no more, so one of the larger tiles is only twice its size.
                [cell] if is_enclosed(better, cell) => {
                    return format!("puts one {} beside it", 2 * tile.value());
                }
                _ => "frees it",
            },
            Reason::MissesJoin { .. } => "brings them together",
            Reason::LessRoom { .. } => "leaves more room",
            Reason::WalledIn { .. } | Reason::Wedged { .. } => "avoids that",
            Reason::EndsGame { .. }
            | Reason::Trapped { .. }
            | Reason::ForcedFromCorner { .. }
            | Reason::ForcedMove { .. } => "is safer",
        };
        words.into()
    }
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
                write!(f, "one {tile} is still walled in by much larger tiles")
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
