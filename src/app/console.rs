//! All that the screens need of the world outside, so that tests can put a made-up one there.

use std::panic::{self, AssertUnwindSafe};
use std::thread;
use std::time::{Duration, Instant};

use chrono::{Local, NaiveDateTime, Timelike};

use crate::term::{Event, Terminal};
use crate::view::canvas::{Canvas, Extent};
use crate::view::style::{Abilities, Tint};

/// One instant, by the clock that timers use and by the one on the wall.
#[derive(Clone, Copy, Debug)]
pub struct Now {
    pub instant: Instant,
    pub wall: NaiveDateTime,
}

impl Now {
    pub fn next_second(self) -> Instant {
        // A leap second counts its nanoseconds past the billion.
        let gone = Duration::from_nanos((self.wall.nanosecond() % 1_000_000_000).into());
        self.instant + (Duration::from_secs(1) - gone)
    }
}

/// Ends a [`Console::wait`] from another thread.
pub type Waker = Box<dyn Fn() + Send>;

pub trait Console {
    fn instant(&self) -> Instant;
    fn wall_clock(&self) -> NaiveDateTime;
    fn extent(&self) -> Extent;
    fn abilities(&self) -> Abilities;
    fn show(&mut self, canvas: Canvas, tints: &'static [Tint]);
    fn wait(&mut self, deadline: Option<Instant>) -> Vec<Event>;
    fn suspend(&mut self) -> Vec<Event>;
    fn waker(&self) -> Waker;
    /// Runs long work without holding up the keys, and ends a wait when it is over.
    fn run_beside(&self, work: Box<dyn FnOnce() + Send>);
}

impl Console for Terminal {
    fn instant(&self) -> Instant {
        Instant::now()
    }

    fn wall_clock(&self) -> NaiveDateTime {
        Local::now().naive_local()
    }

    fn extent(&self) -> Extent {
        Terminal::extent(self)
    }

    fn abilities(&self) -> Abilities {
        Terminal::abilities(self)
    }

    fn show(&mut self, canvas: Canvas, tints: &'static [Tint]) {
        Terminal::show(self, canvas, tints);
    }

    fn wait(&mut self, deadline: Option<Instant>) -> Vec<Event> {
        Terminal::wait(self, deadline)
    }

    fn suspend(&mut self) -> Vec<Event> {
        Terminal::suspend(self)
    }

    fn waker(&self) -> Waker {
        Box::new(Terminal::waker(self))
    }

    fn run_beside(&self, work: Box<dyn FnOnce() + Send>) {
        let wake = Terminal::waker(self);
        // Whoever waits for the work notices by its channel if it panicked, or never started.
        let _ = thread::Builder::new().spawn(move || {
            let _ = panic::catch_unwind(AssertUnwindSafe(work));
            wake();
        });
    }
}
