//! The only numbers that no seed decides.

use std::time::UNIX_EPOCH;

use curses_2048::rules::{GameId, Seed};
use rand::TryRng;
use rand::rngs::SysRng;

/// Nine digits at most, so that it can be read out to a friend.
pub fn random_seed() -> Seed {
    Seed(random() % 1_000_000_000)
}

pub fn random_id() -> GameId {
    GameId(random())
}

/// A number from the system's generator. If that fails, the clock is random enough for a game.
fn random() -> u64 {
    SysRng
        .try_next_u64()
        .unwrap_or_else(|_| UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64)
}
