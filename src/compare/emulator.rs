//! A terminal emulator with the program under test in it: keys go in, and a screen comes out.

use std::collections::{BTreeSet, HashSet};
use std::mem;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use super::keys::name_of;
use super::program::Program;
use super::pty::{self, Look, Process, in_xterm};
use super::scratch::ScratchFolder;
use super::stop::{Stop, last_lines};
use crate::interrupt::is_interrupted;
use crate::player::is_printable;

/// A program's idle timer runs on while a busy machine, or Ctrl-Z, keeps the checker from running.
/// If two looks at the screen are further apart than this, the program may have made moves that
/// were not seen. Every wait then ends in [`Stop::Busy`], and its step is no evidence.
const LONGEST_ABSENCE: Duration = Duration::from_secs(1);
/// A program that leaves a key unread for this long has hung.
const HANG_TIMEOUT: Duration = Duration::from_secs(12);
/// Replaces `HANG_TIMEOUT` until the program first prints text or reads a key. macOS scans each new copy of a
/// program at its first launch, one at a time, so the last of many can start very late.
const START_TIMEOUT: Duration = Duration::from_secs(60);
/// A program that prints this much while it leaves a key unread counts as hung after only `FLOOD_TIMEOUT`.
const FLOOD_BYTES: usize = 1_000_000;
const FLOOD_TIMEOUT: Duration = Duration::from_secs(2);
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// The program's exit does not end a wait for output, so no such wait is longer than this.
pub const LONGEST_POLL: Duration = Duration::from_millis(20);
/// One `poll` stops reading after this many bytes, so that it returns even if the output never ends.
const MOST_BYTES_A_LOOK: usize = 1 << 14;
/// This many bytes are kept from the start of the output, which defines the colours, and from its end, which
/// may say why the program exited.
const OUTPUT_KEPT: usize = 1 << 16;
const KEYS_SHOWN: usize = 12;

/// The characters on a screen. A row ends at its last character that is not a space.
pub type Rows = Vec<Vec<char>>;

/// A screen as the report shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Screenshot {
    /// Without its empty rows at the top and the bottom, and safe to print.
    pub text: String,
    /// Columns and rows. A program may lay out its screen by them.
    pub size: (u16, u16),
}

impl Screenshot {
    /// Such as `80x24`.
    pub fn size_name(&self) -> String {
        format!("{}x{}", self.size.0, self.size.1)
    }
}

pub struct Emulator {
    process: Process,
    screen: avt::Vt,
    size: (u16, u16),
    rows: Rows,
    /// Each distinct row that was on the screen when the output paused or when a key was typed.
    rows_shown: HashSet<Vec<char>>,
    /// The rows that have changed since they were last put in `rows_shown`.
    changed_rows: BTreeSet<usize>,
    decoder: encoding_rs::Decoder,
    unread: Vec<u8>,
    first_output: Vec<u8>,
    last_output: Vec<u8>,
    bytes_since_key: usize,
    keys: Vec<String>,
    /// Whether the program has read a key, or shown text before any was typed.
    has_started: bool,
    pub started_at: Instant,
    pub last_key_at: Instant,
    pub last_output_at: Instant,
    /// The screen includes all that the program wrote up to this time. Timeouts are measured against it, so
    /// that a wait never gives up without reading the latest output.
    pub looked_at: Instant,
    /// The working folder. It comes after `process`, so it is removed only once the process is killed.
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

