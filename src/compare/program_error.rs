//! Why no program can be run from what a student handed in.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::program_file::MOST_FILES;
use super::stop::Stop;

/// A file or a folder, and why no program can be run from it.
#[derive(Debug, thiserror::Error)]
#[error("{} {cause}", path.display())]
pub struct BadProgram {
    path: PathBuf,
    cause: ProgramError,
}

#[derive(Debug, thiserror::Error)]
pub enum ProgramError {
    #[error("does not exist; build it first")]
    Missing,
    #[error("can't be read: {0}")]
    Unreadable(io::Error),
    #[error("is a source file; compile it, and name the program")]
    Source,
    #[error("is not a program; name the file that the compiler made")]
    NotAProgram,
    #[error("has no execute permission; give it that with chmod +x")]
    NotExecutable,
    #[error("was built for another system; build it again on this machine")]
    Foreign,
    #[error("is a script with Windows line endings (CRLF); save it with Unix ones (LF)")]
    WindowsLineEndings,
    #[error("holds no compiled program; build it first")]
    NoneInFolder,
    #[error("holds sources but no program; add --build to run its Makefile, or build it first")]
    OnlySources,
    #[error("holds {} projects ({}); name one of them, or for a class, name {}/*", .0.len(), first_few(.0), quoted(.1))]
    SeveralProjects(Vec<PathBuf>, PathBuf),
    #[error("holds another archive, {}; name that one", .0.display())]
    NestedArchive(PathBuf),
    #[error("is zipped, so first unpack it (unzip {zip} -d {folder}). It {0}", zip = quoted(.1), folder = quoted(.1.with_extension("")))]
    Zipped(Box<ProgramError>, PathBuf),
    #[error("has {} programs ({}); name the one to check, as in --program {}", .0.len(), .0.join(", "), .0[0])]
    SeveralPrograms(Vec<String>),
    #[error("has no program named {}", .0.display())]
    NoneNamed(PathBuf),
    #[error("is an archive, but not a zip; unpack it by hand")]
    OtherArchive,
    #[error("is encrypted; ask for a zip without a password")]
    Encrypted,
    #[error("is damaged, or is not a zip that can be unpacked: {0}")]
    BadZip(String),
    #[error("uses a compression other than Deflate, such as BZip2; unpack it by hand")]
    OtherCompression,
    #[error("could not be unpacked in {} s, so it may be damaged; unpack it by hand", .0.as_secs())]
    UnpackTooSlow(Duration),
    #[error("is not a folder; --build needs the folder or the zip that holds the Makefile")]
    NotAFolder,
    #[error("has no Makefile; build it by hand, and leave out --build")]
    NoMakefile,
    #[error("can't be run, because make can't be started: {0}")]
    NoMake(io::Error),
    #[error("can't be run, because this machine builds no ncurses program: {0}")]
    MachineCannotBuild(String),
    #[error(
        "was written by CMake, and would build in the folder where that was run; build it by hand, and leave out --build"
    )]
    MadeByCMake,
    #[error("failed to build: {cause}\nThe build's last lines:\n    {}", last_lines.join("\n    "))]
    BuildFailed { cause: String, last_lines: Vec<String> },
    #[error(
        "did not finish in {} s; its first target must build the program, and not run it",
        .0.as_secs()
    )]
    BuildTooSlow(Duration),
    #[error("made no program; its first target must build one")]
    BuiltNothing,
    #[error("{0}")]
    Stopped(Stop),
    #[error(
        "is too large to copy (the limits are {MOST_FILES} files and folders, and 50 MB); put the \
         program in a folder of its own, with its data files"
    )]
    FolderTooLarge,
}

impl BadProgram {
    /// Whether the path may be a whole class. A folder of nothing but zips is as likely one student's.
    pub fn may_be_class(&self) -> bool {
        match &self.cause {
            ProgramError::Zipped(cause, _) => matches!(**cause, ProgramError::SeveralProjects(..)),
            ProgramError::SeveralProjects(paths, _) => {
                paths.iter().any(|path| path.iter().count() > 1)
            }
            _ => false,
        }
    }

    pub fn is_from_build(&self) -> bool {
        use ProgramError::{BuildFailed, BuildTooSlow, BuiltNothing};
        matches!(self.cause, BuildFailed { .. } | BuildTooSlow(_) | BuiltNothing)
    }

    /// Whether any student's work would have met the same error.
    pub fn is_machine_trouble(&self) -> bool {
        match &self.cause {
            ProgramError::Stopped(stop) => stop.is_machine_trouble(),
            cause => matches!(cause, ProgramError::NoMake(_) | ProgramError::MachineCannotBuild(_)),
        }
    }

    /// Adds "unpack it first" to an error whose advice, such as chmod, can't be followed inside a zip.
    pub(super) fn inside(self, zip: &Path) -> BadProgram {
        use ProgramError::*;
        match self.cause {
            NotExecutable | Foreign | WindowsLineEndings | NoneInFolder | SeveralProjects(..)
            | NestedArchive(_) | NoMakefile | MadeByCMake => {
                Zipped(Box::new(self.cause), zip.into()).about(&self.path)
            }
            _ => self,
        }
    }
}

impl ProgramError {
    pub fn about(self, path: &Path) -> BadProgram {
        BadProgram { path: path.into(), cause: self }
    }

    pub fn cannot_copy(cause: io::Error) -> ProgramError {
        ProgramError::Stopped(Stop::CannotCopy(cause.into()))
    }
}

pub fn names_of(files: &[PathBuf]) -> Vec<String> {
    files.iter().map(|file| file.display().to_string()).collect()
}

fn first_few(files: &[PathBuf]) -> String {
    match files.split_at_checked(3) {
        Some((first, [_, ..])) => names_of(first).join(", ") + ", ...",
        _ => names_of(files).join(", "),
    }
}

/// A word as it must be typed in a shell.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    shlex::try_quote(&word).unwrap_or_default().into()
}
