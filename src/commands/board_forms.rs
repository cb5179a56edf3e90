//! Reads the forms of a board that the library's parser doesn't: a copied screen with captions (lines such as
//! `Score: 16`), and the web game's saved `gameState`.

use curses_2048::rules::{Board, NotationError, Size, Tile};
use serde::Deserialize;

/// The brackets of a list of cells or rows.
pub const OPENING: [char; 3] = ['[', '{', '('];
pub const CLOSING: [char; 3] = [']', '}', ')'];

#[derive(Deserialize)]
struct GameState {
    grid: Grid,
}

#[derive(Deserialize)]
struct Grid {
    /// Column by column.
    cells: Vec<Vec<Option<WebTile>>>,
}

#[derive(Deserialize)]
struct WebTile {
    value: u64,
}

pub fn read_board(text: &str) -> Result<Board, NotationError> {
    if text.len() > Board::LONGEST_TEXT {
        return Err(NotationError::TooLong);
    }
    if let Some(rows) = rows_of_game_state(text) {
        return rows.parse();
    }
    let cause = match text.parse() {
        Ok(board) => return Ok(board),
        Err(cause) => cause,
    };
    // A label may stand before a board, as in `Before move 65: 2 4 0 / ...`.
    let is_labelled =
        |(label, _): &(&str, &str)| label.trim_start().starts_with(char::is_alphabetic);
    if let Some(Ok(board)) = text.split_once(':').filter(is_labelled).map(|(_, rest)| rest.parse())
    {
        return Ok(board);
    }
    let rows: Vec<&str> = text.lines().filter(|line| !is_caption(line)).collect();
    rows.join("\n").parse().map_err(|_| cause)
}

/// If the line is a board with no marks between its rows, such as nine values, this gives its size. Such a
/// "flat" line could also be one row of a larger board.
pub fn flat_size(line: &str) -> Option<Size> {
    let size = line.parse::<Board>().ok()?.size();
    // `[2][4]...` has a bracket for each cell, and a nested list has one for each row.
    let brackets = line.matches(OPENING).count();
    let marks_rows = line.contains('/') || (1 < brackets && brackets < size.area());
    let has_separator = line.trim().contains([' ', ',', ';', '\t', '|', ']']);
    (has_separator && !marks_rows).then_some(size)
}

/// Whether text that can't be read was meant as a board: it has enough cells, and is no drawing.
pub fn resembles_board(text: &str) -> bool {
    let pieces = text.split([' ', ',', '/', ';', '\t', '\n']).filter(|piece| !piece.is_empty());
    let is_cell = |piece: &&str| piece.contains(|c: char| c.is_ascii_digit() || "._-".contains(c));
    let has_block = text.contains(|c| ('▀'..='▟').contains(&c));
    pieces.filter(is_cell).count() >= Size::MIN.area() - 1 && !has_block
}

/// A warning for the user, if the text is in a form that can be read in two ways.
pub fn note_on_form(text: &str) -> Option<&'static str> {
    // Solvers that pack a board into 64 bits disagree on which end holds the top left cell.
    let is_hexadecimal =
        text.split(|c: char| !c.is_alphanumeric()).any(|word| word.starts_with("0x"));
    is_hexadecimal.then_some(
        "the first digit after 0x is read as the top left cell; some solvers put that cell last",
    )
}

/// The rows of a `gameState`, as lines of values. A browser's console shows the state in quotes,
/// and may escape the quotes inside it.
fn rows_of_game_state(text: &str) -> Option<String> {
    let json = text.get(text.find('{')?..=text.rfind('}')?)?.replace("\\\"", "\"");
    let columns = serde_json::from_str::<GameState>(&json).ok()?.grid.cells;
    let mut rows = vec![String::new(); columns.iter().map(Vec::len).max()?];
    for column in columns {
        for (row, tile) in rows.iter_mut().zip(column) {
            *row += &format!("{} ", tile.map_or(0, |tile| tile.value));
        }
    }
    Some(rows.join("\n"))
}

/// Whether a line is a title, a score or a line of help, and so is no part of a board.
pub fn is_caption(line: &str) -> bool {
    // A line such as `board = [` opens a list of rows.
    let is_part_of_list = line.matches(OPENING).count() != line.matches(CLOSING).count();
    if is_part_of_list || !is_mostly_words(line) {
        return false;
    }
    // A `gameState` or a one-line board may have letters in it too, but is no caption.
    rows_of_game_state(line).is_none() && line.parse::<Board>().is_err()
}

/// A caption's numbers may happen to be tiles, and a row may have a mistyped cell. The counts of
/// words and of tiles tell the two apart.
fn is_mostly_words(line: &str) -> bool {
    let pieces = || line.split(|c: char| !c.is_alphanumeric());
    let word_count = pieces().filter(|piece| is_word(piece)).count();
    let tile_count =
        pieces().filter(|piece| *piece == "0" || piece.parse::<Tile>().is_ok()).count();
    match word_count {
        0 => false,
        // `Score: 16` is a caption, but `2 4 oops 8` has enough tiles to be a row.
        1 => tile_count < Size::MIN.side(),
        // `Score: 16  Best: 2048  Moves: 8` is a caption. Only a whole board's tiles outweigh that.
        _ => tile_count < Size::MIN.area(),
    }
}

/// Whether the text has two letters or more, and is not a name for an empty cell.
fn is_word(text: &str) -> bool {
    let letter_count = text.chars().filter(|c| c.is_alphabetic()).count();
    letter_count >= 2 && !["null", "none"].contains(&text.to_lowercase().as_str())
}
