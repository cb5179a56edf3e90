//! The automatic move: leaves the program alone on boards that tell a right choice from a wrong one.

use std::time::{Duration, Instant};

use curses_2048::rules::Direction::{self, Down, Left, Right, Up};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::{MOST_STOPS, Random, retry_if_busy};
use crate::compare::Check;
use crate::compare::assignment::launch::{Launch, Progress};
use crate::compare::assignment::observation::{Action, Aim, Step};
use crate::compare::assignment::rules::{
    free_cells, frees_more_but_scores_less, has_merge, is_one_move_later, legal_moves, slid,
    with_new_tile,
};
use crate::compare::assignment::trial::Trial;
use crate::compare::cells::Cells;
use crate::compare::stop::Stop;

const LOOK_INTERVAL: Duration = Duration::from_millis(20);
/// How long the board after an automatic move must stay. It is shorter than any idle timer.
const TIME_TO_BELIEVE: Duration = Duration::from_millis(60);
const MOST_MOVES_TO_FIND_A_BOARD: usize = 400;
const MOST_NEW_GAMES: usize = 8;
/// Many programs seed from the clock, so a launch within the same second gives the same board.
const SEED_INTERVAL: Duration = Duration::from_secs(1);

/// A kind of board on which a common bug shows.
#[derive(Clone, Copy)]
enum Trap {
    /// This move frees most cells, but the moves across it score more.
    CellsAgainstPoints(Direction),
    /// Nothing merges, so all moves tie, but this one is blocked.
    Blocked(Direction),
}

const TRAPS: [Trap; 6] = [
    Trap::CellsAgainstPoints(Left),
    Trap::CellsAgainstPoints(Up),
    Trap::Blocked(Right),
    Trap::Blocked(Up),
    Trap::Blocked(Left),
    Trap::Blocked(Down),
];

impl Trap {
    fn is_set_on(self, cells: &Cells) -> bool {
        match self {
            Trap::CellsAgainstPoints(direction) => frees_more_but_scores_less(cells, direction),
            Trap::Blocked(direction) => slid(cells, direction).is_none() && !has_merge(cells),
        }
    }
}

/// Each launch of a program that never sleeps takes a processor, so there are fewer of them.
pub fn launch_count(trial: &Trial) -> u64 {
    if trial.interface.profile.is_busy { 2 } else { TRAPS.len() as u64 }
}

/// Between them, the launches wait twice on each trap.
pub fn wait_in_games(trial: &Trial, nth_launch: u64) {
    let mut random = Random::seed_from_u64(nth_launch);
    let traps = [TRAPS, TRAPS].concat().into_iter();
    for trap in traps.skip(nth_launch as usize).step_by(launch_count(trial) as usize) {
        let usual_wait = trial.seen().usual_wait().unwrap_or_default();
        let has_time = trial.may_launch() && trial.time_left() > 2 * usual_wait;
        if !has_time || trial.seen().has_failed(Check::AutoMove) {
            return;
        }
        let step = retry_if_busy(trial, || wait(&mut find_board(trial, trap, &mut random)?));
        if !step.is_ok_and(|step| has_changed(&step)) {
            return;
        }
    }
}

/// Some programs start their timer only at the first key.
pub fn wait_in_new_game(trial: &Trial) {
    let mut waits = 0;
    for games in 1..=MOST_NEW_GAMES {
        if waits == 2 || !trial.may_launch() || trial.seen().has_failed(Check::AutoMove) {
            return;
        }
        let Ok(mut launch) = Launch::start(trial, Aim::AutoMove) else { return };
        // If a move is blocked and nothing merges, a program may pick that move and stay put.
        let cells = &launch.game.cells;
        if legal_moves(cells).len() < 4 && !has_merge(cells) && games < MOST_NEW_GAMES {
            drop(launch);
            std::thread::sleep(SEED_INTERVAL);
        } else if wait(&mut launch).is_ok_and(|step| !has_changed(&step)) {
            waits += 1;
        } else {
            return;
        }
    }
}

