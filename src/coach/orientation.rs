//! The corner and the edge that a player keeps their largest tiles on.

use crate::rules::Direction::{self, Down, Left, Right, Up};
use crate::rules::{Board, Cell, Size, Tile};

/// One of the four corners, with one of its two edges. The tips call that edge "your row", even if it
/// is a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    /// The move that pushes the tiles onto the row.
    towards_row: Direction,
    /// The move that pushes the tiles along the row, to its corner.
    towards_corner: Direction,
}

const fn orientation(towards_row: Direction, towards_corner: Direction) -> Orientation {
    Orientation { towards_row, towards_corner }
}

impl Orientation {
    /// The bottom row, with the corner at the left.
    pub const USUAL: Orientation = orientation(Down, Left);

    /// All eight orientations, the usual one first.
    pub const ALL: [Orientation; 8] = [
        Orientation::USUAL,
        orientation(Down, Right),
        orientation(Up, Left),
        orientation(Up, Right),
        orientation(Left, Down),
        orientation(Left, Up),
        orientation(Right, Down),
        orientation(Right, Up),
    ];

    /// The move that does here what `usual` does in the usual orientation. So `turned(Up)` is the move
    /// that pulls the tiles off the row.
    pub fn turned(self, usual: Direction) -> Direction {
        match usual {
            Down => self.towards_row,
            Up => opposite(self.towards_row),
            Left => self.towards_corner,
            Right => opposite(self.towards_corner),
        }
    }

    /// The cell `off_row` steps from the player's row, and `along_row` steps along it from the corner.
    pub fn cell(self, size: Size, off_row: u8, along_row: u8) -> Cell {
        let last = size.side() as u8 - 1;
        let mut cell = Cell { row: 0, column: 0 };
        for (wall, steps) in [(self.towards_row, off_row), (self.towards_corner, along_row)] {
            match wall {
                Up => cell.row = steps,
                Down => cell.row = last - steps,
                Left => cell.column = steps,
                Right => cell.column = last - steps,
            }
        }
        cell
    }

    /// The cell in the corner.
    pub fn corner(self, size: Size) -> Cell {
        self.cell(size, 0, 0)
    }

    /// Whether the largest tile stands in this corner, and is large enough to protect.
    pub(super) fn has_corner(self, board: &Board) -> bool {
        // The least size is a 32nd of the tile that a good game reaches: 512 on 3x3, and 2048 elsewhere.
        let least = if board.size() == Size::MIN { 16 } else { 64 };
        let in_corner = board.get(self.corner(board.size()));
        in_corner.is_some_and(|tile| tile.value() >= least) && in_corner == board.top_tile()
    }

    /// The cells of the player's row, starting at the corner. Of two rows, the better one compares greater.
    pub fn row(self, board: &Board) -> Vec<Option<Tile>> {
        let size = board.size();
        (0..size.side() as u8).map(|along| board.get(self.cell(size, 0, along))).collect()
    }

    /// Rotates or reflects a board that is written for the usual orientation, so that it suits this one.
    pub(super) fn turned_board(self, usual: &Board) -> Board {
        let size = usual.size();
        let mut board = Board::empty(usual.size());
        for cell in size.cells() {
            if let Some(tile) = usual.get(cell) {
                board.place(self.cell(size, size.side() as u8 - 1 - cell.row, cell.column), tile);
            }
        }
        board
    }

    /// "row" or "column".
    pub fn line_name(self) -> &'static str {
        if matches!(self.towards_row, Up | Down) { "row" } else { "column" }
    }

    /// Such as "bottom row" or "left column".
    pub fn edge_name(self) -> String {
        format!("{} {}", wall_name(self.towards_row), self.line_name())
    }

    /// Such as "bottom left".
    pub fn corner_name(self) -> String {
        let (edge, end) = (wall_name(self.towards_row), wall_name(self.towards_corner));
        if matches!(self.towards_row, Up | Down) {
            format!("{edge} {end}")
        } else {
            format!("{end} {edge}")
        }
    }
}

fn opposite(direction: Direction) -> Direction {
    match direction {
        Up => Down,
        Down => Up,
        Left => Right,
        Right => Left,
    }
}

fn wall_name(direction: Direction) -> &'static str {
    match direction {
        Up => "top",
        Down => "bottom",
        Left => "left",
        Right => "right",
    }
}
