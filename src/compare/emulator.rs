//! A terminal emulator with the program under test in it: keys go in, and a screen comes out.

use std::mem;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use super::keys::name_of;
use super::program::Program;
use super::pty::{self, Look, Process, in_xterm};
use super::scratch::ScratchFolder;
use super::stop::{Stop, last_lines};
use crate::player::is_printable;

/// Set by Ctrl-C. Every wait then ends, so that each process is killed and each copy removed.
pub static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A program that leaves a key unread for this long has hung.
const HANG_TIMEOUT: Duration = Duration::from_secs(12);
/// If it prints this much meanwhile, a shorter time will do.
const FLOOD_BYTES: usize = 1_000_000;
const FLOOD_TIMEOUT: Duration = Duration::from_secs(2);
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// So many of the first bytes are kept, since they define colours, and so many of the last, since
/// they may say why the program exited.
const OUTPUT_KEPT: usize = 1 << 16;
const KEYS_SHOWN: usize = 12;

/// The characters on a screen.
pub type Rows = Vec<Vec<char>>;

pub struct Emulator {
    process: Process,
    screen: avt::Vt,
    decoder: encoding_rs::Decoder,
    unread: Vec<u8>,
    first_output: Vec<u8>,
    last_output: Vec<u8>,
    bytes_since_key: usize,
    keys: Vec<String>,
    pub started_at: Instant,
    pub last_key_at: Instant,
    pub last_output_at: Instant,
    /// Dropped after the process.
    folder: Option<ScratchFolder>,
}

impl Emulator {
    /// Starts the program in a copy of its folder.
    pub fn in_copy(program: &Program, size: (u16, u16)) -> Result<Emulator, Stop> {
        let folder = program.copy_folder()?;
        let mut command = Command::new(folder.path().join(&program.path));
        command.args(&program.arguments);
        let mut terminal = Emulator::start(command, folder.path(), size)?;
        terminal.folder = Some(folder);
        Ok(terminal)
    }

    /// The folder is the program's home too, so that it leaves the user's own files alone.
    pub fn start(mut command: Command, folder: &Path, size: (u16, u16)) -> Result<Emulator, Stop> {
        command.current_dir(folder).env("PWD", folder).env("HOME", folder);
        for name in ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"] {
            command.env_remove(name);
        }
        let process = Process::start(in_xterm(command), size, true);
        let now = Instant::now();
        Ok(Emulator {
            process: process.map_err(|error| Stop::CannotStart(error.into()))?,
            screen: avt::Vt::builder()
                .size(size.0.into(), size.1.into())
                .scrollback_limit(0)
                .build(),
            decoder: encoding_rs::UTF_8.new_decoder(),
            unread: Vec::new(),
            first_output: Vec::new(),
            last_output: Vec::new(),
            bytes_since_key: 0,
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
        (self.last_key_at, self.bytes_since_key) = (Instant::now(), 0);
        let bytes = if self.wants_keypad() { keys.into() } else { keys.replace("\x1bO", "\x1b[") };
        if self.process.write(bytes.as_bytes(), &mut self.unread).is_ok() {
            return Ok(());
        }
        // The write also fails if the program has just exited. Drawing its last output finds that.
        self.pause(20 * POLL_INTERVAL)?;
        Err(self.hang())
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
        // On macOS the terminal of a program that has exited always seems to hold unread keys.
        let exit = self.process.exit();
        let timeout = if self.bytes_since_key > FLOOD_BYTES { FLOOD_TIMEOUT } else { HANG_TIMEOUT };
        if exit.is_none() && self.last_key_at.elapsed() > timeout && self.has_unread_keys() {
            return Err(self.hang());
        }
        // An exit is reported only when all that the program wrote before it has been drawn.
        if !self.process.read(wait, &mut self.unread) && self.unread.is_empty() {
            let Some(exit) = exit else { return Ok(false) };
            let (keys, last_lines) = (self.after_keys(), last_lines(&self.last_output));
            return Err(Stop::Exited { status: exit.status, keys, last_lines });
        }
        let bytes = mem::take(&mut self.unread);
        let mut text = String::with_capacity(3 * bytes.len() + 4);
        let _ = self.decoder.decode_to_string(&bytes, &mut text, false);
        self.screen.feed_str(&text);
        if self.first_output.len() < OUTPUT_KEPT {
            self.first_output.extend(&bytes);
        }
        if self.last_output.len() > 2 * OUTPUT_KEPT {
            self.last_output.drain(..OUTPUT_KEPT);
        }
        self.bytes_since_key += bytes.len();
        self.last_output.extend(bytes);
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
        condition: impl Fn(&Emulator) -> bool,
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
        part: impl Fn(&Emulator) -> T,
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

    /// Whether the screen has more than blanks and lines.
    pub fn has_text(&self) -> bool {
        self.rows().iter().flatten().any(|c| c.is_ascii_graphic() || c.is_alphanumeric())
    }

    /// The screen without its empty rows at the top and the bottom, safe to print.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for row in self.rows() {
            let line: String = row.into_iter().filter(|&c| is_printable(c)).collect();
            text = text + line.trim_end() + "\n";
        }
        text.trim_matches('\n').into()
    }

    /// Kills the program, and gives the processor time that it used.
    pub fn kill(&mut self) -> Duration {
        self.process.kill().map_or(Duration::ZERO, |exit| exit.processor_time)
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
