//! The terminal: curses for drawing, `select` for waiting, and signals.

mod curses;
mod decoder;
mod ffi;
mod keys;
mod model;
mod stall;

pub use ffi::{c_rand, c_srand};
pub use keys::Key;
pub use model::TerminalError;

use std::env;
use std::io::{self, IsTerminal, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::sys::select::{FdSet, select};
use nix::sys::signal::{SigSet, Signal};
use nix::sys::termios::{self, InputFlags, LocalFlags, SetArg};
use nix::sys::time::{TimeVal, TimeValLike};
use signal_hook::consts::{SIGCONT, SIGTSTP, SIGUSR1, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use crate::interrupt::{LEAVING_SIGNALS, not_ignored};
use crate::mode::Mode;
use crate::view::Palette;
use crate::view::canvas::{Canvas, Extent};
use crate::view::style::Abilities;
use curses::Curses;
use decoder::Decoder;
use model::Model;

/// SIGXFSZ is caught so that a file size limit fails the write, and doesn't end the game.
const OTHER_SIGNALS: [i32; 5] = [SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ, SIGUSR1];
const REDRAW: TerminalEvent = TerminalEvent::Key(Key::Control('l'));
const MARK_PASTES: &[u8] = b"\x1b[?2004h";
const STOP_MARKING_PASTES: &[u8] = b"\x1b[?2004l";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TerminalEvent {
    Key(Key),
    Paste(String),
    /// Ctrl-Z was pressed. Save, then call [`Terminal::suspend`].
    Suspend,
    /// The process was stopped, and now runs again.
    Resumed,
    /// A signal asks the program to end, or the terminal is gone.
    Leave,
}

/// Checks that curses can run here, and says why if it can't. Curses itself would fail with no explanation,
/// or draw garbage. Call before any thread starts.
pub fn check_terminal() -> Result<(), TerminalError> {
    if !io::stdin().is_terminal() {
        return Err(TerminalError::Input);
    }
    if !io::stdout().is_terminal() {
        return Err(TerminalError::Output);
    }
    // If LINES and COLUMNS are set, curses uses them and ignores the window's real size.
    if ffi::window_size().is_some() {
        ffi::remove_variable("LINES");
        ffi::remove_variable("COLUMNS");
    }
    Model::identify()?;
    Ok(())
}

/// The terminal in curses' mode. Dropping this restores it.
pub struct Terminal {
    curses: Curses,
    decoder: Decoder,
    /// Signal handlers and other threads wake `select` through this pipe.
    signals: SignalDelivery<UnixStream, SignalOnly>,
    waker: Arc<UnixStream>,
    marks_pastes: bool,
    is_shown: bool,
}

impl Terminal {
    pub fn open(mode: Mode) -> io::Result<Terminal> {
        // Handlers that are in place before curses starts keep it from installing its own.
        let (read, waker) = UnixStream::pair()?;
        waker.set_nonblocking(true)?;
        let caught = not_ignored(&[&LEAVING_SIGNALS[..], &OTHER_SIGNALS].concat());
        let signals = SignalDelivery::with_pipe(read, waker.try_clone()?, SignalOnly, caught)?;
        stall::drop_stuck_output_after(Signals::new(not_ignored(&LEAVING_SIGNALS))?);

        let model = Model::identify().map_err(io::Error::other)?;
        ffi::start_curses(&model.entry)?;
        let window = pancurses::newwin(0, 0, 0, 0);
        // Until its first `endwin`, ncurses makes a separate write for each cursor move, so call it once now.
        // It must come before `start_color`, or the refresh after it would reset the terminal's palette.
        pancurses::endwin();
        window.refresh();
        let mut curses = Curses::new(window, &model);
        pancurses::cbreak();
        pancurses::noecho();
        pancurses::curs_set(0);
        ffi::never_abandon_a_frame();
        if mode == Mode::Default {
            pancurses::mousemask(pancurses::BUTTON1_RELEASED, None);
        }
        disarm_control_keys();
        curses.start_over(ffi::window_size());

        // Few terminfo entries say whether a terminal has bracketed paste (markers around pasted text). So it
        // is requested from every ANSI terminal, and one that lacks it ignores the request.
        let speaks_ansi =
            ffi::capability(c"cup").is_some_and(|move_to| move_to.starts_with(b"\x1b["));
        let escape_wait = env::var("ESCDELAY").ok().and_then(|delay| delay.parse::<u16>().ok());
        let escape_wait =
            escape_wait.map_or(decoder::ESCAPE_WAIT, |delay| Duration::from_millis(delay.into()));
        let terminal = Terminal {
            curses,
            decoder: Decoder::new(mode, escape_wait),
            signals,
            waker: Arc::new(waker),
            marks_pastes: mode == Mode::Default && speaks_ansi,
            is_shown: true,
        };
        terminal.set_paste_mode(MARK_PASTES);
        Ok(terminal)
    }

    /// A function with which another thread can end [`Terminal::wait`].
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let pipe = Arc::clone(&self.waker);
        move || {
            // The write fails only if the pipe is full, and then `select` wakes anyway.
            let _ = (&*pipe).write(&[0]);
        }
    }

    pub fn extent(&self) -> Extent {
        self.curses.extent()
    }

    pub fn abilities(&self) -> Abilities {
        self.curses.abilities()
    }

    pub fn show(&mut self, canvas: Canvas, palette: &Palette) {
        if !self.is_shown {
            self.is_shown = true;
            self.set_paste_mode(MARK_PASTES);
            self.curses.start_over(ffi::window_size());
        }
        self.curses.show(canvas, palette);
    }

    /// Sleeps in `select` until there is input, a signal or a wake-up, or `deadline` passes. This
    /// is the `select` of the C program's `game`, in which the 4 seconds go by.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Vec<TerminalEvent> {
        let stdin = io::stdin();
        let pipe = self.signals.get_read().as_fd();
        let mut ready = FdSet::new();
        ready.insert(stdin.as_fd());
        ready.insert(pipe);
        let earliest = [deadline, self.decoder.deadline()].into_iter().flatten().min();
        let mut timeout = earliest.map(time_until);
        // The first argument is one more than the highest descriptor.
        let has_input = match select(pipe.as_raw_fd() + 1, &mut ready, None, None, timeout.as_mut())
        {
            Ok(_) => ready.contains(stdin.as_fd()),
            // A signal came, and its handler wrote to the pipe. So a second `select` returns at once.
            Err(Errno::EINTR) => return self.wait(deadline),
            Err(_) => return vec![TerminalEvent::Leave],
        };

        let old_extent = self.extent();
        let signalled = self.signal_events();
        // After a resize, leave any keys unread until the screen has been drawn at its new size.
        if self.extent() != old_extent {
            return signalled;
        }
        let mut events =
            if has_input { self.read_input() } else { self.decoder.expire(Instant::now()) };
        if events.contains(&REDRAW) {
            self.curses.start_over(ffi::window_size());
        }
        events.extend(signalled);
        events
    }

    fn read_input(&mut self) -> Vec<TerminalEvent> {
        let mut bytes = [0; 4096];
        match nix::unistd::read(io::stdin(), &mut bytes) {
            Ok(count @ 1..) => self.decoder.feed(&bytes[..count], Instant::now()),
            Err(Errno::EINTR | Errno::EAGAIN) => Vec::new(),
            // Readable with nothing to read: the terminal has hung up.
            Ok(0) | Err(_) => vec![TerminalEvent::Leave],
        }
    }

    /// Gives the terminal back and stops, as Ctrl-Z does. Returns what happened meanwhile.
    pub fn suspend(&mut self) -> Vec<TerminalEvent> {
        self.hide();
        ffi::stop_process();
        self.signal_events()
    }

    fn set_paste_mode(&self, request: &[u8]) {
        if self.marks_pastes {
            write_past_curses(request);
        }
    }

    fn signal_events(&mut self) -> Vec<TerminalEvent> {
        let mut events = Vec::new();
        for signal in self.signals.pending() {
            match signal {
                _ if LEAVING_SIGNALS.contains(&signal) => events.push(TerminalEvent::Leave),
                SIGTSTP => events.push(TerminalEvent::Suspend),
                SIGCONT => {
                    // After SIGSTOP, the shell may have changed the modes and the screen.
                    if self.is_shown {
                        pancurses::reset_prog_mode();
                        self.set_paste_mode(MARK_PASTES);
                    }
                    self.curses.start_over(ffi::window_size());
                    events.push(TerminalEvent::Resumed);
                }
                SIGWINCH => self.curses.start_over(ffi::window_size()),
                // Tests send SIGUSR1 to check what happens after a panic, since no input causes one.
                SIGUSR1 if cfg!(debug_assertions) => panic!("SIGUSR1 asks a debug build to panic"),
                _ => {}
            }
        }
        events
    }

    fn hide(&mut self) {
        if self.is_shown {
            self.is_shown = false;
            // Under `make run` the shell may have taken the terminal back by now. Changing its modes would
            // then stop this process with SIGTTOU, so that signal is blocked.
            let tty_output = SigSet::from(Signal::SIGTTOU);
            let _ = tty_output.thread_block();
            pancurses::endwin();
            self.curses.change_tints(&[]);
            self.set_paste_mode(STOP_MARKING_PASTES);
            let _ = tty_output.thread_unblock();
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.hide();
    }
}

/// Turns off the control keys that the system itself would act on.
fn disarm_control_keys() {
    let Ok(mut modes) = termios::tcgetattr(io::stdin()) else { return };
    // Ctrl-S would freeze the screen, and is easy to hit by accident, since `s` moves down.
    modes.input_flags.remove(InputFlags::IXON);
    // On macOS, Ctrl-Y would block a read, Ctrl-T print over the screen, and Ctrl-O drop output.
    modes.local_flags.remove(LocalFlags::IEXTEN);
    // Ctrl-C must not discard unread input: if `select` had just reported a key, `read` would block.
    modes.local_flags.insert(LocalFlags::NOFLSH);
    let _ = termios::tcsetattr(io::stdin(), SetArg::TCSANOW, &modes);
    pancurses::def_prog_mode();
}

/// Rounds up, or `select` would return just before the deadline.
fn time_until(deadline: Instant) -> TimeVal {
    let wait = deadline.saturating_duration_since(Instant::now());
    TimeVal::microseconds(wait.as_nanos().div_ceil(1000) as i64)
}

/// Writes straight to the terminal. Curses has nothing buffered between frames, so the order is
/// kept.
fn write_past_curses(mut bytes: &[u8]) {
    while !bytes.is_empty() {
        match nix::unistd::write(io::stdout(), bytes) {
            Ok(count) => bytes = &bytes[count..],
            Err(Errno::EINTR) => {}
            // A terminal that can't be written to is noticed at the next read.
            Err(_) => return,
        }
    }
}
