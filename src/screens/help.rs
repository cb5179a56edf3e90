//! How to Play and Credits.

use crate::app::bindings::{ENDING_KEYS, GAME_KEYS, PAGE_KEYS, listed, listed_in_full};
use crate::app::{App, Leave};
use crate::view::Command;
use crate::view::help::{KeyList, credits_display, how_to_play_display};

pub fn how_to_play(app: &mut App) -> Result<(), Leave> {
    let layout = app.session.settings.keys;
    let anywhere = vec![
        Command::new("+ -", "autoplay's speed"),
        Command::new("Ctrl-C", "save and quit"),
        Command::new("Ctrl-Z", "suspend"),
        Command::new("Ctrl-L", "redraw"),
    ];
    let lists = [
        KeyList { heading: "In a game", commands: listed_in_full(GAME_KEYS, layout) },
        KeyList { heading: "At the end", commands: listed_in_full(ENDING_KEYS, layout) },
        KeyList { heading: "Also", commands: anywhere },
    ];
    loop {
        let keys = listed(PAGE_KEYS, layout, |_| true);
        app.show(|canvas, palette, _| how_to_play_display(canvas, palette, &lists, keys));
        if is_closed(app)? {
            return Ok(());
        }
    }
}

pub fn credits(app: &mut App) -> Result<(), Leave> {
    loop {
        let keys = listed(PAGE_KEYS, app.session.settings.keys, |_| true);
        app.show(|canvas, palette, _| credits_display(canvas, palette, keys));
        if is_closed(app)? {
            return Ok(());
        }
    }
}

fn is_closed(app: &mut App) -> Result<bool, Leave> {
    let key = app.wait_for_key()?;
    Ok(key.is_some_and(|key| app.action(PAGE_KEYS, key).is_some()))
}
