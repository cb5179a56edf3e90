//! How well the player plays, game by game.

use std::collections::HashMap;

use curses_2048::rules::{Game, GameId, Score};
use curses_2048::solver::Judgement;

use super::Summary;
use super::coaching::Totals;
use super::history::players_moves;

/// How many of the latest reviewed games are held against as many before them.
const GAMES_COMPARED: usize = 5;

/// What a finished review found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reviewed {
    pub judged: u32,
    /// Slips, mistakes and blunders.
    pub blamed: u32,
    /// From 0 to 100.
    pub accuracy: Option<u8>,
    /// The game's moves and score at the time. None in a file of version 1.
    pub end: Option<(u64, Score)>,
}

pub type Reviews = HashMap<GameId, Reviewed>;

impl Reviewed {
    pub fn of(game: &Game, judgements: &[Judgement]) -> Reviewed {
        Reviewed {
            judged: players_moves(game.record.played()) as u32,
            blamed: judgements.iter().filter_map(Judgement::grade).count() as u32,
            accuracy: Totals::of(judgements).accuracy().map(|accuracy| accuracy.round() as u8),
            end: Some((game.position().moves, game.position().score)),
        }
    }

    /// None if the game has changed since, for a review made early says little of the whole.
    pub fn accuracy_of(self, game: &Summary) -> Option<u8> {
        self.accuracy.filter(|_| self.end == Some((game.moves, game.score)))
    }
}

/// Mean accuracy, earlier and lately.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    /// The games on each side.
    pub games: usize,
    pub before: f64,
    pub lately: f64,
}

impl Trend {
    pub const GAMES_USED: usize = 2 * GAMES_COMPARED;

    /// None until there are two accuracies.
    pub fn of(newest_first: &[u8]) -> Option<Trend> {
        let games = (newest_first.len() / 2).min(GAMES_COMPARED);
        if games == 0 {
            return None;
        }
        let mean = |side: &[u8]| side.iter().copied().map(f64::from).sum::<f64>() / games as f64;
        let (lately, before) = newest_first[..2 * games].split_at(games);
        Some(Trend { games, before: mean(before), lately: mean(lately) })
    }
}
