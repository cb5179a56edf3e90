//! What the launches of one run share.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Hints;
use super::discovery::Interface;
use super::judge::Tally;
use super::message::UsualText;
use super::observation::Observation;
use crate::compare::cells::Cells;
use crate::compare::stop::{self, Stop};
use crate::compare::{Check, Program};
use crate::interrupt::is_interrupted;

/// With less time left than this, a new launch would show too little.
const SHORTEST_LAUNCH: Duration = Duration::from_secs(20);
/// A game that has not made this tile in the usual time is stuck, or far too slow.
const PROMISING_TILE: i64 = 64;
/// A win takes about 1,000 moves, so this allows a second for each.
const LONGEST_GAME: Duration = Duration::from_secs(1200);

pub struct Trial<'a> {
    pub program: &'a Program,
    pub hints: &'a Hints,
    pub interface: &'a Interface,
    started_at: Instant,
    observations: Mutex<Vec<Observation>>,
    seen: Mutex<Tally>,
    usual_text: Mutex<UsualText>,
}

impl<'a> Trial<'a> {
    pub fn new(program: &'a Program, hints: &'a Hints, interface: &'a Interface) -> Trial<'a> {
        let (observations, seen) = Default::default();
        let (started_at, usual_text) = (Instant::now(), Mutex::new(interface.usual_text.clone()));
        Trial { program, hints, interface, started_at, observations, seen, usual_text }
    }

    /// What has been seen so far. It only steers the play: the report is made from the observations.
    pub fn seen(&self) -> MutexGuard<'_, Tally> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What any launch has shown so far while a game went on.
    pub fn usual_text(&self) -> MutexGuard<'_, UsualText> {
        self.usual_text.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn keep(&self, observation: Observation) {
        self.observations.lock().unwrap_or_else(PoisonError::into_inner).push(observation);
    }

    pub fn into_observations(self) -> Vec<Observation> {
        self.observations.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn time_left(&self) -> Duration {
        self.hints.playing_time().saturating_sub(self.started_at.elapsed())
    }

    /// Whether a game that is played to win may go on when the usual time is up. A program that
    /// pauses at each move needs minutes to reach 2048.
    pub fn allows_overtime(&self, cells: &Cells) -> bool {
        let is_on_its_way = cells.iter().any(|&tile| tile >= PROMISING_TILE);
        let is_needed = is_on_its_way && !self.seen().is_decided(Check::Win);
        is_needed && self.hints.time_limit.is_none() && self.started_at.elapsed() < LONGEST_GAME
    }

    /// The second half of the time is only for checks that have no verdict yet.
    pub fn is_in_first_half(&self) -> bool {
        self.started_at.elapsed() < self.time_left()
    }

    pub fn may_launch(&self) -> bool {
        self.time_left() > SHORTEST_LAUNCH && !is_interrupted()
    }

    /// Starts a piece of work again whenever a busy machine spoils it, while there is time.
    pub fn retry_if_busy<T>(&self, work: impl FnMut() -> Result<T, Stop>) -> Result<T, Stop> {
        stop::retry_if_busy(|| self.may_launch(), work)
    }
}
