//! The tip "Keep your large tiles in place".

use super::{Breach, Definition, Test};
use crate::coach::facts::Move;
use crate::coach::{Harm, Orientation, Reason};
use crate::rules::{Board, Direction, Tile};

/// The tip protects tiles of this value or more.
const LEAST_PROTECTED: u64 = 16;
/// A row counts as worse only if it has lost a tile of this value or more.
const LEAST_HARMFUL_LOSS: u64 = 32;
/// Breaking this tip did harm if the row's valuable tiles stayed worse for more than this many moves.
const HARMFUL_MOVES: usize = 10;

pub const TIP: Definition = Definition {
    name: |_| "Keep your large tiles in place".into(),
    advice: |orientation| {
        let corner = orientation.corner_name();
        format!(
            "Keep your largest tile in the {corner} corner, and don't slide its {}.",
            orientation.line_name()
        )
    },
    detail: |_| "A large tile may move only to merge towards the corner.".into(),
    example: ("0 0 0 0 / 0 0 0 0 / 0 4 0 0 / 128 32 16 0", Direction::Right),
    test: Test::Forbids(|candidate| displaced(candidate).is_some()),
    reason,
    harm,
};

/// The first large tile that a move displaces, and how many cells from the corner it stood.
///
/// With the corner at the left, the row `64 32 32 128` has three large tiles: they run from the corner
/// until a tile is larger than the one before. Each must stay in its cell, or merge towards the corner.
fn displaced(candidate: &Move) -> Option<(Tile, usize)> {
    if !candidate.orientation.has_corner(candidate.before) {
        return None;
    }
    let before = candidate.orientation.row(candidate.before);
    let after = candidate.orientation.row(&candidate.after);
    for place in 0..before.len() {
        let tile = before[place].filter(|tile| tile.value() >= LEAST_PROTECTED)?;
        if place > 0 && before[place] > before[place - 1] {
            return None;
        }
        // An empty cell is `None`, which is less than any tile.
        if after[place] < before[place] {
            let has_merged = place > 0 && after[place - 1] > before[place - 1];
            return if has_merged { None } else { Some((tile, place)) };
        }
    }
    None
}

fn reason(played: &Move, better: &Move) -> Option<Reason> {
    let (_, place) = displaced(played)?;
    let players_row = 0;
    let cell = played.orientation.cell(played.before.size(), players_row, place as u8);
    let path = played.path_from(cell)?;
    Some(Reason::Displaces { path, place, after_better: better.after.get(cell) })
}

fn harm(Breach { played, later, .. }: &Breach) -> Option<Harm> {
    let (tile, _) = displaced(played)?;
    // Rows compare cell by cell, from the corner.
    let valuable_row = |orientation: Orientation, board: &Board| -> Vec<Option<Tile>> {
        let tiles = orientation.row(board).into_iter();
        tiles.map(|tile| tile.filter(|tile| tile.value() >= LEAST_HARMFUL_LOSS)).collect()
    };
    let before = valuable_row(played.orientation, played.before);
    // A player who has as good a row along another edge has lost nothing.
    let is_worse =
        |board: &Board| Orientation::ALL.iter().all(|&other| valuable_row(other, board) < before);
    let moves = later.iter().take_while(|board| is_worse(board)).count();
    (moves > HARMFUL_MOVES).then_some(Harm::RowStayedWorse { tile, moves })
}
