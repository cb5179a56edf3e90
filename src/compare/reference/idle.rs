//! The scenes that wait for the automatic move. They run side by side, since each takes seconds.

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use curses_2048::rules::{Board, Direction, Greed, Seed, Size, Ties, Tile, best_option, slide};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::driver::{TIMEOUT, finish_frame, type_keys};
use super::judge::{Case, MOVE_KEYS, after_slide, has_slid};
use super::run::{Run, game_at};
use super::screen::read_game;
use super::{Check, Executable, Report, Scene, Stop};
use crate::compare::emulator::Emulator;
use crate::compare::pty::{DOWN, ENTER};

const WAIT: Duration = Duration::from_secs(4);
/// How late the move may seem, since drawing it and seeing it take time.
const SLACK: Duration = Duration::from_millis(200);
/// A busy machine can make a move seem late, but never early. So a late one is timed again.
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

/// A few boards of each kind: by the legal moves, by whether rows or columns free more cells, and
/// by whether the most points lie the same way.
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
    let seen_at = Instant::now();
    finish_frame(&mut run.terminal)?;
    let got = read_game(&run.terminal).ok_or(Stop::Astray("left the game when idle"))?;
    if got.moves > before.moves + 1 && seen_at.elapsed() > WAIT / 2 {
        return Err(Stop::Busy);
    }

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
        let time = time_auto_move(&mut run, start)?;
        let is_late = time.is_some_and(|time| time > expected + SLACK);
        if !is_late || timing == TIMINGS {
            let is_same = !is_late && time.is_some_and(|time| time >= expected);
            run.report.note(Check::Wait, is_same, || match time {
                Some(time) => format!("{what} took {:.1} s, not {expected:?}.", time.as_secs_f32()),
                None => format!("{what} never came."),
            });
            break;
        }
    }
    Ok(())
}

/// The time from the last key to the automatic move in question. None if that never comes.
fn time_auto_move(run: &mut Run, start: TimerStart) -> Result<Option<Duration>, Stop> {
    let saved = &run.state;
    let terminal = &mut run.terminal;
    type_keys(terminal, DOWN)?;
    // Plain `press`, because any further key would restart the timer.
    terminal.press(ENTER)?;
    let last_move = match start {
        TimerStart::Resume => saved.moves + 1,
        TimerStart::AutoMove => saved.moves + 2,
        TimerStart::Key => {
            // A timer that the key doesn't restart then runs out this much too soon.
            thread::sleep(WAIT / 8);
            terminal.press("a\r")?;
            saved.moves + 2
        }
    };
    for moves in saved.moves + 1..=last_move {
        let has_moved =
            |terminal: &Emulator| read_game(terminal).is_some_and(|state| state.moves >= moves);
        if !terminal.wait_until(TIMEOUT, has_moved)? {
            return Ok(None);
        }
    }
    Ok(Some(terminal.last_key_at.elapsed()))
}
