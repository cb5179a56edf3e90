//! The data folder while the game runs: who holds it, and the order in which files are written.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::Local;
use curses_2048::rules::Game;

use super::disk::{self, Unusable};
use super::games::{self, Arrival, Source};
use super::{
    GAMES, PREVIOUS, RECORD, REVIEWS, SAVE, SCORES, SEEN, SETTINGS, c_format, c_sharing,
    read_reviews, read_save, reviews_format, save_format, scores_format, settings_format,
};
use crate::player::{Reviews, Save, Scores, Setting, history};

/// What is waiting to be written.
#[derive(Default)]
pub struct Changes {
    pub save: Option<Save>,
    pub previous: Option<Save>,
    pub kept: Vec<Arrival>,
    pub scores: Option<Scores>,
    /// The save as it was before the scores were reset.
    pub before_reset: Option<Save>,
    pub settings: BTreeMap<Setting, String>,
    pub reviews: Reviews,
}

impl Changes {
    pub(super) fn absorb(&mut self, newer: Changes) {
        self.save = newer.save.or(self.save.take());
        self.previous = newer.previous.or(self.previous.take());
        self.kept.extend(newer.kept);
        self.scores = newer.scores.or(self.scores.take());
        self.before_reset = self.before_reset.take().or(newer.before_reset);
        self.settings.extend(newer.settings);
        self.reviews.extend(newer.reviews);
    }
}

/// Whose file save.txt is.
enum SaveOwner {
    Port,
    /// With what the file held when it was last read or written, if it was a C save.
    CProgram(Option<Save>),
}

pub struct Folder {
    path: PathBuf,
    /// The lock is on the folder itself, so it needs no file, works where nothing can be written,
    /// and dies with the process.
    lock: Option<File>,
    save_owner: SaveOwner,
    may_write_scores: bool,
    /// Files that were not understood, and could not be moved out of the way yet.
    in_the_way: BTreeSet<&'static str>,
    /// Names and contents of originals, which are written before anything replaces them.
    copies: Vec<(String, Vec<u8>)>,
    /// Saves whose games may not be in the games folder yet.
    ungathered: Vec<&'static str>,
    pub(super) waiting: Changes,
}

