//! Which file is the program, and whether it can run here.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// The program's folder is copied for every launch.
pub const MOST_FILES: usize = 2000;
pub const MOST_BYTES: u64 = 50_000_000;
/// The program in `student/archive/tema2/2048` is at depth 3 in `student`.
const GREATEST_DEPTH: usize = 3;
/// These have a program's header, but are only parts of one.
const LIBRARY_ENDINGS: [&str; 5] = ["o", "so", "dylib", "dll", "class"];
/// Processors, as the header of a Linux program numbers them.
const X86_64: u8 = 62;
const AARCH64: u8 = 183;

#[derive(Debug, thiserror::Error)]
pub enum ProgramError {
    #[error("does not exist; build it first")]
    Missing,
    #[error("can't be read: {0}")]
    Unreadable(io::Error),
    #[error("is a source file; compile it, and name the program")]
    Source,
    #[error("is not a program; name the file that the compiler made")]
    NotAProgram,
    #[error("has no execute permission; give it that with chmod +x")]
    NotExecutable,
    #[error("was built for another system; build it again on this machine")]
    Foreign,
    #[error("is a script with Windows line endings (CRLF); save it with Unix ones (LF)")]
    WindowsLineEndings,
    #[error("holds no compiled program; build it first")]
    NoneInFolder,
    #[error("holds {} programs ({}); name the one to check", .0.len(), .0.join(", "))]
    SeveralInFolder(Vec<String>),
    #[error(
        "is in a folder too large to copy (the limits are {MOST_FILES} files and 50 MB); put it in \
         one of its own, with its data files"
    )]
    FolderTooLarge,
}

/// What a file is, by its first bytes. Its permissions don't tell, since an archive from Windows may
/// mark every file as executable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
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

fn kind_of(first_bytes: &[u8]) -> Kind {
    let is_native = match first_bytes {
        [b'#', b'!', ..] => return Kind::Script,
        [0x7f, b'E', b'L', b'F', ..] => {
            // Byte 18 names the processor. Students on a Mac often build in an Arm virtual machine.
            let other_processor = if cfg!(target_arch = "aarch64") { X86_64 } else { AARCH64 };
            !cfg!(target_os = "macos") && first_bytes.get(18) != Some(&other_processor)
        }
        // macOS, for one processor or for two.
        [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => cfg!(target_os = "macos"),
        // Windows.
        [b'M', b'Z', 0x90, ..] => false,
        _ => return Kind::Other,
    };
    if is_native { Kind::Binary } else { Kind::Foreign }
}

/// The program that is nearest to the top of the folder. At each depth, scripts count only if there
/// is no binary.
pub fn only_program_in(folder: &Path) -> Result<PathBuf, ProgramError> {
    folder.read_dir().map_err(ProgramError::Unreadable)?;
    let mut has_foreign = false;
    for depth in 1..=GREATEST_DEPTH {
        let files = files_at(folder, depth);
        let of_kind = |wanted| -> Vec<&PathBuf> {
            files.iter().filter(|(_, kind)| *kind == wanted).map(|(path, _)| path).collect()
        };
        let binaries = of_kind(Kind::Binary);
        let programs = if binaries.is_empty() { of_kind(Kind::Script) } else { binaries };
        match programs[..] {
            [] => has_foreign |= !of_kind(Kind::Foreign).is_empty(),
            [only] => return Ok(only.clone()),
            _ => {
                let name = |path: &PathBuf| {
                    path.strip_prefix(folder).unwrap_or(path).display().to_string()
                };
                return Err(ProgramError::SeveralInFolder(
                    programs.into_iter().map(name).collect(),
                ));
            }
        }
    }
    Err(if has_foreign { ProgramError::Foreign } else { ProgramError::NoneInFolder })
}

/// The files at one depth that could be programs. Hidden folders such as `.git` are left out.
fn files_at(folder: &Path, depth: usize) -> Vec<(PathBuf, Kind)> {
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let walk = WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(is_visible).flatten().filter(|entry| entry.depth() == depth) {
        let path = entry.into_path();
        let ending = path.extension().unwrap_or_default();
        if !LIBRARY_ENDINGS.iter().any(|&library| ending == library) {
            let kind = kind_of(&first_bytes(&path).unwrap_or_default());
            files.push((path, kind));
        }
    }
    files
}

/// Names the cause if the file could not be run.
pub fn check_file(path: &Path) -> Result<(), ProgramError> {
    let ending = path.extension().unwrap_or_default();
    if ["c", "h", "cc", "cpp"].iter().any(|&source| ending == source) {
        return Err(ProgramError::Source);
    }
    let start = first_bytes(path).map_err(ProgramError::Unreadable)?;
    let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let mode = path.metadata().map_err(ProgramError::Unreadable)?.permissions().mode();
    match kind_of(&start) {
        Kind::Foreign => Err(ProgramError::Foreign),
        Kind::Script if first_line.ends_with(b"\r") => Err(ProgramError::WindowsLineEndings),
        _ if path.is_file() && mode & 0o100 != 0 => Ok(()),
        Kind::Binary | Kind::Script => Err(ProgramError::NotExecutable),
        Kind::Other => Err(ProgramError::NotAProgram),
    }
}
