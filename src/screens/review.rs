//! Steps through a game while the solver judges its moves on another thread.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use curses_2048::coach::{Judgement, Review, Tip};
use curses_2048::rules::{Direction, Game, Position, SpawnRule};

use super::Next;
use super::dialogs::ask_for_new_game;
use super::help::about_review;
use super::motion::Speed;
use super::puzzles::puzzles;
use crate::app::bindings::{REVIEW_KEYS, ReviewAction, listed};
use crate::app::{App, Input, Leave};
use crate::player::Reviewed;
use crate::player::history::at_move;
use crate::session::Event;
use crate::view::review::ReviewScene;
use crate::view::review::list::MomentList;
use crate::view::review::move_page::MovePage;
use crate::view::review::one_move::{hidden_boards, move_display};
use crate::view::review::summary::{summary_display, summary_move};
use crate::view::style::Charset;
use crate::view::{Command, Palette};

/// How many moves Page Up and Page Down skip.
const LEAP: usize = 50;
/// How often the chart is redrawn while the moves are being judged.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
const COUNTS_AS_HINT: &str = "This counts as a hint, because the game is not over.";

struct ReviewScreen<'a> {
    game: &'a Game,
    /// Whether opening this review has marked the game as helped.
    counts_as_hint: bool,
    /// The page on show: 0 is the summary, and n is the nth turn.
    place: usize,
    /// The judgements so far. The rest come from the solver's thread, through `arriving`.
    judgements: Vec<Judgement>,
    arriving: Receiver<Judgement>,
    /// None until every move has been judged.
    review: Option<Review>,
    list: MomentList,
    /// Whether the screen is stepping through the moves by itself.
    is_running: bool,
    /// Whether the player has asked for the puzzles, which must wait for the review.
    wants_puzzles: bool,
    speed: Speed,
    /// How often Tab was pressed. It cycles through a move's boards when the window can't fit them all.
    board_turns: usize,
    /// How often the player has asked for the next move of a line of play.
    line_steps: usize,
    /// A message in reply to the last key, such as "No more moments."
    note: String,
}

/// The game that a player chooses to play after a review.
pub enum NextGame {
    Practice(Box<Position>, SpawnRule),
    /// A new game with the tutor, to practise this tip.
    Tutored(Option<Tip>),
}

/// Shows the review of a game, until the player goes back or chooses a game to play.
pub fn review(app: &mut App, game: &Game) -> Result<Option<NextGame>, Leave> {
    // Reviewing the game in play counts as a hint. The session ignores the hint if that game is over.
    let is_in_play = app.session.game().is_some_and(|latest| **latest == *game);
    let counts_as_hint = is_in_play && app.handle(Event::Hint);
    let record = game.record.clone();
    let effort = app.session.settings().chooser.effort;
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
        place: 0,
        judgements: Vec::new(),
        arriving,
        review: None,
        list: MomentList::default(),
        is_running: false,
        wants_puzzles: false,
        speed: Speed::default(),
        board_turns: 0,
        line_steps: 0,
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
                    return Ok(Some(NextGame::Practice(start, game.record.rule())));
                }
                Some(ReviewAction::NewGame) => {
                    let next_tip = screen.review.and_then(|review| review.next_tip);
                    return Ok(Some(NextGame::Tutored(next_tip.map(|next| next.tip))));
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
        Some(next_game) => {
            Ok(if start_next_game(app, next_game)? { Next::Play } else { Next::Back })
        }
        None => Ok(Next::Back),
    }
}

