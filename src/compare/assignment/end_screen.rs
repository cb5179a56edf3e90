//! Watches what a program does when its game ends, or should end.

use std::time::{Duration, Instant};

use curses_2048::rules::{Direction, Outcome};

use super::effect::final_board;
use super::navigation::RESPONSE_TIMEOUT;
use super::observation::Step;
use super::rules::{has_gone_on, legal_moves};
use super::watch::Watcher;
use crate::compare::emulator::Emulator;
use crate::compare::pty::ENTER;
use crate::compare::stop::Stop;

/// How long to wait for a win or loss message. Some programs pause first, or print it line by line.
const MESSAGE_TIME: Duration = Duration::from_secs(4);
const LOOK_INTERVAL: Duration = Duration::from_millis(150);

/// Fills in a step's end screen, after a move that seems to have ended the game.
pub fn watch_ending(
    watcher: &mut Watcher,
    step: &mut Step,
    direction: Direction,
) -> Result<(), Stop> {
    if final_board(step, direction).outcome() == Some(Outcome::Playing) {
        collect_message(watcher, step, 3 * LOOK_INTERVAL)?;
        step.end_screen.goes_on = try_next_move(watcher, step)?;
        if step.end_screen.goes_on {
            return Ok(());
        }
    } else {
        collect_message(watcher, step, MESSAGE_TIME)?;
        let screen_at_ending = step.screen.clone();
        // Some programs look for an ending only when the next key comes.
        for direction in [Direction::Left, Direction::Up] {
            if step.end_screen.message.is_empty() && step.end_screen.has_board {
                watcher.press_move(direction)?;
                collect_message(watcher, step, MESSAGE_TIME / 2)?;
            }
        }
        // Those keys may have moved the tiles, so the report gets the screen from before them.
        if step.end_screen.message.is_empty() {
            step.screen = screen_at_ending;
        }
    }
    // Only a key shows whether a program that is on an unknown screen, or keeps printing, has hung.
    let is_printing = watcher.terminal.last_output_at.elapsed() < LOOK_INTERVAL;
    if is_printing || (step.end_screen.message.is_empty() && !step.end_screen.is_menu) {
        ignore_ordinary_exit(watcher.terminal.press(ENTER))?;
    }
    Ok(())
}

fn collect_message(watcher: &mut Watcher, step: &mut Step, time: Duration) -> Result<(), Stop> {
    let deadline = Instant::now() + time;
    watcher.look_around(step);
    while watcher.terminal.looked_at < deadline {
        watcher.terminal.pause(LOOK_INTERVAL)?;
        watcher.look_around(step);
    }
    Ok(())
}

/// A tip such as "Merge 1024s to win" reads like an ending. Only the next move shows whether it is
/// one. True if that move is played.
fn try_next_move(watcher: &mut Watcher, step: &Step) -> Result<bool, Stop> {
    let Some(cells) = step.result.cells else { return Ok(false) };
    let Some(slid) = legal_moves(&cells).pop() else { return Ok(false) };
    let grid = watcher.context.interface.grid;
    let has_moved = |terminal: &Emulator| {
        grid.read(terminal.rows()).is_some_and(|got| has_gone_on(&cells, &got))
    };
    let result = watcher.press_move(slid.direction);
    let result = result.and_then(|()| watcher.terminal.wait_until(RESPONSE_TIMEOUT, has_moved));
    let goes_on = ignore_ordinary_exit(result)?;
    if goes_on {
        watcher.note_game_went_on();
    }
    Ok(goes_on)
}

/// Treats a normal exit as success, since many programs exit at the first key after a win or a loss.
fn ignore_ordinary_exit<T: Default>(result: Result<T, Stop>) -> Result<T, Stop> {
    match result {
        Err(stop) if stop.is_ordinary_exit() => Ok(T::default()),
        result => result,
    }
}
