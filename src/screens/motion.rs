//! How fast things move by themselves: autoplay, a review that runs, and sliding tiles.

use std::time::{Duration, Instant};

use curses_2048::rules::{Position, Turn};

use crate::player::Switch;
use crate::view::{LastMove, Phase};

const MOVES_A_SECOND: [u32; 8] = [1, 2, 5, 10, 20, 50, 200, 1000];
const SLIDE_TIME: Duration = Duration::from_millis(80);
const LANDING_TIME: Duration = Duration::from_millis(120);
const FRAME_TIME: Duration = Duration::from_millis(16);

/// An index into `MOVES_A_SECOND`.
#[derive(Clone, Copy)]
pub struct Speed(usize);

impl Default for Speed {
    fn default() -> Speed {
        Speed(3)
    }
}

impl Speed {
    pub fn faster(self) -> Speed {
        Speed((self.0 + 1).min(MOVES_A_SECOND.len() - 1))
    }

    pub fn slower(self) -> Speed {
        Speed(self.0.saturating_sub(1))
    }

    pub fn moves_a_second(self) -> u32 {
        MOVES_A_SECOND[self.0]
    }

    pub fn interval(self) -> Duration {
        Duration::from_secs(1) / self.moves_a_second()
    }
}

/// The animation of the latest move. The game's state has already changed; only the drawing takes time.
pub struct Motion {
    pub before: Position,
    turn: Turn,
    /// None if the move is not animated.
    started_at: Option<Instant>,
    is_cut_short: bool,
}

impl Motion {
    /// `time_to_next` is how soon another move is due. If that is too soon to finish sliding, nothing slides.
    pub fn new(
        before: Position,
        turn: Turn,
        animation: Switch,
        time_to_next: Option<Duration>,
        now: Instant,
    ) -> Motion {
        let slides = animation == Switch::On && time_to_next.is_none_or(|time| time >= SLIDE_TIME);
        Motion {
            before,
            turn,
            started_at: if slides { Some(now) } else { None },
            is_cut_short: false,
        }
    }

    pub fn cut_short(&mut self) {
        self.is_cut_short = true;
    }

    /// The picture now, and when it next changes.
    pub fn frame(&self, now: Instant) -> (LastMove, Option<Instant>) {
        let (phase, next_change) = match self.started_at {
            None => (Phase::Still, None),
            Some(_) if self.is_cut_short => (Phase::Settled, None),
            Some(start) if now < start + SLIDE_TIME => {
                // The first frame is already a step along, so that a key shows its effect at once.
                let progress = (now - start + FRAME_TIME).div_duration_f32(SLIDE_TIME + FRAME_TIME);
                (Phase::Sliding(progress), Some((now + FRAME_TIME).min(start + SLIDE_TIME)))
            }
            Some(start) if now < start + SLIDE_TIME + LANDING_TIME => {
                (Phase::Landing, Some(start + SLIDE_TIME + LANDING_TIME))
            }
            Some(_) => (Phase::Settled, None),
        };
        let Turn { direction, spawn, .. } = self.turn;
        (LastMove { before: self.before.board, direction, spawn, phase }, next_change)
    }
}
