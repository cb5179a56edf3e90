//! The menu: leaves a game and resumes it, quits, and starts many new games.

use std::time::Duration;

use crate::compare::Check;
use crate::compare::assignment::context::Context;
use crate::compare::assignment::launch::{A_WHILE, Launch, Progress};
use crate::compare::assignment::navigation::{
    Item, RESPONSE_TIMEOUT, answer_to, choose, first_menu, is_menu, next_game, turn_page,
};
use crate::compare::assignment::observation::{Action, Aim, Certainty, Frame};
use crate::compare::assignment::rules::{free_cells, legal_moves};
use crate::compare::emulator::Emulator;
use crate::compare::pty::{ENTER, ESC};
use crate::compare::stop::Stop;

const USUAL_MENU_KEYS: [&str; 5] = ["q", "Q", ESC, "m", "p"];
/// Resume and Quit are tried again until their check is decided, up to this many times.
const MOST_ROUNDS: usize = 3;
/// Enough moves for the score to be above 0.
const SEVERAL_MOVES: usize = 12;
/// A game may be lost before its board is full and can merge both ways, so several are played.
const GAMES_TO_FILL: usize = 4;
const MOST_MOVES_TO_FILL: usize = 150;
/// A common bug puts both first tiles in one cell, one time in 16. This many games nearly always show it.
const NEW_GAMES: usize = 70;
const GAMES_WITH_SCORE: usize = 3;
const EXIT_TIMEOUT: Duration = Duration::from_secs(6);

pub fn try_items(context: &Context) {
    let Some(menu_key) = find_menu_key(context) else { return };
    context.in_parallel(2, |context, nth| match nth {
        0 => _ = context.retry_if_busy(|| start_new_games(context, &menu_key)),
        _ => try_resume_and_quit(context, &menu_key),
    });
}

fn try_resume_and_quit(context: &Context, menu_key: &str) {
    for _ in 0..MOST_ROUNDS {
        // Resume is tested after one move, after enough moves to score, and on a full board.
        for moves in [1, SEVERAL_MOVES] {
            let _ = context.retry_if_busy(|| resume_and_quit(context, menu_key, moves));
        }
        let _ = context.retry_if_busy(|| resume_on_full_board(context, menu_key));
        if context.seen().is_decided(Check::Menu) {
            break;
        }
    }
}

/// Chooses Resume before any game, since a program may crash on loading a save that isn't there.
pub fn resume_before_any_game(context: &Context) {
    let _ = context.retry_if_busy(|| {
        Launch::open(context, Aim::Menu)?.record(Action::ResumeWithoutGame, |launch, _| {
            let terminal = &mut launch.watcher.terminal;
            if first_menu(terminal, &context.interface.grid)? && choose(terminal, Item::Resume)? {
                terminal.pause(RESPONSE_TIMEOUT)?;
            }
            Ok(())
        })
    });
}

/// Each key gets a launch of its own, since the wrong one may end the program.
fn find_menu_key(context: &Context) -> Option<String> {
    let enter = if context.interface.profile.keys.need_enter() { ENTER } else { "" };
    let candidates = match &context.options.menu_key {
        Some(key) => vec![key.clone()],
        None => USUAL_MENU_KEYS.map(|key| format!("{key}{enter}")).into(),
    };
    candidates.into_iter().find(|key| {
        context.retry_if_busy(|| leave(&mut Launch::start(context, Aim::Menu)?, key)).is_ok()
    })
}

fn resume_and_quit(context: &Context, menu_key: &str, moves: usize) -> Result<(), Stop> {
    let mut launch = Launch::start(context, Aim::Menu)?;
    if play_a_little(&mut launch, moves)? == Progress::Over {
        return Ok(());
    }
    if leave_and_resume(&mut launch, menu_key)? == Progress::GoesOn {
        leave(&mut launch, menu_key)?;
        launch.record(Action::Quit, |launch, _| quit(&mut launch.watcher.terminal))?;
    }
    Ok(())
}

/// A program may take a full board for a finished game, though its tiles can still merge.
fn resume_on_full_board(context: &Context, menu_key: &str) -> Result<(), Stop> {
    // A program with a short timer could lose the game by itself on the way to the menu.
    if context.interface.profile.has_short_timer {
        return Ok(());
    }
    for _ in 0..GAMES_TO_FILL {
        let mut launch = Launch::start(context, Aim::Menu)?;
        for _ in 0..MOST_MOVES_TO_FILL {
            if play_a_little(&mut launch, 1)? == Progress::Over {
                break;
            }
            let cells = &launch.game.cells;
            if free_cells(cells) == 0 && legal_moves(cells).len() == 4 {
                return leave_and_resume(&mut launch, menu_key).map(|_| ());
            }
        }
    }
    Ok(())
}

