//! Makes the files in weights/, by training each network on its config.

use super::configs::{Config, PLAY_3X3, PLAY_4X4, PLAY_4X4_LATE};
use super::features::{Features, Play3x3, Play4x4, Play4x4Late};
use super::training::Learner;
use crate::rules::Seed;

/// The learning rate is multiplied by a factor that falls from 1 towards this over the rounds.
const LAST_RATE: f32 = 0.15;

fn train<F: Features<SIDE, SHAPES>, const SIDE: usize, const SHAPES: usize>(
    config: &'static Config,
    seed: Seed,
    mut progress: impl FnMut(usize, usize),
) -> Vec<u8> {
    let mut learner = Learner::<F, SIDE, SHAPES>::new(config, seed);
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

/// Trains one of the built-in networks from start to finish, and gives the contents of its file. None
/// if there is no file of that name. `progress` gets the rounds done, and the rounds in all.
pub fn train_file(name: &str, seed: Seed, progress: impl FnMut(usize, usize)) -> Option<Vec<u8>> {
    match name {
        "play-3x3.bin" => Some(train::<Play3x3, 3, 4>(&PLAY_3X3, seed, progress)),
        "play-4x4.bin" => Some(train::<Play4x4, 4, 6>(&PLAY_4X4, seed, progress)),
        "play-4x4-late.bin" => Some(train::<Play4x4Late, 4, 7>(&PLAY_4X4_LATE, seed, progress)),
        _ => None,
    }
}
