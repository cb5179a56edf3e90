//! Why a command failed, and the exit status for it.

use std::io;
use std::path::PathBuf;

use curses_2048::rules::{NotationError, Size};
use curses_2048::strategy::Strategy;

use super::board_input::EXAMPLE;
use super::compare::MarksError;
use crate::app::RunError;
use crate::store::c_format::Unfit;
use crate::store::{FileError, StoreError};
use crate::term::TerminalError;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{}", .0.to_string().trim_start_matches("error: ").trim_end())]
    Usage(clap::Error),
    #[error("with --classic, --seed is at most {}, as srand's is", u32::MAX)]
    SeedTooLarge,
    #[error("the board can't be read: {0}. Write a board like this: {EXAMPLE}")]
    BadBoard(NotationError),
    #[error("the board has no tiles")]
    EmptyBoard,
    #[error("a {0} game by {1} could be endless; add --stop-at, such as --stop-at 2048")]
    Endless(Size, Strategy),
    #[error(transparent)]
    Marks(#[from] MarksError),

    #[error("{}: {}. Write a board like this: {EXAMPLE}", .0.display(), .1)]
    BadBoardInFile(PathBuf, NotationError),
    #[error("the input holds no board. Write one like this: {EXAMPLE}")]
    NoBoard,
    #[error(
        "line {0}: stopped reading, after much text that holds no board. Write one like this: {EXAMPLE}"
    )]
    NoBoardInSight(u64),
    #[error("the input is not text in UTF-8 or UTF-16. Write a board like this: {EXAMPLE}")]
    NotText,
    #[error("{} is not a board, and can't be read as a file: {}", .0.display(), .1)]
    NoBoardOrFile(PathBuf, io::Error),
    #[error("line {0}: {cause}", cause = NotationError::TooLong)]
    LineTooLong(u64),
    #[error("cannot use {}: {}", .0.display(), .1)]
    BadFile(PathBuf, FileError),
    #[error("there is no saved game at {}: no such file", .0.display())]
    NoSave(PathBuf),
    #[error("{} has no turns: no moves are recorded in it", .0.display())]
    NoTurns(PathBuf),
    #[error("{} exists and is not a C save; choose another name", .0.display())]
    WouldOverwrite(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("cannot start the work: {0}")]
    Start(io::Error),
    #[error(transparent)]
    Unfit(#[from] Unfit),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Terminal(#[from] TerminalError),
    #[error(transparent)]
    Run(#[from] RunError),
}

impl Failure {
    /// The exit status: 2 for bad arguments or a problem with `compare`'s marks file, and 1 for the rest.
    pub fn status(&self) -> u8 {
        use Failure::*;
        match self {
            Usage(_) | SeedTooLarge | BadBoard(_) | EmptyBoard | Endless(..) => 2,
            Marks(_) => 2,
            _ => 1,
        }
    }
}
