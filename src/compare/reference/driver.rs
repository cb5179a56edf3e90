//! Types keys into a program that reads whole words, as the reference does, and waits until it has drawn.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::compare::emulator::Emulator;
use crate::compare::stop::Stop;

/// The C program needs 25 rows.
const SIZE: (u16, u16) = (80, 30);
pub const TIMEOUT: Duration = Duration::from_secs(7);
/// Input that changes nothing: an unknown command in a game, and two unused keys on other screens.
const HARMLESS_WORD: &str = "x ";

pub struct Executable {
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
}

/// Starts the program, and waits for its first screen.
pub fn start(program: &Executable, folder: &Path, time_zone: &str) -> Result<Emulator, Stop> {
    let mut command = Command::new(&program.path);
    command.args(&program.arguments).env("TZ", time_zone);
    let mut terminal = Emulator::start(command, folder, SIZE)?;
    if !terminal.wait_until(TIMEOUT, Emulator::has_text)? {
        return Err(Stop::WrongScreen("shows no menu"));
    }
    finish_frame(&mut terminal)?;
    Ok(terminal)
}

/// Types a command, and waits until the screen shows all that came of it.
pub fn type_keys(terminal: &mut Emulator, keys: &str) -> Result<(), Stop> {
    terminal.press(keys)?;
    finish_frame(terminal)
}

/// Waits until the screen is complete, by typing a harmless word: the program reads it only after drawing the
/// last command's result. This needs no guess at how long drawing takes, and works if nothing changes.
pub fn finish_frame(terminal: &mut Emulator) -> Result<(), Stop> {
    terminal.press(HARMLESS_WORD)?;
    while terminal.poll(Duration::ZERO)? {
        if terminal.last_key_at.elapsed() > TIMEOUT {
            return Err(Stop::WrongScreen("never stops drawing"));
        }
    }
    Ok(())
}

/// Presses Enter, with Quit already selected. True if the program then exits with status 0.
pub fn quit(terminal: &mut Emulator) -> Result<bool, Stop> {
    terminal.send("\r")?;
    match terminal.pause(TIMEOUT) {
        Ok(()) => Err(Stop::WrongScreen("does not exit at Quit")),
        Err(Stop::Exited { status, .. }) => Ok(status.success()),
        Err(stop) => Err(stop),
    }
}
