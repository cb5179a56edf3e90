//! What the judgements of a game's moves add up to, and what the player should learn from them.

mod accuracy;
mod next_tip;
mod puzzles;
mod turning_point;

pub use accuracy::OutlookSums;
pub use next_tip::NextTip;

use super::corner::votes_from;
use super::{Judgement, Orientation, Tips};
use crate::rules::{Game, Outcome, check_locked};

/// What a review concludes. It is worked out once, when all the moves have been judged.
#[non_exhaustive]
pub struct Review {
    /// The corner and the edge that the player kept for most of the game.
    pub orientation: Orientation,
    /// What the moves and the new tiles did to the outlook.
    pub sums: OutlookSums,
    /// The move at which the game began to be lost. None unless the board has locked.
    pub turning_point: Option<Judgement>,
    /// The mistake that lost most outlook.
    pub worst_move: Option<Judgement>,
    /// The tip to learn, if one applies.
    pub next_tip: Option<NextTip>,
    /// The mistakes that are set as puzzles, in the order of the game.
    pub puzzles: Vec<Judgement>,
}

impl Review {
    /// `judgements` may cover only the game's first moves, if the review was interrupted.
    pub fn of(game: &Game, judgements: &[Judgement]) -> Review {
        let mut record = game.record.clone();
        record.seek(judgements.len());
        let end = &record.position().board;
        let boards = Vec::from_iter(judgements.iter().map(|it| &it.advice.board).chain([end]));

        let is_lost = check_locked(end) == Outcome::Lost;
        let turning_point = if is_lost { turning_point::find(judgements) } else { None };
        let mistakes = judgements.iter().filter(|judgement| judgement.is_mistake());
        let worst_move = mistakes.max_by(|a, b| a.loss().total_cmp(&b.loss())).copied();
        let next_tip = next_tip::find(judgements, &boards);
        let example = next_tip.as_ref().map(|next| next.example);
        let key_moves = Vec::from_iter(turning_point.into_iter().chain(example));
        let puzzles = puzzles::choose(judgements, &key_moves);
        let orientation = Tips::elected(&game.record, &votes_from(0, &game.record)).orientation;
        Review {
            orientation,
            sums: OutlookSums::of(judgements),
            turning_point,
            worst_move,
            next_tip,
            puzzles,
        }
    }

    fn example(&self) -> Option<&Judgement> {
        self.next_tip.as_ref().map(|next| &next.example)
    }

    /// The move whose boards the summary shows.
    pub fn key_move(&self) -> Option<&Judgement> {
        self.example().or(self.turning_point.as_ref()).or(self.worst_move.as_ref())
    }

    /// Whether the review points this move out: it is a mistake, or is the tip's example.
    pub fn points_out(&self, judgement: &Judgement) -> bool {
        judgement.is_mistake() || self.example() == Some(judgement)
    }
}
