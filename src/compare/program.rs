//! The program under test, and a snapshot of the folder that it runs in.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::pty::spawn_lock;
use super::scratch::ScratchFolder;
use super::stop::Stop;

/// The folder is copied for every launch.
const MOST_FILES: usize = 2000;
const MOST_BYTES: u64 = 50_000_000;
/// How a program starts on Linux, on macOS, and on macOS if it is built for two processors.
const BINARY_HEADERS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
/// A program in a folder of such a name is usually run from the folder above.
const BUILD_FOLDERS: [&str; 5] = ["build", "bin", "out", "debug", "release"];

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
    #[error("is a script with Windows line endings (CRLF); save it with Unix ones (LF)")]
    WindowsLineEndings,
    #[error("holds no compiled program; build it first")]
    NoneInFolder,
    #[error("holds {0} programs; name the one to check")]
    SeveralInFolder(usize),
    #[error(
        "is in a folder too large to copy (the limits are {MOST_FILES} files and 50 MB); put it in \
         one of its own, with its data files"
    )]
    FolderTooLarge,
}

pub struct Program {
    /// Read once, so that files which change during the run make no difference. Each folder comes
    /// before what it holds.
    snapshot: Vec<SnapshotEntry>,
    /// From the top of the snapshot.
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
}

enum SnapshotEntry {
    Folder(PathBuf),
    File(PathBuf, Vec<u8>, Permissions),
}

impl Program {
    /// The program in each folder that it may be meant to run in, the likeliest first: its own
    /// folder, and the current one if that holds it. `path` may be a folder with one program.
    pub fn find(path: &Path, arguments: &[OsString]) -> Result<Vec<Program>, ProgramError> {
        let path = if path.is_dir() { only_program_in(path)? } else { path.into() };
        let path = fs::canonicalize(path).map_err(|_| ProgramError::Missing)?;
        check_file(&path)?;

        let own_folder = path.parent().ok_or(ProgramError::NotAProgram)?;
        let mut programs = vec![Program::in_folder(own_folder, &path, arguments)?];
        let current = fs::canonicalize(".").unwrap_or(own_folder.into());
        if current != own_folder && path.starts_with(&current) {
            programs.extend(Program::in_folder(&current, &path, arguments).ok());
            let name = own_folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            if name.split(['-', '_']).any(|word| BUILD_FOLDERS.contains(&word)) {
                programs.reverse();
            }
        }
        Ok(programs)
    }

    fn in_folder(
        folder: &Path,
        program: &Path,
        arguments: &[OsString],
    ) -> Result<Program, ProgramError> {
        let relative = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
        let mut snapshot = Vec::new();
        for entry in list(folder, program)? {
            let name = relative(entry.path());
            if entry.file_type().is_dir() {
                snapshot.push(SnapshotEntry::Folder(name));
            } else if let (Ok(bytes), Ok(metadata)) = (fs::read(entry.path()), entry.metadata()) {
                // A file that we can't read, the program could not have read either.
                snapshot.push(SnapshotEntry::File(name, bytes, metadata.permissions()));
            }
        }
        Ok(Program { snapshot, path: relative(program), arguments: arguments.into() })
    }

    pub fn copy_folder(&self) -> Result<ScratchFolder, Stop> {
        self.write_snapshot().map_err(|error| Stop::CannotCopy(error.into()))
    }

    fn write_snapshot(&self) -> io::Result<ScratchFolder> {
        let copy = ScratchFolder::new()?;
        let _lock = spawn_lock();
        for entry in &self.snapshot {
            match entry {
                SnapshotEntry::Folder(name) => fs::create_dir(copy.path().join(name))?,
                SnapshotEntry::File(name, bytes, permissions) => {
                    fs::write(copy.path().join(name), bytes)?;
                    fs::set_permissions(copy.path().join(name), permissions.clone())?;
                }
            }
        }
        Ok(copy)
    }
}