fn leave_and_resume(launch: &mut Launch, menu_key: &str) -> Result<Progress, Stop> {
    leave(launch, menu_key)?;
    let step = launch.record(Action::Resume, |launch, step| {
        if Item::Resume.find(launch.watcher.terminal.rows()).is_none() {
            return Err(Stop::WrongScreen("shows no Resume in its menu"));
        }
        if !choose(&mut launch.watcher.terminal, Item::Resume)? {
            return Err(Stop::WrongScreen("has a menu whose choice could not be moved to Resume"));
        }
        let left = (Some(step.before.cells), step.before.score);
        let time_to_believe =
            |frame: &Frame| ((frame.cells, frame.score) == left).then_some(A_WHILE);
        launch.watcher.watch(step, time_to_believe)?;
        launch.watcher.look_around(step);
        // A message may be waiting for a key. If Enter then leads back to the menu, Resume has failed.
        if step.result.cells.is_none() && !step.end_screen.is_menu {
            turn_page(&mut launch.watcher.terminal, ENTER)?;
            step.end_screen.is_menu = is_menu(launch.watcher.terminal.rows());
        }
        Ok(())
    })?;
    Ok(if step.result.cells.is_some() { Progress::GoesOn } else { Progress::Over })
}

/// Chooses Quit. A sound program then exits, which comes back as the error `Stop::Exited`. So `Ok` means
/// that the menu is still there.
fn quit(terminal: &mut Emulator) -> Result<(), Stop> {
    if !choose(terminal, Item::Quit)? {
        return Err(Stop::WrongScreen("has a menu whose choice could not be moved to Quit"));
    }
    if !is_menu(terminal.rows()) || answer_to(terminal.rows()).is_some() {
        turn_page(terminal, answer_to(terminal.rows()).unwrap_or(ENTER))?;
    }
    terminal.pause(EXIT_TIMEOUT)?;
    if is_menu(terminal.rows()) {
        Ok(())
    } else {
        Err(Stop::WrongScreen("waits for something after Quit"))
    }
}

/// Starts many games in one launch. Separate launches could all get the same seed from the clock.
fn start_new_games(context: &Context, menu_key: &str) -> Result<(), Stop> {
    let mut launch = Launch::start(context, Aim::Menu)?;
    for nth in 0..NEW_GAMES {
        // The first few follow games with a score, which must not carry over.
        let moves = if nth < GAMES_WITH_SCORE { SEVERAL_MOVES } else { 0 };
        let has_enough =
            nth >= Check::NewGame.definition().least_cases && !context.clock.is_in_first_half();
        let is_done = has_enough || context.seen().has_failed(Check::NewGame);
        if is_done || play_a_little(&mut launch, moves)? == Progress::Over {
            break;
        }
        leave(&mut launch, menu_key)?;
        // If the old board is still in view and has had no move, it could be taken for the new one.
        if moves == 0 && launch.watcher.read().cells.is_some() {
            break;
        }
        launch.new_game(|terminal| next_game(terminal, &context.interface.grid))?;
    }
    Ok(())
}

/// Takes the moves that score least, so that the tiles stay small and easy to read.
fn play_a_little(launch: &mut Launch, moves: usize) -> Result<Progress, Stop> {
    let mut moves_made = 0;
    while moves_made < moves {
        let before = launch.game.cells;
        let least = legal_moves(&before).into_iter().min_by_key(|slid| slid.gain);
        let Some(slid) = least else { return Ok(Progress::Over) };
        if launch.play(slid.direction)? == Progress::Over {
            return Ok(Progress::Over);
        }
        // On a busy machine `play` may return without typing its key, so count only real moves.
        moves_made += usize::from(launch.game.cells != before);
    }
    Ok(Progress::GoesOn)
}

/// Goes from the game to the menu, and notes the last board that the game showed.
fn leave(launch: &mut Launch, key: &str) -> Result<(), Stop> {
    let grid = &launch.context.interface.grid;
    launch.record(Action::Leave, |launch, step| {
        launch.watcher.watch(step, |frame| frame.cells.map(|_| A_WHILE))?;
        launch.adopt(&step.result, Certainty::Settled);
        let terminal = &mut launch.watcher.terminal;
        // A menu may open over the board, and a game's list of commands may read like a menu.
        let game_reads_like_menu = is_menu(terminal.rows());
        let resume_in_game = Item::Resume.find(terminal.rows());
        let has_board = |terminal: &Emulator| grid.read(terminal.rows()).is_some();
        let is_in_menu = |terminal: &Emulator| {
            is_menu(terminal.rows()) && !(game_reads_like_menu && has_board(terminal))
        };
        // Curses waits a second to see whether an Esc starts an arrow key.
        let timeout = if key == ESC { 2 * RESPONSE_TIMEOUT } else { RESPONSE_TIMEOUT / 2 };
        let mut stop = Stop::NoMenu;
        // Some programs want the key twice.
        for _ in 0..2 {
            terminal.press(key)?;
            if !terminal.wait_until(timeout, is_in_menu)? && answer_to(terminal.rows()) == Some("y")
            {
                turn_page(terminal, "y")?;
            }
            // If the board has gone, the menu may come only after a pause, so wait for it.
            let pause = if has_board(terminal) { Duration::ZERO } else { 3 * RESPONSE_TIMEOUT };
            if terminal.wait_until(pause, is_in_menu)? {
                return terminal.settle(A_WHILE, Emulator::styled_rows);
            }
            let resume = Item::Resume.find(terminal.rows());
            if game_reads_like_menu && resume != resume_in_game {
                stop = Stop::WrongScreen(
                    "keeps its menu beside the board, so Resume and Quit were not tried",
                );
            } else if resume.is_some() && resume != resume_in_game {
                stop = Stop::WrongScreen(
                    "has a pause menu with no New Game in it, so Resume and Quit were not tried",
                );
            }
        }
        Err(stop)
    })?;
    launch.watcher.note_game_left();
    Ok(())
}
