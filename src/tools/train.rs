//! `make weights`: trains the network whose file is named, and writes that file.

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use curses_2048::rules::Seed;
use curses_2048::solver::train_file;

const SEED: Seed = Seed(2048);

fn main() -> ExitCode {
    let path = PathBuf::from(env::args_os().nth(1).unwrap_or_default());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let progress = |round, rounds| println!("{name}: round {round} of {rounds}");
    let Some(weights) = train_file(&name, SEED, progress) else {
        eprintln!("{name:?} is no network; name one of the files in src/solver/weights/");
        return ExitCode::from(2);
    };
    if let Err(error) = fs::write(&path, weights) {
        eprintln!("cannot write {path:?}: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
