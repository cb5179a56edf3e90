//! What a network sees of a board: a few shapes of five cells, in each of its eight symmetries.
//! Every way of filling a shape has a weight, and a board's weights are added up.

use super::bitboard::Bitboard;

pub const WEIGHTS_A_SHAPE: usize = 1 << 20;
/// The network that plays 4x4 has all the shapes. The others have the first few.
pub const ALL_SHAPES: usize = 6;
pub const FEW_SHAPES: usize = 4;

/// Cells are numbered in reading order, four to a row.
///
/// ```text
/// ####   ....   ###.   ....   ####   ##..
/// #...   ####   ##..   ###.   .#..   ###.
/// ....   #...   ....   ##..   ....   ....
/// ```
const SHAPES_4X4: [[usize; 5]; ALL_SHAPES] = [
    [0, 1, 2, 3, 4],
    [4, 5, 6, 7, 8],
    [0, 1, 2, 4, 5],
    [4, 5, 6, 8, 9],
    [0, 1, 2, 3, 5],
    [0, 1, 4, 5, 6],
];

/// ```text
/// ###   ...   ###   ###
/// ##.   ###   #..   #.#
/// ...   ##.   #..   ...
/// ```
const SHAPES_3X3: [[usize; 5]; FEW_SHAPES] =
    [[0, 1, 2, 4, 5], [4, 5, 6, 8, 9], [0, 1, 2, 4, 8], [0, 1, 2, 4, 6]];

/// On 4x4, tiles from this exponent (256) up are seen by their rank alone.
const LEAST_RANKED: usize = 8;

/// Where the weights of a board are: for each symmetry, one for each shape.
#[inline(always)]
pub fn features<const SIDE: usize, const SHAPES: usize>(
    board: Bitboard<SIDE>,
) -> [[usize; SHAPES]; 8] {
    let seen = if SIDE == 4 { Bitboard(ranked(board.0)) } else { board };
    let mut features = [[0; SHAPES]; 8];
    for (indices, bits) in features.iter_mut().zip(seen.symmetries()) {
        for (nth, index) in indices.iter_mut().enumerate() {
            let shape = if SIDE == 4 { SHAPES_4X4[nth] } else { SHAPES_3X3[nth] };
            let mut filling = 0;
            for (place, cell) in shape.into_iter().enumerate() {
                filling |= bits >> (4 * (cell - place)) & 15 << (4 * place);
            }
            *index = nth * WEIGHTS_A_SHAPE + filling as usize;
        }
    }
    features
}

/// Closes the gaps among the large tiles: 16384, 4096 and 256 are seen as 1024, 512 and 256. How
/// many cells they take, and in what order, is what makes a board hard. So one set of weights
/// serves every stage of a game, and what is learnt at 2048 still helps at 16384.
#[inline(always)]
fn ranked(bits: u64) -> u64 {
    // Each byte holds two cells.
    let pairs = bits.to_le_bytes();
    let mut present = 0;
    for pair in pairs {
        present |= LARGE_TILES_IN[usize::from(pair)];
    }
    let ranks = &RANKED_PAIRS[usize::from(present)];
    u64::from_le_bytes(pairs.map(|pair| ranks[usize::from(pair)]))
}

/// For each pair of cells, a bit for each large exponent in it.
static LARGE_TILES_IN: [u8; 256] = {
    let mut table = [0; 256];
    let mut pair = 0;
    while pair < 256 {
        table[pair] = ((1 << (pair % 16) | 1 << (pair / 16)) >> LEAST_RANKED) as u8;
        pair += 1;
    }
    table
};

/// For each set of large exponents on a board, what each pair of cells is seen as.
static RANKED_PAIRS: [[u8; 256]; 256] = {
    let mut table = [[0; 256]; 256];
    let mut at = 0;
    while at < 256 * 256 {
        let (present, pair) = (at / 256, at % 256);
        table[present][pair] = rank(pair % 16, present) | rank(pair / 16, present) << 4;
        at += 1;
    }
    table
};

const fn rank(exponent: usize, present: usize) -> u8 {
    if exponent < LEAST_RANKED {
        return exponent as u8;
    }
    let smaller_ones = present % (1 << (exponent - LEAST_RANKED));
    LEAST_RANKED as u8 + smaller_ones.count_ones() as u8
}

/// Turns a sum of weights into a share from 0 to 1.
pub fn logistic(sum: f32) -> f32 {
    1.0 / (1.0 + (-sum).exp())
}

#[test]
fn large_tiles_are_seen_by_rank_and_small_ones_as_they_are() {
    assert_eq!(ranked(0xEC8C_7100_0000_0003), 0xA989_7100_0000_0003);
}
