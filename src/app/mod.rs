//! The screens, and the one event loop that drives them.
//!
//! A screen takes a key and the time, and says what comes next. It never reads a clock or sleeps.

mod bindings;
mod confirm;
mod ending;
mod event_loop;
mod input;
mod leaderboard;
mod menu;
mod pace;
mod pages;
mod play;
mod profile;
mod replay;
mod review;
mod scene;
mod screen;
mod session;
mod settings;

#[cfg(test)]
mod tests;

pub use event_loop::run;
pub use profile::Profile;
pub use session::Session;

use std::time::{Duration, Instant};

use chrono::{NaiveDateTime, Timelike};
use curses_2048::rules::Game;

use crate::term::Key;
use crate::view::canvas::{Canvas, Colours, Extent};
use crate::view::{Palette, notices_display, too_small_display, wrapped};
use bindings::{Action, MENU_KEYS, action_for};
use input::EnterGuard;
use screen::{Next, Screen};

const SHORTEST_MENU: i32 = 9;

/// One instant, by the clock that timers use and by the one on the wall.
#[derive(Clone, Copy, Debug)]
struct Now {
    instant: Instant,
    wall: NaiveDateTime,
}

impl Now {
    fn next_second(self) -> Instant {
        // A leap second counts its nanoseconds past the billion.
        let gone = Duration::from_nanos((self.wall.nanosecond() % 1_000_000_000).into());
        self.instant + (Duration::from_secs(1) - gone)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Fits,
    TooSmall,
}

pub struct App {
    session: Session,
    /// The last one has the keys. With none left, the program ends.
    screens: Vec<Screen>,
    enter_guard: EnterGuard,
    fit: Fit,
}

impl App {
    pub fn at_menu(session: Session) -> App {
        App::starting_at(Screen::menu(&session), session)
    }

    pub fn replaying(game: Game, session: Session) -> App {
        App::starting_at(Screen::Replay(Box::new(replay::Replay::new(game))), session)
    }

    fn starting_at(screen: Screen, session: Session) -> App {
        App { session, screens: vec![screen], enter_guard: EnterGuard::default(), fit: Fit::Fits }
    }

    fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    fn palette(&self, colours: Colours) -> Palette {
        Palette::new(self.session.profile.paint, self.session.settings.theme, colours)
    }

    fn key(&mut self, key: Key, now: Now) {
        // Nobody should move tiles that they can't see, but anybody may leave.
        let is_blind =
            self.fit == Fit::TooSmall && action_for(MENU_KEYS, key) != Some(Action::Back);
        if is_blind || self.enter_guard.swallows(key, now.instant) {
            return;
        }
        let Some(screen) = self.screens.last_mut() else { return };
        let next = screen.key(&mut self.session, key, now);
        if screen.takes_commands() || !matches!(next, Next::Stay) {
            self.enter_guard.after_command(key, self.session.profile.input, now.instant);
        }
        self.go(next, now);
    }

    /// Does whatever has fallen due.
    fn tick(&mut self, now: Now) {
        if let (Fit::Fits, Some(screen)) = (self.fit, self.screens.last_mut()) {
            let next = screen.tick(&mut self.session, now);
            self.go(next, now);
        }
    }

    /// When the screen next needs a tick or a redraw.
    fn wake_at(&self, now: Now) -> Option<Instant> {
        self.screens.last().filter(|_| self.fit == Fit::Fits)?.wake_at(&self.session, now)
    }

    fn restart_timers(&mut self, now: Now) {
        if let Some(screen) = self.screens.last_mut() {
            screen.restart_timers(now);
        }
    }

    fn go(&mut self, next: Next, now: Now) {
        match next {
            Next::Stay => return,
            Next::Open(screen) => self.screens.push(screen),
            Next::Back => drop(self.screens.pop()),
            Next::Switch(screen) => self.screens = vec![screen],
            Next::Quit => self.screens.clear(),
        }
        self.session.notices.clear();
        self.restart_timers(now);
    }

    fn draw(&mut self, extent: Extent, colours: Colours, now: Now) -> Canvas {
        if self.fit == Fit::TooSmall {
            self.restart_timers(now);
        }
        let palette = self.palette(colours);
        let failure =
            self.session.save_failure.iter().map(|cause| format!("Changes not saved: {cause}"));
        let notices = wrapped(&self.session.notices.join("\n"), extent.width);
        // The menu makes room for notices if it can. Every screen keeps a row for a failure.
        let room = extent.height - notices.len() as i32;
        self.session.extent =
            if room >= SHORTEST_MENU { Extent::new(extent.width, room) } else { extent };

        let mut canvas = Canvas::new(self.session.extent, palette.text);
        let backdrop = self.screens.iter().rposition(|screen| !screen.is_dialog()).unwrap_or(0);
        let drawn = self.screens[backdrop..]
            .iter()
            .try_for_each(|screen| screen.draw(&mut canvas, &palette, &self.session, now));
        canvas.set_height(extent.height, palette.text);
        match drawn {
            Ok(()) => notices_display(
                &mut canvas,
                &palette,
                &notices.into_iter().chain(failure).collect::<Vec<_>>(),
            ),
            Err(too_small) => too_small_display(&mut canvas, &palette, too_small),
        }
        self.fit = if drawn.is_ok() { Fit::Fits } else { Fit::TooSmall };
        canvas
    }
}
