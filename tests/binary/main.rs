//! The real binary, mostly on a pseudo-terminal.

#[path = "../support/mod.rs"]
mod support;

mod backups;
mod boards;
mod building;
mod c_faults;
mod c_folder;
mod class;
mod commands;
mod comparison;
mod files;
mod games;
mod input;
mod installing;
mod leaderboard;
mod leaving;
mod marks;
mod play;
mod recordings;
mod restoring;
mod review;
mod settings;
mod slips;
mod terminals;
mod tutor;
