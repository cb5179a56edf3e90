//! Watches the screen after a key. No single look can be trusted, since it may catch a frame half
//! drawn, so this keeps everything that was shown, and for how long.

use std::time::Duration;

use super::discovery::Interface;
use super::layout::scores;
use super::words::{Says, Words, meaning, words_on};
use crate::compare::cells::Cells;
use crate::compare::terminal::{Clock, Rows, Stop, Terminal};

/// A screen that has shown nothing new for this long has shown all that it will.
pub const TIMEOUT: Duration = Duration::from_millis(1500);

/// What one look at the screen finds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub cells: Option<Cells>,
    pub score: Option<i64>,
    /// What the words that a game does not usually show have to say.
    pub says: Option<Says>,
}

impl Frame {
    pub fn read(rows: &Rows, interface: &Interface, usual_words: &Words) -> Frame {
        let score = scores(rows).into_iter().find(|(label, _)| Some(*label) == interface.score);
        Frame {
            cells: interface.grid.read(rows),
            score: score.map(|(_, score)| score),
            says: meaning(&(&words_on(rows) - usual_words)),
        }
    }
}

pub struct Watch {
    /// Each different frame in order, with the time for which it was shown in all.
    pub frames: Vec<(Frame, Duration)>,
    /// The frame that was waited for, or else the one that was shown longest.
    pub result: Frame,
    /// The program's exit ends a watch, since that may be how its game ends.
    pub exit: Option<Stop>,
}

impl Watch {
    pub fn boards(&self) -> impl Iterator<Item = Cells> {
        self.frames.iter().filter_map(|(frame, _)| frame.cells)
    }
}

/// `accepts` gives the time for which a frame must stay to be the result, or none if it can't be.
pub fn watch(
    terminal: &mut Terminal,
    read: impl Fn(&Rows) -> Frame,
    accepts: impl Fn(&Frame) -> Option<Duration>,
) -> Result<Watch, Stop> {
    let mut frames = vec![(read(&terminal.rows()), Duration::ZERO)];
    let (mut current, mut exit) = (0, None);
    let mut clock = Clock::start();
    let (mut last_tick, mut last_news) = (Duration::ZERO, Duration::ZERO);
    while exit.is_none() && last_tick < (last_news + TIMEOUT).min(4 * TIMEOUT) {
        let has_drawn = match terminal.poll() {
            Ok(has_drawn) => has_drawn,
            Err(stop @ Stop::Ended(..)) if !stop.is_crash_or_hang() => {
                exit = Some(stop);
                false
            }
            Err(stop) => return Err(stop),
        };
        let now = clock.tick();
        frames[current].1 += now - last_tick;
        last_tick = now;
        if has_drawn {
            let frame = read(&terminal.rows());
            current = frames.iter().position(|(seen, _)| *seen == frame).unwrap_or(frames.len());
            if current == frames.len() {
                frames.push((frame, Duration::ZERO));
                last_news = now;
            }
        }
        let (frame, shown_for) = frames[current];
        if accepts(&frame).is_some_and(|time| shown_for >= time) {
            return Ok(Watch { frames, result: frame, exit });
        }
    }
    let longest =
        frames.iter().max_by_key(|(_, time)| *time).map_or(frames[0].0, |(frame, _)| *frame);
    let result = if exit.is_some() { frames[current].0 } else { longest };
    Ok(Watch { frames, result, exit })
}
