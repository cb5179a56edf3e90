//! How to Play, the review's help, the lists of keys, and Credits.

use curses_2048::coach::Tips;

use super::canvas::{Canvas, Extent};
use super::page::{FULL_WIDTH, Page};
use super::review::tips::tip_rows;
use super::review::wording::OUTLOOK_MEANS;
use super::text::{Text, wrapped_rows};
use super::{Command, Palette, TooSmall, require};

const RULES: &str = "\
Slide the tiles up, down, left or right. Two equal tiles that meet merge into one, and score its \
value. A new tile appears after every move.
Make a 2048 tile to win. You lose when nothing can move. Scroll down for tips that win games.
If you wait too long, the game moves for you; Settings can stop that.";

const REVIEW: &str = "\
Accuracy rates all your moves together: random moves get 0%, and the solver gets 100%.
A move that lowers the outlook by 5 is a slip, by 10 a mistake, and by 20 a blunder. On 3x3 every \
game is short, so outlook is always low.
Mistakes that come within a few moves of each other make one moment.
On a board, a ring, or > and <, marks the cells that the words are about.";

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
    HowToPlay(Vec<KeyList>, Tips),
    Review(Vec<KeyList>),
    Keys(Vec<KeyList>),
    Credits,
}

/// Shows as many rows of an article as fit, starting at `first_row`. If that would leave the end of
/// the page empty, it starts earlier. Gives the row at which it started.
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
        Article::HowToPlay(..) => ("How to Play", FULL_WIDTH),
        Article::Review(_) => ("The Review", FULL_WIDTH),
        Article::Keys(_) => ("Keys", FULL_WIDTH),
        Article::Credits => ("Credits", CREDITS_WIDTH),
    };
    let width = usual_width.min(screen.width - 4);
    let rows = match article {
        Article::HowToPlay(lists, tips) => {
            let rules = wrapped_rows(&format!("{RULES}\n{OUTLOOK_MEANS}"), palette.text, width);
            [rules, key_rows(palette, lists, width), tip_rows(palette, *tips, width)].concat()
        }
        Article::Review(lists) => {
            let words = wrapped_rows(&format!("{OUTLOOK_MEANS}\n{REVIEW}"), palette.text, width);
            [words, key_rows(palette, lists, width)].concat()
        }
        Article::Keys(lists) => key_rows(palette, lists, width).split_off(1),
        Article::Credits => credits_rows(palette, width),
    };
    let rows_in_view = rows.len().min(screen.height as usize - 2);
    let first_row = first_row.min(rows.len() - rows_in_view);
    if rows_in_view < rows.len() {
        keys.insert(0, Command::new("↑ ↓", "scroll"));
        keys.insert(1, Command::new("← →", "page"));
    }
    let mut page = Page::new(title, width, keys);
    page.rows = rows[first_row..][..rows_in_view].to_vec();
    page.display(canvas, palette)?;
    Ok(first_row)
}

/// On a page of the full width, the first list goes in the left column and the others in the right.
/// A narrower page has one column.
fn key_rows(palette: &Palette, lists: &[KeyList], width: i32) -> Vec<Text> {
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
    let mut rows = Vec::new();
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
