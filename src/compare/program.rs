//! The program under test, and how it is found in what a student handed in.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::archive::{is_archive, unpack};
use super::build::build;
use super::program_error::{BadProgram, ProgramError};
use super::program_file::check_file;
use super::project::{Project, only_project, parent};
use super::scratch::ScratchFolder;
use super::snapshot::Snapshot;
use super::stop::Stop;

/// A program in a folder of such a name is usually run from the folder above.
const BUILD_FOLDERS: [&str; 5] = ["build", "bin", "out", "debug", "release"];
/// The largest zip that is allowed takes a second or two.
const UNPACKING_TIME_LIMIT: Duration = Duration::from_secs(30);

pub struct Program {
    snapshot: Snapshot,
    /// The program's path as the user would write it, for error messages.
    pub name: PathBuf,
    /// The program's path inside the snapshot.
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
}

/// What the user has said about finding and running the program.
#[derive(Clone, Copy, Default)]
pub struct SearchOptions<'a> {
    /// Whether to run the Makefile, and take the program that it makes.
    pub builds: bool,
    /// The program's name, for a folder that has several.
    pub wanted: Option<&'a Path>,
    pub arguments: &'a [OsString],
}

impl Program {
    /// Finds the program in `named`, which is the program itself, a folder or a zip. Gives one `Program` for
    /// each working folder that it may need, the likeliest first. No folder outside `named` is copied, since
    /// it may hold other students' work.
    pub fn find(named: &Path, search: SearchOptions) -> Result<Vec<Program>, BadProgram> {
        let real = fs::canonicalize(named).map_err(|_| ProgramError::Missing.about(named))?;
        if real.is_dir() {
            real.read_dir().map_err(|error| ProgramError::Unreadable(error).about(named))?;
            return match only_project(named, named, search).map_err(|cause| cause.about(named))? {
                Project::Archive(archive) => Program::find(&named.join(archive), search),
                project => Program::of(project, named, named, search),
            };
        }
        if is_archive(named) && real.is_file() {
            let folder = unpack(named, UNPACKING_TIME_LIMIT).map_err(|cause| cause.about(named))?;
            return only_project(folder.path(), &named.with_extension(""), search)
                .map_err(|cause| cause.about(named))
                .and_then(|project| Program::of(project, folder.path(), named, search))
                .map_err(|bad| bad.inside(named));
        }
        let (false, Some(folder), Some(file)) = (search.builds, real.parent(), real.file_name())
        else {
            return Err(ProgramError::NotAFolder.about(named));
        };
        check_file(&real).map_err(|cause| cause.about(named))?;
        let snapshot = Snapshot::of(folder, Some(&real)).map_err(|cause| cause.about(folder))?;
        let name = named.into();
        let path = file.into();
        Ok(vec![Program { snapshot, name, path, arguments: search.arguments.into() }])
    }

    /// Finds or builds the project's program. `folder` holds the files; errors show the user's path, `named`.
    fn of(
        project: Project,
        folder: &Path,
        named: &Path,
        search: SearchOptions,
    ) -> Result<Vec<Program>, BadProgram> {
        match project {
            Project::Makefile(makefile) => {
                let snapshot = Snapshot::of(folder, None).map_err(|cause| cause.about(named))?;
                let built = build(folder, &snapshot, &makefile, search.wanted);
                let (copy, path) = built.map_err(|cause| cause.about(&named.join(&makefile)))?;
                Program::at(copy.path(), &path, parent(&makefile), named, search.arguments)
            }
            Project::Program(path) => {
                Program::at(folder, &path, Path::new(""), named, search.arguments)
            }
            Project::Archive(archive) => Err(ProgramError::NestedArchive(archive).about(named)),
        }
    }

    /// Gives the program at `path` with its own folder as the working folder, and again with `outer` if that
    /// is further up. Both paths are relative to `top`, which error messages call `named`.
    fn at(
        top: &Path,
        path: &Path,
        outer: &Path,
        named: &Path,
        arguments: &[OsString],
    ) -> Result<Vec<Program>, BadProgram> {
        let file = top.join(path);
        let name = named.join(path);
        check_file(&file).map_err(|cause| cause.about(&name))?;
        let in_folder = |folder: &Path| {
            let snapshot = Snapshot::of(&top.join(folder), Some(&file));
            let snapshot = snapshot.map_err(|cause| cause.about(&named.join(folder)))?;
            let path = path.strip_prefix(folder).unwrap_or(path).into();
            Ok(Program { snapshot, name: name.clone(), path, arguments: arguments.into() })
        };

        let own_folder = parent(path);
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
        let programs = Program::find(folder.path(), SearchOptions::default()).unwrap();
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
        let programs = Program::find(folder.path(), SearchOptions::default()).unwrap();
        let paths: Vec<_> = programs.iter().map(|program| program.path.as_path()).collect();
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
            let error =
                Program::find(&folder.path().join(name), SearchOptions::default()).err().unwrap();
            assert!(error.to_string().contains(words), "{name}: {error}");
        }
    }
}
