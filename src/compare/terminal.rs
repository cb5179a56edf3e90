//! One launch of the program under test: the keys that go in, and the screen that comes out.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{fmt, io, mem};

use nix::sys::signal::Signal;
use tempfile::TempDir;

use super::keys::name_of;
use super::program::Program;
use super::pty::{self, Look, Process, in_xterm};
use crate::player::is_printable;

/// Set by Ctrl-C. Every wait then ends, so that each process is killed and each copy removed.
pub static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A program that leaves a key unread for this long has hung.
const HANG_TIMEOUT: Duration = Duration::from_secs(12);
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// A program defines its colours within its first bytes.
const OUTPUT_KEPT: usize = 1 << 16;
const KEYS_SHOWN: usize = 12;

/// The characters on a screen.
pub type Rows = Vec<Vec<char>>;

/// Why a launch could not go on. Its text follows "The program ".
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    CannotStart(io::ErrorKind),
    /// With the keys that led to it.
    Ended(ExitStatus, String),
    Hung {
        is_printing: bool,
        keys: String,
    },
    /// It is not on the screen that was needed.
    Astray(&'static str),
    /// This machine was too slow to keep ahead of the program's idle timer.
    Busy,
    Interrupted,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Stop::CannotStart(cause) => write!(f, "can't be started: {cause}"),
            Stop::Ended(status, keys) => match status.signal().map(Signal::try_from) {
                Some(Ok(signal)) => write!(f, "crashed ({signal}) {keys}"),
                _ => write!(f, "exited with status {} {keys}", status.code().unwrap_or_default()),
            },
            Stop::Hung { is_printing: false, keys } => write!(f, "hangs, and reads no key, {keys}"),
            Stop::Hung { keys, .. } => write!(f, "prints without end, and reads no key, {keys}"),
            Stop::Astray(what) => f.write_str(what),
            Stop::Busy => f.write_str("could not be followed, because this machine is too busy"),
            Stop::Interrupted => f.write_str("was not followed to the end, because of Ctrl-C"),
        }
    }
}

impl Stop {
    pub fn is_crash_or_hang(&self) -> bool {
        match self {
            Stop::Ended(status, _) => status.signal().is_some(),
            Stop::Hung { .. } => true,
            _ => false,
        }
    }
}

pub struct Terminal {
    process: Process,
    screen: avt::Vt,
    decoder: encoding_rs::Decoder,
    unread: Vec<u8>,
    first_output: Vec<u8>,
    keys: Vec<String>,
    started_at: Instant,
    pub last_key_at: Instant,
    last_output_at: Instant,
    /// Dropped after the process.
    folder: Option<TempDir>,
}

impl Terminal {
    /// Starts the program in a copy of its folder, which is its home too.
    pub fn in_copy(program: &Program, size: (u16, u16)) -> Result<Terminal, Stop> {
        let folder = program.copy_folder().map_err(|error| Stop::CannotStart(error.kind()))?;
        let mut command = Command::new(folder.path().join(&program.name));
        command.args(&program.arguments).current_dir(&folder).env("PWD", folder.path());
        command
            .env("HOME", folder.path())
            .env_remove("XDG_DATA_HOME")
            .env_remove("XDG_CONFIG_HOME");
        let mut terminal = Terminal::start(command, size)?;
        terminal.folder = Some(folder);
        Ok(terminal)
    }

    pub fn start(command: Command, size: (u16, u16)) -> Result<Terminal, Stop> {
        let process = Process::start(in_xterm(command), size, true);
        let now = Instant::now();
        Ok(Terminal {
            process: process.map_err(|error| Stop::CannotStart(error.kind()))?,
            screen: avt::Vt::builder()
                .size(size.0.into(), size.1.into())
                .scrollback_limit(0)
                .build(),
            decoder: encoding_rs::UTF_8.new_decoder(),
            unread: Vec::new(),
            first_output: Vec::new(),
            keys: Vec::new(),
            started_at: now,
            last_key_at: now,
            last_output_at: now,
            folder: None,
        })
    }

    /// Types keys, and does not wait for them to be read.
    pub fn send(&mut self, keys: &str) -> Result<(), Stop> {
        self.keys.push(name_of(keys));
        self.last_key_at = Instant::now();
        let bytes = if self.wants_keypad() { keys.into() } else { keys.replace("\x1bO", "\x1b[") };
        self.process.write(bytes.as_bytes(), &mut self.unread).map_err(|_| self.hang())
    }

    /// Types keys, and waits until the program has read them.
    pub fn press(&mut self, keys: &str) -> Result<(), Stop> {
        self.send(keys)?;
        while self.has_unread_keys() {
            self.poll()?;
        }
        Ok(())
    }

    /// Draws the next piece of output. False if none came in a moment.
    pub fn poll(&mut self) -> Result<bool, Stop> {
        self.poll_for(POLL_INTERVAL)
    }

