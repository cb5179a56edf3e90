//! The board, its size and its cells.

use std::fmt;

use super::Tile;

/// The number of cells along each side of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

impl Size {
    /// 3x3.
    pub const MIN: Size = Size(3);
    /// 16x16.
    pub const MAX: Size = Size(16);
    /// The coursework's 4x4.
    pub const STANDARD: Size = Size(4);

    /// None unless `side` is from 3 to 16.
    pub fn new(side: usize) -> Option<Size> {
        let is_allowed = Size::MIN.side() <= side && side <= Size::MAX.side();
        if is_allowed { Some(Size(side as u8)) } else { None }
    }

    /// The cells in a row or a column.
    pub const fn side(self) -> usize {
        self.0 as usize
    }

    /// The cells in all.
    pub const fn area(self) -> usize {
        self.side() * self.side()
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.0).flat_map(move |row| (0..self.0).map(move |column| Cell { row, column }))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{0}x{0}", self.0)
    }
}

/// A place on a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// From the top.
    pub row: u8,
    /// From the left.
    pub column: u8,
}

/// A square of cells, each empty or holding a tile. It is `Copy`, which does the job of the C
/// program's `copy`. It can be parsed from text and printed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// Exponents in reading order; 0 is an empty cell, and pads the smaller boards.
    pub(crate) exponents: [u8; Size::MAX.area()],
}

impl Board {
    /// A board with no tiles.
    pub fn empty(size: Size) -> Board {
        Board { size, exponents: [0; Size::MAX.area()] }
    }

    /// Fills a board in reading order. Tiles beyond its area are ignored; cells left over are empty.
    pub fn from_tiles(size: Size, tiles: impl IntoIterator<Item = Option<Tile>>) -> Board {
        let mut board = Board::empty(size);
        for (exponent, tile) in board.exponents[..size.area()].iter_mut().zip(tiles) {
            *exponent = tile.map_or(0, Tile::exponent);
        }
        board
    }

    /// Its size, which never changes.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile in a cell: none if the cell is empty or off the board.
    pub fn get(&self, cell: Cell) -> Option<Tile> {
        Tile::from_exponent(self.exponents[self.index(cell)?])
    }

    /// What each cell holds, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = Option<Tile>> {
        self.exponents().iter().map(|&exponent| Tile::from_exponent(exponent))
    }

    /// The largest tile, or none on an empty board.
    pub fn top_tile(&self) -> Option<Tile> {
        Tile::from_exponent(*self.exponents().iter().max()?)
    }

    pub(crate) fn exponents(&self) -> &[u8] {
        &self.exponents[..self.size.area()]
    }

    /// Whether it holds a 2048 tile, or a larger one.
    pub(crate) fn has_goal(&self) -> bool {
        self.top_tile() >= Some(Tile::GOAL)
    }

    /// How many cells are empty. The C program's `count_zero`.
    pub fn free_count(&self) -> usize {
        self.exponents().iter().filter(|&&exponent| exponent == 0).count()
    }

    /// The empty cells, in reading order. The C program's `update_v` keeps this list in `vect`.
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.is_free(cell))
    }

    /// Whether a cell is on the board and empty.
    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.exponents[index] == 0)
    }

    /// Puts a tile in a cell, which must be on the board.
    pub(crate) fn place(&mut self, cell: Cell, tile: Tile) {
        let index = self.index(cell).expect("the cell is on the board");
        self.exponents[index] = tile.exponent();
    }

    /// The same board with a tile in one more cell, which must be on the board.
    pub(crate) fn with_tile(mut self, cell: Cell, tile: Tile) -> Board {
        self.place(cell, tile);
        self
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let row = cell.row as usize;
        let column = cell.column as usize;
        let side = self.size.side();
        if row < side && column < side { Some(row * side + column) } else { None }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{self:#}]")
    }
}
