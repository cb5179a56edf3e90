//! Reads a board as people write and paste one. A reading is accepted only if it gives a square,
//! so a wrong guess at the form ends in an error and not in another board.

use std::str::FromStr;

use super::{Board, NotationError, Size, Tile};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// No game goes beyond this exponent, so larger numbers are meant as values.
const LARGEST_LIKELY_EXPONENT: u64 = 20;

type Row = Vec<String>;

/// Reads tile values in reading order.
///
/// - Rows are split by new lines, `/` or nested brackets. With no rows, the count gives the size.
/// - Cells are split by spaces, commas, semicolons, tabs or `|`, and may be in quotes.
/// - An empty cell is `0`, `.`, `_`, `-` or `null`; or nothing, unless spaces split the cells.
/// - The borders of a table are skipped.
/// - A word of 16 hex digits gives each cell's exponent, as on 2048verse.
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
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        if let Some(board) = from_hex_digits(text.trim().trim_matches(['"', '\''])) {
            return Ok(board);
        }
        let mut rows = split_rows(&without_brackets(&text)?)?;
        drop_blanks_after_last_separator(&mut rows);
        let tiles = read_tiles(&rows.concat())?;
        Ok(Board::from_tiles(size_of_rows(&rows)?, tiles))
    }
}

fn from_hex_digits(word: &str) -> Option<Board> {
    let digits = word.strip_prefix("0x").unwrap_or(word).chars();
    let exponents: Vec<u32> = digits.map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let tiles = exponents.iter().map(|&exponent| Tile::from_exponent(exponent as u8));
    (exponents.len() == Size::STANDARD.area()).then(|| Board::from_tiles(Size::STANDARD, tiles))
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
    Ok(lists.iter().map(|list| list.replace('\n', " ").trim().to_owned() + "\n").collect())
}

/// A number between two lists belongs to no row.
fn refuse_stray_value(piece: &str) -> Result<(), NotationError> {
    let mut words = piece.split(|c: char| !c.is_alphanumeric());
    if words.any(|word| word.parse::<u64>().is_ok()) {
        Err(NotationError::Unbalanced)
    } else {
        Ok(())
    }
}

fn split_rows(text: &str) -> Result<Vec<Row>, NotationError> {
    // The rows between one border and the next.
    let mut bands: Vec<Vec<Row>> = vec![Vec::new()];
    for line in text.split(['\n', '/']) {
        // A spreadsheet's row of empty cells is nothing but tabs.
        let is_blank = line.trim().is_empty() && !line.contains('\t');
        if is_border(line) {
            bands.push(Vec::new());
        } else if !is_blank && !line.trim_start().starts_with("```") {
            let last = bands.len() - 1;
            bands[last].extend(rows_in_line(line)?);
        }
    }
    bands.retain(|band| !band.is_empty());
    let rows = bands.concat();
    let width = rows.first().map_or(0, Vec::len);
    let is_blank = |row: &Row| row.iter().all(String::is_empty);

    // A Markdown table must have a heading, which may be left blank.
    if bands.len() == 2 && bands[0].len() == 1 && is_blank(&rows[0]) && rows.len() == width + 1 {
        return Ok(rows[1..].to_vec());
    }
    // Tall cells have blank lines around their numbers.
    let has_one_row = |band: &Vec<Row>| band.iter().filter(|row| !is_blank(row)).count() <= 1;
    if bands.len() == width && bands.iter().all(has_one_row) {
        let row_of =
            |band: &Vec<Row>| band.iter().find(|row| !is_blank(row)).unwrap_or(&band[0]).clone();
        return Ok(bands.iter().map(row_of).collect());
    }
    Ok(rows)
}

/// `+---+---+` and `|:--|--:|` are borders. `- - - -` is a row of empty cells.
fn is_border(line: &str) -> bool {
    let is_drawn = |c: char| ('\u{2500}'..='\u{257f}').contains(&c) && !BARS.contains(&c);
    let has_line = line.contains(is_drawn)
        || ["+", "==", "---", ":-", "-:", "|--"].iter().any(|piece| line.contains(piece));
    has_line && !line.contains(char::is_alphanumeric)
}

/// Usually one row. But in `2 4 8; 0 0 2; 0 0 0` the separator splits rows, and spaces the cells.
fn rows_in_line(line: &str) -> Result<Vec<Row>, NotationError> {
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
    // In `2,4,8 0,0,2 0,0,0` it is the other way round.
    let is_row = |word: &str| word.trim_matches(separator).contains(separator);
    let pieces = if line.split_whitespace().all(is_row) && line.trim().contains(' ') {
        line.split_whitespace().collect()
    } else {
        fields
    };
    let mut rows = Vec::new();
    for field in pieces.into_iter().filter(|field| !field.is_empty()) {
        // The quotes go first, or a separator inside them could never be split off.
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

/// As in `1,024`.
fn has_thousands_comma(word: &str) -> bool {
    word.split(',').skip(1).all(|group| group.len() == 3)
        && word.replace(',', "").parse::<Tile>().is_ok()
}

/// In `2,4,0,` the last comma may end the row, or stand before an empty cell. It ends the row only
/// where that is certain.
fn drop_blanks_after_last_separator(rows: &mut [Row]) {
    let ends_blank = |row: &Row| row.last().is_some_and(String::is_empty);
    let is_certain = if let [row] = &*rows {
        // One more than a square is never a square.
        row.len().saturating_sub(1).isqrt().pow(2) + 1 == row.len()
    } else {
        // This writer has a sign for an empty cell, and leaves no other cell blank.
        let has_sign = rows.iter().flatten().any(|cell| !cell.is_empty() && is_empty_cell(cell));
        has_sign && rows.iter().all(|row| row.iter().rev().skip(1).all(|cell| !cell.is_empty()))
    };
    if is_certain {
        for row in rows.iter_mut().filter(|row| ends_blank(row)) {
            row.pop();
        }
    }
}

fn size_of_rows(rows: &[Row]) -> Result<Size, NotationError> {
    let count: usize = rows.iter().map(Vec::len).sum();
    let is_flat = rows.len() <= 1 || count == rows.len();
    if is_flat {
        let size = Size::new(count.isqrt()).filter(|size| size.area() == count);
        return size.ok_or(NotationError::ValueCount(count));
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
        let word = cell.strip_suffix(".0").or(cell.strip_suffix('.')).unwrap_or(cell);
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

/// A spreadsheet may write 1024 as `1.024E+03`. The inner none is an empty cell.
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
