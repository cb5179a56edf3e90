//! `--build`: runs a student's own Makefile in a private copy of their folder.
//!
//! What was compiled before it was handed in may not come from these sources. So `make` is told to
//! remake everything, and only a program that it wrote is checked. Nothing is deleted first, since a
//! Makefile may count on its files being there.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant, SystemTime};

use walkdir::WalkDir;

use super::program_file::{ProgramError, has_ending, is_compiled, only_program};
use super::pty::Process;
use super::scratch::ScratchFolder;
use super::snapshot::Snapshot;
use super::stop::{Stop, lines_of};
use crate::interrupt::is_interrupted;

/// A coursework program builds in a second or two.
const TIME_LIMIT: Duration = Duration::from_secs(60);
const OUTPUT_KEPT: usize = 1 << 20;
const LINES_QUOTED: usize = 20;
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// Every file is given an old time before the build, so a newer one shows what the build wrote.
/// Compiled files get the older time, so that a build script remakes them too.
const COMPILED_AT: Duration = Duration::from_secs(900_000_000);
const HANDED_IN_AT: Duration = Duration::from_secs(1_000_000_000);

/// Gives the built copy of `folder`, and the program's path in it. `makefile` is from `folder`, and
/// `wanted` is the program's name, if the user gave one.
pub fn build(
    folder: &Path,
    makefile: &Path,
    wanted: Option<&Path>,
) -> Result<(ScratchFolder, PathBuf), ProgramError> {
    let text = fs::read(folder.join(makefile)).map_err(ProgramError::Unreadable)?;
    if text.starts_with(b"# CMAKE generated file") {
        return Err(ProgramError::MadeByCMake);
    }
    let snapshot = Snapshot::of(folder, None)?;
    // A rule that makes a folder, such as `obj`, fails if it is run again. But if a folder has the
    // name of the main target, as `build` may, that rule must be run.
    for spares_folders in [true, false] {
        let copy = snapshot.write().map_err(ProgramError::Stopped)?;
        prepare(copy.path(), folder)
            .map_err(|cause| ProgramError::Stopped(Stop::CannotCopy(cause.into())))?;
        let inner = makefile.parent().unwrap_or(Path::new(""));
        run_to_end(make(&copy, inner, spares_folders), TIME_LIMIT)?;
        if let Some(program) = program_made(&copy, inner, wanted)? {
            return Ok((copy, program));
        }
    }
    Err(wanted.map_or(ProgramError::BuiltNothing, |name| ProgramError::NoneNamed(name.into())))
}

/// Makes sure that the build uses neither the `original` folder nor what was compiled there. Where
/// a text file names that folder by its whole path, the copy's path is put in its place.
fn prepare(copy: &Path, original: &Path) -> io::Result<()> {
    // A Makefile writes a space in a path in either of two ways.
    let mut spellings = BTreeSet::new();
    for path in [std::path::absolute(original)?, fs::canonicalize(original)?] {
        let path = PathBuf::from_iter(path.components()).into_os_string().into_vec();
        spellings.extend([replaced(&path, b" ", b"\\ "), path]);
    }
    for file in all_files(copy) {
        // A compiler takes a precompiled header in place of the header, however old it is.
        if file.ancestors().take(2).any(|path| has_ending(path, &["gch", "pch"])) {
            fs::remove_file(&file)?;
            continue;
        }
        let bytes = fs::read(&file)?;
        let mut text = bytes.clone();
        let is_text = !bytes.contains(&0);
        if is_text {
            for spelling in &spellings {
                text = replaced(&text, spelling, copy.as_os_str().as_bytes());
            }
        }
        if text != bytes {
            let permissions = file.metadata()?.permissions();
            fs::remove_file(&file)?;
            fs::write(&file, text)?;
            fs::set_permissions(&file, permissions)?;
        }
        let time = if is_compiled(&file) { COMPILED_AT } else { HANDED_IN_AT };
        File::open(&file)?.set_modified(SystemTime::UNIX_EPOCH + time)?;
    }
    Ok(())
}

/// `str::replace` for text in any encoding.
fn replaced(mut text: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let mut result = Vec::new();
    while let Some(at) = text.windows(from.len()).position(|window| window == from) {
        result.extend([&text[..at], to].concat());
        text = &text[at + from.len()..];
    }
    [&result, text].concat()
}

