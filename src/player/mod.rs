//! What belongs to the player, as plain data: `store` keeps it, and `view` shows it.

mod name;
mod scores;
mod settings;

pub use name::{Name, is_printable};
pub use scores::{Category, Counted, Entry, Scores, Totals};
pub use settings::{Animation, Idle, Setting, Settings, Theme};

use std::collections::BTreeMap;

use curses_2048::rules::{Game, Score};

/// The latest game, finished or not, and the highest scores.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Save {
    pub game: Option<Game>,
    pub highest: BTreeMap<Category, Score>,
}

impl Save {
    pub fn highest_in(&self, category: Category) -> Score {
        self.highest.get(&category).copied().unwrap_or_default()
    }

    /// Undo never lowers a highest score.
    pub fn raise_highest(&mut self) {
        if let Some(game) = &self.game {
            let highest = self.highest.entry(Category::of(game)).or_default();
            *highest = game.position().score.max(*highest);
        }
    }
}
