//! A program on a pseudo-terminal, and the screen that a player would see.
#![allow(unsafe_code)]

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::pty::{Winsize, openpty};
use nix::sys::select::{FdSet, select};
use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{FlowArg, Termios, tcflow, tcgetattr};
use nix::sys::time::{TimeVal, TimeValLike};
use nix::unistd::{Pid, setsid};

pub const ENTER: &str = "\r";
pub const ESC: &str = "\x1b";
pub const UP: &str = "\x1bOA";
pub const DOWN: &str = "\x1bOB";
pub const RIGHT: &str = "\x1bOC";
pub const LEFT: &str = "\x1bOD";

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
const MOMENT: Duration = Duration::from_millis(5);
pub const UTF8_LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };
const ANSI: [&str; 8] =
    ["000000", "cd0000", "00cd00", "cdcd00", "0000ee", "cd00cd", "00cdcd", "e5e5e5"];

/// A child that inherited another test's new terminal would keep it from hanging up.
static SPAWNING: Mutex<()> = Mutex::new(());

pub fn spawn(command: &mut Command) -> Child {
    try_spawn(command).unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"))
}

fn try_spawn(command: &mut Command) -> io::Result<Child> {
    let _alone = SPAWNING.lock();
    command.spawn()
}

/// A command with the environment of an ordinary terminal.
pub fn in_xterm(mut command: Command) -> Command {
    command.env("TERM", "xterm-256color").env("LC_ALL", UTF8_LOCALE);
    for name in ["NO_COLOR", "LINES", "COLUMNS", "ESCDELAY", "NCURSES_NO_UTF8_ACS"] {
        command.env_remove(name);
    }
    command
}

/// What one place on the screen looks like. Colours are `rrggbb`, or a fixed colour's index.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub character: char,
    /// Empty for a space.
    pub ink: String,
    pub paper: String,
    /// False for a space.
    pub is_bold: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    /// The terminal sends the program SIGINT, SIGHUP and the rest.
    Signals,
    None,
}

pub struct Pty {
    child: Child,
    master: Option<File>,
    slave: OwnedFd,
    modes_at_start: Termios,
    pub emulator: avt::Terminal,
    pub output: Vec<u8>,
    drawn: usize,
}

fn winsize((columns, rows): (u16, u16)) -> Winsize {
    Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 }
}

impl Pty {
    pub fn start(command: Command, size: (u16, u16)) -> Pty {
        Pty::try_start(command, size, Control::Signals).unwrap()
    }

