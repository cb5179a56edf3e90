//! Why one move is worse than another, as a fact that a player can check on the board.

mod find;
mod marks;

use std::fmt;

use super::{Orientation, Tip};
use crate::rules::{Direction, Score, Tile};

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
    /// Tip 1: one cell is free, and nothing is lined up to merge.
    NoWayOut,
    /// Tip 2: the largest tile has left the player's corner.
    LeavesCorner {
        /// The largest tile.
        tile: Tile,
    },
    /// Tip 2: the better move has a larger tile in one cell of the player's row, and the same tiles
    /// between that cell and the corner.
    WeakerRow {
        /// How many cells it is from the corner.
        place: u8,
        /// What it holds after the played move.
        tile: Option<Tile>,
        /// What it holds after the better one.
        instead_of: Tile,
        /// The player's corner and edge.
        orientation: Orientation,
    },
    /// Tip 3: a new tile can leave no move but those that pull tiles off the row, or out of the corner.
    CanBeForced {
        /// The player's corner and edge.
        orientation: Orientation,
    },
    /// Tip 4: the better move scores more, together with the best move after it.
    ScoresLess {
        /// The points of the played move and the next.
        points: Score,
        /// The points of the better move and the next.
        instead_of: Score,
    },
    /// Tip 5: the better move leaves fewer tiles that have only larger ones around them.
    WallsIn {
        /// How many the played move leaves.
        count: usize,
        /// How many the better one leaves.
        instead_of: usize,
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
    /// The better move merges a pair of tiles. The played move leaves them lined up, but unmerged.
    PassesMerge {
        /// The value of each tile of the pair.
        tile: Tile,
    },
    /// The better move lines up a pair of tiles to merge next, and the played move does not.
    MissesSetUp {
        /// The value of each tile of the pair.
        tile: Tile,
    },
}

impl Reason {
    /// The tip that this reason comes from, if any.
    pub fn tip(self) -> Option<Tip> {
        match self {
            Reason::NoWayOut => Some(Tip::KeepWayOut),
            Reason::LeavesCorner { .. } | Reason::WeakerRow { .. } => Some(Tip::BuildRow),
            Reason::CanBeForced { .. } => Some(Tip::AvoidForcedMove),
            Reason::ScoresLess { .. } => Some(Tip::LookAhead),
            Reason::WallsIn { .. } => Some(Tip::WallInNoTile),
            _ => None,
        }
    }

    /// What the better move does instead. It is written to follow that move's name, as in "Left
    /// keeps it there".
    pub fn remedy(self) -> String {
        let words = match self {
            Reason::MissesWin => "merges them, and wins",
            Reason::PassesMerge { .. } | Reason::SplitsPair { .. } => "merges them",
            Reason::MissesSetUp { .. } => "lines them up",
            Reason::NoWayOut => "keeps a way out",
            Reason::LeavesCorner { .. } => "keeps it there",
            Reason::WeakerRow { instead_of, .. } => {
                &format!("has {} there", with_article(instead_of))
            }
            Reason::ScoresLess { instead_of, .. } => &format!("makes it {instead_of}"),
            Reason::WallsIn { instead_of: 0, .. } => "walls in none",
            Reason::WallsIn { instead_of, .. } => &format!("walls in only {instead_of}"),
            Reason::LessRoom { .. } => "leaves more room",
            Reason::CanBeForced { .. } => "avoids that",
            Reason::EndsGame { .. } | Reason::Trapped { .. } => "is safer",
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
            Reason::NoWayOut => write!(f, "only 1 cell is free, and nothing is lined up to merge"),
            Reason::WeakerRow { place, tile, orientation, .. } => {
                let holds =
                    tile.map_or("is empty".into(), |tile| format!("holds {}", with_article(tile)));
                let line = orientation.line_name();
                match place {
                    0 => write!(f, "your corner {holds}"),
                    1 => write!(f, "the 2nd cell of your {line} {holds}"),
                    2 => write!(f, "the 3rd cell of your {line} {holds}"),
                    _ => write!(f, "the {}th cell of your {line} {holds}", place + 1),
                }
            }
            Reason::CanBeForced { orientation } => {
                let up = orientation.turned(Direction::Up);
                write!(f, "a new tile can force you {up}, or out of your corner")
            }
            Reason::ScoresLess { points, .. } => {
                write!(f, "the best two-move total is {points} points")
            }
            Reason::WallsIn { count: 1, .. } => write!(f, "1 tile is walled in by larger ones"),
            Reason::WallsIn { count, .. } => {
                write!(f, "{count} tiles are walled in by larger ones")
            }
            Reason::SplitsPair { tile } => {
                write!(f, "the two {tile}s that could have merged are apart")
            }
            Reason::LessRoom { free, instead_of } => {
                write!(f, "only {} free, instead of {instead_of}", cells_are(free))
            }
            Reason::PassesMerge { tile } => write!(f, "the two {tile}s are still not merged"),
            Reason::MissesSetUp { tile } => write!(f, "the {tile}s are not lined up to merge"),
        }
    }
}

fn in_brackets(chance: f32) -> String {
    format!("({:.0}% chance)", 100.0 * chance)
}

/// Such as "a 4" or "an 8".
fn with_article(tile: Tile) -> String {
    if tile.to_string().starts_with('8') { format!("an {tile}") } else { format!("a {tile}") }
}

fn cells_are(count: usize) -> String {
    if count == 1 { "1 cell is".into() } else { format!("{count} cells are") }
}
