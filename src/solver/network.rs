//! The trained networks, each of which judges a board just after a slide.

use std::sync::OnceLock;
use std::thread;

use super::bitboard::{Bitboard, MoveTable};
use super::features::{
    SHAPE_COUNT_3X3, SHAPE_COUNT_4X4, SHAPE_COUNT_LATE, features, logistic, weight_count,
};
use super::search::Model;
use super::weights;

/// A value is the chance that the game is still going after a random number of moves, this many on
/// average. So it is near 1 when the end is far off.
const LONG_GAME_MOVES: f32 = 1000.0;

/// What a value is worth before the move that leads to it.
pub fn one_move_earlier(value: f32) -> f32 {
    value + 1.0 / LONG_GAME_MOVES * (1.0 - value)
}

pub static PLAY_4X4: Network<4, SHAPE_COUNT_4X4> =
    Network::packed(include_bytes!("weights/play-4x4.bin"));
pub static PLAY_4X4_LATE: Network<4, SHAPE_COUNT_LATE> =
    Network::packed(include_bytes!("weights/play-4x4-late.bin"));
pub static PLAY_3X3: Network<3> = Network::packed(include_bytes!("weights/play-3x3.bin"));

pub struct Network<const SIDE: usize, const SHAPES: usize = SHAPE_COUNT_3X3> {
    packed: &'static [u8],
    /// Unpacked on first use, so a game that never asks the solver pays nothing for it.
    weights: OnceLock<Vec<i16>>,
    has_unpacking_thread: OnceLock<bool>,
}

impl<const SIDE: usize, const SHAPES: usize> Network<SIDE, SHAPES> {
    pub const fn packed(packed: &'static [u8]) -> Network<SIDE, SHAPES> {
        Network { packed, weights: OnceLock::new(), has_unpacking_thread: OnceLock::new() }
    }

    fn weights(&self) -> &[i16] {
        self.weights.get_or_init(|| weights::unpack(self.packed, weight_count(SHAPES)))
    }

    /// Whether a thread is still unpacking it. The first call starts that thread.
    pub fn is_unpacking(&'static self) -> bool {
        let start = || thread::Builder::new().spawn(|| self.weights()).is_ok();
        self.weights.get().is_none() && *self.has_unpacking_thread.get_or_init(start)
    }
}

/// A network, ready for the search.
pub struct Judge<const SIDE: usize, const SHAPES: usize> {
    table: MoveTable<SIDE>,
    weights: &'static [i16],
}

impl<const SIDE: usize, const SHAPES: usize> Judge<SIDE, SHAPES> {
    pub fn new(network: &'static Network<SIDE, SHAPES>) -> Judge<SIDE, SHAPES> {
        Judge { table: MoveTable::get(), weights: network.weights() }
    }

    /// How dangerous a board is: 1 minus the value of its best move, without any search.
    pub fn risk(&self, board: Bitboard<SIDE>) -> f32 {
        let guesses = self.moves(&board).into_iter().flatten().map(|after| self.guess(&after));
        1.0 - self.value(guesses.fold(f32::NEG_INFINITY, f32::max))
    }
}

impl<const SIDE: usize, const SHAPES: usize> Model for Judge<SIDE, SHAPES> {
    type Board = Bitboard<SIDE>;

    #[inline(always)]
    fn moves(&self, board: &Self::Board) -> [Option<Self::Board>; 4] {
        self.table.moves(*board)
    }

    fn guess(&self, board: &Self::Board) -> f32 {
        // One bounds check here saves one for each weight.
        let weights = &self.weights[..weight_count(SHAPES)];
        let mut steps = 0;
        for &at in features::<SIDE, SHAPES>(*board).as_flattened() {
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

#[test]
fn asking_whether_a_network_is_unpacking_gets_it_unpacked() {
    static NETWORK: Network<3> = Network::packed(include_bytes!("weights/play-3x3.bin"));
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
    while NETWORK.is_unpacking() {
        assert!(std::time::Instant::now() < deadline);
    }
    assert!(NETWORK.weights.get().is_some_and(|weights| weights.iter().any(|&weight| weight != 0)));
}
