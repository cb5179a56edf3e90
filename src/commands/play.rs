//! The commands that take over the terminal.

use std::path::PathBuf;

use chrono::Utc;
use curses_2048::rules::Seed;

use super::{Failure, game_with_turns, load_save, players_settings, save_path};
use crate::app::{self, App, Profile, Session};
use crate::cli::Options;
use crate::store::{self, Stored};
use crate::term;

pub fn default(options: &Options) -> Result<(), Failure> {
    play(Profile::DEFAULT, options, options.seed.map(Seed))
}

pub fn classic(options: &Options) -> Result<(), Failure> {
    // The C program seeds with the time, cut to an unsigned int.
    let seed = options.seed.map_or(Ok(Utc::now().timestamp() as u32), u32::try_from);
    let seed = seed.map_err(|_| {
        Failure::WrongCall(format!("with --classic, --seed is at most {}, as srand's is", u32::MAX))
    })?;
    term::c_srand(seed);
    play(Profile::CLASSIC, options, Some(Seed(seed.into())))
}

fn play(profile: Profile, options: &Options, seed: Option<Seed>) -> Result<(), Failure> {
    term::check_terminal()?;
    let (folder, mut stored) =
        store::open(&store::data_folder(options.data_dir.clone())?, profile.files)?;
    stored.settings = options.over(stored.settings);
    Ok(app::run(App::at_menu(Session::new(profile, stored, seed)), Some(folder))?)
}

/// Takes no lock and writes nothing, so it can run beside the game.
pub fn replay(file: Option<PathBuf>, options: &Options) -> Result<(), Failure> {
    let path = save_path(file, options)?;
    let save = load_save(&path)?;
    let game = game_with_turns(&save, &path)?;
    term::check_terminal()?;
    let stored = Stored { save, settings: players_settings(options), ..Stored::default() };
    Ok(app::run(App::replaying(game, Session::new(Profile::DEFAULT, stored, None)), None)?)
}
