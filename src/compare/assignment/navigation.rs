//! Finds the way from a program's first screen into a game, and around its menu.

use std::time::Duration;

use super::layout::{Grid, scores, small_tiles};
use super::words::{NAME, is_one_of, words_in_row, words_on};
use crate::compare::emulator::{Emulator, Rows};
use crate::compare::pty::{DOWN, ENTER, UP};
use crate::compare::stop::Stop;

/// The most screens to get past before a game. A program may show a title screen, its menu, a yes-or-no
/// question and a prompt for a name; one more is allowed.
const MOST_SCREENS: usize = 5;
const FIRST_SCREEN_TIMEOUT: Duration = Duration::from_secs(8);
/// How long a key is given to show any effect.
pub const RESPONSE_TIMEOUT: Duration = Duration::from_millis(1000);
const QUIET: Duration = Duration::from_millis(30);
const MOST_ITEMS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item {
    NewGame,
    Resume,
    Quit,
}

impl Item {
    /// The words that a menu may use for this item, in English or Romanian, likeliest first.
    fn labels(self) -> &'static [&'static str] {
        match self {
            Item::NewGame => &[
                "new game",
                "joc nou",
                "newgame",
                "start",
                "start game",
                "play",
                "play game",
                "new",
                "incepe",
                "joaca",
            ],
            Item::Resume => &["resume", "resume game", "continue", "continua", "reia", "reluare"],
            Item::Quit => &["quit", "exit", "quit game", "exit game", "close", "iesire", "iesi"],
        }
    }

    /// Finds this item on the screen. Gives its row, and any shortcut key, such as the 1 in `1. New Game`.
    pub fn find(self, rows: &Rows) -> Option<(usize, Option<char>)> {
        let mut labels = self.labels().to_vec();
        // The marker of the chosen item may cover its first or its last letter.
        for label in self.labels().iter().filter(|label| label.len() > 3) {
            labels.extend([&label[1..], &label[..label.len() - 1]]);
        }
        let words_by_row: Vec<_> = rows.iter().map(|row| words_in_row(row)).collect();
        for label in labels {
            for (y, row) in rows.iter().enumerate() {
                let mut words = words_by_row[y].clone();
                words.retain(|(_, word)| word.len() > 1);
                // Two words belong together if one column is between them.
                for phrase in words.chunk_by(|a, b| a.0.end + 1 == b.0.start) {
                    if phrase.iter().map(|(_, word)| word).eq(label.split(' ')) {
                        let before = row[..phrase[0].0.start].iter().rev().take(5);
                        return Some((y, before.copied().find(char::is_ascii_alphanumeric)));
                    }
                }
            }
        }
        None
    }
}

pub fn is_menu(rows: &Rows) -> bool {
    Item::NewGame.find(rows).is_some()
        && (Item::Quit.find(rows).is_some() || Item::Resume.find(rows).is_some())
}

/// The screen with every digit made 0, so that a ticking clock doesn't count as a change.
fn lettering(terminal: &Emulator) -> Rows {
    let mut rows = terminal.rows().clone();
    for c in rows.iter_mut().flatten().filter(|c| c.is_ascii_digit()) {
        *c = '0';
    }
    rows
}

/// Types keys, and waits for the screen that they lead to. False if it is the same.
pub fn turn_page(terminal: &mut Emulator, keys: &str) -> Result<bool, Stop> {
    let before = lettering(terminal);
    terminal.press(keys)?;
    let is_new = |terminal: &Emulator| lettering(terminal) != before && terminal.has_text();
    let has_changed = terminal.wait_until(RESPONSE_TIMEOUT, is_new)?;
    terminal.settle(QUIET, lettering)?;
    Ok(has_changed)
}

pub fn wait_for_first_screen(terminal: &mut Emulator) -> Result<(), Stop> {
    terminal.wait_until(FIRST_SCREEN_TIMEOUT, Emulator::has_text)?;
    terminal.settle(QUIET, lettering)
}

