//! A chart of the outlook over a game.
//!
//! Outlook stays near its highest for most of a game, so bars that stood on 0 would make one flat
//! slab. Here the bars hang from the game's highest outlook instead, and each ends at the outlook
//! of its moves. Good play is a thin line, and a fall is a spike.

use curses_2048::coach::Judgement;
use curses_2048::rules::Game;

use crate::view::Palette;
use crate::view::style::{Charset, Emphasis, Style};
use crate::view::text::Text;

/// The rows beside the plot: one above it for the mistakes, and one under it for the moves.
pub const LABEL_ROWS: i32 = 2;
const SCALE_COLUMNS: i32 = 12;
const CAPTION: &str = " a dip is a board in trouble ";
/// The chart shows falls of up to this much outlook. A deeper fall fills its column too.
const DEEPEST_FALL: f32 = 40.0;
/// The characters that fill from none to seven eighths of a cell, from the bottom up.
const EIGHTHS: [&str; 8] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"];

pub struct Chart<'a> {
    /// The judgements that are ready. The rest of the chart stays empty.
    judgements: &'a [Judgement],
    /// How many moves were made before the first turn.
    moves_before: u64,
    turn_count: usize,
    /// The turn to point at, counted from 0.
    pointer: Option<usize>,
}

impl<'a> Chart<'a> {
    pub fn new(game: &Game, judgements: &'a [Judgement], pointer: Option<usize>) -> Chart<'a> {
        let (moves_before, turn_count) = (game.record.start().moves, game.record.played().len());
        Chart { judgements, moves_before, turn_count, pointer }
    }

    /// Gives a row with `!` at each mistake, the plot, and the axis. A column that stands for
    /// several moves shows their lowest outlook, because a mean would hide a sudden fall.
    pub fn rows(&self, palette: &Palette, width: i32, plot_rows: i32) -> Vec<Text> {
        // The 100 of a certain win would make the rest of the game look poor.
        let rated = self.judgements.iter().filter(|it| !it.advice.outlook.has_certain_win());
        let top = rated.map(|it| it.advice.best_outlook()).fold(1.0, f32::max).round();
        let bottom = (top - DEEPEST_FALL).max(0.0);
        let scale = |label: String| Text::new(format!("{label:>11} "), palette.dim);
        let mut marks = scale("Mistakes".into());
        let mut plot = Vec::new();
        for row in 0..plot_rows {
            plot.push(scale(match row {
                0 => format!("Outlook {top}"),
                _ if row < plot_rows - 1 => String::new(),
                _ if bottom > 0.0 => format!("{bottom} or less"),
                _ => "0".into(),
            }));
        }

        let columns = (width - SCALE_COLUMNS).max(1) as usize;
        let pointed = self.pointer.map(|turn| self.column_of(turn, columns));
        for column in 0..columns {
            let first = column * self.turn_count / columns;
            let end = ((column + 1) * self.turn_count / columns).max(first + 1);
            let Some(moves) = self.judgements.get(first..end) else {
                marks.push(if pointed == Some(column) { "↓" } else { " " }, palette.text.bold());
                continue;
            };
            let has_mistake = moves.iter().any(Judgement::is_mistake);
            if pointed == Some(column) {
                marks.push("↓", palette.text.bold());
            } else {
                marks.push(if has_mistake { "!" } else { " " }, palette.bad.bold());
            }

            let lowest = moves.iter().map(Judgement::played_outlook).fold(top, f32::min);
            let depth = (top - lowest) / (top - bottom);
            let eighths = ((depth * (8 * plot_rows) as f32).round() as i32).max(1);
            let style = if has_mistake { palette.bad } else { palette.chart };
            for (row, text) in (0..).zip(&mut plot) {
                let filled = (eighths - 8 * row).clamp(0, 8) as usize;
                let (glyph, style) = hanging_block(palette.charset, filled, style);
                text.push(glyph, style);
            }
        }
        [vec![marks], plot, vec![scale(String::new()).then(self.axis(columns), palette.dim)]]
            .concat()
    }

    /// The first and the last move, with the caption between them if it fits.
    fn axis(&self, columns: usize) -> String {
        let [first, last] =
            [1, self.turn_count as u64].map(|nth| format!("move {}", self.moves_before + nth));
        let between = columns.saturating_sub(first.len() + last.len());
        let caption = if CAPTION.len() <= between { CAPTION } else { "" };
        format!("{first}{caption:^between$}{last}")
    }

    /// The column that shows a turn. If several do, it is the middle one.
    fn column_of(&self, turn: usize, columns: usize) -> usize {
        if self.turn_count < columns {
            (2 * turn + 1) * columns / (2 * self.turn_count)
        } else {
            ((turn + 1) * columns).div_ceil(self.turn_count) - 1
        }
    }
}

/// A cell that is filled from the top down by so many eighths.
fn hanging_block(charset: Charset, eighths: usize, style: Style) -> (&'static str, Style) {
    let reversed = style.with(Emphasis::Reverse);
    match (charset, eighths) {
        (_, 0) => (" ", style),
        // Fonts have only blocks that fill from the bottom, so the empty part is drawn in reverse.
        (Charset::Blocks, _) => (EIGHTHS[8 - eighths], reversed),
        (Charset::Cells, 1..=4) => ("─", style),
        (Charset::Cells, _) => (" ", reversed),
        (Charset::Ascii, 1..=4) => ("'", style),
        (Charset::Ascii, _) => ("|", style),
    }
}
