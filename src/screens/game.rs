//! The game in progress: the coursework's loop, and the commands that it carries out.

use std::time::Duration;

use curses_2048::rules::{Aid, Direction, Game, Mover, Outcome, Position, Turn, UndoDepth};
use curses_2048::solver::{Chooser, Hint, Strategy, hint};

use super::dialogs::ask_for_new_game;
use super::ending::final_msg;
use super::help::how_to_play;
use super::motion::{Motion, Speed};
use super::review::{practise_from, review};
use super::scene::show_play;
use crate::app::bindings::GameAction;
use crate::app::{App, Input, Leave, Session, Word};
use crate::player::Idle;
use crate::player::history::{self, AutomaticUndo};
use crate::store::Urgency;
use crate::term::Key;

/// What follows a command or an ending.
pub enum Next {
    PlayOn,
    Play(Box<Game>),
    Menu,
}

/// The C program's `game`. It returns when the player goes to the menu.
pub fn game(app: &mut App, game: Game) -> Result<(), Leave> {
    let mut play = Play::new(game);
    loop {
        // `outcome` is the C program's `check`.
        let next = if play.game.outcome() != Outcome::Playing {
            play.stop();
            final_msg(app, &mut play.game)?
        } else {
            // Draws with `game_display`, then waits in `select`: 4 s, unless Settings says otherwise.
            show_play(app, &play);
            match app.wait(play.patience(&app.session))? {
                Input::Key(key) => play.take_key(app, key)?,
                Input::Paste(text) => play.take_paste(app, &text),
                Input::Timeout => {
                    // `best_option` chooses, and then `make_move` slides and deals the new tile.
                    if let Some((direction, mover)) = play.automatic_choice(app) {
                        play.make_move(app, direction, mover);
                    }
                    Next::PlayOn
                }
                Input::Redraw => Next::PlayOn,
            }
        };
        match next {
            Next::PlayOn => {}
            Next::Play(another) => play = Play::new(*another),
            Next::Menu => return Ok(()),
        }
    }
}

/// Undoes a move, or a run of automatic ones. False if there is nothing to undo.
pub fn undo(session: &mut Session, game: &mut Game) -> bool {
    let (depth, automatic) = (session.settings.undo, session.profile.automatic_undo);
    if !history::can_undo(game, depth, automatic) {
        return false;
    }
    if automatic == AutomaticUndo::WholeRun && history::last_move_was_automatic(game) {
        history::take_back_automatic_run(game);
        session.timer_waits = true;
    } else {
        game.undo(UndoDepth::Unlimited);
    }
    session.save_game(game, Urgency::Soon);
    true
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Waiting,
    Paused,
    Autoplay,
}

/// An answer to the last key.
pub(super) enum Note {
    Words(String),
    Hint(Hint),
}

pub(super) struct Play {
    pub game: Game,
    pub mode: Mode,
    pub speed: Speed,
    pub motion: Option<Motion>,
    pub note: Option<Note>,
    word: Word,
}

impl Play {
    fn new(game: Game) -> Play {
        let (mode, speed) = (Mode::Waiting, Speed::default());
        Play { game, mode, speed, motion: None, note: None, word: Word::default() }
    }

    fn stop(&mut self) {
        (self.mode, self.motion, self.note) = (Mode::Waiting, None, None);
    }

    /// How long after the last key or move the game moves by itself.
    pub fn patience(&self, session: &Session) -> Option<Duration> {
        match (self.mode, session.settings.idle) {
            (Mode::Autoplay, _) => Some(self.speed.interval()),
            _ if session.timer_waits || history::is_practice(&self.game) => None,
            (Mode::Waiting, Idle::After(wait)) => Some(wait),
            (Mode::Paused, _) | (_, Idle::Off) => None,
        }
    }

    pub fn allows(&self, action: GameAction) -> bool {
        use GameAction::{Help, Menu, NewGame, Pause};
        self.mode != Mode::Paused || matches!(action, Pause | NewGame | Help | Menu)
    }

    fn take_key(&mut self, app: &mut App, key: Key) -> Result<Next, Leave> {
        let command = self.word.command(app.session.profile.input, key);
        let action = command.and_then(|key| app.action(app.session.profile.game_keys, key));
        self.note = None;
        app.session.notices.clear();
        if let Some(motion) = &mut self.motion {
            motion.cut_short();
        }
        let steers_autoplay = matches!(action, Some(GameAction::Faster | GameAction::Slower));
        if self.mode == Mode::Autoplay && !steers_autoplay {
            self.mode = Mode::Waiting;
            app.session.hurry();
            if action == Some(GameAction::Autoplay) {
                return Ok(Next::PlayOn);
            }
        }
        match action {
            Some(action) if self.allows(action) => self.game_option(app, action),
            _ => Ok(Next::PlayOn),
        }
    }

