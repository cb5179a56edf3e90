//! The four moves. Each cuts the board into lines that start at the wall which the tiles move
//! towards, and gives each line to `merge_line`.

use strum::{Display, EnumString};

use super::{Board, Score, Size, Tile};

/// The way that the tiles slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Towards column 0.
    Left,
    /// Towards the last row.
    Down,
    /// Towards the last column.
    Right,
}

impl Direction {
    /// In the order that the coursework breaks ties.
    pub const ALL: [Direction; 4] =
        [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
}

/// A board after its tiles have moved, and before the new tile appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// It always has a free cell.
    pub board: Board,
    /// The sum of the tiles that merges made.
    pub gain: Score,
}

/// The result of a move, or none if it is blocked: that is, if it would change nothing.
pub fn slide(board: &Board, direction: Direction) -> Option<Slide> {
    match direction {
        Direction::Up => up(board),
        Direction::Left => left(board),
        Direction::Down => down(board),
        Direction::Right => right(board),
    }
}

/// Slides each column to the top. None if nothing moves. The C program's `up`.
pub fn up(board: &Board) -> Option<Slide> {
    slide_lines(board, |column, from_wall| (from_wall, column))
}

/// Slides each column to the bottom. None if nothing moves. The C program's `down`.
pub fn down(board: &Board) -> Option<Slide> {
    let last_row = board.size().side() - 1;
    slide_lines(board, |column, from_wall| (last_row - from_wall, column))
}

/// Slides each row to the left. None if nothing moves. The C program's `left`.
///
/// ```
/// use curses_2048::rules::{Board, Score, left};
///
/// let before: Board = "2 0 2 / 4 4 4 / 0 8 2".parse()?;
/// let after = left(&before).expect("tiles can move");
/// assert_eq!(after.board, "4 0 0 / 8 4 0 / 8 2 0".parse()?);
/// assert_eq!(after.gain, Score(4 + 8));
/// assert_eq!(left(&after.board), None);
/// # Ok::<(), curses_2048::rules::NotationError>(())
/// ```
pub fn left(board: &Board) -> Option<Slide> {
    slide_lines(board, |row, from_wall| (row, from_wall))
}

/// Slides each row to the right. None if nothing moves. The C program's `right`.
pub fn right(board: &Board) -> Option<Slide> {
    let last_column = board.size().side() - 1;
    slide_lines(board, |row, from_wall| (row, last_column - from_wall))
}

/// `cell_at` takes a line's number and a distance from the wall, and gives a row and a column.
fn slide_lines(board: &Board, cell_at: impl Fn(usize, usize) -> (usize, usize)) -> Option<Slide> {
    let side = board.size().side();
    let mut after = *board;
    let mut gain = Score(0);
    for number in 0..side {
        let line = &mut [0; Size::MAX.side()][..side];
        for (from_wall, exponent) in line.iter_mut().enumerate() {
            let (row, column) = cell_at(number, from_wall);
            *exponent = board.exponents[row * side + column];
        }
        gain = gain + merge_line(line);
        for (from_wall, exponent) in line.iter().enumerate() {
            let (row, column) = cell_at(number, from_wall);
            after.exponents[row * side + column] = *exponent;
        }
    }
    if after == *board { None } else { Some(Slide { board: after, gain }) }
}

/// Slides one line towards its start, and gives the points. The line holds exponents, with 0 for
/// an empty cell. In tile values:
///
/// ```text
/// the line                                       2 . 2 2 4
/// 1. Close the gaps.                             2 2 2 4 .
/// 2. From the wall, merge each equal pair once.  4 2 4 . .    4 points
/// ```
pub(crate) fn merge_line(line: &mut [u8]) -> Score {
    let mut tiles = [0; Size::MAX.side()];
    let mut count = 0;
    for &exponent in line.iter() {
        if exponent != 0 {
            tiles[count] = exponent;
            count += 1;
        }
    }

    line.fill(0);
    let mut gain = 0;
    let (mut from, mut to) = (0, 0);
    while from < count {
        let exponent = tiles[from];
        let is_pair = from + 1 < count && tiles[from + 1] == exponent;
        if is_pair && exponent < Tile::MAX.exponent() {
            line[to] = exponent + 1;
            gain += 1 << line[to];
            from += 2;
        } else {
            line[to] = exponent;
            from += 1;
        }
        to += 1;
    }
    Score(gain)
}
