//! The tests of the automatic move. They run side by side, since each takes seconds.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use curses_2048::rules::{Board, Direction, Greed, Seed, Size, Ties, Tile, best_option, slide};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::driver::{TIMEOUT, finish_frame, type_keys};
use super::judge::{Case, MOVE_KEYS, after_slide, has_slid};
use super::run::{Run, game_at};
use super::screen::read_game;
use super::{Check, Executable, Report, Scene, Stop};
use crate::compare::emulator::{Emulator, LONGEST_POLL};
use crate::compare::pty::{DOWN, ENTER};

const WAIT: Duration = Duration::from_secs(4);
/// How late the move may come, since drawing it takes time.
const SLACK: Duration = Duration::from_millis(200);
/// A timing that is less exact than this can't show that the move came on time.
const PRECISION: Duration = Duration::from_millis(100);
/// A busy machine can make a move late, but never early. So a late one is timed again.
const TIMINGS: usize = 3;
const BOARDS_OF_A_KIND: usize = 2;
const OPEN_BOARD: &str = "2 0 0 0 / 0 8 0 0 / 0 0 0 0 / 0 0 0 32";

/// When the idle timer starts.
#[derive(Clone, Copy)]
enum TimerStart {
    Resume,
    Key,
    AutoMove,
}

pub fn scenes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    for start in [TimerStart::Resume, TimerStart::Key, TimerStart::AutoMove] {
        scenes.push(Scene::new(&[Check::Wait], move |program, report| {
            check_wait(program, report, start)
        }));
    }
    for board in telling_boards() {
        scenes.push(Scene::new(&[Check::AutoMoveAndTies], move |program, report| {
            check_choice(program, report, &board)
        }));
    }
    scenes
}

/// A few boards of each kind, to test the automatic move on. Kinds differ in which moves are legal, whether
/// rows or columns free more cells, and whether that move also scores most.
fn telling_boards() -> Vec<Board> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut kinds: BTreeMap<_, Vec<Board>> = BTreeMap::new();
    for _ in 0..20_000 {
        let tiles = (0..16).map(|_| Tile::from_exponent(random.random_range(0..8)));
        let board = Board::from_tiles(Size::STANDARD, tiles);
        let Some(best) = best_option(&board, Greed::FreeCells, Ties::First, Seed(0)) else {
            continue;
        };
        let free = Direction::ALL.map(|direction| {
            slide(&board, direction).map(|slid| slid.board.tiles().filter(Option::is_none).count())
        });
        let [up, left, down, right] = free;
        let is_close = up.max(down).unwrap_or(0).abs_diff(left.max(right).unwrap_or(0)) <= 1;
        let scores_best = best_option(&board, Greed::Score, Ties::First, Seed(0)) == Some(best);
        let kind =
            (free.map(|free| free.is_some()), up.max(down).cmp(&left.max(right)), scores_best);
        let boards = kinds.entry(kind).or_default();
        // Boards with every move legal are the usual case, and get more tries.
        let wanted = if free.contains(&None) { 1 } else { 3 } * BOARDS_OF_A_KIND;
        if is_close && boards.len() < wanted {
            boards.push(board);
        }
    }
    kinds.into_values().flatten().collect()
}

fn check_choice(program: &Executable, report: &mut Report, board: &Board) -> Result<(), Stop> {
    let before = game_at(board, 1000, 1000);
    let mut run = Run::resumed(program, &before, report)?;
    let shown = read_game(&run.terminal).map(|state| state.cells);
    let has_moved = |terminal: &Emulator| read_game(terminal).map(|state| state.cells) != shown;
    if !run.terminal.wait_until(TIMEOUT, has_moved)? {
        run.report.note(Check::AutoMoveAndTies, false, || "No move came by itself.".into());
        return Ok(());
    }
    finish_frame(&mut run.terminal)?;
    let got = read_game(&run.terminal).ok_or(Stop::WrongScreen("left the game when idle"))?;

    let best = best_option(board, Greed::FreeCells, Ties::First, Seed(0));
    for (letter, direction) in MOVE_KEYS {
        if let Some(slid) = after_slide(&before, direction).filter(|_| best == Some(direction)) {
            let cause = format!("No key: the move should be {direction}, and then a new tile.");
            let is_same = has_slid(&slid, &got) && got.moves == slid.moves;
            let case = Case { before: &before, cause: &cause, expected: &slid, got: &got };
            case.note(run.report, Check::AutoMoveAndTies, is_same);
            if is_same {
                run.judge(letter, &cause)?;
                if run.state.ending.is_none() {
                    run.type_keys("r\r")?;
                    run.judge('r', "Keys: r+Enter, after an automatic move")?;
                }
            }
        }
    }
    Ok(())
}

fn check_wait(program: &Executable, report: &mut Report, start: TimerStart) -> Result<(), Stop> {
    let (what, expected) = match start {
        TimerStart::Resume => ("The first automatic move after Resume", WAIT),
        TimerStart::Key => ("The first automatic move after a key", WAIT),
        TimerStart::AutoMove => ("The second automatic move after Resume", 2 * WAIT),
    };
    let saved = game_at(&OPEN_BOARD.parse().unwrap(), 100, 100);
    for timing in 1..=TIMINGS {
        let mut run = Run::start(program, Some(&saved), report)?;
        let Some(time) = time_auto_move(&mut run, start)? else {
            run.report.note(Check::Wait, false, || format!("{what} never came."));
            break;
        };
        let (is_early, is_late) = (time.end < expected, time.start > expected + SLACK);
        if !is_early && !is_late && time.end - time.start > PRECISION {
            return Err(Stop::Busy);
        }
        if !is_late || timing == TIMINGS {
            run.report.note(Check::Wait, !is_early && !is_late, || {
                format!("{what} took {:.1} s, not {expected:?}.", time.end.as_secs_f32())
            });
            break;
        }
    }
    Ok(())
}

/// The least and the most time that can have passed between the last key and the automatic move in
/// question. None if that move never comes.
fn time_auto_move(run: &mut Run, start: TimerStart) -> Result<Option<Range<Duration>>, Stop> {
    let saved = &run.state;
    let terminal = &mut run.terminal;
    type_keys(terminal, DOWN)?;
    // Plain `press`, because any further key would restart the timer.
    terminal.press(ENTER)?;
    let last_move = match start {
        TimerStart::Resume => saved.moves + 1,
        TimerStart::AutoMove => saved.moves + 2,
        TimerStart::Key => {
            // Pause first, so that a timer which the key fails to restart runs out visibly early.
            terminal.pause(WAIT / 8)?;
            terminal.press("a\r")?;
            saved.moves + 2
        }
    };
    let typed_at = terminal.last_key_at;
    let read_by = Instant::now();
    let deadline = read_by + 2 * TIMEOUT;
    while terminal.looked_at < deadline {
        let not_moved_at = terminal.looked_at;
        let has_drawn = terminal.poll(LONGEST_POLL)?;
        if has_drawn && read_game(terminal).is_some_and(|state| state.moves >= last_move) {
            return Ok(Some(not_moved_at.saturating_duration_since(read_by)..typed_at.elapsed()));
        }
    }
    Ok(None)
}
