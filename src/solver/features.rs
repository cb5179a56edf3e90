//! The inputs of an n-tuple network. A shape is a fixed group of cells, read in all eight symmetries of the
//! board. Each way of filling a shape with tiles has a weight, and a board's weights are added up.

use super::bitboard::Bitboard;

/// What one network sees of a board with `SIDE` cells along each side.
pub trait Features<const SIDE: usize, const SHAPES: usize> {
    const WEIGHT_COUNT: usize;

    /// The indices of a board's weights: one for each shape in each symmetry.
    fn of(board: Bitboard<SIDE>) -> [[usize; SHAPES]; 8];
}

pub struct Play3x3;
pub struct Play4x4;
pub struct Play4x4Late;

/// Cells are numbered in reading order, four to a row.
///
/// ```text
/// ####   ....   ###.   ....   ####   ##..
/// #...   ####   ##..   ###.   .#..   ###.
/// ....   #...   ....   ##..   ....   ....
/// ```
const SHAPES_4X4: [[usize; 5]; 6] = [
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
const SHAPES_3X3: [[usize; 5]; 4] =
    [[0, 1, 2, 4, 5], [4, 5, 6, 8, 9], [0, 1, 2, 4, 8], [0, 1, 2, 4, 6]];

/// The shapes for small tiles in the late network, which plays from 8192 on. All tiles from 1024 up look the
/// same in them, so what they learn on the way to 8192 still holds on the way to 32768.
///
/// ```text
/// ####   ....   ###.   ....
/// ##..   ####   ###.   ###.
/// ....   ##..   ....   ###.
/// ```
const LATE_WIDE_SHAPES: [[usize; 6]; 4] =
    [[0, 1, 2, 3, 4, 5], [4, 5, 6, 7, 8, 9], [0, 1, 2, 4, 5, 6], [4, 5, 6, 8, 9, 10]];

/// The late network's shapes for the order of the large tiles. They read the board that [`ranked`] gives.
///
/// ```text
/// ####   ###.
/// #...   ##..
/// ```
const LATE_RANKED_SHAPES: [[usize; 5]; 2] = [[0, 1, 2, 3, 4], [0, 1, 2, 4, 5]];

/// A five-cell shape has a weight for each of the 16 exponents in each cell.
const FIVE_CELL_WEIGHTS: usize = 1 << 20;
/// In a six-cell shape, larger exponents are seen as this one (1024).
const CAP: usize = 10;
const THREE_CELL_FILLINGS: usize = (CAP + 1).pow(3);
const SIX_CELL_WEIGHTS: usize = THREE_CELL_FILLINGS * THREE_CELL_FILLINGS;
/// Tile sums share a weight in steps of this size, and all from 65,536 up share the last one.
const TILE_SUM_STEP: usize = 32;
const TILE_SUM_WEIGHTS: usize = 65_536 / TILE_SUM_STEP + 1;

/// The late network stores the wide shapes' weights first, then the ranked shapes', then the tile sum's.
const FIRST_RANKED_WEIGHT: usize = LATE_WIDE_SHAPES.len() * SIX_CELL_WEIGHTS;
const FIRST_TILE_SUM_WEIGHT: usize =
    FIRST_RANKED_WEIGHT + LATE_RANKED_SHAPES.len() * FIVE_CELL_WEIGHTS;

/// On 4x4, [`ranked`] replaces tiles from this exponent (256) up by their rank.
const LEAST_RANKED: usize = 8;

impl Features<3, 4> for Play3x3 {
    const WEIGHT_COUNT: usize = SHAPES_3X3.len() * FIVE_CELL_WEIGHTS;

    #[inline(always)]
    fn of(board: Bitboard<3>) -> [[usize; 4]; 8] {
        five_cell_features(board, &SHAPES_3X3)
    }
}

impl Features<4, 6> for Play4x4 {
    const WEIGHT_COUNT: usize = SHAPES_4X4.len() * FIVE_CELL_WEIGHTS;

    #[inline(always)]
    fn of(board: Bitboard<4>) -> [[usize; 6]; 8] {
        five_cell_features(ranked(board), &SHAPES_4X4)
    }
}

/// The late network's seventh "shape" is the sum of all the tiles.
impl Features<4, 7> for Play4x4Late {
    const WEIGHT_COUNT: usize = FIRST_TILE_SUM_WEIGHT + TILE_SUM_WEIGHTS;

    #[inline(always)]
    fn of(board: Bitboard<4>) -> [[usize; 7]; 8] {
        let tile_sum_step = (board.tile_sum() / TILE_SUM_STEP).min(TILE_SUM_WEIGHTS - 1);
        let symmetries = board.symmetries();
        let ranked_symmetries = ranked(board).symmetries();
        let mut features = [[0; 7]; 8];
        for (symmetry, indices) in features.iter_mut().enumerate() {
            for (nth, shape) in LATE_WIDE_SHAPES.into_iter().enumerate() {
                indices[nth] =
                    nth * SIX_CELL_WEIGHTS + capped(filling(symmetries[symmetry], shape));
            }
            for (nth, shape) in LATE_RANKED_SHAPES.into_iter().enumerate() {
                let first_weight = FIRST_RANKED_WEIGHT + nth * FIVE_CELL_WEIGHTS;
                indices[LATE_WIDE_SHAPES.len() + nth] =
                    first_weight + filling(ranked_symmetries[symmetry], shape);
            }
            indices[LATE_WIDE_SHAPES.len() + LATE_RANKED_SHAPES.len()] =
                FIRST_TILE_SUM_WEIGHT + tile_sum_step;
        }
        features
    }
}

#[inline(always)]
fn five_cell_features<const SIDE: usize, const SHAPES: usize>(
    board: Bitboard<SIDE>,
    shapes: &[[usize; 5]; SHAPES],
) -> [[usize; SHAPES]; 8] {
    let mut features = [[0; SHAPES]; 8];
    for (indices, bits) in features.iter_mut().zip(board.symmetries()) {
        for nth in 0..SHAPES {
            indices[nth] = nth * FIVE_CELL_WEIGHTS + filling(bits, shapes[nth]);
        }
    }
    features
}

/// The exponents in a shape's cells, as one number with four bits for each.
#[inline(always)]
fn filling<const CELLS: usize>(bits: u64, shape: [usize; CELLS]) -> usize {
    let mut filling = 0;
    for (place, cell) in shape.into_iter().enumerate() {
        filling |= bits >> (4 * (cell - place)) & 15 << (4 * place);
    }
    filling as usize
}

/// A filling of six cells as a number in base 11, with each exponent cut to [`CAP`]. In base 16,
/// a six-cell shape would need nine times the memory.
#[inline(always)]
fn capped(filling: usize) -> usize {
    let (low, high) = (CAPPED_TRIPLES[filling % 4096], CAPPED_TRIPLES[filling / 4096 % 4096]);
    usize::from(high) * THREE_CELL_FILLINGS + usize::from(low)
}

/// What [`capped`] makes of each filling of three cells.
static CAPPED_TRIPLES: [u16; 4096] = {
    const fn cap(exponent: usize) -> usize {
        if exponent < CAP { exponent } else { CAP }
    }
    let mut table = [0; 4096];
    let mut triple = 0;
    while triple < 4096 {
        let (first, second, third) = (cap(triple % 16), cap(triple / 16 % 16), cap(triple / 256));
        table[triple] = ((third * (CAP + 1) + second) * (CAP + 1) + first) as u16;
        triple += 1;
    }
    table
};

/// Closes the gaps among the large tiles: 16384, 4096 and 256 are seen as 1024, 512 and 256. How
/// many cells they take, and in what order, is what makes a board hard. So one set of weights
/// serves every stage of a game, and what is learnt at 2048 still helps at 16384.
#[inline(always)]
fn ranked<const SIDE: usize>(board: Bitboard<SIDE>) -> Bitboard<SIDE> {
    // Each byte holds two cells.
    let pairs = board.0.to_le_bytes();
    let mut present = 0;
    for pair in pairs {
        present |= LARGE_TILES_IN[usize::from(pair)];
    }
    let ranks = &RANKED_PAIRS[usize::from(present)];
    Bitboard(u64::from_le_bytes(pairs.map(|pair| ranks[usize::from(pair)])))
}

/// For each byte of a board (two cells), the set of large tiles in it: bit 0 is 256, bit 1 is 512, etc.
static LARGE_TILES_IN: [u8; 256] = {
    let mut table = [0; 256];
    let mut pair = 0;
    while pair < 256 {
        table[pair] = ((1 << (pair % 16) | 1 << (pair / 16)) >> LEAST_RANKED) as u8;
        pair += 1;
    }
    table
};

/// The table behind [`ranked`]: `[set of large tiles on the board][byte of two cells]` gives the ranked byte.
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
    assert_eq!(ranked(Bitboard::<4>(0xEC8C_7100_0000_0003)).0, 0xA989_7100_0000_0003);
}

#[test]
fn the_wide_shapes_see_all_tiles_from_1024_up_as_one() {
    assert_eq!(capped(0xFDA_021), capped(0xAAA_021));
    assert_ne!(capped(0xAA9_021), capped(0xAAA_021));
    assert_eq!(capped(0xFFF_FFF), SIX_CELL_WEIGHTS - 1);
}
