//! Outlook over a game, as a chart.

use curses_2048::solver::Judgement;

use super::Palette;
use super::style::{Charset, Emphasis, Style};
use super::text::Text;

const SCALE_COLUMNS: i32 = 5;
const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

pub struct Chart<'a> {
    /// Those that are ready.
    pub judgements: &'a [Judgement],
    pub turn_count: usize,
    /// The turn to point at, from 0.
    pub pointer: Option<usize>,
}

impl Chart<'_> {
    /// The plot, and a row under it with `!` at each blamed move. A column shows the lowest
    /// outlook in its stretch of the game, so that no scare is averaged away.
    pub fn rows(&self, palette: &Palette, width: i32, plot_rows: i32) -> Vec<Text> {
        let columns = (width - SCALE_COLUMNS).max(1) as usize;
        let mut rows = Vec::new();
        for row in 0..=plot_rows {
            let scale = if row == 0 {
                "100"
            } else if row == plot_rows - 1 {
                "0"
            } else {
                ""
            };
            rows.push(Text::new(format!("{scale:>4} "), palette.dim));
        }
        let pointed = self.pointer.map(|turn| {
            if self.turn_count < columns {
                (2 * turn + 1) * columns / (2 * self.turn_count)
            } else {
                ((turn + 1) * columns).div_ceil(self.turn_count) - 1
            }
        });
        for column in 0..columns {
            let first = column * self.turn_count / columns;
            let end = ((column + 1) * self.turn_count / columns).max(first + 1);
            let stretch = self.judgements.get(first..end).unwrap_or_default();
            let lowest = stretch.iter().map(Judgement::played_outlook).min_by(f32::total_cmp);
            let is_blamed = stretch.iter().any(|judgement| judgement.grade().is_some());
            let style = if is_blamed { palette.bad } else { palette.chart };

            let eighths = (lowest.unwrap_or(0.0) / 100.0 * (8 * plot_rows) as f32).round() as i32;
            for (row, text) in (0..plot_rows).zip(&mut rows) {
                let filled = (eighths - 8 * (plot_rows - 1 - row)).clamp(0, 8) as usize;
                let (glyph, style) = block(palette.charset, filled, style);
                text.push(glyph, style);
            }
            let marks = &mut rows[plot_rows as usize];
            if pointed == Some(column) {
                marks.push("▲", palette.text.bold());
            } else {
                marks.push(if is_blamed { "!" } else { " " }, palette.bad.bold());
            }
        }
        rows
    }
}

fn block(charset: Charset, eighths: usize, style: Style) -> (&'static str, Style) {
    match (charset, eighths) {
        (Charset::Blocks, _) => (EIGHTHS[eighths], style),
        (_, 0) => (" ", style),
        (Charset::Cells, 1..=4) => ("_", style),
        (Charset::Cells, _) => (" ", style.with(Emphasis::Reverse)),
        (Charset::Ascii, 1..=4) => (".", style),
        (Charset::Ascii, _) => (":", style),
    }
}
