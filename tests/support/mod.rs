//! What the end-to-end tests, `make compare` and `make bench` share.

pub mod player;
pub mod pty;
pub mod saves;
