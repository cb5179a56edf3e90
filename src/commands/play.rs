//! The commands that take over the terminal.

use std::path::PathBuf;

use chrono::Utc;
use curses_2048::rules::{Position, RandomSource, Score, Seed};

use super::board_input::one_board_in;
use super::{Failure, complain, game_with_turns, players_settings};
use crate::app::{self, App, Leave};
use crate::cli::Options;
use crate::mode::Mode;
use crate::session::{Event, Setup};
use crate::store::{self, Folder, StoreError, Stored};
use crate::{screens, term};

pub fn default(options: &Options) -> Result<(), Failure> {
    play(default_setup(options), options, screens::menu)
}

pub fn classic(options: &Options) -> Result<(), Failure> {
    let seed = match options.seed {
        // The C program seeds with the time, cut to an unsigned int.
        None => Utc::now().timestamp() as u32,
        Some(Seed(seed)) => u32::try_from(seed).map_err(|_| Failure::SeedTooLarge)?,
    };
    term::c_srand(seed);
    let random_source = RandomSource::Stream(term::c_rand);
    let setup = Setup { mode: Mode::Classic, random_source, seed: Some(Seed(seed.into())) };
    play(setup, options, screens::menu)
}

/// `2048 --board`: starts a practice game from the given board.
pub fn practice(board: &str, options: &Options) -> Result<(), Failure> {
    let board = one_board_in(board)?;
    if board.top_tile().is_none() {
        return Err(Failure::EmptyBoard);
    }
    play(default_setup(options), options, |app| {
        let start = Box::new(Position { board, score: Score(0), moves: 0 });
        app.handle(Event::Practise(start, app.session.settings().category.spawn));
        screens::game(app)?;
        screens::menu(app)
    })
}

/// `2048 replay`. It takes no lock and writes nothing, so it can run while the game is open elsewhere. It
/// locks the data folder only if the player starts a game from the replay.
pub fn replay(file: Option<PathBuf>, options: &Options) -> Result<(), Failure> {
    let game = game_with_turns(file, options)?;
    term::check_terminal()?;
    let setup = default_setup(options);
    let stored = Stored { settings: players_settings(options), ..Stored::default() };
    run(setup, stored, None, |app| {
        while let Some(next_game) = screens::review(app, &game)? {
            match open_folder(setup.mode, options) {
                Ok((folder, stored)) => {
                    app.move_to(setup, stored, folder);
                    if screens::start_next_game(app, next_game)? {
                        screens::game(app)?;
                    }
                    return screens::menu(app);
                }
                Err(cause) => app.notices = vec![format!("Can't play from here: {cause}.")],
            }
        }
        Ok(())
    })
}

fn default_setup(options: &Options) -> Setup {
    Setup { mode: Mode::Default, random_source: RandomSource::Seeded, seed: options.seed }
}

fn play(
    setup: Setup,
    options: &Options,
    first_screen: impl FnOnce(&mut App) -> Result<(), Leave>,
) -> Result<(), Failure> {
    term::check_terminal()?;
    let (folder, stored) = open_folder(setup.mode, options)?;
    run(setup, stored, Some(folder), first_screen)
}

fn run(
    setup: Setup,
    stored: Stored,
    folder: Option<Folder>,
    first_screen: impl FnOnce(&mut App) -> Result<(), Leave>,
) -> Result<(), Failure> {
    for notice in app::run(setup, stored, folder, first_screen)? {
        complain(&notice);
    }
    Ok(())
}

fn open_folder(mode: Mode, options: &Options) -> Result<(Folder, Stored), StoreError> {
    let (folder, mut stored) =
        store::open(&store::data_folder(options.data_dir.as_deref())?, mode)?;
    stored.settings = options.over(stored.settings);
    Ok((folder, stored))
}
