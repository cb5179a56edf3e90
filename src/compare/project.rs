//! Finds the one project in a folder. A folder with several may be a whole class, and one student's
//! results must not be taken for everyone's.

use std::path::{Path, PathBuf};

use super::archive::is_archive;
use super::program::SearchOptions;
use super::program_error::ProgramError;
use super::program_file::{GREATEST_DEPTH, files_in, has_sources, is_makefile, only_program};

/// What a student handed in. Each path is relative to the folder that was searched.
pub enum Project {
    Makefile(PathBuf),
    Program(PathBuf),
    Archive(PathBuf),
}

/// Finds the one project in `folder`. Errors call the folder `unpacked`: for a zip, its path once unzipped.
pub fn only_project(
    folder: &Path,
    unpacked: &Path,
    search: SearchOptions,
) -> Result<Project, ProgramError> {
    let files = files_in(folder, GREATEST_DEPTH);
    let makefiles = outermost_makefiles(&files);
    let program = if search.builds { None } else { only_program(folder, &files, search.wanted)? };
    let mut projects =
        if makefiles.is_empty() { program.iter().cloned().collect() } else { makefiles.clone() };

    // An archive belongs to a project if it lies in the project's folder, or was unpacked into it.
    let mut archives = files.clone();
    archives.retain(|file| {
        let belongs_to = |project: &PathBuf| {
            file.starts_with(parent(project)) || project.starts_with(file.with_extension(""))
        };
        is_archive(file) && folder.join(file).is_file() && !projects.iter().any(belongs_to)
    });
    projects.extend(archives.iter().cloned());
    if let [first, _, ..] = &projects[..] {
        let holds_all = |outer: &&Path| projects.iter().all(|project| project.starts_with(outer));
        let class = unpacked.join(first.ancestors().find(holds_all).unwrap_or(Path::new("")));
        return Err(ProgramError::SeveralProjects(projects, class.components().collect()));
    }

    if let Some(archive) = archives.pop() {
        Ok(Project::Archive(archive))
    } else if search.builds {
        makefiles.into_iter().next().map(Project::Makefile).ok_or(ProgramError::NoMakefile)
    } else {
        program.map(Project::Program).ok_or(match search.wanted {
            Some(name) => ProgramError::NoneNamed(name.into()),
            None if has_sources(&files) => ProgramError::OnlySources,
            None => ProgramError::NoneInFolder,
        })
    }
}

/// A Makefile in or under the folder of another is a part of the same project.
fn outermost_makefiles(files: &[PathBuf]) -> Vec<PathBuf> {
    let mut makefiles: Vec<&PathBuf> = files.iter().filter(|file| is_makefile(file)).collect();
    makefiles.sort_by_key(|file| file.components().count());
    let mut outermost: Vec<PathBuf> = Vec::new();
    for makefile in makefiles {
        if !outermost.iter().any(|outer| makefile.starts_with(parent(outer))) {
            outermost.push(makefile.clone());
        }
    }
    outermost
}

pub fn parent(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}
