//! The settings. Each one's entry in [`Setting::about`] makes its flag, its line in
//! settings.toml and its row on the Settings screen.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use curses_2048::rules::{NotationError, SpawnRule, Ties, UndoDepth};
use curses_2048::solver::Effort;
use curses_2048::strategy::{Chooser, Strategy};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::Category;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingError {
    #[error("{0:?} is not a number of seconds from 0.001 to 3600, or off")]
    Idle(String),
    #[error("{:?} is not one of {}", .0, .1.join(", "))]
    Choice(String, &'static [&'static str]),
    #[error(transparent)]
    Notation(#[from] NotationError),
}

/// How long the game waits before it moves for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idle {
    After(Duration),
    Off,
}

impl FromStr for Idle {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Idle, SettingError> {
        match text.parse() {
            Ok(seconds @ 0.001..=3600.0) => Ok(Idle::After(Duration::from_secs_f64(seconds))),
            _ if text.eq_ignore_ascii_case("off") => Ok(Idle::Off),
            _ => Err(SettingError::Idle(text.into())),
        }
    }
}

impl fmt::Display for Idle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Idle::After(wait) => wait.as_secs_f64().fmt(f),
            Idle::Off => f.pad("off"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Theme {
    Coursework,
    Original,
    ColourBlind,
    Mono,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Switch {
    On,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Glyphs {
    #[strum(to_string = "auto", serialize = "automatic")]
    Auto,
    Blocks,
    Cells,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum KeyLayout {
    Wasd,
    Zqsd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub category: Category,
    pub idle: Idle,
    pub chooser: Chooser,
    pub undo: UndoDepth,
    pub tutor: Switch,
    pub theme: Theme,
    pub glyphs: Glyphs,
    pub animation: Switch,
    pub keys: KeyLayout,
}

/// The coursework's rules.
impl Default for Settings {
    fn default() -> Settings {
        Settings {
            category: Category::COURSEWORK,
            idle: Idle::After(Duration::from_secs(4)),
            chooser: Chooser::new(Strategy::FreeCells, Ties::First, Effort::Normal),
            undo: UndoDepth::Moves(1),
            tutor: Switch::Off,
            theme: Theme::Coursework,
            glyphs: Glyphs::Auto,
            animation: Switch::On,
            keys: KeyLayout::Wasd,
        }
    }
}

/// One setting, by its name in settings.toml and on the command line, in the screen's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(Display, EnumString, VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Setting {
    Theme,
    Size,
    Spawn,
    Idle,
    Undo,
    Tutor,
    Animation,
    Keys,
    Effort,
    Strategy,
    Ties,
    Glyphs,
}

pub struct About {
    /// Its name on the Settings screen.
    pub label: &'static str,
    /// For `--help`.
    pub help: &'static str,
    /// The placeholder for a number in `--help`, such as `SECONDS`. None if only `choices` are valid.
    pub number_name: Option<&'static str>,
    /// The values that the Settings screen offers, in order.
    pub choices: &'static [&'static str],
    pub get: fn(&Settings) -> String,
    pub set: fn(&mut Settings, &str) -> Result<(), SettingError>,
    /// A line about the current value, for the Settings screen.
    pub explain: fn(&Settings) -> String,
}

impl Setting {
    pub fn about(self) -> About {
        match self {
            Setting::Theme => About {
                label: "Theme",
                help: "The colours of the tiles",
                number_name: None,
                choices: <Theme as VariantNames>::VARIANTS,
                get: |settings| settings.theme.to_string(),
                set: |settings, text| set_named(&mut settings.theme, text),
                explain: |_| "The colours of the tiles.".into(),
            },
            Setting::Size => About {
                label: "Board size",
                help: "Cells along each side of a new board: 3 to 16",
                number_name: Some("N"),
                choices: &[
                    "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16",
                ],
                get: |settings| settings.category.size.side().to_string(),
                set: |settings, text| set_parsed(&mut settings.category.size, text),
                explain: |_| "Cells along each side, from the next new game.".into(),
            },
            Setting::Spawn => About {
                label: "New tiles",
                help: "Which new tiles appear: 2s and 4s alike (coursework), mostly 2s (original), only 2s (hardcore), or larger as you go (easy)",
                number_name: None,
                choices: <SpawnRule as VariantNames>::VARIANTS,
                get: |settings| settings.category.spawn.to_string(),
                set: |settings, text| set_named(&mut settings.category.spawn, text),
                explain: |settings| {
                    format!("From the next new game: {}.", settings.category.spawn.in_words())
                },
            },
            Setting::Idle => About {
                label: "Auto-move after",
                help: "Wait this long before the automatic move: 0.001 to 3600, or off",
                number_name: Some("SECONDS"),
                choices: &["1", "2", "4", "8", "15", "30", "60", "off"],
                get: |settings| settings.idle.to_string(),
                set: |settings, text| set_parsed(&mut settings.idle, text),
                explain: |_| "How long the game waits before it moves for you.".into(),
            },
            Setting::Undo => About {
                label: "Undo depth",
                help: "Moves that can be taken back: a count, or unlimited",
                number_name: Some("DEPTH"),
                choices: &["0", "1", "3", "10", "100", "unlimited"],
                get: |settings| settings.undo.to_string(),
                set: |settings, text| set_parsed(&mut settings.undo, text),
                explain: |_| "How many of your own moves in a row you can take back.".into(),
            },
            Setting::Tutor => About {
                label: "Tutor",
                help: "Whether a mistake is stopped before it is played; that marks the game as helped",
                number_name: None,
                choices: Switch::VARIANTS,
                get: |settings| settings.tutor.to_string(),
                set: |settings, text| set_named(&mut settings.tutor, text),
                explain: |_| "Stops a mistake, which counts as help. There is no auto-move.".into(),
            },
            Setting::Animation => About {
                label: "Animation",
                help: "Whether tiles slide",
                number_name: None,
                choices: Switch::VARIANTS,
                get: |settings| settings.animation.to_string(),
                set: |settings, text| set_named(&mut settings.animation, text),
                explain: |_| "Whether tiles slide, or jump, to their places.".into(),
            },
            Setting::Keys => About {
                label: "Keys",
                help: "The letters that move; zqsd suits AZERTY, and leaves the menu to Esc",
                number_name: None,
                choices: KeyLayout::VARIANTS,
                get: |settings| settings.keys.to_string(),
                set: |settings, text| set_named(&mut settings.keys, text),
                explain: |_| "The letters that move. With zqsd, for AZERTY, Esc goes back.".into(),
            },
            Setting::Effort => About {
                label: "Solver effort",
                help: "How far the computer player looks ahead, in hints, autoplay and reviews",
                number_name: None,
                choices: Effort::VARIANTS,
                get: |settings| settings.chooser.effort.to_string(),
                set: |settings, text| set_named(&mut settings.chooser.effort, text),
                explain: |_| "How far the solver looks ahead, in hints and autoplay.".into(),
            },
            Setting::Strategy => About {
                label: "Auto-move strategy",
                help: "How a move is chosen for you: by most free cells, most points, the tips, or the computer player",
                number_name: None,
                choices: Strategy::VARIANTS,
                get: |settings| settings.chooser.strategy.to_string(),
                set: |settings, text| set_named(&mut settings.chooser.strategy, text),
                explain: |settings| {
                    format!("The auto-move {}.", settings.chooser.strategy.in_words())
                },
            },
            Setting::Ties => About {
                label: "Auto-move ties",
                help: "Which move the strategy takes if several are equally good: the first of up, left, down and right, or a random one",
                number_name: None,
                choices: Ties::VARIANTS,
                get: |settings| settings.chooser.ties.to_string(),
                set: |settings, text| set_named(&mut settings.chooser.ties, text),
                explain: |_| {
                    "Of equal auto-moves: the first of up, left, down, right, or any.".into()
                },
            },
            Setting::Glyphs => About {
                label: "Glyphs",
                help: "The characters that tiles are drawn with; try cells if the tiles look broken",
                number_name: None,
                choices: Glyphs::VARIANTS,
                get: |settings| settings.glyphs.to_string(),
                set: |settings, text| set_named(&mut settings.glyphs, text),
                explain: |_| "If tiles break up, try cells. If columns slip, try ascii.".into(),
            },
        }
    }
}

fn set_parsed<T: FromStr<Err: Into<SettingError>>>(
    field: &mut T,
    text: &str,
) -> Result<(), SettingError> {
    *field = text.parse().map_err(T::Err::into)?;
    Ok(())
}

fn set_named<T: FromStr + VariantNames>(field: &mut T, text: &str) -> Result<(), SettingError> {
    *field = text.parse().map_err(|_| SettingError::Choice(text.into(), T::VARIANTS))?;
    Ok(())
}

impl Settings {
    pub fn get(&self, setting: Setting) -> String {
        (setting.about().get)(self)
    }

    pub fn set(&mut self, setting: Setting, text: &str) -> Result<(), SettingError> {
        (setting.about().set)(self, text)
    }

    /// The first choice after the current value, wrapping round.
    pub fn next_choice(&self, setting: Setting) -> &'static str {
        let choices = setting.about().choices;
        let (below, is_listed) = self.place_among(choices, setting);
        choices[(below + usize::from(is_listed)) % choices.len()]
    }

    /// The last choice before the current value, wrapping round.
    pub fn previous_choice(&self, setting: Setting) -> &'static str {
        let choices = setting.about().choices;
        let (below, _) = self.place_among(choices, setting);
        choices[(below + choices.len() - 1) % choices.len()]
    }

    /// How many choices come before the current value, and whether it is one of them. It may not be: `--idle
    /// 3` lies between the choices 2 and 4.
    fn place_among(&self, choices: &[&str], setting: Setting) -> (usize, bool) {
        let value = self.get(setting);
        if let Some(place) = choices.iter().position(|&choice| choice == value) {
            return (place, true);
        }
        let number = |text: &str| text.parse().unwrap_or(f64::INFINITY);
        (choices.iter().filter(|choice| number(choice) < number(&value)).count(), false)
    }
}

/// A row of the Settings screen that changes several settings at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Web,
    Coursework,
}

impl Preset {
    pub fn label(self) -> &'static str {
        match self {
            Preset::Web => "Play like the web game",
            Preset::Coursework => "Restore the coursework's rules",
        }
    }

    pub fn explain(self) -> &'static str {
        match self {
            Preset::Web => "4x4, original tiles, no auto-move, the web game's colours.",
            Preset::Coursework => "4x4, coursework tiles, one undo, and an auto-move after 4 s.",
        }
    }

    pub fn values(self) -> Vec<(Setting, String)> {
        use Setting::{Idle, Size, Spawn, Strategy, Theme, Ties, Undo};
        match self {
            Preset::Web => [(Size, "4"), (Spawn, "original"), (Idle, "off"), (Theme, "original")]
                .map(|(setting, value)| (setting, value.into()))
                .into(),
            Preset::Coursework => [Size, Spawn, Idle, Strategy, Ties, Undo]
                .map(|setting| (setting, Settings::default().get(setting)))
                .into(),
        }
    }
}
