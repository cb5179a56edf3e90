//! The n-tuple network that values a 4x4 board just after a slide.

use std::sync::{LazyLock, OnceLock};
use std::thread;

use super::bitboard::{Bitboard, MoveTable};
use super::search::Model;
use super::weights;

const TUPLES: usize = 4;
const WEIGHTS_PER_TUPLE: usize = 1 << 20;
pub const WEIGHT_COUNT: usize = TUPLES * WEIGHTS_PER_TUPLE;

/// Where the weights that add up to a board's value are: each of these shapes, in each of the
/// board's eight symmetries.
///
/// ```text
/// ####   ....   ###.   ....
/// #...   ####   ##..   ###.
/// ....   #...   ....   ##..
/// ....   ....   ....   ....
/// ```
#[inline(always)]
pub fn features(board: Bitboard) -> [[usize; TUPLES]; 8] {
    let hook = |bits: u64| bits as usize & 0xF_FFFF;
    let block = |bits: u64| (bits & 0xFFF | bits >> 4 & 0xF_F000) as usize;
    let mut features = [[0; TUPLES]; 8];
    for (indices, bits) in features.iter_mut().zip(board.symmetries()) {
        *indices = [
            hook(bits),
            hook(bits >> 16) + WEIGHTS_PER_TUPLE,
            block(bits) + 2 * WEIGHTS_PER_TUPLE,
            block(bits >> 16) + 3 * WEIGHTS_PER_TUPLE,
        ];
    }
    features
}

pub struct Network {
    table: MoveTable,
    weights: Vec<i16>,
}

static BUILT_IN: OnceLock<Network> = OnceLock::new();

impl Network {
    /// Unpacked on first use, so a game that never asks the solver pays nothing for it.
    pub fn built_in() -> &'static Network {
        BUILT_IN.get_or_init(|| Network {
            table: MoveTable::new(),
            weights: weights::unpack(include_bytes!("weights.bin"), WEIGHT_COUNT),
        })
    }

    /// Whether a thread is still unpacking it. The first call starts that thread.
    pub fn is_unpacking() -> bool {
        static HAS_THREAD: LazyLock<bool> =
            LazyLock::new(|| thread::Builder::new().spawn(Network::built_in).is_ok());
        BUILT_IN.get().is_none() && *HAS_THREAD
    }
}

impl Model for Network {
    type State = Bitboard;

    fn moves(&self, state: &Bitboard) -> [Option<(Bitboard, f32)>; 4] {
        self.table.moves(*state)
    }

    fn value(&self, state: &Bitboard) -> f32 {
        // One bounds check here saves one for each feature.
        let weights = &self.weights[..WEIGHT_COUNT];
        let steps: i32 =
            features(*state).as_flattened().iter().map(|&at| i32::from(weights[at])).sum();
        steps.max(0) as f32 * weights::STEP
    }

    fn spawn_cells(&self, state: &Bitboard) -> impl ExactSizeIterator<Item = u64> {
        state.free_cells()
    }

    fn with_tile(&self, state: &Bitboard, cell: u64, exponent: u8) -> Bitboard {
        state.with_tile(cell, exponent)
    }

    fn key(&self, state: &Bitboard) -> Option<u64> {
        Some(state.0)
    }
}
