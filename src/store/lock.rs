//! Stops two running copies of the game from using one data folder. The lock is released when its file is
//! closed, or when the process ends.
#![allow(unsafe_code)]

use std::fs::{self, File, OpenOptions};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;

use nix::errno::Errno;

use super::{LOCK, StoreError};

/// The lock is on a file, and not on the folder, because NFS tells other machines only of a lock on
/// a file that is open for writing.
#[derive(Default)]
pub struct Lock(Option<File>);

impl Lock {
    /// Makes the folder, and takes the lock unless it is held already.
    pub fn take(&mut self, folder: &Path) -> Result<(), StoreError> {
        if self.0.is_some() && !self.is_stale(folder) {
            return Ok(());
        }
        self.0 = None;
        fs::create_dir_all(folder).map_err(|error| StoreError::Write(folder.into(), error))?;
        let path = folder.join(LOCK);
        // Without O_NONBLOCK, opening a named pipe would wait for ever.
        let open = |options: &mut OpenOptions| options.custom_flags(libc::O_NONBLOCK).open(&path);
        // If the lock file is another user's, we can't write to it, but can still lock it on this machine.
        let opened = open(File::options().append(true).create(true))
            .or_else(|_| open(File::options().read(true)));
        // If the file can't be made, neither can a save, and the player is told of that.
        if let Ok(file) = opened {
            try_lock(&file, folder)?;
            self.0 = Some(file);
        }
        Ok(())
    }

    /// Whether the locked file is no longer in the folder, as after a network share has dropped.
    pub fn is_stale(&self, folder: &Path) -> bool {
        self.0.as_ref().is_some_and(|file| !is_at(file, &folder.join(LOCK)))
    }
}

fn is_at(file: &File, path: &Path) -> bool {
    match (file.metadata(), path.metadata()) {
        (Ok(open), Ok(named)) => (open.dev(), open.ino()) == (named.dev(), named.ino()),
        _ => false,
    }
}

/// Fails only if another copy holds the lock. On a file system without locks, the game runs unlocked.
fn try_lock(file: &File, folder: &Path) -> Result<(), StoreError> {
    // nix's `Flock` is not used, because it panics if it can't unlock, as on a share that has dropped.
    // SAFETY: `flock` takes no pointer, and the descriptor is open.
    let result = unsafe { libc::flock(file.as_raw_fd(), libc::LOCK_EX | libc::LOCK_NB) };
    match Errno::result(result) {
        Err(error) if is_held_by_other(error) => {
            Err(StoreError::Locked(fs::canonicalize(folder).unwrap_or(folder.into())))
        }
        Ok(_) | Err(_) => Ok(()),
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
    fn the_lock_keeps_another_copy_out_until_it_is_dropped() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path();
        let mut first = Lock::default();
        first.take(path).unwrap();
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
