//! The coach: tips, the move to recommend, and the review of a game.

mod facts;
mod judgement;
mod orientation;
mod reason;
mod recommendation;
mod review;
mod tips;

pub use judgement::{Grade, Judgement};
pub use orientation::Orientation;
pub use reason::Reason;
pub use recommendation::{Advice, advise};
pub use review::{Coaching, NextTip, OutlookSums, Review, is_blamed, outlook_before};
pub use tips::{Tip, TipCheck, Tips};
