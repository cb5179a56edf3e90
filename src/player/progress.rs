//! How well the player plays, game by game.

use std::collections::HashMap;

use curses_2048::coach::Judgement;
use curses_2048::rules::{Game, GameId, Score};

use super::Summary;
use super::history::players_moves;

/// The trend compares up to this many of the latest reviewed games with as many before them.
const GAMES_COMPARED: usize = 5;
/// Each of the two groups needs at least this many games, or its variance can't be estimated.
const FEWEST_GAMES_COMPARED: usize = 3;
/// A change in mean accuracy is a trend if it is over this many standard errors. By Student's t, chance alone
/// does that 7% of the time with three games in each group, and 4% with five.
const STANDARD_ERRORS: f64 = 2.5;

/// What a finished review found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reviewed {
    /// How many moves the player chose.
    pub judged: u32,
    /// How many of those were slips, mistakes or blunders.
    pub blamed: u32,
    /// From 0 to 100. None if the player's choices mattered too little to be rated.
    pub accuracy: Option<u8>,
    /// The game's move count and score when it was reviewed. Version 1 of reviews.toml lacks them.
    pub end: Option<(u64, Score)>,
}

pub type Reviews = HashMap<GameId, Reviewed>;

impl Reviewed {
    pub fn of(game: &Game, judgements: &[Judgement], accuracy: Option<f32>) -> Reviewed {
        Reviewed {
            judged: players_moves(game.record.played()) as u32,
            blamed: judgements.iter().filter(|judgement| judgement.is_mistake()).count() as u32,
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

/// What the accuracies of the latest games show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trend {
    /// The mean accuracy of the last `games` games differs clearly from that of the `games` before them.
    Change {
        games: usize,
        before: f64,
        lately: f64,
    },
    NoClearChange {
        games: usize,
        mean: f64,
    },
}

impl Trend {
    pub const GAMES_USED: usize = 2 * GAMES_COMPARED;

    /// Takes up to [`Trend::GAMES_USED`] accuracies. None if there are none.
    pub fn of(newest_first: &[u8]) -> Option<Trend> {
        let games = newest_first.len() / 2;
        if games >= FEWEST_GAMES_COMPARED {
            let (newer, older) = newest_first[..2 * games].split_at(games);
            let standard_error = ((variance(newer) + variance(older)) / games as f64).sqrt();
            let (lately, before) = (mean(newer), mean(older));
            if (lately - before).abs() > STANDARD_ERRORS * standard_error {
                return Some(Trend::Change { games, before, lately });
            }
        }
        let games = newest_first.len();
        (games > 0).then(|| Trend::NoClearChange { games, mean: mean(newest_first) })
    }
}

fn mean(numbers: &[u8]) -> f64 {
    numbers.iter().copied().map(f64::from).sum::<f64>() / numbers.len() as f64
}

fn variance(numbers: &[u8]) -> f64 {
    let mean = mean(numbers);
    let squares = numbers.iter().map(|&number| (f64::from(number) - mean).powi(2));
    squares.sum::<f64>() / (numbers.len() - 1) as f64
}

#[test]
fn a_player_who_never_changes_is_seldom_told_of_a_trend_and_one_who_does_is() {
    let accuracy = |nth| 30 + (curses_2048::rules::Seed(1).branch(nth).0 % 40) as u8;
    for games in 1..=Trend::GAMES_USED as u64 {
        let trends = (0..1000).filter(|player| {
            let accuracies: Vec<_> =
                (0..games).map(|game| accuracy(player * games + game)).collect();
            matches!(Trend::of(&accuracies), Some(Trend::Change { .. }))
        });
        assert!(trends.count() <= 100, "{games} games");
    }
    let change = Trend::Change { games: 3, before: 40.0, lately: 65.0 };
    assert_eq!(Trend::of(&[60, 70, 65, 35, 45, 40]), Some(change));
}
