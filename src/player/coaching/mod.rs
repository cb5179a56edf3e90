//! What the judgements of a game's moves add up to, and what the player should learn from them.

mod accuracy;
mod habit;
mod lessons;
mod plan;
mod turning_point;

#[cfg(test)]
mod tests;

use curses_2048::rules::{Direction, Game};
use curses_2048::solver::{Fault, Grade, Judgement, Outlook};

use super::history::is_locked;
pub use accuracy::Totals;
pub use habit::Habit;
pub use lessons::Lesson;
pub use plan::Plan;

/// From this accuracy up, differences from the solver are a matter of style, and no advice is given.
const EXPERT_ACCURACY: f32 = 85.0;

/// What a review concludes. It is worked out once, when all the moves have been judged.
pub struct Findings {
    pub totals: Totals,
    /// The move at which the game began to be lost. None unless the board has locked.
    pub turning_point: Option<Judgement>,
    /// The blamed move that lost most outlook.
    pub worst_move: Option<Judgement>,
    pub habit: Option<Habit>,
    /// Advice for a player who has no plan yet.
    pub plan: Option<Plan>,
    /// In the order of the game.
    pub lessons: Vec<Lesson>,
}

impl Findings {
    /// `judgements` may cover only the first moves, if the review was interrupted.
    pub fn of(game: &Game, judgements: &[Judgement]) -> Findings {
        let ends_locked = is_locked(game) && judgements.len() == game.record.played().len();
        let totals = Totals::of(judgements);
        let turning_point = if ends_locked { turning_point::find(judgements) } else { None };
        let blamed = judgements.iter().filter(|judgement| is_blamed(judgement));
        let worst_move = blamed.max_by(|a, b| a.loss().total_cmp(&b.loss())).copied();
        let habit = habit::find(judgements, totals.accuracy());
        let plan = plan::find(judgements, totals.accuracy(), habit.as_ref());
        let lessons = lessons::choose(judgements, turning_point.as_ref(), habit.as_ref(), plan);
        Findings { totals, turning_point, worst_move, habit, plan, lessons }
    }

    /// The move whose board the summary shows.
    pub fn key_move(&self) -> Option<&Judgement> {
        let example = self.habit.as_ref().map(|habit| &habit.example);
        self.turning_point.as_ref().or(self.worst_move.as_ref()).or(example)
    }

    /// Whether the review points this move out: it is blamed, or is the habit's best example.
    pub fn points_out(&self, judgement: &Judgement) -> bool {
        let example = self.habit.as_ref().map(|habit| habit.example.move_number());
        is_blamed(judgement) || example == Some(judgement.move_number())
    }
}

/// Whether the move was a slip, a mistake or a blunder of the player's.
pub fn is_blamed(judgement: &Judgement) -> bool {
    judgement.grade().is_some()
}

/// Whether this move is legal, and the review would not have called it a mistake.
pub fn is_right_answer(judgement: &Judgement, answer: Direction) -> bool {
    judgement.loss_of(answer).is_some_and(|loss| Grade::of(loss).is_none())
}

/// The moves that would have been no mistake, best first.
pub fn right_answers(judgement: &Judgement) -> Vec<Direction> {
    let mut answers = Vec::from(Direction::ALL);
    answers.retain(|&way| is_right_answer(judgement, way));
    let outlook = |way| judgement.advice.outlook.get(way).unwrap_or(0.0);
    answers.sort_by(|&a, &b| outlook(b).total_cmp(&outlook(a)));
    // The advised move may be rated a little below the best, because it keeps the corner.
    answers.sort_by_key(|&way| way != judgement.advice.direction);
    answers
}

/// Whether a move commits a fault that some other move would have avoided.
pub fn commits(fault: Fault, judgement: &Judgement, way: Direction) -> bool {
    Direction::ALL
        .into_iter()
        .any(|other| fault.find(&judgement.before.board, way, other).is_some())
}

/// Whether the solver can tell that another move was better, if only by a little.
pub fn could_be_better(judgement: &Judgement) -> bool {
    judgement.loss() > Outlook::TOO_SMALL_TO_TELL
}

/// The outlook of the board before the move, which is that of its best move.
pub fn outlook_before(judgement: &Judgement) -> f32 {
    judgement.advice.outlook.best().map_or(0.0, |(_, outlook)| outlook)
}
