//! Reads a board in the forms that people write and paste. The parser guesses the form, and accepts only a
//! square result, so a wrong guess gives an error and not a wrong board.

use std::str::FromStr;

use super::{Board, NotationError, Size, Tile};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// No real 4x4 game goes beyond this exponent, so larger numbers are not meant as exponents.
const LARGEST_LIKELY_EXPONENT: u64 = 20;

type TextRow = Vec<String>;

impl Board {
    /// The most bytes of text that are read as one board. A 16x16 table needs far fewer.
    pub const LONGEST_TEXT: usize = 64 * 1024;
}

/// Reads tile values in reading order. Rows are split by new lines, `/` or nested brackets, and cells
/// by spaces, commas, semicolons, tabs or `|`. With no rows, the count gives the size. "Writing a board"
/// in docs/commands.md lists all that is forgiven.
///
/// Text longer than [`Board::LONGEST_TEXT`] is refused unread.
///
/// ```
/// use curses_2048::rules::Board;
///
/// let board: Board = "2 2 4 / . . . / . . 8".parse()?;
/// assert_eq!("[[2, 2, 4], [0, 0, 0], [0, 0, 8]]".parse(), Ok(board));
/// assert_eq!("2,2,4\n,,\n,,8".parse(), Ok(board));
/// assert!("2 2 4 0 / 0 0 / 0 0 8".parse::<Board>().is_err());
/// # Ok::<(), curses_2048::rules::NotationError>(())
/// ```
impl FromStr for Board {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Board, NotationError> {
        if text.len() > Board::LONGEST_TEXT {
            return Err(NotationError::TooLong);
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<_> = text.split('\n').filter(|line| !is_code_fence(line)).collect();
        let text = lines.join("\n").replace(['>', '<'], " ").replace('`', "");
        if let Some(board) = from_code(text.trim().trim_matches(['"', '\''])) {
            return Ok(board);
        }
        let rows =
            without_spare_separators(without_spare_rows(split_rows(&without_brackets(&text)?)?));
        let tiles = read_tiles(&rows.concat())?;
        Ok(Board::from_tiles(size_of_rows(&rows)?, tiles))
    }
}

/// Whether this is the line above or below a block of code in Markdown. A board's text may have such lines.
pub fn is_code_fence(line: &str) -> bool {
    let line = line.trim_start_matches(['>', ' ', '\t']);
    let Some(rest) = line.strip_prefix("```").or(line.strip_prefix("~~~")) else { return false };
    let language = rest.trim_start_matches(['`', '~']).trim();
    language.is_empty() || (language.starts_with(char::is_alphabetic) && !language.contains('`'))
}

/// Reads 2048verse's code, in which `0` is an empty cell, `1` is a 2 and `a` is a 1024.
fn from_code(word: &str) -> Option<Board> {
    let digits = word.strip_prefix("0x").unwrap_or(word).chars();
    let exponents: Vec<u32> = digits.map(|digit| digit.to_digit(36)).collect::<Option<_>>()?;
    let size = size_with_area(exponents.len())?;
    // Every word of nine letters is a number in base 36, but "undefined" is not meant as a board:
    // its tiles are far too large. A game's largest exponent is its number of cells plus 1.
    let largest = LARGEST_LIKELY_EXPONENT.max(size.area() as u64 + 1);
    if exponents.iter().any(|&exponent| u64::from(exponent) > largest) {
        return None;
    }
    let tiles = exponents.iter().map(|&exponent| Tile::from_exponent(exponent as u8));
    Some(Board::from_tiles(size, tiles))
}

fn size_with_area(area: usize) -> Option<Size> {
    Size::new(area.isqrt()).filter(|size| size.area() == area)
}

/// Turns lists into plain lines: each innermost list gets a line, or keeps its own lines if it is
/// the only one. What a program prints around a list, as in `board = array(...)`, is dropped.
fn without_brackets(text: &str) -> Result<String, NotationError> {
    if !text.contains(OPENING) && !text.contains(CLOSING) {
        return Ok(text.into());
    }
    let text = match text.split_once('=') {
        Some((name, value))
            if name.trim_start().starts_with(char::is_alphabetic) && value.contains(OPENING) =>
        {
            value
        }
        _ => text,
    };
    let mut lists: Vec<&str> = Vec::new();
    let mut depth = 0;
    let mut piece_start = 0;
    let mut is_innermost = false;
    for (at, bracket) in text.match_indices(|c| OPENING.contains(&c) || CLOSING.contains(&c)) {
        let piece = &text[piece_start..at];
        let opens = bracket.starts_with(OPENING);
        if is_innermost && !opens {
            lists.push(piece);
        } else {
            refuse_stray_value(piece)?;
        }
        depth += if opens { 1 } else { -1 };
        if depth < 0 {
            return Err(NotationError::Unbalanced);
        }
        (piece_start, is_innermost) = (at + 1, opens);
    }
    refuse_stray_value(&text[piece_start..])?;
    if depth != 0 {
        return Err(NotationError::Unbalanced);
    }
    if let [only] = lists[..] {
        return Ok(only.into());
    }
    // In `[  ][ 2]` each list is one cell, so an empty list must count as an empty cell.
    let line = |list: &&str| {
        if list.trim().is_empty() { "0".into() } else { list.trim().replace('\n', " ") }
    };
    Ok(lists.iter().map(line).collect::<Vec<_>>().join("\n"))
}

/// Rejects a number outside the innermost lists, such as the 4 in `[[2, 2], 4, [8, 8]]`.
fn refuse_stray_value(piece: &str) -> Result<(), NotationError> {
    let mut words = piece.split(|c: char| !c.is_alphanumeric());
    if words.any(|word| word.parse::<u64>().is_ok()) {
        Err(NotationError::Unbalanced)
    } else {
        Ok(())
    }
}

fn split_rows(text: &str) -> Result<Vec<TextRow>, NotationError> {
    // The rows between one border and the next.
    let mut bands: Vec<Vec<TextRow>> = vec![Vec::new()];
    for line in text.split(['\n', '/']) {
        // A spreadsheet's row of empty cells is nothing but tabs.
        let is_blank = line.trim().is_empty() && !line.contains('\t');
        if is_border(line) {
            bands.push(Vec::new());
        } else if !is_blank {
            let last = bands.len() - 1;
            bands[last].extend(rows_in_line(line)?);
        }
    }
    bands.retain(|band| !band.is_empty());
    let rows = bands.concat();
    let width = rows.first().map_or(0, Vec::len);

    // A Markdown table must have a heading, which may be left blank.
    if bands.len() == 2 && bands[0].len() == 1 && is_blank(&rows[0]) && rows.len() == width + 1 {
        return Ok(rows[1..].to_vec());
    }
    // A table may draw each cell several lines tall. Only the line with the numbers is kept.
    let has_one_row = |band: &Vec<TextRow>| band.iter().filter(|row| !is_blank(row)).count() <= 1;
    if bands.len() == width && bands.iter().all(has_one_row) {
        let row_of = |band: &Vec<TextRow>| {
            band.iter().find(|row| !is_blank(row)).unwrap_or(&band[0]).clone()
        };
        return Ok(bands.iter().map(row_of).collect());
    }
    Ok(rows)
}

fn is_blank(row: &TextRow) -> bool {
    row.iter().all(String::is_empty)
}

/// A spreadsheet may save more empty rows than the board has. The extra ones are dropped, unless that is
/// ambiguous: with three filled rows of four, an empty row above or below could be the fourth.
fn without_spare_rows(rows: Vec<TextRow>) -> Vec<TextRow> {
    let filled: Vec<TextRow> = rows.iter().filter(|row| !is_blank(row)).cloned().collect();
    let Some(side) = filled.first().and_then(|row| Size::new(row.len())).map(Size::side) else {
        return rows;
    };
    if filled.len() == side {
        return filled;
    }
    let has_every_filled_row =
        |square: &&[TextRow]| square.iter().filter(|row| !is_blank(row)).count() == filled.len();
    let readings: Vec<&[TextRow]> = rows.windows(side).filter(has_every_filled_row).collect();
    if let [only] = readings[..] { only.to_vec() } else { rows }
}

/// `+---+---+` and `|:--|--:|` are borders. `- - - -` is a row of empty cells.
fn is_border(line: &str) -> bool {
    let is_drawn = |c: char| ('\u{2500}'..='\u{257f}').contains(&c) && !BARS.contains(&c);
    let has_line = line.contains(is_drawn)
        || ["+", "==", "---", ":-", "-:", "|--"].iter().any(|piece| line.contains(piece));
    has_line && !line.contains(char::is_alphanumeric)
}

/// Usually one row. But in `2 4 8; 0 0 2; 0 0 0` the separator splits rows, and spaces the cells.
fn rows_in_line(line: &str) -> Result<Vec<TextRow>, NotationError> {
    let line = line.replace(BARS, "|");
    let Some(separator) = ['|', '\t', ';', ','].into_iter().find(|&c| line.contains(c)) else {
        return Ok(vec![line.split_whitespace().map(unquoted).collect()]);
    };
    let mut inside = line.trim_matches(' ');
    if separator == '|' && inside.trim().starts_with('|') && inside.trim().ends_with('|') {
        inside = inside.trim().get(1..inside.trim().len() - 1).unwrap_or_default();
    }
    let fields = split_outside_quotes(inside, separator)?;
    let is_one_cell = |field: &&str| {
        let has_comma = field.contains(',') && !has_thousands_comma(&unquoted(field));
        !has_comma && !field.contains(['\t', ';']) && field.split_whitespace().count() <= 1
    };
    if fields.iter().all(is_one_cell) {
        return Ok(vec![fields.into_iter().map(unquoted).collect()]);
    }
    // In `2,4,8 0,0,2 0,0,0`, spaces split the rows and the separator splits the cells.
    let is_row = |word: &str| word.trim_matches(separator).contains(separator);
    let pieces = if line.split_whitespace().all(is_row) && line.trim().contains(' ') {
        line.split_whitespace().collect()
    } else {
        fields
    };
    let mut rows = Vec::new();
    for field in pieces.into_iter().filter(|field| !field.is_empty()) {
        // Quotes are removed before the recursive call, or it could never split at a separator inside them.
        rows.extend(rows_in_line(&field.replace(['"', '\''], ""))?);
    }
    Ok(rows)
}

fn split_outside_quotes(line: &str, separator: char) -> Result<Vec<&str>, NotationError> {
    let mut fields = Vec::new();
    let mut start = 0;
    let mut is_quoted = false;
    for (at, c) in line.char_indices() {
        if c == '"' {
            is_quoted = !is_quoted;
        } else if c == separator && !is_quoted {
            fields.push(line[start..at].trim());
            start = at + 1;
        }
    }
    fields.push(line[start..].trim());
    if is_quoted { Err(NotationError::Unbalanced) } else { Ok(fields) }
}

fn unquoted(field: &str) -> String {
    field.trim_matches(['"', '\'']).trim().into()
}

/// Whether the word is a tile written with a thousands comma, such as `1,024`.
fn has_thousands_comma(word: &str) -> bool {
    word.split(',').skip(1).all(|group| group.len() == 3)
        && word.replace(',', "").parse::<Tile>().is_ok()
}

/// In `2,4,0,` the last comma may stand before an empty cell, or may only close the row, as when
/// `printf("%d,")` writes it. It closes the row if no other cell is blank, unless the rows make a square
/// as they are. The same holds for a separator that opens a row.
fn without_spare_separators(rows: Vec<TextRow>) -> Vec<TextRow> {
    if rows.len() > 1 && size_of_rows(&rows).is_ok() {
        return rows;
    }
    let blank = [String::new()];
    let closed: Vec<_> =
        rows.iter().map(|row| row.strip_suffix(&blank).unwrap_or(row).to_vec()).collect();
    let opened: Vec<_> =
        rows.iter().map(|row| row.strip_prefix(&blank).unwrap_or(row).to_vec()).collect();
    let has_no_blank = |rows: &Vec<TextRow>| !rows.concat().contains(&blank[0]);
    [closed, opened].into_iter().find(has_no_blank).unwrap_or(rows)
}

fn size_of_rows(rows: &[TextRow]) -> Result<Size, NotationError> {
    let count: usize = rows.iter().map(Vec::len).sum();
    let is_flat = rows.len() <= 1 || count == rows.len();
    if is_flat {
        return size_with_area(count).ok_or(NotationError::ValueCount(count));
    }
    let expected = rows[0].len();
    for (nth, row) in rows.iter().enumerate() {
        if row.len() != expected {
            return Err(NotationError::UnevenRow { row: nth + 1, cells: row.len(), expected });
        }
    }
    match Size::new(expected) {
        Some(size) if rows.len() == expected => Ok(size),
        _ => Err(NotationError::Shape { rows: rows.len(), cells: expected }),
    }
}

fn read_tiles(cells: &[String]) -> Result<Vec<Option<Tile>>, NotationError> {
    let mut tiles = Vec::new();
    for cell in cells {
        let word = if cell.contains(char::is_numeric) { cell.trim_matches('*') } else { cell };
        let word = word.strip_suffix(".0").or(word.strip_suffix('.')).unwrap_or(word);
        if is_empty_cell(word) {
            tiles.push(None);
        } else if let Ok(tile) = word.replace(',', "").parse() {
            tiles.push(Some(tile));
        } else if let Some(tile) = from_scientific(word) {
            tiles.push(tile);
        } else if look_like_exponents(cells) {
            return Err(NotationError::Exponent(NotationError::excerpt(cell)));
        } else {
            return Err(NotationError::Tile(NotationError::excerpt(cell)));
        }
    }
    Ok(tiles)
}

/// Reads a spreadsheet's `1.024E+03` as 1024. `Some(None)` is an empty cell.
fn from_scientific(word: &str) -> Option<Option<Tile>> {
    let number: f64 = word.parse().ok().filter(|_| word.contains(['E', 'e']))?;
    if number == 0.0 { Some(None) } else { number.to_string().parse().ok().map(Some) }
}

fn is_empty_cell(word: &str) -> bool {
    word.chars().all(|c| "0._-–—·".contains(c))
        || ["null", "none"].contains(&word.to_ascii_lowercase().as_str())
}

fn look_like_exponents(cells: &[String]) -> bool {
    let is_small = |cell: &String| cell.parse().is_ok_and(|n: u64| n <= LARGEST_LIKELY_EXPONENT);
    cells.iter().all(|cell| is_empty_cell(cell) || is_small(cell))
}
