//! Plays another program on a pseudo-terminal, and checks what it shows. docs/compare.md describes
//! the checks.
//!
//! `assignment` holds any program to the assignment. `reference` holds one that has the
//! reference's screens to everything that the reference does.

pub mod assignment;
mod cells;
mod keys;
mod program;
mod pty;
pub mod reference;
mod report;
mod terminal;

pub use keys::{MoveKeys, parse_keys};
pub use program::{Program, ProgramError};
pub use report::{Check, CheckJson, Part, Report, Verdict};
pub use terminal::INTERRUPTED;
