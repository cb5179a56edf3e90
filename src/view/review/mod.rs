//! Draws what the coach says: the review, its puzzles, the tutor, and the tips of How to Play.

pub mod boards;
mod chart;
mod frame;
pub mod list;
pub mod move_page;
pub mod one_move;
pub mod puzzle;
pub mod summary;
pub mod tips;
pub mod tutor;
pub mod wording;

pub use frame::ReviewScene;
