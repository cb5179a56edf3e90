//! A 4x4 board as a program shows it.

use curses_2048::rules::{Board, Size, Tile};

/// In reading order, 0 for empty. A broken program may show numbers that are no tiles.
pub type Cells = [i64; 16];

pub fn cells_of(board: &Board) -> Cells {
    let mut cells = [0; 16];
    for (cell, tile) in cells.iter_mut().zip(board.tiles()) {
        *cell = tile.map_or(0, Tile::value) as i64;
    }
    cells
}

/// None if a cell holds something that is no tile.
pub fn board_of(cells: &Cells) -> Option<Board> {
    let tiles = cells.map(|value| Tile::from_value(value.try_into().ok()?));
    let board = Board::from_tiles(Size::STANDARD, tiles);
    (cells_of(&board) == *cells).then_some(board)
}

/// The tiles that `got` has in cells that are empty in `base`. None if a tile of `base` has changed.
pub fn added_tiles(base: &Cells, got: &Cells) -> Option<Vec<i64>> {
    let mut added = Vec::new();
    for (&old, &new) in base.iter().zip(got) {
        if old != new {
            if old != 0 {
                return None;
            }
            added.push(new);
        }
    }
    Some(added)
}
