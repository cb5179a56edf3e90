//! The coach: the tips, the move to recommend, the reason against another move, and the review of a
//! game. The solver rates moves; the coach turns that into advice which a person can follow.
//!
//! ```
//! use curses_2048::coach::{Tip, Tips, advise};
//! use curses_2048::rules::{Board, Direction, SpawnRule};
//! use curses_2048::solver::Effort;
//!
//! let board: Board = "0 0 0 0 / 0 0 2 0 / 4 8 4 0 / 512 128 32 0".parse()?;
//! let tips = Tips::for_board(&board, SpawnRule::Coursework);
//! let advice = advise(&board, tips, Effort::Normal).expect("a move is legal");
//! assert_eq!(advice.direction, Direction::Left);
//!
//! assert_eq!(advice.broken_tip(Direction::Right), Some(Tip::KeepLargeTiles));
//! let reason = advice.reason_against(Direction::Right).expect("a broken tip is a reason");
//! assert_eq!(advice.phrases(&reason).fact, "the 512 has left its corner");
//! # Ok::<(), curses_2048::rules::NotationError>(())
//! ```
//!
//! For a whole game, collect [`Judgement::of_each`] and pass it to [`Review::of`].

mod corner;
mod facts;
mod harm;
mod judgement;
mod orientation;
mod reason;
mod recommendation;
mod review;
mod tips;
mod words;

pub use corner::has_corner;
pub use harm::Harm;
pub use judgement::Judgement;
pub use orientation::Orientation;
pub use reason::{Marks, PlayLine, Reason};
pub use recommendation::{Advice, Grade, advise};
pub use review::{CornerLoss, CornerLossCause, Moment, NextTip, OutlookSums, Review};
pub use tips::{Tip, Tips};
pub use words::Phrases;