    /// Starts the program in `folder`, which is also its `$HOME`, so that it leaves the user's files alone.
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
            size,
            rows: vec![Vec::new(); size.1.into()],
            rows_shown: HashSet::new(),
            changed_rows: BTreeSet::new(),
            decoder: encoding_rs::UTF_8.new_decoder(),
            unread: Vec::new(),
            first_output: Vec::new(),
            last_output: Vec::new(),
            bytes_since_key: 0,
            keys: Vec::new(),
            has_started: false,
            started_at: now,
            last_key_at: now,
            last_output_at: now,
            looked_at: now,
            folder: None,
        })
    }

    /// Types keys, and does not wait for them to be read.
    pub fn send(&mut self, keys: &str) -> Result<(), Stop> {
        self.note_rows_shown();
        // Only text from before the first key shows that the program runs. Later text may be the key's echo.
        self.has_started |=
            if self.keys.is_empty() { self.has_text() } else { !self.has_unread_keys() };
        self.keys.push(name_of(keys));
        (self.last_key_at, self.bytes_since_key) = (Instant::now(), 0);
        let bytes = if self.wants_keypad() { keys.into() } else { keys.replace("\x1bO", "\x1b[") };
        if self.process.write(bytes.as_bytes(), &mut self.unread).is_ok() {
            return Ok(());
        }
        // The write also fails if the program has just exited. Drawing its last output finds that.
        self.pause(LONGEST_POLL)?;
        Err(self.hang())
    }

    /// Types keys, and waits until the program has read them.
    pub fn press(&mut self, keys: &str) -> Result<(), Stop> {
        self.send(keys)?;
        while self.has_unread_keys() {
            self.poll(POLL_INTERVAL)?;
        }
        Ok(())
    }

    /// Draws the output that has come. False if none came within `wait`.
    pub fn poll(&mut self, wait: Duration) -> Result<bool, Stop> {
        if is_interrupted() {
            return Err(Stop::Interrupted);
        }
        let wait = wait.min(LONGEST_POLL);
        let started_at = Instant::now();
        let has_drawn = self.draw_output(wait);
        if self.looked_at.elapsed() > LONGEST_ABSENCE {
            self.looked_at = Instant::now();
            return Err(Stop::Busy);
        }
        self.looked_at = started_at;
        if matches!(has_drawn, Ok(false)) {
            self.looked_at += wait;
            // Rows are recorded only when the output has paused, since until then they may be half drawn.
            if !wait.is_zero() {
                self.note_rows_shown();
            }
        }
        has_drawn
    }

    fn draw_output(&mut self, wait: Duration) -> Result<bool, Stop> {
        // On macOS the terminal of a program that has exited always seems to hold unread keys.
        let exit = self.process.exit();
        let timeout = if self.bytes_since_key > FLOOD_BYTES {
            FLOOD_TIMEOUT
        } else if self.has_started {
            HANG_TIMEOUT
        } else {
            START_TIMEOUT
        };
        if exit.is_none() && self.last_key_at.elapsed() > timeout && self.has_unread_keys() {
            return Err(self.hang());
        }
        // An exit is reported only when all that the program wrote before it has been drawn.
        if !self.process.read(wait, &mut self.unread) && self.unread.is_empty() {
            let Some(exit) = exit else { return Ok(false) };
            let keys = self.after_keys();
            let last_lines = last_lines(&self.last_output);
            return Err(Stop::Exited { status: exit.status, keys, last_lines });
        }
        while self.unread.len() < MOST_BYTES_A_LOOK
            && self.process.read(Duration::ZERO, &mut self.unread)
        {}
        let bytes = mem::take(&mut self.unread);
        let mut text = String::with_capacity(3 * bytes.len() + 4);
        let _ = self.decoder.decode_to_string(&bytes, &mut text, false);
        let changed_rows = self.screen.feed_str(&text).lines;
        for y in changed_rows {
            let cells = self.screen.line(y).cells();
            let length = cells.iter().rposition(|cell| cell.char() != ' ').map_or(0, |x| x + 1);
            self.rows[y] = cells[..length].iter().map(avt::Cell::char).collect();
            self.changed_rows.insert(y);
        }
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

    /// Waits for `time`, and keeps drawing the program's output meanwhile.
    pub fn pause(&mut self, time: Duration) -> Result<(), Stop> {
        let end = Instant::now() + time;
        while self.looked_at < end {
            self.poll(end.saturating_duration_since(Instant::now()))?;
        }
        Ok(())
    }

    /// Whether the condition came true in time.
    pub fn wait_until(
        &mut self,
        timeout: Duration,
        condition: impl Fn(&Emulator) -> bool,
    ) -> Result<bool, Stop> {
        let deadline = Instant::now() + timeout;
        let mut has_drawn = true;
        while !(has_drawn && condition(self)) {
            if self.looked_at > deadline {
                return Ok(false);
            }
            has_drawn = self.poll(LONGEST_POLL)?;
        }
        Ok(true)
    }

    /// Waits until `part` of the screen has not changed for `quiet`. Gives up after four times that long.
    pub fn settle<T: PartialEq>(
        &mut self,
        quiet: Duration,
        part: impl Fn(&Emulator) -> T,
    ) -> Result<(), Stop> {
        let mut last = part(self);
        let mut changed_at = Instant::now();
        let deadline = changed_at + 4 * quiet;
        while self.looked_at < (changed_at + quiet).min(deadline) {
            if self.poll(quiet)? && part(self) != last {
                (last, changed_at) = (part(self), Instant::now());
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

    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    /// The rows that have been shown since the last call.
    pub fn take_rows_shown(&mut self) -> HashSet<Vec<char>> {
        self.note_rows_shown();
        mem::take(&mut self.rows_shown)
    }

    fn note_rows_shown(&mut self) {
        for y in mem::take(&mut self.changed_rows) {
            self.rows_shown.insert(self.rows[y].clone());
        }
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

    pub fn screenshot(&self) -> Screenshot {
        let mut text = String::new();
        for row in self.rows() {
            let line: String = row.iter().filter(|&&c| is_printable(c)).collect();
            text = text + line.trim_end() + "\n";
        }
        Screenshot { text: text.trim_matches('\n').into(), size: self.size }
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
