//! The terminal's calls into curses and libc that no crate wraps safely, and libc's `rand`.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::{env, io};

use libc::FILE;
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, raise, sigaction};

use crate::view::canvas::Extent;

// pancurses links the library that has these.
unsafe extern "C" {
    fn newterm(name: *const c_char, output: *mut FILE, input: *mut FILE) -> *mut c_void;
    fn setupterm(name: *const c_char, descriptor: c_int, status: *mut c_int) -> c_int;
    fn tigetstr(capability: *const c_char) -> *const c_char;
    fn tigetnum(capability: *const c_char) -> c_int;
    fn typeahead(descriptor: c_int) -> c_int;
}

/// Loads the terminfo entry of this name. False if there is none.
pub fn load_terminal_entry(name: &CStr) -> bool {
    let mut status = 0;
    // SAFETY: the name is a C string, and with `status` given a failure returns, not exits.
    unsafe { setupterm(name.as_ptr(), libc::STDOUT_FILENO, &mut status) == pancurses::OK }
}

/// Removes a variable from the environment. Call before any thread starts.
pub fn remove_variable(name: &str) {
    // SAFETY: there is no other thread that could be reading the environment.
    unsafe { env::remove_var(name) };
}

/// Asks terminfo for the number of colours, because some systems have no `COLORS` variable to link to.
pub fn colour_count() -> i32 {
    // SAFETY: the name is a C string. With no entry loaded, the result is negative.
    unsafe { tigetnum(c"colors".as_ptr()) }
}

/// A string capability from the terminfo entry, such as `cup` (move the cursor). None if it is missing.
pub fn capability(name: &CStr) -> Option<Vec<u8>> {
    // SAFETY: the name is a C string. With no entry loaded, the result is -1.
    let value = unsafe { tigetstr(name.as_ptr()) };
    if value.is_null() || value as isize == -1 {
        return None;
    }
    // SAFETY: any other result is a C string, which is copied at once.
    Some(unsafe { CStr::from_ptr(value) }.to_bytes().into())
}

/// The C program's `initscr`, but with the terminfo entry of this name in place of TERM's.
pub fn start_curses(entry: &CStr) -> io::Result<()> {
    load_character_set();
    // SAFETY: the modes are C strings. The streams are never closed, so curses may keep them.
    let (output, input) = unsafe {
        (
            libc::fdopen(libc::STDOUT_FILENO, c"w".as_ptr()),
            libc::fdopen(libc::STDIN_FILENO, c"r".as_ptr()),
        )
    };
    if output.is_null() || input.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the name is a C string, both streams are open, and curses keeps the screen.
    if unsafe { newterm(entry.as_ptr(), output, input) }.is_null() {
        return Err(io::Error::other("curses could not open the terminal"));
    }
    pancurses::def_prog_mode();
    Ok(())
}

/// Loads only the locale's character set. Loading every part of the locale would leave curses with
/// ASCII if any one part were not installed.
fn load_character_set() {
    // SAFETY: the name is a C string, and no other thread uses the locale.
    let set = |name: &CStr| !unsafe { libc::setlocale(libc::LC_CTYPE, name.as_ptr()) }.is_null();
    // Over ssh, a UTF-8 terminal may name a locale that this machine lacks.
    let names = ["LC_ALL", "LC_CTYPE", "LANG"].map(|name| env::var(name).unwrap_or_default());
    let wanted = names.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
    if !set(c"") && wanted.to_lowercase().replace('-', "").contains("utf8") && !set(c"C.UTF-8") {
        set(c"en_US.UTF-8");
    }
}

/// By default curses drops a refresh half-way when it finds a key waiting.
pub fn never_abandon_a_frame() {
    // SAFETY: -1 is the documented value for "don't look".
    unsafe { typeahead(-1) };
}

/// The window's size in characters. None if the terminal doesn't report it, as on a serial line.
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

/// Stops the process as Ctrl-Z would. It raises SIGTSTP and not SIGSTOP, because the system ignores SIGTSTP
/// if there is no shell that could continue the process.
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
