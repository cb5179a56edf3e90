//! Hands each event to the screen that is showing.

use std::time::Instant;

use super::confirm::{self, Confirm};
use super::leaderboard::{self, Leaderboard, NamePrompt};
use super::menu::{self, Menu};
use super::pages::{self, Topic};
use super::play::{self, Play};
use super::replay::{self, Replay};
use super::review::{self, Reviewing};
use super::settings::{self, SettingsMenu};
use super::{Now, Session, ending};
use crate::term::Key;
use crate::view::canvas::Canvas;
use crate::view::{Palette, TooSmall, dialog_display, page_display};

pub enum Screen {
    Menu(Menu),
    Play(Box<Play>),
    Ending,
    Confirm(Confirm),
    Name(NamePrompt),
    Leaderboard(Leaderboard),
    Settings(SettingsMenu),
    Page(Topic),
    Review(Box<Reviewing>),
    Replay(Box<Replay>),
}

pub enum Next {
    Stay,
    /// Shows a screen until it goes `Back`.
    Open(Screen),
    Back,
    /// Shows a screen with no way back.
    Switch(Screen),
    Quit,
}

impl Screen {
    pub fn menu(session: &Session) -> Screen {
        Screen::Menu(Menu::new(session))
    }

    pub fn key(&mut self, session: &mut Session, key: Key, now: Now) -> Next {
        match self {
            Screen::Menu(state) => menu::menu(state, session, key, now),
            Screen::Play(state) => play::game(state, session, key, now),
            Screen::Ending => ending::key(session, key, now),
            Screen::Confirm(state) => confirm::key(state, session, key, now),
            Screen::Name(state) => leaderboard::name_key(state, session, key),
            Screen::Leaderboard(state) => leaderboard::key(state, session, key),
            Screen::Settings(state) => settings::key(state, session, key),
            Screen::Page(topic) => pages::key(*topic, session, key),
            Screen::Review(state) => review::key(state, key),
            Screen::Replay(state) => replay::key(state, session, key, now),
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        palette: &Palette,
        session: &Session,
        now: Now,
    ) -> Result<(), TooSmall> {
        match self {
            Screen::Menu(state) => menu::draw(state, canvas, palette, session),
            Screen::Play(state) => play::draw(state, canvas, palette, session, now),
            Screen::Ending => ending::draw(canvas, palette, session, now),
            Screen::Confirm(state) => {
                dialog_display(canvas, palette, &confirm::page(state, palette))
            }
            Screen::Name(state) => {
                dialog_display(canvas, palette, &leaderboard::name_page(state, palette))
            }
            Screen::Leaderboard(state) => {
                page_display(canvas, palette, &leaderboard::page(state, palette, session))
            }
            Screen::Settings(state) => {
                page_display(canvas, palette, &settings::page(state, palette, session))
            }
            Screen::Page(topic) => page_display(canvas, palette, &pages::page(*topic, palette)),
            Screen::Review(state) => review::draw(state, canvas, palette, session, now),
            Screen::Replay(state) => replay::draw(state, canvas, palette, session, now),
        }
    }

    pub fn tick(&mut self, session: &mut Session, now: Now) -> Next {
        match self {
            Screen::Play(state) => return play::tick(state, session, now),
            Screen::Review(state) => review::tick(state),
            Screen::Replay(state) => replay::tick(state, session, now),
            _ => {}
        }
        Next::Stay
    }

    pub fn wake_at(&self, session: &Session, now: Now) -> Option<Instant> {
        match self {
            Screen::Play(state) => Some(play::wake_at(state, session, now)),
            Screen::Ending => Some(now.next_second()),
            Screen::Review(state) => review::wake_at(state, now),
            Screen::Replay(state) => Some(replay::wake_at(state, now)),
            _ => None,
        }
    }

    /// Called when a screen comes into view: the time that it was hidden doesn't count.
    pub fn restart_timers(&mut self, now: Now) {
        if let Screen::Play(state) = self {
            state.restart_timer(now);
        }
    }

    /// Whether the screen beneath shows around this one.
    pub fn is_dialog(&self) -> bool {
        matches!(self, Screen::Confirm(_))
    }

    /// Whether letters are commands here, and not steps towards an Enter.
    pub fn takes_commands(&self) -> bool {
        matches!(self, Screen::Play(_) | Screen::Ending)
    }
}
