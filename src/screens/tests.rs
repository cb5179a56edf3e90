//! Tests of the screens, run on a fake clock.

mod any_keys;
mod enter;
mod looks;
mod rig;
mod timers;
mod tutor;

use std::sync::Arc;

use curses_2048::rules::{Game, SpawnRule};

use crate::mode::Mode;
use crate::player::{Save, Settings};
use crate::store::Stored;
use crate::term::Key;
use crate::testing::played_game;
use rig::Rig;

fn resumed(mode: Mode, game: Game, settings: Settings) -> Rig {
    let save = Save { game: Some(Arc::new(game)), ..Save::default() };
    let mut rig = Rig::at_menu(mode, Stored { save, settings, ..Stored::default() }, None);
    if mode == Mode::Classic {
        rig.press(Key::Down);
    }
    rig.press(Key::Enter);
    rig
}

/// A 4x4 game, eight moves in.
fn playing(mode: Mode) -> Rig {
    resumed(mode, played_game(4, SpawnRule::Coursework, 1, 8), Settings::default())
}
