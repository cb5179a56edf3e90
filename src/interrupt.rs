//! Ctrl-C, and the other signals that ask a command to end. A long command catches them, stops its
//! work and prints what it has. Then `main` lets the signal end the program.
#![allow(unsafe_code)]

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::{mem, ptr};

use nix::sys::signal::Signal;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::low_level::emulate_default_handler;

pub const LEAVING_SIGNALS: [i32; 4] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT];

/// The number of the signal that has come, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on a signal is only noted, and the work must ask [`is_interrupted`].
pub fn catch_signals() -> io::Result<()> {
    for signal in not_ignored(&LEAVING_SIGNALS) {
        signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
    }
    Ok(())
}

/// The signals that may get a handler. One that the parent has set to be ignored, as `nohup` does
/// with SIGHUP, must stay ignored.
pub fn not_ignored(signals: &[i32]) -> Vec<i32> {
    signals.iter().copied().filter(|&signal| !is_ignored(signal)).collect()
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: `sigaction` is plain numbers, for which zero is valid.
    let mut action: libc::sigaction = unsafe { mem::zeroed() };
    // SAFETY: with no new action, this call only fills in the current one.
    unsafe { libc::sigaction(signal, ptr::null(), &mut action) };
    action.sa_sigaction == libc::SIG_IGN
}

pub fn caught_signal() -> Option<Signal> {
    Signal::try_from(CAUGHT.load(Ordering::Relaxed) as i32).ok()
}

pub fn is_interrupted() -> bool {
    caught_signal().is_some()
}

/// A shell stops a loop at Ctrl-C only if the command dies of the signal.
pub fn die_if_interrupted() {
    if let Some(signal) = caught_signal() {
        let _ = io::stdout().flush();
        let _ = emulate_default_handler(signal as i32);
    }
}
