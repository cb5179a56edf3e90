//! Which terminal this is, and which terminfo entry describes it.

use std::env;
use std::ffi::{CStr, CString, OsString};
use std::os::unix::ffi::OsStrExt;

use super::ffi;

#[derive(Debug, thiserror::Error)]
pub enum TerminalError {
    #[error("standard input is not a terminal")]
    Input,
    #[error("standard output is not a terminal")]
    Output,
    #[error("TERM is not set; try TERM=xterm-256color")]
    Unnamed,
    #[error("TERM is {0:?}, which is an unknown terminal; try TERM=xterm-256color")]
    Unknown(OsString),
    #[error("TERM is {0:?}, which can't move the cursor")]
    Dumb(OsString),
}

/// Kinds of terminal that need special handling, beyond what their terminfo entries say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// xterm, and the newer terminals that follow it.
    Xterm,
    /// tmux or GNU screen, which hide the terminal that they run in.
    Multiplexer,
    LinuxConsole,
    Putty,
    Rxvt,
    TerminalApp,
    Other,
}

impl Family {
    /// The family is the first word of a name such as `putty-256color` or `screen.xterm`.
    fn of(name: &str) -> Family {
        match name.split(['-', '.']).next().unwrap_or(name) {
            "xterm" | "alacritty" | "contour" | "foot" | "ghostty" | "gnome" | "iTerm2"
            | "kitty" | "konsole" | "mintty" | "rio" | "st" | "vte" | "wezterm" => Family::Xterm,
            "tmux" | "screen" => Family::Multiplexer,
            "linux" => Family::LinuxConsole,
            "putty" => Family::Putty,
            "rxvt" => Family::Rxvt,
            "nsterm" => Family::TerminalApp,
            _ => Family::Other,
        }
    }
}

/// The terminal that TERM names.
pub struct Model {
    pub family: Family,
    /// The name of the terminfo entry that curses is to use.
    pub entry: CString,
    /// False if the terminal's entry is not installed, and `entry` is that of a similar terminal.
    pub has_own_entry: bool,
}

impl Model {
    /// Reads TERM, and loads the terminal's entry or the nearest one that is installed.
    pub fn identify() -> Result<Model, TerminalError> {
        let Some(name) = env::var_os("TERM").filter(|name| !name.is_empty()) else {
            return Err(TerminalError::Unnamed);
        };
        let text = name.to_string_lossy();
        let own_entry = CString::new(name.as_bytes()).expect("no variable holds a NUL");
        let mut entries = vec![own_entry.as_c_str()];
        entries.extend(nearest_entries(&text));
        let Some(entry) = entries.into_iter().find(|entry| ffi::load_terminal_entry(entry)) else {
            return Err(TerminalError::Unknown(name));
        };
        if ffi::capability(c"cup").is_none() {
            return Err(TerminalError::Dumb(name));
        }
        let has_own_entry = entry == own_entry.as_c_str();
        Ok(Model { family: Family::of(&text), entry: entry.into(), has_own_entry })
    }
}

/// Terminfo entries to try, best first, if the terminal's own is not installed, as often happens over ssh.
fn nearest_entries(name: &str) -> &'static [&'static CStr] {
    let has_many_colours = name.ends_with("-256color") || name.ends_with("-direct");
    match Family::of(name) {
        Family::Multiplexer => &[c"screen-256color", c"screen"],
        Family::LinuxConsole => &[c"linux"],
        Family::Xterm | Family::Putty | Family::TerminalApp => &[c"xterm-256color", c"xterm"],
        Family::Rxvt | Family::Other if has_many_colours => &[c"xterm-256color", c"xterm"],
        // An rxvt whose name doesn't promise 256 colours may have only 88, or 8.
        Family::Rxvt => &[c"rxvt", c"xterm"],
        Family::Other => &[],
    }
}
