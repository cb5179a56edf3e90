//! The data folder: where it is, who holds it, and what must happen before a file is replaced.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::disk::{self, Unusable};
use super::{
    BANNER, PREVIOUS, SAVE, SCORES, SETTINGS, save_format, scores_format, settings_format,
};
use crate::player::{Save, Scores, Setting};

/// The chosen folder; else this one, if the C program could run here; else the user's own.
pub fn data_folder(chosen: Option<PathBuf>) -> Result<PathBuf, String> {
    chosen
        .or_else(|| Path::new(BANNER).exists().then(|| ".".into()))
        .or_else(|| Some(dirs::data_dir()?.join(env!("CARGO_PKG_NAME"))))
        .ok_or_else(|| "there is no home folder to save in; choose one with --data-dir".into())
}

/// What is waiting to be written.
#[derive(Default)]
pub struct Changes {
    pub save: Option<Save>,
    pub previous: Option<Save>,
    pub scores: Option<Scores>,
    pub settings: BTreeMap<Setting, String>,
}

pub struct Folder {
    path: PathBuf,
    /// The lock is on the folder itself, so it needs no file, works where nothing can be written,
    /// and dies with the process.
    lock: Option<File>,
    /// Files that were not understood, and could not be moved out of the way yet.
    in_the_way: BTreeSet<&'static str>,
    /// A C save, and the name under which it must be kept before save.txt is replaced.
    original: Option<(String, Vec<u8>)>,
    waiting: Changes,
}

impl Folder {
    pub(super) fn claim(path: &Path) -> Result<Folder, String> {
        if path.exists() && !path.is_dir() {
            return Err(format!("{} is not a folder", path.display()));
        }
        let mut folder = Folder {
            path: path.into(),
            lock: None,
            in_the_way: BTreeSet::new(),
            original: None,
            waiting: Changes::default(),
        };
        match folder.lock() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                let path = fs::canonicalize(path).unwrap_or(folder.path);
                return Err(format!(
                    "{error} in {}; close it, or use another --data-dir",
                    path.display()
                ));
            }
            // Play goes on unsaved. Whatever turns up there later is not this run's to replace.
            Err(_) => folder.in_the_way.extend([SAVE, SCORES]),
            Ok(()) => {}
        }
        Ok(folder)
    }

    /// Moves a damaged file out of the way, and gives the notice that says so.
    pub(super) fn quarantine(&mut self, name: &'static str, fault: &Unusable) -> String {
        match self.set_aside(name) {
            Ok(new_name) => format!("{name} was set aside as {new_name}: {fault}."),
            Err(_) => {
                self.in_the_way.insert(name);
                format!("{name} was left as it is: {fault}.")
            }
        }
    }

    /// Queues the conversion of a C save, and gives the name that the original will have.
    pub(super) fn import(&mut self, original: Vec<u8>, save: Save) -> String {
        let name = self.unused_name(SAVE, "c");
        self.original = Some((name.clone(), original));
        self.waiting.save = Some(save);
        name
    }

    pub(super) fn queue(&mut self, newer: Changes) {
        let waiting = &mut self.waiting;
        waiting.save = newer.save.or(waiting.save.take());
        waiting.previous = newer.previous.or(waiting.previous.take());
        waiting.scores = newer.scores.or(waiting.scores.take());
        waiting.settings.extend(newer.settings);
    }

    /// Writes what is waiting. What fails stays waiting, and doesn't hold up the other files.
    pub(super) fn flush(&mut self) -> Result<(), String> {
        // Scores go first: entering a game twice is harmless, and missing it is not.
        let scores = self.flush_scores();
        self.flush_games().and(scores).and(self.flush_settings())
    }

    fn flush_games(&mut self) -> Result<(), String> {
        if let Some((name, bytes)) = &self.original {
            disk::replace(&self.path.join(name), bytes)
                .map_err(|error| format!("{SAVE}: {error}"))?;
            self.original = None;
        }
        if let Some(text) = self.waiting.previous.as_ref().map(save_format::write) {
            if super::read_save(&self.path.join(PREVIOUS)).is_err() {
                self.in_the_way.insert(PREVIOUS);
            }
            self.write(PREVIOUS, &text)?;
            self.waiting.previous = None;
        }
        if let Some(text) = self.waiting.save.as_ref().map(save_format::write) {
            self.write(SAVE, &text)?;
            self.waiting.save = None;
        }
        Ok(())
    }

    fn flush_scores(&mut self) -> Result<(), String> {
        if let Some(scores) = &self.waiting.scores {
            let text =
                scores_format::write(scores).map_err(|error| format!("{SCORES}: {error}"))?;
            self.write(SCORES, &text)?;
            self.waiting.scores = None;
        }
        Ok(())
    }

    /// Reads the file afresh, so that an edit made during play survives.
    fn flush_settings(&mut self) -> Result<(), String> {
        if self.waiting.settings.is_empty() {
            return Ok(());
        }
        let old = disk::read_bytes(&self.path.join(SETTINGS));
        let text = disk::decode_text(
            old.as_ref().map_or(&[], |bytes| bytes.as_deref().unwrap_or_default()),
        );
        if old.is_err() || text.contains(char::REPLACEMENT_CHARACTER) {
            self.in_the_way.insert(SETTINGS);
        }
        self.write(SETTINGS, &settings_format::edit(&text, &self.waiting.settings))?;
        self.waiting.settings.clear();
        Ok(())
    }

    fn write(&mut self, name: &'static str, text: &str) -> Result<(), String> {
        let mut attempt = || {
            self.lock()?;
            if self.in_the_way.contains(name) && self.path.join(name).exists() {
                self.set_aside(name)?;
            }
            self.in_the_way.remove(name);
            disk::replace(&self.path.join(name), text.as_bytes())
        };
        attempt().map_err(|error| format!("{name}: {error}"))
    }

    fn lock(&mut self) -> io::Result<()> {
        if self.lock.is_some() && self.path.is_dir() {
            return Ok(());
        }
        fs::create_dir_all(&self.path)?;
        let folder = File::open(&self.path)?;
        // Any other error means a file system without locks, which is no reason to lose a game.
        if let Err(TryLockError::WouldBlock) = folder.try_lock() {
            return Err(io::Error::new(
                io::ErrorKind::WouldBlock,
                "another copy of 2048 is already running",
            ));
        }
        self.lock = Some(folder);
        Ok(())
    }

    fn set_aside(&self, name: &str) -> io::Result<String> {
        let new_name = self.unused_name(name, "damaged");
        fs::rename(self.path.join(name), self.path.join(&new_name))?;
        Ok(new_name)
    }

    fn unused_name(&self, name: &str, tag: &str) -> String {
        let mut names = (1u32..).map(|number| format!("{name}.{tag}-{number}"));
        names.find(|name| self.path.join(name).symlink_metadata().is_err()).unwrap_or_default()
    }
}
