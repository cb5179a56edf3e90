//! Plays another program on a pseudo-terminal, and checks what it shows. docs/compare.md describes
//! the checks.
//!
//! `assignment` checks any program against the assignment. `reference` checks a program that looks like the
//! original C game, called the reference, against everything that the original does.

mod archive;
pub mod assignment;
mod build;
mod cells;
mod check;
mod check_result;
mod emulator;
mod keys;
mod picture;
mod program;
mod program_error;
mod program_file;
mod project;
mod pty;
pub mod reference;
mod report;
mod scratch;
mod snapshot;
mod stop;

pub use check::Check;
pub use check_result::{CheckResult, Screens, Verdict, to_text};
pub use keys::{MoveKeys, parse_keys};
pub use program::{Program, SearchOptions};
pub use program_error::{BadProgram, quoted};
pub use report::{Report, Suite};
