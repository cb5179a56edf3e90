//! The Settings screen.

use curses_2048::rules::Direction;

use super::help::about_keys;
use super::step;
use crate::app::bindings::{MENU_KEYS, MenuAction, listed};
use crate::app::{App, Leave};
use crate::view::Command;
use crate::view::settings::{SettingsRow, settings_display};

pub fn settings(app: &mut App) -> Result<(), Leave> {
    let rows = SettingsRow::all();
    let mut choice = 0;
    loop {
        app.show(|canvas, palette, session| {
            let mut keys = vec![Command::new("↑ ↓", "move"), Command::new("← →", "change")];
            keys.extend(listed(MENU_KEYS, session.settings().keys, |_| true));
            settings_display(canvas, palette, session.settings(), rows[choice], keys)
        });
        let Some(key) = app.wait_for_key()? else { continue };
        let Some(action) = app.action(MENU_KEYS, key) else { continue };
        let session = &mut app.session;
        match (action, rows[choice]) {
            (MenuAction::Back, _) => return Ok(()),
            (MenuAction::Help, _) => about_keys(app, MENU_KEYS, |action| match action {
                MenuAction::Move(Direction::Up) => "previous setting",
                MenuAction::Move(Direction::Down) => "next setting",
                MenuAction::Move(Direction::Left) => "previous value",
                _ => "next value",
            })?,
            (MenuAction::Move(direction @ (Direction::Up | Direction::Down)), _) => {
                choice = step(choice, direction, rows.len());
            }
            (MenuAction::Move(Direction::Left), SettingsRow::Setting(setting)) => {
                session.change_setting(setting, session.settings().previous_choice(setting));
            }
            (
                MenuAction::Move(Direction::Right) | MenuAction::Choose,
                SettingsRow::Setting(setting),
            ) => {
                session.change_setting(setting, session.settings().next_choice(setting));
            }
            (MenuAction::Choose, SettingsRow::Preset(preset)) => {
                for (setting, value) in preset.values() {
                    session.change_setting(setting, &value);
                }
            }
            (MenuAction::Move(_), SettingsRow::Preset(_)) => {}
        }
    }
}