    pub fn try_start(mut command: Command, size: (u16, u16), control: Control) -> io::Result<Pty> {
        let pair = {
            let _alone = SPAWNING.lock();
            let pair = openpty(&winsize(size), None)?;
            for end in [&pair.master, &pair.slave] {
                fcntl(end, FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC)).unwrap();
            }
            pair
        };
        let slave = || pair.slave.try_clone().unwrap();
        command.stdin(slave()).stdout(slave()).stderr(slave());
        let take_terminal = move || {
            setsid()?;
            if control == Control::Signals {
                // SAFETY: TIOCSCTTY takes no pointer.
                unsafe { libc::ioctl(0, libc::TIOCSCTTY as _, 0) };
            }
            Ok(())
        };
        // SAFETY: the closure makes only calls that are safe between fork and exec.
        unsafe { command.pre_exec(take_terminal) };
        Ok(Pty {
            modes_at_start: tcgetattr(&pair.master).unwrap(),
            child: try_spawn(&mut command)?,
            master: Some(pair.master.into()),
            slave: pair.slave,
            emulator: avt::Terminal::new(size.0.into(), size.1.into()).unwrap(),
            output: Vec::new(),
            drawn: 0,
        })
    }

    /// Draws what has come first, so that the old screen can't pass for the answer.
    pub fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Pty {
        while self.draw_piece() {}
        self.master.as_ref().unwrap().write_all(keys.as_ref()).unwrap();
        self
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.id() as i32)
    }

    pub fn signal(&self, signal: Signal) {
        kill(self.pid(), signal).unwrap();
    }

    pub fn resize(&mut self, size: (u16, u16)) -> &mut Pty {
        while self.draw_piece() {}
        self.emulator.resize(size.0.into(), size.1.into());
        let master = self.master.as_ref().unwrap().as_raw_fd();
        // SAFETY: TIOCSWINSZ reads one `winsize`.
        assert_eq!(unsafe { libc::ioctl(master, libc::TIOCSWINSZ, &winsize(size)) }, 0);
        self
    }

    pub fn hang_up(&mut self) {
        self.master = None;
    }

    /// Stops reading, as a frozen link does, until the program can write no more.
    pub fn stall(&mut self) -> &mut Pty {
        // A terminal also looks full for the moment that a write takes.
        const LOOKS_NEEDED: u32 = 10;
        let mut full_looks = 0;
        self.without_reading("a full terminal", |pty| {
            let mut ready = FdSet::new();
            ready.insert(pty.slave.as_fd());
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
        let deadline = Instant::now() + PATIENCE;
        while !is_seen(self) {
            assert!(Instant::now() < deadline, "never saw {what}");
            thread::sleep(MOMENT);
        }
        self
    }

    /// Has every write of the program's block, as Ctrl-S would.
    pub fn stop_output(&mut self) -> &mut Pty {
        tcflow(&self.slave, FlowArg::TCOOFF).unwrap();
        self
    }

    pub fn has_unread_keys(&self) -> bool {
        let mut ready = FdSet::new();
        ready.insert(self.slave.as_fd());
        select(None, &mut ready, None, None, &mut TimeVal::zero()) == Ok(1)
    }

    pub fn has_exited(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Takes in the next piece of output without drawing it. False if none came in time.
    pub fn receive(&mut self, wait: Duration) -> bool {
        let mut ready = FdSet::new();
        self.master.iter().for_each(|master| ready.insert(master.as_fd()));
        let mut timeout = TimeVal::microseconds(wait.as_micros() as i64);
        if select(None, &mut ready, None, None, &mut timeout) != Ok(1) {
            return false;
        }
        let mut bytes = [0; 1 << 16];
        let count = self.master.as_ref().unwrap().read(&mut bytes).unwrap_or(0);
        self.output.extend(&bytes[..count]);
        count > 0
    }

    /// Draws the output up to the next escape sequence. False if it is all drawn already.
    fn draw_piece(&mut self) -> bool {
        let waiting = &self.output[self.drawn..];
        let next_escape = waiting.iter().skip(1).position(|&byte| byte == 0x1b);
        let mut piece = &waiting[..next_escape.map_or(waiting.len(), |at| at + 1)];
        if let (None, Err(cut)) = (next_escape, str::from_utf8(piece))
            && cut.error_len().is_none()
        {
            piece = &piece[..cut.valid_up_to()];
        }
        self.emulator.feed(&*String::from_utf8_lossy(piece));
        self.drawn += piece.len();
        !piece.is_empty()
    }

    /// Draws the next piece of output, and any before it. False if none came in time.
    pub fn draw_next(&mut self, wait: Duration) -> bool {
        let has_come = self.receive(wait);
        while self.draw_piece() {}
        has_come
    }

    /// Draws all the output that has come, or comes in a moment.
    pub fn catch_up(&mut self) {
        let mut wait = MOMENT;
        while self.receive(std::mem::take(&mut wait)) {}
        while self.draw_piece() {}
    }

    /// Stops drawing as soon as the condition holds, even in the middle of a frame. A terminal may
    /// get a frame in pieces, so a test that reads more than it waited for is wrong; this way it
    /// fails on every run, and not just on a busy machine. No passing state is missed, either.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut condition: impl FnMut(&mut Pty) -> bool) -> &mut Pty {
        let deadline = Instant::now() + PATIENCE;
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
        self.child.wait().unwrap()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.lines().join("\n").contains(text)
    }

    pub fn lines(&self) -> Vec<String> {
        self.emulator.screen().visible_rows().map(|row| row.text()).collect()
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

    /// The screen of a white-on-black xterm.
    pub fn looks(&self) -> Vec<Vec<Look>> {
        let output = String::from_utf8_lossy(&self.output);
        let redefined: HashMap<u8, String> = (output.split("\x1b]4;").skip(1))
            .filter_map(|rest| {
                let (index, rgb) = rest.split_once(";rgb:")?;
                Some((index.parse().ok()?, rgb.get(..8)?.replace('/', "").to_lowercase()))
            })
            .collect();
        let name = |colour, default| {
            let index = if let Some(avt::Color::Indexed(index)) = colour { index } else { default };
            let fixed =
                || ANSI.get(usize::from(index)).map_or(index.to_string(), |rgb| rgb.to_string());
            redefined.get(&index).cloned().unwrap_or_else(fixed)
        };
        let look = |cell: &avt::Cell| {
            let (ink, paper) = (name(cell.pen().foreground(), 7), name(cell.pen().background(), 0));
            let (ink, paper) = if cell.pen().is_inverse() { (paper, ink) } else { (ink, paper) };
            Look {
                character: cell.char(),
                ink: if cell.char() == ' ' { String::new() } else { ink },
                paper,
                is_bold: cell.char() != ' ' && cell.pen().is_bold(),
            }
        };
        self.emulator
            .screen()
            .visible_rows()
            .map(|row| row.cells().iter().map(look).collect())
            .collect()
    }

    pub fn has_sent(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.output).contains(text)
    }

    pub fn modes(&self) -> Termios {
        tcgetattr(self.master.as_ref().unwrap()).unwrap()
    }

    /// Whether the modes, screen, cursor, palette, mouse and pastes are as the program found them.
    pub fn is_restored(&self) -> bool {
        let (modes, before) = (self.modes(), &self.modes_at_start);
        let output = String::from_utf8_lossy(&self.output);
        (modes.input_flags, modes.output_flags, modes.local_flags)
            == (before.input_flags, before.output_flags, before.local_flags)
            && self.emulator.active_screen_kind() == avt::ScreenKind::Primary
            && self.emulator.cursor().visible
            && output.rfind("\x1b]104") >= output.rfind("\x1b]4;")
            && output.rfind("1000l") >= output.rfind("1000h")
            && output.rfind("2004l") >= output.rfind("2004h")
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        self.hang_up();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
