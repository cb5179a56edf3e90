//! From what is on disk and what has changed, to a list of writes. Nothing here touches a file.
//!
//! A list is carried out in order, and stops at the first write that fails. Planning again from
//! what is then on disk gives the rest, so neither a failure nor a kill loses or repeats anything.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use super::error::Damage;
use super::games::{Archive, Version};
use super::snapshot::{Found, Saves};
use super::{
    FileError, PREVIOUS, RECORD, REVIEWS, SAVE, SCORES, SEEN, SETTINGS, StoreError, decode_text,
    reviews_format, save_format, scores_format, settings_format,
};
use crate::player::{Reviews, Save, Scores, Setting, Settings};

/// What has changed since the last write.
#[derive(Clone, Default)]
pub struct Changes {
    /// True until this run's first write of the saves. Another program may have played here since the last
    /// run, so the games found on disk are then archived.
    pub is_start: bool,
    pub save: Option<Save>,
    pub previous: Option<Save>,
    /// Games for the games folder, oldest first.
    pub archived: Vec<Version>,
    pub scores: Option<Scores>,
    /// The save as it was before each reset of the scores.
    pub cleared_saves: Vec<Save>,
    /// The scores as they were before each reset.
    pub cleared_scores: Vec<Scores>,
    pub settings: BTreeMap<Setting, String>,
    pub reviews: Reviews,
}

impl Changes {
    pub(super) fn merge(&mut self, newer: Changes) {
        self.save = newer.save.or(self.save.take());
        self.previous = newer.previous.or(self.previous.take());
        for mut version in newer.archived {
            if let Some(old) = self.archived.iter().position(|old| version.supersedes(&old.game)) {
                version.played_from = self.archived.remove(old).played_from;
            }
            self.archived.push(version);
        }
        self.scores = newer.scores.or(self.scores.take());
        self.cleared_saves.extend(newer.cleared_saves);
        self.cleared_scores.extend(newer.cleared_scores);
        self.settings.extend(newer.settings);
        self.reviews.extend(newer.reviews);
    }
}

#[derive(Debug, PartialEq)]
pub enum Write {
    Replace {
        name: &'static str,
        bytes: Vec<u8>,
    },
    /// Renames the file to `NAME.damaged-N`.
    SetAside {
        name: &'static str,
        cause: Damage,
    },
    /// Writes a backup such as save.txt.other-1, unless an earlier backup with this tag has the same bytes.
    Copy {
        name: &'static str,
        tag: Tag,
        bytes: Vec<u8>,
    },
    /// Writes a file of the games folder.
    Archive {
        name: String,
        bytes: Vec<u8>,
    },
}

/// Why a backup is made. The tag becomes part of the backup's file name.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Tag {
    /// Some or all of the file could not be understood.
    Damaged,
    /// Someone else changed the file while the game was running.
    Other,
    /// The player reset the scores, and the backup holds the old ones.
    Reset,
    /// The C program's original save, before we first overwrite it.
    C,
}

/// The writes to make, or the reason why the file must not be written.
pub type Writes = Result<Vec<Write>, StoreError>;

/// Decides what happens to the old file before a save, the scores, the settings or the reviews are
/// written over it. At the start, `opening` already deals with damaged, newer and unreadable files.
///
/// - A file that is missing, or was understood in full, is replaced.
/// - A file that was understood in part, or that someone else has changed during this run, is copied
///   first. A damaged file is set aside.
/// - A file that is newer than this program, or can't be read, may be whole. It stays as it is.
fn replace<T>(name: &'static str, old: &Found<T>, bytes: Vec<u8>) -> Writes {
    let copy = |tag| Write::Copy { name, tag, bytes: old.bytes.clone() };
    let mut writes = Vec::new();
    match &old.contents {
        Ok(_) if old.bytes == bytes => return Ok(writes),
        Ok(None) => {}
        Ok(Some(_)) if old.is_changed_by_other => writes.push(copy(Tag::Other)),
        Ok(Some(parsed)) if !parsed.faults.is_empty() => writes.push(copy(Tag::Damaged)),
        Ok(Some(_)) => {}
        Err(FileError::Damaged(cause)) => {
            writes.push(Write::SetAside { name, cause: cause.clone() })
        }
        Err(error) => return Err(StoreError::File(name.into(), error.clone())),
    }
    writes.push(Write::Replace { name, bytes });
    Ok(writes)
}

