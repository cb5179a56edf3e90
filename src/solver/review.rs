//! Judges every move of a game, and also finds each move's survival. Survival is slow to find, so
//! a caller that doesn't need it should use [`Judgement::of_each`].

use super::{Effort, Grade, Judgement, Reason, Survival};
use crate::rules::{Direction, Mover, Position, Record, Turn};

/// A move that the player chose, and that lost enough outlook to get a [`Grade`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// The position in which the move was chosen.
    pub before: Position,
    /// The player's move.
    pub played: Direction,
    /// The move that [`hint`](super::hint) would have given.
    pub best: Direction,
    /// The best move's survival minus the played move's, in percentage points.
    pub cost: f32,
    /// The cost as a share of the best move's survival.
    pub share: f32,
    /// How much outlook the move lost, compared with the best move.
    pub loss: f32,
    /// The grade of that loss.
    pub grade: Grade,
    /// Why the best move was better. None if no simple fact explains it.
    pub reason: Option<Reason>,
}

impl Mistake {
    /// The move's number in its game. The first move is number 1.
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
    /// The survival of each move that the player could have made.
    pub survival: Survival,
    /// What the turn did to the outlook.
    pub judgement: Judgement,
    /// None if the move was not a mistake, or was automatic.
    pub mistake: Option<Box<Mistake>>,
}

impl Verdict {
    /// The survival of the move that was played, from 0 to 1.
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

    /// Starts a review of the turns that were played. Turns that were undone are left out.
    /// `effort` affects outlook, but not survival.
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
        let survival = judgement.advice.survival(&before.board, rule);
        let mistake = mistake(&judgement, &survival).map(Box::new);
        let verdict = Verdict { turn, survival, judgement, mistake };
        if turn.mover == Mover::Player {
            self.count(&verdict);
        }
        self.values.push(100.0 * verdict.played_survival());
        self.verdicts.push(verdict);
        self.record.seek(self.verdicts.len());
    }

    fn count(&mut self, verdict: &Verdict) {
        if let Some(mistake) = &verdict.mistake {
            self.mistake_count += 1;
            let place = self.mistakes.partition_point(|worse| worse.loss >= mistake.loss);
            self.mistakes.insert(place, **mistake);
            self.mistakes.truncate(Review::MISTAKES_KEPT);
            return;
        }
        let values = verdict.judgement.advice.values;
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

    /// How many turns the review covers.
    pub fn turn_count(&self) -> usize {
        self.turn_count
    }

    /// One verdict for each turn reviewed so far, in order.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// The survival of each move reviewed so far, as a percentage.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// How many of the moves reviewed so far the player chose. Automatic moves are not judged.
    pub fn judged(&self) -> usize {
        self.agreed + self.near_ties + self.mistake_count
    }

    /// How many judged moves were the solver's first choice, or had exactly the same value.
    pub fn agreed(&self) -> usize {
        self.agreed
    }

    /// How many judged moves were worse than the solver's choice, but not enough to be mistakes.
    pub fn near_ties(&self) -> usize {
        self.near_ties
    }

    /// How many judged moves were slips, mistakes or blunders.
    pub fn mistake_count(&self) -> usize {
        self.mistake_count
    }

    /// The mistakes that lost most outlook, worst first.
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
