//! A program that runs without a terminal, under a time limit.

use std::io::{self, Write};
use std::ops::{Deref, DerefMut};
use std::process::{Child, Command, Output};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::process::spawn_lock;

/// Only a failing test runs a program for this long.
const TIME_LIMIT: Duration = Duration::from_secs(1200);

/// A child that is killed at the time limit. That ends any wait for it, and any read or write on
/// its pipes, so the test fails instead of hanging.
pub struct Running {
    child: Child,
    /// Dropping this calls off the kill.
    _timer: Sender<()>,
}

pub fn spawn(command: &mut Command) -> Running {
    spawn_for(TIME_LIMIT, command)
}

pub fn spawn_for(limit: Duration, command: &mut Command) -> Running {
    let _lock = spawn_lock();
    let child = command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let pid = Pid::from_raw(child.id() as i32);
    let name = format!("{command:?}");
    let (timer, called_off) = mpsc::channel();
    thread::spawn(move || {
        if called_off.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
            eprintln!("killed after {limit:?}: {name}");
            let _ = kill(pid, Signal::SIGKILL);
        }
    });
    Running { child, _timer: timer }
}

impl Running {
    pub fn wait_with_output(self) -> io::Result<Output> {
        self.child.wait_with_output()
    }

    /// Writes the input while it reads the output. A pipe holds little, so with one after the
    /// other, the test and the program could each wait for the other to read.
    pub fn output_for(mut self, input: &[u8]) -> Output {
        let mut stdin = self.child.stdin.take().unwrap();
        thread::scope(|scope| {
            // The write fails if the program ends before it has read everything.
            scope.spawn(move || _ = stdin.write_all(input));
            self.wait_with_output().unwrap()
        })
    }
}

impl Deref for Running {
    type Target = Child;

    fn deref(&self) -> &Child {
        &self.child
    }
}

impl DerefMut for Running {
    fn deref_mut(&mut self) -> &mut Child {
        &mut self.child
    }
}

#[test]
fn a_program_that_never_ends_is_killed() {
    let running = spawn_for(Duration::from_millis(1), Command::new("sleep").arg("60"));
    assert!(!running.wait_with_output().unwrap().status.success());
}
