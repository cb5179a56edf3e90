//! The program under test, and a snapshot of the folder that it runs in.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::program_file::{
    BadProgram, GREATEST_DEPTH, MOST_BYTES, MOST_FILES, ProgramError, check_file, files_in,
    has_sources, only_program,
};
use super::pty::spawn_lock;
use super::scratch::ScratchFolder;
use super::stop::Stop;

/// A program in a folder of such a name is usually run from the folder above.
const BUILD_FOLDERS: [&str; 5] = ["build", "bin", "out", "debug", "release"];

pub struct Program {
    snapshot: Snapshot,
    /// Its path as the user would write it, for errors.
    pub name: PathBuf,
    /// From the top of the snapshot.
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
}

/// A folder that is read once, so that files which change during the run make no difference. Each
/// inner folder comes before what it holds.
pub struct Snapshot(Vec<SnapshotEntry>);

enum SnapshotEntry {
    Folder(PathBuf),
    File(PathBuf, Vec<u8>, Permissions),
}

impl Program {
    /// The program in each folder that it may be meant to run in, the likeliest first. `named` is the
    /// program, or a folder that holds one. No folder outside that one is copied, since it may hold
    /// other students' work.
    pub fn find(named: &Path, arguments: &[OsString]) -> Result<Vec<Program>, BadProgram> {
        let real = fs::canonicalize(named).map_err(|_| ProgramError::Missing.about(named))?;
        if let (false, Some(folder), Some(file)) = (real.is_dir(), real.parent(), real.file_name())
        {
            check_file(&real).map_err(|cause| cause.about(named))?;
            let snapshot =
                Snapshot::of(folder, Some(&real)).map_err(|cause| cause.about(folder))?;
            let (name, path) = (named.into(), file.into());
            return Ok(vec![Program { snapshot, name, path, arguments: arguments.into() }]);
        }
        real.read_dir().map_err(|error| ProgramError::Unreadable(error).about(named))?;
        let files = files_in(&real, GREATEST_DEPTH);
        match only_program(&real, &files) {
            Ok(path) => Program::in_folders(&real, &path, Path::new(""), named, arguments),
            Err(ProgramError::NoneInFolder) if has_sources(&files) => {
                Err(ProgramError::OnlySources.about(named))
            }
            Err(cause) => Err(cause.about(named)),
        }
    }

    /// The program at `path` in its own folder, and in `outer` too if it is further inside that. Both
    /// paths are from `top`, which the user calls `named`.
    pub(super) fn in_folders(
        top: &Path,
        path: &Path,
        outer: &Path,
        named: &Path,
        arguments: &[OsString],
    ) -> Result<Vec<Program>, BadProgram> {
        let (file, name) = (top.join(path), named.join(path));
        check_file(&file).map_err(|cause| cause.about(&name))?;
        let in_folder = |folder: &Path| {
            let snapshot = Snapshot::of(&top.join(folder), Some(&file));
            let snapshot = snapshot.map_err(|cause| cause.about(&named.join(folder)))?;
            let path = path.strip_prefix(folder).unwrap_or(path).into();
            Ok(Program { snapshot, name: name.clone(), path, arguments: arguments.into() })
        };

        let own_folder = path.parent().unwrap_or(Path::new(""));
        let mut programs = vec![in_folder(own_folder)?];
        if own_folder != outer && own_folder.starts_with(outer) {
            programs.extend(in_folder(outer).ok());
            let name = own_folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            if name.split(['-', '_']).any(|word| BUILD_FOLDERS.contains(&word)) {
                programs.reverse();
            }
        }
        Ok(programs)
    }

    pub fn copy_folder(&self) -> Result<ScratchFolder, Stop> {
        self.snapshot.write()
    }
}

impl Snapshot {
    /// Caches are left out, unless `program` is in one.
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

/// Links are followed, so that nothing in the copy leads back to the student's own files.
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

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    const ELF: &[u8] = b"\x7fELF";
    const MACH_O: &[u8] = b"\xcf\xfa\xed\xfe";
    const NATIVE: &[u8] = if cfg!(target_os = "macos") { MACH_O } else { ELF };
    const FOREIGN: &[u8] = if cfg!(target_os = "macos") { ELF } else { MACH_O };

    fn folder_with(files: &[(&str, &[u8], u32)]) -> ScratchFolder {
        let folder = ScratchFolder::new().unwrap();
        for &(name, bytes, mode) in files {
            fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            fs::write(folder.path().join(name), bytes).unwrap();
            fs::set_permissions(folder.path().join(name), Permissions::from_mode(mode)).unwrap();
        }
        folder
    }

    #[test]
    fn a_folder_stands_for_its_one_program_and_is_read_once() {
        let folder = folder_with(&[
            ("game", NATIVE, 0o755),
            ("game.o", NATIVE, 0o755),
            ("build.sh", b"#!/bin/sh", 0o755),
            (".game.c.swp", b"edits", 0o755),
        ]);
        let programs = Program::find(folder.path(), &[]).unwrap();
        fs::remove_file(folder.path().join(".game.c.swp")).unwrap();
        let copy = programs[0].copy_folder().unwrap();
        assert_eq!(programs[0].path, Path::new("game"));
        assert_eq!(fs::read(copy.path().join(".game.c.swp")).unwrap(), b"edits");
    }

    #[test]
    fn a_program_in_an_inner_folder_is_found_and_runs_there() {
        let folder = folder_with(&[
            ("README", b"notes", 0o755),
            ("run.sh", b"#!/bin/sh", 0o755),
            ("2048", FOREIGN, 0o755),
            (".git/hooks/update", b"#!/bin/sh", 0o755),
            ("ana/tema2/2048", NATIVE, 0o755),
            ("ana/tema2/CMakeFiles/a.out", NATIVE, 0o755),
        ]);
        let programs = Program::find(folder.path(), &[]).unwrap();
        let paths = Vec::from_iter(programs.iter().map(|program| program.path.as_path()));
        assert_eq!(paths, [Path::new("2048"), Path::new("ana/tema2/2048")]);
    }

    #[test]
    fn a_file_that_cannot_run_is_refused_with_its_cause() {
        let folder = folder_with(&[
            ("plain", NATIVE, 0o644),
            ("other", NATIVE, 0o755),
            ("windows", b"#!/bin/sh\r\nls\r\n", 0o755),
            ("notes", b"milk", 0o644),
            ("mac/2048", FOREIGN, 0o755),
            ("windows-build/2048.exe", b"MZ\x90\0", 0o644),
            ("archive/tema2/2048", NATIVE, 0o644),
            ("sources/2048.c", b"int main", 0o644),
            ("two/tema1/a", NATIVE, 0o755),
            ("two/tema2/b", NATIVE, 0o755),
        ]);
        for (name, words) in [
            ("plain", "chmod +x"),
            ("windows", "CRLF"),
            ("notes", "is not a program"),
            ("absent", "does not exist"),
            ("archive", "archive/tema2/2048 has no execute permission"),
            ("sources", "add --build"),
            ("", "has 2 programs (other, plain)"),
            ("two", "(tema1/a, tema2/b)"),
            ("mac/2048", "built for another system"),
            ("mac", "built for another system"),
            ("windows-build", "built for another system"),
        ] {
            let error = Program::find(&folder.path().join(name), &[]).err().unwrap();
            assert!(error.to_string().contains(words), "{name}: {error}");
        }
    }
}
