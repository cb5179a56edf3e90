//! Why one move is worse than another, as a fact that a player can check on the board.

mod find;
mod line;
mod walled_in;

pub(super) use find::find;
pub use line::PlayLine;

use crate::rules::{Cell, Direction, Path, Tile};
use crate::solver::Fate;

/// Something that the played move did and the better move would not have done, or the reverse.
/// [`Reason::in_words`] tells it to a player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The better move is certain to make 2048, now or with the next move.
    MissesWin {
        /// What the better move is certain to lead to.
        fate: Fate,
        /// The largest tiles on each board.
        largest: Marks,
    },
    /// Any new tile after the played move locks the board.
    Loses {
        /// The one cell that the played move leaves free.
        free_cell: Cell,
        /// The risk after the better move, as in [`Reason::RisksLoss`].
        better_risk: f32,
    },
    /// The board may lock within [`Reason::RISK_MOVES`], even with the best play.
    RisksLoss {
        /// The chance of that after the played move, from 0 to 1.
        risk: f32,
        /// The chance of that after the better move.
        better_risk: f32,
        /// The cells that the played move leaves free.
        free_cells: Vec<Cell>,
    },
    /// The played move leaves one free cell, and no pair lined up.
    FillsBoard {
        /// The one free cell.
        free_cell: Cell,
    },
    /// The played move slides a large tile from its place in the player's row.
    Displaces {
        /// The tile, and where the played move takes it.
        path: Path,
        /// How many cells from the corner it stood.
        place: usize,
        /// What the tile's cell holds after the better move. If it is not the same tile, the tile has merged.
        after_better: Option<Tile>,
    },
    /// After the played move, a new tile can leave no move but up, or out of the corner.
    RisksForcedMove {
        /// The free cells in which a new tile can do that.
        cells: Vec<Cell>,
        /// The moves that may then be left. There are none if such a tile locks the board.
        moves: Vec<Direction>,
    },
    /// The better move puts a tile in the player's row.
    MissesFeed {
        /// The tile that the better move adds.
        tile: Tile,
        /// Its cell after the better move.
        cell: Cell,
    },
    /// The better move merges a larger pair.
    MissesMerge {
        /// The two tiles, and where the played move takes them.
        pair: Vec<Path>,
    },
    /// The better move starts a line of play that is likely to make a large tile.
    MissesLine {
        /// The line of play that was missed.
        line: PlayLine,
        /// The chance of making its tile after the played move, with the best play and one move more.
        played_chance: f32,
        /// The tiles that go into it, on each board.
        parts: Marks,
    },
    /// The played move leaves a tile with only larger ones around it.
    WallsIn {
        /// The tile after the played move.
        tile: Tile,
        /// Where the played move takes it.
        path: Path,
    },
}

/// The cells that a reason is about, on each of its three boards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// On the board before the move.
    pub before: Vec<Cell>,
    /// On the board after the played move.
    pub after_played: Vec<Cell>,
    /// On the board after the better move.
    pub after_better: Vec<Cell>,
}

impl Reason {
    /// How many moves a risk is counted over, the played one included.
    pub const RISK_MOVES: u8 = 4;

    /// The cells to highlight when this reason is shown.
    pub fn marks(&self) -> Marks {
        let mut marks = Marks::default();
        match self {
            Reason::MissesWin { largest: cells, .. } | Reason::MissesLine { parts: cells, .. } => {
                marks = cells.clone();
            }
            Reason::RisksLoss { free_cells: cells, .. } | Reason::RisksForcedMove { cells, .. } => {
                marks.after_played = cells.clone();
            }
            Reason::Loses { free_cell, .. } | Reason::FillsBoard { free_cell } => {
                marks.after_played.push(*free_cell);
            }
            Reason::Displaces { path, .. } | Reason::WallsIn { path, .. } => {
                marks.before.push(path.from);
                marks.after_played.push(path.to);
            }
            Reason::MissesFeed { cell, .. } => {
                marks.after_played.push(*cell);
                marks.after_better.push(*cell);
            }
            Reason::MissesMerge { pair } => {
                marks.before = pair.iter().map(|path| path.from).collect();
                marks.after_played = pair.iter().map(|path| path.to).collect();
            }
        }
        marks
    }
}
