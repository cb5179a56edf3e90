//! How to Play, and Credits.

use super::canvas::Canvas;
use super::page::{FULL_WIDTH, Page};
use super::text::Text;
use super::{Command, Palette, TooSmall};

const RULES: [&str; 4] = [
    "Slide the tiles up, down, left or right. Two equal tiles that meet merge",
    "into one, and score its value. A new tile appears after every move.",
    "Make a 2048 tile to win. You lose when nothing can move.",
    "If you wait too long, the game moves for you; Settings can stop that.",
];

const CREDITS: [(&str, &str); 3] = [
    ("The original 2048", "Gabriele Cirulli, github.com/gabrielecirulli/2048"),
    (
        "The C and ncurses game that this one ports",
        "Alexandru Babacea, github.com/alexandrubabacea/Joc-2048",
    ),
    (concat!("curses-2048 ", env!("CARGO_PKG_VERSION")), "Written in Rust, under the MIT licence"),
];

const KEY_COLUMNS: i32 = 12;
const SECOND_COLUMN: i32 = 39;

/// The keys of one screen.
pub struct KeyList {
    pub heading: &'static str,
    pub commands: Vec<Command>,
}

/// The first list fills the left column, and the others the right.
pub fn how_to_play_display(
    canvas: &mut Canvas,
    palette: &Palette,
    lists: &[KeyList],
    keys: Vec<Command>,
) -> Result<(), TooSmall> {
    let mut page = Page::new("How to Play", FULL_WIDTH, keys);
    for line in RULES {
        page.push(line, palette.text);
    }
    page.skip_row();

    let mut columns = [Vec::new(), Vec::new()];
    for (nth, list) in lists.iter().enumerate() {
        let column = &mut columns[nth.min(1)];
        if !column.is_empty() {
            column.push(Text::default());
        }
        column.push(Text::new(list.heading, palette.dim));
        for command in &list.commands {
            let keys =
                Text::new(&command.key, palette.accent.bold()).padded(KEY_COLUMNS, palette.text);
            column.push(keys.then(command.label, palette.text));
        }
    }
    let [left, right] = columns;
    for row in 0..left.len().max(right.len()) {
        let part = |column: &[Text]| column.get(row).cloned().unwrap_or_default();
        page.rows.push(part(&left).padded(SECOND_COLUMN, palette.text).join(part(&right)));
    }
    page.display(canvas, palette)?;
    Ok(())
}

pub fn credits_display(
    canvas: &mut Canvas,
    palette: &Palette,
    keys: Vec<Command>,
) -> Result<(), TooSmall> {
    let mut page = Page::new("Credits", 56, keys);
    for (what, who) in CREDITS {
        if !page.rows.is_empty() {
            page.skip_row();
        }
        page.push(what, palette.dim);
        page.push(who, palette.text);
    }
    page.display(canvas, palette)?;
    Ok(())
}
