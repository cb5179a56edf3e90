//! One module for each thing that the command line can ask for.

pub mod analyze;
mod board_input;
pub mod export;
pub mod generate;
mod long_work;
pub mod play;
pub mod review;
pub mod simulate;
mod tally;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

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

/// Writes to standard error, which may be gone. A message may quote a file or an argument, so
/// control characters are spelled out.
pub fn complain(message: &str) {
    let mut clean = String::new();
    for c in message.chars() {
        if c == '\n' || is_printable(c) { clean.push(c) } else { clean.extend(c.escape_default()) }
    }
    let _ = writeln!(io::stderr(), "2048: {clean}");
}

/// The settings that the game would use. Any trouble with their file can wait for the game.
fn players_settings(options: &Options) -> Settings {
    let mut settings = Settings::default();
    if let Ok(folder) = store::data_folder(options.data_dir.as_deref())
        && let Ok((stored, _)) = store::read_settings(&folder)
    {
        settings = stored;
    }
    options.over(settings)
}

/// The file's save, or else the data folder's, latest first; and the name to blame for them.
fn load_saves(file: Option<PathBuf>, options: &Options) -> Result<(Vec<Save>, String), String> {
    let (path, saves) = match file {
        Some(file) => {
            let saves = store::read_save(&file).map(Vec::from_iter);
            (file, saves)
        }
        None => {
            let folder = store::data_folder(options.data_dir.as_deref())?;
            (folder.join(store::SAVE), store::read_latest(&folder))
        }
    };
    let name = path.display().to_string();
    match saves {
        Ok(saves) if saves.is_empty() => {
            Err(format!("there is no saved game at {name}: no such file"))
        }
        Ok(saves) => Ok((saves, name)),
        Err(fault) => Err(format!("cannot use {name}: {fault}")),
    }
}

/// The game to review or replay, which must have a turn to look at.
fn game_with_turns(file: Option<PathBuf>, options: &Options) -> Result<Arc<Game>, String> {
    let (saves, name) = load_saves(file, options)?;
    let mut games = saves.into_iter().filter_map(|save| save.game);
    let game = games.find(|game| !game.record.played().is_empty());
    game.ok_or_else(|| format!("{name} has no turns: no moves are recorded in it"))
}
