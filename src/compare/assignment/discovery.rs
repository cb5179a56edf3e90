//! Finds out, by trying, how a program is played and where it shows what.

use std::fmt;
use std::time::Duration;

use curses_2048::rules::Direction::{self, Down, Left, Right, Up};
use curses_2048::rules::slide;

use super::layout::{Grid, ScoreLabel, scores, small_tiles};
use super::words::{Words, meaning, words_on};
use super::{Hints, start};
use crate::compare::cells::{added_tiles, board_of, cells_of};
use crate::compare::terminal::{Rows, Stop, Terminal};
use crate::compare::{MoveKeys, Program};

/// Most programs want room. Some draw their numbers as pictures when they have it.
const SIZES: [(u16, u16); 2] = [(140, 50), (80, 24)];
const WORDS: &str = "w+Enter a+Enter s+Enter d+Enter";
const OTHER_KEYS: [&str; 4] = [WORDS, "khjl", "ijkl", "8426"];
const ROUND: [Direction; 4] = [Left, Down, Right, Up];
const FEWEST_MOVES: usize = 16;
const MOST_MOVES: usize = 48;
/// Keys that have done nothing this many times in a row are not the ones.
const MOST_IGNORED: usize = 4;
const MOST_RETRIES: usize = 2;
const RESPONSE_TIMEOUT: Duration = Duration::from_millis(500);
/// Longer than a frame of an animation.
const QUIET: Duration = Duration::from_millis(100);

/// All that must be known to play a program.
pub struct Interface {
    pub size: (u16, u16),
    pub keys: MoveKeys,
    pub grid: Grid,
    pub score: Option<ScoreLabel>,
    /// Those that it shows while a game goes on.
    pub words: Words,
    /// It never sleeps, so its timer may count processor time.
    pub is_busy: bool,
}

#[derive(Debug)]
pub struct Unreadable {
    /// None if the program kept running.
    stop: Option<Stop>,
    screen: String,
    keys_tried: Vec<String>,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.stop {
            Some(stop @ (Stop::CannotStart(_) | Stop::Interrupted)) => return write!(f, "{stop}"),
            Some(stop) => writeln!(f, "{stop}.")?,
            None => writeln!(f, "shows no 4x4 board that could be read.")?,
        }
        if !self.screen.is_empty() {
            writeln!(f, "\nIts last screen:\n{}", self.screen)?;
        }
        if self.keys_tried.is_empty() {
            writeln!(f, "No tiles appeared after trying New Game, Enter and a name.")?;
        } else {
            writeln!(f, "These keys were tried for up, left, down and right:")?;
            writeln!(f, "  {}", self.keys_tried.join("\n  "))?;
        }
        write!(
            f,
            "To help, give the keys that start a game with --start-keys 'Down Enter', the keys\n\
             that move with --move-keys wasd, or the program's arguments after --."
        )
    }
}

pub fn discover(program: &Program, hints: &Hints) -> Result<Interface, Unreadable> {
    let first = discover_at(program, hints, SIZES[0]);
    match &first {
        Err(Unreadable { stop: None, .. }) => discover_at(program, hints, SIZES[1]).or(first),
        _ => first,
    }
}

/// Each set of keys gets a launch of its own, since the wrong keys could do anything.
fn discover_at(
    program: &Program,
    hints: &Hints,
    size: (u16, u16),
) -> Result<Interface, Unreadable> {
    let mut failure = Unreadable { stop: None, screen: String::new(), keys_tried: Vec::new() };
    let mut retries = 0;
    loop {
        let mut terminal = match Terminal::in_copy(program, size) {
            Ok(terminal) => terminal,
            Err(stop) => return Err(Unreadable { stop: Some(stop), ..failure }),
        };
        match start::first_game(&mut terminal, hints.start_keys.as_deref(), None) {
            Ok(true) => {}
            result => {
                return Err(Unreadable { stop: result.err(), screen: terminal.text(), ..failure });
            }
        }
        let mut untried = candidates(hints, &terminal);
        untried.retain(|keys| !failure.keys_tried.contains(&keys.names()));
        let Some(keys) = untried.first().cloned() else { return Err(failure) };

        let mut screens = Vec::new();
        let result = try_keys(&mut terminal, &keys, &mut screens);
        // Digits that a program leaves behind can spoil its later screens.
        let mut grids = (1..=screens.len()).rev().filter_map(|count| Grid::fit(&screens[..count]));
        if let Some(grid) = grids.find(|grid| follows_the_keys(grid, &screens)) {
            let mut words = words_on(&screens[0]);
            for more in screens.iter().map(words_on) {
                if meaning(&(&more - &words)).is_none() {
                    words.extend(more);
                }
            }
            let (used, elapsed) = terminal.kill();
            let (score, is_busy) = (score_label(&grid, &screens), used > elapsed / 10);
            return Ok(Interface { size, keys, grid, score, words, is_busy });
        }
        // Keys that kept moving tiles are the ones, and the program's own bugs spoilt this game.
        if screens.len() > FEWEST_MOVES / 2 && retries < MOST_RETRIES {
            retries += 1;
            continue;
        }
        failure.keys_tried.push(keys.names());
        failure.screen = terminal.text();
        // A wrong key may well make a program exit, but not crash.
        failure.stop = failure.stop.or(result.err().filter(Stop::is_crash_or_hang));
    }
}

