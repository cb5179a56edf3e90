//! Checks any program against the assignment, by playing it and reading its screen.
//!
//! 1. `discovery` finds how to start a game, which keys move, and where the board and score are.
//! 2. The `plans` play several launches side by side. Each `launch` records what it sees as an
//!    `observation`. A running tally of what has been tried so far steers the play.
//! 3. `judge` turns all the observations into the report, starting afresh. It is a pure function.

mod aftermath;
mod busy_loop;
mod clock;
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

use std::time::Duration;

use super::stop::Stop;
use super::{MoveKeys, Program, Report, Suite};
use crate::interrupt::is_interrupted;
use plans::{games, idle, menus};
use trial::Trial;

/// How many launches explore the moves at once. They use the seeds from 0 up to this number.
const PARALLEL_GAMES: u64 = 2;

/// What the user has said about the program.
pub struct Hints {
    pub start_keys: Option<Vec<String>>,
    pub move_keys: Option<MoveKeys>,
    pub menu_key: Option<String>,
    /// If this is given, no step is begun after it.
    pub time_limit: Option<Duration>,
}

pub fn check(
    program: &Program,
    hints: &Hints,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<Report, Unreadable> {
    progress("Looking for the board...");
    let interface = discovery::discover(program, hints);
    if is_interrupted() {
        return Ok(Report::stopped(Suite::Assignment, &Stop::Interrupted));
    }
    let interface = match interface {
        Ok(interface) => interface,
        Err(Unreadable { stop: Some(Stop::Busy), .. }) => {
            return Ok(Report::stopped(Suite::Assignment, &Stop::Busy));
        }
        Err(unreadable) => return Err(unreadable),
    };
    let keys = interface.profile.keys.names();
    progress(&format!("Found it. The keys that move are {keys}. Playing..."));

    let trial = Trial::new(program, hints, &interface);
    let plans: [&(dyn Fn(&Trial) + Sync); 6] = [
        &|trial| {
            trial.in_parallel(PARALLEL_GAMES, games::explore);
            progress("Tried the moves.");
            trial.in_parallel(PARALLEL_GAMES, games::play_to_win);
        },
        &|trial| {
            let unused_seed = PARALLEL_GAMES;
            games::play_to_win(trial, unused_seed);
            progress("Played for a win.");
        },
        &|trial| {
            trial.in_parallel(idle::launch_count(trial), idle::wait_in_games);
            progress("Waited for the automatic move.");
        },
        &idle::wait_in_new_game,
        &menus::resume_before_any_game,
        &|trial| {
            menus::try_items(trial);
            progress("Tried the menu.");
        },
    ];
    trial.in_parallel(plans.len() as u64, |trial, nth| plans[nth as usize](trial));
    // One plan may have met a fault once, after the plan that could repeat it had finished.
    trial.in_parallel(PARALLEL_GAMES, |trial, seed| {
        games::repeat_faults(trial, PARALLEL_GAMES + seed)
    });

    let usual_text = trial.usual_text().clone();
    let observations = trial.into_observations();
    let mut stops = observations.iter().filter_map(|launch| launch.steps.last()?.stop.as_ref());
    if let Some(stop) = stops.find(|stop| stop.is_machine_trouble()) {
        return Err(Unreadable::from(stop.clone()));
    }
    Ok(judge::judge(observations, &usual_text, &interface.profile))
}
