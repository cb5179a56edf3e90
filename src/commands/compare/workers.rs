//! Checks several students at once, each by `2048 compare --json` in a process of its own.
//!
//! Threads would not do. Each check opens dozens of pseudo-terminals, and one process may have only
//! 256 open files on macOS, and can `select` on no more than 1,024 anywhere.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{env, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::student::{Outcome, Student};
use crate::cli::Comparison;
use crate::interrupt::{caught_signal, is_interrupted};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// When this is dropped, the checks that are under way are ended.
pub struct Workers<'a> {
    comparison: &'a Comparison,
    jobs: usize,
    /// How many students have been started.
    started: usize,
    running: Vec<Worker>,
}

struct Worker {
    /// The student's place on the command line.
    nth: usize,
    process: Child,
    /// A file, since a pipe would fill up.
    output: File,
}

impl Workers<'_> {
    pub fn new(comparison: &Comparison, jobs: usize) -> Workers<'_> {
        Workers { comparison, jobs, started: 0, running: Vec::new() }
    }

    /// Waits for the next check to end, and gives the student's place and result. None when all have
    /// ended. After Ctrl-C, no more are started.
    pub fn next_result(&mut self) -> io::Result<Option<(usize, Student)>> {
        let paths = &self.comparison.programs;
        while self.running.len() < self.jobs && self.started < paths.len() && !is_interrupted() {
            let output = tempfile::tempfile()?;
            let mut command = command_for(&paths[self.started], self.comparison)?;
            command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(Stdio::null());
            self.running.push(Worker { nth: self.started, process: command.spawn()?, output });
            self.started += 1;
        }
        while !self.running.is_empty() {
            for place in 0..self.running.len() {
                if let Some(exit) = self.running[place].process.try_wait()? {
                    let Worker { nth, mut output, .. } = self.running.remove(place);
                    output.rewind()?;
                    let student = serde_json::from_reader(io::BufReader::new(output));
                    return Ok(Some((nth, student.unwrap_or_else(|_| cut_off(&paths[nth], exit)))));
                }
            }
            // Ctrl-C reaches the workers by itself, but a `kill` of this process does not.
            if let Some(signal) = caught_signal() {
                self.signal_all(signal);
            }
            thread::sleep(POLL_INTERVAL);
        }
        Ok(None)
    }

    fn signal_all(&self, signal: Signal) {
        for worker in &self.running {
            let _ = kill(Pid::from_raw(worker.process.id() as i32), signal);
        }
    }
}

impl Drop for Workers<'_> {
    fn drop(&mut self) {
        // A worker catches this signal, ends the student's program, and removes its copies.
        self.signal_all(Signal::SIGTERM);
        for worker in &mut self.running {
            let _ = worker.process.wait();
        }
    }
}

fn command_for(path: &Path, comparison: &Comparison) -> io::Result<Command> {
    // Every field is named, so that a new option can't be forgotten here.
    let Comparison {
        build,
        program,
        arguments,
        start_keys,
        move_keys,
        menu_key,
        time_limit,
        reference,
        games,
        programs: _,
        out: _,
        jobs: _,
        screens: _,
        output: _,
    } = comparison;
    let mut command = Command::new(env::current_exe()?);
    command
        .args(["compare", "--json"])
        .args(build.then_some("--build"))
        .args(reference.then_some("--reference"));
    for (flag, value) in [
        ("--program=", program.clone().map(OsString::from)),
        ("--start-keys=", start_keys.clone().map(OsString::from)),
        ("--move-keys=", move_keys.as_ref().map(|keys| keys.names().into())),
        ("--menu-key=", menu_key.clone().map(OsString::from)),
        ("--time-limit=", time_limit.map(|seconds| seconds.to_string().into())),
        ("--games=", Some(games.to_string().into())),
    ] {
        command.args(value.map(|value| OsString::from_iter([flag.into(), value])));
    }
    command.arg(path).arg("--").args(arguments);
    Ok(command)
}

/// The result of a worker that ended before it had printed one.
fn cut_off(path: &Path, exit: ExitStatus) -> Student {
    Student {
        program: path.to_string_lossy().into(),
        status: 2,
        outcome: Outcome::Interrupted,
        seconds: 0.0,
        assignment: Vec::new(),
        reference: Vec::new(),
        error: Some(format!("{} was not checked: its checker ended ({exit})", path.display())),
    }
}
