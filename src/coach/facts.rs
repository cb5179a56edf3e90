//! Simple facts about a board, from which reasons are made. A parameter named `after` is a board
//! just after a slide, before its new tile has appeared.

use crate::rules::{Board, Cell, Direction, SpawnRule, Tile, slide};

/// The chance that the board locks before `moves` more moves are made, even with the best play.
pub fn chance_of_loss(after: &Board, rule: SpawnRule, moves: u8) -> f32 {
    // Each new tile fills one cell, and a board with a free cell is never locked.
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

/// The mean of `number` over every new tile in every free cell, weighted by their chances.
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

pub fn cells_with(board: &Board, tile: Tile) -> Vec<Cell> {
    board.size().cells().filter(|&cell| board.get(cell) == Some(tile)).collect()
}

/// The cells whose tile is lined up to merge: the next tile in its row or column is equal to it.
/// They come pair by pair, so a cell may be listed more than once.
pub fn lined_up(board: &Board) -> Vec<(Cell, Tile)> {
    let side = board.size().side() as u8;
    let mut found = Vec::new();
    for number in 0..side {
        let row = Vec::from_iter((0..side).map(|column| Cell { row: number, column }));
        let column = Vec::from_iter((0..side).map(|row| Cell { row, column: number }));
        for line in [row, column] {
            let tiles = Vec::from_iter(line.iter().filter_map(|&at| Some((at, board.get(at)?))));
            for pair in tiles.windows(2) {
                let ((_, first), (_, second)) = (pair[0], pair[1]);
                if first == second && first != Tile::MAX {
                    found.extend(pair);
                }
            }
        }
    }
    found
}

/// Whether two tiles of this value are lined up to merge.
pub fn can_merge(board: &Board, tile: Tile) -> bool {
    lined_up(board).iter().any(|&(_, other)| other == tile)
}

/// The tiles of which a slide merged a pair, smallest first. It compares the counts of each tile
/// on the two boards: merging two 4s leaves two 4s fewer, and one 8 more.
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

fn neighbours(board: &Board, cell: Cell) -> impl Iterator<Item = Option<Tile>> {
    let (Cell { row, column }, side) = (cell, board.size().side() as u8);
    // A step off the top or the left wraps round to a number that is off the board too.
    [
        (row.wrapping_sub(1), column),
        (row + 1, column),
        (row, column.wrapping_sub(1)),
        (row, column + 1),
    ]
    .into_iter()
    .filter(move |&(row, column)| row < side && column < side)
    .map(|(row, column)| board.get(Cell { row, column }))
}

/// Whether the cell has, on every side, the edge or a tile larger than its own.
pub fn is_enclosed(board: &Board, cell: Cell) -> bool {
    neighbours(board, cell).all(|other| other > board.get(cell))
}

/// Whether a move lined up the two tiles that would make the board's first 2048.
pub fn lines_up_goal(before: &Board, after: &Board) -> bool {
    let is_one_merge_away = |board: &Board| {
        lined_up(board).iter().any(|&(_, tile)| tile.exponent() + 1 == Tile::GOAL.exponent())
    };
    if before.has_goal() || after.has_goal() {
        return false;
    }
    !is_one_merge_away(before) && is_one_merge_away(after)
}
