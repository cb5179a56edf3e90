//! The habit: the fault that the player keeps committing, and that costs them most.

use curses_2048::solver::{Fault, Judgement};

use super::EXPERT_ACCURACY;
use crate::player::history::is_automatic;

/// A fault is a habit only if the player committed it at least this often.
const FEWEST_TIMES: usize = 3;
/// A fault is a habit only if its moves lost at least this much outlook in all.
const LEAST_LOSS: f32 = 10.0;

pub struct Habit {
    pub fault: Fault,
    /// How many moves committed the fault when the better move did not.
    pub count: usize,
    /// The outlook that those moves lost.
    pub loss: f32,
    /// The move that shows the fault best.
    pub example: Judgement,
}

/// Of the faults that are habits, gives the one whose moves lost most outlook.
pub(super) fn find(judgements: &[Judgement], accuracy: Option<f32>) -> Option<Habit> {
    if accuracy? >= EXPERT_ACCURACY {
        return None;
    }
    let habits = Fault::ALL.into_iter().filter_map(|fault| as_habit(fault, judgements));
    habits.max_by(|a, b| a.loss.total_cmp(&b.loss))
}

/// None unless the fault is frequent, costly, and more the player's than the solver's.
fn as_habit(fault: Fault, judgements: &[Judgement]) -> Option<Habit> {
    let (mut players_faults, mut solvers_count) = (Vec::new(), 0);
    for judgement in judgements.iter().filter(|judgement| !is_automatic(&judgement.turn)) {
        let board = &judgement.before.board;
        let (played, advised) = (judgement.turn.direction, judgement.advice.direction);
        if fault.find(board, played, advised).is_some() {
            players_faults.push(judgement);
        } else if fault.find(board, advised, played).is_some() {
            solvers_count += 1;
        }
    }
    let count = players_faults.len();
    let loss = players_faults.iter().map(|judgement| judgement.loss()).sum();
    // The solver moves its largest tile freely, because it can plan how to recover. People can't,
    // so leaving the corner counts however often the solver does it.
    let is_unusual = count > solvers_count || fault == Fault::Corner;
    if count < FEWEST_TIMES || loss < LEAST_LOSS || !is_unusual {
        return None;
    }
    // The best example is the costliest move that has no worse fault to distract from this one.
    players_faults.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    let clearest = players_faults.iter().find(|judgement| is_example(fault, judgement));
    Some(Habit { fault, count, loss, example: **clearest.or(players_faults.first())? })
}

/// Whether this fault is the very reason that the review gives for the move.
fn is_example(fault: Fault, judgement: &Judgement) -> bool {
    let (played, advised) = (judgement.turn.direction, judgement.advice.direction);
    judgement.reason.is_some()
        && judgement.reason == fault.find(&judgement.before.board, played, advised)
}
