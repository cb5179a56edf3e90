//! All that the screens need from outside: the terminal, the clock and the solver's thread. Tests
//! replace it with a fake.

use std::io;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use chrono::{Local, NaiveDateTime, Timelike};

use super::worker::{Job, spawn_worker};
use crate::mode::Mode;
use crate::term::{Terminal, TerminalEvent};
use crate::view::Palette;
use crate::view::canvas::{Canvas, Extent};
use crate::view::style::Abilities;

/// The current time, by both the monotonic clock (for timers) and the wall clock (for display).
#[derive(Clone, Copy, Debug)]
pub struct Now {
    pub instant: Instant,
    pub wall: NaiveDateTime,
}

impl Now {
    pub fn next_second(self) -> Instant {
        // During a leap second, chrono's nanoseconds go above one billion.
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
    fn show(&mut self, canvas: Canvas, palette: &Palette);
    fn wait(&mut self, deadline: Option<Instant>) -> Vec<TerminalEvent>;
    fn suspend(&mut self) -> Vec<TerminalEvent>;
    fn waker(&self) -> Waker;
    /// Runs `job` on the solver's thread, so that keys still work. When the job ends, `wait` returns.
    fn run_on_worker(&self, job: Job);
}

pub struct RealConsole {
    terminal: Terminal,
    worker: Sender<Job>,
}

impl RealConsole {
    pub fn open(mode: Mode) -> io::Result<RealConsole> {
        let terminal = Terminal::open(mode)?;
        Ok(RealConsole { worker: spawn_worker(terminal.waker())?, terminal })
    }
}

impl Console for RealConsole {
    fn instant(&self) -> Instant {
        Instant::now()
    }

    fn wall_clock(&self) -> NaiveDateTime {
        Local::now().naive_local()
    }

    fn extent(&self) -> Extent {
        self.terminal.extent()
    }

    fn abilities(&self) -> Abilities {
        self.terminal.abilities()
    }

    fn show(&mut self, canvas: Canvas, palette: &Palette) {
        self.terminal.show(canvas, palette);
    }

    fn wait(&mut self, deadline: Option<Instant>) -> Vec<TerminalEvent> {
        self.terminal.wait(deadline)
    }

    fn suspend(&mut self) -> Vec<TerminalEvent> {
        self.terminal.suspend()
    }

    fn waker(&self) -> Waker {
        Box::new(self.terminal.waker())
    }

    fn run_on_worker(&self, job: Job) {
        self.worker.send(job).expect("the worker lasts as long as its sender");
    }
}
