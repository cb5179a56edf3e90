//! The review's first page: the result, the tip to learn, the main moments, one board and the chart.

use curses_2048::coach::{Moment, Review};
use curses_2048::rules::Game;

use super::ReviewScene;
use super::boards::{LabelledBoard, boards_display};
use super::chart::{chart_display, chart_rows};
use super::frame::{FOOT_ROWS, NARROWEST, foot_display, page_area};
use super::wording::SummaryWords;
use crate::player::history::at_move;
use crate::view::canvas::{Canvas, Extent, Rect};
use crate::view::grid::Grid;
use crate::view::text::{Text, draw_rows, wrapped_rows};
use crate::view::{Palette, TooSmall, require};

const WIDEST: i32 = 104;
const LEAST_ROWS: i32 = 6;
/// The list needs this width for each moment to take one row.
const LIST_COLUMNS: i32 = 49;
/// The rows reserved for the list of moments and the board: enough for a label and a readable 4x4 board.
const MIDDLE_ROWS: i32 = 10;

/// The moment whose board the summary shows: the tip's example, or else the costliest.
fn key_moment(review: Option<&Review>) -> Option<&Moment> {
    let (key_move, _) = review?.key_move()?;
    review?.moment_at(key_move.move_number)
}

/// The number of the move whose board the summary shows. Without a moment, it is the last.
pub fn summary_move(game: &Game, review: Option<&Review>) -> u64 {
    key_moment(review).map_or(game.position().moves, |moment| moment.shown.move_number)
}

/// `review` is none while the moves are still being judged.
pub fn summary_display(
    canvas: &mut Canvas,
    palette: &Palette,
    scene: &ReviewScene,
    review: Option<&Review>,
) -> Result<(), TooSmall> {
    let screen = canvas.extent();
    require(screen, Extent::new(NARROWEST, LEAST_ROWS + FOOT_ROWS))?;
    let page = foot_display(canvas, palette, page_area(screen, WIDEST), scene);
    let words = SummaryWords::of(scene.game, scene.judgements, review);
    let result = result_rows(palette, &words, page.width);
    let tip = [
        wrapped_rows(&words.headline, palette.accent.bold(), page.width),
        wrapped_rows(&words.advice, palette.text, page.width),
    ]
    .concat();

    // Rows go first to the text, the list and the board, then to the chart, and last to blank spacing.
    let mut spare_rows = page.height - (result.len() + tip.len()) as i32 - MIDDLE_ROWS;
    let chart_height =
        Some(chart_rows(screen.height)).filter(|&rows| rows <= spare_rows).unwrap_or(0);
    spare_rows -= chart_height;
    let gap = |priority| vec![Text::default(); usize::from(spare_rows >= priority)];
    let after_tip = if tip.is_empty() { Vec::new() } else { gap(1) };
    let head = [gap(4), result, gap(2), tip, after_tip].concat();
    draw_rows(canvas, page, &head);
    canvas.cursor = Some(page.row(gap(4).len() as i32).corner());

    let chart = Rect { y: page.bottom() - chart_height, height: chart_height, ..page };
    if chart_height > 0 {
        chart_display(canvas, palette, chart, scene, None);
    }
    let top = page.y + head.len() as i32;
    let middle = Rect { y: top, height: chart.y - gap(3).len() as i32 - top, ..page };
    list_and_board_display(canvas, palette, middle, scene, review);
    Ok(())
}

/// The result, with the accuracy at the right if it fits, and then the notes.
fn result_rows(palette: &Palette, words: &SummaryWords, width: i32) -> Vec<Text> {
    let mut rows = wrapped_rows(&words.result, palette.text.bold(), width);
    if let Some(accuracy) = &words.accuracy {
        let column = width - accuracy.len() as i32;
        match rows.last_mut() {
            Some(row) if row.width() + 2 <= column => {
                *row = row.clone().padded(column, palette.text).then(accuracy, palette.text.bold());
            }
            _ => rows.push(Text::new(accuracy, palette.text.bold())),
        }
    }
    [rows, wrapped_rows(&words.notes, palette.dim, width)].concat()
}

/// The board is left out if it has no room beside the list.
fn list_and_board_display(
    canvas: &mut Canvas,
    palette: &Palette,
    area: Rect,
    scene: &ReviewScene,
    review: Option<&Review>,
) {
    let number = summary_move(scene.game, review);
    let board = *at_move(scene.game, number.saturating_sub(1)).board();
    let list_width = if scene.list.rows.is_empty() {
        0
    } else {
        LIST_COLUMNS.max(area.width / 2).min(area.width)
    };
    let list = Rect { width: list_width, ..area };
    draw_rows(
        canvas,
        list,
        &scene.list.text_rows(palette, list.extent(), Some((number, palette.accent))),
    );

    // The board's border may extend one column into the margin.
    let room = Rect { x: list.right() + 2, width: area.width - list.width - 1, ..area };
    if room.width >= Grid::least_extent(board.size()).width {
        let label = Text::new(format!("Before move {number}"), palette.accent);
        let marks = key_moment(review).map(|moment| moment.marks().before).unwrap_or_default();
        boards_display(canvas, palette, room, &[LabelledBoard::new(vec![label], board, marks)]);
    }
}
