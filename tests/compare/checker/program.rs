//! The program under test on its terminal, and how to know that it has finished with a key.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;

use crate::support::player::Player;
use crate::support::pty::{Control, Pty, in_xterm};

/// The C program needs 25 rows.
const SIZE: (u16, u16) = (80, 30);
const PATIENCE: Duration = Duration::from_secs(7);
/// After a pause this long, the program may have moved by itself.
const LONGEST_PAUSE: Duration = Duration::from_millis(3500);
const MOMENT: Duration = Duration::from_micros(500);
/// A word that is no command in the game, and two keys that mean nothing in a menu or an ending.
const HARMLESS_WORD: &str = "x ";

pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
}

/// Why a scene could not go on.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// It would not start, crashed or exited.
    Ended(String),
    Hung(String),
    /// It is not on the screen that the scene needs.
    Astray(String),
    /// This machine was too slow to keep ahead of the program's idle timer.
    Busy,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Stop::Ended(what) | Stop::Hung(what) | Stop::Astray(what) => f.write_str(what),
            Stop::Busy => f.write_str("could not be followed, because this machine is too busy"),
        }
    }
}

pub struct Terminal {
    pub pty: Pty,
    /// When the program's idle timer was last restarted, at the earliest.
    pub last_key_at: Instant,
    /// What it was last doing, for a message.
    pub moment: String,
}

impl Terminal {
    /// Starts the program, and waits for its first screen.
    pub fn start(program: &Program, folder: &Player, time_zone: &str) -> Result<Terminal, Stop> {
        let mut command = in_xterm(Command::new(&program.path));
        command.args(&program.arguments).current_dir(&folder.0).env("TZ", time_zone);
        let pty = Pty::try_start(command, SIZE, Control::Signals)
            .map_err(|error| Stop::Ended(format!("can't be started: {error}")))?;
        let mut terminal =
            Terminal { pty, last_key_at: Instant::now(), moment: "at its start".into() };
        terminal.wait_for("shows no menu", |pty| !pty.text().trim().is_empty())?;
        terminal.finish_frame()?;
        Ok(terminal)
    }

    /// Types a command, and waits until the screen shows all that came of it.
    pub fn type_keys(&mut self, keys: &str) -> Result<(), Stop> {
        let previous_key_at = self.last_key_at;
        self.moment = format!("after the keys {keys:?}");
        self.send(keys)?;
        self.finish_frame()?;
        if previous_key_at.elapsed() > LONGEST_PAUSE { Err(Stop::Busy) } else { Ok(()) }
    }

    /// Waits until the program has read the keys. The C program loses commands that come together.
    pub fn send(&mut self, keys: &str) -> Result<(), Stop> {
        self.last_key_at = Instant::now();
        self.pty.send(keys);
        self.wait_for("hangs: it reads no keys", |pty| !pty.has_unread_keys())
    }

    /// A program reads the next word only when it has drawn the result of the last. So this needs
    /// no guess at how long drawing takes, and works when nothing is meant to happen.
    pub fn finish_frame(&mut self) -> Result<(), Stop> {
        self.send(HARMLESS_WORD)?;
        self.wait_for("hangs: it never stops drawing", |pty| !pty.draw_next(Duration::ZERO))
    }

    /// Whether the condition came true before patience ran out.
    pub fn watch(&mut self, mut condition: impl FnMut(&mut Pty) -> bool) -> Result<bool, Stop> {
        let deadline = Instant::now() + PATIENCE;
        while !condition(&mut self.pty) {
            if self.pty.has_exited() {
                return Err(self.how_it_ended());
            }
            if Instant::now() > deadline {
                return Ok(false);
            }
            self.pty.draw_next(MOMENT);
        }
        Ok(true)
    }

    /// Chooses Quit. True if the program then exits with status 0.
    pub fn quit(&mut self) -> Result<bool, Stop> {
        self.moment = "at Quit".into();
        self.pty.send("\r");
        let deadline = Instant::now() + PATIENCE;
        while !self.pty.has_exited() {
            if Instant::now() > deadline {
                return Err(Stop::Hung("does not exit at Quit".into()));
            }
            self.pty.draw_next(MOMENT);
        }
        Ok(self.pty.exit_status().success())
    }

    fn wait_for(&mut self, fault: &str, done: impl FnMut(&mut Pty) -> bool) -> Result<(), Stop> {
        if self.watch(done)? { Ok(()) } else { Err(Stop::Hung(format!("{fault} {}", self.moment))) }
    }

    fn how_it_ended(&mut self) -> Stop {
        let status = self.pty.exit_status();
        let how = match status.signal().and_then(|number| Signal::try_from(number).ok()) {
            Some(signal) => format!("crashed ({signal})"),
            None => format!("exited with status {}", status.code().unwrap_or_default()),
        };
        Stop::Ended(format!("{how} {}", self.moment))
    }
}
