//! Whether a program says that a game has ended when it has, and only then.

use std::time::Duration;

use curses_2048::rules::{Direction, Outcome, check};

use super::evidence::Evidence;
use super::game::Game;
use super::judge::{board, free_cells, picture_of, slid};
use super::start::is_menu;
use super::words::{Says, Words, meaning, words_in_row, words_on};
use crate::compare::Check;
use crate::compare::cells::Cells;
use crate::compare::terminal::{Stop, Terminal};
use crate::player::is_printable;

/// Some programs leave the last board in view for a while.
const MESSAGE_TIMEOUT: Duration = Duration::from_secs(4);
const QUIET: Duration = Duration::from_millis(150);
/// So many new strokes are taken for a message in large letters.
const ART_STROKES: usize = 40;

/// What a screen has that the game before it had not.
#[derive(Clone)]
pub struct Message {
    words: Words,
    has_art: bool,
    /// The line that says most.
    quotation: String,
}

fn message(game: &Game, terminal: &Terminal) -> Option<Message> {
    let rows = terminal.rows();
    let words = &words_on(&rows) - &game.words;
    let is_stroke = |c: char| c.is_ascii_punctuation() || ('▀'..='▟').contains(&c);
    let places = rows.iter().flatten().zip(game.last_rows.iter().flatten());
    let has_art =
        places.filter(|&(&new, &old)| new != old && is_stroke(new)).count() >= ART_STROKES;
    let has_no_message =
        meaning(&words).is_none() && (is_menu(&rows) || (words.is_empty() && !has_art));
    if has_no_message {
        return None;
    }
    let merit = |row: &&Vec<char>| {
        let new: Words = words_in_row(row)
            .into_iter()
            .map(|(_, word)| word)
            .filter(|word| words.contains(word))
            .collect();
        (meaning(&new).is_some(), new.len())
    };
    let line: String =
        rows.iter().max_by_key(merit).into_iter().flatten().filter(|&&c| is_printable(c)).collect();
    let has_new_word = |part: &&str| {
        words_on(&vec![part.chars().collect()]).iter().any(|word| words.contains(word))
    };
    let parts = line.split("  ").flat_map(|part| part.split(['│', '|']));
    let quotation = parts.filter(has_new_word).map(str::trim).collect::<Vec<_>>().join(" ");
    Some(Message { words, has_art, quotation })
}

/// A program that exits may have said it on its way out.
fn wait_for_message(game: &mut Game, timeout: Duration) -> Result<Option<Message>, Stop> {
    let mut waited = Duration::ZERO;
    let mut last: Option<Message> = None;
    while waited < timeout {
        let result = game.terminal.pause(QUIET);
        let now = message(game, &game.terminal);
        match result {
            Err(stop @ Stop::Ended(..)) if !stop.is_crash_or_hang() => return Ok(now.or(last)),
            result => result?,
        }
        // Other news, such as a high score, may come before the ending does.
        let is_clear = |message: &Message| message.has_art || meaning(&message.words).is_some();
        if last.as_ref().is_some_and(is_clear) {
            return Ok(now.filter(is_clear).or(last));
        }
        last = now.or(last);
        waited += QUIET;
    }
    Ok(last)
}

