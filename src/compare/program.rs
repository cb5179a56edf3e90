//! The program under test, and how it is found in what a student handed in.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::archive::{is_archive, unpack};
use super::build::build;
use super::program_file::{
    BadProgram, GREATEST_DEPTH, ProgramError, check_file, files_in, has_sources, only_makefile,
    only_program,
};
use super::scratch::ScratchFolder;
use super::snapshot::Snapshot;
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

/// What the user has said about finding and running the program.
#[derive(Clone, Copy, Default)]
pub struct Search<'a> {
    /// Whether to run the Makefile, and take the program that it makes.
    pub builds: bool,
    /// The program's name, for a folder that has several.
    pub wanted: Option<&'a Path>,
    pub arguments: &'a [OsString],
}

impl Program {
    /// The program in each folder that it may be meant to run in, the likeliest first. `named` is the
    /// program, a folder or a zip. No folder outside that one is copied, since it may hold other
    /// students' work.
    pub fn find(named: &Path, search: Search) -> Result<Vec<Program>, BadProgram> {
        let real = fs::canonicalize(named).map_err(|_| ProgramError::Missing.about(named))?;
        if real.is_dir() {
            real.read_dir().map_err(|error| ProgramError::Unreadable(error).about(named))?;
            return match only_archive(&real, search).map_err(|cause| cause.about(named))? {
                Some(archive) => Program::find(&named.join(archive), search),
                None => Program::in_folder(named, named, search),
            };
        }
        if is_archive(named) && real.is_file() {
            let folder = unpack(named).map_err(|cause| cause.about(named))?;
            return Program::in_folder(folder.path(), named, search);
        }
        let (false, Some(folder), Some(file)) = (search.builds, real.parent(), real.file_name())
        else {
            return Err(ProgramError::NotAFolder.about(named));
        };
        check_file(&real).map_err(|cause| cause.about(named))?;
        let snapshot = Snapshot::of(folder, Some(&real)).map_err(|cause| cause.about(folder))?;
        let (name, path) = (named.into(), file.into());
        Ok(vec![Program { snapshot, name, path, arguments: search.arguments.into() }])
    }

    /// The user calls this folder `named`.
    fn in_folder(folder: &Path, named: &Path, search: Search) -> Result<Vec<Program>, BadProgram> {
        let files = files_in(folder, GREATEST_DEPTH);
        if search.builds {
            let makefile = only_makefile(&files).map_err(|cause| cause.about(named))?;
            let built = build(folder, &makefile, search.wanted);
            let (copy, path) = built.map_err(|cause| cause.about(&named.join(&makefile)))?;
            let inner = makefile.parent().unwrap_or(Path::new(""));
            return Program::at(copy.path(), &path, inner, named, search.arguments);
        }
        let path =
            only_program(folder, &files, search.wanted).map_err(|cause| cause.about(named))?;
        let missing = match search.wanted {
            Some(name) => ProgramError::NoneNamed(name.into()),
            None if has_sources(&files) => ProgramError::OnlySources,
            None => ProgramError::NoneInFolder,
        };
        Program::at(
            folder,
            &path.ok_or(missing.about(named))?,
            Path::new(""),
            named,
            search.arguments,
        )
    }

    /// The program at `path` in its own folder, and in `outer` too if it is further inside that. Both
    /// paths are from `top`, which the user calls `named`.
    fn at(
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

/// The archive that a folder stands for, as in a download from Moodle. None if the folder has no
/// archive, or has a Makefile or a program of its own to check.
fn only_archive(folder: &Path, search: Search) -> Result<Option<PathBuf>, ProgramError> {
    let mut files = files_in(folder, GREATEST_DEPTH);
    let has_makefile = !matches!(only_makefile(&files), Err(ProgramError::NoMakefile));
    if has_makefile || !(search.builds || matches!(only_program(folder, &files, None), Ok(None))) {
        return Ok(None);
    }
    files.retain(|file| is_archive(file) && folder.join(file).is_file());
    match &files[..] {
        [] | [_] => Ok(files.pop()),
        several => Err(ProgramError::several("archives", several)),
    }
}

#[cfg(test)]
mod tests {
    use std::fs::Permissions;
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
        let programs = Program::find(folder.path(), Search::default()).unwrap();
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
        let programs = Program::find(folder.path(), Search::default()).unwrap();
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
            let error = Program::find(&folder.path().join(name), Search::default()).err().unwrap();
            assert!(error.to_string().contains(words), "{name}: {error}");
        }
    }
}
