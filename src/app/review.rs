//! The review of a game: its summary, and the board of each costly move.

use std::time::Instant;

use curses_2048::rules::{Direction, Game};
use curses_2048::solver::{self, Effort, Review};

use super::bindings::{Action, MENU_KEYS, MISTAKE_KEYS, action_for, step};
use super::scene::scene;
use super::screen::Next;
use super::{Now, Session};
use crate::term::Key;
use crate::view::canvas::Canvas;
use crate::view::{Layout, Palette, TooSmall, game_display, page_display, review_page};

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    List,
    Board,
}

pub struct Reviewing {
    game: Game,
    review: Review,
    /// Few enough that a key never waits for them.
    turns_a_tick: usize,
    choice: usize,
    view: View,
}

impl Reviewing {
    pub fn new(game: &Game, session: &Session) -> Reviewing {
        let effort = session.settings.chooser.effort;
        let review = Review::new(game.record.clone(), effort);
        let turns_a_tick = if effort == Effort::Deep { 2 } else { 15 };
        Reviewing { game: game.clone(), review, turns_a_tick, choice: 0, view: View::List }
    }
}

pub fn key(state: &mut Reviewing, key: Key) -> Next {
    let count = if state.review.is_done() { state.review.mistakes().len() } else { 0 };
    match (action_for(MENU_KEYS, key), state.view) {
        (Some(Action::Move(way @ (Direction::Up | Direction::Down))), _) => {
            state.choice = step(state.choice, way, count)
        }
        (Some(Action::Choose), View::List) if count > 0 => state.view = View::Board,
        (Some(Action::Back | Action::Choose), View::Board) => state.view = View::List,
        (Some(Action::Back), View::List) => return Next::Back,
        _ => {}
    }
    Next::Stay
}

pub fn tick(state: &mut Reviewing) {
    if solver::is_ready(state.game.board().size()) {
        (0..state.turns_a_tick).for_each(|_| state.review.step());
    }
}

pub fn wake_at(state: &Reviewing, now: Now) -> Option<Instant> {
    match state.view {
        View::List => (!state.review.is_done()).then_some(now.instant),
        View::Board => Some(now.next_second()),
    }
}

pub fn draw(
    state: &Reviewing,
    canvas: &mut Canvas,
    palette: &Palette,
    session: &Session,
    now: Now,
) -> Result<(), TooSmall> {
    let mistakes = state.review.mistakes();
    let Some(mistake) = mistakes.get(state.choice).filter(|_| state.view == View::Board) else {
        return page_display(canvas, palette, &review_page(palette, &state.review, state.choice));
    };
    let mut scene = scene(session, &state.game, MISTAKE_KEYS, |_| true, now);
    scene.position = mistake.before;
    scene.pointer = Some(mistake.best);
    scene.activity = [
        format!("Mistake {} of {}", state.choice + 1, mistakes.len()),
        format!("Cost: {:.0}", mistake.cost),
    ];
    scene.message = format!(
        "Move {}: you played {}; {} was better.",
        mistake.move_number(),
        mistake.played,
        mistake.best
    );
    game_display(canvas, palette, Layout::Centred, &scene).map(drop)
}
