//! What can be wrong with a file, or with the data folder.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use curses_2048::rules::{IllegalTurn, NotationError, Size};

use super::GAMES;
use crate::player::SettingError;

/// Why a file can't be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// Reading the file failed with this errno. The file itself may be undamaged.
    #[error("it can't be read: {}", io::Error::from_raw_os_error(*.0))]
    Unreadable(i32),
    #[error(
        "it is from a newer version of the game (format {0}); upgrade, or use another --data-dir"
    )]
    Newer(u64),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Damage {
    #[error("it is a folder")]
    Folder,
    #[error("it is not an ordinary file")]
    NotOrdinary,
    #[error("it is too large (the limit is 16 MB)")]
    TooLarge,
    #[error("it is empty")]
    Empty,
    #[error("some of it is not text")]
    NotText,
    #[error("it is cut short")]
    CutShort,
    #[error("there is no format version 0")]
    VersionZero,
    #[error("it is not a 2048 save")]
    NotASave,
    #[error("it holds no game")]
    NoGame,
    #[error("it is not a possible C save: {0}")]
    CSave(Flaw),
    #[error("line {0}: {1}")]
    Line(usize, Flaw),
}

/// What is wrong at one place in a file. Text quoted from the file is truncated, as it may be very long.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("expected {0:?}")]
    Expected(&'static str),
    #[error("{0} is missing")]
    Missing(&'static str),
    #[error("\"{0:.24}\" is not {1}")]
    NotA(String, &'static str),
    #[error("{0} is given twice")]
    Repeated(&'static str),
    #[error("there are too many words")]
    TooManyWords,
    #[error("there is text after the end")]
    TextAfterEnd,
    #[error("{0} is too large for {1}")]
    TooLarge(u64, &'static str),
    #[error("the board is not {0}")]
    WrongSize(Size),
    #[error("the board has no tiles")]
    NoTiles,
    #[error("illegal turn: {0}")]
    Turn(IllegalTurn),
    #[error("the turns don't lead to score {score} in {moves} moves")]
    WrongEnd { score: u64, moves: u64 },
    #[error(transparent)]
    Notation(NotationError),
    #[error("{:.80}", .0.message())]
    Toml(toml::de::Error),
    #[error("expected a name, = and a value, with any word in quotes")]
    NotAnAssignment,
    #[error("{0} {cause:.90}", cause = .1.to_string())]
    Setting(String, SettingError),
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("there is no home folder to save in; choose one with --data-dir")]
    NoHome,
    #[error("{} is not a folder", .0.display())]
    NotAFolder(PathBuf),
    #[error(
        "another copy of 2048 is already running in {}; close it, or use another --data-dir",
        .0.display()
    )]
    Locked(PathBuf),
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, FileError),
    #[error("{}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("{GAMES}/ can't be read: {0}")]
    Games(io::Error),
    #[error("the thread that saves has stopped")]
    WriterGone,
}

/// Which data could not be written to disk, and why.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{part} not saved: {cause}")]
pub struct NotSaved {
    pub part: DataKind,
    pub cause: Arc<StoreError>,
}

/// A kind of saved data. It displays as the start of a message, such as "the scores were" + " not saved".
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
pub enum DataKind {
    #[strum(serialize = "the game was")]
    Save,
    #[strum(serialize = "the list of games was")]
    Games,
    #[strum(serialize = "the scores were")]
    Scores,
    #[strum(serialize = "the settings were")]
    Settings,
    #[strum(serialize = "the review was")]
    Reviews,
}

pub(super) fn check_version(version: u64, newest: u64) -> Result<(), FileError> {
    if version == 0 {
        Err(Damage::VersionZero.into())
    } else if version > newest {
        Err(FileError::Newer(version))
    } else {
        Ok(())
    }
}
