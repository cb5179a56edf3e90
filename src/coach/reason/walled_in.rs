//! A tile that has only larger tiles, or the edge, on every side can't merge until they move.

use super::Reason;
use crate::coach::facts::Move;
use crate::rules::{Board, Cell};

/// Finds a tile that the played move walls in, and the better move does not.
pub fn walled_in_tile(played: &Move, better: &Move) -> Option<Reason> {
    let (after_played, after_better) = (walled_in(&played.after), walled_in(&better.after));
    if after_played.len() <= after_better.len() {
        return None;
    }
    let ends_in = |candidate: &Move, from, cells: &[Cell]| {
        candidate.path_from(from).is_some_and(|path| cells.contains(&path.to))
    };
    let from = played.before.size().cells().find(|&from| {
        ends_in(played, from, &after_played) && !ends_in(better, from, &after_better)
    })?;
    let path = played.path_from(from)?;

    Some(Reason::WallsIn { tile: played.after.get(path.to)?, path })
}

fn walled_in(board: &Board) -> Vec<Cell> {
    let is_walled_in = |&cell: &Cell| {
        let distance =
            |other: &Cell| other.row.abs_diff(cell.row) + other.column.abs_diff(cell.column);
        let mut around = board.size().cells().filter(|other| distance(other) == 1);
        board.get(cell).is_some() && around.all(|other| board.get(other) > board.get(cell))
    };
    board.size().cells().filter(is_walled_in).collect()
}
