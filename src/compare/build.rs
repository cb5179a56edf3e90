//! `--build`: runs a student's own Makefile in a private copy of their folder.
//!
//! Compiled files that the student handed in may not come from these sources. So they are deleted or made to
//! look out of date, and only a program that `make` wrote is checked.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant, SystemTime};

use walkdir::WalkDir;

use super::program_error::ProgramError;
use super::program_file::{has_ending, is_compiled, only_program};
use super::project::parent;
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
/// Compiled files and folders get the older time, so that `make` takes them for out of date.
const COMPILED_AT: Duration = Duration::from_secs(900_000_000);
const HANDED_IN_AT: Duration = Duration::from_secs(1_000_000_000);

/// Any machine that can build the assignment can build this.
const SMALLEST_PROGRAM: &str = "#include <ncurses.h>\nint main(void) { return !initscr(); }\n";

#[derive(Clone, Copy, PartialEq, Eq)]
enum CompiledFiles {
    Deleted,
    Kept,
}

/// Builds a copy of `folder`, and gives the copy and the program's path in it. `makefile` is relative to
/// `folder`, and `wanted` is the program's name, if the user gave one.
pub fn build(
    folder: &Path,
    snapshot: &Snapshot,
    makefile: &Path,
    wanted: Option<&Path>,
) -> Result<(ScratchFolder, PathBuf), ProgramError> {
    let text = fs::read(folder.join(makefile)).map_err(ProgramError::Unreadable)?;
    if text.starts_with(b"# CMAKE generated file") {
        return Err(ProgramError::MadeByCMake);
    }
    let inner = parent(makefile);
    let mut error =
        wanted.map_or(ProgramError::BuiltNothing, |name| ProgramError::NoneNamed(name.into()));
    // Try without the compiled files, then with them: a Makefile may run `rm game`, or link a given `.o`.
    for compiled_files in [CompiledFiles::Deleted, CompiledFiles::Kept] {
        let copy = snapshot.write().map_err(ProgramError::Stopped)?;
        prepare(copy.path(), folder, compiled_files).map_err(ProgramError::cannot_copy)?;
        match run_to_end(make(&copy, inner), TIME_LIMIT) {
            Ok(()) => {
                if let Some(program) = program_made(&copy, inner, wanted)? {
                    return Ok((copy, program));
                }
            }
            Err(failure @ ProgramError::BuildFailed { .. }) => {
                check_machine()?;
                error = failure;
            }
            Err(other) => return Err(other),
        }
    }
    Err(error)
}

/// A failed build is the student's only if this machine has a compiler and ncurses.
fn check_machine() -> Result<(), ProgramError> {
    let folder = ScratchFolder::new().map_err(ProgramError::cannot_copy)?;
    fs::write(folder.path().join("test.c"), SMALLEST_PROGRAM).map_err(ProgramError::cannot_copy)?;
    let mut command = make(&folder, Path::new(""));
    command.args(["test", "LDLIBS=-lncurses"]);
    match run_to_end(command, TIME_LIMIT) {
        Err(ProgramError::BuildFailed { cause, .. }) => {
            Err(ProgramError::MachineCannotBuild(cause))
        }
        result => result,
    }
}

/// Makes sure that the build uses neither the `original` folder nor stale compiled files.
fn prepare(copy: &Path, original: &Path, compiled_files: CompiledFiles) -> io::Result<()> {
    // A Makefile may write a space in a path as it is, or with a backslash before it. Look for both.
    let mut spellings = BTreeSet::new();
    for path in [std::path::absolute(original)?, fs::canonicalize(original)?] {
        let path = path.components().as_path().as_os_str().as_bytes();
        let words: Vec<&[u8]> = path.split(|&byte| byte == b' ').collect();
        spellings.extend([words.join(&b"\\ "[..]), path.to_vec()]);
    }
    // Deleting a file updates its folder's time, so each folder is visited after its contents.
    for entry in WalkDir::new(copy).contents_first(true) {
        let path = entry?.into_path();
        // A compiler takes a precompiled header in place of the header, however old it is.
        let is_header = path.ancestors().take(2).any(|part| has_ending(part, &["gch", "pch"]));
        let time = if path.is_dir() {
            COMPILED_AT
        } else if is_header || (is_compiled(&path) && compiled_files == CompiledFiles::Deleted) {
            fs::remove_file(&path)?;
            continue;
        } else if is_compiled(&path) {
            COMPILED_AT
        } else {
            redirect(&path, &spellings, copy)?;
            HANDED_IN_AT
        };
        File::open(&path)?.set_modified(SystemTime::UNIX_EPOCH + time)?;
    }
    Ok(())
}

/// Where a text file names the student's folder by its whole path, puts the copy's path in its place.
fn redirect(file: &Path, spellings: &BTreeSet<Vec<u8>>, copy: &Path) -> io::Result<()> {
    let bytes = fs::read(file)?;
    let mut text = bytes.clone();
    for spelling in spellings {
        text = replace_path(&text, spelling, copy.as_os_str().as_bytes());
    }
    let is_text = !bytes.contains(&0);
    if is_text && text != bytes {
        // The file may be read-only.
        let permissions = file.metadata()?.permissions();
        fs::remove_file(file)?;
        fs::write(file, text)?;
        fs::set_permissions(file, permissions)?;
    }
    Ok(())
}

