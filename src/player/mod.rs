//! The player's data: saves, scores and settings. `store` writes it to disk, and `view` shows it.

pub mod history;
mod name;
mod progress;
mod scores;
mod settings;
mod summary;
mod tutor;

pub use name::{Name, is_printable};
pub use progress::{Reviewed, Reviews, Trend};
pub use scores::{Category, Counted, Entry, Scores};
pub use settings::{
    Glyphs, Idle, KeyLayout, Preset, Setting, SettingError, Settings, Switch, Theme,
};
pub use summary::Summary;
pub use tutor::TutorMemory;

use std::collections::BTreeMap;
use std::sync::Arc;

use curses_2048::rules::{Game, Score};

/// The latest game, finished or not, the highest scores, and what the tutor remembers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Save {
    /// Shared, so that handing it to another thread copies nothing.
    pub game: Option<Arc<Game>>,
    pub highest: BTreeMap<Category, Score>,
    pub tutor: TutorMemory,
}

impl Save {
    pub fn highest_in(&self, category: Category) -> Score {
        self.highest.get(&category).copied().unwrap_or_default()
    }

    pub fn raise_highest(&mut self, category: Category, score: Score) {
        let highest = self.highest.entry(category).or_default();
        *highest = score.max(*highest);
    }
}
