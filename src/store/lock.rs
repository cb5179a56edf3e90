//! Keeps a second copy of the game out of a data folder. A lock dies with its process.

use std::fs::{self, File};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use nix::errno::Errno;
use nix::fcntl::{Flock, FlockArg};

use super::{LOCK, StoreError};

/// Two locks are needed. Each is none on a file system that lacks its kind of lock.
#[derive(Default)]
pub struct Lock {
    /// Versions up to 1.1 take only this one. On NFS it holds on this machine alone.
    on_folder: Option<Flock<File>>,
    /// NFS tells other machines only of a lock on a file that is open for writing.
    on_file: Option<Flock<File>>,
}

impl Lock {
    /// Makes the folder, and takes each lock that is not held yet.
    pub fn take(&mut self, folder: &Path) -> Result<(), StoreError> {
        if !folder.is_dir() {
            *self = Lock::default();
        }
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

/// None on a file system without locks, which is no reason to lose a game.
fn try_lock(file: File, folder: &Path) -> Result<Option<Flock<File>>, StoreError> {
    match Flock::lock(file, FlockArg::LockExclusiveNonblock) {
        Ok(lock) => Ok(Some(lock)),
        Err((_, Errno::EWOULDBLOCK)) => {
            Err(StoreError::Locked(fs::canonicalize(folder).unwrap_or(folder.into())))
        }
        Err(_) => Ok(None),
    }
}

#[test]
fn either_lock_alone_keeps_another_copy_out() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path();
    let mut first = Lock::default();
    first.take(path).unwrap();
    let is_refused = || matches!(Lock::default().take(path), Err(StoreError::Locked(_)));

    // An earlier version holds only the folder.
    let on_file = first.on_file.take();
    assert!(on_file.is_some());
    drop(on_file);
    assert!(is_refused());
    // Of a copy on another NFS client, only the file's lock can be seen.
    first.take(path).unwrap();
    first.on_folder = None;
    assert!(is_refused());
    drop(first);
    assert!(!is_refused());
}