/// The games that must be in the games folder before any save is replaced, oldest first.
pub fn games_to_archive(
    saves: &Saves,
    previous: Option<&Found<Save>>,
    changes: &Changes,
) -> Vec<Version> {
    let mut on_disk = Vec::new();
    if let Some(previous) = previous {
        on_disk.extend(version_in(previous.value(), previous.modified));
    }
    let record = version_in(saves.record.value(), saves.record.modified);
    if changes.is_start {
        on_disk.extend(record.clone());
    }
    let modified = saves.save.modified.max(saves.record.modified);
    if let Some(latest) = version_in(saves.latest().as_ref(), modified) {
        // The C program may have undone the last move in record.txt. Setting `played_from` lets that shorter
        // game overwrite the archived one.
        on_disk.push(Version { played_from: record.map(|record| record.game), ..latest });
    }

    // The games in the save files are copied to `games/` before they are overwritten. A game is skipped if no
    // other program can have changed those files, and `changes` has a later version of it.
    let is_from_other = changes.is_start
        || saves.save.is_changed_by_other
        || saves.record.is_changed_by_other
        || previous.is_some_and(|previous| previous.is_changed_by_other);
    let in_play = changes.save.as_ref().and_then(|save| save.game.as_ref());
    let mut versions = Vec::new();
    for old in on_disk {
        let mut newer_games = changes.archived.iter().map(|new| &new.game).chain(in_play);
        if is_from_other || !newer_games.any(|new| new.id == old.game.id) {
            versions.push(old);
        }
    }
    versions.extend(changes.archived.clone());
    versions
}

fn version_in(save: Option<&Save>, saved_at: Option<SystemTime>) -> Option<Version> {
    Some(Version { game: save?.game.clone()?, saved_at, played_from: None })
}

/// Plans the writes to `games/`.
pub fn games(versions: Vec<Version>, mut archive: Archive) -> Vec<Write> {
    let mut writes = Vec::new();
    for version in versions {
        let save = Save { game: Some(Arc::clone(&version.game)), ..Save::default() };
        if let Some(name) = archive.place(version) {
            writes.push(Write::Archive { name, bytes: save_format::write(&save).into() });
        }
    }
    writes
}

/// Plans the writes to previous.txt and the save, in that order. `previous` is what is in
/// previous.txt, if that file was read.
pub fn saves(saves: &Saves, previous: Option<&Found<Save>>, changes: &Changes) -> Writes {
    let mut writes = Vec::new();
    if let (Some(old), Some(new)) = (previous, &changes.previous) {
        // If previous.txt must not be overwritten, skip it. The game meant for it is in `games/` too.
        writes.extend(replace(PREVIOUS, old, save_format::write(new).into()).unwrap_or_default());
    }
    for old in &changes.cleared_saves {
        let highest = save_format::write(&Save { highest: old.highest.clone(), ..Save::default() });
        writes.push(Write::Copy { name: SAVE, tag: Tag::Reset, bytes: highest.into() });
    }

    let Some(mut save) = changes.save.clone() else { return Ok(writes) };
    if changes.cleared_saves.is_empty() {
        // The C program takes no lock, so it may have set a highest score during this run.
        for (category, score) in saves.latest().unwrap_or_default().highest {
            save.raise_highest(category, score);
        }
    }
    let text = save_format::write(&save).into();
    if !saves.is_shared() {
        writes.extend(replace(SAVE, &saves.save, text)?);
        return Ok(writes);
    }
    // This folder is shared with the C program. Our own save goes to record.txt, save.txt gets a
    // copy in the C format, and save.txt.seen lists the C saves that we have already met.
    if saves.is_first_c_save() {
        writes.push(Write::Copy { name: SAVE, tag: Tag::C, bytes: saves.save.bytes.clone() });
    }
    writes.extend(replace(RECORD, &saves.record, text)?);
    let mirror = saves.mirror_of(&save);
    let seen = saves.seen_after(&mirror, changes.is_start);
    writes.extend(replace(SAVE, &saves.save, mirror)?);
    if seen != saves.seen {
        writes.push(Write::Replace { name: SEEN, bytes: seen });
    }
    Ok(writes)
}

/// Plans the writes to scores.toml. `base` is the session's scores at the last write. If a name in the file
/// differs from `base`, the player has edited it by hand, and the edit is kept.
pub fn scores(old: &Found<Scores>, base: &Scores, new: &Scores, all_cleared: &[Scores]) -> Writes {
    let mut writes = Vec::new();
    for cleared in all_cleared {
        let bytes = scores_format::write(cleared).into();
        writes.push(Write::Copy { name: SCORES, tag: Tag::Reset, bytes });
    }
    let mut new = new.clone();
    if let Some(edited) = old.value() {
        new.take_edited_names(base, edited);
    }
    writes.extend(replace(SCORES, old, scores_format::write(&new).into())?);
    Ok(writes)
}

/// Plans an edit of settings.toml as it is now on disk, so that hand edits made during play survive.
pub fn settings(mut old: Found<Settings>, changed: &BTreeMap<Setting, String>) -> Writes {
    let text = decode_text(&old.bytes);
    // The edit keeps bad lines, so they need no backup. Only bytes that are not text would be lost.
    if let Ok(Some(parsed)) = &mut old.contents {
        parsed.faults.clear();
        if text.contains(char::REPLACEMENT_CHARACTER) {
            parsed.faults.push(Damage::NotText);
        }
    }
    replace(SETTINGS, &old, settings_format::edit(&text, changed).into())
}

pub fn reviews(old: &Found<Reviews>, added: &Reviews) -> Vec<Write> {
    let mut all = old.value().cloned().unwrap_or_default();
    all.extend(added.clone());
    // If reviews.toml is unreadable or from a newer version, skip it silently: a game can be reviewed again.
    replace(REVIEWS, old, reviews_format::write(&all).into()).unwrap_or_default()
}