/// The likeliest first. Without `keypad`, an arrow's last byte would read as a letter.
fn candidates(hints: &Hints, terminal: &Terminal) -> Vec<MoveKeys> {
    if let Some(keys) = &hints.move_keys {
        return vec![keys.clone()];
    }
    let mut names = vec!["wasd"];
    names.extend(OTHER_KEYS);
    names.insert(if terminal.wants_keypad() { 0 } else { 2 }, "arrows");
    names.into_iter().flat_map(str::parse).collect()
}

/// Goes round the directions, and keeps the screen before the first key and after each.
fn try_keys(terminal: &mut Terminal, keys: &MoveKeys, screens: &mut Vec<Rows>) -> Result<(), Stop> {
    let tiles = |terminal: &Terminal| small_tiles(&terminal.rows());
    terminal.settle(QUIET, tiles)?;
    screens.push(terminal.rows());
    let mut ignored = 0;
    for direction in ROUND.into_iter().cycle().take(MOST_MOVES) {
        let before = tiles(terminal);
        terminal.press(keys.get(direction))?;
        let has_moved =
            terminal.wait_until(RESPONSE_TIMEOUT, |terminal| tiles(terminal) != before)?;
        terminal.settle(QUIET, tiles)?;
        screens.push(terminal.rows());
        ignored = if has_moved { 0 } else { ignored + 1 };
        if ignored == MOST_IGNORED || (screens.len() > FEWEST_MOVES && Grid::fit(screens).is_some())
        {
            break;
        }
    }
    Ok(())
}

/// The points of each move that slid the tiles by the rules, with the screens before and after it.
fn sound_moves<'a>(grid: &Grid, screens: &'a [Rows]) -> Vec<(Direction, i64, &'a [Rows])> {
    let mut moves = Vec::new();
    for (pair, direction) in screens.windows(2).zip(ROUND.into_iter().cycle()) {
        let before = grid.read(&pair[0]).and_then(|cells| board_of(&cells));
        let slid = before.and_then(|board| slide(&board, direction));
        let (Some(slid), Some(after)) = (slid, grid.read(&pair[1])) else { continue };
        if added_tiles(&cells_of(&slid.board), &after).is_some() {
            moves.push((direction, slid.gain.0 as i64, pair));
        }
    }
    moves
}

/// A program may have a direction or two wrong, but the wrong keys get nearly every move wrong.
fn follows_the_keys(grid: &Grid, screens: &[Rows]) -> bool {
    let moves = sound_moves(grid, screens);
    let works = |way: &&Direction| moves.iter().any(|(direction, ..)| direction == *way);
    moves.len() >= 4 && ROUND.iter().filter(works).count() >= 2
}

/// The label whose number follows the merges best. It must follow some, or else start at 0.
fn score_label(grid: &Grid, screens: &[Rows]) -> Option<ScoreLabel> {
    let moves = sound_moves(grid, screens);
    let mut best = None;
    for (label, at_start) in scores(&screens[0]) {
        let read = |rows: &Rows| {
            scores(rows).into_iter().find(|score| score.0 == label).map(|score| score.1)
        };
        let follows = |(_, gain, pair): &&(Direction, i64, &[Rows])| {
            *gain > 0
                && read(&pair[0]).is_some_and(|before| read(&pair[1]) == before.checked_add(*gain))
        };
        let merit = moves.iter().filter(follows).count() + usize::from(at_start == 0);
        if merit > best.map_or(0, |(_, merit)| merit) {
            best = Some((label, merit));
        }
    }
    best.map(|(label, _)| label)
}
