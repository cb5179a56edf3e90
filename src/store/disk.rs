//! Reading and writing one file safely.

use std::borrow::Cow;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Seven times the longest save.
const MOST_BYTES: u64 = 16_000_000;

/// Ends the name of a file that is being written. No file of the player's would have it.
pub(super) const TEMPORARY_ENDING: &str = ".2048-tmp";
/// Links in a longer chain go round in a circle.
const MOST_LINKS: usize = 40;

/// Why a file can't be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unusable {
    Damaged(String),
    /// The system won't give its contents, which may be whole.
    Unreadable(String),
    /// It has this format version, from a later release.
    Newer(u64),
}

impl Unusable {
    pub(super) fn check_version(version: u64, newest: u64) -> Result<(), Unusable> {
        if version == 0 {
            Err("there is no format version 0".into())
        } else if version > newest {
            Err(Unusable::Newer(version))
        } else {
            Ok(())
        }
    }
}

impl<T: Into<String>> From<T> for Unusable {
    fn from(cause: T) -> Unusable {
        Unusable::Damaged(cause.into())
    }
}

impl fmt::Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unusable::Damaged(cause) => f.write_str(cause),
            Unusable::Unreadable(cause) => write!(f, "it can't be read: {cause}"),
            Unusable::Newer(version) => write!(
                f,
                "it is from a newer version of the game (format {version}); upgrade, or use \
                 another --data-dir"
            ),
        }
    }
}

/// A file's contents, or none if there is no such file.
pub fn read_bytes(path: &Path) -> Result<Option<Vec<u8>>, Unusable> {
    let unreadable = |error: io::Error| Unusable::Unreadable(error.to_string());
    // Asking first matters: opening a named pipe would wait for ever.
    let metadata = match fs::metadata(path) {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            return Ok(None);
        }
        other => other.map_err(unreadable)?,
    };
    if metadata.is_dir() {
        return Err("it is a folder".into());
    } else if !metadata.is_file() {
        return Err("it is not an ordinary file".into());
    } else if metadata.len() > MOST_BYTES {
        return Err("it is too large (the limit is 16 MB)".into());
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    Ok(Some(bytes))
}

/// Text as any editor may have saved it: UTF-8, or UTF-16 after a byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into()
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => {
            str::from_utf8(rest).map_or_else(|_| String::from_utf8_lossy(rest), Cow::from)
        }
    };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// Writes a file so that, whenever the process dies, it is either all old or all new.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link, as into a dotfiles folder, stays a link.
    let path = follow_links(path)?;
    // The name is fixed, so that kills leave one such file at most.
    let mut temporary = path.clone().into_os_string();
    temporary.push(TEMPORARY_ENDING);
    replace_through(Path::new(&temporary), &path, bytes)
}

/// Writes `temporary`, and renames it to `path`.
pub(super) fn replace_through(temporary: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    #[cfg(test)]
    super::tests::kills::count_write()?;
    let _ = fs::remove_file(temporary);
    let mut file = File::create_new(temporary)?;
    if let Ok(old) = path.metadata() {
        // Some file systems have no modes.
        let _ = file.set_permissions(old.permissions());
    }
    let written =
        file.write_all(bytes).and_then(|()| sync(&file)).and_then(|()| fs::rename(temporary, path));
    if written.is_err() {
        let _ = fs::remove_file(temporary);
    }
    // Some file systems can't sync a folder. The file itself is safe by now.
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
    written
}

/// Where a chain of links ends, even if nothing is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::from_raw_os_error(libc::ELOOP))
}

/// On macOS `sync_all` asks for F_FULLFSYNC, which network shares refuse. A plain `fsync` is the
/// next best, and an unsynced save is better than none.
fn sync(file: &File) -> io::Result<()> {
    let mut result = file.sync_all();
    if result.as_ref().is_err_and(is_refusal) {
        result = nix::unistd::fsync(file).map_err(io::Error::from);
    }
    if result.as_ref().is_err_and(is_refusal) { Ok(()) } else { result }
}

/// Whether the file system lacks the call. `ErrorKind::Unsupported` misses most of these.
fn is_refusal(error: &io::Error) -> bool {
    let refusals = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::EINVAL, libc::ENOTTY, libc::ENOSYS];
    error.raw_os_error().is_some_and(|code| refusals.contains(&code))
}

#[test]
fn a_file_that_cannot_be_synced_counts_as_written() {
    // No system syncs a pipe.
    let (_reader, writer) = io::pipe().unwrap();
    let pipe = File::from(std::os::fd::OwnedFd::from(writer));
    assert!(pipe.sync_all().is_err());
    assert!(sync(&pipe).is_ok());
    assert!(!is_refusal(&io::Error::from_raw_os_error(libc::ENOSPC)));
}
