//! Where a board's cells are. Heights here count half rows, which are about as long as a column is
//! wide.

use curses_2048::rules::{Cell, Size};

use super::Palette;
use super::canvas::{Extent, Point, Rect};

/// Room for `8192`, and for `131k`.
const NARROWEST_TILE: i32 = 4;
/// The shortest tile with a wide gap around it.
const LARGE_TILE: i32 = 14;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub size: Size,
    /// The board's top left corner on the screen. Unlike the other fields, its `y` counts whole rows.
    pub corner: Point,
    pub tile: Extent,
    pub gap: Extent,
    /// The thickness of the border around the cells.
    pub border: Extent,
}

impl Grid {
    /// The grid with the largest tiles that fits in `room`, which counts columns and whole rows.
    pub fn fitting(size: Size, palette: &Palette, room: Extent) -> Option<Grid> {
        let side = size.side() as i32;
        for height in (2..=2 * room.height / side).rev() {
            for gap in gaps_for(height, palette) {
                let frame = Extent::new(2, 2);
                let border = if palette.tray.is_some() { gap } else { frame };
                // The border is left out only when the tiles are as low as they can be.
                let borders =
                    if height == 2 { vec![border, Extent::new(0, 0)] } else { vec![border] };
                for border in borders {
                    let widest = (room.width - 2 * border.width + gap.width) / side - gap.width;
                    let tile = Extent::new(widest.min(wanted_width(height, palette)), height);
                    let grid = Grid { size, corner: Point::new(0, 0), tile, gap, border };
                    let is_wide_enough = tile.width >= NARROWEST_TILE.max(height);
                    if is_wide_enough && room.holds(grid.area().extent()) {
                        return Some(grid);
                    }
                }
            }
        }
        None
    }

    /// The columns and rows of the smallest grid.
    pub fn least_extent(size: Size) -> Extent {
        let side = size.side() as i32;
        Extent::new(side * (NARROWEST_TILE + 1) - 1, side)
    }

    pub fn at(self, corner: Point) -> Grid {
        Grid { corner, ..self }
    }

    /// The area of the whole board (the cells, their gaps and the border), in half rows.
    pub fn tray(&self) -> Rect {
        let side = self.size.side() as i32;
        let span = |tile, gap, border| side * (tile + gap) - gap + 2 * border;
        let extent = Extent::new(
            span(self.tile.width, self.gap.width, self.border.width),
            span(self.tile.height, self.gap.height, self.border.height),
        );
        extent.at(Point::new(self.corner.x, 2 * self.corner.y))
    }

    /// The area of the whole board, rounded up to whole rows.
    pub fn area(&self) -> Rect {
        let tray = self.tray();
        Extent::new(tray.width, (tray.height + 1) / 2).at(self.corner)
    }

    /// The area of one cell, in half rows.
    pub fn cell(&self, cell: Cell) -> Rect {
        let right = self.border.width + i32::from(cell.column) * (self.tile.width + self.gap.width);
        let down = self.border.height + i32::from(cell.row) * (self.tile.height + self.gap.height);
        self.tile.at(self.tray().corner().moved(right, down))
    }
}

/// The best width for a tile of this height: a little wider than square, to make room for the number.
fn wanted_width(height: i32, palette: &Palette) -> i32 {
    const LARGE_DIGITS: i32 = 17;
    if !palette.has_half_blocks() {
        // Without half blocks the height can only change in large steps, so the tile is made wider.
        height + 4
    } else if height >= LARGE_TILE - 1 {
        // A number in large digits has an odd width, so the tile's width is made odd to centre it.
        (height + height / 5).max(LARGE_DIGITS) | 1
    } else {
        (height + height / 5).max(6)
    }
}

/// The gaps that suit a tile of this height, best first. A tile and its gap make whole rows, so
/// that every number sits alike in its tile.
fn gaps_for(height: i32, palette: &Palette) -> Vec<Extent> {
    let (thin, thick, none) = (Extent::new(1, 1), Extent::new(2, 2), Extent::new(1, 0));
    let is_whole_rows = height % 2 == 0;
    if height == 2 {
        vec![Extent::new(1, 2), none]
    } else if palette.has_half_blocks() {
        match (height >= LARGE_TILE, is_whole_rows) {
            (true, true) => vec![thick],
            (false, false) => vec![thin],
            _ => Vec::new(),
        }
    } else if is_whole_rows && height / 2 % 2 == 1 {
        // Only tiles with an odd number of rows are used, so that the number has a middle row to sit on.
        vec![thick]
    } else {
        Vec::new()
    }
}
