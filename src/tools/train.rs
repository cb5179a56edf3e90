//! `make weights`: trains the solver's network, and writes it to the file named.

use std::{env, fs, io};

use curses_2048::rules::Seed;
use curses_2048::solver::Trainer;

const SEED: Seed = Seed(2048);
const ROUNDS: usize = 16;
const MOVES_A_ROUND: usize = 100_000_000;

fn main() -> io::Result<()> {
    let path = env::args_os().nth(1).ok_or_else(|| io::Error::other("usage: train FILE"))?;
    let mut trainer = Trainer::new(SEED);
    for round in 1..=ROUNDS {
        trainer.train_round(MOVES_A_ROUND);
        println!("round {round} of {ROUNDS}");
    }
    fs::write(path, trainer.packed_weights())
}
