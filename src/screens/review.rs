//! Steps through a game while the solver judges its moves on another thread.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use curses_2048::rules::{Direction, Game, Position, Record};
use curses_2048::solver::Judgement;

use super::Next;
use super::help::about_review;
use super::lessons::learn;
use super::motion::Speed;
use crate::app::bindings::{REVIEW_KEYS, ReviewAction, listed};
use crate::app::{App, Input, Leave};
use crate::player::Reviewed;
use crate::player::coaching::habit;
use crate::session::Event;
use crate::view::Command;
use crate::view::review::{ReviewScene, review_display, review_sheet};

const LEAP: usize = 50;
/// How often the chart grows while the review is under way.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// Where not all the boards fit, this shows the last of two or of three.
pub(super) const LAST_BOARD: usize = 5;

struct Reviewing<'a> {
    game: &'a Game,
    /// A copy of the game's record, which moves with `place`.
    record: Record,
    /// 0 is the summary, and n is the nth turn.
    place: usize,
    judgements: Vec<Judgement>,
    arriving: Receiver<Judgement>,
    /// Whether the game runs by itself.
    is_running: bool,
    /// The lessons begin when the review is done.
    wants_lessons: bool,
    speed: Speed,
    board_choice: usize,
    hidden_boards: usize,
    note: String,
}

/// Returns the position to play from, if the player chooses one.
pub fn review(app: &mut App, game: &Game) -> Result<Option<Position>, Leave> {
    let (record, effort) = (game.record.clone(), app.session.settings().chooser.effort);
    let arriving = app.send_to_worker(move |sender| {
        for judgement in Judgement::of_each(record, effort) {
            // The screen has closed.
            if sender.send(judgement).is_err() {
                return;
            }
        }
    });
    let mut state = Reviewing {
        game,
        record: game.record.clone(),
        place: 0,
        judgements: Vec::new(),
        arriving,
        is_running: false,
        wants_lessons: false,
        speed: Speed::default(),
        board_choice: LAST_BOARD,
        hidden_boards: 0,
        note: String::new(),
    };
    loop {
        state.collect_judgements(app);
        if state.wants_lessons && state.is_done() {
            state.note = learn(app, game, &state.judgements)?;
            (state.wants_lessons, state.is_running, state.place) = (false, false, 0);
        }
        state.show(app);
        let timeout = if state.is_running { Some(state.speed.interval()) } else { None };
        let input = app.wait(timeout)?;
        if let Input::Key(_) = input {
            app.notices.clear();
        }
        match input {
            Input::Key(key) => match app.action(REVIEW_KEYS, key) {
                Some(ReviewAction::Back) => return Ok(None),
                Some(ReviewAction::PlayFromHere) if state.wants_lessons => {}
                Some(ReviewAction::PlayFromHere) => return Ok(Some(state.position_before())),
                Some(ReviewAction::Help) => about_review(app)?,
                Some(ReviewAction::Learn) => {
                    state.wants_lessons = true;
                    state.note = "The first mistake comes when the review is done.".into();
                }
                action => state.act(action),
            },
            Input::Timeout if state.place == state.length() => state.is_running = false,
            Input::Timeout => state.place += 1,
            Input::Paste(_) => state.note = "The paste was ignored.".into(),
            Input::Redraw => {}
        }
    }
}

/// Reviews a game, and starts a practice game if the player chooses to play from a move.
pub(super) fn review_and_practise(app: &mut App, game: &Game) -> Result<Next, Leave> {
    if app.session.game().is_some_and(|latest| **latest == *game) {
        app.handle(Event::Hint);
    }
    let Some(start) = review(app, game)? else { return Ok(Next::Menu) };
    app.handle(Event::Practise(Box::new(start), game.record.rule()));
    Ok(Next::Play)
}

