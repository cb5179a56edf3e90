//! Facts about a board just after a slide, from which reasons are made.

use super::outlook::top_corners;
use crate::rules::{Board, Cell, Direction, SpawnRule, Tile, slide};

/// The chance, with the best play, that fewer than `moves` more moves can be made.
pub fn chance_of_loss(after: &Board, rule: SpawnRule, moves: u8) -> f32 {
    // Each move takes one cell at most, and a free cell always allows a move.
    if after.free_count() > usize::from(moves) {
        return 0.0;
    }
    mean_over_new_tiles(after, rule, |dealt| {
        let mut least = 1.0;
        for slid in Direction::ALL.into_iter().filter_map(|way| slide(dealt, way)) {
            least = f32::min(least, chance_of_loss(&slid.board, rule, moves - 1));
        }
        least
    })
}

pub fn mean_over_new_tiles(after: &Board, rule: SpawnRule, number: impl Fn(&Board) -> f32) -> f32 {
    let mut total = 0.0;
    for (tile, chance) in rule.odds(after) {
        for cell in after.free_cells() {
            total += chance as f32 * number(&with_tile(after, cell, tile));
        }
    }
    total / after.free_count() as f32
}

pub fn with_tile(board: &Board, cell: Cell, tile: Tile) -> Board {
    let mut dealt = *board;
    dealt.place(cell, tile);
    dealt
}

/// The values of which some slide would merge a pair.
pub fn pairs_that_can_merge(board: &Board) -> Vec<Tile> {
    let slides = Direction::ALL.into_iter().filter_map(|way| slide(board, way));
    slides.flat_map(|slid| merged_pairs(board, &slid.board)).collect()
}

/// The values of which a slide merged a pair. Counting up from the smallest tile, each pair that
/// merged is two tiles fewer of its value, and one more of the next.
pub fn merged_pairs(before: &Board, after: &Board) -> Vec<Tile> {
    let count = |board: &Board, tile| board.tiles().filter(|&other| other == Some(tile)).count();
    let top = before.top_tile().map_or(0, Tile::exponent);
    let mut merged = Vec::new();
    let mut made = 0;
    for tile in (1..=top).filter_map(Tile::from_exponent) {
        made = (count(before, tile) + made - count(after, tile)) / 2;
        if made > 0 {
            merged.push(tile);
        }
    }
    merged
}

/// The chance that the new tile leaves just one legal move.
pub fn chance_of_one_move(after: &Board, rule: SpawnRule) -> f32 {
    mean_over_new_tiles(after, rule, |dealt| {
        let legal = Direction::ALL.into_iter().filter(|&way| slide(dealt, way).is_some());
        if legal.count() == 1 { 1.0 } else { 0.0 }
    })
}

fn neighbours(board: &Board, cell: Cell) -> impl Iterator<Item = Option<Tile>> {
    let is_beside =
        move |other: &Cell| other.row.abs_diff(cell.row) + other.column.abs_diff(cell.column) == 1;
    board.size().cells().filter(is_beside).map(|other| board.get(other))
}

/// The cells whose tile has, on every side, the edge or a tile at least four times as large.
pub fn walled_in(board: &Board) -> Vec<(Cell, Tile)> {
    let mut walled = Vec::new();
    for cell in board.size().cells() {
        let Some(tile) = board.get(cell) else { continue };
        let is_wall = |other: Option<Tile>| other.map_or(0, Tile::exponent) >= tile.exponent() + 2;
        if neighbours(board, cell).all(is_wall) {
            walled.push((cell, tile));
        }
    }
    walled
}

/// The cells whose tile has a larger one on each side, in its row or in its column.
pub fn wedged(board: &Board) -> Vec<(Cell, Tile)> {
    let last = board.size().side() as u8 - 1;
    let mut found = Vec::new();
    for cell @ Cell { row, column } in board.size().cells() {
        let Some(tile) = board.get(cell) else { continue };
        let is_larger = |row, column| board.get(Cell { row, column }) > Some(tile);
        let in_row =
            (1..last).contains(&column) && is_larger(row, column - 1) && is_larger(row, column + 1);
        let in_column =
            (1..last).contains(&row) && is_larger(row - 1, column) && is_larger(row + 1, column);
        if in_row || in_column {
            found.push((cell, tile));
        }
    }
    found
}

/// Whether some two such tiles are side by side.
pub fn are_beside(board: &Board, one: Tile, other: Tile) -> bool {
    let mut cells = board.size().cells().filter(|&cell| board.get(cell) == Some(one));
    cells.any(|cell| neighbours(board, cell).any(|tile| tile == Some(other)))
}

pub fn has_top_on_edge(board: &Board) -> bool {
    let mut cells = board.size().cells().filter(|&cell| board.get(cell) == board.top_tile());
    cells.any(|cell| neighbours(board, cell).count() < 4)
}

/// Of the two edges that meet at the largest tile's corner, the cells of the one that holds more.
pub fn main_edge(board: &Board) -> Option<Vec<Cell>> {
    let corner = *top_corners(board).first()?;
    let row = board.size().cells().filter(|cell| cell.row == corner.row).collect();
    let column = board.size().cells().filter(|cell| cell.column == corner.column).collect();
    [column, row].into_iter().max_by_key(|edge: &Vec<Cell>| {
        let tiles = edge.iter().filter_map(|&cell| board.get(cell));
        tiles.map(Tile::value).fold(0, u64::saturating_add)
    })
}
