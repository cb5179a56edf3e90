//! Checks any program against the assignment, by playing it and reading its screen.
//!
//! 1. `discovery` finds how to start a game, which keys move, and where the board and score are.
//! 2. The `plans` play several launches side by side. Each `launch` records what it sees as an
//!    `observation`. A running tally of what has been tried so far steers the play.
//! 3. `judge` turns all the observations into the report, starting afresh. It is a pure function.

mod aftermath;
mod busy_loop;
mod discovery;
mod effect;
mod judge;
mod launch;
mod layout;
mod lines;
mod message;
mod navigation;
mod observation;
mod plans;
mod rules;
mod trial;
mod watch;
mod words;

pub use discovery::Unreadable;

use std::thread;
use std::time::Duration;

use super::stop::Stop;
use super::{MoveKeys, Part, Program, Report};
use crate::interrupt::is_interrupted;
use plans::{games, idle, menus};
use trial::Trial;

/// How many launches explore the moves at once. They use the seeds from 0 up to this number.
const PARALLEL_GAMES: u64 = 2;
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(100);

/// What the user has said about the program.
pub struct Hints {
    pub start_keys: Option<Vec<String>>,
    pub move_keys: Option<MoveKeys>,
    pub menu_key: Option<String>,
    /// If this is given, no launch goes on after it.
    pub time_limit: Option<Duration>,
}

impl Hints {
    fn playing_time(&self) -> Duration {
        self.time_limit.unwrap_or(USUAL_TIME_LIMIT)
    }
}

pub fn check(
    program: &Program,
    hints: &Hints,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<Report, Unreadable> {
    progress("Looking for the board...");
    let interface = discovery::discover(program, hints);
    if is_interrupted() {
        return Ok(Report::stopped(Part::Assignment, &Stop::Interrupted));
    }
    let interface = interface?;
    let keys = interface.profile.keys.names();
    progress(&format!("Found it. The keys that move are {keys}. Playing..."));

    let trial = Trial::new(program, hints, &interface);
    thread::scope(|scope| {
        scope.spawn(|| {
            in_parallel(PARALLEL_GAMES, |seed| games::explore(&trial, seed));
            progress("Tried the moves.");
            in_parallel(PARALLEL_GAMES, |seed| games::play_to_win(&trial, seed));
        });
        scope.spawn(|| {
            let unused_seed = PARALLEL_GAMES;
            games::play_to_win(&trial, unused_seed);
            progress("Played for a win.");
        });
        scope.spawn(|| {
            in_parallel(idle::launch_count(&trial), |nth| idle::wait_in_games(&trial, nth));
            progress("Waited for the automatic move.");
        });
        scope.spawn(|| idle::wait_in_new_game(&trial));
        scope.spawn(|| menus::resume_before_any_game(&trial));
        scope.spawn(|| {
            menus::try_items(&trial);
            progress("Tried the menu.");
        });
    });
    // One plan may have met a fault once, after the plan that could repeat it had finished.
    in_parallel(PARALLEL_GAMES, |seed| games::repeat_faults(&trial, PARALLEL_GAMES + seed));

    let usual_text = trial.usual_text().clone();
    Ok(judge::judge(trial.into_observations(), &usual_text, &interface.profile))
}

/// Runs `work` with each number below `count`, and waits for all of them.
fn in_parallel(count: u64, work: impl Fn(u64) + Sync) {
    thread::scope(|scope| {
        for nth in 0..count {
            let work = &work;
            scope.spawn(move || work(nth));
        }
    });
}
