//! How much time a plan (see `plans`) has left to play. Time lost to a busy machine doesn't count, so under
//! load a plan takes longer but still tests as much.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::compare::stop::Stop;

pub const USUAL_PLAYING_TIME: Duration = Duration::from_secs(100);
/// However busy the machine is, the plans end after this much real time.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(300);

#[derive(Clone)]
pub struct Clock {
    started_at: Instant,
    playing_time: Duration,
    time_limit: Duration,
    /// The time that was lost to a busy machine.
    pub delay: Cell<Duration>,
}

impl Clock {
    /// `time_limit` is the user's `--time-limit`.
    pub fn start(time_limit: Option<Duration>) -> Clock {
        Clock {
            started_at: Instant::now(),
            playing_time: time_limit.unwrap_or(USUAL_PLAYING_TIME),
            time_limit: time_limit.unwrap_or(USUAL_TIME_LIMIT),
            delay: Cell::default(),
        }
    }

    pub fn real_time(&self) -> Duration {
        self.started_at.elapsed()
    }

    pub fn time_left(&self) -> Duration {
        (self.playing_time + self.delay.get()).saturating_sub(self.real_time())
    }

    /// A plan tests all it can in the first half of its time, and then only finishes undecided checks.
    pub fn is_in_first_half(&self) -> bool {
        self.time_left() > self.playing_time / 2
    }

    /// Why the plan must end now. None if it may go on.
    pub fn stop(&self) -> Option<Stop> {
        if self.real_time() < self.time_limit && !self.time_left().is_zero() {
            None
        } else if self.is_in_first_half() {
            Some(Stop::Overloaded)
        } else {
            Some(Stop::OutOfTime)
        }
    }
}

#[test]
fn lost_time_is_given_back_up_to_the_limit_and_then_the_machine_is_blamed() {
    let stop_after = |real_time, delay| {
        // Hours, so that the time that this test takes makes no difference.
        let hours = |count: u64| Duration::from_secs(3600 * count);
        let playing_time = hours(100);
        let time_limit = hours(300);
        let started_at = Instant::now() - hours(real_time);
        Clock { started_at, playing_time, time_limit, delay: hours(delay).into() }.stop()
    };
    assert!(stop_after(99, 0).is_none() && stop_after(250, 200).is_none());
    assert!(matches!(stop_after(101, 0), Some(Stop::OutOfTime)));
    assert!(matches!(stop_after(301, 220), Some(Stop::OutOfTime)));
    assert!(matches!(stop_after(301, 280), Some(Stop::Overloaded)));
}
