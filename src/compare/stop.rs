//! Why a launch of the program could not go on.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Arc;
use std::{env, fmt, io};

use avt::Charset;
use avt::parser::{Function, Parser};
use nix::sys::signal::Signal;

use crate::player::is_printable;

const LINES_QUOTED: usize = 3;
/// AddressSanitizer exits with status 1, so only this text shows that it stopped the program.
const SANITIZER_ERROR: &str = "ERROR: AddressSanitizer";

/// Why a run of the program ended early. `Display` gives the rest of a sentence that starts "The program ".
#[derive(Clone, Debug)]
pub enum Stop {
    CannotCopy(Arc<io::Error>),
    CannotStart(Arc<io::Error>),
    Exited {
        status: ExitStatus,
        /// Such as "after the keys Enter a w".
        keys: String,
        last_lines: Vec<String>,
    },
    Hung {
        is_printing: bool,
        keys: String,
    },
    /// A key that might have led from the game to the menu did not.
    NoMenu,
    /// The program is not on the screen that was expected. The text says how, such as "shows no menu".
    WrongScreen(&'static str),
    /// The machine kept the checker from running, for long enough that the program may have moved by itself.
    Busy,
    /// The machine was so busy that the time ran out too soon, or that a screen could not be watched.
    Overloaded,
    OutOfTime,
    Interrupted,
}

impl Stop {
    /// Whether the program crashed or hung. That is always a fault, while a normal exit may be intended.
    pub fn is_crash_or_hang(&self) -> bool {
        match self {
            Stop::Exited { status, last_lines, .. } => {
                signal_of(*status).is_some()
                    || last_lines.iter().any(|line| line.contains(SANITIZER_ERROR))
            }
            Stop::Hung { .. } => true,
            _ => false,
        }
    }

    pub fn is_ordinary_exit(&self) -> bool {
        matches!(self, Stop::Exited { .. }) && !self.is_crash_or_hang()
    }

    pub fn is_from_load(&self) -> bool {
        matches!(self, Stop::Busy | Stop::Overloaded)
    }

    /// Whether no program could be checked on this machine, until someone mends it.
    pub fn is_machine_trouble(&self) -> bool {
        match self {
            Stop::CannotCopy(_) => true,
            // ENOENT (missing interpreter) and ENOEXEC (bad format) are faults of the student's file.
            Stop::CannotStart(cause) => {
                !matches!(cause.raw_os_error(), Some(libc::ENOENT | libc::ENOEXEC))
            }
            _ => false,
        }
    }

    /// Whether the cause is in this machine or in the checker, and not in the program.
    pub fn is_external(&self) -> bool {
        !matches!(
            self,
            Stop::Exited { .. } | Stop::Hung { .. } | Stop::NoMenu | Stop::WrongScreen(_)
        )
    }

