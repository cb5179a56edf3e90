//! The data folder while the game runs. It reads the files, and makes the writes that `plan` lists.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::error::{Damage, DataKind, NotSaved};
use super::games::{Archive, free_path};
use super::lock::Lock;
use super::plan::{self, Changes, Tag, Write};
use super::snapshot::{self, Found, Saves, read_reviews, read_save_file, read_settings};
use super::{GAMES, PREVIOUS, RECORD, SAVE, SCORES, SaveStatus, StoreError, disk};
use crate::player::Scores;

pub struct Folder {
    path: PathBuf,
    lock: Lock,
    /// What each file held when this run first read it, or last wrote it.
    known_contents: HashMap<&'static str, Vec<u8>>,
    /// The session's scores as they were at the start, or at the last write.
    pub(super) base_scores: Scores,
    /// The changes that the next flush must write.
    pub(super) pending: Changes,
    /// Every change of this run. They are all written again if the files vanish: see `was_replaced`.
    all_changes: Changes,
    /// Whether the most recent flush failed.
    has_failed: bool,
    /// Messages about the files that the player has not been shown yet.
    pub(super) notices: Vec<String>,
}

impl Folder {
    pub(super) fn claim(path: &Path) -> Result<Folder, StoreError> {
        if path.exists() && !path.is_dir() {
            return Err(StoreError::NotAFolder(path.into()));
        }
        let mut folder = Folder {
            path: path.into(),
            lock: Lock::default(),
            known_contents: HashMap::new(),
            base_scores: Scores::default(),
            pending: Changes { is_start: true, ..Changes::default() },
            all_changes: Changes::default(),
            has_failed: false,
            notices: Vec::new(),
        };
        match folder.lock.take(path) {
            Err(locked @ StoreError::Locked(_)) => Err(locked),
            // If the folder can't be made, play goes on unsaved and each flush tries again.
            Ok(()) | Err(_) => Ok(folder),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn read_saves(&mut self) -> Saves {
        let saves = snapshot::read_saves(&self.path);
        let save = self.checked(SAVE, saves.save);
        let record = self.checked(RECORD, saves.record);
        Saves { save, record, ..saves }
    }

    pub(super) fn read_scores(&mut self) -> Found<Scores> {
        self.checked(SCORES, snapshot::read_scores(&self.path))
    }

    /// Sets `is_changed_by_other` if the file differs from what this run first read or last wrote.
    fn checked<T>(&mut self, name: &'static str, mut file: Found<T>) -> Found<T> {
        let known = self.known_contents.entry(name).or_insert_with(|| file.bytes.clone());
        file.is_changed_by_other = *known != file.bytes;
        file
    }

    pub(super) fn queue(&mut self, changes: Changes) {
        self.pending.merge(changes.clone());
        self.all_changes.merge(changes);
    }

    pub(super) fn flush(&mut self) -> SaveStatus {
        if self.was_replaced() {
            self.pending = Changes { is_start: self.pending.is_start, ..self.all_changes.clone() };
            // Reset the baseline, so that old names in this scores.toml don't look like the player's edits.
            self.base_scores = self.read_scores().value().cloned().unwrap_or_default();
        }
        if self.has_failed {
            // A file server may have lost our lock while it was down, so the lock is taken again.
            self.lock = Lock::default();
        }
        let result = self.write_pending();
        self.has_failed = result.is_err();
        match (result, self.unsaved_part()) {
            (Err(cause), Some(part)) => Err(NotSaved { part, cause: Arc::new(cause) }),
            (Ok(()), _) | (Err(_), None) => Ok(()),
        }
    }

    /// Whether the lock file or save.txt has vanished, as when a network share is unmounted or remounted.
    fn was_replaced(&self) -> bool {
        let had_save = self.known_contents.get(SAVE).is_some_and(|bytes| !bytes.is_empty());
        self.lock.is_stale(&self.path) || (had_save && !self.path.join(SAVE).exists())
    }

    /// Tries to write each kind of data, even if another fails. What fails stays in `pending`. If several
    /// fail, this returns the error of the kind that [`Folder::unsaved_part`] names.
    fn write_pending(&mut self) -> Result<(), StoreError> {
        self.lock.take(&self.path)?;
        // The scores are written before the save. If the process is killed between the two, the game is just
        // entered on the leaderboard again. In the other order, its entry could be lost.
        let scores = self.write_scores();
        let saves = self.write_saves();
        let settings = self.write_settings();
        let reviews = self.write_reviews();
        saves.and(scores).and(settings).and(reviews)
    }

    /// The most important kind of data that is still unwritten.
    fn unsaved_part(&self) -> Option<DataKind> {
        let pending = &self.pending;
        if pending.save.is_some() {
            Some(DataKind::Save)
        } else if pending.is_start || !pending.archived.is_empty() {
            Some(DataKind::Games)
        } else if pending.scores.is_some() {
            Some(DataKind::Scores)
        } else if !pending.settings.is_empty() {
            Some(DataKind::Settings)
        } else if !pending.reviews.is_empty() {
            Some(DataKind::Reviews)
        } else {
            None
        }
    }

    fn write_scores(&mut self) -> Result<(), StoreError> {
        let Some(scores) = self.pending.scores.clone() else { return Ok(()) };
        let old = self.read_scores();
        let cleared = &self.pending.cleared_scores;
        self.carry_out(plan::scores(&old, &self.base_scores, &scores, cleared)?)?;
        self.base_scores = scores;
        self.pending.scores = None;
        self.pending.cleared_scores.clear();
        Ok(())
    }

    /// Writes `games/` first, because a save may be overwritten only after its game has been copied there.
    fn write_saves(&mut self) -> Result<(), StoreError> {
        if !matches!(self.unsaved_part(), Some(DataKind::Save | DataKind::Games)) {
            return Ok(());
        }
        let saves = self.read_saves();
        let mut previous = None;
        if self.pending.is_start || self.pending.previous.is_some() {
            previous = Some(self.checked(PREVIOUS, read_save_file(&self.path.join(PREVIOUS))));
        }
        let games = plan::games_to_archive(&saves, previous.as_ref(), &self.pending);
        let archive = Archive::read(&self.path, &games);
        self.carry_out(plan::games(games, archive))?;
        self.pending.archived.clear();

        self.carry_out(plan::saves(&saves, previous.as_ref(), &self.pending)?)?;
        (self.pending.is_start, self.pending.save, self.pending.previous) = (false, None, None);
        self.pending.cleared_saves.clear();
        Ok(())
    }

    fn write_settings(&mut self) -> Result<(), StoreError> {
        if !self.pending.settings.is_empty() {
            self.carry_out(plan::settings(read_settings(&self.path), &self.pending.settings)?)?;
            self.pending.settings.clear();
        }
        Ok(())
    }

    fn write_reviews(&mut self) -> Result<(), StoreError> {
        if !self.pending.reviews.is_empty() {
            self.carry_out(plan::reviews(&read_reviews(&self.path), &self.pending.reviews))?;
            self.pending.reviews.clear();
        }
        Ok(())
    }

    fn carry_out(&mut self, writes: Vec<Write>) -> Result<(), StoreError> {
        for write in writes {
            let failed = |name: &'static str| move |error| StoreError::Write(name.into(), error);
            match write {
                Write::Replace { name, bytes } => {
                    disk::replace(&self.path.join(name), &bytes).map_err(failed(name))?;
                    self.known_contents.insert(name, bytes);
                }
                Write::SetAside { name, cause } => {
                    let notice = self.set_aside(name, &cause).map_err(failed(name))?;
                    self.notices.push(notice);
                }
                Write::Copy { name, tag, bytes } => {
                    let copy = self.name_for_copy(name, tag, Some(&bytes));
                    disk::replace(&self.path.join(&copy), &bytes).map_err(failed(name))?;
                    if tag == Tag::Other {
                        self.notices.push(format!(
                            "{name} was changed outside the game. That version is kept as {copy}."
                        ));
                    }
                }
                Write::Archive { name, bytes } => {
                    self.archive(&name, &bytes).map_err(failed(GAMES))?;
                }
            }
        }
        Ok(())
    }

    /// Writes a game to `games/`. If that fails, it gets a new file in the data folder itself.
    fn archive(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let write = |folder: &Path, path: &Path| {
            fs::create_dir_all(folder)?;
            disk::replace_through(&folder.join(disk::TEMPORARY_ENDING), path, bytes)
        };
        let games = self.path.join(GAMES);
        write(&games, &games.join(name))
            .or_else(|_| write(&self.path, &free_path(&self.path, name)))
    }

    /// Renames a damaged file to `NAME.damaged-N`, and returns a message about that for the player.
    pub(super) fn set_aside(&self, name: &str, cause: &Damage) -> io::Result<String> {
        let new_name = self.name_for_copy(name, Tag::Damaged, None);
        fs::rename(self.path.join(name), self.path.join(&new_name))?;
        Ok(format!("{name} was set aside as {new_name}: {cause}."))
    }

    /// A name for a backup, such as save.txt.damaged-2: the first that is free, or already holds `bytes`.
    pub(super) fn name_for_copy(&self, name: &str, tag: Tag, bytes: Option<&[u8]>) -> String {
        let mut number = 1;
        loop {
            let copy = format!("{name}.{tag}-{number}");
            let path = self.path.join(&copy);
            let is_same =
                bytes.is_some() && disk::read_bytes(&path).ok().flatten().as_deref() == bytes;
            if is_same || path.symlink_metadata().is_err() {
                return copy;
            }
            number += 1;
        }
    }
}