fn all_files(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

/// The command for the Makefile in the folder `inner` of the copy.
fn make(copy: &ScratchFolder, inner: &Path, spares_folders: bool) -> Command {
    let folder = copy.path().join(inner);
    let mut command = Command::new("make");
    command.arg("--always-make").current_dir(&folder).env("PWD", &folder);
    command.env("HOME", copy.path()).env("TMPDIR", copy.outermost());
    // The errors must be plain English.
    command.env("LC_ALL", "C").env("TERM", "dumb");
    // If a `make` runs this checker, the student's build must not become a part of it.
    for name in ["MAKEFLAGS", "GNUMAKEFLAGS", "MFLAGS", "MAKEOVERRIDES", "MAKELEVEL"] {
        command.env_remove(name);
    }
    let entries = WalkDir::new(&folder).min_depth(1).into_iter().flatten();
    for entry in entries.filter(|entry| spares_folders && entry.file_type().is_dir()) {
        let name = entry.path().strip_prefix(&folder).unwrap_or(entry.path()).display();
        command.args([format!("--assume-old={name}"), format!("--assume-old={name}/")]);
    }
    command
}

/// The program among the files that the build wrote, from the top of the copy.
fn program_made(
    copy: &ScratchFolder,
    inner: &Path,
    wanted: Option<&Path>,
) -> Result<Option<PathBuf>, ProgramError> {
    let mut made = Vec::new();
    for file in all_files(copy.outermost()) {
        let time = file.metadata().and_then(|metadata| metadata.modified());
        if time.is_ok_and(|time| time <= SystemTime::UNIX_EPOCH + HANDED_IN_AT) {
            continue;
        }
        if let Ok(path) = file.strip_prefix(copy.path()) {
            made.push(path.to_owned());
        } else if let Some(name) = file.file_name() {
            // After `-o ../2048`, the program's data files are still beside the Makefile.
            let path = inner.join(name);
            made.extend(fs::rename(&file, copy.path().join(&path)).ok().map(|()| path));
        }
    }
    only_program(copy.path(), &made, wanted)
}

fn run_to_end(command: Command, time_limit: Duration) -> Result<(), ProgramError> {
    let mut process = Process::start(command, (200, 50), true).map_err(ProgramError::NoMake)?;
    let (deadline, mut output) = (Instant::now() + time_limit, Vec::new());
    loop {
        // The exit is asked for first, so that all the output before it is read.
        let exit = process.exit();
        let has_read = process.read(POLL_INTERVAL, &mut output);
        output.drain(..output.len().saturating_sub(OUTPUT_KEPT));
        match exit {
            _ if is_interrupted() => return Err(ProgramError::Stopped(Stop::Interrupted)),
            Some(exit) if exit.status.success() => return Ok(()),
            Some(_) if !has_read => return Err(failure(&lines_of(&output))),
            _ if Instant::now() > deadline => return Err(ProgramError::BuildTooSlow(time_limit)),
            _ => {}
        }
    }
}

/// The cause is the first error of the compiler or the linker. Without one, it is the last thing that
/// was said before `make` gave up.
fn failure(lines: &[String]) -> ProgramError {
    let is_compilers =
        |line: &&String| line.contains(" error: ") || line.contains("undefined reference");
    let is_makes = |line: &&String| {
        line.starts_with("make") && (line.contains("] Error") || line.contains("Leaving"))
    };
    let last_said = lines.iter().rfind(|line| !is_makes(line)).or(lines.last());
    let cause = lines.iter().find(is_compilers).or(last_said);
    let last_lines = &lines[lines.len().saturating_sub(LINES_QUOTED)..];
    ProgramError::BuildFailed {
        cause: cause.map_or("it printed nothing".into(), |line| format!("{line:.200}")),
        last_lines: last_lines.iter().map(|line| format!("{line:.200}")).collect(),
    }
}

#[test]
fn the_cause_of_a_failure_is_told_from_commands_warnings_and_harmless_errors() {
    for (earlier, cause, later) in [
        ("a.c:1:1: warning: x not found", "a.c:2:5: error: expected ';'", "2 | int x"),
        ("ld: a.o: in function `main':", "a.c: undefined reference to `f'", "collect2: error: ld"),
        ("sh: 1: lint: not found", "mkdir: cannot create directory 'a/b'", "make: *** [x] Error 1"),
        ("./build.sh", "make: ./build.sh: Permission denied", "make: *** [x] Error 127"),
        ("", "Makefile:2: *** missing separator.  Stop.", "make[1]: Leaving directory 'a'"),
    ] {
        let text = failure(&[earlier, cause, later].map(String::from)).to_string();
        assert!(text.starts_with(&format!("failed to build: {cause}\n")), "{text}");
    }
}

#[test]
fn a_build_that_never_ends_is_stopped() {
    let mut command = Command::new("sleep");
    command.arg("600");
    assert!(matches!(run_to_end(command, Duration::ZERO), Err(ProgramError::BuildTooSlow(_))));
}
