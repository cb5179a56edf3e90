//! The visible harm that a bad move did, such as ending the game.

use crate::rules::Tile;

/// Harm that a player can see on the boards after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Harm {
    /// The move was a mistake, and the game went on.
    Mistake,
    /// The new tile locked the board.
    EndedGame,
    /// The large tiles of the player's row stayed worse than before, for more than ten moves.
    RowStayedWorse {
        /// The tile that was displaced.
        tile: Tile,
        /// For how many moves the row was worse.
        moves: usize,
    },
    /// The new tile left no move but up, or out of the corner.
    Forced {
        /// The tile in the corner.
        tile: Tile,
    },
    /// A better move would have added a tile to the player's row.
    RowUnfed {
        /// The tile that would have been added.
        tile: Tile,
    },
}

impl Harm {
    /// How serious the harm is. Of the moves that broke a tip, a review shows the most serious.
    pub(super) fn weight(self) -> u64 {
        match self {
            Harm::Mistake => 0,
            Harm::EndedGame => 1,
            Harm::RowStayedWorse { tile, moves } => tile.value().saturating_mul(moves as u64),
            Harm::Forced { tile } | Harm::RowUnfed { tile } => tile.value(),
        }
    }
}
