//! What came of a move that broke a tip.

use crate::rules::{Direction, Tile};

/// Harm that a player can see on the boards after the move. [`Harm::in_words`] tells it to them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Harm {
    /// The move was a mistake, and the game went on.
    Mistake,
    /// The new tile locked the board.
    EndedGame,
    /// The large tiles of the player's row were worse than before for a long time.
    RowStayedWorse {
        /// The tile that was displaced.
        tile: Tile,
        /// For how many moves the row was worse.
        moves: usize,
        /// After how many moves the tile was back, if it ever was.
        back_after: Option<usize>,
    },
    /// The new tile left no move but up, or out of the corner.
    Forced {
        /// The largest tile in the player's row.
        tile: Tile,
        /// The moves that were legal then.
        moves: Vec<Direction>,
    },
    /// The player's row gained less than it could have.
    RowUnfed {
        /// The tile that it missed, if any.
        tile: Option<Tile>,
    },
}

impl Harm {
    /// Of two breaches of one tip, the one with more of this is the better example.
    pub(super) fn weight(&self) -> u64 {
        match self {
            Harm::Mistake => 0,
            Harm::EndedGame => 1,
            Harm::RowStayedWorse { tile, moves, .. } => tile.value().saturating_mul(*moves as u64),
            Harm::Forced { tile, .. } => tile.value(),
            Harm::RowUnfed { tile } => u64::from(tile.is_some()),
        }
    }
}
