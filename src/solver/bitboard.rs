//! A 4x4 board in one word, moved by table look-ups.

use crate::rules::{Board, Size, merge_line};

const LOW_BITS: u64 = 0x1111_1111_1111_1111;
const TOP_EXPONENT: u8 = 15;
/// The network has seen too few boards beyond this tile (16384) to judge them well.
const TOP_FAMILIAR: u8 = 14;
/// Tiles this far (32) above the new ones can't meet them within a search.
const LEAST_HALVED: u8 = 5;

/// Sixteen 4-bit exponents in reading order, from the lowest bits up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// The board, or one that plays like it: while the top tile is unfamiliar, all tiles above
    /// the largest missing value are halved. That keeps their order, and which ones can merge.
    pub fn fit(board: &Board) -> Option<Bitboard> {
        if board.size() != Size::STANDARD {
            return None;
        }
        let mut exponents: [u8; 16] = board.exponents().try_into().ok()?;
        loop {
            let top = exponents.into_iter().max()?;
            let gap = (LEAST_HALVED..top).rev().find(|exponent| !exponents.contains(exponent));
            match gap {
                Some(gap) if top > TOP_FAMILIAR => {
                    exponents.iter_mut().filter(|e| **e > gap).for_each(|e| *e -= 1);
                }
                _ => break,
            }
        }
        let at_limit = exponents.iter().filter(|&&exponent| exponent >= TOP_EXPONENT);
        let fits =
            at_limit.map(|&exponent| u32::from(exponent)).sum::<u32>() <= TOP_EXPONENT.into();
        fits.then(|| Bitboard(exponents.iter().rev().fold(0, |bits, &e| bits << 4 | u64::from(e))))
    }

    /// The lowest bit of each free cell.
    pub fn free_cells(self) -> impl ExactSizeIterator<Item = u64> {
        let any_bit = self.0 | self.0 >> 2;
        let mut free = !(any_bit | any_bit >> 1) & LOW_BITS;
        (0..free.count_ones()).map(move |_| {
            let cell = free & free.wrapping_neg();
            free ^= cell;
            cell
        })
    }

    pub fn with_tile(self, cell: u64, exponent: u8) -> Bitboard {
        Bitboard(self.0 | (cell * u64::from(exponent)))
    }

    /// The eight rotations and reflections.
    pub fn symmetries(self) -> [u64; 8] {
        let (a, b) = (self.0, transpose(self.0));
        let (c, d) = (mirror(a), mirror(b));
        [a, b, c, d, flip(a), flip(b), flip(c), flip(d)]
    }
}

fn transpose(bits: u64) -> u64 {
    let pairs = bits & 0xF0F0_0F0F_F0F0_0F0F
        | (bits & 0x0000_F0F0_0000_F0F0) << 12
        | (bits & 0x0F0F_0000_0F0F_0000) >> 12;
    pairs & 0xFF00_FF00_00FF_00FF
        | (pairs & 0x00FF_00FF_0000_0000) >> 24
        | (pairs & 0x0000_0000_FF00_FF00) << 24
}

/// Left to right.
fn mirror(bits: u64) -> u64 {
    flip((bits & 0x0F0F_0F0F_0F0F_0F0F) << 4 | bits >> 4 & 0x0F0F_0F0F_0F0F_0F0F).swap_bytes()
}

/// Top to bottom.
fn flip(bits: u64) -> u64 {
    let halves = bits.rotate_left(32);
    (halves & 0x0000_FFFF_0000_FFFF) << 16 | halves >> 16 & 0x0000_FFFF_0000_FFFF
}

#[derive(Clone, Copy, Default)]
struct RowMoves {
    left: u16,
    right: u16,
    /// The same either way.
    gain: u32,
}

/// What the plain rules do to each of the 65,536 rows.
pub struct MoveTable(Vec<RowMoves>);

impl MoveTable {
    pub fn new() -> MoveTable {
        let mut rows = vec![RowMoves::default(); 1 << 16];
        for row in 0..=u16::MAX {
            let mut left = 0;
            let exponents = (0..4).map(|cell| (row >> (4 * cell) & 15) as u8);
            let gain = merge_line(exponents, |cell, exponent| {
                left |= u16::from(exponent.min(TOP_EXPONENT)) << (4 * cell);
            });
            rows[usize::from(row)].left = left;
            rows[usize::from(row)].gain = gain.0 as u32;
            rows[mirror(row.into()) as usize].right = mirror(left.into()) as u16;
        }
        MoveTable(rows)
    }

    /// Each direction's board and gain, or none if it is blocked.
    pub fn moves(&self, board: Bitboard) -> [Option<(Bitboard, f32)>; 4] {
        let (left, right, row_gain) = self.slide_rows(board.0);
        let (up, down, column_gain) = self.slide_rows(transpose(board.0));
        let legal = |bits, gain| (bits != board.0).then_some((Bitboard(bits), gain as f32));
        [
            legal(transpose(up), column_gain),
            legal(left, row_gain),
            legal(transpose(down), column_gain),
            legal(right, row_gain),
        ]
    }

    fn slide_rows(&self, bits: u64) -> (u64, u64, u32) {
        [0, 16, 32, 48].into_iter().fold((0, 0, 0), |(left, right, gain), shift| {
            let row = self.0[usize::from((bits >> shift) as u16)];
            (
                left | u64::from(row.left) << shift,
                right | u64::from(row.right) << shift,
                gain + row.gain,
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Direction, Seed, Tile, slide};

    /// Boards with many equal neighbours, of exponents up to `top`.
    fn boards(top: u32) -> impl Iterator<Item = Board> {
        let mut roll = Seed(5).rolls();
        (0..5000).map(move |_| {
            let spread = 2 + roll() % top;
            let palette: Vec<u8> = (0..spread).map(|_| (roll() % (top + 1)) as u8).collect();
            let tiles = (0..16).map(|_| Tile::from_exponent(palette[(roll() % spread) as usize]));
            Board::from_tiles(Size::STANDARD, tiles)
        })
    }

    #[test]
    fn the_fast_board_moves_as_the_plain_rules_do() {
        let table = MoveTable::new();
        for board in boards(u32::from(TOP_FAMILIAR) - 1) {
            let plain = Direction::ALL.map(|direction| {
                let slid = slide(&board, direction)?;
                Some((Bitboard::fit(&slid.board).unwrap(), slid.gain.0 as f32))
            });
            let bits = Bitboard::fit(&board).unwrap();
            assert_eq!(table.moves(bits), plain, "{board:?}");
            assert_eq!(bits.free_cells().len(), board.free_count());
        }
    }

    #[test]
    fn halving_large_tiles_keeps_the_legal_moves() {
        let table = MoveTable::new();
        let mut halved = 0;
        for (board, bits) in boards(20).filter_map(|board| Some((board, Bitboard::fit(&board)?))) {
            let plain = Direction::ALL.map(|direction| slide(&board, direction).is_some());
            assert_eq!(table.moves(bits).map(|slid| slid.is_some()), plain, "{board:?}");
            halved += usize::from(board.top_tile() > Tile::from_exponent(TOP_EXPONENT));
        }
        assert!(halved > 1000);
    }

    #[test]
    fn the_symmetries_are_eight_and_closed() {
        let sorted = |board: Bitboard| std::collections::BTreeSet::from(board.symmetries());
        let all = sorted(Bitboard(0x0123_4567_89AB_CDEF));
        assert_eq!(all.len(), 8);
        assert!(all.iter().all(|&image| sorted(Bitboard(image)) == all));
    }
}
