//! The handful of values in which `--classic` differs from the default game.

use curses_2048::rules::{Dice, Game, Outcome, Stage};

use super::bindings::{self, Binding};
use super::input::InputStyle;
use super::menu::Item;
use crate::store::Files;
use crate::term::{Mouse, c_rand};
use crate::view::{Layout, Paint};

#[derive(Clone, Copy)]
pub struct Profile {
    pub(super) menu: &'static [Item],
    /// Where the menu opens when there is a game to resume.
    pub(super) choice_with_game: Item,
    pub(super) can_resume: fn(&Game) -> bool,
    /// Whether replacing a game would lose enough to ask first.
    pub(super) asks_before_replacing: fn(&Game) -> bool,
    pub(super) input: InputStyle,
    pub(super) menu_keys: &'static [Binding],
    pub(super) game_keys: &'static [Binding],
    pub(super) ending_keys: &'static [Binding],
    /// The commands that the panel lists once the game has ended.
    pub(super) ending_panel: &'static [Binding],
    pub(super) mouse: Mouse,
    pub(super) layout: Layout,
    pub(super) paint: Paint,
    pub(super) dice: Dice,
    pub files: Files,
}

impl Profile {
    pub const DEFAULT: Profile = Profile {
        menu: &[
            Item::NewGame,
            Item::Resume,
            Item::Leaderboard,
            Item::Settings,
            Item::HowToPlay,
            Item::Credits,
            Item::Quit,
        ],
        choice_with_game: Item::Resume,
        can_resume: |game| game.stage != Stage::Closed,
        asks_before_replacing: |game| {
            game.has_begun() && game.stage != Stage::Closed && game.outcome() != Outcome::Lost
        },
        input: InputStyle::AtOnce,
        menu_keys: bindings::MENU_KEYS,
        game_keys: bindings::GAME_KEYS,
        ending_keys: bindings::ENDING_KEYS,
        ending_panel: bindings::ENDING_KEYS,
        mouse: Mouse::Clicks,
        layout: Layout::Centred,
        paint: Paint::Themed,
        dice: Dice::Seeded,
        files: Files::All,
    };

    pub const CLASSIC: Profile = Profile {
        menu: &[Item::NewGame, Item::Resume, Item::Quit],
        choice_with_game: Item::NewGame,
        can_resume: |game| {
            game.position().moves > 0
                && game.stage != Stage::Closed
                && game.outcome() == Outcome::Playing
        },
        asks_before_replacing: |_| false,
        input: InputStyle::Words,
        menu_keys: bindings::C_MENU_KEYS,
        game_keys: bindings::C_GAME_KEYS,
        ending_keys: bindings::C_ENDING_KEYS,
        ending_panel: bindings::C_GAME_KEYS,
        mouse: Mouse::Ignored,
        layout: Layout::Coursework,
        paint: Paint::Coursework,
        dice: Dice::Stream(c_rand),
        files: Files::SaveOnly,
    };
}
