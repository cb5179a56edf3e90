//! The next tip that a player should learn.

use crate::coach::{Judgement, Tip};

use super::is_blamed;
use crate::rules::Mover;

/// A tip is still to be learnt if it was broken on more than one in so many of its chances.
const CHANCES_FOR_A_BREACH: usize = 5;
/// A board with this many free cells, or fewer, is crowded.
const CROWDED: usize = 2;

/// The tip that a review names.
pub struct NextTip {
    /// Which tip it is.
    pub tip: Tip,
    /// The moves on which the tip narrowed the choice.
    pub chances: usize,
    /// How many of those broke it.
    pub breaches: usize,
    /// The outlook that they lost.
    pub loss: f32,
    /// The breach that shows the tip best.
    pub example: Judgement,
}

/// The first tip, in the order of learning, that the player often broke. Choosing the tip whose
/// breaches lost most outlook would name the wrong ones: the later tips are of little use alone.
pub(super) fn find(judgements: &[Judgement]) -> Option<NextTip> {
    Tip::IN_ORDER_OF_LEARNING.into_iter().find_map(|tip| if_often_broken(tip, judgements))
}

fn if_often_broken(tip: Tip, judgements: &[Judgement]) -> Option<NextTip> {
    let (mut chances, mut breaches) = (0, Vec::new());
    for judgement in judgements.iter().filter(|judgement| judgement.turn.mover == Mover::Player) {
        chances += usize::from(judgement.tip_check.gave_chance_to(tip));
        if judgement.tip_check.broken == Some(tip) {
            breaches.push(judgement);
        }
    }
    // Tip 1 has so few chances in a game that their share says little.
    let is_harmless = tip == Tip::KeepWayOut && !breaches.iter().copied().any(is_blamed);
    if breaches.len() * CHANCES_FOR_A_BREACH <= chances || is_harmless {
        return None;
    }

    // The best example is the costliest breach that the review explains by this very tip. Crowded
    // boards come last, since what a move costs there has more to do with locking the board.
    breaches.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    breaches.sort_by_key(|breach| breach.before.board.free_count() <= CROWDED);
    let mut fair = breaches.iter().filter(|breach| !breach.is_exception());
    let clearest = fair.find(|breach| {
        breach.reason_against(breach.turn.direction).and_then(|reason| reason.tip()) == Some(tip)
    });
    Some(NextTip {
        tip,
        chances,
        breaches: breaches.len(),
        loss: breaches.iter().map(|breach| breach.loss()).sum(),
        example: **clearest.or(breaches.first())?,
    })
}
