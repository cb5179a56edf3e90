//! Fits a board of any size, and its panel, to the terminal.

use curses_2048::rules::{Cell, Size};

use super::TooSmall;
use super::canvas::{Extent, Point, Rect};

const PANEL: Extent = Extent::new(28, 17);
/// Under a board with a panel: a message, and a row kept for "not saved".
const ROWS_UNDER_PANEL: i32 = 2;
/// Without a panel, two status lines go above the board and three below.
const STATUS_ROWS_ABOVE: i32 = 2;
const STATUS_ROWS: i32 = 5;
const STATUS_WIDTHS: (i32, i32) = (40, 80);

/// Tile and gap sizes, largest first.
const SCALES: [(Extent, Extent); 12] = {
    const fn scale(width: i32, height: i32, across: i32, down: i32) -> (Extent, Extent) {
        (Extent::new(width, height), Extent::new(across, down))
    }
    [
        scale(20, 9, 2, 1),
        scale(16, 7, 2, 1),
        scale(12, 5, 2, 1),
        scale(10, 5, 2, 1),
        scale(8, 3, 2, 1),
        scale(6, 3, 2, 1),
        scale(6, 2, 1, 1),
        scale(5, 2, 1, 1),
        scale(6, 1, 1, 1),
        scale(6, 1, 1, 0),
        scale(5, 1, 1, 0),
        scale(4, 1, 1, 0),
    ]
};

/// Where a board's cells are.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub area: Rect,
    tile: Extent,
    gap: Extent,
}

impl Grid {
    pub fn new(size: Size, tile: Extent, gap: Extent) -> Grid {
        let span = |tile, gap| size.side() as i32 * (tile + gap) - gap;
        let extent = Extent::new(span(tile.width, gap.width), span(tile.height, gap.height));
        Grid { area: extent.at_origin(), tile, gap }
    }

    pub fn cell(&self, cell: Cell) -> Rect {
        let right = i32::from(cell.column) * (self.tile.width + self.gap.width);
        let down = i32::from(cell.row) * (self.tile.height + self.gap.height);
        self.tile.at(self.area.corner().moved(right, down))
    }

    fn centred_in(self, outer: Rect) -> Grid {
        Grid { area: Extent::new(self.area.width, self.area.height).centred_in(outer), ..self }
    }
}

pub struct Arrangement {
    pub grid: Grid,
    pub status: Status,
    pub message: Rect,
}

pub enum Status {
    Panel { board_frame: Rect, panel: Rect },
    Lines { above: Rect, below: Rect },
}

/// Keeps the panel while the tiles beside it can be taller than a row. After that, large tiles
/// come first.
pub fn arrange(size: Size, screen: Extent) -> Result<Arrangement, TooSmall> {
    let grids = SCALES.map(|(tile, gap)| Grid::new(size, tile, gap));
    let mut tall = grids.iter().filter(|grid| grid.tile.height > 1);
    tall.find_map(|&grid| with_panel(grid, screen))
        .or_else(|| {
            grids
                .iter()
                .find_map(|&grid| with_panel(grid, screen).or_else(|| with_lines(grid, screen)))
        })
        .ok_or(TooSmall { needed: needs_with_lines(grids[grids.len() - 1]) })
}

fn with_panel(grid: Grid, screen: Extent) -> Option<Arrangement> {
    let framed = grid.area.grown(2, 1);
    let height = framed.height.max(PANEL.height);
    let needed = Extent::new(framed.width + 1 + PANEL.width, height + ROWS_UNDER_PANEL);
    screen.holds(needed).then(|| {
        let whole = needed.centred_in(screen.at_origin());
        let board_frame = Extent::new(framed.width, height).at(whole.corner());
        let panel =
            Extent::new(PANEL.width, height).at(Point::new(board_frame.right() + 1, whole.y));
        let status = Status::Panel { board_frame, panel };
        Arrangement { grid: grid.centred_in(board_frame), status, message: whole.row(height) }
    })
}

fn needs_with_lines(grid: Grid) -> Extent {
    Extent::new(grid.area.width.max(STATUS_WIDTHS.0), grid.area.height + STATUS_ROWS)
}

fn with_lines(grid: Grid, screen: Extent) -> Option<Arrangement> {
    let needed = needs_with_lines(grid);
    screen.holds(needed).then(|| {
        let air = i32::from(screen.height >= needed.height + 2);
        let width = needed.width.max(STATUS_WIDTHS.1.min(screen.width) - 1);
        let whole = Extent::new(width, needed.height + 2 * air).centred_in(screen.at_origin());
        let board = Rect { height: grid.area.height, ..whole.row(STATUS_ROWS_ABOVE + air) };
        let message = board.row(board.height + air);
        let above = Rect { height: STATUS_ROWS_ABOVE, ..whole };
        let below = Rect { height: whole.bottom() - message.bottom(), ..message.row(1) };
        Arrangement {
            grid: grid.centred_in(board),
            status: Status::Lines { above, below },
            message,
        }
    })
}
