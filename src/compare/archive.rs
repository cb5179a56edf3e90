//! Unpacks a student's zip into a private folder.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, Instant};

use zip::ZipArchive;
use zip::result::ZipError;

use super::program_error::ProgramError;
use super::program_file::{MOST_BYTES, MOST_FILES, has_ending};
use super::project::parent;
use super::scratch::ScratchFolder;
use super::stop::Stop;
use crate::interrupt::is_interrupted;

const OTHER_ARCHIVES: [&str; 8] = ["rar", "7z", "tar", "tgz", "gz", "bz2", "xz", "zst"];
/// These folders are not unpacked. They hold git's history and macOS's file metadata.
const LEFT_OUT: [&str; 2] = [".git", "__MACOSX"];

pub fn is_archive(path: &Path) -> bool {
    has_ending(path, &["zip"]) || has_ending(path, &OTHER_ARCHIVES)
}

pub fn unpack(zip: &Path, time_limit: Duration) -> Result<ScratchFolder, ProgramError> {
    if has_ending(zip, &OTHER_ARCHIVES) {
        return Err(ProgramError::OtherArchive);
    }
    let file = File::open(zip).map_err(ProgramError::Unreadable)?;
    let deadline = Instant::now() + time_limit;
    match unpack_entries(TimedFile { file, deadline }) {
        Err(_) if is_interrupted() => Err(ProgramError::Stopped(Stop::Interrupted)),
        Err(_) if Instant::now() >= deadline => Err(ProgramError::UnpackTooSlow(time_limit)),
        result => result,
    }
}

/// Unpacks the zip into a new temporary folder. An entry or link that leads outside that folder is skipped.
fn unpack_entries(file: TimedFile) -> Result<ScratchFolder, ProgramError> {
    let mut archive = ZipArchive::new(file).map_err(bad_zip)?;
    let folder = ScratchFolder::new().map_err(ProgramError::cannot_copy)?;
    let mut unpacked = Unpacked { folder, files: 0, bytes: 0 };
    let mut links = Vec::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(bad_zip)?;
        // The `zip` of Linux and macOS writes UTF-8 without saying so.
        let name = std::str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        // Some Windows programs write `\` between folders.
        let name = name.replace('\\', "/");
        let Some(path) = path_inside(Path::new(name.trim_start_matches('/'))) else { continue };
        if path.iter().any(|part| LEFT_OUT.iter().any(|name| part == *name)) {
            continue;
        }
        if name.ends_with('/') {
            unpacked.add_folder(&path)?;
        } else if entry.is_symlink() {
            let mut target = Vec::new();
            (&mut entry).take(libc::PATH_MAX as u64).read_to_end(&mut target).map_err(bad_zip)?;
            let target = path_inside(&parent(&path).join(&*String::from_utf8_lossy(&target)));
            links.extend(target.map(|target| (path, target)));
            unpacked.count(0)?;
        } else {
            let mode = entry.unix_mode().unwrap_or(0);
            unpacked.add_file(&path, entry, mode)?;
        }
    }
    // Each target is a whole path inside the folder, with no `..`, so no chain of links leads out.
    for (path, target) in links {
        unpacked.add_folder(parent(&path))?;
        let top = unpacked.folder.path();
        symlink(top.join(target), top.join(path)).map_err(bad_zip)?;
    }
    Ok(unpacked.folder)
}

fn bad_zip(cause: impl Into<ZipError>) -> ProgramError {
    match cause.into() {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => ProgramError::Encrypted,
        ZipError::UnsupportedArchive("Compression method not supported") => {
            ProgramError::OtherCompression
        }
        ZipError::Io(cause) => match cause.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                ProgramError::cannot_copy(cause)
            }
            _ => ProgramError::BadZip(cause.to_string()),
        },
        cause => ProgramError::BadZip(cause.to_string()),
    }
}

/// A file whose reads fail after a deadline or Ctrl-C. A damaged zip can be searched for minutes.
struct TimedFile {
    file: File,
    deadline: Instant,
}

impl Read for TimedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if is_interrupted() || Instant::now() >= self.deadline {
            return Err(ErrorKind::TimedOut.into());
        }
        self.file.read(buffer)
    }
}

impl Seek for TimedFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

/// The path without any `.` or `..`. None if it leaves the folder that it starts in.
fn path_inside(path: &Path) -> Option<PathBuf> {
    let mut inside = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => inside.push(name),
            Component::CurDir => {}
            Component::ParentDir if inside.pop() => {}
            Component::ParentDir | Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(inside)
}

/// The files unpacked so far. Their real sizes count towards the limits, because a zip may lie about sizes.
struct Unpacked {
    folder: ScratchFolder,
    files: usize,
    bytes: u64,
}

impl Unpacked {
    fn count(&mut self, bytes: u64) -> Result<(), ProgramError> {
        (self.files, self.bytes) = (self.files + 1, self.bytes + bytes);
        if self.files > MOST_FILES || self.bytes > MOST_BYTES {
            return Err(ProgramError::FolderTooLarge);
        }
        Ok(())
    }

    /// Makes the folder, and each one above it that is missing.
    fn add_folder(&mut self, path: &Path) -> Result<(), ProgramError> {
        let mut folder = self.folder.path().to_owned();
        for name in path {
            folder.push(name);
            if !folder.is_dir() {
                self.count(0)?;
                fs::create_dir(&folder).map_err(bad_zip)?;
            }
        }
        Ok(())
    }

    fn add_file(
        &mut self,
        path: &Path,
        contents: impl Read,
        mode: u32,
    ) -> Result<(), ProgramError> {
        self.add_folder(parent(path))?;
        let path = self.folder.path().join(path);
        let mut bytes = Vec::new();
        contents.take(MOST_BYTES - self.bytes + 1).read_to_end(&mut bytes).map_err(bad_zip)?;
        self.count(bytes.len() as u64)?;
        fs::write(&path, bytes).map_err(bad_zip)?;
        fs::set_permissions(&path, PermissionsExt::from_mode(0o600 | mode & 0o100)).map_err(bad_zip)
    }
}

#[test]
fn unpacking_ends_at_its_time_limit() {
    let zip = tempfile::NamedTempFile::new().unwrap();
    zip::ZipWriter::new(zip.as_file()).finish().unwrap();
    assert!(unpack(zip.path(), Duration::from_secs(600)).is_ok());
    assert!(matches!(unpack(zip.path(), Duration::ZERO), Err(ProgramError::UnpackTooSlow(_))));
}