/// Gets past splashes, the menu, questions and a prompt for a name. False if that led to no game.
/// Until the grid is known, a game is a screen with small tiles on it.
fn enter_game(
    terminal: &mut Emulator,
    grid: Option<&Grid>,
    mut has_chosen: bool,
) -> Result<bool, Stop> {
    for _ in 0..MOST_SCREENS {
        let is_game = |terminal: &Emulator| {
            let rows = terminal.rows();
            let has_board = match grid {
                Some(grid) => grid.read(rows).is_some(),
                None => !small_tiles(rows).is_empty(),
            };
            has_board && (has_chosen || !is_menu(rows) || !scores(rows).is_empty())
        };
        let is_known = |terminal: &Emulator| {
            is_game(terminal) || is_menu(terminal.rows()) || answer_to(terminal.rows()).is_some()
        };
        // A program may pause with its menu still on show. A key typed then would be taken for a move.
        if has_chosen {
            let has_left_menu =
                |terminal: &Emulator| is_game(terminal) || !is_menu(terminal.rows());
            terminal.wait_until(3 * RESPONSE_TIMEOUT, has_left_menu)?;
        }
        // A screen that is not known may go by itself, or may be half drawn.
        terminal.wait_until(RESPONSE_TIMEOUT, is_known)?;
        if !is_game(terminal) {
            terminal.settle(QUIET, lettering)?;
        }
        let rows = terminal.rows();
        if is_game(terminal) {
            return Ok(true);
        }
        match (answer_to(rows), Item::NewGame.find(rows)) {
            (None, Some(_)) if is_menu(rows) || !has_chosen => {
                choose_new_game(terminal)?;
                has_chosen = true;
            }
            (Some(answer), _) => _ = turn_page(terminal, answer)?,
            (None, _) => _ = turn_page(terminal, ENTER)?,
        }
    }
    Ok(false)
}

/// Starts another game from the menu, where the last one's board may still be in view.
pub fn next_game(terminal: &mut Emulator, grid: &Grid) -> Result<bool, Stop> {
    choose_new_game(terminal)?;
    enter_game(terminal, Some(grid), true)
}

/// Gets past the splashes and questions of a program that has just been launched. False if that led
/// to a game, or to no menu.
pub fn first_menu(terminal: &mut Emulator, grid: &Grid) -> Result<bool, Stop> {
    wait_for_first_screen(terminal)?;
    for _ in 0..MOST_SCREENS {
        let has_menu =
            terminal.wait_until(RESPONSE_TIMEOUT, |terminal| is_menu(terminal.rows()))?;
        if grid.read(terminal.rows()).is_some() {
            break;
        } else if has_menu {
            terminal.settle(QUIET, lettering)?;
            return Ok(true);
        }
        turn_page(terminal, answer_to(terminal.rows()).unwrap_or(ENTER))?;
    }
    Ok(false)
}

/// What to type if the screen asks a question.
pub fn answer_to(rows: &Rows) -> Option<&'static str> {
    let words = words_on(rows);
    let text: String = rows.iter().flatten().flat_map(|c| c.to_lowercase()).collect();
    if text.contains("y/n") || (words.contains("yes") && words.contains("no")) {
        Some("y")
    } else if words.iter().any(|word| is_one_of(NAME, word)) && !is_menu(rows) {
        Some("abc\r")
    } else {
        None
    }
}

fn choose_new_game(terminal: &mut Emulator) -> Result<(), Stop> {
    if !choose(terminal, Item::NewGame)? {
        // The selection could not be followed. Assume that it is on New Game, the usual first item.
        turn_page(terminal, ENTER)?;
    }
    Ok(())
}

