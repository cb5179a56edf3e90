//! A 3x3 or 4x4 board packed into a `u64`, and moved by table look-ups.

use std::sync::OnceLock;

use crate::rules::{Board, Tile, merge_line};

const LOW_BITS: u64 = 0x1111_1111_1111_1111;
const TOP_EXPONENT: u8 = 15;
/// `fit` never halves a tile to below this exponent (32), since new tiles can't grow that large in one
/// search.
const LEAST_HALVED: u8 = 5;

/// Four bits for each exponent, and sixteen for each row, from the lowest bits up. A 3x3 board
/// leaves the last row and column empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboard<const SIDE: usize>(pub u64);

impl<const SIDE: usize> Bitboard<SIDE> {
    /// The lowest bit of each cell.
    const CELLS: u64 = if SIDE == 4 { LOW_BITS } else { 0x0111_0111_0111 };
    /// The largest exponent to pack. On 4x4 a merge of two must still fit four bits; 3x3 never passes 1024.
    const LARGEST_EXPONENT: u8 = if SIDE == 4 { TOP_EXPONENT - 1 } else { 10 };

    /// Packs a board. If its top tile is too large for four bits, all tiles above the largest
    /// missing value are halved until it fits. That keeps their order, and which ones can merge.
    /// None for a board of another size, or if it still doesn't fit.
    pub fn fit(board: &Board) -> Option<Bitboard<SIDE>> {
        if board.size().side() != SIDE {
            return None;
        }
        let exponents = &mut [0; 16][..SIDE * SIDE];
        exponents.copy_from_slice(board.exponents());
        let mut top = *exponents.iter().max()?;
        // Two `Tile::MAX` tiles can't merge, but they could once halved, so such a board is not packed.
        if top == Tile::MAX.exponent() {
            return None;
        }
        while top > Self::LARGEST_EXPONENT {
            let Some(gap) = (LEAST_HALVED..top).rev().find(|gap| !exponents.contains(gap)) else {
                break;
            };
            for exponent in exponents.iter_mut().filter(|exponent| **exponent > gap) {
                *exponent -= 1;
            }
            top -= 1;
        }
        // A single tile may exceed `LARGEST_EXPONENT` by 1, since it has nothing to merge with.
        let too_large = exponents.iter().filter(|&&exponent| exponent > Self::LARGEST_EXPONENT);
        if top > Self::LARGEST_EXPONENT + 1 || too_large.count() > 1 {
            return None;
        }
        let mut bits = 0;
        for (nth, &exponent) in exponents.iter().enumerate() {
            bits |= u64::from(exponent) << (16 * (nth / SIDE) + 4 * (nth % SIDE));
        }
        Some(Bitboard(bits))
    }

    /// The lowest bit of each cell that holds this exponent.
    fn cells_holding(self, exponent: u8) -> u64 {
        let differences = self.0 ^ (LOW_BITS * u64::from(exponent));
        let any_bit = differences | differences >> 2;
        !(any_bit | any_bit >> 1) & Self::CELLS
    }

    /// The lowest bit of each free cell.
    pub fn free_cells(self) -> impl ExactSizeIterator<Item = u64> {
        let mut free = self.cells_holding(0);
        (0..free.count_ones()).map(move |_| {
            let lowest = free & free.wrapping_neg();
            free -= lowest;
            lowest
        })
    }

    pub fn with_tile(self, cell: u64, exponent: u8) -> Bitboard<SIDE> {
        Bitboard(self.0 | (cell * u64::from(exponent)))
    }

    /// The sum of its tiles' values. Every move adds the new tile to this, and nothing else.
    #[inline(always)]
    pub fn tile_sum(self) -> usize {
        self.0.to_le_bytes().into_iter().map(|pair| PAIR_SUMS[usize::from(pair)] as usize).sum()
    }

    /// The eight rotations and reflections.
    #[inline(always)]
    pub fn symmetries(self) -> [u64; 8] {
        let (a, b) = (self.0, transpose(self.0));
        let (c, d) = (mirror::<SIDE>(a), mirror::<SIDE>(b));
        [a, b, c, d, flip::<SIDE>(a), flip::<SIDE>(b), flip::<SIDE>(c), flip::<SIDE>(d)]
    }
}

/// For each byte of a board, the sum of the two tiles in it.
static PAIR_SUMS: [u32; 256] = {
    const fn value(exponent: usize) -> u32 {
        if exponent == 0 { 0 } else { 1 << exponent }
    }
    let mut table = [0; 256];
    let mut pair = 0;
    while pair < 256 {
        table[pair] = value(pair % 16) + value(pair / 16);
        pair += 1;
    }
    table
};

/// Swaps rows and columns: first the cells within each 2x2 block, and then the blocks.
fn transpose(bits: u64) -> u64 {
    let pairs = bits & 0xF0F0_0F0F_F0F0_0F0F
        | (bits & 0x0000_F0F0_0000_F0F0) << 12
        | (bits & 0x0F0F_0000_0F0F_0000) >> 12;
    pairs & 0xFF00_FF00_00FF_00FF
        | (pairs & 0x00FF_00FF_0000_0000) >> 24
        | (pairs & 0x0000_0000_FF00_FF00) << 24
}

