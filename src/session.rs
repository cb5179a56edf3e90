//! The owner of the game in play, the scores and the settings. It knows no terminal: a screen
//! tells it what happened, and saving, the highest score and the leaderboard follow from that.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use chrono::NaiveDate;
use curses_2048::coach::Tip;
use curses_2048::rules::{
    Aid, Direction, Game, GameId, Mover, Outcome, Position, RandomSource, Score, Seed, SpawnRule,
    Stage, TileOrigin, UndoDepth, init_game,
};

use crate::mode::Mode;
use crate::player::{
    Category, Name, Reviewed, Save, Scores, Setting, Settings, Switch, TutorMemory, history,
};
use crate::random::{random_id, random_seed};
use crate::store::games::Version;
use crate::store::{Changes, GameList, SaveStatus, Stored, Writer};

#[derive(Clone, Debug)]
pub enum Event {
    Move(Direction, Mover),
    Undo,
    Redo,
    /// The player has seen the solver's opinion of the game in play.
    Hint,
    /// The tutor has stopped a bad move before it was played.
    Stop,
    /// The tutor approves of the move that is about to be played.
    GoodMove,
    /// The player accepts the win, and goes on.
    KeepPlaying,
    /// The player chooses to finish a game that is won or lost.
    Finish,
    /// The player comes back to the game in play.
    Resume,
    NewGame,
    /// A game chosen on the Games screen replaces the one in play.
    Reopen(Arc<Game>),
    Practise(Box<Position>, SpawnRule),
}

/// How the game is played in this run.
#[derive(Clone, Copy)]
pub struct Setup {
    pub mode: Mode,
    pub random_source: RandomSource,
    /// The seed of every new game, if the player chose one.
    pub seed: Option<Seed>,
}

pub struct Session {
    pub mode: Mode,
    setup: Setup,
    settings: Settings,
    save: Save,
    scores: Scores,
    /// Whether the player has had a hint since their last move.
    has_hint: bool,
    /// Whether a move has been made since the game came into play, or the scores were reset.
    has_moved: bool,
    /// The game in play, as it was when it came into play or was last sent to the games folder.
    last_archived: Option<Arc<Game>>,
    /// None where nothing is saved, as in a replay.
    writer: Option<Writer>,
}

impl Session {
    pub fn new(setup: Setup, stored: Stored, writer: Option<Writer>) -> Session {
        let Stored { save, scores, settings, .. } = stored;
        let mode = setup.mode;
        let last_archived = save.game.clone();
        Session {
            mode,
            setup,
            settings,
            save,
            scores,
            has_hint: false,
            has_moved: false,
            last_archived,
            writer,
        }
    }

    /// The latest game, finished or not.
    pub fn game(&self) -> Option<&Arc<Game>> {
        self.save.game.as_ref()
    }

    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The Highest Score to show. It includes the latest automatic moves, unless they are taken
    /// back.
    pub fn highest(&self) -> Score {
        let Some(game) = self.game() else { return Score(0) };
        let so_far = history::part_for_records(game, 0).map(|earned| earned.position().score);
        self.save.highest_in(Category::of(game)).max(so_far.unwrap_or_default())
    }

    /// After a hint, the idle timer waits for the player's move. It also waits while there are
    /// undone turns, because a move would erase them. The C program's timer never waits.
    pub fn is_idle_timer_held(&self) -> bool {
        let has_undone_turns = self.game().is_some_and(|game| !game.record.undone().is_empty());
        self.mode == Mode::Default && (self.has_hint || has_undone_turns)
    }

    pub fn has_tutor(&self) -> bool {
        self.mode == Mode::Default && self.settings.tutor == Switch::On
    }

    /// The tip that the player came to practise with the tutor, if any.
    pub fn practised_tip(&self) -> Option<Tip> {
        self.save.tutor.tip
    }

    /// Turns the tutor's setting on, to practise this tip.
    pub fn start_tutor(&mut self, tip: Option<Tip>) {
        self.change_setting(Setting::Tutor, &Switch::On.to_string());
        self.save.tutor.tip = tip;
        self.send(Changes { save: Some(self.save.clone()), ..Changes::default() });
    }

    pub fn can_resume(&self) -> bool {
        let Some(game) = self.game().filter(|game| game.stage != Stage::Closed) else {
            return false;
        };
        match self.mode {
            Mode::Default => true,
            Mode::Classic => game.position().moves > 0 && game.outcome() == Outcome::Playing,
        }
    }

    pub fn can_undo(&self) -> bool {
        let Some(game) = self.game() else { return false };
        match (self.mode, self.settings.undo) {
            // Taking back automatic moves does not use up the player's own undo.
            (Mode::Default, UndoDepth::Moves(allowed)) => {
                let has_undo_left = history::players_moves(game.record.undone()) < allowed;
                history::last_move_was_automatic(game)
                    || (has_undo_left && !game.record.played().is_empty())
            }
            (_, depth) => game.can_undo(depth),
        }
    }

