//! Holds any program to the assignment, by playing it and reading its screen.
//!
//! 1. `discovery` finds how to start a game, which keys move, and where the board and score are.
//! 2. Several launches then play side by side: `games`, `idle` and `menus` each have their own aim.
//! 3. They gather `evidence`, and only a fault that is confirmed there fails a check.

mod discovery;
mod ending;
mod evidence;
mod game;
mod games;
mod idle;
mod judge;
mod layout;
mod lines;
mod menus;
mod start;
mod watch;
mod words;

pub use discovery::Unreadable;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::{MoveKeys, Program, Report};
use discovery::Interface;
use evidence::Evidence;

/// No launch goes on for longer than this.
const TIME_LIMIT: Duration = Duration::from_secs(100);
const EXPLORERS: u64 = 2;

/// What the user has said about the program.
pub struct Hints {
    pub start_keys: Option<Vec<String>>,
    pub move_keys: Option<MoveKeys>,
}

/// What all the launches share.
struct Trial<'a> {
    program: &'a Program,
    hints: &'a Hints,
    interface: Interface,
    evidence: Mutex<Evidence>,
    started_at: Instant,
}

impl Trial<'_> {
    fn evidence(&self) -> MutexGuard<'_, Evidence> {
        self.evidence.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether less than this share of the time limit has gone.
    fn is_within(&self, share: f32) -> bool {
        self.started_at.elapsed() < TIME_LIMIT.mul_f32(share)
    }
}

pub fn check(
    program: &Program,
    hints: &Hints,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<Report, Unreadable> {
    progress("Looking for the board...");
    let interface = discovery::discover(program, hints)?;
    progress(&format!("Found it. The keys that move are {}. Playing...", interface.keys.names()));
    let evidence = Mutex::default();
    let trial = &Trial { program, hints, interface, evidence, started_at: Instant::now() };

    let waits = thread::scope(|scope| {
        let waiters: Vec<_> = (0..idle::launches(trial))
            .map(|nth| scope.spawn(move || idle::wait_for_moves(trial, nth)))
            .collect();
        let explorers: Vec<_> =
            (0..EXPLORERS).map(|seed| scope.spawn(move || games::explore(trial, seed))).collect();
        scope.spawn(|| {
            menus::check(trial);
            progress("Tried the menu.");
        });
        scope.spawn(|| {
            games::try_to_win(trial);
            progress("Played for a win.");
        });
        explorers.into_iter().for_each(|explorer| drop(explorer.join()));
        progress("Tried the moves.");
        // Where moves go wrong, most games are lost, so more of them are played.
        for _ in 0..EXPLORERS {
            scope.spawn(|| games::try_to_win(trial));
        }
        let waits: Vec<_> =
            waiters.into_iter().flat_map(|waiter| waiter.join().unwrap_or_default()).collect();
        progress("Waited for the automatic move.");
        waits
    });

    let evidence = &mut trial.evidence();
    idle::judge(&waits, &trial.interface, evidence);
    ending::compare_messages(evidence);
    Ok(evidence.report(&trial.interface))
}
