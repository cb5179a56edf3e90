//! Watches for what a program says when its game ends, or should end.

use std::time::Duration;

use curses_2048::rules::{Direction, Outcome};

use super::effect::final_board;
use super::launch::Launch;
use super::navigation::{Item, is_menu};
use super::observation::{Message, Step};
use super::words::{Words, meaning, words_in_row, words_on};
use crate::compare::emulator::Rows;
use crate::compare::pty::ENTER;
use crate::compare::stop::Stop;
use crate::player::is_printable;

/// Some programs leave the last board in view for a while.
const MESSAGE_TIMEOUT: Duration = Duration::from_secs(4);
const LOOK_INTERVAL: Duration = Duration::from_millis(150);
/// So many new strokes are taken for a message in large letters.
const ART_STROKES: usize = 40;

/// Fills in the aftermath of a move after which the game does not go on.
pub fn watch_ending(
    launch: &mut Launch,
    step: &mut Step,
    direction: Direction,
) -> Result<(), Stop> {
    if final_board(step, direction).outcome() == Some(Outcome::Playing) {
        wait_for_message(launch, step, 3 * LOOK_INTERVAL)?;
    } else {
        wait_for_message(launch, step, MESSAGE_TIMEOUT)?;
        // Some programs look for an ending only when the next key comes.
        for direction in [Direction::Left, Direction::Up] {
            if step.aftermath.message.is_none() && step.aftermath.has_board {
                launch.terminal.press(launch.trial.interface.profile.keys.get(direction))?;
                wait_for_message(launch, step, MESSAGE_TIMEOUT / 2)?;
            }
        }
    }
    // Only a key shows whether a program that has gone astray, or keeps printing, has hung.
    let is_printing = launch.terminal.last_output_at.elapsed() < LOOK_INTERVAL;
    if is_printing || !(has_clear_message(step) || step.aftermath.is_menu) {
        match launch.terminal.press(ENTER) {
            Err(stop) if !stop.is_ordinary_exit() => return Err(stop),
            _ => {}
        }
    }
    Ok(())
}

fn wait_for_message(launch: &mut Launch, step: &mut Step, timeout: Duration) -> Result<(), Stop> {
    let mut waited = Duration::ZERO;
    look_around(launch, step);
    while waited < timeout {
        // One more look follows a clear message, in case it was half drawn.
        let is_last_look = has_clear_message(step);
        launch.terminal.pause(LOOK_INTERVAL)?;
        look_around(launch, step);
        if is_last_look {
            break;
        }
        waited += LOOK_INTERVAL;
    }
    Ok(())
}

/// Other news, such as a high score, may come before the ending does.
fn is_clear(message: &Message) -> bool {
    message.has_art || meaning(&message.words).is_some()
}

fn has_clear_message(step: &Step) -> bool {
    step.aftermath.message.as_ref().is_some_and(is_clear)
}

/// Notes where the program is now. The clearest message so far is kept, with its screen.
pub fn look_around(launch: &Launch, step: &mut Step) {
    let rows = launch.terminal.rows();
    // A game's list of commands may read like a menu. A real one has New Game in another place.
    step.aftermath.is_menu =
        is_menu(rows) && Item::NewGame.find(rows) != Item::NewGame.find(&launch.last_game_rows);
    step.aftermath.has_board = launch.trial.interface.grid.read(rows).is_some();
    // The words of a menu are no message, unless they speak of an ending.
    let message = read_message(rows, &launch.usual_words, &launch.last_game_rows)
        .filter(|message| !step.aftermath.is_menu || meaning(&message.words).is_some());
    if let Some(message) = message.filter(|message| is_clear(message) || !has_clear_message(step)) {
        step.aftermath.message = Some(message);
        step.screen = launch.terminal.text();
    } else if step.aftermath.message.is_none() {
        step.screen = launch.terminal.text();
    }
}

fn read_message(rows: &Rows, usual_words: &Words, game_rows: &Rows) -> Option<Message> {
    let words = &words_on(rows) - usual_words;
    let is_stroke = |c: char| c.is_ascii_punctuation() || ('▀'..='▟').contains(&c);
    let places = rows.iter().flatten().zip(game_rows.iter().flatten());
    let has_art =
        places.filter(|&(&new, &old)| new != old && is_stroke(new)).count() >= ART_STROKES;
    if words.is_empty() && !has_art {
        return None;
    }
    let quotation = quote(rows, &words);
    Some(Message { words, has_art, quotation })
}

/// The new words of the row that speaks of an ending, or else of the row with most new words.
fn quote(rows: &Rows, new_words: &Words) -> String {
    let new_in = |row: &[char]| -> Words {
        let words = words_in_row(row).into_iter().map(|(_, word)| word);
        words.filter(|word| new_words.contains(word)).collect()
    };
    let merit = |row: &&Vec<char>| (meaning(&new_in(row)).is_some(), new_in(row).len());
    let line: String =
        rows.iter().max_by_key(merit).into_iter().flatten().filter(|&&c| is_printable(c)).collect();
    let mut parts = Vec::new();
    for part in line.split("  ").flat_map(|part| part.split(['│', '|'])) {
        if !new_in(&Vec::from_iter(part.chars())).is_empty() {
            parts.push(part.trim());
        }
    }
    parts.join(" ")
}
