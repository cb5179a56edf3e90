//! The data folder while the game runs: it reads the files, and carries out each plan.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::Damage;
use super::games::{Archive, free_path};
use super::lock::Lock;
use super::plan::{self, Changes, Plan, Tag, Write};
use super::snapshot::{self, Found, Saves, read_reviews, read_save_file, read_settings};
use super::{GAMES, PREVIOUS, RECORD, SAVE, SCORES, StoreError, disk};
use crate::player::Scores;

pub struct Folder {
    path: PathBuf,
    lock: Lock,
    /// What each file held when this run first read it, or last wrote it.
    known_contents: HashMap<&'static str, Vec<u8>>,
    /// The session's scores as they were at the start, or at the last write.
    pub(super) base_scores: Scores,
    /// What has not been written yet.
    pub(super) pending: Changes,
    /// What the player has not been told yet.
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
        let (save, record) = (self.checked(SAVE, saves.save), self.checked(RECORD, saves.record));
        Saves { save, record, ..saves }
    }

    pub(super) fn read_scores(&mut self) -> Found<Scores> {
        self.checked(SCORES, snapshot::read_scores(&self.path))
    }

    /// Notes whether someone else has changed a file.
    fn checked<T>(&mut self, name: &'static str, mut file: Found<T>) -> Found<T> {
        let known = self.known_contents.entry(name).or_insert_with(|| file.bytes.clone());
        file.is_changed_by_other = *known != file.bytes;
        file
    }

    /// Writes what is pending. The plans are independent, so one that fails holds up no other.
    pub(super) fn flush(&mut self) -> Result<(), StoreError> {
        self.lock.take(&self.path)?;
        // The scores are written before the save. After a kill between the two, entering the game
        // again is harmless. In the other order, the entry could be lost.
        let results =
            [self.write_scores(), self.write_saves(), self.write_settings(), self.write_reviews()];
        for result in results {
            result?;
        }
        self.pending = Changes::default();
        Ok(())
    }

    /// Lets go of the locks, so that the next flush takes them afresh. A server may have forgotten
    /// them while its share was down.
    pub(super) fn forget_locks(&mut self) {
        self.lock = Lock::default();
    }

    fn write_scores(&mut self) -> Result<(), StoreError> {
        let Some(scores) = self.pending.scores.clone() else { return Ok(()) };
        let old = self.read_scores();
        self.carry_out(plan::scores(&old, &self.base_scores, &scores, &self.pending.resets))?;
        self.base_scores = scores;
        Ok(())
    }

    fn write_saves(&mut self) -> Result<(), StoreError> {
        if !self.pending.is_start && self.pending.save.is_none() {
            return Ok(());
        }
        let saves = self.read_saves();
        let mut previous = None;
        if self.pending.is_start || self.pending.previous.is_some() {
            previous = Some(self.checked(PREVIOUS, read_save_file(&self.path.join(PREVIOUS))));
        }
        let games = plan::games_to_archive(&saves, previous.as_ref(), &self.pending);
        let archive = Archive::read(&self.path, &games);
        self.carry_out(plan::games_and_saves(&saves, previous.as_ref(), archive, &self.pending))
    }

    fn write_settings(&mut self) -> Result<(), StoreError> {
        if self.pending.settings.is_empty() {
            return Ok(());
        }
        self.carry_out(plan::settings(read_settings(&self.path), &self.pending.settings))
    }

    fn write_reviews(&mut self) -> Result<(), StoreError> {
        if self.pending.reviews.is_empty() {
            return Ok(());
        }
        self.carry_out(plan::reviews(&read_reviews(&self.path), &self.pending.reviews))
    }

    fn carry_out(&mut self, plan: Plan) -> Result<(), StoreError> {
        for write in plan? {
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

    /// Renames a damaged file to `NAME.damaged-N`, and gives the notice that says so.
    pub(super) fn set_aside(&self, name: &str, cause: &Damage) -> io::Result<String> {
        let new_name = self.name_for_copy(name, Tag::Damaged, None);
        fs::rename(self.path.join(name), self.path.join(&new_name))?;
        Ok(format!("{name} was set aside as {new_name}: {cause}."))
    }

    /// The first of NAME.TAG-1, NAME.TAG-2 and so on that is free, or holds these bytes already.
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
