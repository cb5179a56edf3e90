//! Reading and writing one file safely.

use std::borrow::Cow;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// Seven times the longest save.
const MOST_BYTES: u64 = 16_000_000;

/// Why a file can't be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unusable {
    Damaged(String),
    /// It has this format version, from a later release.
    Newer(u64),
}

impl Unusable {
    /// Every format is at version 1.
    pub(super) fn check_version(version: u64) -> Result<(), Unusable> {
        match version {
            0 => Err("there is no format version 0".into()),
            1 => Ok(()),
            _ => Err(Unusable::Newer(version)),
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
    let unreadable = |error| Unusable::from(format!("it can't be read: {error}"));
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
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // The name is fixed, so that kills leave one such file at most, and is one that no file of the
    // player's would have.
    let mut temporary = path.clone().into_os_string();
    temporary.push(".2048-tmp");
    let _ = fs::remove_file(&temporary);
    let mut file = File::create_new(&temporary)?;
    let written = file
        .write_all(bytes)
        .and_then(|()| file.sync_all())
        .and_then(|()| fs::rename(&temporary, &path));
    if written.is_err() {
        let _ = fs::remove_file(&temporary);
    }
    // Some file systems can't sync a folder. The file itself is safe by now.
    let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
    written
}