    /// The whole sentence, and then what the program printed last if it exited.
    pub fn describe(&self) -> String {
        let mut text = format!("The program {self}.");
        if let Stop::Exited { last_lines, .. } = self {
            text += "\nThe last text that it printed:";
            for line in last_lines {
                text += &format!("\n  {line:.200}");
            }
        }
        text
    }
}

/// Starts a piece of work again whenever a busy machine spoils it, for as long as `may_retry` allows.
pub fn retry_if_busy<T>(
    mut may_retry: impl FnMut() -> bool,
    mut work: impl FnMut() -> Result<T, Stop>,
) -> Result<T, Stop> {
    loop {
        match work() {
            Err(Stop::Busy) if may_retry() => {}
            result => return result,
        }
    }
}

/// A shell script exits with 128 plus the number of the signal that killed its last command.
fn signal_of(status: ExitStatus) -> Option<Signal> {
    Signal::try_from(status.signal().or(status.code().map(|code| code - 128))?).ok()
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let temporary = env::temp_dir();
        let temporary = temporary.display();
        match self {
            Stop::CannotCopy(cause) => write!(
                f,
                "can't be copied into {temporary}: {cause}. Set TMPDIR to a folder that has room \
                 and that you can write in"
            ),
            // The file exists and has its execute bit, so these two errors have other causes.
            Stop::CannotStart(cause) => match cause.kind() {
                io::ErrorKind::PermissionDenied => write!(
                    f,
                    "can't be started in {temporary}, which seems to be mounted noexec. Set TMPDIR \
                     to a folder in which programs may run"
                ),
                io::ErrorKind::NotFound => f.write_str(
                    "can't be started: the interpreter or loader that it names is missing",
                ),
                _ => write!(f, "can't be started: {cause}"),
            },
            Stop::Exited { status, keys, .. } => match (signal_of(*status), status.code()) {
                (Some(signal), None) => write!(f, "crashed ({signal}) {keys}"),
                (Some(signal), Some(code)) => write!(f, "crashed ({signal}, status {code}) {keys}"),
                (None, code) => write!(f, "exited with status {} {keys}", code.unwrap_or_default()),
            },
            Stop::Hung { is_printing: false, keys } => write!(f, "hangs, and reads no key, {keys}"),
            Stop::Hung { keys, .. } => write!(f, "prints without end, and reads no key, {keys}"),
            Stop::NoMenu => f.write_str("was not seen to go from a game to a menu"),
            Stop::WrongScreen(what) => f.write_str(what),
            Stop::Busy | Stop::Overloaded => {
                f.write_str("could not be followed, because this machine was too busy")
            }
            Stop::OutOfTime => f.write_str("was not followed further, because of --time-limit"),
            Stop::Interrupted => f.write_str("was not checked fully: the run was interrupted"),
        }
    }
}

/// The lines of text in a program's output, without its escape sequences.
pub fn lines_of(output: &[u8]) -> Vec<String> {
    let mut text = String::new();
    let mut parser = Parser::new();
    // Curses draws the lines of a box as letters of another character set.
    let mut is_drawing = false;
    for c in String::from_utf8_lossy(output).chars() {
        match parser.feed(c) {
            Some(Function::Gzd4(charset)) => is_drawing = charset == Charset::Drawing,
            Some(Function::Print(_)) if is_drawing => text.push(' '),
            Some(Function::Print(c)) if is_printable(c) => text.push(c),
            Some(Function::Sgr(_)) | None => {}
            Some(_) => text.push('\n'),
        }
    }
    let lines = text.lines().filter(|line| line.contains(char::is_alphabetic));
    lines.map(|line| line.trim().into()).collect()
}

pub fn last_lines(output: &[u8]) -> Vec<String> {
    let mut lines = lines_of(output);
    // AddressSanitizer ends with a long legend. These two lines name the error and its place.
    if lines.iter().any(|line| line.contains(SANITIZER_ERROR)) {
        lines.retain(|line| line.contains(SANITIZER_ERROR) || line.starts_with("SUMMARY"));
    }
    lines.split_off(lines.len().saturating_sub(LINES_QUOTED))
}

#[cfg(test)]
impl Stop {
    pub fn exit_with(code: i32, output: &str) -> Stop {
        let status = ExitStatus::from_raw(code << 8);
        let keys = "after the keys a".into();
        Stop::Exited { status, keys, last_lines: last_lines(output.as_bytes()) }
    }
}

#[test]
fn a_crash_is_known_behind_a_shell_script_and_under_a_sanitizer() {
    let overflow =
        "\x1b[31m==7==ERROR: AddressSanitizer: overflow\x1b[m\r\nlegend\r\n==7==ABORTING";
    for (code, output, is_crash) in [
        (139, "Segmentation fault", true),
        (1, overflow, true),
        (23, "ERROR: LeakSanitizer\nSUMMARY: AddressSanitizer: 8 byte(s) leaked", false),
        (1, "No data file", false),
        (255, "", false),
    ] {
        assert_eq!(Stop::exit_with(code, output).is_crash_or_hang(), is_crash, "{output}");
    }
    assert_eq!(last_lines(overflow.as_bytes()), ["==7==ERROR: AddressSanitizer: overflow"]);
}

#[test]
fn the_lines_of_a_box_are_not_quoted_as_letters() {
    let output = "\x1b(0lqqqqk\x1b(B\r\n\x1b(0x\x1b(BQuit\x1b(0x\x1b(B\r\n\x1b(0mqqqqj";
    assert_eq!(last_lines(output.as_bytes()), ["Quit"]);
}
