//! The rules of 2048 and a solver for it. Neither knows a terminal, a file or a clock.
//!
//! ```
//! use curses_2048::rules::{Board, right};
//!
//! let board: Board = "2 2 4 / . . . / . . .".parse()?;
//! let slide = right(&board).expect("the twos can merge");
//! assert_eq!(slide.board.to_string(), "0 4 4 0 0 0 0 0 0");
//! # Ok::<(), curses_2048::rules::NotationError>(())
//! ```

pub mod rules;
pub mod solver;
