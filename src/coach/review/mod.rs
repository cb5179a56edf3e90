//! What the judgements of a game's moves add up to, and what the player should learn from them.

mod accuracy;
mod moments;
mod next_tip;

pub use accuracy::OutlookSums;
pub use moments::Moment;
pub use next_tip::NextTip;

use super::corner::votes_from;
use super::{Judgement, Orientation, Reason, Tips};
use crate::rules::{Game, Outcome, check_locked};

/// What a review concludes. It is worked out once, when all the moves have been judged.
#[non_exhaustive]
pub struct Review {
    /// The corner and the edge that the player kept for most of the game.
    pub orientation: Orientation,
    /// What the moves and the new tiles did to the outlook.
    pub sums: OutlookSums,
    /// The runs of wrong moves, in the order of the game.
    pub moments: Vec<Moment>,
    /// The moment that lost the game. None unless the board has locked, and one moment is to blame.
    pub losing_moment: Option<Moment>,
    /// The tip to learn, if one applies.
    pub next_tip: Option<NextTip>,
    /// The moves that are set as puzzles, in the order of the game.
    pub puzzles: Vec<Judgement>,
}

impl Review {
    /// `judgements` may cover only the game's first moves, if the review was interrupted.
    pub fn of(game: &Game, judgements: &[Judgement]) -> Review {
        let mut record = game.record.clone();
        record.seek(judgements.len());
        let end = &record.position().board;
        let boards = Vec::from_iter(judgements.iter().map(|it| &it.advice.board).chain([end]));

        let moments = moments::find(judgements, &boards);
        let is_lost = check_locked(end) == Outcome::Lost;
        let losing_moment =
            if is_lost { moments::losing(&moments, judgements).cloned() } else { None };
        let next_tip = next_tip::find(judgements, &boards);
        let mut key_moves = Vec::from_iter(losing_moment.as_ref().map(|moment| moment.first));
        key_moves.extend(next_tip.as_ref().map(|next| next.example.move_number));
        Review {
            orientation: Tips::elected(&record, &votes_from(0, &record)).orientation,
            sums: OutlookSums::of(judgements),
            puzzles: moments::puzzles(&moments, &key_moves),
            moments,
            losing_moment,
            next_tip,
        }
    }

    /// The moment that has the game's worst move.
    pub fn worst_moment(&self) -> Option<&Moment> {
        moments::worst(&self.moments)
    }

    /// The move whose boards the summary shows, and the reason against it.
    pub fn key_move(&self) -> Option<(&Judgement, Option<Reason>)> {
        if let Some(next) = &self.next_tip {
            return Some((&next.example, Some(next.reason.clone())));
        }
        let shown = &self.losing_moment.as_ref().or(self.worst_moment())?.shown;
        Some((shown, shown.reason()))
    }

    /// The moment that a move is part of, if any.
    pub fn moment_at(&self, move_number: u64) -> Option<&Moment> {
        self.moments.iter().find(|it| (it.first..=it.last).contains(&move_number))
    }
}
