//! The main menu.

use curses_2048::rules::Direction;

use super::bindings::{Action, action_for, step};
use super::leaderboard::Leaderboard;
use super::pages::Topic;
use super::screen::{Next, Screen};
use super::{Now, Session, play};
use crate::term::Key;
use crate::view::canvas::Canvas;
use crate::view::{MenuItem, MenuScene, Palette, TooSmall, menu_display, menu_item_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Item {
    #[strum(serialize = "New Game")]
    NewGame,
    Resume,
    Leaderboard,
    Settings,
    #[strum(serialize = "How to Play")]
    HowToPlay,
    Credits,
    Quit,
}

pub struct Menu {
    choice: usize,
}

impl Menu {
    pub fn new(session: &Session) -> Menu {
        let opening =
            if session.can_resume() { session.profile.choice_with_game } else { Item::NewGame };
        Menu { choice: session.profile.menu.iter().position(|&item| item == opening).unwrap_or(0) }
    }
}

/// Moves the choice, or takes it.
pub fn menu(menu: &mut Menu, session: &mut Session, key: Key, now: Now) -> Next {
    let items = session.profile.menu;
    if let Key::Click(point) = key
        && let Some(clicked) =
            menu_item_at(session.profile.layout, session.extent, items.len(), point)
    {
        menu.choice = clicked;
        return menu_option(items[clicked], session, now);
    }
    match action_for(session.profile.menu_keys, key) {
        Some(Action::Move(way @ (Direction::Up | Direction::Down))) => {
            menu.choice = step(menu.choice, way, items.len())
        }
        Some(Action::Choose) => return menu_option(items[menu.choice], session, now),
        Some(Action::Back) => return Next::Quit,
        _ => {}
    }
    Next::Stay
}

fn menu_option(item: Item, session: &mut Session, now: Now) -> Next {
    match item {
        Item::NewGame => play::ask_for_new_game(session, now),
        Item::Resume if session.can_resume() => play::resume(session, now),
        Item::Resume => Next::Stay,
        Item::Leaderboard => Next::Switch(Screen::Leaderboard(Leaderboard::new(session))),
        Item::Settings => Next::Switch(Screen::Settings(Default::default())),
        Item::HowToPlay => Next::Switch(Screen::Page(Topic::HowToPlay)),
        Item::Credits => Next::Switch(Screen::Page(Topic::Credits)),
        Item::Quit => Next::Quit,
    }
}

pub fn draw(
    menu: &Menu,
    canvas: &mut Canvas,
    palette: &Palette,
    session: &Session,
) -> Result<(), TooSmall> {
    let item = |&item: &Item| MenuItem {
        label: item.into(),
        is_enabled: item != Item::Resume || session.can_resume(),
    };
    let items = session.profile.menu.iter().map(item).collect();
    let scene = MenuScene { banner: &session.banner, items, choice: menu.choice };
    menu_display(canvas, palette, session.profile.layout, &scene)
}