    /// The C program's `game_option`: carries out one command.
    fn game_option(&mut self, app: &mut App, action: GameAction) -> Result<Next, Leave> {
        match action {
            GameAction::Move(direction) => self.make_move(app, direction, Mover::Player),
            GameAction::Undo => {
                if undo(&mut app.session, &mut self.game) {
                    self.motion = None;
                } else {
                    self.say("Nothing to undo.");
                }
            }
            GameAction::Redo => self.redo(app),
            GameAction::Hint => self.give_hint(app),
            GameAction::Pause if self.mode == Mode::Paused => self.mode = Mode::Waiting,
            GameAction::Pause => self.mode = Mode::Paused,
            GameAction::Autoplay => {
                // From its first move the game sets no record, so what it has earned goes in now.
                let today = app.now().wall.date();
                app.session.bring_entry_up_to_date(today);
                self.mode = Mode::Autoplay;
            }
            GameAction::Faster if self.mode == Mode::Autoplay => self.speed = self.speed.faster(),
            GameAction::Slower if self.mode == Mode::Autoplay => self.speed = self.speed.slower(),
            GameAction::Faster | GameAction::Slower => {}
            GameAction::Review if self.game.record.played().is_empty() => {
                self.say("Nothing to review.")
            }
            GameAction::Review => {
                self.count_as_hint(&mut app.session);
                if let Some(start) = review(app, &self.game)? {
                    return Ok(Next::Play(Box::new(practise_from(app, &self.game, start))));
                }
            }
            GameAction::NewGame => {
                if let Some(new_game) = ask_for_new_game(app)? {
                    return Ok(Next::Play(Box::new(new_game)));
                }
            }
            GameAction::Help => how_to_play(app)?,
            GameAction::Menu => {
                app.session.hurry();
                return Ok(Next::Menu);
            }
        }
        Ok(Next::PlayOn)
    }

    /// Plays a paste of move letters as far as the game goes. Any other paste is a mistake.
    fn take_paste(&mut self, app: &mut App, text: &str) -> Next {
        if self.mode == Mode::Autoplay {
            self.mode = Mode::Waiting;
        }
        let mut directions = Vec::new();
        for c in text.chars().filter(|c| !c.is_whitespace()) {
            match app.pasted_action(app.session.profile.game_keys, c) {
                Some(GameAction::Move(direction)) if self.mode == Mode::Waiting => {
                    directions.push(direction)
                }
                _ => {
                    self.say(
                        "The paste was ignored: only move letters are played, and not in a pause.",
                    );
                    return Next::PlayOn;
                }
            }
        }
        for direction in directions {
            if self.game.outcome() == Outcome::Playing {
                self.game.play(direction, Mover::Player, app.session.profile.dice);
            }
        }
        self.stop();
        app.session.timer_waits = false;
        app.session.save_game(&self.game, Urgency::Soon);
        Next::PlayOn
    }

    /// Slides the tiles, deals the new one, and saves.
    fn make_move(&mut self, app: &mut App, direction: Direction, mover: Mover) {
        let before = *self.game.position();
        let Some(turn) = self.game.play(direction, mover, app.session.profile.dice) else {
            return self.say(&format!("Nothing can move {direction}."));
        };
        if mover == Mover::Player {
            app.session.timer_waits = false;
            app.session.save_game(&self.game, Urgency::Soon);
        } else {
            (self.word, self.note) = (Word::default(), None);
            app.session.save_game(&self.game, Urgency::Unhurried);
        }
        self.set_in_motion(app, before, turn);
    }

    /// None if a key came while the solver was thinking.
    fn automatic_choice(&self, app: &mut App) -> Option<(Direction, Mover)> {
        let mut chooser: Chooser = app.session.settings.chooser;
        let mover = if self.mode == Mode::Autoplay {
            chooser.strategy = Strategy::Solver;
            Mover::Autoplay
        } else if chooser.strategy == Strategy::Solver {
            Mover::SolverIdle
        } else {
            return Some((chooser.choose_in(&self.game)?, Mover::Idle));
        };
        let (board, rule, seed) = (*self.game.board(), self.game.record.rule(), self.game.seed);
        let direction = app.think(move || chooser.choose(&board, rule, seed))?;
        Some((direction.expect("a game in play has a legal move"), mover))
    }

    fn redo(&mut self, app: &mut App) {
        let before = *self.game.position();
        let Some(turn) = history::redo(&mut self.game) else { return self.say("Nothing to redo.") };
        app.session.save_game(&self.game, Urgency::Soon);
        self.motion = None;
        if self.game.position().moves == before.moves + 1 {
            self.set_in_motion(app, before, turn);
        }
    }

    fn give_hint(&mut self, app: &mut App) {
        self.count_as_hint(&mut app.session);
        let (board, rule) = (*self.game.board(), self.game.record.rule());
        let effort = app.session.settings.chooser.effort;
        self.note = app.think(move || hint(&board, rule, effort)).flatten().map(Note::Hint);
    }

    fn count_as_hint(&mut self, session: &mut Session) {
        self.game.aids.insert(Aid::Hint);
        session.timer_waits = true;
        session.save_game(&self.game, Urgency::Soon);
    }

    fn set_in_motion(&mut self, app: &App, before: Position, turn: Turn) {
        let (animation, time_to_next) =
            (app.session.settings.animation, self.patience(&app.session));
        self.motion = Some(Motion::new(before, turn, animation, time_to_next, app.now().instant));
    }

    fn say(&mut self, words: &str) {
        self.note = Some(Note::Words(words.into()));
    }
}