    pub fn poll_for(&mut self, wait: Duration) -> Result<bool, Stop> {
        if INTERRUPTED.load(Ordering::Relaxed) {
            return Err(Stop::Interrupted);
        }
        if self.last_key_at.elapsed() > HANG_TIMEOUT && self.has_unread_keys() {
            return Err(self.hang());
        }
        // Asking first means that all a program wrote before it ended is drawn.
        let exit = self.process.exit();
        if !self.process.read(wait, &mut self.unread) && self.unread.is_empty() {
            return exit.map_or(Ok(false), |exit| Err(Stop::Ended(exit.status, self.after_keys())));
        }
        let bytes = mem::take(&mut self.unread);
        let mut text = String::with_capacity(3 * bytes.len() + 4);
        let _ = self.decoder.decode_to_string(&bytes, &mut text, false);
        self.screen.feed_str(&text);
        if self.first_output.len() < OUTPUT_KEPT {
            self.first_output.extend(bytes);
        }
        self.last_output_at = Instant::now();
        Ok(true)
    }

    /// Goes on drawing for a while.
    pub fn pause(&mut self, time: Duration) -> Result<(), Stop> {
        let end = Instant::now() + time;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            // The program's exit does not end a wait for output.
            self.poll_for(left.min(20 * POLL_INTERVAL))?;
        }
        Ok(())
    }

    /// Whether the condition came true in time.
    pub fn wait_until(
        &mut self,
        timeout: Duration,
        condition: impl Fn(&Terminal) -> bool,
    ) -> Result<bool, Stop> {
        let mut clock = Clock::start();
        let mut has_drawn = true;
        while !(has_drawn && condition(self)) {
            if clock.tick() > timeout {
                return Ok(false);
            }
            has_drawn = self.poll_for(10 * POLL_INTERVAL)?;
        }
        Ok(true)
    }

    /// Waits until some part of the screen has kept still for `quiet`, or for four times that.
    pub fn settle<T: PartialEq>(
        &mut self,
        quiet: Duration,
        part: impl Fn(&Terminal) -> T,
    ) -> Result<(), Stop> {
        let mut clock = Clock::start();
        let (mut last, mut changed_at) = (part(self), Duration::ZERO);
        while clock.tick() < (changed_at + quiet).min(4 * quiet) {
            self.pause(5 * POLL_INTERVAL)?;
            let now = part(self);
            if now != last {
                (last, changed_at) = (now, clock.tick());
            }
        }
        Ok(())
    }

    pub fn has_unread_keys(&self) -> bool {
        self.process.has_unread_keys()
    }

    /// Whether the program has asked for the arrow keys, as curses' `keypad` does.
    pub fn wants_keypad(&self) -> bool {
        self.screen.cursor_key_app_mode()
    }

    pub fn shows_cursor(&self) -> bool {
        self.screen.cursor().visible
    }

    pub fn rows(&self) -> Rows {
        self.screen.view().map(|row| row.cells().iter().map(avt::Cell::char).collect()).collect()
    }

    pub fn styled_rows(&self) -> Vec<Vec<avt::Cell>> {
        self.screen.view().map(|row| row.cells().to_vec()).collect()
    }

    pub fn looks(&self) -> Vec<Vec<Look>> {
        pty::looks(&self.screen, &self.first_output)
    }

    /// The rows that hold anything, safe to print.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for row in self.rows() {
            let line: String = row.into_iter().filter(|&c| is_printable(c)).collect();
            if line.contains(|c: char| c.is_ascii_graphic() || c.is_alphanumeric()) {
                text = text + line.trim_end() + "\n";
            }
        }
        text
    }

    /// Kills the program. Gives the processor time that it used, and the time that it ran for.
    pub fn kill(mut self) -> (Duration, Duration) {
        let used = self.process.kill().map_or(Duration::ZERO, |exit| exit.processor_time);
        (used, self.started_at.elapsed())
    }

    fn hang(&self) -> Stop {
        let is_printing = self.last_output_at.elapsed() < Duration::from_secs(1);
        Stop::Hung { is_printing, keys: self.after_keys() }
    }

    fn after_keys(&self) -> String {
        match self.keys.len().checked_sub(KEYS_SHOWN) {
            _ if self.keys.is_empty() => "at its start".into(),
            None | Some(0) => format!("after the keys {}", self.keys.join(" ")),
            Some(earlier) => {
                format!("after {} keys, ending {}", self.keys.len(), self.keys[earlier..].join(" "))
            }
        }
    }
}

/// Counts only the time in which we were looking. If a busy machine keeps us from running, the
/// program has probably not run either.
pub struct Clock {
    last_tick: Instant,
    counted: Duration,
}

impl Clock {
    const LONGEST_TICK: Duration = Duration::from_millis(25);

    pub fn start() -> Clock {
        Clock { last_tick: Instant::now(), counted: Duration::ZERO }
    }

    /// The time counted so far.
    pub fn tick(&mut self) -> Duration {
        let now = Instant::now();
        self.counted += (now - self.last_tick).min(Clock::LONGEST_TICK);
        self.last_tick = now;
        self.counted
    }
}
