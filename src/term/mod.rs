//! The terminal: curses for drawing, `select` for waiting, and signals.

mod ffi;
mod keys;
mod paint;
mod stall;

pub use ffi::{c_rand, c_srand};
pub use keys::Key;

use std::env;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::Instant;

use nix::errno::Errno;
use nix::sys::select::{FdSet, select};
use nix::sys::signal::{SigSet, Signal};
use nix::sys::termios::{self, InputFlags, LocalFlags, SetArg};
use nix::sys::time::{TimeVal, TimeValLike};
use signal_hook::consts::{
    SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1, SIGWINCH, SIGXFSZ,
};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use crate::view::canvas::{Canvas, ColourDefinition, Colours, Extent};
use keys::Decoder;
use paint::Painter;

const LEAVING_SIGNALS: [i32; 4] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];
/// SIGXFSZ is caught so that a file size limit fails the write, and doesn't end the game.
const OTHER_SIGNALS: [i32; 5] = [SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ, SIGUSR1];
const CTRL_L: Key = Key::Control('l');

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    /// Ctrl-Z was pressed. Save, then call [`Terminal::suspend`].
    Suspend,
    /// The process was stopped, and now runs again.
    Resumed,
    /// A signal asks the program to end, or the terminal is gone.
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    Clicks,
    Ignored,
}

/// Names what is wrong if curses can't run here; `initscr` itself would exit, or draw garbage.
pub fn check_terminal() -> Result<(), String> {
    let name = env::var_os("TERM").filter(|name| !name.is_empty());
    if !io::stdin().is_terminal() {
        Err("standard input is not a terminal".into())
    } else if !io::stdout().is_terminal() {
        Err("standard output is not a terminal".into())
    } else {
        let name = name.ok_or("TERM is not set; try TERM=xterm-256color")?;
        match ffi::can_move_cursor() {
            Some(true) => Ok(()),
            Some(false) => Err(format!("TERM is {name:?}, which can't move the cursor")),
            None => Err(format!(
                "TERM is {name:?}, which is an unknown terminal; try TERM=xterm-256color"
            )),
        }
    }
}

/// Curses, from `initscr` until this is dropped.
pub struct Terminal {
    painter: Painter,
    decoder: Decoder,
    /// Signal handlers and other threads wake `select` through this pipe.
    signals: SignalDelivery<UnixStream, SignalOnly>,
    waker: UnixStream,
    is_shown: bool,
}

impl Terminal {
    pub fn open(mouse: Mouse) -> io::Result<Terminal> {
        // Handlers that are in place before `initscr` keep ncurses from installing its own.
        let (read, waker) = UnixStream::pair()?;
        waker.set_nonblocking(true)?;
        let caught = LEAVING_SIGNALS.iter().chain(&OTHER_SIGNALS);
        let signals = SignalDelivery::with_pipe(read, waker.try_clone()?, SignalOnly, caught)?;
        stall::drop_stuck_output_after(&LEAVING_SIGNALS)?;

        ffi::start_curses();
        let window = pancurses::newwin(0, 0, 0, 0);
        // Until its first `endwin`, ncurses sends a frame in one write for each cursor move.
        // Coming back from it after `start_color` would reset the terminal's palette.
        pancurses::endwin();
        window.refresh();
        let painter = Painter::new(window);
        pancurses::cbreak();
        pancurses::noecho();
        pancurses::curs_set(0);
        ffi::never_abandon_a_frame();
        if mouse == Mouse::Clicks {
            pancurses::mousemask(pancurses::BUTTON1_PRESSED, None);
        }
        if let Ok(mut modes) = termios::tcgetattr(io::stdin()) {
            // Ctrl-S is a slip away from the down key, and would freeze the screen.
            modes.input_flags.remove(InputFlags::IXON);
            // If Ctrl-C threw away a key that `select` had announced, the read would block.
            modes.local_flags.insert(LocalFlags::NOFLSH);
            let _ = termios::tcsetattr(io::stdin(), SetArg::TCSANOW, &modes);
            pancurses::def_prog_mode();
        }
        let mut terminal =
            Terminal { painter, decoder: Decoder::default(), signals, waker, is_shown: true };
        terminal.painter.start_over(ffi::window_size());
        Ok(terminal)
    }