impl Reviewing<'_> {
    fn length(&self) -> usize {
        self.game.record.played().len()
    }

    /// The position in which the move on show was chosen, or the start.
    fn position_before(&mut self) -> Position {
        self.record.seek(self.place.saturating_sub(1));
        *self.record.position()
    }

    fn is_done(&self) -> bool {
        self.judgements.len() == self.length()
    }

    fn collect_judgements(&mut self, app: &mut App) {
        if self.is_done() {
            return;
        }
        self.judgements.extend(self.arriving.try_iter());
        if self.is_done() {
            self.note.clear();
            app.session.note_review(self.game.id, Reviewed::of(self.game, &self.judgements));
        } else {
            app.redraw_at(app.now().instant + PROGRESS_INTERVAL);
        }
    }

    /// The nearest blamed move or habit's example, later or earlier.
    fn next_mistake(&mut self, direction: Direction) -> usize {
        let example = habit(&self.judgements).filter(|_| self.is_done()).map(|habit| habit.example);
        let is_stop = |&place: &usize| {
            let judgement = &self.judgements[place - 1];
            judgement.grade().is_some() || Some(judgement) == example
        };
        let mut stops = (1..=self.judgements.len()).filter(is_stop);
        let (found, side) = match direction {
            Direction::Up => (stops.rfind(|&stop| stop < self.place), "earlier"),
            _ => (stops.find(|&stop| stop > self.place), "later"),
        };
        if found.is_none() {
            self.note = format!("No {side} mistake{}.", if self.is_done() { "" } else { " yet" });
        }
        found.unwrap_or(self.place)
    }

    fn act(&mut self, action: Option<ReviewAction>) {
        let was_running = self.is_running;
        (self.is_running, self.wants_lessons) = (false, false);
        self.note.clear();
        let Some(action) = action else { return };
        let place = self.place;
        let new_place = match action {
            ReviewAction::Move(Direction::Left) => place.saturating_sub(1),
            ReviewAction::Move(Direction::Right) => place + 1,
            ReviewAction::Move(direction) => self.next_mistake(direction),
            ReviewAction::LeapBack => place.saturating_sub(LEAP),
            ReviewAction::LeapForward => place + LEAP,
            ReviewAction::First => 0,
            ReviewAction::Last => self.length(),
            ReviewAction::Summary => 0,
            ReviewAction::OtherBoard => {
                self.board_choice += 1;
                place
            }
            ReviewAction::Autoplay if was_running => place,
            ReviewAction::Autoplay => {
                self.is_running = true;
                if place == self.length() { 0 } else { place }
            }
            ReviewAction::Faster | ReviewAction::Slower => {
                self.speed = if action == ReviewAction::Faster {
                    self.speed.faster()
                } else {
                    self.speed.slower()
                };
                self.is_running = was_running;
                self.note =
                    format!("Space runs the game at {} moves/s.", self.speed.moves_a_second());
                place
            }
            ReviewAction::PlayFromHere
            | ReviewAction::Learn
            | ReviewAction::Help
            | ReviewAction::Back => place,
        };
        self.place = new_place.min(self.length());
    }

    fn show(&mut self, app: &mut App) {
        let before = self.position_before();
        self.record.seek(self.place);
        let mut note = self.note.clone();
        if self.is_running {
            note =
                format!("Running at {} moves/s: + faster, - slower.", self.speed.moves_a_second());
        }
        let mut keys = vec![Command::new("← →", "step"), Command::new("↑ ↓", "mistakes")];
        keys.extend(listed(REVIEW_KEYS, app.session.settings().keys, |action| match action {
            ReviewAction::OtherBoard => self.hidden_boards > 0,
            ReviewAction::Summary => self.place > 0 && self.hidden_boards == 0,
            _ => true,
        }));
        let scene = ReviewScene {
            game: self.game,
            judgements: &self.judgements,
            turn: self.place.checked_sub(1).map(|nth| (nth, before)),
            position: *self.record.position(),
            note,
        };
        let hidden = app.show(|canvas, palette, _| {
            review_display(canvas, palette, review_sheet(palette, &scene), self.board_choice, &keys)
        });
        if let Some(hidden) = hidden {
            // The list of keys depends on this, so a change needs another frame.
            if (hidden > 0) != (self.hidden_boards > 0) {
                app.redraw_at(app.now().instant);
            }
            self.hidden_boards = hidden;
        }
    }
}
