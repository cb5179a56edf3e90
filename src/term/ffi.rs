//! The calls into curses and libc that no crate wraps: all of the program's unsafe code.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::{env, ptr};

use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, raise, sigaction};

use crate::view::canvas::Extent;

// pancurses links the library that has these.
unsafe extern "C" {
    fn initscr() -> *mut c_void;
    fn setupterm(name: *const c_char, descriptor: c_int, status: *mut c_int) -> c_int;
    fn tigetstr(capability: *const c_char) -> *const c_char;
    fn tigetnum(capability: *const c_char) -> c_int;
    fn typeahead(descriptor: c_int) -> c_int;
}

/// Loads the entry of the terminal that TERM names. False if there is none.
pub fn load_terminal_entry() -> bool {
    let mut status = 0;
    // SAFETY: a null name means TERM, and with `status` given a failure returns, not exits.
    unsafe { setupterm(ptr::null(), libc::STDOUT_FILENO, &mut status) == pancurses::OK }
}

/// Curses reads the terminal's name and size from the environment. Call before any thread starts.
pub fn set_variable(name: &str, value: Option<&str>) {
    match value {
        // SAFETY: there is no other thread that could be reading the environment.
        Some(value) => unsafe { env::set_var(name, value) },
        // SAFETY: as above.
        None => unsafe { env::remove_var(name) },
    }
}

/// Some systems have no `COLORS` variable to link to.
pub fn colour_count() -> i32 {
    // SAFETY: the name is a C string. With no entry loaded, the result is negative.
    unsafe { tigetnum(c"colors".as_ptr()) }
}

/// One of the strings in the terminal's entry, if it has that one.
pub fn capability(name: &CStr) -> Option<Vec<u8>> {
    // SAFETY: the name is a C string. With no entry loaded, the result is -1.
    let value = unsafe { tigetstr(name.as_ptr()) };
    if value.is_null() || value as isize == -1 {
        return None;
    }
    // SAFETY: any other result is a C string, which is copied at once.
    Some(unsafe { CStr::from_ptr(value) }.to_bytes().into())
}

/// `pancurses::initscr` loads every part of the locale. That is slower, and leaves curses with
/// ASCII if any one part is not installed.
pub fn start_curses() {
    // SAFETY: the name is a C string, and no other thread uses the locale.
    let set = |name: &CStr| !unsafe { libc::setlocale(libc::LC_CTYPE, name.as_ptr()) }.is_null();
    // Over ssh, a UTF-8 terminal may name a locale that this machine lacks.
    let names = ["LC_ALL", "LC_CTYPE", "LANG"].map(|name| env::var(name).unwrap_or_default());
    let wanted = names.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
    if !set(c"") && wanted.to_lowercase().replace('-', "").contains("utf8") && !set(c"C.UTF-8") {
        set(c"en_US.UTF-8");
    }
    // SAFETY: it takes nothing, and curses keeps the window that it returns.
    unsafe { initscr() };
}

/// By default curses drops a refresh half-way when it finds a key waiting.
pub fn never_abandon_a_frame() {
    // SAFETY: -1 is the documented value for "don't look".
    unsafe { typeahead(-1) };
}

/// None where the terminal doesn't know, as on a serial line.
pub fn window_size() -> Option<Extent> {
    let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: TIOCGWINSZ writes one `winsize`, and leaves it at zero if it fails.
    unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &mut size) };
    if size.ws_col == 0 || size.ws_row == 0 {
        return None;
    }
    Some(Extent::new(size.ws_col.into(), size.ws_row.into()))
}

/// Call after [`start_curses`], which sets the locale.
pub fn locale_is_utf8() -> bool {
    // SAFETY: `nl_langinfo` gives a C string that lasts until the locale next changes.
    unsafe { CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8" }
}

/// Takes SIGTSTP's default action. Unlike SIGSTOP, that does nothing where no shell could
/// continue the process.
pub fn stop_process() {
    let default = SigAction::new(SigHandler::SigDfl, SaFlags::empty(), SigSet::empty());
    // SAFETY: the default action runs no code of ours.
    if let Ok(ours) = unsafe { sigaction(Signal::SIGTSTP, &default) } {
        let _ = raise(Signal::SIGTSTP);
        // SAFETY: this puts back the handler that was there.
        let _ = unsafe { sigaction(Signal::SIGTSTP, &ours) };
    }
}

pub fn c_srand(seed: u32) {
    // SAFETY: only the main thread uses libc's generator.
    unsafe { libc::srand(seed) }
}

pub fn c_rand() -> u32 {
    // SAFETY: only the main thread uses libc's generator.
    unsafe { libc::rand() }.unsigned_abs()
}
