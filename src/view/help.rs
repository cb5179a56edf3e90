//! How to Play, the review's help, and Credits.

use super::canvas::{Canvas, Extent};
use super::page::{FULL_WIDTH, Page};
use super::story::OUTLOOK_MEANS;
use super::text::{Text, wrapped_rows};
use super::{Command, Palette, TooSmall, require};

const RULES: &str = "\
Slide the tiles up, down, left or right. Two equal tiles that meet merge into one, and score its \
value. A new tile appears after every move.
Make a 2048 tile to win. You lose when nothing can move.
If you wait too long, the game moves for you; Settings can stop that.";

const REVIEW: &str = "\
A move that gives up 5 points is a slip, 10 a mistake and 20 a blunder. Accuracy is 100 for the \
solver's moves, and 0 for random ones. On 3x3 every game is short, so outlook is always low.";

const CREDITS: [(&str, &str); 3] = [
    ("The original 2048", "Gabriele Cirulli, github.com/gabrielecirulli/2048"),
    (
        "The C and ncurses game that this one ports",
        "Alexandru Babacea, github.com/alexandrubabacea/Joc-2048",
    ),
    (concat!("curses-2048 ", env!("CARGO_PKG_VERSION")), "Written in Rust, under the MIT licence"),
];

const LEAST_SCREEN: Extent = Extent::new(36, 6);
const CREDITS_WIDTH: i32 = 56;
const KEY_COLUMNS: i32 = 12;
const SECOND_COLUMN: i32 = 39;

/// The keys of one screen.
pub struct KeyList {
    pub heading: &'static str,
    pub commands: Vec<Command>,
}

pub enum Article {
    HowToPlay(Vec<KeyList>),
    Review(Vec<KeyList>),
    Credits,
}

/// Shows as many rows as fit, from `first_row` or the nearest that fills the page. Gives that row.
pub fn article_display(
    canvas: &mut Canvas,
    palette: &Palette,
    article: &Article,
    first_row: usize,
    mut keys: Vec<Command>,
) -> Result<usize, TooSmall> {
    let screen = canvas.extent();
    require(screen, LEAST_SCREEN)?;
    let (title, usual_width) = match article {
        Article::HowToPlay(_) => ("How to Play", FULL_WIDTH),
        Article::Review(_) => ("The Review", FULL_WIDTH),
        Article::Credits => ("Credits", CREDITS_WIDTH),
    };
    let width = usual_width.min(screen.width - 4);
    let rows = match article {
        Article::HowToPlay(lists) => {
            help_rows(palette, &format!("{RULES}\n{OUTLOOK_MEANS}"), lists, width)
        }
        Article::Review(lists) => {
            help_rows(palette, &format!("{OUTLOOK_MEANS}\n{REVIEW}"), lists, width)
        }
        Article::Credits => credits_rows(palette, width),
    };
    let rows_in_view = rows.len().min(screen.height as usize - 2);
    let first_row = first_row.min(rows.len() - rows_in_view);
    if rows_in_view < rows.len() {
        keys.insert(0, Command::new("↑ ↓", "scroll"));
    }
    let mut page = Page::new(title, width, keys);
    page.rows = rows[first_row..][..rows_in_view].to_vec();
    page.display(canvas, palette)?;
    Ok(first_row)
}

/// On a page of the full width, the first list fills the left column and the others the right.
fn help_rows(palette: &Palette, words: &str, lists: &[KeyList], width: i32) -> Vec<Text> {
    let mut columns = [Vec::new(), Vec::new()];
    for (nth, list) in lists.iter().enumerate() {
        let column = &mut columns[if width == FULL_WIDTH { nth.min(1) } else { 0 }];
        column.push(Text::default());
        column.push(Text::new(list.heading, palette.dim));
        for command in &list.commands {
            let keys =
                Text::new(&command.key, palette.accent.bold()).padded(KEY_COLUMNS, palette.text);
            column.push(keys.then(command.label, palette.text));
        }
    }
    let mut rows = wrapped_rows(words, palette.text, width);
    let [left, right] = columns;
    for row in 0..left.len().max(right.len()) {
        let part = |column: &[Text]| column.get(row).cloned().unwrap_or_default();
        rows.push(part(&left).padded(SECOND_COLUMN, palette.text).join(part(&right)));
    }
    rows
}

fn credits_rows(palette: &Palette, width: i32) -> Vec<Text> {
    let mut rows = Vec::new();
    for (what, who) in CREDITS {
        if !rows.is_empty() {
            rows.push(Text::default());
        }
        rows.extend(wrapped_rows(what, palette.dim, width));
        rows.extend(wrapped_rows(who, palette.text, width));
    }
    rows
}
