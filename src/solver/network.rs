//! The trained networks, each of which judges a board just after a slide.

use std::marker::PhantomData;
use std::sync::OnceLock;

use super::bitboard::{Bitboard, MoveTable};
use super::features::{Features, Play3x3, Play4x4, Play4x4Late, logistic};
use super::search::Model;
use super::weights;

/// A board's value is the chance that the game is still going after a random number of moves, this many on
/// average. So it is near 1 when the end is far off.
const LONG_GAME_MOVES: f32 = 1000.0;

/// Turns the value after a move into the value before it, adding a little for surviving that move.
pub fn one_move_earlier(value: f32) -> f32 {
    value + 1.0 / LONG_GAME_MOVES * (1.0 - value)
}

pub static PLAY_4X4: Network<Play4x4, 4, 6> =
    Network::packed(include_bytes!("weights/play-4x4.bin"));
pub static PLAY_4X4_LATE: Network<Play4x4Late, 4, 7> =
    Network::packed(include_bytes!("weights/play-4x4-late.bin"));
pub static PLAY_3X3: Network<Play3x3, 3, 4> =
    Network::packed(include_bytes!("weights/play-3x3.bin"));

/// A trained network's weights. `F` says which groups of cells it looks at.
pub struct Network<F, const SIDE: usize, const SHAPES: usize> {
    packed: &'static [u8],
    /// Unpacked on first use, so a game that never asks the solver pays nothing for it.
    weights: OnceLock<Vec<i16>>,
    features: PhantomData<F>,
}

impl<F: Features<SIDE, SHAPES>, const SIDE: usize, const SHAPES: usize> Network<F, SIDE, SHAPES> {
    pub const fn packed(packed: &'static [u8]) -> Network<F, SIDE, SHAPES> {
        Network { packed, weights: OnceLock::new(), features: PhantomData }
    }

    pub fn weights(&self) -> &[i16] {
        self.weights.get_or_init(|| weights::unpack(self.packed, F::WEIGHT_COUNT))
    }
}

/// A network, ready for the search.
pub struct Judge<F, const SIDE: usize, const SHAPES: usize> {
    table: MoveTable<SIDE>,
    weights: &'static [i16],
    features: PhantomData<F>,
}

impl<F: Features<SIDE, SHAPES>, const SIDE: usize, const SHAPES: usize> Judge<F, SIDE, SHAPES> {
    pub fn new(network: &'static Network<F, SIDE, SHAPES>) -> Judge<F, SIDE, SHAPES> {
        Judge { table: MoveTable::get(), weights: network.weights(), features: PhantomData }
    }

    /// How dangerous a board is: 1 minus the value of its best move, without any search.
    pub fn risk(&self, board: Bitboard<SIDE>) -> f32 {
        let guesses = self.moves(&board).into_iter().flatten().map(|after| self.guess(&after));
        1.0 - self.value(guesses.fold(f32::NEG_INFINITY, f32::max))
    }
}

impl<F: Features<SIDE, SHAPES>, const SIDE: usize, const SHAPES: usize> Model
    for Judge<F, SIDE, SHAPES>
{
    type Board = Bitboard<SIDE>;

    #[inline(always)]
    fn moves(&self, board: &Self::Board) -> [Option<Self::Board>; 4] {
        self.table.moves(*board)
    }

    fn guess(&self, board: &Self::Board) -> f32 {
        // One bounds check here saves one for each weight.
        let weights = &self.weights[..F::WEIGHT_COUNT];
        let mut steps = 0;
        for &at in F::of(*board).as_flattened() {
            steps += i32::from(weights[at]);
        }
        steps as f32 * weights::STEP
    }

    fn value(&self, guess: f32) -> f32 {
        logistic(guess)
    }

    fn one_move_earlier(&self, value: f32) -> f32 {
        one_move_earlier(value)
    }

    fn spawn_cells(&self, board: &Self::Board) -> impl ExactSizeIterator<Item = u64> {
        board.free_cells()
    }

    fn with_tile(&self, board: &Self::Board, cell: u64, exponent: u8) -> Self::Board {
        board.with_tile(cell, exponent)
    }

    fn key(&self, board: &Self::Board) -> Option<u64> {
        Some(board.0)
    }
}
