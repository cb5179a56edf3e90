//! How fast things move by themselves: autoplay, replay and sliding tiles.

use std::time::{Duration, Instant};

use curses_2048::rules::{Position, Score, Turn};

use super::bindings::Action;
use crate::player::Animation;
use crate::view::{LastMove, Scene};

const MOVES_A_SECOND: [u32; 8] = [1, 2, 5, 10, 20, 50, 200, 1000];
const SLIDE_TIME: Duration = Duration::from_millis(80);
const FRAME_TIME: Duration = Duration::from_millis(16);

/// A place in `MOVES_A_SECOND`.
#[derive(Clone, Copy)]
pub struct Speed(usize);

impl Default for Speed {
    fn default() -> Speed {
        Speed(3)
    }
}

impl Speed {
    pub fn adjust(&mut self, action: Action) {
        self.0 = match action {
            Action::Faster => (self.0 + 1).min(MOVES_A_SECOND.len() - 1),
            _ => self.0.saturating_sub(1),
        };
    }

    pub fn moves_a_second(self) -> u32 {
        MOVES_A_SECOND[self.0]
    }

    pub fn interval(self) -> Duration {
        Duration::from_secs(1) / self.moves_a_second()
    }
}

/// The move just made. The game is already past it; only its picture takes time.
pub struct Motion {
    before: Position,
    pub turn: Turn,
    slide_ends: Option<Instant>,
}

impl Motion {
    /// `time_to_next` is how soon another move is due. Tiles don't start a slide they can't finish.
    pub fn new(
        before: Position,
        turn: Turn,
        animation: Animation,
        time_to_next: Option<Duration>,
        now: Instant,
    ) -> Motion {
        let slides =
            animation == Animation::On && time_to_next.is_none_or(|time| time >= SLIDE_TIME);
        Motion { before, turn, slide_ends: slides.then(|| now + SLIDE_TIME) }
    }

    pub fn cut_short(&mut self) {
        self.slide_ends = None;
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        self.slide_ends.filter(|&end| now < end).map(|end| end.min(now + FRAME_TIME))
    }

    pub fn show(&self, scene: &mut Scene, now: Instant) {
        let left = self.slide_ends.map_or(Duration::ZERO, |end| end.saturating_duration_since(now));
        // The first frame is already a step along, so that a key shows its effect at once.
        let progress = 1.0 - left.div_duration_f32(SLIDE_TIME + FRAME_TIME);
        let Turn { direction, spawn, .. } = self.turn;
        scene.last_move = Some(LastMove { before: self.before.board, direction, spawn, progress });
        scene.gain = Score(scene.position.score.0.saturating_sub(self.before.score.0));
    }
}
