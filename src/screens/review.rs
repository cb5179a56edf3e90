//! Steps through a game while the solver judges its moves on another thread.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use curses_2048::coach::{Judgement, Review, Tip};
use curses_2048::rules::{Direction, Game, Position, Record, SpawnRule};

use super::Next;
use super::dialogs::ask_for_new_game;
use super::help::about_review;
use super::motion::Speed;
use super::puzzles::puzzles;
use crate::app::bindings::{REVIEW_KEYS, ReviewAction, listed};
use crate::app::{App, Input, Leave};
use crate::player::Reviewed;
use crate::session::Event;
use crate::view::Command;
use crate::view::review::one_move::{ShownTurn, move_sheet};
use crate::view::review::sheet::{BoardPager, sheet_display};
use crate::view::review::summary::summary_sheet;

/// How many moves Page Up and Page Down skip.
const LEAP: usize = 50;
/// How often the chart is redrawn while the moves are being judged.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
const NEXT_STEP: &str = "Next step: n turns on a tutor that stops your mistakes, in a new game.";
const COUNTS_AS_HINT: &str = "This counts as a hint, because the game is not over.";

struct ReviewScreen<'a> {
    game: &'a Game,
    /// Whether opening this review has marked the game as helped.
    counts_as_hint: bool,
    /// A copy of the game's record, in which to look up the positions around `place`.
    record: Record,
    /// 0 is the summary, and n is the nth turn.
    place: usize,
    /// The judgements so far. The rest come from the solver's thread, through `arriving`.
    judgements: Vec<Judgement>,
    arriving: Receiver<Judgement>,
    /// None until every move has been judged.
    review: Option<Review>,
    /// Whether the screen is stepping through the moves by itself.
    is_running: bool,
    /// Whether the player has asked for the puzzles, which must wait for the review.
    wants_puzzles: bool,
    speed: Speed,
    pager: BoardPager,
    /// An answer to the last key.
    note: String,
}

/// The game that a player chooses to play after a review.
pub enum Sequel {
    Practice(Box<Position>, SpawnRule),
    /// A new game with the tutor, to practise this tip.
    Tutored(Option<Tip>),
}

/// Shows the review of a game, until the player goes back or chooses a game to play.
pub fn review(app: &mut App, game: &Game) -> Result<Option<Sequel>, Leave> {
    // The session accepts a hint only if its game can still be played.
    let is_in_play = app.session.game().is_some_and(|latest| **latest == *game);
    let counts_as_hint = is_in_play && app.handle(Event::Hint);
    let (record, effort) = (game.record.clone(), app.session.settings().chooser.effort);
    let arriving = app.send_to_worker(move |sender| {
        for judgement in Judgement::of_each(record, effort) {
            // Sending fails once the player has closed the review.
            if sender.send(judgement).is_err() {
                return;
            }
        }
    });
    let mut screen = ReviewScreen {
        game,
        counts_as_hint,
        record: game.record.clone(),
        place: 0,
        judgements: Vec::new(),
        arriving,
        review: None,
        is_running: false,
        wants_puzzles: false,
        speed: Speed::default(),
        pager: BoardPager::default(),
        note: String::new(),
    };
    loop {
        screen.collect_judgements(app);
        if let (true, Some(review)) = (screen.wants_puzzles, &screen.review) {
            screen.note = puzzles(app, review)?;
            (screen.wants_puzzles, screen.is_running) = (false, false);
            screen.go_to(0);
        }
        screen.show(app);
        let timeout = if screen.is_running { Some(screen.speed.interval()) } else { None };
        let input = app.wait(timeout)?;
        if let Input::Key(_) = input {
            app.notices.clear();
        }
        match input {
            Input::Key(key) => match app.action(REVIEW_KEYS, key) {
                Some(ReviewAction::Back) => return Ok(None),
                Some(ReviewAction::PlayFromHere) if screen.wants_puzzles => {}
                Some(ReviewAction::PlayFromHere) => {
                    let start = Box::new(screen.position_on_show());
                    return Ok(Some(Sequel::Practice(start, game.record.rule())));
                }
                Some(ReviewAction::NewGame) => {
                    let next_tip = screen.review.and_then(|review| review.next_tip);
                    return Ok(Some(Sequel::Tutored(next_tip.map(|next| next.tip))));
                }
                Some(ReviewAction::Help) => about_review(app)?,
                Some(ReviewAction::Puzzles) => {
                    screen.wants_puzzles = true;
                    screen.note = "The puzzles start when the review is done.".into();
                }
                action => screen.act(action),
            },
            Input::Timeout if screen.place == screen.length() => screen.is_running = false,
            Input::Timeout => screen.go_to(screen.place + 1),
            Input::Paste(_) => screen.note = "The paste was ignored.".into(),
            Input::Redraw => {}
        }
    }
}

/// Reviews a game, and starts the game that the player chooses there, if any.
pub(super) fn review_and_play(app: &mut App, game: &Game) -> Result<Next, Leave> {
    match review(app, game)? {
        Some(sequel) => Ok(if start_sequel(app, sequel)? { Next::Play } else { Next::Back }),
        None => Ok(Next::Back),
    }
}

