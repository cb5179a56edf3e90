//! Draws each screen on a canvas. Nothing here knows a terminal, a file or a clock.

mod board;
pub mod canvas;
mod coursework;
pub mod dialogs;
mod digits;
pub mod game;
pub mod games;
mod geometry;
mod grid;
pub mod help;
mod layout;
pub mod leaderboard;
pub mod menu;
mod menu_parts;
mod page;
mod palette;
mod panel;
pub mod review;
pub mod scene;
pub mod settings;
pub mod style;
mod text;

pub use board::{LastMove, Phase, arrow};
pub use page::{notices_display, too_small_display};
pub use palette::Palette;
pub use panel::BAR_CELLS;
pub use scene::Scene;
pub use text::{capitalised, counted, wrapped};

use canvas::Extent;
use text::Text;

/// A key and what it does.
#[derive(Clone)]
pub struct Command {
    pub key: String,
    pub label: &'static str,
    /// Whether the command can be used now. If not, it is not shown.
    pub is_valid: bool,
}

impl Command {
    pub fn new(key: impl Into<String>, label: &'static str) -> Command {
        Command { key: key.into(), label, is_valid: true }
    }

    fn text(&self, palette: &Palette) -> Text {
        Text::new(&self.key, palette.accent.bold()).then(format!(" {}", self.label), palette.text)
    }
}

/// The error when the window is too small for a screen, with the size that the screen needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooSmall {
    pub needed: Extent,
}

fn require(available: Extent, needed: Extent) -> Result<(), TooSmall> {
    if available.holds(needed) { Ok(()) } else { Err(TooSmall { needed }) }
}
