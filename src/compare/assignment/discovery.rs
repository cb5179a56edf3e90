//! Finds out, by trying, how a program is played and where it shows what.

use std::fmt;
use std::time::{Duration, Instant};

use curses_2048::rules::Direction::{self, Down, Left, Right, Up};

use super::busy_loop::never_sleeps;
use super::clock::USUAL_PLAYING_TIME;
use super::layout::{Grid, ScoreLabel, scores, small_tiles};
use super::message::UsualText;
use super::observation::Profile;
use super::rules::{Slid, slide_cells};
use super::{PlayOptions, navigation};
use crate::compare::cells::added_tiles;
use crate::compare::emulator::{Emulator, Rows, Screenshot};
use crate::compare::stop::Stop;
use crate::compare::{MoveKeys, Program};

/// The terminal sizes to try. The large one comes first, since most programs are written for a full screen.
/// The small one is for programs that draw their numbers as pictures when they have room.
const SIZES: [(u16, u16); 2] = [(200, 50), (80, 24)];
const WORDS: &str = "w+Enter a+Enter s+Enter d+Enter";
const OTHER_KEYS: [&str; 4] = [WORDS, "khjl", "ijkl", "8426"];
const ROUND: [Direction; 4] = [Left, Down, Right, Up];
const FEWEST_MOVES: usize = 16;
const MOST_MOVES: usize = 48;
/// A set of move keys is given up after this many presses in a row have moved no tile.
const MOST_IGNORED: usize = 4;
const MOST_RETRIES: usize = 2;
/// How long a key is given to move the tiles, beyond the program's own lag.
const RESPONSE_TIMEOUT: Duration = Duration::from_millis(500);
/// The lag that is assumed until a key has moved the tiles. Some programs sleep a second before they draw.
const LONGEST_LAG: Duration = Duration::from_millis(900);
/// Tiles that keep still this long have stopped moving: it is longer than a frame of an animation.
const QUIET: Duration = Duration::from_millis(100);
/// Replaces `QUIET` if the program soon moves by itself. No automatic move comes as quickly as this.
const QUIET_BEFORE_TIMER: Duration = Duration::from_millis(10);
/// How long the first move is watched, to see how the program draws.
const FIRST_MOVE_TIME: Duration = Duration::from_millis(1200);

/// All that must be known to play a program.
pub struct Interface {
    pub size: (u16, u16),
    pub grid: Grid,
    pub score: Option<ScoreLabel>,
    /// How long the program takes, after a key, to start drawing the move.
    pub lag: Duration,
    /// The text that the program showed during its first game. It can't be a win or loss message.
    pub usual_text: UsualText,
    pub profile: Profile,
}

/// The result of pressing left, down, right and up repeatedly, with one set of move keys.
#[derive(Default)]
struct KeyTest {
    /// The screen before the first key, and after each.
    screens: Vec<Rows>,
    has_short_timer: bool,
    /// The least time that a key took to move the tiles.
    lag: Option<Duration>,
}

/// A move that slid the tiles by the rules.
struct SoundMove<'a> {
    slid: Slid,
    before: &'a Rows,
    after: &'a Rows,
}

#[derive(Debug, Default)]
pub struct Unreadable {
    /// None if the program kept running.
    pub(super) stop: Option<Stop>,
    screen: Screenshot,
    was_given_keys: bool,
    /// Each set of move keys that did not work.
    keys_tried: Vec<String>,
}

impl Unreadable {
    /// Whether the cause is in this machine or in the checker, and not in the program.
    pub fn is_external(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_external)
    }

    pub fn is_machine_trouble(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_machine_trouble)
    }
}

