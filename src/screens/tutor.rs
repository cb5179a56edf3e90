//! The tutor: it stops a wrong move before it is played, so that the player can think again.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use curses_2048::coach::{Advice, Tips, advise};
use curses_2048::rules::{Direction, Game};
use curses_2048::solver::has_network;

use crate::app::App;
use crate::session::Event;
use crate::view::review::tutor::Objection;

/// A player needs this long to see that a move was stopped. Keys that come sooner were typed as if it
/// had been played, so they are ignored.
const REACTION_TIME: Duration = Duration::from_millis(300);
/// Without a network, as on 5x5, the solver can take seconds. The tutor waits this long for its advice, and
/// then lets the move through.
const PATIENCE: Duration = Duration::from_millis(500);

/// What the tutor knows about one position.
pub struct Tutor {
    game: Arc<Game>,
    /// The solver works on its own thread while the player thinks.
    arriving: Receiver<Advice>,
    advice: Option<Advice>,
    stop: Option<StoppedMove>,
}

struct StoppedMove {
    objection: Objection,
    /// When the latest move key came, starting with the one that was stopped.
    last_key_at: Instant,
}

impl Tutor {
    /// Starts to think about the game's position.
    pub fn new(app: &App, game: &Arc<Game>) -> Tutor {
        Tutor { game: Arc::clone(game), arriving: ask_solver(app, game), advice: None, stop: None }
    }

    pub fn is_for(&self, game: &Game) -> bool {
        self.game.position() == game.position()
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
            if advice.loss(direction).is_some() {
                app.handle(Event::GoodMove);
            }
            return true;
        }
        app.handle(Event::Stop);
        let objection = Objection::to(direction, &advice);
        self.stop = Some(StoppedMove { objection, last_key_at: app.now().instant });
        false
    }

    /// The coach's advice for this position. None if the solver doesn't answer in time.
    fn advice(&mut self, app: &mut App) -> Option<Advice> {
        if self.advice.is_none() {
            let mut answer = self.wait_for_answer(app);
            // The worker drops a waiting job when a newer one, such as a hint, arrives. If so, ask again.
            if answer == Err(TryRecvError::Disconnected) {
                self.arriving = ask_solver(app, &self.game);
                answer = self.wait_for_answer(app);
            }
            self.advice = answer.ok();
        }
        self.advice
    }

    fn wait_for_answer(&self, app: &mut App) -> Result<Advice, TryRecvError> {
        // With a network, the solver needs only milliseconds.
        if has_network(self.game.board(), self.game.record.rule()) {
            return self.arriving.recv().map_err(|_| TryRecvError::Disconnected);
        }
        let patience = if app.was_typed_ahead() { Duration::ZERO } else { PATIENCE };
        app.wait_for_worker(&self.arriving, Some(app.now().instant + patience))
    }
}

fn ask_solver(app: &App, game: &Arc<Game>) -> Receiver<Advice> {
    let game = Arc::clone(game);
    let effort = app.session.settings().chooser.effort;
    app.send_to_worker(move |sender| {
        if let Some(advice) = advise(game.board(), Tips::in_play(&game.record), effort) {
            // The send fails if the game has gone on, and the advice is no longer wanted.
            let _ = sender.send(advice);
        }
    })
}