/// Left to right: swaps the cells within each pair, and then the pairs within each row.
fn mirror<const SIDE: usize>(bits: u64) -> u64 {
    let pairs = (bits & 0x0F0F_0F0F_0F0F_0F0F) << 4 | bits >> 4 & 0x0F0F_0F0F_0F0F_0F0F;
    let rows = (pairs & 0x00FF_00FF_00FF_00FF) << 8 | pairs >> 8 & 0x00FF_00FF_00FF_00FF;
    rows >> (4 * (4 - SIDE))
}

/// Top to bottom: swaps the halves, and then the rows within each half.
fn flip<const SIDE: usize>(bits: u64) -> u64 {
    let halves = bits.rotate_left(32);
    let rows = (halves & 0x0000_FFFF_0000_FFFF) << 16 | halves >> 16 & 0x0000_FFFF_0000_FFFF;
    rows >> (16 * (4 - SIDE))
}

/// For each of the 65,536 possible rows, the row after a move left and after a move right.
#[derive(Clone, Copy)]
pub struct MoveTable<const SIDE: usize>(&'static [[u16; 2]; 1 << 16]);

impl<const SIDE: usize> MoveTable<SIDE> {
    pub fn get() -> MoveTable<SIDE> {
        static TABLES: [OnceLock<Vec<[u16; 2]>>; 2] = [OnceLock::new(), OnceLock::new()];
        let rows = TABLES[SIDE - 3].get_or_init(|| {
            let mut rows = vec![[0; 2]; 1 << 16];
            for row in 0..1 << (4 * SIDE) {
                let mut line: [u8; SIDE] =
                    std::array::from_fn(|cell| (row >> (4 * cell) & 15) as u8);
                merge_line(&mut line);
                let mut left = 0;
                for (cell, exponent) in line.into_iter().enumerate() {
                    left |= u64::from(exponent.min(TOP_EXPONENT)) << (4 * cell);
                }
                rows[row as usize][0] = left as u16;
                rows[mirror::<SIDE>(row) as usize][1] = mirror::<SIDE>(left) as u16;
            }
            rows
        });
        MoveTable(rows.as_slice().try_into().expect("the table has every row"))
    }

    /// Each direction's board, or none if it is blocked.
    #[inline(always)]
    pub fn moves(self, board: Bitboard<SIDE>) -> [Option<Bitboard<SIDE>>; 4] {
        let (left, right) = self.slide_rows(board.0);
        let (up, down) = self.slide_rows(transpose(board.0));
        let legal = |bits| if bits == board.0 { None } else { Some(Bitboard(bits)) };
        [legal(transpose(up)), legal(left), legal(transpose(down)), legal(right)]
    }

    #[inline(always)]
    fn slide_rows(self, bits: u64) -> (u64, u64) {
        let (mut left, mut right) = (0, 0);
        for row in 0..SIDE {
            let moved = self.0[usize::from((bits >> (16 * row)) as u16)];
            left |= u64::from(moved[0]) << (16 * row);
            right |= u64::from(moved[1]) << (16 * row);
        }
        (left, right)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::rules::{Direction, Seed, Size, slide};

    /// Boards with many equal neighbours, of exponents up to `top`.
    fn boards(side: usize, top: u32) -> impl Iterator<Item = Board> {
        let mut generator = Seed(5).generator();
        (0..5000).map(move |_| {
            let spread = 2 + generator.next() % top;
            let palette: Vec<u8> =
                (0..spread).map(|_| (generator.next() % (top + 1)) as u8).collect();
            let tiles =
                (0..16).map(|_| Tile::from_exponent(palette[(generator.next() % spread) as usize]));
            Board::from_tiles(Size::new(side).unwrap(), tiles)
        })
    }

    fn assert_moves_as_the_plain_rules<const SIDE: usize>() {
        for board in boards(SIDE, u32::from(Bitboard::<SIDE>::LARGEST_EXPONENT) - 1) {
            let plain = Direction::ALL
                .map(|direction| Some(Bitboard::fit(&slide(&board, direction)?.board).unwrap()));
            let bits = Bitboard::<SIDE>::fit(&board).unwrap();
            assert_eq!(MoveTable::get().moves(bits), plain, "{board:?}");
            assert_eq!(bits.free_cells().len(), board.free_count());
        }
    }

    #[test]
    fn the_fast_boards_move_as_the_plain_rules_do() {
        assert_moves_as_the_plain_rules::<3>();
        assert_moves_as_the_plain_rules::<4>();
    }

    #[test]
    fn halving_large_tiles_keeps_the_legal_moves() {
        let mut halved = 0;
        for board in boards(4, 20) {
            let Some(bits) = Bitboard::<4>::fit(&board) else { continue };
            let plain = Direction::ALL.map(|direction| slide(&board, direction).is_some());
            assert_eq!(MoveTable::get().moves(bits).map(|slid| slid.is_some()), plain, "{board:?}");
            halved += usize::from(board.top_tile() > Tile::from_exponent(TOP_EXPONENT));
        }
        assert!(halved > 1000);
    }

    fn assert_eight_closed_symmetries<const SIDE: usize>(bits: u64) {
        let images = |bits| BTreeSet::from(Bitboard::<SIDE>(bits).symmetries());
        let all = images(bits);
        assert_eq!(all.len(), 8);
        assert!(all.iter().all(|&image| images(image) == all));
    }

    #[test]
    fn the_symmetries_are_eight_and_closed() {
        assert_eight_closed_symmetries::<3>(0x0123_0456_0789);
        assert_eight_closed_symmetries::<4>(0x0123_4567_89AB_CDEF);
    }
}
