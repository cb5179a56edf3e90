use std::fmt;

use super::Tile;

/// The number of cells along each side of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

impl Size {
    pub const MIN: Size = Size(3);
    pub const MAX: Size = Size(16);
    /// The coursework's 4x4.
    pub const STANDARD: Size = Size(4);

    pub fn new(side: usize) -> Option<Size> {
        (Size::MIN.side()..=Size::MAX.side()).contains(&side).then_some(Size(side as u8))
    }

    pub const fn side(self) -> usize {
        self.0 as usize
    }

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
    pub row: u8,
    pub column: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// Exponents in reading order; 0 is an empty cell, and pads the smaller boards.
    pub(crate) exponents: [u8; Size::MAX.area()],
}

impl Board {
    pub fn empty(size: Size) -> Board {
        Board { size, exponents: [0; Size::MAX.area()] }
    }

    /// Fills a board in reading order.
    pub fn from_tiles(size: Size, tiles: impl IntoIterator<Item = Option<Tile>>) -> Board {
        let mut board = Board::empty(size);
        for (exponent, tile) in board.exponents[..size.area()].iter_mut().zip(tiles) {
            *exponent = tile.map_or(0, Tile::exponent);
        }
        board
    }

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

    pub fn top_tile(&self) -> Option<Tile> {
        Tile::from_exponent(self.exponents().iter().fold(0, |top, &exponent| top.max(exponent)))
    }

    pub(crate) fn exponents(&self) -> &[u8] {
        &self.exponents[..self.size.area()]
    }

    pub(crate) fn free_count(&self) -> usize {
        self.exponents().iter().filter(|&&exponent| exponent == 0).count()
    }

    pub(crate) fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().zip(self.exponents()).filter(|(_, e)| **e == 0).map(|(cell, _)| cell)
    }

    /// Puts a tile in a cell, if that cell is on the board and free.
    pub(crate) fn place(&mut self, cell: Cell, tile: Tile) -> Option<()> {
        let index = self.index(cell).filter(|&index| self.exponents[index] == 0)?;
        self.exponents[index] = tile.exponent();
        Some(())
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (row, column, side) = (cell.row as usize, cell.column as usize, self.size.side());
        (row < side && column < side).then_some(row * side + column)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{self:#}]")
    }
}
