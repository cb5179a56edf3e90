//! How well the player plays, game by game.

use std::collections::HashMap;

use curses_2048::rules::{Game, GameId, Score};
use curses_2048::solver::Judgement;

use super::Summary;
use super::history::players_moves;

/// The trend compares up to this many of the latest reviewed games with as many before them.
const GAMES_COMPARED: usize = 5;

/// What a finished review found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reviewed {
    /// How many moves the player chose.
    pub judged: u32,
    /// How many of those were slips, mistakes or blunders.
    pub blamed: u32,
    /// From 0 to 100. None if too little was at stake.
    pub accuracy: Option<u8>,
    /// The game's move count and score when it was reviewed. Version 1 of the file lacks them.
    pub end: Option<(u64, Score)>,
}

pub type Reviews = HashMap<GameId, Reviewed>;

impl Reviewed {
    pub fn of(game: &Game, judgements: &[Judgement], accuracy: Option<f32>) -> Reviewed {
        Reviewed {
            judged: players_moves(game.record.played()) as u32,
            blamed: judgements.iter().filter_map(Judgement::grade).count() as u32,
            accuracy: accuracy.map(|accuracy| accuracy.round() as u8),
            end: Some((game.position().moves, game.position().score)),
        }
    }

    /// The game's accuracy. None if the game has changed since this review, because a review of its
    /// opening says little about the whole game.
    pub fn accuracy_of(self, game: &Summary) -> Option<u8> {
        self.accuracy.filter(|_| self.end == Some((game.moves, game.score)))
    }
}

/// The mean accuracy of the latest games, and of as many games before them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    /// How many games each of the two means covers.
    pub games: usize,
    pub before: f64,
    pub lately: f64,
}

impl Trend {
    pub const GAMES_USED: usize = 2 * GAMES_COMPARED;

    /// Takes the games' accuracies. None if there are fewer than two.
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
