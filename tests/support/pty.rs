//! A program on a pseudo-terminal, and the screen that a player would see.
#![allow(unsafe_code)]

use std::os::fd::{AsFd, AsRawFd};
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::select::{FdSet, select};
use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{FlowArg, InputFlags, LocalFlags, Termios, tcflow, tcgetattr};
use nix::sys::time::{TimeVal, TimeValLike};

pub use super::process::{DOWN, ENTER, ESC, LEFT, Look, RIGHT, UP, UTF8_LOCALE, in_xterm};
use super::process::{Process, looks, winsize};
pub use super::running::spawn;

/// Only a failing test waits this long. A busy machine can make a test fifty times as slow.
pub const TIMEOUT: Duration = Duration::from_secs(600);
const MOMENT: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    /// The terminal sends the program SIGINT, SIGHUP and the rest.
    Signals,
    None,
}

pub struct Pty {
    process: Process,
    pub emulator: avt::Vt,
    pub output: Vec<u8>,
    drawn: usize,
}

impl Pty {
    pub fn start(command: Command, size: (u16, u16)) -> Pty {
        Pty::start_with(command, size, Control::Signals)
    }

    pub fn start_with(command: Command, size: (u16, u16), control: Control) -> Pty {
        Pty {
            process: Process::start(command, size, control == Control::Signals).unwrap(),
            emulator: avt::Vt::new(size.0.into(), size.1.into()),
            output: Vec::new(),
            drawn: 0,
        }
    }

    /// Draws what has come first, so that the old screen can't pass for the answer.
    pub fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Pty {
        while self.draw_piece() {}
        self.process.write(keys.as_ref(), &mut self.output).unwrap();
        self
    }

    pub fn pid(&self) -> nix::unistd::Pid {
        self.process.pid
    }

    pub fn signal(&self, signal: Signal) {
        kill(self.process.pid, signal).unwrap();
    }

    pub fn resize(&mut self, size: (u16, u16)) -> &mut Pty {
        while self.draw_piece() {}
        self.emulator.resize(size.0.into(), size.1.into());
        let master = self.process.master.as_ref().unwrap().as_raw_fd();
        // SAFETY: TIOCSWINSZ reads one `winsize`.
        assert_eq!(unsafe { libc::ioctl(master, libc::TIOCSWINSZ, &winsize(size)) }, 0);
        self
    }

    pub fn hang_up(&mut self) {
        self.process.master = None;
    }

    /// Stops reading, as a frozen link does, until the program can write no more.
    pub fn stall(&mut self) -> &mut Pty {
        // A terminal also looks full for the moment that a write takes.
        const LOOKS_NEEDED: u32 = 10;
        let mut full_looks = 0;
        self.without_reading("a full terminal", |pty| {
            let mut ready = FdSet::new();
            ready.insert(pty.process.slave.as_fd());
            let is_full = select(None, None, &mut ready, None, &mut TimeVal::zero()) == Ok(0);
            full_looks = if is_full { full_looks + 1 } else { 0 };
            full_looks == LOOKS_NEEDED
        })
    }

    #[track_caller]
    pub fn without_reading(
        &mut self,
        what: &str,
        mut is_seen: impl FnMut(&mut Pty) -> bool,
    ) -> &mut Pty {
        let deadline = Instant::now() + TIMEOUT;
        while !is_seen(self) {
            assert!(Instant::now() < deadline, "never saw {what}");
            thread::sleep(MOMENT);
        }
        self
    }

    /// Has every write of the program's block, as Ctrl-S would.
    pub fn stop_output(&mut self) -> &mut Pty {
        assert!(!self.modes().input_flags.contains(InputFlags::IXANY), "a key would restart it");
        tcflow(&self.process.slave, FlowArg::TCOOFF).unwrap();
        self
    }

    pub fn has_unread_keys(&self) -> bool {
        self.process.has_unread_keys()
    }

    pub fn has_exited(&mut self) -> bool {
        self.process.exit().is_some()
    }

    /// Takes in the next piece of output without drawing it. False if none came in time.
    pub fn receive(&mut self, wait: Duration) -> bool {
        self.process.read(wait, &mut self.output)
    }