    /// Every change to the game comes through here. False if the event is not possible now.
    ///
    /// 1. The game changes, or another takes its place.
    /// 2. What each game has earned goes to the highest score and the leaderboard.
    /// 3. The writer is told of all that changed.
    pub fn handle(&mut self, event: Event, today: NaiveDate) -> bool {
        let mut changes = Changes::default();
        let is_accepted = matches!(event, Event::KeepPlaying | Event::Finish);
        if let Some(other) = self.other_game(&event) {
            self.replace_game(other, today, &mut changes);
        } else if !self.change_game(&event) {
            return false;
        }

        let game = Arc::clone(self.game().expect("the event found or made a game"));
        // One undo can still take back the latest automatic moves, so they earn nothing until the
        // player accepts them.
        let is_final = is_accepted || self.mode == Mode::Classic;
        let unsettled_turns = if is_final { 0 } else { history::automatic_run(&game) };
        self.credit(&game, unsettled_turns, today, &mut changes);
        if game.outcome() != Outcome::Playing {
            self.archive(&mut changes);
        }
        self.send(Changes { save: Some(self.save.clone()), ..changes });
        true
    }

    /// The game that replaces the current one, if the event starts or reopens a game.
    fn other_game(&self, event: &Event) -> Option<Arc<Game>> {
        let seed = || self.setup.seed.unwrap_or_else(random_seed);
        let Category { size, spawn } = self.settings.category;
        Some(match event {
            Event::NewGame => {
                Arc::new(init_game(random_id(), size, spawn, seed(), self.setup.random_source))
            }
            Event::Practise(start, rule) => {
                Arc::new(history::practice_game(random_id(), seed(), **start, *rule))
            }
            Event::Reopen(game) => Arc::clone(game),
            _ => return None,
        })
    }

    fn replace_game(&mut self, mut new: Arc<Game>, today: NaiveDate, changes: &mut Changes) {
        if let Some(old) = self.save.game.clone() {
            if old.stage != Stage::Closed {
                self.credit(&old, 0, today, changes);
            }
            // previous.txt is not replaced by a game that has no moves.
            if old.has_begun() && old.id != new.id {
                changes.previous = Some(self.save.clone());
            }
            if old.id != new.id {
                self.save.tutor =
                    TutorMemory { tip: self.save.tutor.tip, ..TutorMemory::default() };
            }
            self.archive(changes);
        }
        self.scores.assume_counted_if_unlisted(&new);
        if new.stage == Stage::Closed {
            let stage = if history::has_won(&new) { Stage::Continued } else { Stage::Open };
            Arc::make_mut(&mut new).stage = stage;
        }
        self.last_archived = Some(Arc::clone(&new));
        self.save.game = Some(new);
        self.has_hint = false;
        self.has_moved = false;
    }

    /// Queues the game in play to be copied to `games/`.
    fn archive(&mut self, changes: &mut Changes) {
        let Some(game) = self.save.game.clone() else { return };
        let played_from = self.last_archived.replace(Arc::clone(&game));
        changes.archived.push(Version { game, saved_at: None, played_from });
    }

    fn change_game(&mut self, event: &Event) -> bool {
        let can_undo = self.can_undo();
        let Some(game) = self.save.game.as_mut().filter(|game| game.stage != Stage::Closed) else {
            return false;
        };
        let game = Arc::make_mut(game);
        match (event, game.outcome()) {
            (&Event::Move(direction, mover), Outcome::Playing) => {
                if game.play(direction, mover, self.setup.random_source).is_none() {
                    return false;
                }
                if mover == Mover::Player {
                    self.has_hint = false;
                }
                self.has_moved = true;
            }
            (Event::Undo, _) if can_undo => {
                if self.mode == Mode::Default && history::last_move_was_automatic(game) {
                    history::take_back_automatic_run(game);
                } else {
                    game.undo(UndoDepth::Unlimited);
                }
            }
            (Event::Redo, Outcome::Playing) => return history::redo(game).is_some(),
            (Event::Hint, Outcome::Playing) => {
                game.aids.insert(Aid::Hint);
                self.has_hint = true;
            }
            (Event::Stop, Outcome::Playing) => {
                game.aids.insert(Aid::Hint);
                self.save.tutor.count_stop(&game.record.position().board, &mut game.tutoring);
            }
            (Event::GoodMove, Outcome::Playing) => {
                self.save.tutor.count_good_move(&game.record.position().board, &mut game.tutoring);
            }
            (Event::KeepPlaying, Outcome::Won) => game.stage = Stage::Continued,
            (Event::Finish, Outcome::Won | Outcome::Lost) => game.stage = Stage::Closed,
            (Event::Resume, _) => {}
            _ => return false,
        }
        true
    }

