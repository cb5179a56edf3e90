//! A process on a pseudo-terminal. The tests use this file too, so it knows nothing of the game.
#![allow(unsafe_code)]

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use nix::fcntl::{FcntlArg, FdFlag, OFlag, fcntl};
use nix::pty::{Winsize, openpty};
use nix::sys::select::{FdSet, select};
use nix::sys::signal::{SigHandler, Signal, kill, killpg, signal};
use nix::sys::termios::{InputFlags, SetArg, Termios, tcgetattr, tcsetattr};
use nix::sys::time::{TimeVal, TimeValLike};
use nix::unistd::{Pid, setsid};

pub const ENTER: &str = "\r";
pub const ESC: &str = "\x1b";
pub const UP: &str = "\x1bOA";
pub const DOWN: &str = "\x1bOB";
pub const RIGHT: &str = "\x1bOC";
pub const LEFT: &str = "\x1bOD";

pub const UTF8_LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };
const ANSI: [&str; 8] =
    ["000000", "cd0000", "00cd00", "cdcd00", "0000ee", "cd00cd", "00cdcd", "e5e5e5"];
/// A program that takes no input for this long has stopped reading.
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);

/// Held while a process starts. A child that inherited another's new terminal would keep it from
/// hanging up, and one that inherited a program still being copied would keep that from running.
pub fn spawn_lock() -> MutexGuard<'static, ()> {
    static LOCK: Mutex<()> = Mutex::new(());
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A command with the environment of an ordinary terminal.
pub fn in_xterm(mut command: Command) -> Command {
    command.env("TERM", "xterm-256color").env("LC_ALL", UTF8_LOCALE);
    for name in ["NO_COLOR", "LINES", "COLUMNS", "ESCDELAY", "NCURSES_NO_UTF8_ACS", "TERM_PROGRAM"]
    {
        command.env_remove(name);
    }
    command
}

#[derive(Clone, Copy)]
pub struct Exit {
    pub status: ExitStatus,
    pub processor_time: Duration,
}

/// When this is dropped, the process and all others of its group are killed.
pub struct Process {
    pub pid: Pid,
    /// None once the terminal has hung up.
    pub master: Option<File>,
    pub slave: OwnedFd,
    #[allow(dead_code, reason = "the tests read it")]
    pub modes_at_start: Termios,
    exit: Option<Exit>,
}

pub fn winsize((columns, rows): (u16, u16)) -> Winsize {
    Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 }
}

/// A child inherits each signal that its parent ignores, as under `nohup`. This makes it start as
/// from a shell's prompt. It is safe to call between fork and exec.
fn restore_default_signals() -> io::Result<()> {
    for ignored in [Signal::SIGHUP, Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTSTP] {
        // SAFETY: the default action runs no handler of ours.
        unsafe { signal(ignored, SigHandler::SigDfl) }?;
    }
    Ok(())
}

impl Process {
    /// Starts `command` on a new terminal, which sends it SIGINT, SIGHUP and so on only if `is_controlling`.
    pub fn start(
        mut command: Command,
        size: (u16, u16),
        is_controlling: bool,
    ) -> io::Result<Process> {
        let _lock = spawn_lock();
        let pair = openpty(&winsize(size), None)?;
        for end in [&pair.master, &pair.slave] {
            fcntl(end, FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC))?;
        }
        fcntl(&pair.master, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        let slave = || pair.slave.try_clone();
        command.stdin(slave()?).stdout(slave()?).stderr(slave()?);
        let take_terminal = move || {
            setsid()?;
            restore_default_signals()?;
            if is_controlling {
                // SAFETY: TIOCSCTTY takes no pointer.
                unsafe { libc::ioctl(0, libc::TIOCSCTTY as _, 0) };
            }
            Ok(())
        };
        // SAFETY: the closure makes only calls that are safe between fork and exec.
        unsafe { command.pre_exec(take_terminal) };
        // macOS sets IXANY, with which any key restarts output that has been stopped.
        let mut modes_at_start = tcgetattr(&pair.slave)?;
        modes_at_start.input_flags.remove(InputFlags::IXANY);
        tcsetattr(&pair.slave, SetArg::TCSANOW, &modes_at_start)?;
        let pid = Pid::from_raw(command.spawn()?.id() as i32);
        Ok(Process {
            pid,
            master: Some(pair.master.into()),
            slave: pair.slave,
            modes_at_start,
            exit: None,
        })
    }

