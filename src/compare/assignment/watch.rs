//! Watches the screen of one launch. No single look can be trusted, since it may catch a frame half
//! drawn. So everything that was shown is kept, with how long it was shown.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use curses_2048::rules::Direction;

use super::context::Context;
use super::discovery::Interface;
use super::layout::scores;
use super::message::Message;
use super::navigation::{Item, is_menu};
use super::observation::{Frame, NewText, Shown, Step};
use crate::compare::emulator::{Emulator, LONGEST_POLL, Rows};
use crate::compare::stop::Stop;

/// A screen that has shown nothing new for this long has shown all that it will.
const SETTLING_TIME: Duration = Duration::from_millis(1500);
const LONGEST_WATCH: Duration = Duration::from_secs(6);
/// An unexpected screen must be seen for this long. A few looks, far apart, may all catch it half drawn.
const LEAST_TIME_SEEN: Duration = Duration::from_millis(750);

pub struct Watcher<'a> {
    pub context: &'a Context<'a>,
    pub terminal: Emulator,
    /// The screen before the last move.
    last_game_rows: Rows,
    /// Rows shown before the last move key. They join the `UsualText` once that key has moved the tiles.
    rows_before_key: HashSet<Vec<char>>,
}

impl<'a> Watcher<'a> {
    pub fn new(context: &'a Context, terminal: Emulator) -> Watcher<'a> {
        Watcher { context, terminal, last_game_rows: Rows::new(), rows_before_key: HashSet::new() }
    }

    pub fn read(&self) -> Frame {
        let rows = self.terminal.rows();
        let interface = self.context.interface;
        let score = scores(rows).into_iter().find(|(label, _)| Some(*label) == interface.score);
        let message = self.read_message();
        let new_text = if message.meaning().is_some() {
            NewText::Ending
        } else if message.is_empty() {
            NewText::None
        } else {
            NewText::Other
        };
        Frame { cells: interface.grid.read(rows), score: score.map(|(_, score)| score), new_text }
    }

    fn read_message(&self) -> Message {
        Message::read(self.terminal.rows(), &self.last_game_rows, &self.context.usual_text())
    }

    /// Saves the screen in `last_game_rows`, unless it has a new message about a win or a loss.
    pub fn note_game_screen(&mut self) {
        if self.read_message().meaning().is_none() {
            self.last_game_rows = self.terminal.rows().clone();
        }
    }

    /// Types a move's key, and waits out the program's lag.
    pub fn press_move(&mut self, direction: Direction) -> Result<(), Stop> {
        self.rows_before_key.extend(self.terminal.take_rows_shown());
        let Interface { grid, lag, profile, .. } = self.context.interface;
        let before = grid.read(self.terminal.rows());
        self.terminal.press(profile.keys.get(direction))?;
        self.terminal.wait_until(*lag, |terminal| grid.read(terminal.rows()) != before)?;
        Ok(())
    }

    /// Call this when a key has moved the tiles. Text shown before that key was then no win or loss message.
    pub fn note_game_went_on(&mut self) {
        self.context.usual_text().add(&self.rows_before_key);
        self.rows_before_key.clear();
    }

    /// Call this on leaving a game. The latest text may announce an ending, so it is kept out of `UsualText`.
    pub fn note_game_left(&mut self) {
        self.terminal.take_rows_shown();
        self.rows_before_key.clear();
    }

    /// Fills in the step's frames and its result. `time_to_believe` says how long a frame must be
    /// shown to be taken as the result at once, or gives none if that frame is not the one waited for.
    pub fn watch(
        &mut self,
        step: &mut Step,
        time_to_believe: impl Fn(&Frame) -> Option<Duration>,
    ) -> Result<(), Stop> {
        step.result = self.read();
        step.frames = vec![Shown { frame: step.result, time: Duration::ZERO }];
        let mut current = 0;
        let mut wait = Duration::ZERO;
        let started_at = Instant::now();
        let mut last_look = started_at;
        let mut last_new_frame = started_at;
        let mut time_seen = Duration::ZERO;
        while last_look < started_at + LONGEST_WATCH
            && (last_look < last_new_frame + SETTLING_TIME || time_seen < LEAST_TIME_SEEN)
        {
            let has_drawn = self.terminal.poll(wait)?;
            let gap = self.terminal.looked_at.saturating_duration_since(last_look);
            // If the program drew while a busy machine kept us away, the frame may have gone at once.
            let time = if has_drawn { gap.min(LONGEST_POLL) } else { gap };
            step.frames[current].time += time;
            time_seen += time;
            last_look = self.terminal.looked_at;
            if has_drawn {
                step.result = self.read();
                let known = step.frames.iter().position(|shown| shown.frame == step.result);
                current = known.unwrap_or(step.frames.len());
                if known.is_none() {
                    step.frames.push(Shown { frame: step.result, time: Duration::ZERO });
                    last_new_frame = Instant::now();
                }
            }
            let time_shown = step.frames[current].time;
            wait = match time_to_believe(&step.result) {
                Some(time) if time_shown >= time => return Ok(()),
                Some(time) => time - time_shown,
                None => LONGEST_POLL,
            };
        }
        if time_seen < LEAST_TIME_SEEN {
            return Err(Stop::Overloaded);
        }
        if let Some(longest) = step.frames.iter().max_by_key(|shown| shown.time) {
            step.result = longest.frame;
        }
        step.is_settled = true;
        Ok(())
    }

    /// Records in `step` whether a menu or a board is on the screen, and any new lines of a message.
    pub fn look_around(&self, step: &mut Step) {
        let rows = self.terminal.rows();
        let end_screen = &mut step.end_screen;
        // A game's list of commands may read like a menu. A real one has New Game in another place.
        end_screen.is_menu =
            is_menu(rows) && Item::NewGame.find(rows) != Item::NewGame.find(&self.last_game_rows);
        end_screen.has_board = self.context.interface.grid.read(rows).is_some();
        let has_grown = end_screen.message.extend(self.read_message());
        if has_grown || end_screen.message.is_empty() {
            step.screen = self.terminal.screenshot();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;
    use std::{fs, thread};

    use super::*;
    use crate::compare::assignment::PlayOptions;
    use crate::compare::assignment::layout::Grid;
    use crate::compare::assignment::observation::{Action, Before, Profile};
    use crate::compare::program::{Program, SearchOptions};

    fn interface() -> Interface {
        let screens = ["2 2 2 2", "4 4 4 4"].map(|row| vec![row.chars().collect(); 4]);
        Interface {
            size: (80, 24),
            grid: Grid::fit(&screens).unwrap(),
            score: None,
            lag: Duration::ZERO,
            usual_text: Default::default(),
            profile: Profile {
                keys: "wasd".parse().unwrap(),
                menu_key: None,
                shows_score: false,
                is_busy: true,
                has_short_timer: false,
            },
        }
    }

    #[test]
    fn a_few_looks_at_a_program_that_keeps_drawing_are_no_evidence() {
        let folder = tempfile::tempdir().unwrap();
        let script = folder.path().join("program");
        fs::write(&script, "#!/bin/sh\nexec yes\n").unwrap();
        fs::set_permissions(&script, PermissionsExt::from_mode(0o700)).unwrap();
        let programs = Program::find(&script, SearchOptions::default()).unwrap();
        let options =
            PlayOptions { start_keys: None, move_keys: None, menu_key: None, time_limit: None };
        let interface = interface();
        let context = Context::new(&programs[0], &options, &interface);
        let mut terminal = Emulator::in_copy(&programs[0], interface.size).unwrap();
        while !terminal.has_text() {
            assert!(terminal.started_at.elapsed() < Duration::from_secs(600), "nothing was drawn");
            assert!(matches!(terminal.poll(LONGEST_POLL), Ok(_) | Err(Stop::Busy)));
        }

        // The sleep stands for a busy machine, which keeps the checker away between two looks.
        let mut step = Step::new(Action::Wait, Before::default());
        let result = Watcher::new(&context, terminal).watch(&mut step, |_| {
            thread::sleep(Duration::from_millis(400));
            None
        });
        assert!(result.is_err_and(|stop| stop.is_from_load()) && !step.is_settled);
    }
}