impl Folder {
    pub(super) fn claim(path: &Path) -> Result<Folder, String> {
        if path.exists() && !path.is_dir() {
            return Err(format!("{} is not a folder", path.display()));
        }
        let mut folder = Folder {
            path: path.into(),
            lock: None,
            save_owner: SaveOwner::Port,
            may_write_scores: true,
            in_the_way: BTreeSet::new(),
            copies: Vec::new(),
            ungathered: Vec::new(),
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

    pub fn path(&self) -> &Path {
        &self.path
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

    /// Queues a copy of a file's contents, and gives the name that it will have.
    pub(super) fn keep_copy(&mut self, name: &str, tag: &str, bytes: Vec<u8>) -> String {
        let copy = self.name_for_copy(name, tag, Some(&bytes));
        self.copies.push((copy.clone(), bytes));
        copy
    }

    pub(super) fn rewrite_scores(&mut self, scores: Scores) {
        self.waiting.scores = Some(scores);
    }

    pub(super) fn leave_scores_alone(&mut self) {
        self.may_write_scores = false;
    }

    /// From now on save.txt is a C save. `latest` is what both programs should go on from.
    pub(super) fn share_with_c(&mut self, c_save: Option<Save>, latest: &Save) {
        self.save_owner = SaveOwner::CProgram(c_save);
        if *latest != Save::default() {
            self.waiting.save = Some(latest.clone());
        }
    }

    /// Queues the games that the folder held at the start for the games folder.
    pub(super) fn gather_games(&mut self, old_saves: &[&'static str], latest: Option<Arc<Game>>) {
        self.ungathered = old_saves.into();
        if let Some(game) = latest {
            let date = games::last_changed(&self.path.join(SAVE));
            self.waiting.kept.push(Arrival { game, date, source: Source::Play });
        }
    }

    /// Writes what is waiting. What fails stays waiting, and holds up only what would replace it.
    pub(super) fn flush(&mut self) -> Result<(), String> {
        self.flush_copies()?;
        // Scores go first: entering a game twice is harmless, and missing it is not.
        let scores = self.flush_scores();
        let games = self.flush_games();
        let settings = self.flush_settings();
        let reviews = self.flush_reviews();
        games.and(scores).and(settings).and(reviews)
    }

    fn flush_copies(&mut self) -> Result<(), String> {
        if let Some(save) = &self.waiting.before_reset {
            let highest = save_format::write(&Save { game: None, highest: save.highest.clone() });
            let scores = disk::read_bytes(&self.path.join(SCORES));
            if let Some(bytes) = scores.map_err(|fault| format!("{SCORES}: {fault}"))? {
                self.keep_copy(SCORES, "reset", bytes);
            }
            self.keep_copy(SAVE, "reset", highest.into());
            self.waiting.before_reset = None;
        }
        while let Some((name, bytes)) = self.copies.last().cloned() {
            self.write(&name, &bytes)?;
            self.copies.pop();
        }
        Ok(())
    }

    /// A game reaches the games folder before the file that held it is replaced.
    fn flush_games(&mut self) -> Result<(), String> {
        while let Some(&name) = self.ungathered.first() {
            let path = self.path.join(name);
            if let Ok(Some(Save { game: Some(game), .. })) = read_save(&path) {
                let is_in_use = name == RECORD && matches!(self.save_owner, SaveOwner::CProgram(_));
                let source = if is_in_use { Source::Play } else { Source::OldFile };
                self.keep(&Arrival { game, date: games::last_changed(&path), source })?;
            }
            self.ungathered.remove(0);
        }
        while let Some(arrival) = self.waiting.kept.first().cloned() {
            self.keep(&arrival)?;
            self.waiting.kept.remove(0);
        }

        if let Some(text) = self.waiting.previous.as_ref().map(save_format::write) {
            if self.may_replace(PREVIOUS, read_save(&self.path.join(PREVIOUS))) {
                self.write(PREVIOUS, text.as_bytes())?;
            }
            self.waiting.previous = None;
        }
        if let Some(save) = self.waiting.save.clone() {
            let text = save_format::write(&save);
            match &self.save_owner {
                SaveOwner::Port => self.write(SAVE, text.as_bytes())?,
                SaveOwner::CProgram(known) => {
                    let known = known.clone();
                    self.write(RECORD, text.as_bytes())?;
                    self.update_c_save(&save, known)?;
                }
            }
            self.waiting.save = None;
        }
        Ok(())
    }

    fn keep(&mut self, arrival: &Arrival) -> Result<(), String> {
        if !history::is_worth_keeping(&arrival.game) {
            return Ok(());
        }
        let games = self.path.join(GAMES);
        let mut attempt = || {
            self.lock()?;
            if games.exists() && !games.is_dir() {
                self.set_aside(GAMES)?;
            }
            games::keep(&self.path, arrival)
        };
        attempt().map_err(|error| format!("{GAMES}: {error}"))
    }

    fn update_c_save(&mut self, save: &Save, known: Option<Save>) -> Result<(), String> {
        let old_bytes = disk::read_bytes(&self.path.join(SAVE));
        let old_bytes = old_bytes.map_err(|fault| format!("{SAVE}: {fault}"))?.unwrap_or_default();
        let old = c_format::parse(&old_bytes).ok();
        // The C program takes no lock, so it may have quit while this run was playing.
        if old != known
            && let Some(game) = old.as_ref().and_then(|old| old.game.clone())
        {
            self.keep(&Arrival { game, date: Local::now().naive_local(), source: Source::Play })?;
        }
        let bytes = match c_sharing::for_c_program(save) {
            Some(bytes) if c_format::parse(&bytes).ok() != old => bytes,
            // The C program would load a text save as a game of nonsense.
            None if old.is_none() && !old_bytes.is_empty() => c_format::without_game(save),
            _ => old_bytes.clone(),
        };
        if bytes != old_bytes {
            self.write(SAVE, &bytes)?;
        }
        self.save_owner = SaveOwner::CProgram(c_format::parse(&bytes).ok());
        let seen = disk::read_bytes(&self.path.join(SEEN)).ok().flatten().unwrap_or_default();
        if seen == bytes { Ok(()) } else { self.write(SEEN, &bytes) }
    }

    fn flush_scores(&mut self) -> Result<(), String> {
        if let Some(text) = self.waiting.scores.as_ref().map(scores_format::write) {
            if self.may_write_scores {
                self.write(SCORES, text.as_bytes())?;
            }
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
        let bytes = old.clone().ok().flatten().unwrap_or_default();
        let text = disk::decode_text(&bytes);
        if !self.may_replace(SETTINGS, old) {
            return Err(format!("{SETTINGS} can't be read"));
        }
        if text.contains(char::REPLACEMENT_CHARACTER) {
            self.in_the_way.insert(SETTINGS);
        }
        self.write(SETTINGS, settings_format::edit(&text, &self.waiting.settings).as_bytes())?;
        self.waiting.settings.clear();
        Ok(())
    }

    fn flush_reviews(&mut self) -> Result<(), String> {
        if self.waiting.reviews.is_empty() {
            return Ok(());
        }
        let old = read_reviews(&self.path);
        let mut reviews = old.clone().unwrap_or_default();
        reviews.extend(self.waiting.reviews.clone());
        if self.may_replace(REVIEWS, old) {
            self.write(REVIEWS, reviews_format::write(&reviews).as_bytes())?;
        }
        self.waiting.reviews.clear();
        Ok(())
    }

    /// A damaged file may be replaced once it is set aside. One that may be whole may not.
    fn may_replace<T>(&mut self, name: &'static str, contents: Result<T, Unusable>) -> bool {
        match contents {
            Ok(_) => true,
            Err(Unusable::Damaged(_)) => {
                self.in_the_way.insert(name);
                true
            }
            Err(Unusable::Newer(_) | Unusable::Unreadable(_)) => false,
        }
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let mut attempt = || {
            self.lock()?;
            if self.in_the_way.contains(name) && self.path.join(name).exists() {
                self.set_aside(name)?;
            }
            self.in_the_way.remove(name);
            disk::replace(&self.path.join(name), bytes)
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
        let new_name = self.name_for_copy(name, "damaged", None);
        fs::rename(self.path.join(name), self.path.join(&new_name))?;
        Ok(new_name)
    }

    /// The first of NAME.TAG-1, NAME.TAG-2 and so on that is free, or holds these bytes already.
    fn name_for_copy(&self, name: &str, tag: &str, bytes: Option<&[u8]>) -> String {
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
