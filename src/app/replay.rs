//! Steps and plays through a copy of a saved game.

use std::time::Instant;

use curses_2048::rules::{Direction, Game, Mover};

use super::bindings::{Action, REPLAY_KEYS, action_for};
use super::pace::Motion;
use super::review::Reviewing;
use super::scene::scene;
use super::screen::{Next, Screen};
use super::{Now, Session};
use crate::term::Key;
use crate::view::canvas::Canvas;
use crate::view::{Layout, Palette, TooSmall, game_display};

const LEAP: usize = 50;

pub struct Replay {
    game: Game,
    /// The turns that were played. Those that the player took back are not part of the game.
    length: usize,
    /// When the next turn is due, while the replay is playing.
    due: Option<Instant>,
    motion: Option<Motion>,
}

impl Replay {
    pub fn new(mut game: Game) -> Replay {
        let length = game.record.played().len();
        game.record.seek(0);
        Replay { game, length, due: None, motion: None }
    }

    fn place(&self) -> usize {
        self.game.record.played().len()
    }

    fn go_to(&mut self, place: usize) {
        self.game.record.seek(place.min(self.length));
        self.motion = None;
    }

    fn step_forward(&mut self, session: &Session, now: Now) {
        let before = *self.game.position();
        if self.place() < self.length {
            let time_to_next = self.due.map(|_| session.speed.interval());
            let motion = |turn| {
                Motion::new(before, turn, session.settings.animation, time_to_next, now.instant)
            };
            self.motion = self.game.redo().map(motion);
        }
    }
}

pub fn key(replay: &mut Replay, session: &mut Session, key: Key, now: Now) -> Next {
    let (place, due) = (replay.place(), replay.due.take());
    replay.motion.iter_mut().for_each(Motion::cut_short);
    match action_for(REPLAY_KEYS, key) {
        Some(Action::Move(Direction::Right)) => replay.step_forward(session, now),
        Some(Action::Move(Direction::Left)) => replay.go_to(place.saturating_sub(1)),
        Some(Action::Move(Direction::Down)) => replay.go_to(place + LEAP),
        Some(Action::Move(Direction::Up)) => replay.go_to(place.saturating_sub(LEAP)),
        Some(Action::First) => replay.go_to(0),
        Some(Action::Last) => replay.go_to(replay.length),
        Some(Action::Autoplay) if due.is_none() => {
            replay.go_to(if place == replay.length { 0 } else { place });
            replay.due = Some(now.instant);
        }
        Some(action @ (Action::Faster | Action::Slower)) => {
            session.speed.adjust(action);
            replay.due = due.map(|due| due.min(now.instant + session.speed.interval()));
        }
        Some(Action::Review) => {
            let mut whole = replay.game.clone();
            whole.record.seek(replay.length);
            return Next::Open(Screen::Review(Box::new(Reviewing::new(&whole, session))));
        }
        Some(Action::Back) => return Next::Quit,
        _ => {}
    }
    Next::Stay
}

pub fn tick(replay: &mut Replay, session: &Session, now: Now) {
    if replay.due.is_some_and(|due| due <= now.instant) {
        replay.step_forward(session, now);
        replay.due =
            (replay.place() < replay.length).then(|| now.instant + session.speed.interval());
    }
}

pub fn wake_at(replay: &Replay, now: Now) -> Instant {
    let frame = replay.motion.as_ref().and_then(|motion| motion.next_frame(now.instant));
    replay.due.into_iter().chain(frame).fold(now.next_second(), Instant::min)
}

pub fn draw(
    replay: &Replay,
    canvas: &mut Canvas,
    palette: &Palette,
    session: &Session,
    now: Now,
) -> Result<(), TooSmall> {
    let is_valid = |action| match action {
        Action::Move(Direction::Left | Direction::Up) | Action::First => replay.place() > 0,
        Action::Move(_) | Action::Last => replay.place() < replay.length,
        _ => true,
    };
    let mut scene = scene(session, &replay.game, REPLAY_KEYS, is_valid, now);
    if let Some(motion) = &replay.motion {
        motion.show(&mut scene, now.instant);
    }
    let state = if replay.due.is_some() { "Playing" } else { "Speed" };
    scene.activity[0] = format!("{state}: {} moves/s", session.speed.moves_a_second());
    let last_number = replay.game.record.start().moves.saturating_add(replay.length as u64);
    scene.message = format!("Replay: move {} of {last_number}", scene.position.moves);
    if let Some(turn) = replay.game.record.played().last() {
        let by =
            if turn.mover == Mover::Player { String::new() } else { format!(" ({})", turn.mover) };
        scene.message += &format!(", {}{by}", turn.direction);
    }
    game_display(canvas, palette, Layout::Centred, &scene).map(drop)
}
