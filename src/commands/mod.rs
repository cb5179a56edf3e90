//! One module for each thing that the command line can ask for.

pub mod analyze;
pub mod export;
pub mod generate;
mod long_work;
pub mod play;
pub mod review;
pub mod simulate;
mod tally;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use curses_2048::rules::Game;

use crate::cli::Options;
use crate::player::{Save, Settings, is_printable};
use crate::store;

pub enum Failure {
    WrongCall(String),
    Failed(String),
    Output(io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::Failed(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

/// Writes to standard error, which may be gone. A message may quote a file, so it is cleaned.
pub fn complain(message: &str) {
    let clean: String = message.chars().filter(|&c| c == '\n' || is_printable(c)).collect();
    let _ = writeln!(io::stderr(), "2048: {clean}");
}

/// The file named, or else the data folder's save.
fn save_path(file: Option<PathBuf>, options: &Options) -> Result<PathBuf, String> {
    file.map_or_else(|| Ok(store::data_folder(options.data_dir.clone())?.join(store::SAVE)), Ok)
}

/// The settings that the game would use. Any trouble with their file can wait for the game.
fn players_settings(options: &Options) -> Settings {
    let folder = store::data_folder(options.data_dir.clone()).ok();
    let (settings, _) =
        folder.and_then(|folder| store::read_settings(&folder).ok()).unwrap_or_default();
    options.over(settings)
}

fn load_save(path: &Path) -> Result<Save, String> {
    let save = store::read_save(path)
        .map_err(|fault| format!("cannot use {}: {fault}", path.display()))?;
    save.ok_or_else(|| format!("there is no saved game at {}: no such file", path.display()))
}

/// A save's game, which must have a turn to look at.
fn game_with_turns(save: &Save, path: &Path) -> Result<Game, String> {
    let game = save.game.clone().filter(|game| !game.record.played().is_empty());
    game.ok_or_else(|| format!("{} has no turns: no moves are recorded in it", path.display()))
}
