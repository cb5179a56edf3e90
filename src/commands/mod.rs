//! One module for each thing that the command line can ask for.

pub mod analyze;
mod board_forms;
mod board_input;
mod board_reader;
pub mod compare;
pub mod export;
mod failure;
pub mod generate;
mod json;
mod long_work;
pub mod play;
pub mod review;
mod review_text;
pub mod simulate;
mod tally;

pub use failure::Failure;

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use curses_2048::rules::Game;

use crate::cli::Options;
use crate::player::{Save, Settings, is_printable};
use crate::store;

/// Prints a message to standard error. Unlike `eprintln!`, it doesn't panic if the write fails.
pub fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "2048: {}", printable(message));
}

/// A message may quote a file or an argument, so control characters are spelled out.
fn printable(message: &str) -> String {
    let mut clean = String::new();
    for c in message.chars() {
        if c == '\n' || is_printable(c) { clean.push(c) } else { clean.extend(c.escape_default()) }
    }
    clean
}

/// The player's settings. Errors in their file are ignored here, since the game itself reports
/// them.
fn players_settings(options: &Options) -> Settings {
    let folder = store::data_folder(options.data_dir.as_deref()).ok();
    let stored = folder.and_then(|folder| store::read_settings(&folder).value().copied());
    options.over(stored.unwrap_or_default())
}

/// Loads the named save, or else the data folder's saves, latest first. Also gives the path to name
/// in an error.
fn load_saves(file: Option<PathBuf>, options: &Options) -> Result<(Vec<Save>, PathBuf), Failure> {
    let (path, saves) = match file {
        Some(file) => {
            let saves = store::read_save(&file).map(|save| save.into_iter().collect());
            (file, saves)
        }
        None => {
            let folder = store::data_folder(options.data_dir.as_deref())?;
            (folder.join(store::SAVE), store::read_latest(&folder))
        }
    };
    match saves {
        Ok(saves) if saves.is_empty() => Err(Failure::NoSave(path)),
        Ok(saves) => Ok((saves, path)),
        Err(fault) => Err(Failure::BadFile(path, fault)),
    }
}

/// The game to review or replay: the named one, or else the latest that has a turn to look at.
fn game_with_turns(file: Option<PathBuf>, options: &Options) -> Result<Arc<Game>, Failure> {
    let is_named = file.is_some();
    let (saves, path) = load_saves(file, options)?;
    let has_turns = |game: &Arc<Game>| !game.record.played().is_empty();
    let mut game = saves.into_iter().filter_map(|save| save.game).find(has_turns);
    if game.is_none() && !is_named {
        let mut files = store::games::list(&store::data_folder(options.data_dir.as_deref())?);
        files.sort_by_cached_key(|file| {
            Reverse(file.path.metadata().and_then(|metadata| metadata.modified()).ok())
        });
        game = files.iter().filter_map(|file| file.read().ok()).find(has_turns);
    }
    game.ok_or(Failure::NoTurns(path))
}
