//! What each network is trained on, and for how long.

use super::features::{SHAPE_COUNT_3X3, SHAPE_COUNT_4X4, SHAPE_COUNT_LATE};
use super::life_table;
use super::training::Learner;
use crate::rules::SpawnRule::{self, Coursework, Original};
use crate::rules::{Seed, Tile};

/// The learning rates fall steadily, to this share of what they would be.
const LAST_RATE: f32 = 0.15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    NewGame,
    /// A board that an earlier game reached, most often in a hard stretch.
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

/// Takes the rounds done, and the rounds in all.
type Progress<'a> = &'a mut dyn FnMut(usize, usize);

pub struct Config {
    file: &'static str,
    /// [`train`] for the config's size of board and shapes.
    train: fn(&'static Config, Seed, Progress) -> Vec<u8>,
    /// A tile that every new game starts with, in any cell. It lets training skip the opening.
    pub first_tile: Option<Tile>,
    /// The tile sum that one stretch of the game spans.
    pub stretch_sum: usize,
    pub episodes: &'static [EpisodeKind],
    rounds: usize,
    moves_a_round: usize,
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

static PLAY_4X4: Config = Config {
    file: "play-4x4.bin",
    train: train::<4, SHAPE_COUNT_4X4>,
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

static PLAY_4X4_LATE: Config = Config {
    file: "play-4x4-late.bin",
    train: train::<4, SHAPE_COUNT_LATE>,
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
    file: "play-3x3.bin",
    train: train::<3, SHAPE_COUNT_3X3>,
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

fn train<const SIDE: usize, const SHAPES: usize>(
    config: &'static Config,
    seed: Seed,
    progress: Progress,
) -> Vec<u8> {
    let mut learner = Learner::<SIDE, SHAPES>::new(config, seed);
    let rounds = config.rounds;
    for round in 0..rounds {
        if round == rounds * 2 / 3 {
            learner.prune();
        }
        learner.train_round(config.moves_a_round, LAST_RATE.powf(round as f32 / rounds as f32));
        progress(round + 1, rounds);
    }
    learner.packed_weights()
}

/// Trains the network that plays 4x4. The same seed and rounds give the same weights.
pub struct Trainer(Learner<4, SHAPE_COUNT_4X4>);

impl Trainer {
    /// A network that knows nothing yet.
    pub fn new(seed: Seed) -> Trainer {
        Trainer(Learner::new(&PLAY_4X4, seed))
    }

    /// Learns from at least `moves` moves.
    pub fn train_round(&mut self, moves: usize) {
        self.0.train_round(moves, 1.0);
    }

    /// What has been learnt, in the form of the built-in weights.
    pub fn packed_weights(&self) -> Vec<u8> {
        self.0.packed_weights()
    }

    /// Makes one of the built-in networks or tables from start to finish, and gives the contents of
    /// its file. None if there is no file of that name. `progress` gets the rounds done, and the
    /// rounds in all.
    pub fn train_file(
        name: &str,
        seed: Seed,
        mut progress: impl FnMut(usize, usize),
    ) -> Option<Vec<u8>> {
        for rule in [Coursework, Original, SpawnRule::Hardcore, SpawnRule::Easy] {
            if name == format!("life-3x3-{rule}.bin") {
                return Some(life_table::measure(rule, seed, &mut progress));
            }
        }
        let configs = [&PLAY_4X4, &PLAY_4X4_LATE, &PLAY_3X3];
        let config = configs.into_iter().find(|config| config.file == name)?;
        Some((config.train)(config, seed, &mut progress))
    }
}
