//! Checks any program against the assignment, by playing it and reading its screen.
//!
//! 1. `discovery` finds how to start a game, which keys move, and where the board and score are.
//! 2. The `plans` play several launches side by side. Each `launch` records what it sees as an
//!    `observation`. A running tally of what has been tried so far steers the play.
//! 3. `judge` turns all the observations into the report, starting afresh. It is a pure function.

mod busy_loop;
mod clock;
mod context;
mod discovery;
mod effect;
mod end_screen;
mod judge;
mod launch;
mod layout;
mod lines;
mod message;
mod navigation;
mod observation;
mod plans;
mod rules;
mod watch;
mod words;

pub use discovery::Unreadable;

use std::time::Duration;

use super::stop::Stop;
use super::{MoveKeys, Program, Report, Suite};
use crate::interrupt::is_interrupted;
use context::Context;
use plans::{games, idle, menus};

/// How many launches explore the moves at once. They use the seeds from 0 up to this number.
const PARALLEL_GAMES: u64 = 2;

/// What the user has said about the program.
pub struct PlayOptions {
    pub start_keys: Option<Vec<String>>,
    pub move_keys: Option<MoveKeys>,
    pub menu_key: Option<String>,
    /// The user's `--time-limit`. No step is begun after this much time.
    pub time_limit: Option<Duration>,
}

pub fn check(
    program: &Program,
    options: &PlayOptions,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<Report, Unreadable> {
    progress("Looking for the board...");
    let interface = discovery::discover(program, options);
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

    let context = Context::new(program, options, &interface);
    let plans: [&(dyn Fn(&Context) + Sync); 6] = [
        &|context| {
            context.in_parallel(PARALLEL_GAMES, games::explore);
            progress("Tried the moves.");
            context.in_parallel(PARALLEL_GAMES, games::play_to_win);
        },
        &|context| {
            let unused_seed = PARALLEL_GAMES;
            games::play_to_win(context, unused_seed);
            progress("Played for a win.");
        },
        &|context| {
            context.in_parallel(idle::launch_count(context), idle::wait_in_games);
            progress("Waited for the automatic move.");
        },
        &idle::wait_in_new_game,
        &menus::resume_before_any_game,
        &|context| {
            menus::try_items(context);
            progress("Tried the menu.");
        },
    ];
    context.in_parallel(plans.len() as u64, |context, nth| plans[nth as usize](context));
    // A fault seen only once doesn't fail a check. Play more games to see whether such faults come again.
    context.in_parallel(PARALLEL_GAMES, |context, seed| {
        games::repeat_faults(context, PARALLEL_GAMES + seed)
    });

    let usual_text = context.usual_text().clone();
    let observations = context.into_observations();
    let mut stops = observations.iter().filter_map(|launch| launch.steps.last()?.stop.as_ref());
    if let Some(stop) = stops.find(|stop| stop.is_machine_trouble()) {
        return Err(Unreadable::from(stop.clone()));
    }
    Ok(judge::judge(observations, &usual_text, &interface.profile))
}
