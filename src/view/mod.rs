//! Draws each screen on a canvas. Nothing here knows a terminal, a file or a clock.

mod board;
pub mod canvas;
mod coursework;
mod game;
mod layout;
mod leaderboard;
mod menu;
mod page;
mod palette;
mod panel;
mod review;

pub use board::LastMove;
pub use game::{Command, Scene, final_msg, game_display};
pub use leaderboard::leaderboard_page;
pub use menu::{MenuItem, MenuScene, menu_display, menu_item_at};
pub use page::{
    Page, Text, dialog_display, notices_display, page_display, too_small_display, wrapped,
};
pub use palette::{Paint, Palette};
pub use review::{MISTAKE_HEADING, mistake_row, review_chart, review_page, review_summary};

use canvas::Extent;

/// Where things go on the menu and game screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// As the C program has them.
    Coursework,
    /// Centred, and scaled to the terminal.
    Centred,
}

/// A screen can't be drawn in less than this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooSmall {
    pub needed: Extent,
}

fn require(available: Extent, needed: Extent) -> Result<(), TooSmall> {
    if available.holds(needed) { Ok(()) } else { Err(TooSmall { needed }) }
}
