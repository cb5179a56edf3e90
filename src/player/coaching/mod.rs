//! What the judgements of a game's moves add up to, and what the player should learn from them.

mod accuracy;
mod habit;
mod lessons;
mod turning_point;

#[cfg(test)]
mod tests;

use curses_2048::rules::Game;
use curses_2048::solver::Judgement;

use super::history::is_locked;
pub use accuracy::Totals;
pub use habit::Habit;
pub use lessons::{Lesson, is_right_answer};

/// Outlooks that differ by less than this are nearly equal. It is half of the smallest slip.
pub const NEARLY_EQUAL: f32 = 2.5;
/// The solver's ratings are not exact enough to trust a difference of this much or less.
const TOO_SMALL_TO_TELL: f32 = 1.0;

/// What a review concludes. It is worked out once, when all the moves have been judged.
pub struct Findings {
    pub totals: Totals,
    /// The move at which the game began to be lost. None unless the board has locked.
    pub turning_point: Option<Judgement>,
    /// The blamed move that lost most outlook.
    pub worst_move: Option<Judgement>,
    pub habit: Option<Habit>,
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
        let lessons = lessons::choose(judgements, turning_point.as_ref(), habit.as_ref());
        Findings { totals, turning_point, worst_move, habit, lessons }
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

/// Whether the solver can tell that another move was better, if only by a little.
pub fn could_be_better(judgement: &Judgement) -> bool {
    judgement.loss() > TOO_SMALL_TO_TELL
}

/// The outlook of the board before the move, which is that of its best move.
pub fn outlook_before(judgement: &Judgement) -> f32 {
    judgement.advice.outlook.best().map_or(0.0, |(_, outlook)| outlook)
}