    /// Draws the output up to the next escape sequence. False if it is all drawn already.
    fn draw_piece(&mut self) -> bool {
        let waiting = &self.output[self.drawn..];
        let next_escape = waiting.iter().skip(1).position(|&byte| byte == 0x1b);
        let mut piece = &waiting[..next_escape.map_or(waiting.len(), |at| at + 1)];
        let cut = std::str::from_utf8(piece).err().filter(|error| error.error_len().is_none());
        if let (None, Some(cut)) = (next_escape, cut) {
            piece = &piece[..cut.valid_up_to()];
        }
        self.emulator.feed_str(&String::from_utf8_lossy(piece));
        self.drawn += piece.len();
        !piece.is_empty()
    }

    /// Draws all the output that has come, or comes in a moment.
    pub fn catch_up(&mut self) {
        let deadline = Instant::now() + TIMEOUT;
        let mut wait = MOMENT;
        while self.receive(wait) {
            assert!(Instant::now() < deadline, "the output never paused");
            wait = Duration::ZERO;
        }
        while self.draw_piece() {}
    }

    /// Stops drawing as soon as the condition holds, even in the middle of a frame. A terminal may
    /// get a frame in pieces, so a test that reads more than it waited for is wrong; this way it
    /// fails on every run, and not just on a busy machine. No passing state is missed, either.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut condition: impl FnMut(&mut Pty) -> bool) -> &mut Pty {
        let deadline = Instant::now() + TIMEOUT;
        while !condition(self) {
            assert!(Instant::now() < deadline, "never saw {what} in:\n{}", self.text());
            if !self.draw_piece() {
                self.receive(MOMENT);
            }
        }
        self
    }

    #[track_caller]
    pub fn see(&mut self, text: &str) -> &mut Pty {
        self.until(text, |pty| pty.shows(text))
    }

    #[track_caller]
    pub fn see_no(&mut self, text: &str) -> &mut Pty {
        self.until(&format!("the end of {text}"), |pty| !pty.shows(text))
    }

    #[track_caller]
    pub fn exit_status(&mut self) -> ExitStatus {
        self.until("the program end", Pty::has_exited).catch_up();
        self.process.exit().unwrap().status
    }

    pub fn shows(&self, text: &str) -> bool {
        self.lines().join("\n").contains(text)
    }

    pub fn lines(&self) -> Vec<String> {
        self.emulator.view().map(|row| row.text()).collect()
    }

    pub fn text(&self) -> String {
        self.lines().iter().map(|line| line.trim_end().to_owned() + "\n").collect()
    }

    /// The column and row where some text starts.
    #[track_caller]
    pub fn find(&self, text: &str) -> (usize, usize) {
        let column =
            |line: &String| Some(unicode_width::UnicodeWidthStr::width(&line[..line.find(text)?]));
        let place = self.lines().iter().enumerate().find_map(|(y, line)| Some((column(line)?, y)));
        place.unwrap_or_else(|| panic!("no {text} in:\n{}", self.text()))
    }

    #[track_caller]
    pub fn look_of(&self, text: &str) -> Look {
        let (x, y) = self.find(text);
        self.looks()[y][x].clone()
    }

    pub fn looks(&self) -> Vec<Vec<Look>> {
        looks(&self.emulator, &self.output)
    }

    pub fn has_sent(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.output).contains(text)
    }

    pub fn modes(&self) -> Termios {
        tcgetattr(self.process.master.as_ref().unwrap()).unwrap()
    }

    /// Whether the modes, screen, cursor, palette, mouse and pastes are as the program found them.
    pub fn is_restored(&self) -> bool {
        let mut modes = self.modes();
        let before = &self.process.modes_at_start;
        // macOS sets this flag itself whenever a terminal goes back to reading whole lines.
        modes.local_flags.remove(LocalFlags::PENDIN);
        let output = String::from_utf8_lossy(&self.output);
        (modes.input_flags, modes.output_flags, modes.local_flags)
            == (before.input_flags, before.output_flags, before.local_flags)
            && output.rfind("1049l") >= output.rfind("1049h")
            && self.emulator.cursor().visible
            && output.rfind("\x1b]104") >= output.rfind("\x1b]4;")
            && output.rfind("1000l") >= output.rfind("1000h")
            && output.rfind("2004l") >= output.rfind("2004h")
    }
}
