//! What the data folder holds at one moment. Nothing here changes it.

use std::path::Path;
use std::time::SystemTime;

use super::error::Damage;
use super::toml_file::Parsed;
use super::{
    C_SOURCE, FileError, RECORD, REVIEWS, SAVE, SCORES, SEEN, SETTINGS, c_format, decode_text,
    disk, reviews_format, save_format, scores_format, settings_format,
};
use crate::player::{Reviews, Save, Scores, Settings};

/// What was found when one file was read.
pub struct Found<T> {
    /// None if there is no such file.
    pub contents: Result<Option<Parsed<T>>, FileError>,
    pub bytes: Vec<u8>,
    pub modified: Option<SystemTime>,
    /// Whether someone else has changed it since this run last read or wrote it.
    pub is_changed_by_other: bool,
}

impl<T> Found<T> {
    fn read(path: &Path, parse: impl Fn(&[u8]) -> Result<Parsed<T>, FileError>) -> Found<T> {
        let modified = disk::modified(path);
        let (contents, bytes) = match disk::read_bytes(path) {
            Ok(Some(bytes)) => (parse(&bytes).map(Some), bytes),
            Ok(None) => (Ok(None), Vec::new()),
            Err(error) => (Err(error), Vec::new()),
        };
        Found { contents, bytes, modified, is_changed_by_other: false }
    }

    /// The part of the file that could be understood.
    pub fn value(&self) -> Option<&T> {
        Some(&self.contents.as_ref().ok()?.as_ref()?.value)
    }

    /// What is wrong with each part that could not be understood.
    pub fn faults(&self) -> &[Damage] {
        match &self.contents {
            Ok(Some(parsed)) => &parsed.faults,
            Ok(None) | Err(_) => &[],
        }
    }
}

/// The contents of save.txt and its companion files. [`Saves::latest`] picks the save to resume from them.
pub struct Saves {
    pub save: Found<Save>,
    /// record.txt, which holds our own save in a folder that is shared with the C program.
    pub record: Found<Save>,
    /// save.txt.seen: the C saves that we have found in save.txt before, or have written there.
    pub seen: Vec<u8>,
    pub has_c_source: bool,
}

pub fn read_saves(folder: &Path) -> Saves {
    Saves {
        save: read_save_file(&folder.join(SAVE)),
        record: read_save_file(&folder.join(RECORD)),
        seen: disk::read_bytes(&folder.join(SEEN)).ok().flatten().unwrap_or_default(),
        has_c_source: folder.join(C_SOURCE).exists(),
    }
}

pub fn read_save_file(path: &Path) -> Found<Save> {
    Found::read(path, |bytes| Ok(Parsed { value: parse_save(bytes)?, faults: Vec::new() }))
}

/// Reads a save of either program. None if there is no such file.
pub fn read_save(path: &Path) -> Result<Option<Save>, FileError> {
    disk::read_bytes(path)?.map(|bytes| parse_save(&bytes)).transpose()
}

pub fn parse_save(bytes: &[u8]) -> Result<Save, FileError> {
    if c_format::resembles(bytes) {
        c_format::parse(bytes)
    } else {
        save_format::parse(&decode_text(bytes))
    }
}

pub fn read_scores(folder: &Path) -> Found<Scores> {
    Found::read(&folder.join(SCORES), |bytes| scores_format::parse(&decode_text(bytes)))
}

pub fn read_reviews(folder: &Path) -> Found<Reviews> {
    Found::read(&folder.join(REVIEWS), |bytes| reviews_format::parse(&decode_text(bytes)))
}

pub fn read_settings(folder: &Path) -> Found<Settings> {
    Found::read(&folder.join(SETTINGS), |bytes| settings_format::parse(&decode_text(bytes)))
}
