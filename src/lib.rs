//! The rules of 2048, a solver for it, and a review of a game. None of them knows a terminal, a
//! file or a clock. With `default-features = false`, the crate needs neither curses nor the
//! command line's crates.
//!
//! A bot that keeps its tiles in the bottom left corner plays a whole game:
//!
//! ```
//! use curses_2048::rules::Direction::{Down, Left, Right, Up};
//! use curses_2048::rules::*;
//!
//! let mut game = init_game(GameId(1), Size::STANDARD, SpawnRule::Original, Seed(7), RandomSource::Seeded);
//! while game.outcome() == Outcome::Playing {
//!     for direction in [Down, Left, Right, Up] {
//!         if game.play(direction, Mover::Player, RandomSource::Seeded).is_some() {
//!             break;
//!         }
//!     }
//! }
//! println!("{} points in {} moves", game.position().score, game.position().moves);
//! # assert_eq!(game.board().free_count(), 0);
//! ```
//!
//! A better bot can ask [`rules::slide`] what a move would do, [`rules::Board::free_cells`] and
//! [`rules::SpawnRule::odds`] what may appear, and [`solver::outlook`] how good each move is.

#![deny(missing_docs)]

pub mod coach;
pub mod rules;
pub mod solver;
pub mod strategy;