/// Starts the game. False if the player would rather keep the one in progress.
pub fn start_sequel(app: &mut App, sequel: Sequel) -> Result<bool, Leave> {
    match sequel {
        Sequel::Practice(start, rule) => Ok(app.handle(Event::Practise(start, rule))),
        Sequel::Tutored(tip) => {
            let has_started = ask_for_new_game(app)? == Next::Play;
            if has_started {
                app.session.start_tutor(tip);
            }
            Ok(has_started)
        }
    }
}

impl ReviewScreen<'_> {
    fn length(&self) -> usize {
        self.game.record.played().len()
    }

    /// The position that the first board on the screen shows.
    fn position_on_show(&mut self) -> Position {
        let place = match (self.place, self.review.as_ref().and_then(Review::key_move)) {
            (0, Some((key_move, _))) => self.place_of(key_move),
            (place, _) => place,
        };
        self.record.seek(place.saturating_sub(1));
        *self.record.position()
    }

    fn is_done(&self) -> bool {
        self.review.is_some()
    }

    /// Takes in the judgements that have arrived. After the last one, it works out the review.
    fn collect_judgements(&mut self, app: &mut App) {
        if self.is_done() {
            return;
        }
        self.judgements.extend(self.arriving.try_iter());
        if self.judgements.len() < self.length() {
            app.redraw_at(app.now().instant + PROGRESS_INTERVAL);
            return;
        }
        let review = Review::of(self.game, &self.judgements);
        let reviewed = Reviewed::of(self.game, &self.judgements, review.sums.accuracy());
        app.session.note_review(self.game.id, reviewed);
        self.review = Some(review);
        self.note.clear();
    }

    fn place_of(&self, judgement: &Judgement) -> usize {
        (judgement.move_number - self.record.start().moves) as usize
    }

    /// The place of the next moment for Down, or of the previous one for Up. If there is none, it
    /// says so and gives the current place.
    fn next_moment(&mut self, direction: Direction) -> usize {
        let Some(review) = &self.review else {
            self.note = "The moments are known when the review is done.".into();
            return self.place;
        };
        let mut stops = review.moments.iter().map(|moment| self.place_of(&moment.shown));
        let (found, side) = match direction {
            Direction::Up => (stops.rfind(|&stop| stop < self.place), "earlier"),
            _ => (stops.find(|&stop| stop > self.place), "later"),
        };
        if found.is_none() {
            self.note = format!("No {side} moment.");
        }
        found.unwrap_or(self.place)
    }

    fn act(&mut self, action: Option<ReviewAction>) {
        let was_running = self.is_running;
        (self.is_running, self.wants_puzzles) = (false, false);
        self.note.clear();
        let Some(action) = action else { return };
        let place = self.place;
        let new_place = match action {
            ReviewAction::Move(Direction::Left) => place.saturating_sub(1),
            ReviewAction::Move(Direction::Right) => place + 1,
            ReviewAction::Move(direction) => self.next_moment(direction),
            ReviewAction::LeapBack => place.saturating_sub(LEAP),
            ReviewAction::LeapForward => place + LEAP,
            ReviewAction::First | ReviewAction::Summary => 0,
            ReviewAction::Last => self.length(),
            ReviewAction::OtherBoard => {
                self.pager.turn();
                place
            }
            ReviewAction::StepLine => {
                self.pager.line_steps += 1;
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
            | ReviewAction::NewGame
            | ReviewAction::Puzzles
            | ReviewAction::Help
            | ReviewAction::Back => place,
        };
        self.go_to(new_place.min(self.length()));
    }

    fn go_to(&mut self, place: usize) {
        if place != self.place {
            (self.place, self.pager.line_steps) = (place, 0);
        }
    }

    fn show(&mut self, app: &mut App) {
        let before = self.position_on_show();
        self.record.seek(self.place);
        let after = *self.record.position();
        let turn = self.place.checked_sub(1).map(|nth| ShownTurn { nth, before, after });
        let mut note = self.note.clone();
        if self.is_running {
            note =
                format!("Running at {} moves/s: + faster, - slower.", self.speed.moves_a_second());
        } else if note.is_empty() && self.counts_as_hint && turn.is_none() {
            note = COUNTS_AS_HINT.into();
        } else if note.is_empty() && self.is_done() && turn.is_none() {
            note = NEXT_STEP.into();
        }
        let mut keys = vec![Command::new("↓", "moments")];
        keys.extend(turn.as_ref().map(|_| Command::new("← →", "step")));
        // The help page lists the others.
        let is_main = |action| match action {
            ReviewAction::NewGame => turn.is_none(),
            ReviewAction::Summary | ReviewAction::Autoplay => false,
            _ => true,
        };
        keys.extend(listed(REVIEW_KEYS, app.session.settings().keys, is_main));
        let review = self.review.as_ref();
        app.show(|canvas, palette, _| {
            let mut sheet = match &turn {
                Some(turn) => move_sheet(palette, self.game, &self.judgements, review, turn),
                None => summary_sheet(palette, self.game, &self.judgements, review),
            };
            sheet.note = note;
            sheet_display(canvas, palette, sheet, &mut self.pager, &keys)
        });
    }
}
