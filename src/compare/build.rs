//! `--build`: runs a student's own Makefile in a private copy of their folder.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use super::program::{Program, Snapshot};
use super::program_file::{
    BadProgram, GREATEST_DEPTH, ProgramError, files_in, is_compiled, nearest, only_program,
};
use super::pty::Process;
use super::stop::{Stop, lines_of};
use crate::interrupt::is_interrupted;

/// A coursework program builds in a second or two.
pub const BUILD_TIME_LIMIT: Duration = Duration::from_secs(60);
/// The first error comes long before this much output.
const OUTPUT_KEPT: usize = 1 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(20);
const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];
/// A line with one of these is an error of the compiler, the linker, the shell or `make`.
const ERROR_WORDS: [&str; 7] = [
    "error:",
    "undefined reference",
    "Undefined symbols",
    "ld: ",
    "not found",
    "No such file",
    "***",
];

/// Like [`Program::find`], for the program that the Makefile in a folder makes.
pub fn build(named: &Path, arguments: &[OsString]) -> Result<Vec<Program>, BadProgram> {
    let makefile = only_makefile(named).map_err(|cause| cause.about(named))?;
    let snapshot = Snapshot::of(named, None).map_err(|cause| cause.about(named))?;
    let copy = snapshot.write().map_err(|stop| ProgramError::Stopped(stop).about(named))?;
    let (top, inner) = (copy.path(), makefile.parent().unwrap_or("".as_ref()));

    // What was compiled before it was handed in may not come from these sources.
    for file in files_in(top, usize::MAX).iter().map(|file| top.join(file)) {
        if is_compiled(&file) {
            let _ = fs::remove_file(file);
        }
    }
    let made = make(top, &top.join(inner)).map_err(|cause| cause.about(&named.join(&makefile)))?;
    Program::in_folders(top, &made, inner, named, arguments)
}

fn only_makefile(folder: &Path) -> Result<PathBuf, ProgramError> {
    if !folder.is_dir() {
        return Err(ProgramError::NotAFolder);
    }
    let mut makefiles = files_in(folder, GREATEST_DEPTH);
    makefiles.retain(|file| MAKEFILES.iter().any(|name| file.ends_with(name)));
    let mut makefiles = nearest(makefiles);
    makefiles.dedup_by(|a, b| a.parent() == b.parent());
    match &makefiles[..] {
        [] => Err(ProgramError::NoMakefile),
        [only] => Ok(only.clone()),
        several => Err(ProgramError::several("Makefiles", several)),
    }
}

/// Runs `make` in `folder`, and gives the program that it made, from `top`.
fn make(top: &Path, folder: &Path) -> Result<PathBuf, ProgramError> {
    let handed_in = files_in(top, usize::MAX);
    // If a folder has a target's name, as `build` may, `make` takes that target for done.
    for options in [&[][..], &["--always-make"]] {
        let mut command = Command::new("make");
        command.args(options).current_dir(folder).env("PWD", folder).env("HOME", top);
        // The errors must be plain English. A `make` that runs this checker must not pass on its flags.
        command.env("LC_ALL", "C").env("TERM", "dumb").env_remove("MAKEFLAGS");
        run_to_end(command, BUILD_TIME_LIMIT)?;

        let mut made = files_in(top, usize::MAX);
        made.retain(|file| !handed_in.contains(file));
        match only_program(top, &made) {
            Err(ProgramError::NoneInFolder) => {}
            result => return result,
        }
    }
    Err(ProgramError::BuiltNothing)
}

fn run_to_end(command: Command, time_limit: Duration) -> Result<(), ProgramError> {
    let mut process = Process::start(command, (200, 50), true).map_err(ProgramError::NoMake)?;
    let (deadline, mut output) = (Instant::now() + time_limit, Vec::new());
    loop {
        // The exit is asked for first, so that all the output before it is read.
        let exit = process.exit();
        let has_read = process.read(POLL_INTERVAL, &mut output);
        output.truncate(OUTPUT_KEPT);
        match exit {
            _ if is_interrupted() => return Err(ProgramError::Stopped(Stop::Interrupted)),
            Some(exit) if exit.status.success() => return Ok(()),
            Some(_) if !has_read => return Err(ProgramError::BuildFailed(first_error(&output))),
            _ if Instant::now() > deadline => return Err(ProgramError::BuildTooSlow),
            _ => {}
        }
    }
}

fn first_error(output: &[u8]) -> String {
    let lines = lines_of(output);
    // A line that ends in a colon, such as "in function `main':", only introduces the next.
    let is_error = |line: &&String| {
        let is_aside = line.ends_with(':') || line.contains("warning:") || line.contains(" | ");
        !is_aside && ERROR_WORDS.iter().any(|words| line.contains(words))
    };
    let error = lines.iter().find(is_error).or(lines.last());
    error.map_or("it printed nothing".into(), |line| format!("{line:.200}"))
}

#[test]
fn the_first_error_is_told_from_commands_and_warnings() {
    for (output, error) in [
        ("cc -Werror a.c\na.c:1:1: warning: x not found\n", "a.c:2:5: error: expected ';'"),
        ("/usr/bin/ld: a.o: in function `main':\n", "a.c:(.text+0x5): undefined reference to `f'"),
        ("", "Makefile:2: *** missing separator.  Stop."),
    ] {
        let output =
            format!("{output}{error}\ncollect2: error: ld returned 1\nmake: *** Error 1\n");
        assert_eq!(first_error(output.as_bytes()), error);
    }
}

#[test]
fn a_build_that_never_ends_is_stopped() {
    let mut command = Command::new("sleep");
    command.arg("600");
    assert!(matches!(run_to_end(command, Duration::ZERO), Err(ProgramError::BuildTooSlow)));
}
