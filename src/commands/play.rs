//! The commands that take over the terminal.

use std::path::PathBuf;

use chrono::Utc;
use curses_2048::rules::{Position, Score, Seed};

use super::board_input::board_in_argument;
use super::{Failure, game_with_turns, players_settings};
use crate::app::{self, App, Profile, Session};
use crate::chance::{random_id, random_seed};
use crate::cli::Options;
use crate::player::history;
use crate::store::{self, Folder, Stored};
use crate::{screens, term};

pub fn default(options: &Options) -> Result<(), Failure> {
    term::check_terminal()?;
    let (session, folder) = open_session(Profile::DEFAULT, options, options.seed)?;
    Ok(app::run(session, Some(folder), screens::menu)?)
}

pub fn classic(options: &Options) -> Result<(), Failure> {
    let seed = match options.seed {
        // The C program seeds with the time, cut to an unsigned int.
        None => Utc::now().timestamp() as u32,
        Some(Seed(seed)) => u32::try_from(seed).map_err(|_| {
            Failure::WrongCall(format!(
                "with --classic, --seed is at most {}, as srand's is",
                u32::MAX
            ))
        })?,
    };
    term::c_srand(seed);
    term::check_terminal()?;
    let (session, folder) = open_session(Profile::CLASSIC, options, Some(Seed(seed.into())))?;
    Ok(app::run(session, Some(folder), screens::menu)?)
}

/// `2048 --board`.
pub fn practice(board: &str, options: &Options) -> Result<(), Failure> {
    let board = board_in_argument(board)?;
    if board.top_tile().is_none() {
        return Err(Failure::WrongCall("the board has no tiles".into()));
    }
    term::check_terminal()?;
    let (session, folder) = open_session(Profile::DEFAULT, options, options.seed)?;
    let start = Position { board, score: Score(0), moves: 0 };
    let seed = options.seed.unwrap_or_else(random_seed);
    let game = history::practice_game(random_id(), seed, start, session.settings.category.spawn);
    Ok(app::run(session, Some(folder), |app| {
        let now = app.now().wall;
        let game = app.session.switch_to(game, now);
        screens::game(app, game)?;
        screens::menu(app)
    })?)
}

/// Takes no lock and writes nothing, so it can run beside the game. Only playing on from a
/// position opens the data folder.
pub fn replay(file: Option<PathBuf>, options: &Options) -> Result<(), Failure> {
    let game = game_with_turns(file, options)?;
    term::check_terminal()?;
    let stored = Stored { settings: players_settings(options), ..Stored::default() };
    Ok(app::run(Session::new(Profile::DEFAULT, stored, None), None, |app| {
        let practice = loop {
            let Some(start) = screens::review(app, &game)? else { return Ok(()) };
            match move_into_data_folder(app, options) {
                Ok(()) => break screens::practise_from(app, &game, start),
                Err(cause) => app.session.notices = vec![format!("Can't play from here: {cause}.")],
            }
        };
        screens::game(app, practice)?;
        screens::menu(app)
    })?)
}

fn move_into_data_folder(app: &mut App, options: &Options) -> Result<(), String> {
    let (session, folder) = open_session(Profile::DEFAULT, options, options.seed)?;
    app.session = session;
    app.save_to(folder);
    Ok(())
}

fn open_session(
    profile: Profile,
    options: &Options,
    seed: Option<Seed>,
) -> Result<(Session, Folder), String> {
    let path = store::data_folder(options.data_dir.as_deref())?;
    let (folder, mut stored) = store::open(&path, profile.reading)?;
    stored.settings = options.over(stored.settings);
    Ok((Session::new(profile, stored, seed), folder))
}
