//! Holds a game's moves against the solver's.

use super::{Effort, evaluate};
use crate::rules::{Direction, Mover, Position, Record};

/// A move within this share of the best move's value is as good as the solver can tell.
const NEAR_TIE: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    pub before: Position,
    pub played: Direction,
    pub best: Direction,
    /// The best move's value less the played move's.
    pub cost: f32,
    /// The cost as a share of the best move's value.
    pub share: f32,
}

impl Mistake {
    /// Counted from 1, as the panel does.
    pub fn move_number(&self) -> u64 {
        self.before.moves.saturating_add(1)
    }
}

/// A review in progress. It goes a turn at a time, so that its caller can show progress or stop.
#[derive(Clone, Debug)]
pub struct Review {
    record: Record,
    effort: Effort,
    turn_count: usize,
    values: Vec<f32>,
    agreed: usize,
    near_ties: usize,
    mistake_count: usize,
    mistakes: Vec<Mistake>,
}

impl Review {
    /// How many of the worst mistakes are kept.
    pub const MISTAKES_KEPT: usize = 10;

    /// Covers the turns that are played, not those undone.
    pub fn new(mut record: Record, effort: Effort) -> Review {
        let turn_count = record.played().len();
        record.seek(0);
        Review {
            record,
            effort,
            turn_count,
            values: Vec::new(),
            agreed: 0,
            near_ties: 0,
            mistake_count: 0,
            mistakes: Vec::new(),
        }
    }

    /// Judges the next turn, if there is one.
    pub fn step(&mut self) {
        let Some(&turn) = self.record.undone().first().filter(|_| !self.is_done()) else { return };
        let before = *self.record.position();
        let values = evaluate(&before.board, self.record.rule(), self.effort);
        let (best, value) = values.best().unwrap_or((turn.direction, 0.0));
        let played_value = values.get(turn.direction).unwrap_or(value);
        self.values.push(played_value);
        self.record.seek(self.values.len());
        if turn.mover != Mover::Player {
            return;
        }
        let cost = value - played_value;
        if cost <= 0.0 {
            self.agreed += 1;
        } else if cost <= NEAR_TIE * value {
            self.near_ties += 1;
        } else {
            self.mistake_count += 1;
            let place = self.mistakes.partition_point(|worse| worse.cost >= cost);
            let mistake =
                Mistake { before, played: turn.direction, best, cost, share: cost / value };
            self.mistakes.insert(place, mistake);
            self.mistakes.truncate(Review::MISTAKES_KEPT);
        }
    }

    pub fn is_done(&self) -> bool {
        self.values.len() == self.turn_count
    }

    pub fn turn_count(&self) -> usize {
        self.turn_count
    }

    /// The position's value after each move reviewed so far.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The turns reviewed so far that the player chose. Automatic moves are not judged.
    pub fn judged(&self) -> usize {
        self.agreed + self.near_ties + self.mistake_count
    }

    /// How often the player chose the solver's move, or its exact equal.
    pub fn agreed(&self) -> usize {
        self.agreed
    }

    pub fn near_ties(&self) -> usize {
        self.near_ties
    }

    pub fn mistake_count(&self) -> usize {
        self.mistake_count
    }

    /// The costliest moves, worst first.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }
}
