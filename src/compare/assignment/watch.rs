//! Watches the screen after a key. No single look can be trusted, since it may catch a frame half
//! drawn. So everything that was shown is kept, with how long it was shown.

use std::time::{Duration, Instant};

use super::discovery::Interface;
use super::layout::scores;
use super::observation::{Frame, News, Shown, Step};
use super::words::{Says, Words, meaning, words_on};
use crate::compare::emulator::{Emulator, LONGEST_POLL, Rows};
use crate::compare::stop::Stop;

/// A screen that has shown nothing new for this long has shown all that it will.
const SETTLING_TIME: Duration = Duration::from_millis(1500);
const LONGEST_WATCH: Duration = Duration::from_secs(6);

/// `usual_words` are those that the game shows while it goes on.
pub fn read_frame(rows: &Rows, interface: &Interface, usual_words: &Words) -> Frame {
    let score = scores(rows).into_iter().find(|(label, _)| Some(*label) == interface.score);
    let new_words = &words_on(rows) - usual_words;
    let news = match meaning(&new_words) {
        Some(Says::Won | Says::Lost | Says::Over) => News::Ending,
        _ if new_words.is_empty() => News::None,
        // Praise alone is no ending: it may be for a high score.
        _ => News::Other,
    };
    Frame { cells: interface.grid.read(rows), score: score.map(|(_, score)| score), news }
}

/// Fills in the step's frames and its result. `time_to_believe` says how long a frame must be
/// shown to be taken as the result at once, or gives none if that frame is not the one waited for.
pub fn watch(
    terminal: &mut Emulator,
    step: &mut Step,
    read: impl Fn(&Rows) -> Frame,
    time_to_believe: impl Fn(&Frame) -> Option<Duration>,
) -> Result<(), Stop> {
    step.result = read(terminal.rows());
    step.frames = vec![Shown { frame: step.result, time: Duration::ZERO }];
    let mut current = 0;
    let (started_at, mut wait) = (Instant::now(), Duration::ZERO);
    let (mut last_tick, mut last_new_frame) = (Duration::ZERO, Duration::ZERO);
    while last_tick < (last_new_frame + SETTLING_TIME).min(LONGEST_WATCH) {
        let has_drawn = terminal.poll(wait)?;
        let now = terminal.looked_at.saturating_duration_since(started_at).max(last_tick);
        step.frames[current].time += now - last_tick;
        last_tick = now;
        if has_drawn {
            step.result = read(terminal.rows());
            let known = step.frames.iter().position(|shown| shown.frame == step.result);
            current = known.unwrap_or(step.frames.len());
            if known.is_none() {
                step.frames.push(Shown { frame: step.result, time: Duration::ZERO });
                last_new_frame = now;
            }
        }
        let time_shown = step.frames[current].time;
        wait = match time_to_believe(&step.result) {
            Some(time) if time_shown >= time => return Ok(()),
            Some(time) => time - time_shown,
            None => LONGEST_POLL,
        };
    }
    if let Some(longest) = step.frames.iter().max_by_key(|shown| shown.time) {
        step.result = longest.frame;
    }
    step.is_settled = true;
    Ok(())
}