/// Replaces a folder's path in text of any encoding. For `/tema`, it changes `-I/tema/include`, but
/// neither `/tema-lib` nor `/old/tema`.
fn replace_path(mut text: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let is_in_name =
        |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"-_.+~".contains(byte);
    let mut result = Vec::new();
    while let Some(at) = text.windows(from.len()).position(|window| window == from) {
        result.extend(&text[..at]);
        text = &text[at + from.len()..];
        let began_earlier = result.iter().rfind(|byte| !is_in_name(byte)) == Some(&b'/');
        let goes_on = text.first().is_some_and(is_in_name) || text.starts_with(b"\\ ");
        result.extend(if began_earlier || goes_on { from } else { to });
    }
    [&result, text].concat()
}

/// The command for the Makefile in the folder `inner` of the copy.
fn make(copy: &ScratchFolder, inner: &Path) -> Command {
    let folder = copy.path().join(inner);
    let mut command = Command::new("make");
    command.current_dir(&folder).env("PWD", &folder);
    command.env("HOME", copy.path()).env("TMPDIR", copy.outermost());
    // The errors must be plain English.
    command.env("LC_ALL", "C").env("TERM", "dumb");
    // If a `make` runs this checker, the student's build must not become a part of it.
    for name in ["MAKEFLAGS", "GNUMAKEFLAGS", "MFLAGS", "MAKEOVERRIDES", "MAKELEVEL"] {
        command.env_remove(name);
    }
    command
}

/// Finds the program among the files that the build wrote. Its path is relative to the top of the copy.
fn program_made(
    copy: &ScratchFolder,
    inner: &Path,
    wanted: Option<&Path>,
) -> Result<Option<PathBuf>, ProgramError> {
    let mut made = Vec::new();
    let entries: Vec<_> =
        WalkDir::new(copy.outermost()).sort_by_file_name().into_iter().flatten().collect();
    for entry in entries.iter().filter(|entry| entry.file_type().is_file()) {
        let file = entry.path();
        let time = file.metadata().and_then(|metadata| metadata.modified());
        if time.is_ok_and(|time| time <= SystemTime::UNIX_EPOCH + HANDED_IN_AT) {
            continue;
        }
        if let Ok(path) = file.strip_prefix(copy.path()) {
            made.push(path.to_owned());
        } else if let Some(name) = file.file_name() {
            // `-o ../2048` writes outside the copy. Move the file beside the Makefile, with the data files.
            let path = inner.join(name);
            made.extend(fs::rename(file, copy.path().join(&path)).ok().map(|()| path));
        }
    }
    only_program(copy.path(), &made, wanted)
}

fn run_to_end(command: Command, time_limit: Duration) -> Result<(), ProgramError> {
    let mut process = Process::start(command, (200, 50), true).map_err(ProgramError::NoMake)?;
    let deadline = Instant::now() + time_limit;
    let mut output = Vec::new();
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

/// Makes the error for a failed build. It quotes the first error of the compiler or the linker, or else the
/// last line that says more than that a command failed.
fn failure(lines: &[String]) -> ProgramError {
    let has_any = |line: &str, phrases: &[&str]| phrases.iter().any(|phrase| line.contains(phrase));
    if let Some(line) =
        lines.iter().find(|line| has_any(line, &["No space left on device", "quota exceeded"]))
    {
        return ProgramError::cannot_copy(io::Error::other(format!("{line:.200}")));
    }
    let summaries = ["] Error", "Leaving directory", "ld returned", "linker command failed"];
    let details: Vec<&String> = lines.iter().filter(|line| !has_any(line, &summaries)).collect();
    let first_error =
        details.iter().find(|line| has_any(line, &[" error: ", "undefined reference"]));
    let cause = first_error.or(details.last()).copied().or(lines.last());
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
        (
            "cc a.c -lncursez",
            "ld: cannot find -lncursez",
            "collect2: error: ld returned 1 exit status",
        ),
        ("cc a.c b.c", "ld: 1 duplicate symbols", "clang: error: linker command failed"),
        ("sh: 1: lint: not found", "mkdir: cannot create directory 'a/b'", "make: *** [x] Error 1"),
        ("./build.sh", "make: ./build.sh: Permission denied", "make: *** [x] Error 127"),
        ("", "Makefile:2: *** missing separator.  Stop.", "make[1]: Leaving directory 'a'"),
    ] {
        let text = failure(&[earlier, cause, later].map(String::from)).to_string();
        assert!(text.starts_with(&format!("failed to build: {cause}\n")), "{text}");
    }
}

#[test]
fn a_full_disk_is_not_the_students_failure() {
    let error =
        failure(&["a.c:9:1: fatal error: error writing to a.s: No space left on device".into()]);
    assert!(error.about(Path::new("ana")).is_machine_trouble());
}

#[test]
fn only_the_whole_path_of_the_folder_is_replaced() {
    let text = b"-I/a/tema/x /a/tema '/a/tema' -I/a/tema-lib /a/tema\\ 2 /old/a/tema";
    let expected = b"-I/copy/x /copy '/copy' -I/a/tema-lib /a/tema\\ 2 /old/a/tema";
    assert_eq!(replace_path(text, b"/a/tema", b"/copy"), expected);
}

#[test]
fn a_build_that_never_ends_is_stopped() {
    let mut command = Command::new("sleep");
    command.arg("600");
    assert!(matches!(run_to_end(command, Duration::ZERO), Err(ProgramError::BuildTooSlow(_))));
}
