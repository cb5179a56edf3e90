//! What outlives a screen: the game, the scores and the settings. Each change goes to the writer
//! at once, before anything is drawn.

use std::path::Path;
use std::sync::Arc;

use chrono::{NaiveDate, NaiveDateTime};
use curses_2048::rules::{Game, GameId, Outcome, Score, Seed, Stage, TileOrigin, init_game};

use super::Profile;
use crate::chance::{random_id, random_seed};
use crate::player::{Category, Name, Reviewed, Save, Scores, Setting, Settings, history};
use crate::store::games::{Arrival, Source};
use crate::store::{Changes, Stored, Urgency, Writer};

pub struct Session {
    pub profile: Profile,
    pub settings: Settings,
    pub banner: Vec<String>,
    /// Shown on the bottom rows until the player moves on.
    pub notices: Vec<String>,
    /// After a hint, or after automatic moves are taken back, the idle timer waits for a move.
    pub timer_waits: bool,
    pub(super) writer: Option<Writer>,
    /// The seed of every new game, if the player chose one.
    seed: Option<Seed>,
    save: Save,
    scores: Scores,
}

impl Session {
    pub fn new(profile: Profile, stored: Stored, seed: Option<Seed>) -> Session {
        let Stored { mut save, scores, settings, banner, notices } = stored;
        let mut timer_waits = false;
        if let Some(game) = save.game.clone() {
            timer_waits = profile.automatic_undo == history::AutomaticUndo::WholeRun
                && game.record.undone().first().is_some_and(history::is_automatic);
            // A save that was written by hand may lack its highest score.
            if game.stage != Stage::Closed {
                save.set_game(game);
            }
        }
        Session {
            profile,
            settings,
            banner,
            notices,
            timer_waits,
            writer: None,
            seed,
            save,
            scores,
        }
    }

    /// The latest game, finished or not.
    pub fn game(&self) -> Option<&Arc<Game>> {
        self.save.game.as_ref()
    }

    pub fn game_to_resume(&self) -> Option<&Arc<Game>> {
        self.game().filter(|game| (self.profile.can_resume)(game))
    }

    pub fn highest_in(&self, category: Category) -> Score {
        self.save.highest_in(category)
    }

    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    /// Saves the game in play, which has changed.
    pub fn save_game(&mut self, game: &Game, urgency: Urgency) {
        self.save.set_game(Arc::new(game.clone()));
        self.send(Changes { save: Some(self.save.clone()), ..Changes::default() }, urgency);
    }

    /// Has moves that were saved without hurry written soon.
    pub fn hurry(&self) {
        self.send(Changes::default(), Urgency::Soon);
    }

    pub fn new_game(&mut self, now: NaiveDateTime) -> Game {
        let Category { size, spawn } = self.settings.category;
        let seed = self.seed.unwrap_or_else(random_seed);
        self.switch_to(init_game(random_id(), size, spawn, seed, self.profile.dice), now)
    }

    /// Goes on with a kept game. A win that was finished is opened again.
    pub fn reopen(&mut self, mut game: Game, now: NaiveDateTime) -> Game {
        // An ending was entered when it was accepted, or else when its game was replaced.
        let was_replaced = self.game().is_none_or(|latest| latest.id != game.id);
        if game.stage != Stage::Open || (was_replaced && game.outcome() != Outcome::Playing) {
            self.change_scores(|scores| scores.recall(&game));
        }
        if game.stage == Stage::Closed {
            game.stage = if history::has_won(&game) { Stage::Continued } else { Stage::Open };
        }
        self.switch_to(game, now)
    }

