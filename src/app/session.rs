//! What outlives a screen: the game, the scores, the settings, and which of them need writing.

use chrono::NaiveDate;
use curses_2048::rules::{Game, Seed, init_game};

use super::Profile;
use super::pace::Speed;
use crate::chance::{random_id, random_seed};
use crate::player::{Category, Save, Scores, Setting, Settings};
use crate::store::{Changes, Files, Stored};
use crate::view::canvas::Extent;

pub struct Session {
    pub(super) profile: Profile,
    pub(super) settings: Settings,
    pub(super) banner: Vec<String>,
    /// Shown under the first menu.
    pub(super) notices: Vec<String>,
    pub(super) save_failure: Option<String>,
    /// The screen's size at the last frame, for finding what a click hit.
    pub(super) extent: Extent,
    pub(super) speed: Speed,
    /// The seed of every new game, if the player chose one.
    seed: Option<Seed>,
    save: Save,
    scores: Scores,
    /// The save is copied only when it is handed over, so that a move costs no copy.
    save_is_changed: bool,
    changes: Changes,
}

impl Session {
    pub fn new(profile: Profile, stored: Stored, seed: Option<Seed>) -> Session {
        let Stored { save, scores, settings, banner, notices } = stored;
        Session {
            profile,
            settings,
            banner,
            notices,
            save_failure: None,
            extent: Extent::new(0, 0),
            speed: Speed::default(),
            seed,
            save,
            scores,
            save_is_changed: false,
            changes: Changes::default(),
        }
    }

    pub(super) fn save(&self) -> &Save {
        &self.save
    }

    pub(super) fn game(&self) -> Option<&Game> {
        self.save.game.as_ref()
    }

    pub(super) fn can_resume(&self) -> bool {
        self.game().is_some_and(self.profile.can_resume)
    }

    /// `change` gives none if it changed nothing.
    pub(super) fn change_game<T>(
        &mut self,
        change: impl FnOnce(&mut Game) -> Option<T>,
    ) -> Option<T> {
        let result = change(self.save.game.as_mut()?)?;
        self.save.raise_highest();
        self.save_is_changed = true;
        Some(result)
    }

    pub(super) fn start_game(&mut self, today: NaiveDate) {
        // A game that went on after its win has earned whatever it scored since.
        if self.game().is_some_and(|game| self.scores.has_counted(game.id)) {
            self.enter_game(today);
        }
        let Category { size, spawn } = self.settings.category;
        let seed = self.seed.unwrap_or_else(random_seed);
        let old =
            self.save.game.replace(init_game(random_id(), size, spawn, seed, self.profile.dice));
        // A game without a move isn't worth the place of the one before it.
        if let Some(old) = old.filter(Game::has_begun) {
            self.changes.previous =
                Some(Save { game: Some(old), highest: self.save.highest.clone() });
        }
        self.save_is_changed = true;
    }

    pub(super) fn scores(&self) -> &Scores {
        &self.scores
    }

    pub(super) fn change_scores(&mut self, change: impl FnOnce(&mut Scores)) {
        change(&mut self.scores);
        self.changes.scores = Some(self.scores.clone());
    }

    /// Puts the game in the totals and on its leaderboard, if this profile keeps them.
    pub(super) fn enter_game(&mut self, today: NaiveDate) {
        if let (Files::All, Some(game)) = (self.profile.files, &self.save.game) {
            self.scores.enter(game, today);
            self.changes.scores = Some(self.scores.clone());
        }
    }

    pub(super) fn reset_scores(&mut self) {
        self.change_scores(|scores| {
            *scores = Scores { last_name: scores.last_name.clone(), ..Scores::default() }
        });
        self.save.highest.clear();
        self.save_is_changed = true;
    }

    /// Only this setting is written, so the flags that set others stay out of the file.
    pub(super) fn change_setting(&mut self, setting: Setting, value: &str) {
        if self.settings.set(setting, value).is_ok() {
            self.changes.settings.insert(setting, value.into());
        }
    }

    pub(super) fn has_changes(&self) -> bool {
        self.save_is_changed || self.changes.scores.is_some() || !self.changes.settings.is_empty()
    }

    pub(super) fn take_changes(&mut self) -> Changes {
        let save = std::mem::take(&mut self.save_is_changed).then(|| self.save.clone());
        Changes { save, ..std::mem::take(&mut self.changes) }
    }
}
