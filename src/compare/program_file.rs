//! Which file is the program, and whether it can run here.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::program_error::{ProgramError, names_of};

/// The limits on the size of a program's folder, which is copied for every launch.
pub const MOST_FILES: usize = 2000;
pub const MOST_BYTES: u64 = 50_000_000;
/// How deep to search for the program. `student/archive/tema2/2048` is at depth 3 in `student`.
pub const GREATEST_DEPTH: usize = 3;
const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];
/// A program that uses curses has the name of one of these functions in it.
const CURSES_FUNCTIONS: [&[u8]; 2] = [b"initscr", b"newterm"];
const SOURCE_ENDINGS: [&str; 4] = ["c", "h", "cc", "cpp"];
/// Object files and libraries. They start with the same bytes as a program, but can't be run.
const LIBRARY_ENDINGS: [&str; 5] = ["o", "so", "dylib", "dll", "class"];
/// Processors, as the header of a Linux program numbers them.
const X86_64: u8 = 62;
const AARCH64: u8 = 183;

/// What a file is, by its first bytes. Its permissions don't tell, since an archive from Windows may
/// mark every file as executable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FileKind {
    Binary,
    /// A binary for another operating system or processor.
    Foreign,
    Script,
    Other,
}

fn first_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Opening a named pipe would wait for ever.
    if path.is_file() {
        File::open(path)?.take(256).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn kind_of(first_bytes: &[u8]) -> FileKind {
    let is_native = match first_bytes {
        [b'#', b'!', ..] => return FileKind::Script,
        [0x7f, b'E', b'L', b'F', ..] => {
            // Byte 18 names the processor. Students on a Mac often build in an Arm virtual machine.
            let other_processor = if cfg!(target_arch = "aarch64") { X86_64 } else { AARCH64 };
            !cfg!(target_os = "macos") && first_bytes.get(18) != Some(&other_processor)
        }
        // macOS, for one processor or for two.
        [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => cfg!(target_os = "macos"),
        // Windows.
        [b'M', b'Z', 0x90, ..] => false,
        _ => return FileKind::Other,
    };
    if is_native { FileKind::Binary } else { FileKind::Foreign }
}

fn kind_of_file(path: &Path) -> FileKind {
    kind_of(&first_bytes(path).unwrap_or_default())
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    endings
        .iter()
        .any(|&ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)))
}

/// Whether a compiler made this file, for any system.
pub fn is_compiled(path: &Path) -> bool {
    matches!(kind_of_file(path), FileKind::Binary | FileKind::Foreign)
        || has_ending(path, &["a", "o"])
}

/// The program among some files of a folder: the binary that is nearest to the top, of those that use
/// curses if any do. A script counts only if there is no binary, since it may well be one that builds
/// or installs.
pub fn only_program(
    folder: &Path,
    files: &[PathBuf],
    wanted: Option<&Path>,
) -> Result<Option<PathBuf>, ProgramError> {
    for kind in [FileKind::Binary, FileKind::Script, FileKind::Foreign] {
        let mut programs = files.to_vec();
        programs.retain(|file| wanted.is_none_or(|name| file.ends_with(name)));
        programs.retain(|file| {
            !has_ending(file, &LIBRARY_ENDINGS) && kind_of_file(&folder.join(file)) == kind
        });
        let mut with_curses = programs.clone();
        with_curses.retain(|file| uses_curses(&folder.join(file)));
        if !with_curses.is_empty() {
            programs = with_curses;
        }
        match &nearest(programs)[..] {
            [] => {}
            [only] => return Ok(Some(only.clone())),
            several => return Err(ProgramError::SeveralPrograms(names_of(several))),
        }
    }
    Ok(None)
}

fn uses_curses(program: &Path) -> bool {
    let is_small = program.metadata().is_ok_and(|metadata| metadata.len() <= MOST_BYTES);
    let bytes = if is_small { fs::read(program).unwrap_or_default() } else { Vec::new() };
    CURSES_FUNCTIONS.iter().any(|&name| bytes.windows(name.len()).any(|window| window == name))
}

pub fn is_makefile(file: &Path) -> bool {
    MAKEFILES.iter().any(|name| file.ends_with(name))
}

pub fn has_sources(files: &[PathBuf]) -> bool {
    files.iter().any(|file| has_ending(file, &SOURCE_ENDINGS))
}

/// The files that are fewest folders down.
fn nearest(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    let least_depth = files.iter().map(|file| file.components().count()).min();
    files.retain(|file| Some(file.components().count()) == least_depth);
    files
}

/// The paths of a folder's files, from that folder. Hidden ones, such as those in `.git`, are left out.
pub fn files_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let is_visible = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    let files = walk.filter_entry(is_visible).flatten().filter(|entry| !entry.file_type().is_dir());
    files.filter_map(|file| Some(file.path().strip_prefix(folder).ok()?.into())).collect()
}

/// Names the cause if the file could not be run.
pub fn check_file(path: &Path) -> Result<(), ProgramError> {
    if has_ending(path, &SOURCE_ENDINGS) {
        return Err(ProgramError::Source);
    }
    let start = first_bytes(path).map_err(ProgramError::Unreadable)?;
    let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let mode = path.metadata().map_err(ProgramError::Unreadable)?.permissions().mode();
    match kind_of(&start) {
        FileKind::Foreign => Err(ProgramError::Foreign),
        FileKind::Script if first_line.ends_with(b"\r") => Err(ProgramError::WindowsLineEndings),
        _ if path.is_file() && mode & 0o100 != 0 => Ok(()),
        FileKind::Binary | FileKind::Script => Err(ProgramError::NotExecutable),
        FileKind::Other => Err(ProgramError::NotAProgram),
    }
}
