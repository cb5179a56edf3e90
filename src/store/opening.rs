//! Finds the data folder, and reads it at the start.

use std::path::{Path, PathBuf};

use super::plan::{Changes, Tag};
use super::snapshot::{Found, read_saves, read_settings};
use super::{BANNER, FileError, Folder, RECORD, SAVE, SCORES, SETTINGS, StoreError, banner};
use crate::mode::Mode;
use crate::player::{Save, Scores, Settings};

/// At most this many errors in settings.toml are shown, since more would cover the menu.
const MOST_COMPLAINTS: usize = 3;

/// What the data folder held at the start.
#[derive(Default)]
pub struct Stored {
    pub save: Save,
    pub scores: Scores,
    pub settings: Settings,
    pub banner: Vec<String>,
    /// What the player should be told about these files.
    pub notices: Vec<String>,
}

/// The folder that `--data-dir` names. Without that flag, the current folder if it holds the
/// banner, as the C program's does, and otherwise the user's data folder.
pub fn data_folder(chosen: Option<&Path>) -> Result<PathBuf, StoreError> {
    if let Some(chosen) = chosen {
        return Ok(chosen.into());
    }
    if Path::new(BANNER).exists() {
        return Ok(".".into());
    }
    Ok(dirs::data_dir().ok_or(StoreError::NoHome)?.join(env!("CARGO_PKG_NAME")))
}

/// Locks a data folder and reads it. After an error, the game must not be played in that folder. This
/// replaces `file_existed` in the C program, and the `fread`s in its `main`.
pub fn open(path: &Path, mode: Mode) -> Result<(Folder, Stored), StoreError> {
    let mut folder = Folder::claim(path)?;
    let saves = folder.read_saves();
    let scores = folder.read_scores();
    let settings = read_settings(path);

    // These checks come before any file is renamed, so that a run which stops here changes nothing.
    stop_unless_replaceable(path, SAVE, &saves.save)?;
    if saves.is_shared() {
        stop_unless_replaceable(path, RECORD, &saves.record)?;
    }
    if mode == Mode::Default {
        stop_unless_replaceable(path, SCORES, &scores)?;
        if let Err(FileError::Newer(_)) = settings.contents {
            stop_unless_replaceable(path, SETTINGS, &settings)?;
        }
    }

    let mut stored = Stored {
        save: saves.latest().unwrap_or_default(),
        scores: scores.value().cloned().unwrap_or_default(),
        banner: banner::read(&path.join(BANNER)),
        ..Stored::default()
    };
    // The C program writes only save.txt, so classic mode ignores the settings and reports only on the save.
    if mode == Mode::Default {
        stored.settings = settings.value().copied().unwrap_or_default();
        stored.notices.extend(set_aside_if_damaged(&folder, SETTINGS, &settings));
        for fault in settings.faults().iter().take(MOST_COMPLAINTS) {
            stored.notices.push(format!("{SETTINGS} {fault}. Using the default."));
        }
        stored.notices.extend(set_aside_if_damaged(&folder, SCORES, &scores));
        if let Some(notice) = about_lost_entries(&folder, &scores) {
            stored.notices.push(notice);
            folder.queue(Changes { scores: Some(stored.scores.clone()), ..Changes::default() });
        }
        if saves.is_first_c_save() {
            let copy = folder.name_for_copy(SAVE, Tag::C, Some(&saves.save.bytes));
            stored.notices.push(format!(
                "Both programs can play on from this C save. The original is kept as {copy}."
            ));
        }
    }
    stored.notices.extend(set_aside_if_damaged(&folder, SAVE, &saves.save));
    if saves.is_shared() {
        stored.notices.extend(set_aside_if_damaged(&folder, RECORD, &saves.record));
        folder.queue(Changes { save: saves.latest(), ..Changes::default() });
    }
    for entry in &stored.scores.entries {
        stored.save.raise_highest(entry.category, entry.score);
    }
    folder.base_scores = stored.scores.clone();
    Ok((folder, stored))
}

/// Fails if the file is unreadable or from a newer version. It may hold good data, which play would
/// overwrite.
fn stop_unless_replaceable<T>(
    folder: &Path,
    name: &str,
    file: &Found<T>,
) -> Result<(), StoreError> {
    match &file.contents {
        Ok(_) | Err(FileError::Damaged(_)) => Ok(()),
        Err(error) => Err(StoreError::File(folder.join(name), error.clone())),
    }
}

/// Renames a damaged file now, as [`super::plan`] would at its first write, so that the menu can
/// name the copy. Gives a notice for any file that could not be used.
fn set_aside_if_damaged<T>(folder: &Folder, name: &str, file: &Found<T>) -> Option<String> {
    let error = file.contents.as_ref().err()?;
    let notice = match error {
        FileError::Damaged(cause) => folder.set_aside(name, cause).ok(),
        FileError::Unreadable(_) | FileError::Newer(_) => None,
    };
    Some(notice.unwrap_or(format!("{name} was left as it is: {error}.")))
}

fn about_lost_entries(folder: &Folder, scores: &Found<Scores>) -> Option<String> {
    let first = scores.faults().first()?;
    let parts = match scores.faults().len() {
        1 => "That part was left out".into(),
        count => format!("{count} such parts were left out"),
    };
    let copy = folder.name_for_copy(SCORES, Tag::Damaged, Some(&scores.bytes));
    Some(format!("{SCORES} {first}. {parts}; the original is kept as {copy}."))
}

/// Reads the save that Resume would load, followed by record.txt if the folder is shared with the C program.
pub fn read_latest(folder: &Path) -> Result<Vec<Save>, FileError> {
    let saves = read_saves(folder);
    saves.save.contents.as_ref().map_err(FileError::clone)?;
    let record = saves.record.value().filter(|_| saves.is_shared());
    Ok(saves.latest().into_iter().chain(record.cloned()).collect())
}
