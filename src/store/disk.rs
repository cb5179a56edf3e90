//! Reading and writing one file safely.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::error::{Damage, FileError};

/// A file larger than this is not read. It is seven times the longest possible save.
const MOST_BYTES: u64 = 16_000_000;

/// The suffix of a temporary file. It is unusual, so that it can't clash with a file of the player's.
pub(super) const TEMPORARY_ENDING: &str = ".2048-tmp";
/// A chain of more symbolic links than this is assumed to be a loop.
const MOST_LINKS: usize = 40;

/// A file's contents, or none if there is no such file.
pub fn read_bytes(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    let unreadable =
        |error: io::Error| FileError::Unreadable(error.raw_os_error().unwrap_or(libc::EIO));
    // The kind of file is checked first, because opening a named pipe would wait for ever.
    let metadata = match fs::metadata(path) {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            return Ok(None);
        }
        other => other.map_err(unreadable)?,
    };
    if metadata.is_dir() {
        return Err(Damage::Folder.into());
    } else if !metadata.is_file() {
        return Err(Damage::NotOrdinary.into());
    } else if metadata.len() > MOST_BYTES {
        return Err(Damage::TooLarge.into());
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    Ok(Some(bytes))
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// Text as any editor may have saved it: UTF-8, or UTF-16 after a byte-order mark.
pub fn decode_text(bytes: &[u8]) -> String {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Writes a file so that, whenever the process dies, it is either all old or all new.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // If the file is a link, its target is written, so that the link stays a link.
    let path = follow_links(path)?;
    // The temporary file always has the same name, so repeated kills leave only one behind.
    let mut temporary = path.clone().into_os_string();
    temporary.push(TEMPORARY_ENDING);
    replace_through(Path::new(&temporary), &path, bytes)
}

pub(super) fn replace_through(temporary: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    #[cfg(test)]
    super::tests::kills::count_write()?;
    let _ = fs::remove_file(temporary);
    let mut file = File::create_new(temporary)?;
    if let Ok(old) = path.metadata() {
        // A failure is ignored, because some file systems have no permissions.
        let _ = file.set_permissions(old.permissions());
    }
    let written = file.write_all(bytes).and_then(|()| sync(&file));
    // VirtualBox's shared folders refuse to rename an open file.
    drop(file);
    let written = written.and_then(|()| fs::rename(temporary, path));
    if written.is_err() {
        let _ = fs::remove_file(temporary);
    }
    // Some file systems can't sync a folder. The file itself is safe by now.
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
    written
}

/// The path at the end of a chain of symbolic links, even if no file is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::from_raw_os_error(libc::ELOOP))
}

fn sync(file: &File) -> io::Result<()> {
    sync_by_either(|| file.sync_all(), || Ok(nix::unistd::fsync(file)?))
}

/// On macOS `sync_all` asks for F_FULLFSYNC, which network shares refuse. A plain `fsync` is the
/// next best, and an unsynced save is better than none.
fn sync_by_either(
    full_sync: impl FnOnce() -> io::Result<()>,
    plain_sync: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    let mut result = full_sync();
    if result.as_ref().is_err_and(is_refusal) {
        result = plain_sync();
    }
    if result.as_ref().is_err_and(is_refusal) { Ok(()) } else { result }
}

/// Whether the error means "not supported here". `ErrorKind::Unsupported` misses most of these codes.
fn is_refusal(error: &io::Error) -> bool {
    let refusals = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::EINVAL, libc::ENOTTY, libc::ENOSYS];
    error.raw_os_error().is_some_and(|code| refusals.contains(&code))
}

#[test]
fn a_refused_sync_counts_as_written_and_a_failed_one_does_not() {
    let fails_with = |code| move || Err(io::Error::from_raw_os_error(code));
    assert!(sync_by_either(fails_with(libc::ENOTSUP), || Ok(())).is_ok());
    assert!(sync_by_either(fails_with(libc::ENOTSUP), fails_with(libc::EINVAL)).is_ok());
    assert!(sync_by_either(fails_with(libc::ENOTSUP), fails_with(libc::EIO)).is_err());
    assert!(sync_by_either(fails_with(libc::ENOSPC), || Ok(())).is_err());
}
