//! Why one move is worse than another, as a fact that a player can check on the board.

mod find;
mod line;
mod up;
mod walled_in;

pub(super) use find::find;
pub(super) use up::why_up;

use crate::rules::{Cell, Direction, Path, Score, Tile};
use crate::solver::Fate;

/// How many moves ahead to look for a board that locks.
pub(super) const LOOK_AHEAD: u8 = 3;
/// A risk is a reason only if its chance is this much higher than after the better move.
const CLEAR_RISK: f32 = 0.05;

/// Pairs of 2s and 4s come and go too often for a missed one to be a reason.
fn is_notable(pair: Tile) -> bool {
    pair.value() >= 8
}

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
    /// The board may lock within a few moves, even with the best play.
    RisksLoss {
        /// Within how many moves, the played one included.
        moves: u8,
        /// The chance of that after the played move, from 0 to 1.
        risk: f32,
        /// The chance of that after the better move.
        better_risk: f32,
        /// The new tile that locks the board at once, if only one does.
        fatal: Option<Tile>,
        /// The cells that the played move leaves free.
        free_cells: Vec<Cell>,
    },
    /// The played move leaves one free cell, and no pair lined up.
    FillsBoard {
        /// That cell.
        free_cell: Cell,
    },
    /// The played move slides a large tile from its place in the player's row.
    Displaces {
        /// The tile, and where the played move takes it.
        path: Path,
        /// How many cells from the corner it stood.
        place: usize,
        /// What the better move leaves in its cell. Any other tile means that it has merged.
        after_better: Option<Tile>,
    },
    /// After the played move, a new tile can leave no move but up, or out of the corner.
    RisksForcedMove {
        /// The free cells in which a new tile can do that.
        cells: Vec<Cell>,
    },
    /// The better move puts a tile in the player's row.
    MissesFeed {
        /// That tile.
        tile: Tile,
        /// Its cell after the better move.
        cell: Cell,
    },
    /// The better move keeps a tile in the player's row.
    EmptiesRow {
        /// That tile.
        tile: Tile,
        /// Its cell.
        cell: Cell,
    },
    /// The better move and the one after it score more.
    ScoresLess {
        /// The points of the played move and the next.
        points: Score,
        /// The points of the better move and the next.
        better_points: Score,
    },
    /// The better move merges a larger pair.
    MissesMerge {
        /// The two tiles, and where the played move takes them.
        pair: Vec<Path>,
    },
    /// The better move starts a line of play that makes a larger tile.
    MissesLine {
        /// The moves, the better one first.
        moves: Vec<Direction>,
        /// The tile that they make.
        tile: Tile,
        /// How many moves from the played one were searched.
        length: usize,
        /// The largest tile that those make.
        played_tile: Option<Tile>,
        /// The tiles that go into it, and where the better move takes them.
        parts: Vec<Path>,
    },
    /// The played move leaves a tile with only larger ones around it.
    WallsIn {
        /// The tile after the played move.
        tile: Tile,
        /// Where the played move takes it.
        path: Path,
        /// Whether it was walled in before the move too.
        was_walled_in: bool,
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
    /// The cells to point at.
    pub fn marks(&self) -> Marks {
        let starts = |paths: &[Path]| paths.iter().map(|path| path.from).collect();
        let ends = |paths: &[Path]| paths.iter().map(|path| path.to).collect();
        let (before, after_played, after_better) = match self {
            Reason::MissesWin { largest, .. } => return largest.clone(),
            Reason::RisksLoss { free_cells: cells, .. } | Reason::RisksForcedMove { cells } => {
                (vec![], cells.clone(), vec![])
            }
            Reason::FillsBoard { free_cell } => (vec![], vec![*free_cell], vec![]),
            Reason::Displaces { path, .. } | Reason::WallsIn { path, .. } => {
                (vec![path.from], vec![path.to], vec![])
            }
            Reason::MissesFeed { cell, .. } => (vec![], vec![*cell], vec![*cell]),
            Reason::EmptiesRow { cell, .. } => (vec![*cell], vec![*cell], vec![]),
            Reason::ScoresLess { .. } => return Marks::default(),
            Reason::MissesMerge { pair } => (starts(pair), ends(pair), vec![]),
            Reason::MissesLine { parts, .. } => (starts(parts), vec![], ends(parts)),
        };
        Marks { before, after_played, after_better }
    }
}
