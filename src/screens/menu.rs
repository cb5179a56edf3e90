//! The main menu.

use curses_2048::rules::Direction;
use strum::{IntoStaticStr, VariantArray};

use super::dialogs::ask_for_new_game;
use super::{Next, game, games, help, leaderboard, settings, step};
use crate::app::bindings::{MenuAction, listed, main_menu_keys};
use crate::app::{App, Leave};
use crate::mode::Mode;
use crate::session::{Event, Session};
use crate::term::Key;
use crate::view::Command;
use crate::view::menu::menu_display;
use crate::view::scene::{MenuItem, MenuScene};

const NO_GAME: &str = "There is no game to resume. Choose New Game.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
enum Item {
    #[strum(serialize = "New Game")]
    NewGame,
    Resume,
    Games,
    Leaderboard,
    Settings,
    #[strum(serialize = "How to Play")]
    HowToPlay,
    Credits,
    Quit,
}

/// The C program's `menu`. It returns when the player quits.
pub fn menu(app: &mut App) -> Result<(), Leave> {
    let items = match app.session.mode {
        Mode::Default => Item::VARIANTS,
        Mode::Classic => &[Item::NewGame, Item::Resume, Item::Quit],
    };
    let mut choice = opening_choice(&app.session);
    loop {
        let scene = scene(app, items, choice);
        let rows = app
            .show(|canvas, palette, session| menu_display(canvas, palette, session.mode, &scene));
        let Some(key) = app.wait_for_key()? else { continue };
        app.notices.retain(|notice| notice != NO_GAME);
        let mut action = app.action(main_menu_keys(app.session.mode), key);
        if let Key::Click(point) = key {
            if let Some(clicked) = rows.iter().flatten().position(|row| row.contains(point)) {
                choice = clicked;
                action = Some(MenuAction::Choose);
            }
        }
        match action {
            Some(MenuAction::Move(direction @ (Direction::Up | Direction::Down))) => {
                choice = step(choice, direction, items.len());
            }
            Some(MenuAction::Choose) if items[choice] == Item::Quit => return Ok(()),
            Some(MenuAction::Choose) if is_enabled(&app.session, items[choice]) => {
                app.notices.clear();
                if menu_option(app, items[choice])? == Next::Play {
                    game(app)?;
                    choice = opening_choice(&app.session);
                }
            }
            // Resume was chosen with no game to resume. Like the C program, `--classic` says nothing.
            Some(MenuAction::Choose) if app.session.mode == Mode::Default => {
                app.notices.push(NO_GAME.into());
            }
            Some(MenuAction::Help) => {
                let step_label = |action| {
                    if action == MenuAction::Move(Direction::Up) {
                        "previous item"
                    } else {
                        "next item"
                    }
                };
                help::about_keys(app, main_menu_keys(app.session.mode), step_label)?;
            }
            Some(MenuAction::Back) => return Ok(()),
            Some(MenuAction::Move(_) | MenuAction::Choose) | None => {}
        }
    }
}

/// The C program's `menu_option`: opens what was chosen.
fn menu_option(app: &mut App, item: Item) -> Result<Next, Leave> {
    match item {
        Item::NewGame => return ask_for_new_game(app),
        Item::Resume => {
            app.handle(Event::Resume);
            return Ok(Next::Play);
        }
        Item::Games => return games::games(app),
        Item::Leaderboard => return leaderboard::leaderboard(app),
        Item::Settings => settings::settings(app)?,
        Item::HowToPlay => help::how_to_play(app)?,
        Item::Credits => help::credits(app)?,
        Item::Quit => {}
    }
    Ok(Next::Back)
}

/// The item that is selected at first. In `--classic`, as in the C program, it is always New Game.
fn opening_choice(session: &Session) -> usize {
    let resumes = session.mode == Mode::Default && session.can_resume();
    (if resumes { Item::Resume } else { Item::NewGame }) as usize
}

fn is_enabled(session: &Session, item: Item) -> bool {
    item != Item::Resume || session.can_resume()
}

fn scene(app: &App, items: &[Item], choice: usize) -> MenuScene {
    let session = &app.session;
    let shown =
        |&item: &Item| MenuItem { label: item.into(), is_enabled: is_enabled(session, item) };
    let mut keys = vec![Command::new("↑ ↓", "move")];
    keys.extend(listed(main_menu_keys(session.mode), session.settings().keys, |_| true));
    MenuScene { banner: app.banner.clone(), items: items.iter().map(shown).collect(), choice, keys }
}
