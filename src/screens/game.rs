//! The game in progress: the coursework's loop, and the commands that it carries out.

use std::time::Duration;

use curses_2048::rules::{
    Direction, Game, Greed, Mover, Outcome, Stage, best_option, check, check_locked,
};
use curses_2048::solver::{Advice, Strategy, advise, evaluate};

use super::Next;
use super::dialogs::ask_for_new_game;
use super::ending::final_msg;
use super::help::how_to_play;
use super::motion::{Motion, Speed};
use super::review::review_and_practise;
use super::scene::play_scene;
use crate::app::bindings::{GameAction, game_keys};
use crate::app::{App, Input, Leave, Word};
use crate::mode::Mode;
use crate::player::{Idle, history};
use crate::session::{Event, Session};
use crate::term::Key;
use crate::view::game::game_display;

const PASTE_IGNORED: &str =
    "The paste was ignored: only move letters are played, and not in a pause.";

/// The C program's `game`. It returns when the player goes to the menu.
pub fn game(app: &mut App) -> Result<(), Leave> {
    let mut play = Play::default();
    while let Some(game) = app.session.game().cloned() {
        let board = game.board();
        let outcome =
            if game.stage == Stage::Continued { check_locked(board) } else { check(board) };
        if outcome != Outcome::Playing {
            play = Play::default();
            match final_msg(app, &game)? {
                Next::Play => continue,
                Next::Menu => break,
            }
        }

        let scene = play_scene(app, &game, &play);
        app.show(|canvas, palette, session| game_display(canvas, palette, session.mode, &scene));

        // This is the wait in `select`: 4 s, unless Settings says otherwise.
        match app.wait(play.idle_timeout(&app.session))? {
            Input::Key(key) => {
                let Some(action) = play.read_key(app, key) else { continue };
                if game_option(app, &game, &mut play, action)? == Next::Menu {
                    break;
                }
            }
            Input::Timeout => {
                let (ties, seed) = (app.session.settings().chooser.ties, game.tie_seed());
                let (strategy, mover) = play.automatic_player(&app.session);
                let direction = match strategy {
                    Strategy::FreeCells => best_option(board, Greed::FreeCells, ties, seed),
                    Strategy::Score => best_option(board, Greed::Score, ties, seed),
                    _ => solvers_move(app, &game),
                };
                if let Some(direction) = direction {
                    play.word = Word::default();
                    play.make_move(app, &game, Event::Move(direction, mover));
                }
            }
            Input::Paste(text) => play.read_paste(app, &text),
            Input::Redraw => {}
        }
    }
    Ok(())
}

/// The C program's `game_option`: carries out one command.
fn game_option(
    app: &mut App,
    game: &Game,
    play: &mut Play,
    action: GameAction,
) -> Result<Next, Leave> {
    match action {
        GameAction::Move(direction) => {
            if !play.make_move(app, game, Event::Move(direction, Mover::Player)) {
                play.say(&format!("Nothing can move {direction}."));
            }
        }
        GameAction::Undo => {
            if !play.make_move(app, game, Event::Undo) {
                play.say("Nothing to undo.");
            }
        }
        GameAction::Redo => {
            if !play.make_move(app, game, Event::Redo) {
                play.say("Nothing to redo.");
            }
        }
        GameAction::Hint => {
            app.handle(Event::Hint);
            let (board, rule) = (*game.board(), game.record.rule());
            let effort = app.session.settings().chooser.effort;
            play.note =
                app.ask_worker(move || advise(&board, rule, effort)).flatten().map(Note::Hint);
        }
        GameAction::Pause if play.state == State::Paused => play.state = State::Waiting,
        GameAction::Pause => play.state = State::Paused,
        GameAction::Autoplay => play.state = State::Autoplay,
        GameAction::Faster if play.state == State::Autoplay => play.speed = play.speed.faster(),
        GameAction::Slower if play.state == State::Autoplay => play.speed = play.speed.slower(),
        GameAction::Faster | GameAction::Slower => {}
        GameAction::Review if game.record.played().is_empty() => play.say("Nothing to review."),
        GameAction::Review => {
            if review_and_practise(app, game)? == Next::Play {
                *play = Play::default();
            }
        }
        GameAction::NewGame => {
            if ask_for_new_game(app)? == Next::Play {
                *play = Play::default();
            }
        }
        GameAction::Help => how_to_play(app)?,
        GameAction::Menu => return Ok(Next::Menu),
    }
    Ok(Next::Play)
}

