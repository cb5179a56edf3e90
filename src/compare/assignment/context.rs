//! The state shared by the threads that play one student's program.

use std::collections::HashMap;
use std::mem::{self, Discriminant};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::PlayOptions;
use super::clock::Clock;
use super::discovery::Interface;
use super::judge::Tally;
use super::message::UsualText;
use super::observation::{Action, Observation};
use crate::compare::cells::Cells;
use crate::compare::stop::{self, Stop};
use crate::compare::{Check, Program};
use crate::interrupt::is_interrupted;

/// With less time left than this, the program is not started again, since too little could be tested.
const SHORTEST_LAUNCH: Duration = Duration::from_secs(20);
/// A game that has not made this tile in the usual time is stuck, or far too slow.
const PROMISING_TILE: i64 = 64;
/// The limit for a game that is played to win. A win takes about 1,000 moves, so each may take a second.
const LONGEST_GAME: Duration = Duration::from_secs(1200);

/// The program under test and what is known of it. Each thread has a clone, which shares all but the clock.
#[derive(Clone)]
pub struct Context<'a> {
    pub program: &'a Program,
    pub options: &'a PlayOptions,
    pub interface: &'a Interface,
    pub clock: Clock,
    observations: Arc<Mutex<Vec<Observation>>>,
    seen: Arc<Mutex<Tally>>,
    usual_text: Arc<Mutex<UsualText>>,
    /// The shortest time so far for each kind of action, such as a move or New Game.
    least_times: Arc<Mutex<HashMap<Discriminant<Action>, Duration>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Context<'a> {
    pub fn new(
        program: &'a Program,
        options: &'a PlayOptions,
        interface: &'a Interface,
    ) -> Context<'a> {
        Context {
            program,
            options,
            interface,
            clock: Clock::start(options.time_limit),
            observations: Arc::default(),
            seen: Arc::default(),
            usual_text: Arc::new(Mutex::new(interface.usual_text.clone())),
            least_times: Arc::default(),
        }
    }

    /// Runs `work` on `count` threads, numbered from 0, and waits for all of them. This clock is then given
    /// back as much time as the most delayed thread lost to a busy machine.
    pub fn in_parallel(&self, count: u64, work: impl Fn(&Context, u64) + Sync) {
        let delays = Mutex::new(Vec::new());
        thread::scope(|scope| {
            for nth in 0..count {
                let context = self.clone();
                let (work, delays) = (&work, &delays);
                scope.spawn(move || {
                    work(&context, nth);
                    lock(delays).push(context.clock.delay.get());
                });
            }
        });
        self.clock.delay.set(lock(&delays).iter().copied().max().unwrap_or_default());
    }

    /// The results so far, used only to choose what to try next. The report is judged afresh at the end.
    pub fn seen(&self) -> MutexGuard<'_, Tally> {
        lock(&self.seen)
    }

    /// The text that the program has shown during play. Such text can't be a win or loss message.
    pub fn usual_text(&self) -> MutexGuard<'_, UsualText> {
        lock(&self.usual_text)
    }

    pub fn keep(&self, observation: Observation) {
        lock(&self.observations).push(observation);
    }

    pub fn into_observations(self) -> Vec<Observation> {
        mem::take(&mut lock(&self.observations))
    }

    /// Gives the clock back the time lost to a busy machine. If the quickest move so far took 5 ms and this
    /// one took 20 ms, then 15 ms were lost.
    pub fn note_time(&self, action: Action, time: Duration) {
        let mut least_times = lock(&self.least_times);
        let least = least_times.entry(mem::discriminant(&action)).or_insert(time);
        *least = time.min(*least);
        self.clock.delay.set(self.clock.delay.get() + (time - *least));
    }

    /// Whether a game that is played to win may go on when the time is up. A program that pauses at each
    /// move needs minutes to reach 2048.
    pub fn allows_overtime(&self, cells: &Cells) -> bool {
        let is_on_its_way = cells.iter().any(|&tile| tile >= PROMISING_TILE);
        let is_needed = is_on_its_way && !self.seen().is_decided(Check::Win);
        is_needed && self.options.time_limit.is_none() && self.clock.real_time() < LONGEST_GAME
    }

    pub fn may_launch(&self) -> bool {
        self.clock.time_left() > SHORTEST_LAUNCH && !is_interrupted()
    }

    /// Starts a piece of work again whenever a busy machine spoils it, while there is time.
    pub fn retry_if_busy<T>(&self, work: impl FnMut() -> Result<T, Stop>) -> Result<T, Stop> {
        stop::retry_if_busy(|| self.may_launch(), work)
    }
}
