//! Boards, tiles, sizes and undo depths as text.

use std::str::FromStr;
use std::{error, fmt};

use super::{Board, Size, Tile, UndoDepth};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotationError {
    Tile(String),
    Size(String),
    UndoDepth(String),
    ValueCount(usize),
}

impl NotationError {
    /// The start of a bad word: enough to find it by, however long it is.
    fn excerpt(word: &str) -> String {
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
        let size = rows.parse().ok().filter(|_| rows == columns).and_then(Size::new);
        size.ok_or_else(|| NotationError::Size(NotationError::excerpt(word)))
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

/// Reads values in reading order, split by spaces, commas or `/`. `0`, `.` and `_` are empty.
impl FromStr for Board {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Board, NotationError> {
        let tiles = text
            .split(|c: char| c.is_whitespace() || c == ',' || c == '/')
            .filter(|word| !word.is_empty())
            .map(|word| match word {
                "0" | "." | "_" => Ok(None),
                _ => word.parse().map(Some),
            })
            .collect::<Result<Vec<_>, _>>()?;
        let size = Size::new(tiles.len().isqrt())
            .filter(|size| size.area() == tiles.len())
            .ok_or(NotationError::ValueCount(tiles.len()))?;
        Ok(Board::from_tiles(size, tiles))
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
