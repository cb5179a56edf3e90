//! What the judgements of a game's moves add up to, and what the player should learn from them.

mod accuracy;
mod corner_loss;
mod moments;
mod next_tip;

pub use accuracy::OutlookSums;
pub use corner_loss::{CornerLoss, CornerLossCause};
pub use moments::Moment;
pub use next_tip::NextTip;

use super::{Judgement, Orientation, Reason, Tips};
use crate::rules::{Game, Outcome, check_locked};

const MOST_PUZZLES: usize = 5;

/// What a review concludes. It is worked out once, when all the moves have been judged.
#[non_exhaustive]
pub struct Review {
    /// The corner and the edge that the player kept at the end.
    pub orientation: Orientation,
    /// What the moves and the new tiles did to the outlook.
    pub sums: OutlookSums,
    /// The runs of wrong moves, in the order of the game.
    pub moments: Vec<Moment>,
    /// The first moment after which the outlook never came back. None unless the board has locked.
    pub losing_moment: Option<Moment>,
    /// The move after which the largest tile was never in a corner again, if ten or more followed.
    pub corner_loss: Option<CornerLoss>,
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
        let boards: Vec<_> =
            judgements.iter().map(|judgement| &judgement.advice.board).chain([end]).collect();

        let corner_loss = corner_loss::find(judgements, &boards);
        let next_tip = next_tip::find(judgements, &boards, corner_loss);
        let single_moves =
            moments::single_moves(judgements, &boards, corner_loss, next_tip.as_ref());
        let moments = moments::joined(&single_moves);
        let turning_point = match check_locked(end) {
            Outcome::Lost => moments::turning_point(&single_moves, judgements),
            _ => None,
        };
        Review {
            orientation: Tips::in_play(&record).orientation,
            sums: OutlookSums::of(judgements),
            losing_moment: moments
                .iter()
                .find(|moment| Some(moment.first) == turning_point)
                .cloned(),
            puzzles: puzzles(&moments),
            moments,
            corner_loss,
            next_tip,
        }
    }

    /// The moment that has the game's costliest move.
    pub fn worst_moment(&self) -> Option<&Moment> {
        moments::costliest(&self.moments)
    }

    /// Up to `count` of the moments that matter most, in the order of the game. The loss of the
    /// corner, the tip's example and the end of the game are chosen first, and then the costliest.
    pub fn main_moments(&self, count: usize) -> Vec<&Moment> {
        let mut chosen = ranked(&self.moments);
        chosen.truncate(count);
        chosen.sort_by_key(|moment| moment.first);
        chosen
    }

    /// The move that the review's summary page shows, and the reason against it.
    pub fn key_move(&self) -> Option<(&Judgement, Option<Reason>)> {
        if let Some(next) = &self.next_tip {
            return Some((&next.example, Some(next.reason.clone())));
        }
        let shown = &self.worst_moment()?.shown;
        Some((shown, shown.reason()))
    }

    /// The moment that a move is part of, if any.
    pub fn moment_at(&self, move_number: u64) -> Option<&Moment> {
        self.moments.iter().find(|moment| (moment.first..=moment.last).contains(&move_number))
    }
}

/// Sorts the moments: those with `is_key` come first, and each group goes from the costliest down.
fn ranked(moments: &[Moment]) -> Vec<&Moment> {
    let mut ranked: Vec<&Moment> = moments.iter().collect();
    ranked.sort_by(|a, b| b.is_key.cmp(&a.is_key).then(b.shown.cost().total_cmp(&a.shown.cost())));
    ranked
}

/// Picks wrong moves as puzzles, from the top of `ranked`. Only the costliest may lack a [`Reason`].
fn puzzles(moments: &[Moment]) -> Vec<Judgement> {
    let worst = moments::costliest(moments);
    let mut puzzles = Vec::new();
    for moment in ranked(moments) {
        if puzzles.len() < MOST_PUZZLES
            && moment.shown.is_wrong()
            && (Some(moment) == worst || moment.reason().is_some())
        {
            puzzles.push(moment.shown);
        }
    }
    puzzles.sort_by_key(|puzzle| puzzle.move_number);
    puzzles
}