    /// A function with which another thread can end [`Terminal::wait`].
    pub fn waker(&self) -> io::Result<impl Fn() + Send + use<>> {
        let pipe = self.waker.try_clone()?;
        // A full pipe wakes `select` just as well.
        Ok(move || drop((&pipe).write(&[0])))
    }

    pub fn extent(&self) -> Extent {
        self.painter.extent()
    }

    pub fn colours(&self) -> Colours {
        self.painter.colours()
    }

    pub fn define_colours(&self, definitions: &[ColourDefinition]) {
        for &ColourDefinition { index, per_mille: [red, green, blue] } in definitions {
            pancurses::init_color(index.into(), red, green, blue);
        }
    }

    pub fn show(&mut self, canvas: Canvas) {
        self.is_shown = true;
        self.painter.paint(canvas);
    }

    /// Sleeps in `select` until there is input, a signal or a wake-up, or `deadline` passes.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Vec<Event> {
        let stdin = io::stdin();
        let mut ready = FdSet::new();
        ready.insert(stdin.as_fd());
        ready.insert(self.signals.get_read().as_fd());
        let mut timeout =
            deadline.into_iter().chain(self.decoder.deadline()).min().map(|deadline| {
                let wait = deadline.saturating_duration_since(Instant::now());
                TimeVal::microseconds(wait.as_nanos().div_ceil(1000) as i64)
            });
        let has_input = match select(None, &mut ready, None, None, timeout.as_mut()) {
            Ok(_) => ready.contains(stdin.as_fd()),
            // The handler has written to the pipe, so asking again returns at once, with any keys.
            Err(Errno::EINTR) => return self.wait(deadline),
            Err(_) => return vec![Event::Leave],
        };

        let old_extent = self.extent();
        let signalled = self.signal_events();
        // Keys typed after a resize are meant for the screen at its new size, so they wait a frame.
        if self.extent() != old_extent {
            return signalled;
        }
        let mut bytes = [0; 4096];
        let keys = match has_input.then(|| nix::unistd::read(&stdin, &mut bytes)) {
            None | Some(Err(Errno::EINTR | Errno::EAGAIN)) => self.decoder.expire(Instant::now()),
            Some(Ok(count @ 1..)) => self.decoder.feed(&bytes[..count], Instant::now()),
            // Readable with nothing to read: the terminal has hung up.
            Some(_) => return vec![Event::Leave],
        };
        if keys.contains(&CTRL_L) {
            self.painter.start_over(ffi::window_size());
        }
        keys.into_iter().map(Event::Key).chain(signalled).collect()
    }

    /// Gives the terminal back and stops, as Ctrl-Z does. Returns what happened meanwhile.
    pub fn suspend(&mut self) -> Vec<Event> {
        self.hide();
        ffi::stop_process();
        self.signal_events()
    }

    fn signal_events(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        for signal in self.signals.pending() {
            match signal {
                _ if LEAVING_SIGNALS.contains(&signal) => events.push(Event::Leave),
                SIGTSTP => events.push(Event::Suspend),
                SIGCONT => {
                    // After SIGSTOP, the shell may have changed the modes and the screen.
                    if self.is_shown {
                        pancurses::reset_prog_mode();
                    }
                    self.painter.start_over(ffi::window_size());
                    events.push(Event::Resumed);
                }
                SIGWINCH => self.painter.start_over(ffi::window_size()),
                // No input causes a panic, so the tests of what follows one need another way.
                SIGUSR1 if cfg!(debug_assertions) => panic!("SIGUSR1 asks a debug build to panic"),
                _ => {}
            }
        }
        events
    }

    fn hide(&mut self) {
        if std::mem::take(&mut self.is_shown) {
            // Under `make run` the shell may own the terminal by now, and would have us stopped
            // for touching it.
            let tty_output = SigSet::from(Signal::SIGTTOU);
            let _ = tty_output.thread_block();
            pancurses::endwin();
            let _ = tty_output.thread_unblock();
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.hide();
    }
}
