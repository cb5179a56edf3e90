//! The real binary, mostly on a pseudo-terminal.

#[path = "../support/mod.rs"]
mod support;

#[path = "../compare/checker/mod.rs"]
#[allow(dead_code, reason = "only `make compare` waits for the idle timer")]
mod checker;

mod boards;
mod c_faults;
mod c_folder;
mod commands;
mod comparison;
mod files;
mod games;
mod input;
mod leaderboard;
mod leaving;
mod play;
mod recordings;
mod review;
mod settings;
mod slips;
mod terminals;