/// The game has reached one of these boards, and either the rules or the program say that it is
/// over. `is_seen` is whether the program showed which.
pub fn judge(game: &mut Game, boards: &[Cells], is_seen: bool) -> Result<(), Stop> {
    let outcome = check(&board(&boards[0]));
    let is_trusted = is_seen || (game.is_sure() && !game.trial.evidence().has_failed(Check::Moves));
    if !is_trusted || boards.iter().any(|cells| check(&board(cells)) != outcome) {
        return Ok(());
    }
    let (own_check, what) = match outcome {
        Outcome::Playing => return judge_early_ending(game, &boards[0], is_seen),
        Outcome::Won => (Check::Win, "2048 was made"),
        Outcome::Lost => (Check::Loss, "No move was left"),
    };
    let message = match wait_for_ending(game) {
        Ok(message) => message,
        Err(stop) if stop.is_crash_or_hang() => {
            game.trial.evidence().note_stop(own_check, &stop);
            return Ok(());
        }
        Err(stop) => return Err(stop),
    };

    let mut evidence = game.trial.evidence();
    let picture = picture_of("Board", &boards[0]);
    let Some(message) = message else {
        let text =
            format!("{what}, but the program said nothing, even after further keys.\n{picture}");
        if is_seen && outcome == Outcome::Won {
            evidence.convict(own_check, text);
        } else if is_seen {
            evidence.suspect(own_check, text);
        }
        return Ok(());
    };
    if let (Outcome::Won, Some(Says::Lost)) | (Outcome::Lost, Some(Says::Won)) =
        (outcome, meaning(&message.words))
    {
        let text =
            format!("{what}, but the program said \"{:.50}\".\n{picture}", message.quotation);
        evidence.convict(own_check, text);
        return Ok(());
    }
    evidence.pass(own_check);
    if outcome == Outcome::Won {
        evidence.win_message = Some(message);
    } else {
        evidence.loss_message = Some(message);
    }
    Ok(())
}

/// Some programs look for an ending only when the next key comes.
fn wait_for_ending(game: &mut Game) -> Result<Option<Message>, Stop> {
    let mut message = wait_for_message(game, MESSAGE_TIMEOUT)?;
    for direction in [Direction::Left, Direction::Up] {
        if message.is_none() && game.read().cells.is_some() {
            match game.terminal.press(game.trial.interface.keys.get(direction)) {
                Err(Stop::Ended(status, _)) if status.code().is_some() => break,
                result => result?,
            }
            message = wait_for_message(game, MESSAGE_TIMEOUT / 2)?;
        }
    }
    Ok(message)
}

/// The board can go on, but the program has put it away or has spoken of an ending.
fn judge_early_ending(game: &mut Game, cells: &Cells, is_seen: bool) -> Result<(), Stop> {
    let message = wait_for_message(game, 3 * QUIET)?;
    let says = message.as_ref().and_then(|message| meaning(&message.words));
    let is_full = free_cells(cells) == 0;
    let has_board = game.read().cells.is_some();
    let check = match says {
        Some(Says::Won) => Check::Win,
        Some(Says::Lost | Says::Over) => Check::Loss,
        // Praise for a high score is no ending while the board is there.
        _ if is_full && !has_board && message.is_some() => Check::Loss,
        _ => return Ok(()),
    };
    let state = if is_full { "was full but could still move" } else { "had room and no 2048" };
    let title = if is_seen { "Board" } else { "Board, with a 2 or a 4" };
    let shown = if is_seen { *cells } else { last_slid(game, cells) };
    let text = format!("The game ended when the board {state}.\n{}", picture_of(title, &shown));
    game.trial.evidence().suspect(check, text);
    Ok(())
}

/// The board without the new tile that was only supposed.
fn last_slid(game: &Game, supposed: &Cells) -> Cells {
    let mut slides = Direction::ALL.into_iter().filter_map(|way| slid(&game.cells, way));
    let found = slides.find(|(slid, _)| super::judge::has_one_new_tile(slid, supposed));
    found.map_or(*supposed, |(slid, _)| slid)
}

/// No legal move has any effect. On a full board, the program must take the game for lost.
pub fn judge_frozen(game: &Game) {
    let mut evidence = game.trial.evidence();
    if game.is_sure() && free_cells(&game.cells) == 0 && !evidence.has_failed(Check::Moves) {
        let picture = picture_of("Board", &game.cells);
        let text =
            format!("The game stopped when the board was full but could still move.\n{picture}");
        evidence.suspect(Check::Loss, text);
    }
}

/// A win that is announced in the very words of a loss has not been announced.
pub fn compare_messages(evidence: &mut Evidence) {
    let (Some(win), Some(loss)) = (&evidence.win_message, &evidence.loss_message) else { return };
    let is_neutral =
        meaning(&win.words) == Some(Says::Over) && meaning(&loss.words) == Some(Says::Over);
    if is_neutral && !win.has_art && win.words.is_subset(&loss.words) {
        let text = format!(
            "At 2048 the program says only what it says after a loss: \"{:.40}\".",
            win.quotation
        );
        evidence.convict(Check::Win, text);
    }
}