impl From<Stop> for Unreadable {
    fn from(stop: Stop) -> Unreadable {
        Unreadable { stop: Some(stop), ..Unreadable::default() }
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.stop {
            Some(stop) if stop.is_external() => return write!(f, "{stop}"),
            Some(stop) => write!(f, "{stop}.")?,
            None => write!(f, "shows no 4x4 board that could be read.")?,
        }
        if !self.screen.text.is_empty() {
            write!(f, "\n\nIts last screen: ({})\n{}", self.screen.size_name(), self.screen.text)?;
        }
        // Other keys can't help a program that crashes, hangs, or exits before it is given any.
        if self.stop.as_ref().is_some_and(|stop| stop.is_crash_or_hang() || !self.was_given_keys) {
            return Ok(());
        }
        writeln!(f, "\n")?;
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

/// Finds out how to play the program. If the machine is too busy, it tries again until the time limit.
pub fn discover(program: &Program, options: &PlayOptions) -> Result<Interface, Unreadable> {
    let deadline = Instant::now() + options.time_limit.unwrap_or(USUAL_PLAYING_TIME);
    loop {
        match discover_at_any_size(program, options) {
            Err(Unreadable { stop: Some(Stop::Busy), .. }) if Instant::now() < deadline => {}
            result => return result,
        }
    }
}

fn discover_at_any_size(program: &Program, options: &PlayOptions) -> Result<Interface, Unreadable> {
    let first = discover_at(program, options, SIZES[0]);
    match &first {
        Err(Unreadable { stop: None, .. }) => match discover_at(program, options, SIZES[1]) {
            Err(second) if !second.is_external() => first,
            second => second,
        },
        _ => first,
    }
}

/// Each set of keys gets a launch of its own, since the wrong keys could do anything.
fn discover_at(
    program: &Program,
    options: &PlayOptions,
    size: (u16, u16),
) -> Result<Interface, Unreadable> {
    let mut failure = Unreadable::default();
    let mut retries = 0;
    loop {
        let mut terminal = match Emulator::in_copy(program, size) {
            Ok(terminal) => terminal,
            Err(stop) => return Err(Unreadable { stop: Some(stop), ..failure }),
        };
        let result = navigation::first_game(&mut terminal, options.start_keys.as_deref(), None);
        failure.was_given_keys = terminal.last_key_at > terminal.started_at;
        if !matches!(result, Ok(true)) {
            return Err(Unreadable {
                stop: result.err(),
                screen: terminal.screenshot(),
                ..failure
            });
        }
        let mut untried = candidates(options, &terminal);
        untried.retain(|keys| !failure.keys_tried.contains(&keys.names()));
        let Some(keys) = untried.first().cloned() else { return Err(failure) };

        let mut test = KeyTest::default();
        let stop = try_keys(&mut terminal, &keys, &mut test).err();
        if stop.as_ref().is_some_and(Stop::is_external) {
            return Err(Unreadable { stop, ..failure });
        }
        let screens = &test.screens;
        // Old digits that were not erased can spoil the later screens, so also try without those screens.
        let mut grids = (1..=screens.len()).rev().filter_map(|count| Grid::fit(&screens[..count]));
        if let Some(grid) = grids.find(|grid| follows_the_keys(grid, &test)) {
            let score = score_label(&grid, screens);
            let is_busy = never_sleeps(terminal, FIRST_MOVE_TIME);
            let has_short_timer = test.has_short_timer;
            let profile = Profile {
                keys,
                menu_key: options.menu_key.clone(),
                shows_score: score.is_some(),
                is_busy,
                has_short_timer,
            };
            let mut usual_text = UsualText::default();
            usual_text.add(sound_moves(&grid, screens).iter().flat_map(|sound| sound.before));
            let lag = test.lag.unwrap_or_default();
            return Ok(Interface { size, grid, score, lag, usual_text, profile });
        }
        // Keys that moved tiles are probably right, and a bug spoilt this game. So try them again.
        let has_moved = screens.len() > MOST_IGNORED + 1;
        if has_moved && retries < MOST_RETRIES {
            retries += 1;
            continue;
        }
        failure.keys_tried.push(keys.names());
        if failure.stop.is_none() {
            failure.screen = terminal.screenshot();
            // A wrong key may well make a program exit, but not crash.
            failure.stop = stop.filter(|stop| has_moved || stop.is_crash_or_hang());
        }
    }
}

/// The sets of move keys to try, likeliest first. Arrows come first only if the program has called `keypad`.
fn candidates(options: &PlayOptions, terminal: &Emulator) -> Vec<MoveKeys> {
    if let Some(keys) = &options.move_keys {
        return vec![keys.clone()];
    }
    let mut names = vec!["wasd"];
    names.extend(OTHER_KEYS);
    names.insert(if terminal.wants_keypad() { 0 } else { 2 }, "arrows");
    names.into_iter().flat_map(str::parse).collect()
}

fn tiles(terminal: &Emulator) -> impl PartialEq + use<> {
    small_tiles(terminal.rows())
}

fn try_keys(terminal: &mut Emulator, keys: &MoveKeys, test: &mut KeyTest) -> Result<(), Stop> {
    terminal.settle(QUIET, tiles)?;
    test.screens.push(terminal.rows().clone());
    // How long the tiles must keep still before a move counts as complete. It is measured on the first move.
    let mut quiet = None;
    let mut ignored = 0;
    for direction in ROUND.into_iter().cycle().take(MOST_MOVES) {
        let before = tiles(terminal);
        terminal.press(keys.get(direction))?;
        let timeout = test.lag.unwrap_or(LONGEST_LAG) + RESPONSE_TIMEOUT;
        let has_moved = terminal.wait_until(timeout, |terminal| tiles(terminal) != before)?;
        if has_moved {
            let lag = terminal.last_key_at.elapsed();
            test.lag = Some(test.lag.map_or(lag, |least| least.min(lag)));
        }
        if let Some(quiet) = quiet {
            terminal.settle(quiet, tiles)?;
        } else if has_moved {
            // Tiles that still change long after the key mean that the program is making automatic moves.
            let last_change = time_of_last_change(terminal)?;
            test.has_short_timer = last_change > FIRST_MOVE_TIME / 2;
            quiet =
                Some(if test.has_short_timer { QUIET_BEFORE_TIMER } else { last_change + QUIET });
        }
        test.screens.push(terminal.rows().clone());
        ignored = if has_moved { 0 } else { ignored + 1 };
        let is_enough = test.screens.len() > FEWEST_MOVES && Grid::fit(&test.screens).is_some();
        if ignored == MOST_IGNORED || is_enough {
            break;
        }
    }
    Ok(())
}

/// A program that redraws without a pause hides its tiles now and then. So only tiles that are new,
/// and still there at the next look, count as a change.
fn time_of_last_change(terminal: &mut Emulator) -> Result<Duration, Stop> {
    let started_at = Instant::now();
    let mut seen = small_tiles(terminal.rows());
    let mut previous = seen.clone();
    let mut last_change = Duration::ZERO;
    while terminal.looked_at < started_at + FIRST_MOVE_TIME {
        terminal.pause(QUIET_BEFORE_TIMER)?;
        let now = small_tiles(terminal.rows());
        if now == previous && !now.is_subset(&seen) {
            (seen, last_change) = (now.clone(), started_at.elapsed());
        }
        previous = now;
    }
    Ok(last_change)
}

fn sound_moves<'a>(grid: &Grid, screens: &'a [Rows]) -> Vec<SoundMove<'a>> {
    let mut moves = Vec::new();
    for (pair, direction) in screens.windows(2).zip(ROUND.into_iter().cycle()) {
        let slid = grid.read(&pair[0]).and_then(|cells| slide_cells(&cells, direction));
        let (Some(slid), Some(got)) = (slid, grid.read(&pair[1])) else { continue };
        if added_tiles(&slid.cells, &got).is_some() {
            moves.push(SoundMove { slid, before: &pair[0], after: &pair[1] });
        }
    }
    moves
}

