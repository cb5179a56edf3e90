//! Checks several students at once, each by `2048 compare --json` in a process of its own.
//!
//! Threads would not do. Each check opens dozens of pseudo-terminals, and one process may have only
//! 256 open files on macOS, and can `select` on no more than 1,024 anywhere.

use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{env, io};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::command_line::arguments_for;
use super::student::{CheckOutcome, Student};
use crate::cli::{Comparison, Output};
use crate::interrupt::{caught_signal, is_interrupted};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// When this is dropped, the checks that are under way are ended.
pub struct Workers {
    /// The options to pass to each worker: the user's, but with `--json` and without `--out`.
    comparison: Comparison,
    running: Vec<Worker>,
}

struct Worker {
    /// The student's place on the command line.
    nth: usize,
    process: Child,
    /// Reads the worker's JSON as it comes, since a pipe holds little.
    reader: JoinHandle<Option<Student>>,
}

impl Workers {
    pub fn new(comparison: &Comparison) -> Workers {
        let comparison =
            Comparison { out: None, output: Output { json: true }, ..comparison.clone() };
        Workers { comparison, running: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.running.len()
    }

    pub fn spawn(&mut self, nth: usize) -> io::Result<()> {
        let mut command = Command::new(env::current_exe()?);
        command.args(arguments_for(&self.comparison, &[&self.comparison.programs[nth]]));
        let mut process =
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let pipe = process.stdout.take();
        let reader = thread::spawn(|| serde_json::from_reader(io::BufReader::new(pipe?)).ok());
        self.running.push(Worker { nth, process, reader });
        Ok(())
    }

    /// Waits for the next check to end, and gives the student's place and result. None if no check is
    /// under way.
    pub fn next_result(&mut self) -> io::Result<Option<(usize, Student)>> {
        while !self.running.is_empty() {
            for place in 0..self.running.len() {
                if let Some(exit) = self.running[place].process.try_wait()? {
                    let Worker { nth, reader, .. } = self.running.remove(place);
                    let student = match reader.join().ok().flatten() {
                        Some(student)
                            if student.outcome != CheckOutcome::Interrupted || is_interrupted() =>
                        {
                            student
                        }
                        _ => cut_off(&self.comparison.programs[nth], exit),
                    };
                    return Ok(Some((nth, student)));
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

impl Drop for Workers {
    fn drop(&mut self) {
        // A worker catches this signal, ends the student's program, and removes its copies.
        self.signal_all(Signal::SIGTERM);
        for worker in &mut self.running {
            let _ = worker.process.wait();
        }
    }
}

/// The result of a worker that was ended before it had finished.
fn cut_off(path: &Path, exit: ExitStatus) -> Student {
    Student {
        program: path.to_string_lossy().into(),
        status: 2,
        outcome: if is_interrupted() { CheckOutcome::Interrupted } else { CheckOutcome::Killed },
        may_be_class: false,
        seconds: 0.0,
        assignment: Vec::new(),
        reference: Vec::new(),
        error: Some(format!("{} was not checked: its checker was killed ({exit})", path.display())),
    }
}
