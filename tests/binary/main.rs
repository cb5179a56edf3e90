//! The real binary, mostly on a pseudo-terminal.

#[path = "../support/mod.rs"]
mod support;

mod c_faults;
mod commands;
mod files;
mod input;
mod leaderboard;
mod leaving;
mod play;
mod recordings;
mod replay;
mod settings;
mod terminals;
