//! Lets the program exit when the terminal has stopped reading, as over a frozen ssh link. Curses is then
//! blocked in a write, so the event loop would never see a signal such as SIGTERM.

use std::os::fd::AsFd;
use std::time::Duration;
use std::{io, thread};

use nix::sys::select::{FdSet, select};
use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{FlushArg, tcflush};
use nix::sys::time::{TimeVal, TimeValLike};
use nix::unistd::Pid;
use signal_hook::iterator::Signals;

/// A working terminal reads a whole frame in less time than this.
const GRACE: Duration = Duration::from_millis(250);

/// After one of these signals, throws away any output that keeps the program from ending.
pub fn drop_stuck_output_after(mut signals: Signals) {
    let watch = move || {
        signals.forever().next();
        loop {
            thread::sleep(GRACE);
            if is_stalled() {
                let _ = tcflush(io::stdout(), FlushArg::TCOFLUSH);
                // The blocked write notices the emptied buffer only when a signal restarts it.
                let _ = kill(Pid::this(), Signal::SIGWINCH);
            }
        }
    };
    // Without the thread, the game still ends once the terminal reads again.
    let _ = thread::Builder::new().spawn(watch);
}

fn is_stalled() -> bool {
    let stdout = io::stdout();
    let mut writable = FdSet::new();
    writable.insert(stdout.as_fd());
    select(None, None, &mut writable, None, &mut TimeVal::zero()) == Ok(0)
}
