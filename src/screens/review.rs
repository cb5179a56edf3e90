//! Steps through a game while the solver judges its moves on another thread.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use curses_2048::rules::{Direction, Game, Position, Record};
use curses_2048::solver::{Review, Verdict};

use super::Next;
use super::motion::Speed;
use crate::app::bindings::{REVIEW_KEYS, ReviewAction, listed};
use crate::app::{App, Input, Leave};
use crate::player::{Reviewed, downfall, history};
use crate::session::Event;
use crate::view::Command;
use crate::view::review::{ReviewScene, review_display};

const LEAP: usize = 50;
/// How often the chart grows while the review is under way.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// Where only one board fits, the first shown is the last of the three.
const FIRST_BOARD: usize = 2;

struct Reviewing<'a> {
    game: &'a Game,
    /// A copy of the game's record, which moves with `place`.
    record: Record,
    /// 0 is the summary, and n is the nth turn.
    place: usize,
    verdicts: Vec<Verdict>,
    arriving: Receiver<Verdict>,
    /// Whether the game runs by itself.
    is_running: bool,
    speed: Speed,
    board_choice: usize,
    hidden_boards: usize,
    note: String,
}

/// Returns the position to play from, if the player chooses one.
pub fn review(app: &mut App, game: &Game) -> Result<Option<Position>, Leave> {
    let mut review = Review::new(game.record.clone(), app.session.settings().chooser.effort);
    let arriving = app.send_to_worker(move |sender| {
        while !review.is_done() {
            review.step();
            let verdict = review.verdicts().last().expect("a step gives a verdict");
            // The screen has closed.
            if sender.send(verdict.clone()).is_err() {
                return;
            }
        }
    });
    let mut state = Reviewing {
        game,
        record: game.record.clone(),
        place: 0,
        verdicts: Vec::new(),
        arriving,
        is_running: false,
        speed: Speed::default(),
        board_choice: FIRST_BOARD,
        hidden_boards: 0,
        note: String::new(),
    };
    loop {
        state.collect_verdicts(app);
        state.show(app);
        let timeout = if state.is_running { Some(state.speed.interval()) } else { None };
        let input = app.wait(timeout)?;
        if let Input::Key(_) = input {
            app.notices.clear();
        }
        match input {
            Input::Key(key) => match app.action(REVIEW_KEYS, key) {
                Some(ReviewAction::Back) => return Ok(None),
                Some(ReviewAction::PlayFromHere) => return Ok(Some(state.position_before())),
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

    fn collect_verdicts(&mut self, app: &mut App) {
        if self.verdicts.len() == self.length() {
            return;
        }
        self.verdicts.extend(self.arriving.try_iter());
        if self.verdicts.len() < self.length() {
            app.redraw_at(app.now().instant + PROGRESS_INTERVAL);
            return;
        }
        let mut reviewed = Reviewed::default();
        for verdict in self.verdicts.iter().filter(|verdict| !history::is_automatic(&verdict.turn))
        {
            reviewed.judged += 1;
            reviewed.blamed += u32::from(verdict.mistake.is_some());
        }
        if reviewed.judged > 0 {
            app.session.note_review(self.game.id, reviewed);
        }
    }

    /// The places that up and down jump to: each blamed move, and the one that lost the game.
    fn stops(&self) -> Vec<usize> {
        let mut stops = Vec::new();
        for (nth, verdict) in self.verdicts.iter().enumerate() {
            if verdict.mistake.is_some() {
                stops.push(nth + 1);
            }
        }
        stops.extend(self.losing_place());
        stops
    }

    fn losing_place(&self) -> Option<usize> {
        if self.verdicts.len() < self.length() {
            return None;
        }
        downfall(self.game, &self.verdicts).map(|downfall| downfall.turn() + 1)
    }

    fn act(&mut self, action: Option<ReviewAction>) {
        let was_running = self.is_running;
        self.is_running = false;
        self.note.clear();
        let Some(action) = action else { return };
        let (place, stops) = (self.place, self.stops().into_iter());
        let (leap_back, leap_forward) = (place.saturating_sub(LEAP), place + LEAP);
        let new_place = match action {
            ReviewAction::Move(Direction::Left) => place.saturating_sub(1),
            ReviewAction::Move(Direction::Right) => place + 1,
            ReviewAction::Move(Direction::Up) => {
                stops.filter(|&stop| stop < place).max().unwrap_or(leap_back)
            }
            ReviewAction::Move(Direction::Down) => {
                stops.filter(|&stop| stop > place).min().unwrap_or(leap_forward)
            }
            ReviewAction::LeapBack => leap_back,
            ReviewAction::LeapForward => leap_forward,
            ReviewAction::First => 0,
            ReviewAction::Last => self.length(),
            ReviewAction::Summary if place == 0 => self.losing_place().unwrap_or(0),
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
            ReviewAction::PlayFromHere | ReviewAction::Back => place,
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
        let arrows = if self.stops().is_empty() { "leap" } else { "mistakes" };
        let mut keys = vec![Command::new("← →", "step"), Command::new("↑ ↓", arrows)];
        keys.extend(listed(REVIEW_KEYS, app.session.settings().keys, |action| match action {
            ReviewAction::OtherBoard => self.hidden_boards > 0,
            ReviewAction::Summary => self.place > 0 && self.hidden_boards == 0,
            _ => true,
        }));
        let scene = ReviewScene {
            game: self.game,
            verdicts: &self.verdicts,
            turn: self.place.checked_sub(1).map(|nth| (nth, before)),
            position: *self.record.position(),
            board_choice: self.board_choice,
            note,
            keys,
        };
        let hidden = app.show(|canvas, palette, _| review_display(canvas, palette, &scene));
        if let Some(hidden) = hidden {
            // The list of keys depends on this, so a change needs another frame.
            if (hidden > 0) != (self.hidden_boards > 0) {
                app.redraw_at(app.now().instant);
            }
            self.hidden_boards = hidden;
        }
    }
}
