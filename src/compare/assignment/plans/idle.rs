//! The automatic move: leaves the program alone on boards that tell a right choice from a wrong one.

use std::cmp::Reverse;
use std::time::Instant;

use curses_2048::rules::Direction::{self, Down, Left, Right, Up};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{MOST_STOPS, Random};
use crate::compare::Check;
use crate::compare::assignment::context::Context;
use crate::compare::assignment::judge::LONGEST_WAIT;
use crate::compare::assignment::launch::{Launch, Progress};
use crate::compare::assignment::observation::{Action, Aim, Step};
use crate::compare::assignment::rules::{
    free_cells, frees_more_but_scores_less, has_merge, has_real_choice, is_one_move_later,
    legal_moves, slide_cells, with_new_tile,
};
use crate::compare::cells::Cells;
use crate::compare::emulator::{Emulator, LONGEST_POLL};
use crate::compare::stop::Stop;

const MOST_MOVES_TO_FIND_A_BOARD: usize = 1000;
/// How many automatic moves to test. A bug on one board in ten is then missed once in thousands of runs.
const WAITS_WANTED: usize = 96;
/// The launches mostly sleep, so many can wait at once.
const PARALLEL_WAITS: u64 = 24;
/// `RARE_TRAPS` is tested once for every this many launches, which leaves time for `CROWDED_TRAPS`.
const LAUNCHES_FOR_A_REPEAT: u64 = 8;

/// A trap is a kind of board that exposes a wrong automatic move. We play until the board is of that kind.
#[derive(Clone, Copy)]
enum Trap {
    /// Moving this way frees the most cells, so it is right, but a move at right angles scores more points.
    CellsAgainstPoints(Direction),
    /// Nothing can merge, so all moves tie, and this direction is blocked. A program that breaks the tie in
    /// favour of this direction makes no move at all.
    Blocked(Direction),
    /// The board has at most this many free cells, and some moves free more cells than others.
    Crowded(usize),
}

/// Boards that seldom arise by chance. Each exposes one common bug.
const RARE_TRAPS: [Trap; 6] = [
    Trap::CellsAgainstPoints(Left),
    Trap::CellsAgainstPoints(Up),
    Trap::Blocked(Right),
    Trap::Blocked(Up),
    Trap::Blocked(Left),
    Trap::Blocked(Down),
];
const CROWDED_TRAPS: [Trap; 3] = [Trap::Crowded(9), Trap::Crowded(6), Trap::Crowded(3)];

impl Trap {
    fn is_set_on(self, cells: &Cells) -> bool {
        match self {
            Trap::CellsAgainstPoints(direction) => frees_more_but_scores_less(cells, direction),
            Trap::Blocked(direction) => {
                slide_cells(cells, direction).is_none() && !has_merge(cells)
            }
            Trap::Crowded(most_free) => free_cells(cells) <= most_free && has_real_choice(cells),
        }
    }
}

/// Each launch of a program that never sleeps takes a processor, so there are fewer of them.
pub fn launch_count(context: &Context) -> u64 {
    if context.interface.profile.is_busy { 2 } else { PARALLEL_WAITS }
}

/// Tests this launch's share of the traps: for each, plays to such a board and awaits the automatic move.
pub fn wait_in_games(context: &Context, nth_launch: u64) {
    let mut random = Random::seed_from_u64(nth_launch);
    let repeats = launch_count(context).div_ceil(LAUNCHES_FOR_A_REPEAT) as usize;
    let traps = RARE_TRAPS.repeat(repeats).into_iter().chain(CROWDED_TRAPS.into_iter().cycle());
    let traps = traps.take(WAITS_WANTED).skip(nth_launch as usize);
    let mut game = None;
    // False if a move should have come and did not, or if the program could not be followed.
    let mut wait_on = |trap| {
        let result = context.retry_if_busy(|| {
            let mut launch = find_board(context, game.take(), trap, &mut random)?;
            let step = wait(&mut launch)?;
            game = play_on(launch, &step, &mut random);
            Ok(step)
        });
        result.is_ok_and(|step| has_changed(&step))
    };
    for trap in traps.step_by(launch_count(context) as usize) {
        if !context.clock.is_in_first_half() && context.seen().has_least_cases(Check::AutoMove) {
            break;
        }
        if !may_wait(context) || !wait_on(trap) {
            return;
        }
    }
    // The check needs one `CellsAgainstPoints` board to hold. A slow program may not have reached one yet.
    if may_wait(context) && !context.seen().has_tried_cells_against_points {
        wait_on(Trap::CellsAgainstPoints(Left));
    }
}

fn may_wait(context: &Context) -> bool {
    context.may_launch() && !context.seen().has_failed(Check::AutoMove)
}

/// Plays one move after an automatic one. If that works, any text that came with the automatic move was not a
/// win or loss message. None if this game can't go on.
fn play_on<'a>(mut launch: Launch<'a>, step: &Step, random: &mut Random) -> Option<Launch<'a>> {
    if !has_changed(step) || launch.read_afresh() == Progress::Over {
        return None;
    }
    let direction = legal_moves(&launch.game.cells).choose(random)?.direction;
    matches!(launch.play(direction), Ok(Progress::GoesOn)).then_some(launch)
}

