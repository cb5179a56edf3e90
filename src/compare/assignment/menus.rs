//! The menu: Resume brings the game back, New Game starts afresh, and Quit exits.

use std::time::Duration;

use curses_2048::rules::Direction;

use super::Trial;
use super::game::{Game, Progress};
use super::games::legal_moves;
use super::judge::{self, slid};
use super::start::{self, Item, RESPONSE_TIMEOUT, answer_to, is_menu, turn_page};
use crate::compare::Check;
use crate::compare::pty::{ENTER, ESC};
use crate::compare::terminal::{Stop, Terminal};

/// A game is left without a score, and with one.
const MOVES_BEFORE_RESUME: [usize; 2] = [1, 12];
/// Enough to meet, nearly always, two first tiles that share a cell one time in sixteen.
const NEW_GAMES: usize = 70;
const EXIT_TIMEOUT: Duration = Duration::from_secs(6);
const STAYS: Duration = Duration::from_millis(40);
/// Some programs want the first twice.
const LEAVING_KEYS: [&str; 5] = ["q", "q", ESC, "m", "p"];
const NO_WAY_BACK: Stop = Stop::Astray("was not seen to go back to a menu from a game");

pub fn check(trial: &Trial) {
    let note = |check, result: Result<(), Stop>| {
        if let Err(stop) = result {
            trial.evidence().note_stop(check, &stop);
        }
    };
    for _ in 0..2 {
        for moves in MOVES_BEFORE_RESUME {
            note(Check::Menu, resume_and_quit(trial, moves));
        }
        if !trial.evidence().is_unconfirmed(Check::Menu) {
            break;
        }
    }
    note(Check::NewGame, new_games(trial));
}

fn resume_and_quit(trial: &Trial, moves: usize) -> Result<(), Stop> {
    let mut game = Game::launch(trial)?;
    play_a_little(&mut game, moves)?;
    leave(&mut game)?;
    let (cells, score) = (game.cells, game.score);
    if Item::Resume.find(&game.terminal.rows()).is_none() {
        return Err(Stop::Astray("shows no Resume in its menu"));
    }
    if !start::choose(&mut game.terminal, Item::Resume)? {
        return Err(Stop::Astray("has a menu whose choice could not be moved to Resume"));
    }
    let watch =
        game.watch(|frame| (frame.cells == Some(cells) && frame.score == score).then_some(STAYS))?;
    // The idle timer may have run out on the way to the menu, or since.
    let is_same_game =
        |got| Direction::ALL.into_iter().any(|way| judge::has_automatic_move(&cells, way, &got));
    match watch.result.cells {
        Some(got) if got == cells && watch.result.score == score => {}
        Some(got) if got != cells && watch.boards().any(is_same_game) => {}
        Some(got) => {
            let scores = score.zip(watch.result.score).map(|(old, new)| [old, old, new]);
            let picture = judge::picture(&cells, None, &got, scores);
            trial.evidence().suspect(
                Check::Menu,
                format!("Resume did not bring back the game as it was.\n{picture}"),
            );
            return Ok(());
        }
        None if is_menu(&game.terminal.rows()) => {
            trial.evidence().suspect(Check::Menu, "Resume did not bring back the game.".into());
            return Ok(());
        }
        None => return Err(watch.exit.unwrap_or(Stop::Astray("showed no board after Resume"))),
    }

    leave(&mut game)?;
    match quit(&mut game.terminal) {
        Ok(()) => trial.evidence().suspect(Check::Menu, "Quit did not end the program.".into()),
        Err(stop @ Stop::Ended(..)) if !stop.is_crash_or_hang() => {
            trial.evidence().pass(Check::Menu)
        }
        Err(stop) => return Err(stop),
    }
    Ok(())
}

/// Succeeds if the program does not exit.
fn quit(terminal: &mut Terminal) -> Result<(), Stop> {
    if !start::choose(terminal, Item::Quit)? {
        return Err(Stop::Astray("has a menu whose choice could not be moved to Quit"));
    }
    if let Some(answer) = answer_to(&terminal.rows()) {
        turn_page(terminal, answer)?;
    }
    terminal.pause(EXIT_TIMEOUT)?;
    if is_menu(&terminal.rows()) {
        Ok(())
    } else {
        Err(Stop::Astray("waits for something after Quit"))
    }
}

/// Many programs seed from the clock, so only games within one launch are sure to differ.
fn new_games(trial: &Trial) -> Result<(), Stop> {
    let mut game = Game::launch(trial)?;
    for nth in 0..NEW_GAMES {
        if trial.evidence().has_failed(Check::NewGame) || !trial.is_within(0.7) {
            break;
        }
        // The first few follow games with a score, which must not carry over.
        play_a_little(&mut game, if nth < 3 { MOVES_BEFORE_RESUME[1] } else { 0 })?;
        leave(&mut game)?;
        // The old board, still in view, could be taken for the new one.
        if game.read().cells.is_some() {
            break;
        }
        start::enter_game(&mut game.terminal, Some(&trial.interface.grid))?;
        game.judge_new_game()?;
    }
    Ok(())
}

/// Takes the move that scores least, so that the tiles stay small and easy to read.
fn play_a_little(game: &mut Game, moves: usize) -> Result<(), Stop> {
    for _ in 0..moves {
        let gain = |way: &Direction| slid(&game.cells, *way).map(|(_, gain)| gain);
        let Some(direction) = legal_moves(game).into_iter().min_by_key(gain) else { break };
        let result = game
            .play(direction)
            .inspect_err(|stop| game.trial.evidence().note_stop(Check::Moves, stop));
        if result? == Progress::Over {
            return Err(Stop::Astray("could not be followed in a game"));
        }
    }
    Ok(())
}

/// Goes from the game to the menu, and notes the last board that the game showed.
fn leave(game: &mut Game) -> Result<(), Stop> {
    let interface = &game.trial.interface;
    let watch = game.watch(|frame| frame.cells.map(|_| STAYS))?;
    game.adopt(&watch.result, None);
    // A menu may open over the board, and a game's list of commands may read like a menu.
    let reads_like_menu = is_menu(&game.terminal.rows());
    let is_in_menu = |terminal: &Terminal| {
        let rows = terminal.rows();
        is_menu(&rows) && !(reads_like_menu && interface.grid.read(&rows).is_some())
    };
    for key in LEAVING_KEYS {
        let enter = if interface.keys.need_enter() { ENTER } else { "" };
        let result = game.terminal.press(&format!("{key}{enter}")).and_then(|()| {
            if !game.terminal.wait_until(RESPONSE_TIMEOUT / 3, is_in_menu)?
                && answer_to(&game.terminal.rows()) == Some("y")
            {
                turn_page(&mut game.terminal, "y")?;
            }
            // A game that has been put away may be followed by a pause.
            let has_board = interface.grid.read(&game.terminal.rows()).is_some();
            game.terminal.wait_until(
                if has_board { Duration::ZERO } else { 3 * RESPONSE_TIMEOUT },
                is_in_menu,
            )
        });
        match result {
            Ok(true) => return game.terminal.settle(STAYS, Terminal::styled_rows),
            Ok(false) => {}
            Err(stop) if stop.is_crash_or_hang() || stop == Stop::Interrupted => return Err(stop),
            Err(_) => break,
        }
    }
    Err(NO_WAY_BACK)
}
