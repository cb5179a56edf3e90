//! The data folder while the game runs: its lock, and the carrying out of each plan.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::games::Archive;
use super::lock::Lock;
use super::plan::{self, Changes, Plan, Write};
use super::snapshot::{read_reviews, read_save_file, read_saves, read_scores, read_settings};
use super::{GAMES, PREVIOUS, StoreError, disk};

pub struct Folder {
    path: PathBuf,
    lock: Lock,
    /// What has not been written yet.
    pub(super) pending: Changes,
}

impl Folder {
    pub(super) fn claim(path: &Path) -> Result<Folder, StoreError> {
        if path.exists() && !path.is_dir() {
            return Err(StoreError::NotAFolder(path.into()));
        }
        let pending = Changes { is_start: true, ..Changes::default() };
        let mut folder = Folder { path: path.into(), lock: Lock::default(), pending };
        match folder.lock.take(path) {
            Err(locked @ StoreError::Locked(_)) => Err(locked),
            // If the folder can't be made, play goes on unsaved and each flush tries again.
            Ok(()) | Err(_) => Ok(folder),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes what is pending. The plans are independent, so one that fails holds up no other.
    pub(super) fn flush(&mut self) -> Result<(), StoreError> {
        self.lock.take(&self.path)?;
        let (path, changes) = (&self.path, &self.pending);
        let mut plans = Vec::new();
        // Scores go first: entering a game twice is harmless, and missing it is not.
        if let Some(scores) = &changes.scores {
            plans.push(plan::scores(&read_scores(path), scores, &changes.resets));
        }
        if changes.is_start || changes.save.is_some() {
            let saves = read_saves(path);
            let needs_previous = changes.is_start || changes.previous.is_some();
            let previous = needs_previous.then(|| read_save_file(&path.join(PREVIOUS)));
            let games = plan::games_to_archive(&saves, previous.as_ref(), changes);
            let archive = Archive::read(path, &games);
            plans.push(plan::games_and_saves(&saves, previous.as_ref(), archive, changes));
        }
        if !changes.settings.is_empty() {
            plans.push(plan::settings(read_settings(path), &changes.settings));
        }
        if !changes.reviews.is_empty() {
            plans.push(plan::reviews(&read_reviews(path), &changes.reviews));
        }

        let mut result = Ok(());
        for plan in plans {
            result = self.carry_out(plan).and(result);
        }
        if result.is_ok() {
            self.pending = Changes::default();
        }
        result
    }

    fn carry_out(&self, plan: Plan) -> Result<(), StoreError> {
        for write in plan? {
            let (name, result) = match &write {
                Write::Replace { name, bytes } => {
                    (*name, disk::replace(&self.path.join(name), bytes))
                }
                Write::SetAside { name } => (*name, self.set_aside(name).map(drop)),
                Write::Copy { name, tag, bytes } => {
                    let copy = self.name_for_copy(name, tag, Some(bytes));
                    (*name, disk::replace(&self.path.join(copy), bytes))
                }
                Write::Archive { name, bytes } => (GAMES, self.archive(name, bytes)),
            };
            result.map_err(|error| StoreError::Write(name.into(), error))?;
        }
        Ok(())
    }

    /// A game that the games folder won't take is kept beside that folder.
    fn archive(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let write_in = |folder: &Path| {
            fs::create_dir_all(folder)?;
            disk::replace_through(&folder.join(disk::TEMPORARY_ENDING), &folder.join(name), bytes)
        };
        if write_in(&self.path.join(GAMES)).is_err() {
            return write_in(&self.path);
        }
        // Any version that was beside the folder has just been replaced.
        let _ = fs::remove_file(self.path.join(name));
        Ok(())
    }

    /// Gives the new name.
    pub(super) fn set_aside(&self, name: &str) -> io::Result<String> {
        let new_name = self.name_for_copy(name, "damaged", None);
        fs::rename(self.path.join(name), self.path.join(&new_name))?;
        Ok(new_name)
    }

    /// The first of NAME.TAG-1, NAME.TAG-2 and so on that is free, or holds these bytes already.
    pub(super) fn name_for_copy(&self, name: &str, tag: &str, bytes: Option<&[u8]>) -> String {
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