    /// Raises the highest score. If the game has ever been won or lost, it also puts the game on the
    /// leaderboard, or updates its entry there.
    fn credit(
        &mut self,
        game: &Game,
        unsettled_turns: usize,
        today: NaiveDate,
        changes: &mut Changes,
    ) {
        let Some(earned) = history::part_for_records(game, unsettled_turns) else { return };
        if !self.has_moved && self.was_cleared(game) {
            return;
        }
        self.save.raise_highest(Category::of(game), earned.position().score);

        let has_ended = history::has_ended(&earned);
        // Games played in classic mode stay off the leaderboard. But a game from the default mode that is
        // replaced in classic mode is still entered. Its tiles are `Seeded`, which tells it apart.
        let may_enter = self.mode == Mode::Default || game.tile_origin == TileOrigin::Seeded;
        let is_due = (has_ended && may_enter) || self.scores.has_counted(game.id);
        if is_due && self.scores.enter(&earned, today) {
            changes.scores = Some(self.scores.clone());
        }
    }

    /// Whether the scores have been reset since this game was last played. If so, the game must not return to
    /// the leaderboard or the highest score until another move is made.
    fn was_cleared(&self, game: &Game) -> bool {
        if self.scores.has_counted(game.id) {
            return self.scores.entry(game.id).is_none();
        }
        let Some(settled) = history::part_for_records(game, history::automatic_run(game)) else {
            return false;
        };
        // No flag records a reset, so it is inferred. Every move by the player raises the highest score to at
        // least the game's score. If the highest score is now lower or missing, there was a reset.
        let highest = self.save.highest.get(&Category::of(game));
        !history::has_ended(game) && highest.is_none_or(|&score| score < settled.position().score)
    }

    pub fn rename(&mut self, game: GameId, name: Name) {
        self.scores.rename(game, name);
        self.send(Changes { scores: Some(self.scores.clone()), ..Changes::default() });
    }

    /// Clears the leaderboards and the highest scores. The totals and the saved games are kept.
    pub fn reset_scores(&mut self, today: NaiveDate) {
        // The latest automatic moves are credited now, so that the reset clears their score too.
        if let Some(game) = self.save.game.clone().filter(|game| game.stage != Stage::Closed) {
            self.credit(&game, 0, today, &mut Changes::default());
        }
        self.has_moved = false;
        let cleared_saves = vec![self.save.clone()];
        let cleared_scores = vec![self.scores.clone()];
        self.scores.entries.clear();
        self.save.highest.clear();
        let save = Some(self.save.clone());
        let scores = Some(self.scores.clone());
        self.send(Changes { save, scores, cleared_saves, cleared_scores, ..Changes::default() });
    }

    /// Changes one setting and saves only that one, so command-line flags don't end up in settings.toml.
    pub fn change_setting(&mut self, setting: Setting, choice: &str) {
        self.settings.set(setting, choice).expect("the screen offers only valid choices");
        self.send(Changes { settings: [(setting, choice.into())].into(), ..Changes::default() });
    }

    pub fn note_review(&mut self, game: GameId, reviewed: Reviewed) {
        self.send(Changes { reviews: [(game, reviewed)].into(), ..Changes::default() });
    }

    /// Returns when every change so far is on the disk, or has failed.
    pub fn flush(&mut self) -> SaveStatus {
        self.writer.as_mut().map_or(Ok(()), Writer::flush)
    }

    /// Like [`Session::flush`], and also keeps the game in play in the games folder. The game then
    /// survives if save.txt is replaced or damaged before the next run.
    pub fn flush_and_archive(&mut self) -> SaveStatus {
        // The save is written first, so that it doesn't depend on room for a second copy. If that
        // write fails, the next flush tries it again and reports the failure.
        let _ = self.flush();
        let mut changes = Changes::default();
        self.archive(&mut changes);
        self.send(changes);
        self.flush()
    }

    /// Automatic moves are saved after a long delay. This cuts that delay short.
    pub fn flush_soon(&mut self) {
        if let Some(writer) = &mut self.writer {
            writer.flush_soon();
        }
    }

    /// Whether the most recent write succeeded.
    pub fn save_status(&mut self) -> SaveStatus {
        self.writer.as_mut().map_or(Ok(()), Writer::status)
    }

    /// What the player should be told about their files. Each notice is given once.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.writer.as_mut().map(Writer::take_notices).unwrap_or_default()
    }

    /// Every game of the player's, newest first. This waits for the disk.
    pub fn game_list(&mut self) -> GameList {
        let latest = self.game().filter(|game| history::is_worth_keeping(game)).cloned();
        let status = self.flush_and_archive();
        GameList::read(latest, status, self.writer.as_mut())
    }

    fn send(&mut self, changes: Changes) {
        if let Some(writer) = &mut self.writer {
            writer.send(changes);
        }
    }
}
