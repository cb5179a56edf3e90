//! The main menu.

use curses_2048::rules::{Direction, Game};

use super::dialogs::ask_for_new_game;
use super::{game, games, help, leaderboard, settings, step};
use crate::app::bindings::{MenuAction, listed};
use crate::app::{App, Item, Leave, Session};
use crate::term::Key;
use crate::view::Command;
use crate::view::canvas::Rect;
use crate::view::menu::{MenuItem, MenuScene, menu_display};

/// The C program's `menu`. It returns when the player quits.
pub fn menu(app: &mut App) -> Result<(), Leave> {
    let items = app.session.profile.menu;
    let mut choice = opening_choice(&app.session);
    loop {
        let rows = show(app, choice);
        let Some(key) = app.wait_for_key()? else { continue };
        let mut action = app.action(app.session.profile.menu_keys, key);
        if let Key::Click(point) = key
            && let Some(clicked) = rows.iter().position(|row| row.contains(point))
        {
            choice = clicked;
            action = Some(MenuAction::Choose);
        }
        match action {
            Some(MenuAction::Move(way @ (Direction::Up | Direction::Down))) => {
                choice = step(choice, way, items.len());
            }
            Some(MenuAction::Choose) if items[choice] == Item::Quit => return Ok(()),
            Some(MenuAction::Choose) if is_enabled(&app.session, items[choice]) => {
                app.session.notices.clear();
                menu_option(app, items[choice])?;
                choice = opening_choice(&app.session);
            }
            Some(MenuAction::Back) => return Ok(()),
            Some(MenuAction::Move(_) | MenuAction::Choose) | None => {}
        }
    }
}

/// The C program's `menu_option`: opens what was chosen, and plays any game that comes of it.
fn menu_option(app: &mut App, item: Item) -> Result<(), Leave> {
    let mut to_play = None;
    match item {
        Item::NewGame => to_play = ask_for_new_game(app)?,
        Item::Resume => to_play = app.session.game_to_resume().map(|game| Game::clone(game)),
        Item::Games => to_play = games::games(app)?,
        Item::Leaderboard => to_play = leaderboard::leaderboard(app)?,
        Item::Settings => settings::settings(app)?,
        Item::HowToPlay => help::how_to_play(app)?,
        Item::Credits => help::credits(app)?,
        Item::Quit => {}
    }
    match to_play {
        Some(to_play) => game(app, to_play),
        None => Ok(()),
    }
}

fn opening_choice(session: &Session) -> usize {
    let has_game = session.game_to_resume().is_some();
    let opening = if has_game { session.profile.choice_with_game } else { Item::NewGame };
    session.profile.menu.iter().position(|&item| item == opening).expect("the item is in the menu")
}

fn is_enabled(session: &Session, item: Item) -> bool {
    item != Item::Resume || session.game_to_resume().is_some()
}

/// Gives the row of each item that can be clicked.
fn show(app: &mut App, choice: usize) -> Vec<Rect> {
    let rows = app.show(|canvas, palette, session| {
        let mut items = Vec::new();
        for &item in session.profile.menu {
            items.push(MenuItem { label: item.into(), is_enabled: is_enabled(session, item) });
        }
        let mut keys = vec![Command::new("↑ ↓", "move")];
        keys.extend(listed(session.profile.menu_keys, session.settings.keys, |_| true));
        let scene = MenuScene { banner: &session.banner, items, choice, keys };
        menu_display(canvas, palette, session.profile.layout, &scene)
    });
    rows.unwrap_or_default()
}
