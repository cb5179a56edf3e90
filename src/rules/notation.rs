//! Boards, tiles, sizes and undo depths as text.

use std::str::FromStr;
use std::{error, fmt};

use super::{Board, Size, Tile, UndoDepth};

/// Why some text could not be read. Its message names the cause, and is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotationError {
    /// This word is not a tile.
    Tile(String),
    /// This word is not a board size.
    Size(String),
    /// This word is not an undo depth.
    UndoDepth(String),
    /// No board has this many cells.
    ValueCount(usize),
    /// This word is not a tile, and the board seems to hold exponents.
    Exponent(String),
    /// A row is longer or shorter than the first.
    UnevenRow {
        /// Counted from 1.
        row: usize,
        /// The cells in that row.
        cells: usize,
        /// The cells in the first row.
        expected: usize,
    },
    /// The rows are of equal length, but don't make a square from 3x3 to 16x16.
    Shape {
        /// How many rows there are.
        rows: usize,
        /// The cells in each.
        cells: usize,
    },
    /// A bracket or a quote is opened and not closed, or a number stands outside the lists.
    Unbalanced,
    /// The text is longer than [`Board::LONGEST_TEXT`].
    TooLong,
}

impl NotationError {
    /// The start of a bad word: enough to find it by, however long it is.
    pub(super) fn excerpt(word: &str) -> String {
        word.chars().take(24).collect()
    }
}

impl fmt::Display for NotationError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            NotationError::Tile(word) => {
                write!(f, "{word:?} is not a tile (a power of two: 2, 4, 8, ...)")
            }
            NotationError::Size(word) => write!(f, "{word:?} is not a board size from 3 to 16"),
            NotationError::UndoDepth(word) => {
                write!(f, "{word:?} is not a number of moves, or unlimited")
            }
            NotationError::ValueCount(count) => write!(
                f,
                "found {count} values, but a board has a square number of them, from 9 to 256 \
                 (16 for 4x4)"
            ),
            NotationError::Exponent(word) => write!(
                f,
                "{word:?} is not a tile; these look like exponents, so write 2 for 1, 4 for 2, 8 \
                 for 3 and so on"
            ),
            NotationError::UnevenRow { row, cells, expected } => write!(
                f,
                "the rows are uneven: row 1 has {expected} cells and row {row} has {cells}; write \
                 0 for an empty cell"
            ),
            NotationError::Shape { rows, cells } => write!(
                f,
                "found {rows} rows of {cells} cells, but a board is a square from 3x3 to 16x16"
            ),
            NotationError::Unbalanced => {
                f.write_str("a bracket or a quote has no partner, or a number is outside the rows")
            }
            NotationError::TooLong => {
                write!(f, "too long to be a board (the limit is {} KB)", Board::LONGEST_TEXT / 1024)
            }
        }
    }
}

impl error::Error for NotationError {}

impl FromStr for Tile {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Tile, NotationError> {
        let tile = word.parse().ok().and_then(Tile::from_value);
        tile.ok_or_else(|| NotationError::Tile(NotationError::excerpt(word)))
    }
}

/// Reads `5` or `5x5`.
impl FromStr for Size {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Size, NotationError> {
        let (rows, columns) = word.split_once(['x', 'X']).unwrap_or((word, word));
        match rows.parse().ok().and_then(Size::new) {
            Some(size) if rows == columns => Ok(size),
            _ => Err(NotationError::Size(NotationError::excerpt(word))),
        }
    }
}

impl FromStr for UndoDepth {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<UndoDepth, NotationError> {
        match word.parse() {
            Ok(moves) => Ok(UndoDepth::Moves(moves)),
            Err(_) if word.eq_ignore_ascii_case("unlimited") => Ok(UndoDepth::Unlimited),
            Err(_) => Err(NotationError::UndoDepth(NotationError::excerpt(word))),
        }
    }
}

impl fmt::Display for UndoDepth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            UndoDepth::Moves(moves) => moves.fmt(f),
            UndoDepth::Unlimited => f.pad("unlimited"),
        }
    }
}

/// Writes values in reading order, 0 for empty. `{:#}` also puts a `/` between rows.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, tile) in self.tiles().enumerate() {
            let separator = match index {
                0 => "",
                _ if f.alternate() && index % self.size().side() == 0 => " / ",
                _ => " ",
            };
            write!(f, "{separator}{}", tile.map_or(0, Tile::value))?;
        }
        Ok(())
    }
}
