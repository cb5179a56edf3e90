//! Fits a board of any size, and its panel, to the terminal.

use curses_2048::rules::Size;

use super::canvas::{Extent, Point, Rect};
use super::grid::Grid;
use super::{Palette, TooSmall};

const PANEL_GAP: i32 = 3;
/// Under a board with a panel: two rows for a message, and one kept for "not saved".
const ROWS_UNDER_PANEL: i32 = 3;
const MESSAGE_ROWS: i32 = 2;
/// Without a panel, the scores go above the board, and a message and the commands below it.
const ROWS_ABOVE: i32 = 2;
const ROWS_BELOW: i32 = 4;
const NARROWEST_LINES: i32 = 40;
const WIDEST_LINES: i32 = 100;

pub struct Arrangement {
    pub grid: Grid,
    pub status: Status,
    pub message: Rect,
}

pub enum Status {
    Panel(Rect),
    Lines { above: Rect, below: Rect },
}

/// Puts the panel beside the board if both fit. Otherwise status lines above and below replace the panel, as
/// they also do if that makes one-row tiles taller. `panel` is the panel's smallest size.
pub fn arrange(
    size: Size,
    palette: &Palette,
    screen: Extent,
    panel: Extent,
) -> Result<Arrangement, TooSmall> {
    let least = Grid::least_extent(size);
    let needed =
        Extent::new(least.width.max(NARROWEST_LINES), least.height + ROWS_ABOVE + ROWS_BELOW);
    match (with_panel(size, palette, screen, panel), with_lines(size, palette, screen)) {
        (Some(panel), Some(lines)) if panel.grid.tile.height == 2 && lines.grid.tile.height > 2 => {
            Ok(lines)
        }
        (Some(panel), _) => Ok(panel),
        (None, Some(lines)) => Ok(lines),
        (None, None) => Err(TooSmall { needed }),
    }
}

fn with_panel(size: Size, palette: &Palette, screen: Extent, panel: Extent) -> Option<Arrangement> {
    let room =
        Extent::new(screen.width - PANEL_GAP - panel.width, screen.height - ROWS_UNDER_PANEL);
    if room.height < panel.height {
        return None;
    }
    let grid = Grid::fitting(size, palette, room)?;
    let board = grid.area().extent();
    let height = board.height.max(panel.height);
    let whole = Extent::new(board.width + PANEL_GAP + panel.width, height + 1)
        .centred_in(screen.at_origin());
    let panel_corner = whole.corner().moved(board.width + PANEL_GAP, 0);
    Some(Arrangement {
        grid: grid.at(whole.corner().moved(0, (height - board.height) / 2)),
        status: Status::Panel(Extent::new(panel.width, height).at(panel_corner)),
        message: Rect { height: MESSAGE_ROWS, ..whole.row(height) },
    })
}

fn with_lines(size: Size, palette: &Palette, screen: Extent) -> Option<Arrangement> {
    if screen.width < NARROWEST_LINES {
        return None;
    }
    let room = Extent::new(screen.width, screen.height - ROWS_ABOVE - ROWS_BELOW);
    let grid = Grid::fitting(size, palette, room)?;
    let board = grid.area().extent();
    let air = i32::from(room.height - board.height >= 2);
    let whole =
        Extent::new(screen.width.min(WIDEST_LINES), ROWS_ABOVE + air + board.height + ROWS_BELOW)
            .centred_in(screen.at_origin());
    let top = whole.y + ROWS_ABOVE + air;
    let message = whole.row(whole.height - ROWS_BELOW);
    Some(Arrangement {
        grid: grid.at(Point::new((screen.width - board.width) / 2, top)),
        status: Status::Lines {
            above: Rect { height: ROWS_ABOVE, ..whole },
            below: Rect { height: ROWS_BELOW - 1, ..message.row(1) },
        },
        message,
    })
}