/// None if a key came while the solver was searching.
fn solvers_move(app: &mut App, game: &Game) -> Option<Direction> {
    let (board, rule) = (*game.board(), game.record.rule());
    let effort = app.session.settings().chooser.effort;
    let (direction, _) = app.ask_worker(move || evaluate(&board, rule, effort))?.best()?;
    Some(direction)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum State {
    #[default]
    Waiting,
    Paused,
    Autoplay,
}

/// An answer to the last key.
pub(super) enum Note {
    Words(String),
    Hint(Advice),
}

/// The state of this screen. The game itself belongs to the session.
#[derive(Default)]
pub(super) struct Play {
    pub state: State,
    pub speed: Speed,
    pub motion: Option<Motion>,
    pub note: Option<Note>,
    word: Word,
}

impl Play {
    /// How long after the last key or move the game moves by itself.
    pub fn idle_timeout(&self, session: &Session) -> Option<Duration> {
        let is_practice = session.game().is_some_and(|game| history::is_practice(game));
        match (self.state, session.settings().idle) {
            (State::Autoplay, _) => Some(self.speed.interval()),
            _ if session.is_idle_timer_held() || is_practice => None,
            (State::Waiting, Idle::After(wait)) => Some(wait),
            (State::Paused, _) | (_, Idle::Off) => None,
        }
    }

    pub fn allows(&self, action: GameAction) -> bool {
        use GameAction::{Help, Menu, NewGame, Pause};
        self.state != State::Paused || matches!(action, Pause | NewGame | Help | Menu)
    }

    fn automatic_player(&self, session: &Session) -> (Strategy, Mover) {
        match session.settings().chooser.strategy {
            _ if self.state == State::Autoplay => (Strategy::Solver, Mover::Autoplay),
            Strategy::Solver => (Strategy::Solver, Mover::SolverIdle),
            greedy => (greedy, Mover::Idle),
        }
    }

    /// The command that a key gives, if any. Every key ends an animation and the last note.
    fn read_key(&mut self, app: &mut App, key: Key) -> Option<GameAction> {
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
        if self.state == State::Autoplay && !sets_speed {
            self.state = State::Waiting;
            return action.filter(|&action| action != GameAction::Autoplay);
        }
        action.filter(|&action| self.allows(action))
    }

    /// Plays a paste of move letters as far as the game goes. Any other paste is a mistake.
    fn read_paste(&mut self, app: &mut App, text: &str) {
        if self.state == State::Autoplay {
            self.state = State::Waiting;
        }
        let mut directions = Vec::new();
        for c in text.chars().filter(|c| !c.is_whitespace()) {
            match app.pasted_action(game_keys(app.session.mode), c) {
                Some(GameAction::Move(way)) if self.state == State::Waiting => directions.push(way),
                _ => return self.say(PASTE_IGNORED),
            }
        }
        (self.motion, self.note) = (None, None);
        for direction in directions {
            app.handle(Event::Move(direction, Mover::Player));
        }
    }

    /// Tells the session of a move, an undo or a redo, and slides the tiles if it played one turn.
    fn make_move(&mut self, app: &mut App, before: &Game, event: Event) -> bool {
        if !app.handle(event) {
            return false;
        }
        (self.motion, self.note) = (None, None);
        let after = app.session.game().expect("the event had a game");
        if after.position().moves == before.position().moves + 1 {
            let turn = *after.record.played().last().expect("a turn was played");
            let (animation, now) = (app.session.settings().animation, app.now().instant);
            let time_to_next = self.idle_timeout(&app.session);
            self.motion = Some(Motion::new(*before.position(), turn, animation, time_to_next, now));
        }
        true
    }

    fn say(&mut self, words: &str) {
        self.note = Some(Note::Words(words.into()));
    }
}
