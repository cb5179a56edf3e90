//! A tile that has only larger tiles, or the edge, on every side can't merge until they move.

use super::{Reason, ReasonKind};
use crate::coach::facts::{Move, with_article};
use crate::rules::{Board, Cell};

/// Finds a tile that the played move walls in, and the better move does not.
pub fn walled_in_tile(played: &Move, better: &Move) -> Option<Reason> {
    if walled_in(&played.after).len() <= walled_in(&better.after).len() {
        return None;
    }
    let ends_walled_in = |it: &Move, from| {
        it.destinations(&[from]).iter().any(|cell| walled_in(&it.after).contains(cell))
    };
    let mut cells = played.before.size().cells();
    let from = cells.find(|&from| ends_walled_in(played, from) && !ends_walled_in(better, from))?;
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
