//! Draws the review's page for one move. A wide window has the list of moments beside it, and a tall
//! one the chart under it.

use curses_2048::rules::Size;

use super::ReviewScene;
use super::boards::{boards_display, boards_that_fit};
use super::chart::{chart_display, chart_rows};
use super::frame::{FOOT_ROWS, NARROWEST, foot_display, page_area};
use super::move_page::MovePage;
use crate::view::canvas::{Canvas, Extent, Rect};
use crate::view::grid::Grid;
use crate::view::text::draw_rows;
use crate::view::{Palette, TooSmall, require};

const WIDEST: i32 = 280;
const LIST_COLUMNS: i32 = 34;
const LIST_GAP: i32 = 3;
/// The list is shown only if it leaves the boards the room that they have in 80 columns.
const LEAST_COLUMNS_BESIDE_LIST: i32 = 76;
const BOARD_COUNT: usize = 3;
/// The title has one row, and the boards' labels have two.
const HEADING_ROWS: i32 = 3;
/// The explanation gets at least this many rows, so that the boards stay in place as it changes.
const WORD_ROWS: i32 = 2;
const LEAST_ROWS_WITH_CHART: i32 = 28;

/// How many of a move's three boards have no room on this screen.
pub fn hidden_boards(size: Size, screen: Extent) -> usize {
    BOARD_COUNT.saturating_sub(boards_that_fit(size, page_area(screen, WIDEST).width))
}

/// Shows as many of the page's boards as fit, starting with `first_board`.
pub fn move_display(
    canvas: &mut Canvas,
    palette: &Palette,
    scene: &ReviewScene,
    page: &MovePage,
    first_board: usize,
) -> Result<(), TooSmall> {
    let screen = canvas.extent();
    let size = scene.game.board().size();
    let least_board = Grid::least_extent(size);
    let least_height = HEADING_ROWS + least_board.height + WORD_ROWS + FOOT_ROWS;
    require(screen, Extent::new(least_board.width.max(NARROWEST), least_height))?;

    let mut area = foot_display(canvas, palette, page_area(screen, WIDEST), scene);
    let gap = i32::from(screen.height >= least_height + 3);
    area = Rect { y: area.y + gap, height: area.height - gap, ..area };
    if area.height >= LEAST_ROWS_WITH_CHART.max(least_height + chart_rows(screen.height)) {
        let height = chart_rows(screen.height);
        let chart = Rect { y: area.bottom() - height, height, ..area };
        chart_display(canvas, palette, chart, scene, Some(page.move_number));
        area.height -= height + 1;
    }
    let beside_list = area.width - LIST_COLUMNS - LIST_GAP;
    if !scene.list.rows.is_empty()
        && beside_list >= LEAST_COLUMNS_BESIDE_LIST
        && boards_that_fit(size, beside_list) >= BOARD_COUNT
    {
        let list = Rect { width: LIST_COLUMNS, ..area };
        let rows =
            scene.list.text_rows(palette, list.extent(), Some((page.move_number, palette.chosen)));
        draw_rows(canvas, list, &rows);
        area = Rect { x: list.right() + LIST_GAP, width: beside_list, ..area };
    }

    page.title.draw(canvas, area.row(0));
    canvas.cursor = Some(area.corner());
    let words = page.words.clone().wrapped(area.width);
    let word_rows = (words.len() as i32).max(WORD_ROWS);
    // The boards' borders, or a board that is wider than the page, may extend into the margins.
    let room = Rect {
        y: area.y + 1 + gap,
        height: (area.height - 1 - 2 * gap - word_rows).max(HEADING_ROWS - 1 + least_board.height),
        ..area.grown(((least_board.width - area.width + 1) / 2).max(1), 0)
    };
    let in_view = &page.boards[first_board..][..BOARD_COUNT - hidden_boards(size, screen)];
    let top = room.y + boards_display(canvas, palette, room, in_view) + gap;
    draw_rows(canvas, Rect { y: top, height: area.bottom() - top, ..area }, &words);
    Ok(())
}
