//! What the game screen keeps between keys: a pause or autoplay, the animation, the last note and
//! the tutor.

use std::time::Duration;

use curses_2048::rules::{Direction, Game, Mover};
use curses_2048::strategy::Strategy;

use super::motion::{Motion, Speed};
use super::tutor::Tutor;
use crate::app::bindings::{GameAction, game_keys};
use crate::app::{App, Word};
use crate::mode::Mode;
use crate::player::{Idle, history};
use crate::session::{Event, Session};
use crate::term::Key;
use crate::view::review::wording::Hint;

/// Once the solver moves, a game can't set a high score. So autoplay waits, in case Space was an accident.
const AUTOPLAY_DELAY: Duration = Duration::from_millis(1500);
const PASTE_IGNORED: &str =
    "The paste was ignored: only move letters are played, and not in a pause.";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum PlayState {
    #[default]
    Waiting,
    Paused,
    Autoplay,
}

/// A message in reply to the last key, such as "Nothing to redo."
pub enum Note {
    Words(String),
    Hint(Box<Hint>),
}

/// The game screen's own state. The game itself belongs to the session.
#[derive(Default)]
pub struct Play {
    pub state: PlayState,
    pub speed: Speed,
    pub motion: Option<Motion>,
    pub note: Option<Note>,
    /// None if the game has no tutor.
    pub tutor: Option<Tutor>,
    /// What has been typed in `--classic`, where a command ends with Enter.
    word: Word,
}

impl Play {
    /// How long after the last key or move the game moves by itself.
    pub fn idle_timeout(&self, session: &Session) -> Option<Duration> {
        let is_practice = session.game().is_some_and(|game| history::is_practice(game));
        let sets_records = || session.game().is_some_and(|game| history::sets_records(game));
        match (self.state, session.settings().idle) {
            (PlayState::Autoplay, _) if sets_records() => Some(AUTOPLAY_DELAY),
            (PlayState::Autoplay, _) => Some(self.speed.interval()),
            _ if session.is_idle_timer_held() || session.has_tutor() || is_practice => None,
            (PlayState::Waiting, Idle::After(wait)) => Some(wait),
            (PlayState::Paused, _) | (_, Idle::Off) => None,
        }
    }

    /// Makes a new `Tutor` when the position has changed, or drops it if the tutor is off or autoplay is on.
    pub fn update_tutor(&mut self, app: &App) {
        let has_tutor = app.session.has_tutor() && self.state != PlayState::Autoplay;
        match app.session.game().filter(|_| has_tutor) {
            Some(game) if self.tutor.as_ref().is_some_and(|tutor| tutor.is_for(game)) => {}
            game => self.tutor = game.map(|game| Tutor::new(app, game)),
        }
    }

    /// Whether the tutor keeps this move of the player's from being played.
    pub fn is_stopped(&mut self, app: &mut App, direction: Direction) -> bool {
        self.update_tutor(app);
        self.tutor.as_mut().is_some_and(|tutor| !tutor.allows(app, direction))
    }

    pub fn allows(&self, action: GameAction) -> bool {
        use GameAction::{Help, Menu, NewGame, Pause};
        self.state != PlayState::Paused || matches!(action, Pause | NewGame | Help | Menu)
    }

    /// Who makes the move after a timeout.
    pub fn automatic_mover(&self, session: &Session) -> Mover {
        if self.state == PlayState::Autoplay {
            Mover::Autoplay
        } else if session.settings().chooser.strategy == Strategy::Solver {
            Mover::SolverIdle
        } else {
            Mover::Idle
        }
    }

    /// The command that a key gives, if any. Every key ends an animation and the last note.
    pub fn read_key(&mut self, app: &mut App, key: Key) -> Option<GameAction> {
        let command = match app.session.mode {
            Mode::Default => Some(key),
            Mode::Classic => self.word.push(key),
        };
        let action = command.and_then(|key| app.action(game_keys(app.session.mode), key));
        self.note = None;
        app.notices.clear();
        if let Some(motion) = &mut self.motion {
            motion.cut_short();
        }
        let sets_speed = matches!(action, Some(GameAction::Faster | GameAction::Slower));
        if self.state == PlayState::Autoplay && !sets_speed {
            self.state = PlayState::Waiting;
            return action.filter(|&action| action != GameAction::Autoplay);
        }
        action.filter(|&action| self.allows(action))
    }

    /// Plays pasted move letters until the tutor stops one or the game ends. Any other paste is ignored.
    pub fn read_paste(&mut self, app: &mut App, text: &str) {
        if self.state == PlayState::Autoplay {
            self.state = PlayState::Waiting;
        }
        let mut directions = Vec::new();
        for c in text.chars().filter(|c| !c.is_whitespace()) {
            match app.pasted_action(game_keys(app.session.mode), c) {
                Some(GameAction::Move(direction)) if self.state == PlayState::Waiting => {
                    directions.push(direction)
                }
                _ => return self.say(PASTE_IGNORED),
            }
        }
        (self.motion, self.note) = (None, None);
        for direction in directions {
            if self.is_stopped(app, direction) {
                return;
            }
            app.handle(Event::Move(direction, Mover::Player));
        }
    }

    /// Tells the session of a move, an undo or a redo. False if that was not possible. If the game
    /// went forward by one turn, the tiles start to slide.
    pub fn make_move(&mut self, app: &mut App, before: &Game, event: Event) -> bool {
        if !app.handle(event) {
            return false;
        }
        // An automatic move also drops a word that is half typed.
        (self.motion, self.note, self.word) = (None, None, Word::default());
        let after = app.session.game().expect("the event had a game");
        if after.position().moves == before.position().moves + 1 {
            let turn = *after.record.played().last().expect("a turn was played");
            let animation = app.session.settings().animation;
            let now = app.now().instant;
            let time_to_next = self.idle_timeout(&app.session);
            self.motion = Some(Motion::new(*before.position(), turn, animation, time_to_next, now));
        }
        true
    }

    pub fn say(&mut self, words: &str) {
        self.note = Some(Note::Words(words.into()));
    }
}
