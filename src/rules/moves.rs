use strum::{Display, EnumString};

use super::{Board, Score, Size, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    Up,
    Left,
    Down,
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
    pub board: Board,
    pub gain: Score,
}

/// The result of a move, or none if it is blocked.
pub fn slide(board: &Board, direction: Direction) -> Option<Slide> {
    match direction {
        Direction::Up => up(board),
        Direction::Left => left(board),
        Direction::Down => down(board),
        Direction::Right => right(board),
    }
}

pub fn up(board: &Board) -> Option<Slide> {
    let side = board.size().side();
    slide_lines(board, |column, depth| depth * side + column)
}

pub fn down(board: &Board) -> Option<Slide> {
    let side = board.size().side();
    slide_lines(board, |column, depth| (side - 1 - depth) * side + column)
}

pub fn left(board: &Board) -> Option<Slide> {
    let side = board.size().side();
    slide_lines(board, |row, depth| row * side + depth)
}

pub fn right(board: &Board) -> Option<Slide> {
    let side = board.size().side();
    slide_lines(board, |row, depth| row * side + side - 1 - depth)
}

/// `index` finds a cell from its line and its distance to the wall that tiles move towards.
fn slide_lines(board: &Board, index: impl Fn(usize, usize) -> usize) -> Option<Slide> {
    let side = board.size().side();
    let mut after = Slide { board: Board::empty(board.size()), gain: Score(0) };
    for line in 0..side {
        // The remainder changes nothing, but lets the compiler drop its bounds checks.
        let at = |depth| index(line, depth) % Size::MAX.area();
        let exponents = (0..side).map(|depth| board.exponents[at(depth)]);
        let put = |depth, exponent| after.board.exponents[at(depth)] = exponent;
        after.gain = after.gain + merge_line(exponents, put);
    }
    (after.board != *board).then_some(after)
}

/// Slides one line of exponents towards its start, and `put`s each resulting tile in its place.
/// A tile merges at most once, and the pair nearest the start goes first.
pub(crate) fn merge_line(line: impl Iterator<Item = u8>, mut put: impl FnMut(usize, u8)) -> Score {
    // Packing without a branch matters: loading a long game replays every turn.
    let mut packed = [0; Size::MAX.side() + 1];
    let mut count = 0;
    for exponent in line {
        packed[count % Size::MAX.side()] = exponent;
        count += usize::from(exponent != 0);
    }
    let (mut from, mut to, mut gain) = (0, 0, 0);
    while from < count {
        let mut exponent = packed[from];
        if exponent == packed[from + 1] && exponent < Tile::MAX.exponent() {
            exponent += 1;
            gain += 1 << exponent;
            from += 1;
        }
        put(to, exponent);
        from += 1;
        to += 1;
    }
    Score(gain)
}
