//! Where each tile goes in a move.

use super::{Board, Cell, Direction, Tile, slide};

/// Where one tile goes. Two tiles that merge have the same `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    /// Its cell before the move.
    pub from: Cell,
    /// Its cell after the move.
    pub to: Cell,
    /// The tile as it was before the move.
    pub tile: Tile,
}

/// The paths of the tiles in these cells.
pub fn paths_from(before: &Board, direction: Direction, cells: &[Cell]) -> Vec<Path> {
    let mut paths = paths(before, direction);
    paths.retain(|path| cells.contains(&path.from));
    paths
}

/// The path of every tile, including those that stay where they are.
pub fn paths(before: &Board, direction: Direction) -> Vec<Path> {
    let after = slide(before, direction).map_or(*before, |slid| slid.board);
    let end = before.size().side() as u8 - 1;
    let cell = |line, depth| match direction {
        Direction::Up => Cell { row: depth, column: line },
        Direction::Down => Cell { row: end - depth, column: line },
        Direction::Left => Cell { row: line, column: depth },
        Direction::Right => Cell { row: line, column: end - depth },
    };
    let mut paths = Vec::new();
    for line in 0..=end {
        // Tiles are assigned to the cell at `filling` until their sum equals its tile after the move.
        let mut filling = 0;
        let mut sum = 0;
        for from in (0..=end).map(|depth| cell(line, depth)) {
            let Some(tile) = before.get(from) else { continue };
            let to = cell(line, filling);
            paths.push(Path { from, to, tile });
            sum += tile.value();
            if sum >= after.get(to).map_or(0, Tile::value) {
                (filling, sum) = (filling + 1, 0);
            }
        }
    }
    paths
}

#[test]
fn each_tile_slides_to_the_cell_that_it_ends_in() {
    let before: Board = "2 2 4 0 / 0 4 4 4 / 0 0 0 0 / 0 0 0 0".parse().unwrap();
    let paths = paths(&before, Direction::Right);
    let columns: Vec<_> = paths.iter().map(|path| (path.from.column, path.to.column)).collect();
    assert_eq!(columns, [(2, 3), (1, 2), (0, 2), (3, 3), (2, 3), (1, 2)]);
}
