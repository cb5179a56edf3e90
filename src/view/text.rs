//! Rows of text in several styles.

use super::canvas::{Canvas, Rect, clipped, plain_stand_in, width_of};
use super::style::Style;

const FLOW_GAP: &str = "  ";

#[derive(Clone, Default)]
pub struct Text(Vec<(String, Style)>);

impl Text {
    pub fn new(text: impl Into<String>, style: Style) -> Text {
        Text::default().then(text, style)
    }

    pub fn then(mut self, text: impl Into<String>, style: Style) -> Text {
        self.push(text, style);
        self
    }

    pub fn push(&mut self, text: impl Into<String>, style: Style) {
        self.0.push((text.into(), style));
    }

    pub fn join(mut self, more: Text) -> Text {
        self.0.extend(more.0);
        self
    }

    pub fn width(&self) -> i32 {
        self.0.iter().map(|(text, _)| width_of(text)).sum()
    }

    /// Adds spaces up to a column.
    pub fn padded(self, columns: i32, style: Style) -> Text {
        let spaces = " ".repeat((columns - self.width()).max(0) as usize);
        self.then(spaces, style)
    }

    /// Breaks the text into rows. A piece that doesn't fit starts a new row.
    pub fn wrapped(self, columns: i32) -> Vec<Text> {
        let mut rows: Vec<Text> = Vec::new();
        for (piece, style) in self.0 {
            match rows.last_mut() {
                Some(row) if row.width() + width_of(&piece) <= columns => row.push(piece, style),
                _ => rows.extend(wrapped_rows(piece.trim_start(), style, columns)),
            }
        }
        rows
    }

    /// Writes as much as fits in the row. A number that would be cut is left out, so 78 never shows as 7.
    pub fn draw(&self, canvas: &mut Canvas, row: Rect) {
        let mut at = row.corner();
        for (text, style) in &self.0 {
            let fitting = clipped(text, row.right() - at.x);
            if width_of(&fitting) < width_of(text) {
                let is_digit = |c: char| c.is_ascii_digit();
                let is_in_number =
                    text.strip_prefix(&fitting).is_some_and(|rest| rest.starts_with(is_digit));
                canvas.text(
                    at,
                    if is_in_number { fitting.trim_end_matches(is_digit) } else { &fitting },
                    *style,
                );
                return;
            }
            at = canvas.text(at, text, *style);
        }
    }

    /// Draws the text in the middle of the row, and returns the area that it covers.
    pub fn draw_centred(&self, canvas: &mut Canvas, row: Rect) -> Rect {
        let width = self.width().min(row.width);
        let middle = Rect { x: row.x + (row.width - width) / 2, width, ..row };
        self.draw(canvas, middle);
        middle
    }

    /// In ASCII and without styles, for printing.
    pub fn to_plain(&self) -> String {
        let characters = self.0.iter().flat_map(|(text, _)| text.chars());
        characters.map(plain_stand_in).collect::<String>().trim_end().into()
    }
}

/// Draws one text to a row, for as many rows as the area has.
pub fn draw_rows(canvas: &mut Canvas, area: Rect, rows: &[Text]) {
    for (down, row) in (0..area.height).zip(rows) {
        row.draw(canvas, area.row(down));
    }
}

/// Puts items side by side, on as many lines as they need.
pub fn flow(items: impl IntoIterator<Item = Text>, columns: i32) -> Vec<Text> {
    let mut lines: Vec<Text> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width() + width_of(FLOW_GAP) + item.width() <= columns => {
                line.push(FLOW_GAP, Style::PLAIN);
                line.0.extend(item.0);
            }
            _ => lines.push(item),
        }
    }
    lines
}

pub fn wrapped(text: &str, columns: i32) -> Vec<String> {
    let lines = textwrap::wrap(text, columns.max(1) as usize);
    lines.into_iter().filter(|line| !line.is_empty()).map(Into::into).collect()
}

pub fn wrapped_rows(text: &str, style: Style, columns: i32) -> Vec<Text> {
    wrapped(text, columns).into_iter().map(|line| Text::new(line, style)).collect()
}

/// Such as "1 move" or "2 moves".
pub fn counted(count: u64, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

pub fn capitalised(word: impl ToString) -> String {
    let word = word.to_string();
    word[..1].to_uppercase() + &word[1..]
}
