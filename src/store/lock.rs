//! Keeps a second copy of the game out of a data folder. A lock ends when its file is closed, or
//! with its process.
#![allow(unsafe_code)]

use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;

use nix::errno::Errno;

use super::{LOCK, StoreError};

/// Two locks are needed. Each is none on a file system that lacks its kind of lock.
#[derive(Default)]
pub struct Lock {
    /// Versions up to 1.1 take only this one. On NFS it holds on this machine alone.
    on_folder: Option<File>,
    /// NFS tells other machines only of a lock on a file that is open for writing.
    on_file: Option<File>,
}

impl Lock {
    /// Makes the folder, and takes each lock that is not held yet.
    pub fn take(&mut self, folder: &Path) -> Result<(), StoreError> {
        // After a network share has dropped, an open file may no longer be the one at its path.
        self.on_folder.take_if(|file| !is_at(file, folder));
        self.on_file.take_if(|file| !is_at(file, &folder.join(LOCK)));

        if self.on_folder.is_none() {
            let opened = fs::create_dir_all(folder).and_then(|()| File::open(folder));
            let opened = opened.map_err(|error| StoreError::Write(folder.into(), error))?;
            self.on_folder = try_lock(opened, folder)?;
        }
        if self.on_file.is_none() {
            let mut options = File::options();
            // Without O_NONBLOCK, opening a named pipe would wait for ever.
            options.append(true).create(true).custom_flags(libc::O_NONBLOCK);
            // If the file can't be made, neither can a save, and the player is told of that.
            if let Ok(file) = options.open(folder.join(LOCK)) {
                self.on_file = try_lock(file, folder)?;
            }
        }
        Ok(())
    }
}

fn is_at(file: &File, path: &Path) -> bool {
    match (file.metadata(), path.metadata()) {
        (Ok(open), Ok(named)) => (open.dev(), open.ino()) == (named.dev(), named.ino()),
        _ => false,
    }
}

/// None on a file system without locks, which is no reason to lose a game.
fn try_lock(file: File, folder: &Path) -> Result<Option<File>, StoreError> {
    // nix's `Flock` is not used, because it panics if it can't unlock, as on a share that has dropped.
    // SAFETY: `flock` takes no pointer, and the descriptor is open.
    let result = unsafe { libc::flock(file.as_raw_fd(), libc::LOCK_EX | libc::LOCK_NB) };
    match Errno::result(result) {
        Ok(_) => Ok(Some(file)),
        Err(error) if is_held_by_other(error) => {
            Err(StoreError::Locked(fs::canonicalize(folder).unwrap_or(folder.into())))
        }
        Err(_) => Ok(None),
    }
}

/// An SMB share gives EACCES for a lock that another machine holds.
fn is_held_by_other(error: Errno) -> bool {
    matches!(error, Errno::EWOULDBLOCK | Errno::EACCES)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_refused(folder: &Path) -> bool {
        matches!(Lock::default().take(folder), Err(StoreError::Locked(_)))
    }

    #[test]
    fn either_lock_alone_keeps_another_copy_out() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path();
        let mut first = Lock::default();
        first.take(path).unwrap();

        // An earlier version holds only the folder.
        assert!(first.on_file.take().is_some());
        assert!(is_refused(path));
        // Of a copy on another NFS client, only the file's lock can be seen.
        first.take(path).unwrap();
        first.on_folder = None;
        assert!(is_refused(path));
        drop(first);
        assert!(!is_refused(path));
    }

    #[test]
    fn a_folder_that_comes_back_as_another_is_locked_again() {
        let home = tempfile::TempDir::new().unwrap();
        let path = &home.path().join("share");
        let mut first = Lock::default();
        first.take(path).unwrap();
        fs::rename(path, home.path().join("dropped")).unwrap();
        fs::create_dir(path).unwrap();
        assert!(!is_refused(path));
        first.take(path).unwrap();
        assert!(is_refused(path));
    }

    #[test]
    fn a_lock_held_on_an_smb_share_is_told_from_a_share_without_locks() {
        let errors = [Errno::EACCES, Errno::ENOLCK, Errno::ENOTSUP];
        assert_eq!(errors.map(is_held_by_other), [true, false, false]);
    }
}
