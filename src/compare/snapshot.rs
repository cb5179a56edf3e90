//! A student's folder, read into memory, from which private copies are made.

use std::fs::{self, Permissions};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::program_error::ProgramError;
use super::program_file::{MOST_BYTES, MOST_FILES};
use super::pty::spawn_lock;
use super::scratch::ScratchFolder;
use super::stop::Stop;

/// A folder that is read once, so that files which change during the run make no difference. Each
/// inner folder comes before what it holds.
pub struct Snapshot(Vec<SnapshotEntry>);

enum SnapshotEntry {
    Folder(PathBuf),
    File(PathBuf, Vec<u8>, Permissions),
}

impl Snapshot {
    /// Reads `folder`. `.git` and folders marked by `CACHEDIR.TAG` are left out, unless `program` is in one.
    pub fn of(folder: &Path, program: Option<&Path>) -> Result<Snapshot, ProgramError> {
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
        Ok(Snapshot(snapshot))
    }

    /// Makes a private copy of the folder.
    pub fn write(&self) -> Result<ScratchFolder, Stop> {
        self.write_entries().map_err(|error| Stop::CannotCopy(error.into()))
    }

    fn write_entries(&self) -> io::Result<ScratchFolder> {
        let copy = ScratchFolder::new()?;
        let _lock = spawn_lock();
        for entry in &self.0 {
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

/// Lists what to copy. Links are followed, so that nothing in the copy leads back to the student's files.
fn list(folder: &Path, program: Option<&Path>) -> Result<Vec<DirEntry>, ProgramError> {
    let is_wanted = |entry: &DirEntry| {
        let is_cache = entry.file_name() == ".git" || entry.path().join("CACHEDIR.TAG").exists();
        let is_ordinary = entry.file_type().is_dir() || entry.file_type().is_file();
        program.is_some_and(|program| program.starts_with(entry.path()))
            || (is_ordinary && !is_cache)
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