fn has_changed(step: &Step) -> bool {
    step.result.cells != Some(step.before.cells)
}

/// Plays until the trap is set. If that takes too long, any board with a merge will do.
fn find_board<'a>(trial: &'a Trial, trap: Trap, random: &mut Random) -> Result<Launch<'a>, Stop> {
    let mut launch = Launch::start(trial, Aim::AutoMove)?;
    let deadline = Instant::now() + trial.time_left() / 3;
    let mut stops = 0;
    for moves in 0.. {
        let cells = &launch.game.cells;
        let has_searched = moves > MOST_MOVES_TO_FIND_A_BOARD || Instant::now() > deadline;
        // With two cells free, the automatic move can't end the game.
        let is_usable = launch.game.is_sure() && free_cells(cells) >= 2 && moves > 0;
        let is_telling = trap.is_set_on(cells) && !trial.seen().may_misjudge(cells);
        if is_usable && (is_telling || (has_searched && has_merge(cells))) {
            break;
        }
        match towards(trap, &launch, random).map(|direction| launch.play(direction)) {
            Some(Ok(Progress::GoesOn)) => continue,
            Some(Err(stop)) if stops == MOST_STOPS => return Err(stop),
            Some(Err(stop)) => stops += usize::from(!stop.is_ordinary_exit()),
            Some(Ok(Progress::Over)) | None => {}
        }
        launch = Launch::start(trial, Aim::AutoMove)?;
    }
    Ok(launch)
}

/// The move that is likeliest to set the trap within two moves. Among equals, any.
fn towards(trap: Trap, launch: &Launch, random: &mut Random) -> Option<Direction> {
    let cells = &launch.game.cells;
    let mut moves = legal_moves(cells);
    moves.shuffle(random);
    moves.into_iter().map(|slid| slid.direction).max_by_key(|&direction| {
        let works = !launch.trial.seen().lines.is_broken(cells, direction);
        (works, (1000.0 * chance_of(trap, cells, direction, 2)) as u32)
    })
}

fn chance_of(trap: Trap, cells: &Cells, direction: Direction, moves: u8) -> f32 {
    let Some(slid) = slid(cells, direction) else { return 0.0 };
    let next_boards = with_new_tile(&slid.cells);
    let mut total = 0.0;
    for next in &next_boards {
        if trap.is_set_on(next) {
            total += 1.0;
        } else if moves > 1 {
            let chances = Direction::ALL.map(|way| chance_of(trap, next, way, moves - 1));
            total += chances.into_iter().fold(0.0, f32::max);
        }
    }
    total / next_boards.len() as f32
}

/// Types nothing until the board changes, or the program has had its time.
fn wait(launch: &mut Launch) -> Result<Step, Stop> {
    launch.record(Action::Wait, |launch, step| {
        let (trial, cells) = (launch.trial, step.before.cells);
        // We can't tell how much processor time a busy program has had until it has ended.
        let is_busy = trial.interface.profile.is_busy;
        while !trial.time_left().is_zero()
            && (is_busy || step.waited <= trial.seen().time_to_wait())
        {
            launch.watcher.terminal.pause(LOOK_INTERVAL)?;
            step.result = launch.watcher.read();
            step.waited = launch.watcher.terminal.last_key_at.elapsed();
            if has_changed(step) {
                // The board may only be hidden for a moment, while it is drawn again.
                launch.watcher.watch(step, |frame| match frame.cells {
                    Some(got) if got == cells => Some(LOOK_INTERVAL),
                    Some(got) if is_one_move_later(&cells, &got) => Some(TIME_TO_BELIEVE),
                    _ => None,
                })?;
            }
            if has_changed(step) {
                launch.watcher.look_around(step);
                return Ok(());
            }
        }
        if is_busy {
            step.waited = launch.watcher.terminal.kill();
        }
        step.result.cells = Some(cells);
        Ok(())
    })
}
