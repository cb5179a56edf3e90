//! A 4x4 board as a program shows it, and three of them side by side.

use curses_2048::rules::{Board, Size, Tile};

/// In reading order, 0 for empty. A broken program may show numbers that are no tiles.
pub type Cells = [i64; 16];

const COLUMN_WIDTH: usize = 25;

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

/// What `got` has besides the tiles of `base`. None if one of those is not in its place.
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

/// One of the boards in a picture.
pub struct Column {
    pub title: &'static str,
    pub cells: Cells,
    /// A `*` marks each cell that differs from these.
    pub marked_against: Cells,
    pub notes: Vec<String>,
}

/// Three columns fit 76 characters.
pub fn side_by_side(columns: &[Column]) -> String {
    let mut blocks = Vec::new();
    for Column { title, cells, marked_against, notes } in columns {
        let mut lines = vec![title.to_string(); 1];
        for row in 0..4 {
            let mut line = String::new();
            for at in 4 * row..4 * row + 4 {
                let value = if cells[at] == 0 { ".".into() } else { cells[at].to_string() };
                let mark = if cells[at] == marked_against[at] { ' ' } else { '*' };
                line += &format!("{value:>4}{mark}");
            }
            lines.push(line);
        }
        blocks.push([lines, notes.clone()].concat());
    }
    let mut text = String::new();
    for row in 0..blocks.iter().map(Vec::len).max().unwrap_or(0) {
        let part = |block: &Vec<String>| {
            format!("{:<COLUMN_WIDTH$.24}", block.get(row).map_or("", String::as_str))
        };
        text = text + blocks.iter().map(part).collect::<String>().trim_end() + "\n";
    }
    text
}
