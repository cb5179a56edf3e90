//! `make weights`: trains the network whose file is named, and writes that file.

use std::path::PathBuf;
use std::{env, fs, io};

use curses_2048::rules::Seed;
use curses_2048::solver::Trainer;

const SEED: Seed = Seed(2048);
const USUAL_NETWORK: &str = "play-4x4.bin";

fn main() -> io::Result<()> {
    let path = env::args_os().nth(1).ok_or_else(|| io::Error::other("usage: train FILE"))?;
    let path = PathBuf::from(path);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let progress = |round, rounds| println!("{name}: round {round} of {rounds}");
    // A file of any other name gets the network that plays 4x4.
    let weights = Trainer::train_file(&name, SEED, progress)
        .or_else(|| Trainer::train_file(USUAL_NETWORK, SEED, progress));
    fs::write(&path, weights.expect("the usual network exists"))
}