/// Whether the tiles moved the way the keys said. Two right directions are enough, since a program has bugs.
fn follows_the_keys(grid: &Grid, test: &KeyTest) -> bool {
    let moves = sound_moves(grid, &test.screens);
    let works =
        |direction: &&Direction| moves.iter().any(|sound| sound.slid.direction == **direction);
    // A program that moves by itself goes our way one time in four, whatever the keys.
    let needed = if test.has_short_timer { test.screens.len() * 3 / 5 } else { 0 };
    moves.len() >= needed.max(4) && ROUND.iter().filter(works).count() >= 2
}

/// Finds the score: the labelled number that most often rose by a merge's points, or at least started at 0.
fn score_label(grid: &Grid, screens: &[Rows]) -> Option<ScoreLabel> {
    let moves = sound_moves(grid, screens);
    let mut best = None;
    // Some programs show no score before the first move.
    let first_scores = screens.iter().map(scores).find(|scores| !scores.is_empty())?;
    for (label, at_start) in first_scores {
        let read = |rows: &Rows| Some(scores(rows).into_iter().find(|score| score.0 == label)?.1);
        let follows = |sound: &&SoundMove| {
            let rise = read(sound.before).zip(read(sound.after)).map(|(old, new)| new - old);
            sound.slid.gain > 0 && rise == Some(sound.slid.gain)
        };
        let merit = moves.iter().filter(follows).count() + usize::from(at_start == 0);
        if merit > best.map_or(0, |(_, merit)| merit) {
            best = Some((label, merit));
        }
    }
    best.map(|(label, _)| label)
}
