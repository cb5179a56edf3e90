//! Draws what the coach says: the review, its puzzles, the tutor, and the tips of How to Play.

pub mod chart;
pub mod contrast;
pub mod one_move;
pub mod puzzle;
pub mod sheet;
pub mod summary;
pub mod tips;
pub mod tutor;
pub mod wording;
