//! What the judgements of a game's moves add up to, and what the player should learn from them.

mod accuracy;
mod next_tip;
mod puzzles;
mod turning_point;

#[cfg(test)]
mod tests;

use crate::coach::Judgement;
use crate::rules::{Game, Outcome, check_locked};

pub use accuracy::OutlookSums;
pub use next_tip::NextTip;

/// From this accuracy up, differences from the solver are a matter of style, and no advice is given.
const EXPERT_ACCURACY: f32 = 85.0;

/// What a review concludes. It is worked out once, when all the moves have been judged.
pub struct Review {
    /// What the moves and the new tiles did to the outlook.
    pub totals: OutlookSums,
    /// The move at which the game began to be lost. None unless the board has locked.
    pub turning_point: Option<Judgement>,
    /// The blamed move that lost most outlook.
    pub worst_move: Option<Judgement>,
    /// What the player should learn.
    pub coaching: Coaching,
    /// The mistakes that are set as puzzles, in the order of the game.
    pub puzzles: Vec<Judgement>,
}

/// What the summary has to say about the player's way of playing.
pub enum Coaching {
    /// Too little was at stake to tell.
    None,
    /// The game made 2048, or was played accurately.
    NotNeeded,
    /// A tip was often broken.
    Tip(Box<NextTip>),
    /// No tip was.
    KeptAllTips,
}

impl Review {
    /// `judgements` may cover only the first moves, if the review was interrupted.
    pub fn of(game: &Game, judgements: &[Judgement]) -> Review {
        let ends_locked = check_locked(game.board()) == Outcome::Lost
            && judgements.len() == game.record.played().len();
        let totals = OutlookSums::of(judgements);
        let turning_point = if ends_locked { turning_point::find(judgements) } else { None };
        let blamed = judgements.iter().filter(|judgement| is_blamed(judgement));
        let worst_move = blamed.max_by(|a, b| a.loss().total_cmp(&b.loss())).copied();
        let coaching = match totals.accuracy() {
            None => Coaching::None,
            // The accuracy is shown rounded, and the advice must agree with what is shown.
            Some(accuracy) if accuracy.round() >= EXPERT_ACCURACY || game.board().has_goal() => {
                Coaching::NotNeeded
            }
            Some(_) => next_tip::find(judgements)
                .map_or(Coaching::KeptAllTips, |next| Coaching::Tip(Box::new(next))),
        };
        let mut review =
            Review { totals, turning_point, worst_move, coaching, puzzles: Vec::new() };
        let key_moves = Vec::from_iter(turning_point.into_iter().chain(review.example().copied()));
        review.puzzles = puzzles::choose(judgements, &key_moves);
        review
    }

    /// The tip to learn, if there is one.
    pub fn next_tip(&self) -> Option<&NextTip> {
        if let Coaching::Tip(next) = &self.coaching { Some(next) } else { None }
    }

    fn example(&self) -> Option<&Judgement> {
        self.next_tip().map(|next| &next.example)
    }

    /// The move whose boards the summary shows.
    pub fn key_move(&self) -> Option<&Judgement> {
        self.example().or(self.turning_point.as_ref()).or(self.worst_move.as_ref())
    }

    /// Whether the review points this move out: it is blamed, or is the tip's example.
    pub fn points_out(&self, judgement: &Judgement) -> bool {
        is_blamed(judgement) || self.example() == Some(judgement)
    }
}

/// Whether the move was a slip, a mistake or a blunder of the player's.
pub fn is_blamed(judgement: &Judgement) -> bool {
    judgement.grade().is_some()
}

/// The outlook of the board before the move, which is that of its best move.
pub fn outlook_before(judgement: &Judgement) -> f32 {
    judgement.outlook.best().map_or(0.0, |(_, outlook)| outlook)
}