/// Starts the game. False if the player would rather keep the one in progress.
pub fn start_next_game(app: &mut App, next_game: NextGame) -> Result<bool, Leave> {
    match next_game {
        NextGame::Practice(start, rule) => Ok(app.handle(Event::Practise(start, rule))),
        NextGame::Tutored(tip) => {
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

    fn move_number(&self) -> u64 {
        self.game.record.start().moves + self.place as u64
    }

    /// The position that the first board on the screen shows.
    fn position_on_show(&self) -> Position {
        let number = match self.place {
            0 => summary_move(self.game, self.review.as_ref()),
            _ => self.move_number(),
        };
        *at_move(self.game, number.saturating_sub(1)).position()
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
        self.list = MomentList::of(&review);
        self.review = Some(review);
        self.note.clear();
    }

    /// The place of the next moment for Down, or of the previous one for Up. The summary comes first,
    /// then the listed moments, and then the smaller ones. If there is none, it says so and stays.
    fn next_moment(&mut self, direction: Direction) -> usize {
        if !self.is_done() {
            self.note = "The moments are known when the review is done.".into();
            return self.place;
        }
        let start = self.game.record.start().moves;
        let mut listed = vec![start];
        listed.extend(self.list.rows.iter().map(|row| row.move_number));
        let stops = [&listed[..], &self.list.smaller].concat();
        let here = self.move_number();
        let found = match (stops.iter().position(|&stop| stop == here), direction) {
            (Some(nth), Direction::Up) => stops.get(nth.saturating_sub(1)),
            (Some(nth), _) => stops.get(nth + 1),
            (None, Direction::Up) => listed.iter().rfind(|&&stop| stop < here),
            (None, _) => stops.iter().find(|&&stop| stop > here),
        };
        if found.is_none() {
            self.note = "No more moments.".into();
        }
        found.map_or(self.place, |number| (number - start) as usize)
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
                self.board_turns += 1;
                place
            }
            ReviewAction::StepLine => {
                self.line_steps += 1;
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
            self.place = place;
            self.line_steps = 0;
        }
    }

    fn show(&self, app: &mut App) {
        let note = if self.is_running {
            format!("Running at {} moves/s: + faster, - slower.", self.speed.moves_a_second())
        } else if self.note.is_empty() && self.counts_as_hint && self.place == 0 {
            COUNTS_AS_HINT.into()
        } else {
            self.note.clone()
        };
        app.show(|canvas, palette, session| {
            let game = self.game;
            let list = &self.list;
            let mut scene =
                ReviewScene { game, judgements: &self.judgements, list, note, keys: Vec::new() };
            // The ASCII form of the down arrow is `v`, which is also a key of the review.
            let down = if palette.charset == Charset::Ascii { "Down" } else { "↓" };
            if !list.rows.is_empty() {
                scene
                    .keys
                    .push(Command::new(down, if self.place == 0 { "moments" } else { "next" }));
            }
            if self.place > 0 || list.rows.is_empty() {
                scene.keys.push(Command::new("← →", "step"));
            }
            let commands =
                listed(REVIEW_KEYS, session.settings().keys, |action| self.lists(action));
            if self.place == 0 {
                scene.keys.extend(commands);
                return summary_display(canvas, palette, &scene, self.review.as_ref());
            }

            let mut page = self.move_page(palette);
            if !page.line.is_empty() {
                scene.keys.push(Command::new("b", "play the line"));
            }
            if let Some(step) = (self.line_steps % (page.line.len() + 1)).checked_sub(1) {
                page.boards.pop();
                page.boards.push(page.line.swap_remove(step));
            }
            let hidden = hidden_boards(game.board().size(), canvas.extent());
            if hidden > 0 {
                scene.keys.insert(0, Command::new("Tab", "boards"));
            }
            scene.keys.extend(commands);
            // If the window can't fit all three boards, the last ones are shown first.
            move_display(canvas, palette, &scene, &page, (hidden + self.board_turns) % (hidden + 1))
        });
    }

    /// Whether a command is listed at the bottom of the current page. The help page lists them all.
    fn lists(&self, action: ReviewAction) -> bool {
        match action {
            ReviewAction::Puzzles => {
                self.place == 0
                    && self.review.as_ref().is_some_and(|review| !review.puzzles.is_empty())
            }
            ReviewAction::NewGame => self.place == 0,
            ReviewAction::PlayFromHere => self.place > 0,
            ReviewAction::Help | ReviewAction::Back => true,
            _ => false,
        }
    }

    fn move_page(&self, palette: &Palette) -> MovePage {
        let number = self.move_number();
        let moment = self.review.as_ref().and_then(|review| review.moment_at(number));
        let moment = moment.filter(|moment| moment.shown.move_number == number);
        MovePage::of(palette, self.game, number, self.judgements.get(self.place - 1), moment)
    }
}
