//! How often the player errs, game by game.

use std::collections::HashMap;

use curses_2048::rules::GameId;

/// How many of the latest reviewed games are held against as many before them.
const GAMES_COMPARED: usize = 5;

/// What a finished review counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reviewed {
    pub judged: u32,
    /// Slips, mistakes and blunders.
    pub blamed: u32,
}

pub type Reviews = HashMap<GameId, Reviewed>;

impl Reviewed {
    pub fn per_100_moves(self) -> f64 {
        100.0 * f64::from(self.blamed) / f64::from(self.judged.max(1))
    }
}

/// Mistakes per 100 moves, earlier and lately.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    /// The games on each side.
    pub games: usize,
    pub before: f64,
    pub lately: f64,
}

impl Trend {
    pub const GAMES_USED: usize = 2 * GAMES_COMPARED;

    /// None until there are two reviewed games.
    pub fn of(newest_first: &[Reviewed]) -> Option<Trend> {
        let games = (newest_first.len() / 2).min(GAMES_COMPARED);
        if games == 0 {
            return None;
        }
        let (lately, before) = newest_first[..2 * games].split_at(games);
        Some(Trend { games, before: rate_over(before), lately: rate_over(lately) })
    }
}

fn rate_over(games: &[Reviewed]) -> f64 {
    let mut sum = Reviewed::default();
    for game in games {
        sum.judged = sum.judged.saturating_add(game.judged);
        sum.blamed = sum.blamed.saturating_add(game.blamed);
    }
    sum.per_100_moves()
}
