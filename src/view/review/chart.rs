//! A chart of the outlook over a game, and a strip that shows when the largest tile was in a corner.

use curses_2048::coach::{Judgement, has_corner};

use super::ReviewScene;
use crate::view::Palette;
use crate::view::canvas::{Canvas, Point, Rect};
use crate::view::style::Charset;

/// The strip and the move numbers each take a row under the bars.
const ROWS_UNDER_BARS: i32 = 2;
const LABEL_COLUMNS: i32 = 12;
/// The axis spans at least this much outlook, so that a small dip looks small.
const LEAST_SPAN: f32 = 40.0;

/// How many rows the chart takes on a screen of this height.
pub fn chart_rows(screen_height: i32) -> i32 {
    (screen_height / 8).clamp(3, 5) + ROWS_UNDER_BARS
}

/// A column that stands for several moves shows their lowest outlook, because a mean would hide a
/// sudden fall. `pointer` is the number of a move to point at.
pub fn chart_display(
    canvas: &mut Canvas,
    palette: &Palette,
    area: Rect,
    scene: &ReviewScene,
    pointer: Option<u64>,
) {
    let bar_rows = area.height - ROWS_UNDER_BARS;
    let (bottom, top) = axis_ends(scene.judgements);
    let labels = [
        (0, format!("Outlook {top:>3}")),
        (bar_rows - 1, format!("{bottom:>11}")),
        (bar_rows, "In a corner".into()),
    ];
    for (row, label) in labels {
        canvas.text(area.row(row).corner(), &label, palette.dim);
    }
    let plot = Rect { x: area.x + LABEL_COLUMNS, width: area.width - LABEL_COLUMNS, ..area };
    let first_move = scene.game.record.start().moves.saturating_add(1);
    let last_move = scene.game.position().moves.to_string();
    let axis = plot.row(bar_rows + 1).corner();
    canvas.text(axis, &format!("move {first_move}"), palette.dim);
    canvas.text(axis.moved(plot.width - last_move.len() as i32, 0), &last_move, palette.dim);
    let mut numbered = 0;
    let mut free = axis.x + format!("move {first_move} ").len() as i32
        ..plot.right() - last_move.len() as i32 - 1;

    let turn_count = scene.game.record.played().len();
    let columns = plot.width.max(1) as usize;
    for column in 0..columns {
        let first = column * turn_count / columns;
        let end = ((column + 1) * turn_count / columns).max(first + 1);
        let Some(moves) = scene.judgements.get(first..end) else { break };
        let last = &moves[moves.len() - 1];
        let holds = |number| (moves[0].move_number..=last.move_number).contains(&number);
        let listed = scene.list.rows.iter().find(|row| holds(row.move_number));
        let style = if listed.is_some() { palette.bad } else { palette.chart };
        let lowest = moves.iter().map(Judgement::played_outlook).fold(top, f32::min);
        let eighths =
            (((lowest - bottom) / (top - bottom) * 8.0 * bar_rows as f32).round() as i32).max(1);

        let x = plot.x + column as i32;
        for row in 0..bar_rows {
            let glyph = bar_glyph(palette.charset, (eighths - 8 * row).clamp(0, 8) as usize);
            canvas.text(Point::new(x, plot.y + bar_rows - 1 - row), glyph, style);
        }
        let (glyph, style) = match (has_corner(&last.advice.board), palette.charset) {
            (false, _) => ("·", palette.dim),
            (true, Charset::Blocks) => ("━", palette.good),
            (true, _) => ("=", palette.good),
        };
        canvas.text(Point::new(x, plot.y + bar_rows), glyph, style);
        // A listed moment's number stands under its first bar, if there is room.
        if let Some(row) = listed.filter(|row| row.move_number != numbered) {
            let number = row.move_number.to_string();
            let end = x + number.len() as i32;
            if free.start <= x && end <= free.end {
                canvas.text(Point::new(x, axis.y), &number, palette.bad);
                (free.start, numbered) = (end + 1, row.move_number);
            }
        }
        if pointer.is_some_and(holds) {
            canvas.text(Point::new(x, plot.y - 1), "↓", palette.text.bold());
        }
    }
}

/// The ends of the vertical axis: multiples of ten that enclose every outlook.
fn axis_ends(judgements: &[Judgement]) -> (f32, f32) {
    let outlooks = || judgements.iter().map(Judgement::played_outlook);
    let top = 10.0 * (outlooks().fold(1.0, f32::max) / 10.0).ceil();
    let bottom = 10.0 * (outlooks().fold(top - LEAST_SPAN, f32::min) / 10.0).floor();
    (if bottom > 0.0 { bottom } else { 0.0 }, top)
}

/// The character for a cell whose bottom `eighths` eighths are filled.
fn bar_glyph(charset: Charset, eighths: usize) -> &'static str {
    match charset {
        Charset::Blocks => [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"][eighths],
        Charset::Cells => [" ", "_", "_", "_", "_", "█", "█", "█", "█"][eighths],
        Charset::Ascii => [" ", "_", "_", "o", "o", "o", "#", "#", "#"][eighths],
    }
}
