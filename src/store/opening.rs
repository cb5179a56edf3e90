//! Finds the data folder, and reads it at the start.

use std::path::{Path, PathBuf};

use super::scores_format::Salvage;
use super::{
    BANNER, Folder, PREVIOUS, RECORD, SAVE, SCORES, SETTINGS, Unusable, banner, c_format,
    c_sharing, decode_text, parse_save, read_bytes, read_save, scores_format, settings_format,
};
use crate::player::{Save, Scores, Settings};

/// How much of the folder a run takes notice of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Everything,
    /// No settings, and no word about files that the C program doesn't have.
    LikeTheCProgram,
}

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

/// The chosen folder; else this one, if the C program could run here; else the user's own.
pub fn data_folder(chosen: Option<&Path>) -> Result<PathBuf, String> {
    if let Some(chosen) = chosen {
        return Ok(chosen.into());
    }
    if Path::new(BANNER).exists() {
        return Ok(".".into());
    }
    match dirs::data_dir() {
        Some(folder) => Ok(folder.join(env!("CARGO_PKG_NAME"))),
        None => Err("there is no home folder to save in; choose one with --data-dir".into()),
    }
}

/// Claims a data folder and reads it. An error is a reason not to play there at all. This stands
/// for `file_existed` in the C program, and for the `fread`s in its `main`.
pub fn open(path: &Path, reading: Reading) -> Result<(Folder, Stored), String> {
    let mut folder = Folder::claim(path)?;
    let mut stored = Stored { banner: banner::read(&path.join(BANNER)), ..Stored::default() };

    // Everything is read before anything is moved, so that a run which stops has touched nothing.
    let save_bytes = read_bytes(&path.join(SAVE));
    let save = match &save_bytes {
        Ok(bytes) => bytes.as_deref().map(parse_save).transpose(),
        Err(fault) => Err(fault.clone()),
    };
    let record = read_save(&path.join(RECORD));
    let scores = read_scores(path);
    let c_bytes = save_bytes.ok().flatten().filter(|bytes| c_format::resembles(bytes));
    let is_shared = path.join(c_sharing::C_SOURCE).exists() || (c_bytes.is_some() && save.is_ok());
    stop_unless_replaceable(path, SAVE, &save)?;
    if is_shared {
        stop_unless_replaceable(path, RECORD, &record)?;
    }

    match reading {
        Reading::Everything => {
            stop_unless_replaceable(path, SCORES, &scores)?;
            take_settings(path, &mut folder, &mut stored)?;
            take_scores(scores, &mut folder, &mut stored);
        }
        Reading::LikeTheCProgram => match scores {
            Ok(salvage) if salvage.faults.is_empty() => stored.scores = salvage.scores,
            _ => folder.leave_scores_alone(),
        },
    }

    let save = set_aside_if_damaged(SAVE, save, &mut folder, &mut stored.notices);
    if is_shared {
        let record = set_aside_if_damaged(RECORD, record, &mut folder, &mut stored.notices);
        let c_save = if c_bytes.is_some() { save.clone() } else { None };
        if let (Some(bytes), Some(_), None) = (c_bytes, &c_save, &record) {
            let copy = folder.keep_copy(SAVE, "c", bytes);
            if reading == Reading::Everything {
                stored.notices.push(format!(
                    "Both programs can play on from this C save. The original is kept as {copy}."
                ));
            }
        }
        stored.save = match (&c_save, save) {
            (Some(c_save), _) => c_sharing::latest(path, c_save, record.as_ref()),
            (None, text_save) => text_save.or(record).unwrap_or_default(),
        };
        folder.share_with_c(c_save, &stored.save);
    } else {
        stored.save = save.or(record.ok().flatten()).unwrap_or_default();
    }
    folder.gather_games(&[PREVIOUS, RECORD], stored.save.game.clone());

    for entry in &stored.scores.entries {
        stored.save.raise_highest(entry.category, entry.score);
    }
    Ok((folder, stored))
}

/// A file from a newer version, or one that can't be read, may be precious and whole.
fn stop_unless_replaceable<T>(
    folder: &Path,
    name: &str,
    contents: &Result<T, Unusable>,
) -> Result<(), String> {
    match contents {
        Ok(_) | Err(Unusable::Damaged(_)) => Ok(()),
        Err(fault) => Err(format!("{}: {fault}", folder.join(name).display())),
    }
}

fn set_aside_if_damaged(
    name: &'static str,
    save: Result<Option<Save>, Unusable>,
    folder: &mut Folder,
    notices: &mut Vec<String>,
) -> Option<Save> {
    match save {
        Ok(save) => save,
        Err(fault) => {
            notices.push(folder.quarantine(name, &fault));
            None
        }
    }
}

fn take_settings(path: &Path, folder: &mut Folder, stored: &mut Stored) -> Result<(), String> {
    match read_settings(path) {
        Ok((settings, complaints)) => {
            stored.settings = settings;
            stored.notices.extend(complaints);
        }
        Err(fault @ Unusable::Damaged(_)) => {
            stored.notices.push(folder.quarantine(SETTINGS, &fault));
        }
        Err(fault @ Unusable::Unreadable(_)) => {
            stored.notices.push(format!("{SETTINGS} was left as it is: {fault}."));
        }
        newer @ Err(Unusable::Newer(_)) => stop_unless_replaceable(path, SETTINGS, &newer)?,
    }
    Ok(())
}

fn take_scores(scores: Result<Salvage, Unusable>, folder: &mut Folder, stored: &mut Stored) {
    let Salvage { scores, faults, original } = match scores {
        Ok(salvage) => salvage,
        Err(fault) => return stored.notices.push(folder.quarantine(SCORES, &fault)),
    };
    if let Some(first) = faults.first() {
        let copy = folder.keep_copy(SCORES, "damaged", original);
        let parts = match faults.len() {
            1 => "That part was left out".into(),
            count => format!("{count} such parts were left out"),
        };
        stored.notices.push(format!("{SCORES} {first}. {parts}; the original is kept as {copy}."));
        folder.rewrite_scores(scores.clone());
    }
    stored.scores = scores;
}

fn read_scores(folder: &Path) -> Result<Salvage, Unusable> {
    match read_bytes(&folder.join(SCORES))? {
        Some(bytes) => scores_format::parse(bytes),
        None => Ok(Salvage::default()),
    }
}

/// The settings in a data folder, and a complaint about each bad line.
pub fn read_settings(folder: &Path) -> Result<(Settings, Vec<String>), Unusable> {
    settings_format::parse(&decode_text(&read_bytes(&folder.join(SETTINGS))?.unwrap_or_default()))
}

/// What Resume would go on from, and then the port's own record if there is one. Changes nothing.
pub fn read_latest(folder: &Path) -> Result<Vec<Save>, Unusable> {
    let record = read_save(&folder.join(RECORD)).ok().flatten();
    let mut saves = Vec::new();
    if let Some(bytes) = read_bytes(&folder.join(SAVE))? {
        let save = parse_save(&bytes)?;
        if !c_format::resembles(&bytes) {
            return Ok(vec![save]);
        }
        saves.push(c_sharing::latest(folder, &save, record.as_ref()));
    }
    saves.extend(record);
    Ok(saves)
}
