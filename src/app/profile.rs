//! The handful of values in which `--classic` differs from the default game.

use curses_2048::rules::{Game, Outcome, RandomSource, Stage};

use super::InputStyle;
use super::bindings::{self, Binding, EndingAction, GameAction, MenuAction};
use crate::player::history::AutomaticUndo;
use crate::store::Reading;
use crate::term::{Extras, c_rand};
use crate::view::{Layout, Scheme};

/// An item of the main menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Item {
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

#[derive(Clone, Copy)]
pub struct Profile {
    pub menu: &'static [Item],
    /// Where the menu opens when there is a game to resume.
    pub choice_with_game: Item,
    pub can_resume: fn(&Game) -> bool,
    /// Whether New Game asks before it replaces this game.
    pub asks_before_replacing: fn(&Game) -> bool,
    /// Whether a game that ends here goes on the leaderboard.
    pub keeps_scores: bool,
    pub automatic_undo: AutomaticUndo,
    pub input: InputStyle,
    pub menu_keys: &'static [Binding<MenuAction>],
    pub game_keys: &'static [Binding<GameAction>],
    pub ending_keys: &'static [Binding<EndingAction>],
    pub extras: Extras,
    pub layout: Layout,
    pub scheme: Scheme,
    pub dice: RandomSource,
    pub reading: Reading,
}

impl Profile {
    pub const DEFAULT: Profile = Profile {
        menu: &[
            Item::NewGame,
            Item::Resume,
            Item::Games,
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
        keeps_scores: true,
        automatic_undo: AutomaticUndo::WholeRun,
        input: InputStyle::AtOnce,
        menu_keys: bindings::MAIN_MENU_KEYS,
        game_keys: bindings::GAME_KEYS,
        ending_keys: bindings::ENDING_KEYS,
        extras: Extras::ClicksAndPastes,
        layout: Layout::Centred,
        scheme: Scheme::PlayersTheme,
        dice: RandomSource::Seeded,
        reading: Reading::Everything,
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
        keeps_scores: false,
        automatic_undo: AutomaticUndo::OneMove,
        input: InputStyle::Words,
        menu_keys: bindings::C_MENU_KEYS,
        game_keys: bindings::C_GAME_KEYS,
        ending_keys: bindings::C_ENDING_KEYS,
        extras: Extras::None,
        layout: Layout::Coursework,
        scheme: Scheme::CProgram,
        dice: RandomSource::Stream(c_rand),
        reading: Reading::LikeTheCProgram,
    };
}