    /// Makes this the game in play, and keeps the one that it replaces.
    pub fn switch_to(&mut self, game: Game, now: NaiveDateTime) -> Game {
        let mut changes = Changes::default();
        if let Some(old) = self.save.game.clone() {
            let has_open_ending = old.stage != Stage::Closed && old.outcome() != Outcome::Playing;
            // A game that was played in the default profile is owed its entry in either.
            let is_owed = has_open_ending
                && (self.profile.keeps_scores || old.tile_origin() == TileOrigin::Seeded);
            if is_owed || self.scores.has_counted(old.id) {
                self.change_scores(|scores| scores.enter(&old, now.date()));
            }
            // A game without a move isn't worth the place of the one before it.
            if old.has_begun() && old.id != game.id {
                changes.previous = Some(self.save.clone());
            }
            changes.kept.push(Arrival { game: old, date: now, source: Source::Play });
        }
        self.timer_waits = false;
        self.save.set_game(Arc::new(game.clone()));
        self.send(Changes { save: Some(self.save.clone()), ..changes }, Urgency::Soon);
        game
    }

    /// Saves a game that has ended, and puts it in the games folder.
    pub fn keep_ended(&mut self, game: &Game, now: NaiveDateTime) {
        let game = Arc::new(game.clone());
        self.save.set_game(Arc::clone(&game));
        let kept = vec![Arrival { game, date: now, source: Source::Play }];
        self.send(
            Changes { save: Some(self.save.clone()), kept, ..Changes::default() },
            Urgency::Soon,
        );
    }

    /// Puts the game in the totals and on its leaderboard, if this profile keeps them.
    pub fn enter(&mut self, game: &Game, today: NaiveDate) {
        if self.profile.keeps_scores {
            self.change_scores(|scores| scores.enter(game, today));
        }
    }

    /// A game that went on after its ending has earned what it scored since. Automatic moves wait,
    /// because they may be taken back.
    pub fn bring_entry_up_to_date(&mut self, today: NaiveDate) {
        if let Some(game) = self.save.game.clone()
            && self.scores.has_counted(game.id)
            && !history::last_move_was_automatic(&game)
        {
            self.change_scores(|scores| scores.enter(&game, today));
        }
    }

    pub fn rename(&mut self, game: GameId, name: Name) {
        self.change_scores(|scores| scores.rename(game, name));
    }

    pub fn reset_scores(&mut self) {
        // The copy that is kept is of the file, so the file must be up to date.
        if self.write_now().is_err() {
            return;
        }
        let before_reset = Some(self.save.clone());
        self.scores = Scores { last_name: self.scores.last_name.clone(), ..Scores::default() };
        self.save.highest.clear();
        let (save, scores) = (Some(self.save.clone()), Some(self.scores.clone()));
        self.send(Changes { save, scores, before_reset, ..Changes::default() }, Urgency::Soon);
    }

    /// Only this setting is written, so the flags that set others stay out of the file.
    pub fn change_setting(&mut self, setting: Setting, choice: &str) {
        self.settings.set(setting, choice).expect("the screen offers only valid choices");
        let settings = [(setting, choice.into())].into();
        self.send(Changes { settings, ..Changes::default() }, Urgency::Soon);
    }

    pub fn note_review(&mut self, game: GameId, reviewed: Reviewed) {
        self.send(
            Changes { reviews: [(game, reviewed)].into(), ..Changes::default() },
            Urgency::Soon,
        );
    }

    /// The data folder, with every change so far written to it if that can be done.
    pub fn settled_folder(&self) -> Option<&Path> {
        let writer = self.writer.as_ref()?;
        // A failure shows on the bottom row.
        let _ = writer.write_now();
        Some(writer.folder())
    }

    pub fn write_now(&self) -> Result<(), String> {
        self.writer.as_ref().map_or(Ok(()), Writer::write_now)
    }

    pub fn save_failure(&self) -> Option<String> {
        self.writer.as_ref()?.failure()
    }

    fn change_scores(&mut self, change: impl FnOnce(&mut Scores)) {
        let before = self.scores.clone();
        change(&mut self.scores);
        if self.scores != before {
            self.send(
                Changes { scores: Some(self.scores.clone()), ..Changes::default() },
                Urgency::Soon,
            );
        }
    }

    fn send(&self, changes: Changes, urgency: Urgency) {
        if let Some(writer) = &self.writer {
            writer.send(changes, urgency);
        }
    }
}
