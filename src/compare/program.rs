//! The program under test, and the copies of its folder that it runs in.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::pty::spawn_lock;

/// The folder is copied for every launch.
const MOST_FILES: usize = 2000;
const MOST_BYTES: u64 = 50_000_000;

#[derive(Debug, thiserror::Error)]
pub enum ProgramError {
    #[error("does not exist; build it first")]
    Missing,
    #[error("is a source file; compile it, and name the program")]
    Source,
    #[error("is not a program; name the file that the compiler made")]
    NotExecutable,
    #[error(
        "is in a folder too large to copy (the limits are {MOST_FILES} files and 50 MB); put it in \
         one of its own, with its data files"
    )]
    FolderTooLarge,
}

pub struct Program {
    folder: PathBuf,
    /// The folders and files to copy, each folder before what it holds.
    contents: Vec<PathBuf>,
    pub name: OsString,
    pub arguments: Vec<OsString>,
}

impl Program {
    pub fn find(path: &Path, arguments: Vec<OsString>) -> Result<Program, ProgramError> {
        let path = fs::canonicalize(path).map_err(|_| ProgramError::Missing)?;
        let metadata = path.metadata().map_err(|_| ProgramError::Missing)?;
        let ending = path.extension().unwrap_or_default();
        if ["c", "h", "cc", "cpp"].iter().any(|&source| ending == source) {
            return Err(ProgramError::Source);
        }
        let is_executable = metadata.is_file() && metadata.permissions().mode() & 0o111 != 0;
        let (true, Some(folder), Some(name)) = (is_executable, path.parent(), path.file_name())
        else {
            return Err(ProgramError::NotExecutable);
        };
        Ok(Program {
            contents: contents(folder)?,
            folder: folder.into(),
            name: name.into(),
            arguments,
        })
    }

    pub fn copy_folder(&self) -> io::Result<TempDir> {
        let copy = tempfile::Builder::new().prefix("2048-compare-").tempdir()?;
        let _lock = spawn_lock();
        for name in &self.contents {
            let (from, to) = (self.folder.join(name), copy.path().join(name));
            let copied =
                if from.is_dir() { fs::create_dir(to) } else { fs::copy(from, to).map(drop) };
            // What we may not read, the program could not have read either.
            if copied.as_ref().is_err_and(|error| error.kind() != io::ErrorKind::PermissionDenied) {
                copied?;
            }
        }
        Ok(copy)
    }
}

/// Links are followed, so that nothing in the copy leads back to the student's own files.
fn contents(folder: &Path) -> Result<Vec<PathBuf>, ProgramError> {
    let is_wanted = |entry: &DirEntry| {
        let is_cache = entry.file_name() == ".git" || entry.path().join("CACHEDIR.TAG").exists();
        !is_cache && (entry.file_type().is_dir() || entry.file_type().is_file())
    };
    let mut names = Vec::new();
    let mut bytes = 0;
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    for entry in walk.filter_entry(is_wanted).flatten() {
        bytes += entry.metadata().map_or(0, |metadata| metadata.len());
        names.extend(entry.path().strip_prefix(folder).map(PathBuf::from));
        if names.len() > MOST_FILES || bytes > MOST_BYTES {
            return Err(ProgramError::FolderTooLarge);
        }
    }
    Ok(names)
}
