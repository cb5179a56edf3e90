//! Unpacks a student's zip into a private folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipError;

use super::program_file::{MOST_BYTES, MOST_FILES, ProgramError, has_ending};
use super::scratch::ScratchFolder;
use super::stop::Stop;

const OTHER_ARCHIVES: [&str; 8] = ["rar", "7z", "tar", "tgz", "gz", "bz2", "xz", "zst"];
/// Git's history and the Finder's notes are no part of the work.
const LEFT_OUT: [&str; 2] = [".git", "__MACOSX"];

pub fn is_archive(path: &Path) -> bool {
    has_ending(path, &["zip"]) || has_ending(path, &OTHER_ARCHIVES)
}

/// No link is ever made, so nothing can be written outside the folder. A link to a file in the zip
/// becomes a copy of that file, as it does in the copy of a folder.
pub fn unpack(zip: &Path) -> Result<ScratchFolder, ProgramError> {
    if has_ending(zip, &OTHER_ARCHIVES) {
        return Err(ProgramError::OtherArchive);
    }
    let file = File::open(zip).map_err(ProgramError::Unreadable)?;
    let mut archive = ZipArchive::new(file).map_err(bad_zip)?;
    let folder = ScratchFolder::new()
        .map_err(|cause| ProgramError::Stopped(Stop::CannotCopy(cause.into())))?;
    let mut unpacked = Unpacked { folder, files: 0, bytes: 0 };
    let mut links = Vec::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(bad_zip)?;
        // Some Windows programs write `\` between folders.
        let name = entry.name().replace('\\', "/");
        let path = path_inside(Path::new(&name))
            .ok_or_else(|| ProgramError::LeadsOutside(name.clone()))?;
        if path.iter().any(|part| LEFT_OUT.iter().any(|name| part == *name)) {
            continue;
        }
        if name.ends_with('/') {
            unpacked.add_folder(&path)?;
        } else if entry.is_symlink() {
            let target =
                io::read_to_string((&mut entry).take(libc::PATH_MAX as u64)).map_err(bad_zip)?;
            let target = path_inside(&path.with_file_name("").join(target));
            links.push((path, target.ok_or(ProgramError::LeadsOutside(name))?));
            unpacked.count(0)?;
        } else {
            let mode = entry.unix_mode().unwrap_or(0);
            unpacked.add_file(&path, entry, mode)?;
        }
    }
    for (path, target) in links {
        let target = unpacked.folder.path().join(target);
        if let (true, Ok(file)) = (target.is_file(), File::open(&target)) {
            let mode = file.metadata().map_err(bad_zip)?.permissions().mode();
            unpacked.add_file(&path, file, mode)?;
        }
    }
    Ok(unpacked.folder)
}

fn bad_zip(cause: impl Into<ZipError>) -> ProgramError {
    match cause.into() {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => ProgramError::Encrypted,
        ZipError::Io(cause) => ProgramError::BadZip(cause.to_string()),
        cause => ProgramError::BadZip(cause.to_string()),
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

/// The limits are counted on what comes out, because a zip may lie about its sizes.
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
        self.add_folder(&path.with_file_name(""))?;
        let (path, mut bytes) = (self.folder.path().join(path), Vec::new());
        contents.take(MOST_BYTES - self.bytes + 1).read_to_end(&mut bytes).map_err(bad_zip)?;
        self.count(bytes.len() as u64)?;
        fs::write(&path, bytes).map_err(bad_zip)?;
        fs::set_permissions(&path, PermissionsExt::from_mode(0o600 | mode & 0o100)).map_err(bad_zip)
    }
}
