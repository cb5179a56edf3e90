//! Ctrl-C, and the other signals that ask the checker to end.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use nix::sys::signal::Signal;
use signal_hook::consts::{SIGHUP, TERM_SIGNALS};

/// The number of the signal that has come, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on a signal ends every wait, so that each process is killed and each copy removed.
pub fn catch_signals() -> io::Result<()> {
    for &signal in TERM_SIGNALS.iter().chain(&[SIGHUP]) {
        signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
    }
    Ok(())
}

pub fn caught_signal() -> Option<Signal> {
    Signal::try_from(CAUGHT.load(Ordering::Relaxed) as i32).ok()
}

pub fn is_interrupted() -> bool {
    caught_signal().is_some()
}