/// Waits for an automatic move before any move key, since some programs start their timer only at a key.
pub fn wait_in_new_game(context: &Context) {
    // A fault must be seen twice.
    for _ in 0..2 {
        let wait_once = || wait(&mut Launch::start(context, Aim::AutoMove)?);
        if !may_wait(context)
            || !context.retry_if_busy(wait_once).is_ok_and(|step| !has_changed(&step))
        {
            return;
        }
    }
}

fn has_changed(step: &Step) -> bool {
    step.result.cells != Some(step.before.cells)
}

/// Plays until the board is of the kind that `trap` describes, continuing `game` if there is one. If that
/// takes too long, it accepts any board on which some moves free more cells than others.
fn find_board<'a>(
    context: &'a Context,
    mut game: Option<Launch<'a>>,
    trap: Trap,
    random: &mut Random,
) -> Result<Launch<'a>, Stop> {
    let time_to_spare = context.clock.time_left() * 2 / 3;
    let mut moves = 0;
    let mut stops = 0;
    loop {
        let mut launch = match game.take() {
            Some(launch) => launch,
            None => Launch::start(context, Aim::AutoMove)?,
        };
        moves += 1;
        match towards(trap, &launch, random).map(|direction| launch.play(direction)) {
            Some(Ok(Progress::GoesOn)) => {}
            Some(Err(stop)) if stops == MOST_STOPS => return Err(stop),
            Some(Err(stop)) => {
                stops += usize::from(!stop.is_ordinary_exit());
                continue;
            }
            Some(Ok(Progress::Over)) | None => continue,
        }
        let has_searched =
            moves > MOST_MOVES_TO_FIND_A_BOARD || context.clock.time_left() < time_to_spare;
        let is_wanted = |cells: &Cells| {
            let is_telling = trap.is_set_on(cells) && !context.seen().may_misjudge(cells);
            leaves_room(cells) && (is_telling || (has_searched && has_real_choice(cells)))
        };
        // The board is read again, since its new tile was seen only for a moment.
        if is_wanted(&launch.game.cells) {
            if launch.read_afresh() == Progress::Over {
                continue;
            }
            if launch.game.is_sure() && is_wanted(&launch.game.cells) {
                return Ok(launch);
            }
        }
        game = Some(launch);
    }
}

/// Whether the right automatic move leaves a cell free after its new tile, so that it can't end the
/// game.
fn leaves_room(cells: &Cells) -> bool {
    legal_moves(cells).iter().any(|slid| free_cells(&slid.cells) >= 2)
}

/// The move that is likeliest to lead to a board of the kind `trap`. Among equals it takes the one that
/// scores least, since most traps need pairs that have not merged yet.
fn towards(trap: Trap, launch: &Launch, random: &mut Random) -> Option<Direction> {
    let cells = &launch.game.cells;
    let mut moves = legal_moves(cells);
    moves.shuffle(random);
    let best = moves.into_iter().max_by_key(|slid| {
        let works = !launch.context.seen().lines.is_broken(cells, slid.direction);
        let next_boards = with_new_tile(&slid.cells);
        let traps_set = next_boards.iter().filter(|next| trap.is_set_on(next)).count();
        (works, 100 * traps_set / next_boards.len().max(1), Reverse(slid.gain))
    });
    best.map(|slid| slid.direction)
}

/// Types nothing until the board changes, or until the program has had `LONGEST_WAIT` to move.
fn wait(launch: &mut Launch) -> Result<Step, Stop> {
    launch.record(Action::Wait, |launch, step| {
        let context = launch.context;
        let cells = step.before.cells;
        // A busy loop's processor time is known only after it ends, so such a program gets all the time left.
        let is_busy = context.interface.profile.is_busy;
        let started_at = Instant::now();
        step.result.cells = Some(cells);
        while step.waited < LONGEST_WAIT || (is_busy && context.clock.stop().is_none()) {
            let has_drawn = launch.watcher.terminal.poll(LONGEST_POLL)?;
            let Emulator { looked_at, last_key_at, .. } = launch.watcher.terminal;
            step.waited = looked_at.saturating_duration_since(started_at);
            if has_drawn && launch.watcher.read().cells != Some(cells) {
                // The board may only be hidden for a moment, while it is drawn again.
                let time_to_believe = launch.time_to_keep_still();
                launch.watcher.watch(step, |frame| match frame.cells {
                    Some(got) if got == cells => Some(LONGEST_POLL),
                    Some(got) if is_one_move_later(&cells, &got) => Some(time_to_believe),
                    _ => None,
                })?;
            }
            if has_changed(step) {
                step.waited = looked_at.saturating_duration_since(last_key_at);
                launch.watcher.look_around(step);
                return Ok(());
            }
        }
        if is_busy {
            // The program's timer may count processor time, so count only the time for which it ran.
            let terminal = &mut launch.watcher.terminal;
            let share = terminal.kill().div_duration_f32(terminal.started_at.elapsed());
            step.waited = step.waited.mul_f32(share.min(1.0));
        }
        Ok(())
    })
}