    /// Types some bytes. A terminal holds little, so output is taken in while they wait for room.
    pub fn write(&mut self, mut bytes: &[u8], output: &mut Vec<u8>) -> io::Result<()> {
        let deadline = Instant::now() + WRITE_TIMEOUT;
        while !bytes.is_empty() {
            match self.master.as_ref().ok_or(io::ErrorKind::BrokenPipe)?.write(bytes) {
                Ok(count) => bytes = &bytes[count..],
                Err(error)
                    if error.kind() == io::ErrorKind::WouldBlock && Instant::now() < deadline =>
                {
                    self.read(Duration::from_millis(1), output);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Takes in the next piece of output. False if none came in time.
    pub fn read(&mut self, wait: Duration, output: &mut Vec<u8>) -> bool {
        let Some(mut master) = self.master.as_ref() else {
            std::thread::sleep(wait);
            return false;
        };
        if !is_readable(master.as_fd(), wait) {
            return false;
        }
        let mut bytes = [0; 1 << 14];
        let count = master.read(&mut bytes).unwrap_or(0);
        output.extend(&bytes[..count]);
        count > 0
    }

    pub fn has_unread_keys(&self) -> bool {
        is_readable(self.slave.as_fd(), Duration::ZERO)
    }

    /// None while it runs.
    pub fn exit(&mut self) -> Option<Exit> {
        self.reap(libc::WNOHANG)
    }

    pub fn kill(&mut self) -> Option<Exit> {
        if self.exit.is_none() {
            let _ = kill(self.pid, Signal::SIGKILL);
        }
        // On macOS a process can't end while its terminal has output that nobody will read.
        self.master = None;
        self.reap(0)
    }

    /// Collects the exit status with `wait4`, since `Child::wait` would not give the processor time.
    fn reap(&mut self, options: i32) -> Option<Exit> {
        if self.exit.is_none() {
            let mut status = 0;
            // SAFETY: `rusage` is plain numbers, for which zero is valid.
            let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
            // SAFETY: the process is our child, and both pointers are to live values.
            if unsafe { libc::wait4(self.pid.as_raw(), &mut status, options, &mut usage) } > 0 {
                let _ = killpg(self.pid, Signal::SIGKILL);
                let time = TimeVal::from(usage.ru_utime) + TimeVal::from(usage.ru_stime);
                let processor_time = Duration::from_millis(time.num_milliseconds() as u64);
                self.exit = Some(Exit { status: ExitStatus::from_raw(status), processor_time });
            }
        }
        self.exit
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn is_readable(descriptor: BorrowedFd, wait: Duration) -> bool {
    let mut ready = FdSet::new();
    ready.insert(descriptor);
    let mut timeout = TimeVal::microseconds(wait.as_micros() as i64);
    select(None, &mut ready, None, None, &mut timeout) == Ok(1)
}

/// What one place on the screen looks like. Colours are `rrggbb`, or a fixed colour's index.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub character: char,
    /// The text colour. Empty for a space.
    pub ink: String,
    pub paper: String,
    /// False for a space.
    pub is_bold: bool,
}

/// The screen of a white-on-black xterm. `output` shows which colours the program has redefined.
pub fn looks(screen: &avt::Vt, output: &[u8]) -> Vec<Vec<Look>> {
    let mut redefined: HashMap<u8, String> = HashMap::new();
    for rest in String::from_utf8_lossy(output).split("\x1b]4;").skip(1) {
        let (index, rgb) = rest.split_once(";rgb:").unwrap_or_default();
        if let (Ok(index), Some(rgb)) = (index.parse(), rgb.get(..8)) {
            redefined.insert(index, rgb.replace('/', "").to_lowercase());
        }
    }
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
    screen.view().map(|row| row.cells().iter().map(look).collect()).collect()
}
