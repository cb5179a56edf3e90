//! What the end-to-end tests and `make bench` share.

pub mod definitions;
pub mod player;
#[allow(dead_code, reason = "`2048 compare` uses the rest")]
#[path = "../../src/compare/pty.rs"]
pub mod process;
pub mod pty;
pub mod running;
pub mod saves;
