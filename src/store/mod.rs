//! The player's files. docs/files.md specifies each format.

mod banner;
pub mod c_format;
mod disk;
mod folder;
mod save_format;
mod scores_format;
mod settings_format;
mod writer;

#[cfg(test)]
mod tests;

pub use disk::{Unusable, decode_text, read_bytes, replace};
pub use folder::{Changes, Folder, data_folder};
pub use writer::Writer;

use std::path::Path;

use crate::player::{Save, Scores, Settings};

pub const SAVE: &str = "save.txt";
const PREVIOUS: &str = "previous.txt";
const SCORES: &str = "scores.toml";
const SETTINGS: &str = "settings.toml";
const BANNER: &str = "ascii_art.txt";

/// Which files a run reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Files {
    /// The two that the C program has: the save and the banner.
    SaveOnly,
    All,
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

/// Claims a data folder and reads it. An error is a reason not to play there at all.
pub fn open(path: &Path, files: Files) -> Result<(Folder, Stored), String> {
    let mut folder = Folder::claim(path)?;
    let mut stored = Stored { banner: banner::read(&path.join(BANNER)), ..Stored::default() };

    // Everything is read before anything is moved, since a newer version's file stops the run.
    let save = read_bytes(&path.join(SAVE))
        .and_then(|bytes| bytes.map(|bytes| Ok((parse_save(&bytes)?, bytes))).transpose());
    let (scores, settings) = match files {
        Files::All => (read_scores(path), read_settings(path)),
        Files::SaveOnly => (Ok(Scores::default()), Ok(Default::default())),
    };
    let faults = [
        (SAVE, save.as_ref().err()),
        (SCORES, scores.as_ref().err()),
        (SETTINGS, settings.as_ref().err()),
    ];
    if let Some((name, Some(fault))) =
        faults.iter().find(|(_, fault)| matches!(fault, Some(Unusable::Newer(_))))
    {
        return Err(format!("{}: {fault}", path.join(name).display()));
    }
    for (name, fault) in faults {
        stored.notices.extend(fault.map(|fault| folder.quarantine(name, fault)));
    }

    if let Ok(Some((save, bytes))) = save {
        if c_format::resembles(&bytes) {
            let copy = folder.import(bytes, save.clone());
            if files == Files::All {
                stored.notices.push(format!(
                    "Imported the C program's save. The original is kept as {copy}."
                ));
            }
        }
        stored.save = save;
    }
    stored.scores = scores.unwrap_or_default();
    let (settings, complaints) = settings.unwrap_or_default();
    stored.settings = settings;
    stored.notices.extend(complaints);
    Ok((folder, stored))
}

/// Reads a save of either program, and changes nothing.
pub fn read_save(path: &Path) -> Result<Option<Save>, Unusable> {
    read_bytes(path)?.map(|bytes| parse_save(&bytes)).transpose()
}

/// The settings in a data folder, and a complaint about each bad line.
pub fn read_settings(folder: &Path) -> Result<(Settings, Vec<String>), Unusable> {
    settings_format::parse(&decode_text(&read_bytes(&folder.join(SETTINGS))?.unwrap_or_default()))
}

fn read_scores(folder: &Path) -> Result<Scores, Unusable> {
    let bytes = read_bytes(&folder.join(SCORES))?;
    bytes.map_or(Ok(Scores::default()), |bytes| scores_format::parse(&decode_text(&bytes)))
}

fn parse_save(bytes: &[u8]) -> Result<Save, Unusable> {
    if c_format::resembles(bytes) {
        c_format::parse(bytes)
    } else {
        save_format::parse(&decode_text(bytes))
    }
}
