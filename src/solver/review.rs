//! Judges a game's moves, and finds their survival too. A [`Judgement`] alone is much quicker.

use super::{Effort, Grade, Judgement, Reason, Survival, evaluate, survival};
use crate::rules::{Direction, Mover, Position, Record, Turn};

/// A move of the player's that has a grade.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// The position in which it was chosen.
    pub before: Position,
    /// The player's move.
    pub played: Direction,
    /// The move that [`hint`](super::hint) would have given.
    pub best: Direction,
    /// The best move's survival less the played move's, in points out of 100.
    pub cost: f32,
    /// The cost as a share of the best move's survival.
    pub share: f32,
    /// What the move gave up, in points of outlook.
    pub loss: f32,
    /// The grade of that loss.
    pub grade: Grade,
    /// None where no simple reason holds.
    pub reason: Option<Reason>,
}

impl Mistake {
    /// Counted from 1, as the panel does.
    pub fn move_number(&self) -> u64 {
        self.before.moves.saturating_add(1)
    }
}

/// What a review found about one turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The turn as it was played.
    pub turn: Turn,
    /// That of each move which was open.
    pub survival: Survival,
    /// What it did to the outlook.
    pub judgement: Judgement,
    /// None for a sound move, and for an automatic one.
    pub mistake: Option<Box<Mistake>>,
}

impl Verdict {
    /// From 0 to 1.
    pub fn played_survival(&self) -> f32 {
        self.survival.get(self.turn.direction).expect("a recorded move is legal")
    }
}

/// A review in progress. It goes a turn at a time, so that its caller can show progress or stop.
#[derive(Clone, Debug)]
pub struct Review {
    record: Record,
    effort: Effort,
    turn_count: usize,
    verdicts: Vec<Verdict>,
    values: Vec<f32>,
    agreed: usize,
    near_ties: usize,
    mistake_count: usize,
    mistakes: Vec<Mistake>,
}

impl Review {
    /// How many of the worst mistakes [`Review::mistakes`] holds.
    pub const MISTAKES_KEPT: usize = 10;

    /// Covers the turns that are played, not those undone. Survival doesn't depend on `effort`.
    pub fn new(mut record: Record, effort: Effort) -> Review {
        let turn_count = record.played().len();
        record.seek(0);
        Review {
            record,
            effort,
            turn_count,
            verdicts: Vec::new(),
            values: Vec::new(),
            agreed: 0,
            near_ties: 0,
            mistake_count: 0,
            mistakes: Vec::new(),
        }
    }

    /// Judges the next turn, if there is one.
    pub fn step(&mut self) {
        if self.is_done() {
            return;
        }
        let (before, turn) = (*self.record.position(), self.record.undone()[0]);
        let rule = self.record.rule();
        let judgement = Judgement::of(before, turn, rule, self.effort).expect("a turn is legal");
        let survival = survival(&before.board, rule);
        let mistake = mistake(&judgement, &survival).map(Box::new);
        let verdict = Verdict { turn, survival, judgement, mistake };
        if turn.mover == Mover::Player {
            self.count(before, &verdict);
        }
        self.values.push(100.0 * verdict.played_survival());
        self.verdicts.push(verdict);
        self.record.seek(self.verdicts.len());
    }

    fn count(&mut self, before: Position, verdict: &Verdict) {
        if let Some(mistake) = &verdict.mistake {
            self.mistake_count += 1;
            let place = self.mistakes.partition_point(|worse| worse.loss >= mistake.loss);
            self.mistakes.insert(place, **mistake);
            self.mistakes.truncate(Review::MISTAKES_KEPT);
            return;
        }
        let values = evaluate(&before.board, self.record.rule(), self.effort);
        if values.get(verdict.turn.direction) == values.best().map(|(_, value)| value) {
            self.agreed += 1;
        } else {
            self.near_ties += 1;
        }
    }

    /// Whether every turn has been judged.
    pub fn is_done(&self) -> bool {
        self.verdicts.len() == self.turn_count
    }

    /// The turns that the review covers.
    pub fn turn_count(&self) -> usize {
        self.turn_count
    }

    /// One for each turn reviewed so far, in order.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// The survival of each move reviewed so far, in points from 0 to 100.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The turns reviewed so far that the player chose. Automatic moves are not judged.
    pub fn judged(&self) -> usize {
        self.agreed + self.near_ties + self.mistake_count
    }

    /// The sound moves that were the solver's own, or its exact equal.
    pub fn agreed(&self) -> usize {
        self.agreed
    }

    /// The other sound moves.
    pub fn near_ties(&self) -> usize {
        self.near_ties
    }

    /// The slips, mistakes and blunders.
    pub fn mistake_count(&self) -> usize {
        self.mistake_count
    }

    /// The costliest of them, worst first.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }
}

fn mistake(judgement: &Judgement, survival: &Survival) -> Option<Mistake> {
    let (played, best) = (judgement.turn.direction, judgement.advice.direction);
    let best_chance = survival.get(best)?;
    let fall = best_chance - survival.get(played)?;
    Some(Mistake {
        before: judgement.before,
        played,
        best,
        cost: 100.0 * fall,
        share: if best_chance > 0.0 { fall / best_chance } else { 0.0 },
        loss: judgement.loss(),
        grade: judgement.grade()?,
        reason: judgement.reason,
    })
}
