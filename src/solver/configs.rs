//! What each network is trained on, and for how long.

use crate::rules::SpawnRule::{self, Coursework, Original};
use crate::rules::Tile;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    NewGame,
    /// A board that an earlier training game reached. Boards with more large tiles are chosen more often.
    Anywhere,
}

/// One kind of training game.
pub struct EpisodeKind {
    pub rule: SpawnRule,
    pub start: Start,
    pub most_moves: usize,
    pub careless_in_100: u32,
    pub repeats: usize,
}

pub struct Config {
    /// A tile that every new game starts with, in any cell. It lets training skip the opening.
    pub first_tile: Option<Tile>,
    /// Training divides a game into stretches: a board is in stretch number `tile_sum / stretch_sum`.
    pub stretch_sum: usize,
    pub episodes: &'static [EpisodeKind],
    pub rounds: usize,
    pub moves_a_round: usize,
    pub most_bytes: usize,
    /// The weights are rounded to multiples of 2 to this power.
    pub coarseness: u8,
}

const fn episode(
    rule: SpawnRule,
    start: Start,
    most_moves: usize,
    careless_in_100: u32,
    repeats: usize,
) -> EpisodeKind {
    EpisodeKind { rule, start, most_moves, careless_in_100, repeats }
}

pub static PLAY_4X4: Config = Config {
    first_tile: None,
    stretch_sum: 1024,
    episodes: &[
        episode(Original, Start::Anywhere, 1200, 0, 20),
        episode(Coursework, Start::NewGame, 800, 0, 3),
        episode(Coursework, Start::NewGame, 800, 10, 1),
    ],
    rounds: 54,
    moves_a_round: 50_000_000,
    most_bytes: 2_350_000,
    coarseness: 3,
};

pub static PLAY_4X4_LATE: Config = Config {
    first_tile: Tile::from_exponent(12),
    stretch_sum: 1024,
    episodes: &[
        episode(Original, Start::Anywhere, 1200, 0, 30),
        episode(Original, Start::Anywhere, 1200, 3, 1),
    ],
    rounds: 39,
    moves_a_round: 50_000_000,
    most_bytes: 6_000_000,
    coarseness: 2,
};

pub static PLAY_3X3: Config = Config {
    first_tile: None,
    stretch_sum: 48,
    episodes: &[
        episode(Original, Start::NewGame, 1200, 0, 4),
        episode(Original, Start::Anywhere, 1200, 0, 4),
        episode(Coursework, Start::NewGame, 1200, 3, 1),
    ],
    rounds: 40,
    moves_a_round: 20_000_000,
    most_bytes: 350_000,
    coarseness: 1,
};