fn first_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Opening a named pipe would wait for ever.
    if path.is_file() {
        File::open(path)?.take(256).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn is_binary(first_bytes: &[u8]) -> bool {
    BINARY_HEADERS.iter().any(|header| first_bytes.starts_with(header))
}

/// Goes by the files' contents, since an archive from Windows may mark every file as executable.
/// Scripts count only if there is no compiled program.
fn only_program_in(folder: &Path) -> Result<PathBuf, ProgramError> {
    let (mut binaries, mut scripts) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(folder).map_err(ProgramError::Unreadable)?.flatten() {
        let path = entry.path();
        let start = first_bytes(&path).unwrap_or_default();
        let ending = path.extension().unwrap_or_default();
        if is_binary(&start) && !["o", "so", "dylib"].iter().any(|&other| ending == other) {
            binaries.push(path);
        } else if start.starts_with(b"#!") {
            scripts.push(path);
        }
    }
    let mut programs = if binaries.is_empty() { scripts } else { binaries };
    match programs.len() {
        0 => Err(ProgramError::NoneInFolder),
        1 => Ok(programs.remove(0)),
        count => Err(ProgramError::SeveralInFolder(count)),
    }
}

/// Names the cause if the file could not be run.
fn check_file(path: &Path) -> Result<(), ProgramError> {
    let ending = path.extension().unwrap_or_default();
    if ["c", "h", "cc", "cpp"].iter().any(|&source| ending == source) {
        return Err(ProgramError::Source);
    }
    let start = first_bytes(path).map_err(ProgramError::Unreadable)?;
    let is_script = start.starts_with(b"#!");
    let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let mode = path.metadata().map_err(ProgramError::Unreadable)?.permissions().mode();
    match (path.is_file() && mode & 0o100 != 0, is_script || is_binary(&start)) {
        _ if is_script && first_line.ends_with(b"\r") => Err(ProgramError::WindowsLineEndings),
        (true, _) => Ok(()),
        (false, true) => Err(ProgramError::NotExecutable),
        (false, false) => Err(ProgramError::NotAProgram),
    }
}

/// Links are followed, so that nothing in the copy leads back to the student's own files.
fn list(folder: &Path, program: &Path) -> Result<Vec<DirEntry>, ProgramError> {
    let is_wanted = |entry: &DirEntry| {
        let is_cache = entry.file_name() == ".git" || entry.path().join("CACHEDIR.TAG").exists();
        let is_ordinary = entry.file_type().is_dir() || entry.file_type().is_file();
        program.starts_with(entry.path()) || (is_ordinary && !is_cache)
    };
    let mut entries = Vec::new();
    let mut bytes = 0;
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    for entry in walk.filter_entry(is_wanted).flatten() {
        bytes += entry.metadata().map_or(0, |metadata| metadata.len());
        entries.push(entry);
        if entries.len() > MOST_FILES || bytes > MOST_BYTES {
            return Err(ProgramError::FolderTooLarge);
        }
    }
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with(files: &[(&str, &[u8], u32)]) -> ScratchFolder {
        let folder = ScratchFolder::new().unwrap();
        for &(name, bytes, mode) in files {
            fs::write(folder.path().join(name), bytes).unwrap();
            fs::set_permissions(folder.path().join(name), Permissions::from_mode(mode)).unwrap();
        }
        folder
    }

    #[test]
    fn a_folder_stands_for_its_one_program_and_is_read_once() {
        let folder = folder_with(&[
            ("game", b"\x7fELF", 0o755),
            ("game.o", b"\x7fELF", 0o755),
            ("build.sh", b"#!/bin/sh", 0o755),
            (".game.c.swp", b"edits", 0o755),
        ]);
        let programs = Program::find(folder.path(), &[]).unwrap();
        fs::remove_file(folder.path().join(".game.c.swp")).unwrap();
        let copy = programs[0].copy_folder().unwrap();
        assert_eq!(programs[0].path, Path::new("game"));
        assert_eq!(fs::read(copy.path().join(".game.c.swp")).unwrap(), b"edits");
    }

    #[test]
    fn a_file_that_cannot_run_is_refused_with_its_cause() {
        let folder = folder_with(&[
            ("plain", b"\x7fELF", 0o644),
            ("other", b"\x7fELF", 0o755),
            ("windows", b"#!/bin/sh\r\nls\r\n", 0o755),
            ("notes", b"milk", 0o644),
        ]);
        for (name, words) in [
            ("plain", "chmod +x"),
            ("windows", "CRLF"),
            ("notes", "is not a program"),
            ("absent", "does not exist"),
            ("", "holds 2 programs"),
        ] {
            let error = Program::find(&folder.path().join(name), &[]).err().unwrap();
            assert!(error.to_string().contains(words), "{name}: {error}");
        }
    }
}
