use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use curses_2048::rules::{Size, SpawnRule, Ties, UndoDepth};
use curses_2048::solver::{Chooser, Effort, Strategy};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::Category;

/// How long the game waits before it moves for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idle {
    After(Duration),
    Off,
}

impl FromStr for Idle {
    type Err = String;

    fn from_str(text: &str) -> Result<Idle, String> {
        match text.parse() {
            Ok(seconds @ 0.001..=3600.0) => Ok(Idle::After(Duration::from_secs_f64(seconds))),
            _ if text.eq_ignore_ascii_case("off") => Ok(Idle::Off),
            _ => Err(format!("{text:?} is not a number of seconds from 0.001 to 3600, or off")),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Theme {
    Coursework,
    Original,
    ColourBlind,
    Mono,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Animation {
    On,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub category: Category,
    pub idle: Idle,
    pub chooser: Chooser,
    pub undo: UndoDepth,
    pub theme: Theme,
    pub animation: Animation,
}

/// The coursework's rules.
impl Default for Settings {
    fn default() -> Settings {
        Settings {
            category: Category::COURSEWORK,
            idle: Idle::After(Duration::from_secs(4)),
            chooser: Chooser::new(Strategy::FreeCells, Ties::First, Effort::Normal),
            undo: UndoDepth::Moves(1),
            theme: Theme::Coursework,
            animation: Animation::On,
        }
    }
}

/// One setting, by the name that it has in settings.toml and on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Setting {
    Size,
    Spawn,
    Idle,
    Strategy,
    Ties,
    Undo,
    Theme,
    Animation,
    Effort,
}

impl Settings {
    pub fn get(&self, setting: Setting) -> String {
        match setting {
            Setting::Size => self.category.size.side().to_string(),
            Setting::Spawn => self.category.spawn.to_string(),
            Setting::Idle => self.idle.to_string(),
            Setting::Strategy => self.chooser.strategy.to_string(),
            Setting::Ties => self.chooser.ties.to_string(),
            Setting::Undo => self.undo.to_string(),
            Setting::Theme => self.theme.to_string(),
            Setting::Animation => self.animation.to_string(),
            Setting::Effort => self.chooser.effort.to_string(),
        }
    }

    pub fn set(&mut self, setting: Setting, text: &str) -> Result<(), String> {
        match setting {
            Setting::Size => {
                self.category.size = text.parse::<Size>().map_err(|e| e.to_string())?
            }
            Setting::Spawn => self.category.spawn = named::<SpawnRule>(text)?,
            Setting::Idle => self.idle = text.parse()?,
            Setting::Strategy => self.chooser.strategy = named(text)?,
            Setting::Ties => self.chooser.ties = named(text)?,
            Setting::Undo => self.undo = text.parse::<UndoDepth>().map_err(|e| e.to_string())?,
            Setting::Theme => self.theme = named(text)?,
            Setting::Animation => self.animation = named(text)?,
            Setting::Effort => self.chooser.effort = named(text)?,
        }
        Ok(())
    }
}

fn named<T: FromStr + VariantNames>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("{text:?} is not one of {}", T::VARIANTS.join(", ")))
}
