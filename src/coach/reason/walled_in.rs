//! A tile that has only larger tiles, or the edge, on every side can't merge until they move.

use super::{Reason, ReasonKind};
use crate::coach::facts::{Move, with_article};
use crate::rules::{Board, Cell};

/// Finds a tile that the played move walls in, and the better move does not.
pub fn walled_in_tile(played: &Move, better: &Move) -> Option<Reason> {
    let (after_played, after_better) = (walled_in(&played.after), walled_in(&better.after));
    if after_played.len() <= after_better.len() {
        return None;
    }
    let ends_in = |it: &Move, from, cells: &[Cell]| {
        it.destinations(&[from]).iter().any(|cell| cells.contains(cell))
    };
    let from = played.before.size().cells().find(|&from| {
        ends_in(played, from, &after_played) && !ends_in(better, from, &after_better)
    })?;
    let cells = played.destinations(&[from]);
    let tile = with_article(played.after.get(cells[0])?);
    let still = if walled_in(played.before).contains(&from) { "still " } else { "" };
    Some(Reason {
        kind: ReasonKind::WallsIn,
        fact: format!("{tile} is {still}walled in by larger tiles"),
        remedy: format!("{} avoids that", better.direction),
        gist: format!("after {}, {tile} was {still}walled in", played.direction),
        aim: format!("so as not to wall in {tile}"),
        cells: [vec![from], cells, Vec::new()],
        line: Vec::new(),
    })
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
