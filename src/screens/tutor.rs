//! The tutor: it stops a wrong move before it is played, so that the player can think again.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use curses_2048::coach::{Advice, Tips, advise};
use curses_2048::rules::{Direction, Game, Position};
use curses_2048::solver::has_network;

use crate::app::App;
use crate::session::Event;
use crate::view::review::tutor::Objection;

/// A player needs this long to see that a move was stopped. Until they have paused for so long,
/// their keys are meant for a board that never came.
const REACTION_TIME: Duration = Duration::from_millis(300);
/// A board that the solver has no network for can take it seconds. The tutor waits this long for its
/// advice, and then lets the move through.
const PATIENCE: Duration = Duration::from_millis(500);

/// What the tutor knows about one position.
pub struct Tutor {
    position: Position,
    /// Whether the solver needs only milliseconds for it.
    is_quick: bool,
    /// The solver works on its own thread while the player thinks.
    arriving: Receiver<Advice>,
    advice: Option<Advice>,
    stop: Option<Stop>,
}

struct Stop {
    objection: Objection,
    /// When the move was stopped, or the latest move key came after that.
    last_key_at: Instant,
}

impl Tutor {
    /// Starts to think about the game's position.
    pub fn new(app: &App, game: &Arc<Game>) -> Tutor {
        let is_quick = has_network(game.board(), game.record.rule());
        let (position, game) = (*game.position(), Arc::clone(game));
        let effort = app.session.settings().chooser.effort;
        let arriving = app.send_to_worker(move |sender| {
            if let Some(advice) = advise(game.board(), Tips::in_play(&game.record), effort) {
                // The send fails if the game has gone on, and the advice is no longer wanted.
                let _ = sender.send(advice);
            }
        });
        Tutor { position, is_quick, arriving, advice: None, stop: None }
    }

    pub fn is_for(&self, game: &Game) -> bool {
        self.position == *game.position()
    }

    /// What is wrong with the move that is stopped, if one is.
    pub fn objection(&self) -> Option<&Objection> {
        self.stop.as_ref().map(|stop| &stop.objection)
    }

    /// Whether the player's move is to be played now.
    pub fn allows(&mut self, app: &mut App, direction: Direction) -> bool {
        if let Some(stop) = &mut self.stop {
            let is_blind =
                app.was_typed_ahead() || app.now().instant < stop.last_key_at + REACTION_TIME;
            let is_second_press = !is_blind && direction == stop.objection.direction;
            if is_second_press && !app.is_key_held() {
                return true;
            }
            stop.last_key_at = app.now().instant;
            if is_blind || is_second_press {
                stop.objection.has_ignored_keys = true;
                return false;
            }
        }

        let Some(advice) = self.advice(app) else { return true };
        if !advice.is_wrong(direction) {
            if self.stop.is_some() && advice.loss(direction).is_some() {
                app.handle(Event::PutRight);
            }
            return true;
        }
        if self.stop.is_none() {
            app.handle(Event::Stop);
        }
        let objection = Objection::to(direction, &advice);
        self.stop = Some(Stop { objection, last_key_at: app.now().instant });
        false
    }

    /// None if it is not ready in time.
    fn advice(&mut self, app: &mut App) -> Option<Advice> {
        if self.advice.is_none() {
            self.advice = if self.is_quick {
                self.arriving.recv().ok()
            } else {
                let patience = if app.was_typed_ahead() { Duration::ZERO } else { PATIENCE };
                app.wait_for_worker(&self.arriving, Some(app.now().instant + patience)).ok()
            };
        }
        self.advice
    }
}
