//! What a game's judgements add up to: its accuracy, its totals, a habit, and moves to learn from.

use std::collections::BTreeMap;

use curses_2048::rules::Direction;
use curses_2048::solver::{Grade, Judgement, Reason};

use super::history::is_automatic;

/// From this accuracy up, small differences from the solver are a matter of style.
pub const SOUND_ACCURACY: f32 = 85.0;
/// A habit is named only if it came this often, and cost as much as a mistake.
const FEWEST_OF_A_HABIT: usize = 3;
/// Blamed moves this near to each other are one run.
const RUN_GAP: u64 = 10;
const MOST_LESSONS: usize = 5;

/// Each holds points of outlook.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// What the player's moves gave up.
    pub play: f32,
    /// What random legal moves would have given up in their place.
    random_play: f32,
    /// What the new tiles gave, or took if it is negative.
    pub luck: f32,
}

impl Totals {
    pub fn of(judgements: &[Judgement]) -> Totals {
        let mut totals = Totals::default();
        for judgement in judgements {
            totals.luck += judgement.luck;
            if !is_automatic(&judgement.turn) {
                let losses =
                    Vec::from_iter(Direction::ALL.iter().flat_map(|&way| judgement.loss_of(way)));
                totals.play += judgement.loss();
                totals.random_play += losses.iter().sum::<f32>() / losses.len() as f32;
            }
        }
        totals
    }

    /// 100 for the solver's moves, and 0 for random ones. None if no move mattered.
    pub fn accuracy(&self) -> Option<f32> {
        (self.random_play > 0.0).then(|| (100.0 * (1.0 - self.play / self.random_play)).max(0.0))
    }
}

/// A kind of fault. Its text follows "Your costliest habit: ".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Fault {
    #[strum(to_string = "not keeping the largest tile in a corner")]
    Corner,
    #[strum(to_string = "opening the largest tile's edge")]
    Edge,
    #[strum(to_string = "walling in small tiles")]
    Walls,
    #[strum(to_string = "missing merges")]
    Merges,
    #[strum(to_string = "parting the two largest tiles")]
    Order,
    #[strum(to_string = "risking a forced move")]
    Forced,
    #[strum(to_string = "letting the board fill up")]
    Crowding,
}

fn fault_of(reason: Reason) -> Fault {
    match reason {
        Reason::LeavesCorner { .. } | Reason::MissesCorner { .. } | Reason::LeavesEdge { .. } => {
            Fault::Corner
        }
        Reason::OpensEdge { .. } => Fault::Edge,
        Reason::WalledIn { .. } | Reason::Wedged { .. } => Fault::Walls,
        Reason::MissesWin
        | Reason::MissesSetUp { .. }
        | Reason::SplitsPair { .. }
        | Reason::PassesMerge { .. } => Fault::Merges,
        Reason::PartsLargest { .. } => Fault::Order,
        Reason::ForcedFromCorner { .. } | Reason::ForcedMove { .. } => Fault::Forced,
        _ => Fault::Crowding,
    }
}

pub struct Habit<'a> {
    pub fault: Fault,
    pub count: usize,
    pub loss: f32,
    /// The costliest time.
    pub example: &'a Judgement,
}

/// The fault that cost most in all. None unless it clearly costs.
pub fn habit(judgements: &[Judgement]) -> Option<Habit<'_>> {
    Totals::of(judgements).accuracy().filter(|&accuracy| accuracy < SOUND_ACCURACY)?;
    let mut habits = BTreeMap::new();
    for judgement in judgements.iter().filter(|judgement| !is_automatic(&judgement.turn)) {
        let Some(fault) = judgement.reason.map(fault_of) else { continue };
        let habit =
            habits.entry(fault).or_insert(Habit { fault, count: 0, loss: 0.0, example: judgement });
        habit.count += 1;
        habit.loss += judgement.loss();
        if judgement.loss() > habit.example.loss() {
            habit.example = judgement;
        }
    }
    let costs = |habit: &Habit| {
        habit.count >= FEWEST_OF_A_HABIT && Grade::of(habit.loss) >= Some(Grade::Mistake)
    };
    habits.into_values().filter(costs).max_by(|a, b| a.loss.total_cmp(&b.loss))
}

/// The blamed move that gave up most outlook which the game never got back, or else the worst.
pub fn turning_point(judgements: &[Judgement]) -> Option<&Judgement> {
    let (mut found, mut most) = (None, (0.0, 0.0));
    let mut best_later = 0.0_f32;
    for judgement in judgements.iter().rev() {
        let (played, loss) = (judgement.played_outlook(), judgement.loss());
        let lasting = (played + loss - played.max(best_later)).max(0.0);
        if judgement.grade().is_some() && (lasting, loss) > most {
            (found, most) = (Some(judgement), (lasting, loss));
        }
        best_later = best_later.max(played + loss);
    }
    found
}

/// The worst move of each of the worst runs, and the habit's example, in the order of the game.
pub fn lessons(judgements: &[Judgement]) -> Vec<Judgement> {
    let blamed: Vec<_> =
        judgements.iter().filter(|judgement| judgement.grade().is_some()).collect();
    let mut lessons = Vec::new();
    for run in blamed.chunk_by(|a, b| b.move_number() - a.move_number() <= RUN_GAP) {
        lessons.extend(
            run.iter().map(|&&judgement| judgement).max_by(|a, b| a.loss().total_cmp(&b.loss())),
        );
    }
    lessons.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    lessons.truncate(MOST_LESSONS);
    if let Some(Habit { example, .. }) = habit(judgements) {
        // A neighbour shows nearly the same board, so it stays only if it cost far more.
        lessons.retain(|lesson| {
            lesson.move_number().abs_diff(example.move_number()) > RUN_GAP
                || lesson.loss() > 2.0 * example.loss()
        });
        lessons.push(*example);
    }
    lessons.sort_by_key(Judgement::move_number);
    lessons
}

/// A habit's example may have cost too little for a grade, so an answer must also clearly beat it.
pub fn is_sound_answer(lesson: &Judgement, answer: Direction) -> bool {
    let is_sound = |loss| {
        Grade::of(loss).is_none() && (lesson.grade().is_some() || loss < lesson.loss() / 2.0)
    };
    answer == lesson.advice.direction || lesson.loss_of(answer).is_some_and(is_sound)
}
