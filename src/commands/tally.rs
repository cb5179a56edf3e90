//! The statistics that `2048 simulate` collects, and its report.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use curses_2048::rules::{Position, Seed, Tile};
use curses_2048::strategy::Strategy;
use serde::Serialize;

use crate::player::Settings;

const BAR_COLUMNS: f64 = 40.0;

/// The sums are integers, so the order in which games finish can't change them.
#[derive(Default)]
pub struct Totals {
    games: u64,
    moves: u64,
    scores: u128,
    squared_scores: u128,
    /// How many games ended with each top tile.
    top_tiles: BTreeMap<Tile, u64>,
    time: Duration,
}

impl Totals {
    pub fn of_game(end: &Position, time: Duration) -> Totals {
        let score = u128::from(end.score.0);
        let top_tiles = end.board.top_tile().map(|tile| (tile, 1)).into_iter().collect();
        Totals {
            games: 1,
            moves: end.moves,
            scores: score,
            squared_scores: score * score,
            top_tiles,
            time,
        }
    }

    pub fn merge(mut self, other: Totals) -> Totals {
        self.games += other.games;
        self.moves += other.moves;
        self.scores += other.scores;
        self.squared_scores += other.squared_scores;
        self.time += other.time;
        for (tile, games) in other.top_tiles {
            *self.top_tiles.entry(tile).or_default() += games;
        }
        self
    }

    fn mean_score(&self) -> Option<f64> {
        if self.games == 0 { None } else { Some(self.scores as f64 / self.games as f64) }
    }

    fn standard_error(&self) -> Option<f64> {
        if self.games < 2 {
            return None;
        }
        let games = self.games as f64;
        let mean = self.mean_score()?;
        let variance = (self.squared_scores as f64 - games * mean * mean).max(0.0) / (games - 1.0);
        Some((variance / games).sqrt())
    }

    fn ms_per_move(&self) -> Option<f64> {
        if self.moves == 0 {
            None
        } else {
            Some(self.time.as_secs_f64() * 1000.0 / self.moves as f64)
        }
    }

    /// The share of games that reached each tile, up to 2048 or the largest made.
    fn reached(&self) -> Vec<(Tile, f64)> {
        let Some(&largest) = self.top_tiles.keys().max() else { return Vec::new() };
        let mut shares = Vec::new();
        for tile in (1..=largest.max(Tile::GOAL).exponent()).filter_map(Tile::from_exponent) {
            let games: u64 = self.top_tiles.range(tile..).map(|(_, games)| games).sum();
            shares.push((tile, games as f64 / self.games as f64));
        }
        shares
    }
}

pub struct SimulationReport {
    pub tally: Totals,
    pub requested: u64,
    pub settings: Settings,
    pub seed: Seed,
}

#[derive(Serialize)]
pub struct ReportJson {
    games: u64,
    moves: u64,
    mean_score: Option<f64>,
    standard_error: Option<f64>,
    reached: BTreeMap<u64, f64>,
    ms_per_move: Option<f64>,
    interrupted: bool,
    strategy: String,
    ties: String,
    effort: String,
    size: usize,
    spawn: String,
    seed: u64,
}

impl SimulationReport {
    pub fn to_json(&self) -> ReportJson {
        let SimulationReport { tally, settings: Settings { category, chooser, .. }, .. } = self;
        ReportJson {
            games: tally.games,
            moves: tally.moves,
            mean_score: tally.mean_score(),
            standard_error: tally.standard_error(),
            reached: tally.reached().iter().map(|&(tile, share)| (tile.value(), share)).collect(),
            ms_per_move: tally.ms_per_move(),
            interrupted: tally.games < self.requested,
            strategy: chooser.strategy.to_string(),
            ties: chooser.ties.to_string(),
            effort: chooser.effort.to_string(),
            size: category.size.side(),
            spawn: category.spawn.to_string(),
            seed: self.seed.0,
        }
    }
}

impl fmt::Display for SimulationReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let SimulationReport {
            tally,
            requested,
            settings: Settings { category, chooser, .. },
            seed,
        } = self;
        let manner = if chooser.strategy == Strategy::Solver {
            format!("effort {}", chooser.effort)
        } else {
            format!("ties {}", chooser.ties)
        };
        writeln!(f, "Strategy {}, {manner}, {category}, seed {seed}", chooser.strategy)?;
        let unfinished = if tally.games < *requested {
            format!(" of {requested} (interrupted)")
        } else {
            String::new()
        };
        writeln!(f, "Games:       {}{unfinished}", tally.games)?;
        let Some(mean) = tally.mean_score() else { return Ok(()) };
        let error = tally.standard_error().map(|error| format!(" +/- {error:.0} (standard error)"));
        writeln!(f, "Mean score:  {mean:.0}{}", error.unwrap_or_default())?;
        writeln!(
            f,
            "Moves:       {}, at {:.4} ms a move",
            tally.moves,
            tally.ms_per_move().unwrap_or(0.0)
        )?;
        writeln!(f, "\nGames that reached each tile:")?;
        let reached_by_all = tally.top_tiles.keys().min();
        for (tile, share) in
            tally.reached().into_iter().filter(|(tile, _)| Some(tile) >= reached_by_all)
        {
            let bar = "#".repeat((share * BAR_COLUMNS).ceil() as usize);
            writeln!(f, "{}", format!("{tile:>8} {:>6.1}%  {bar}", share * 100.0).trim_end())?;
        }
        Ok(())
    }
}