/// Moves the menu's highlight to `item` and presses Enter, or types its shortcut. False if neither works.
pub fn choose(terminal: &mut Emulator, item: Item) -> Result<bool, Stop> {
    let Some((target, key)) = item.find(terminal.rows()) else { return Ok(false) };
    let mut key_pairs = [("w", "s"), (UP, DOWN)];
    if terminal.wants_keypad() {
        key_pairs.reverse();
    }
    for (up, down) in key_pairs {
        // The two rows that change are the one that was selected and the one that is selected now.
        let mut at = if let Some((_, lower)) = move_choice(terminal, down)? {
            lower
        } else if let Some((upper, _)) = move_choice(terminal, up)? {
            upper
        } else {
            continue;
        };
        for _ in 0..MOST_ITEMS {
            if at == target {
                turn_page(terminal, ENTER)?;
                return Ok(true);
            }
            at = match move_choice(terminal, if target < at { up } else { down })? {
                Some((upper, lower)) if upper == at => lower,
                Some((upper, lower)) if lower == at => upper,
                _ => return Ok(false),
            };
        }
        return Ok(false);
    }
    match key {
        Some(key) => turn_page(terminal, &key.to_ascii_lowercase().to_string()),
        None => Ok(false),
    }
}

/// Types a key in a menu. Gives the two rows that then look different, the upper first.
fn move_choice(terminal: &mut Emulator, key: &str) -> Result<Option<(usize, usize)>, Stop> {
    let before = terminal.styled_rows();
    let changed_rows = |terminal: &Emulator| {
        let mut changed = Vec::new();
        for (y, (old, new)) in before.iter().zip(terminal.styled_rows()).enumerate() {
            if old.iter().zip(&new).any(is_marked) && is_same_item(old, &new) {
                changed.push(y);
            }
        }
        changed
    };
    terminal.press(key)?;
    terminal.wait_until(RESPONSE_TIMEOUT / 2, |terminal| changed_rows(terminal).len() == 2)?;
    terminal.settle(QUIET / 3, changed_rows)?;
    Ok(if let [upper, lower] = changed_rows(terminal)[..] { Some((upper, lower)) } else { None })
}

/// Whether a screen cell changed as if a highlight or marker moved. A new digit may be just a clock.
fn is_marked((old, new): (&avt::Cell, &avt::Cell)) -> bool {
    old.pen() != new.pen() || (old.char() != new.char() && !new.char().is_ascii_digit())
}

/// When an item is chosen, it may turn to capitals, and a marker may cover one of its letters.
fn is_same_item(old: &[avt::Cell], new: &[avt::Cell]) -> bool {
    let letters = |row: &[avt::Cell]| -> String {
        let letters = row.iter().map(avt::Cell::char).filter(|c| c.is_alphabetic());
        letters.flat_map(char::to_lowercase).collect()
    };
    let mut both = [letters(old), letters(new)];
    both.sort_by_key(String::len);
    let [shorter, longer] = both;
    !shorter.is_empty() && longer.len() <= shorter.len() + 1 && longer.contains(&shorter)
}

/// Starts a game in a program that has just been launched.
pub fn first_game(
    terminal: &mut Emulator,
    start_keys: Option<&[String]>,
    grid: Option<&Grid>,
) -> Result<bool, Stop> {
    wait_for_first_screen(terminal)?;
    let Some(start_keys) = start_keys else { return enter_game(terminal, grid, false) };
    for keys in start_keys {
        turn_page(terminal, keys)?;
    }
    Ok(true)
}

#[test]
fn an_item_is_found_in_capitals_and_under_a_marker() {
    for line in ["  New Game", "> NEW GAME <", "  >ew Game", "  New Gam*", "1. Joc nou"] {
        let rows = vec![Vec::new(), line.chars().collect()];
        assert_eq!(Item::NewGame.find(&rows).map(|(row, _)| row), Some(1), "{line}");
    }
    assert_eq!(Item::NewGame.find(&vec!["Your new game is ready".chars().collect()]), None);
}
