//! The one tip that a review names.
//!
//! The solver can't choose it: the solver plays well without a corner, so it sees no harm in leaving
//! one. So a basic tip is named if breaking it did harm that the player can see.

use super::{CornerLoss, CornerLossCause};
use crate::coach::tips::{Audience, Breach};
use crate::coach::{Advice, Harm, Judgement, Reason, Tip};
use crate::rules::{Board, Direction, Mover, Outcome, Size, check_locked};

/// A tip that isn't basic is named only if the player broke it more than 1 in this many times that it
/// applied.
const MOVES_FOR_A_BREACH: usize = 3;

/// The tip that a review names.
#[non_exhaustive]
pub struct NextTip {
    /// Which tip it is.
    pub tip: Tip,
    /// How many moves broke it.
    pub breaches: usize,
    /// The outlook that those moves lost in all.
    pub loss: f32,
    /// The move at which the harm happened.
    pub example: Judgement,
    /// Why the example is worse than the recommended move, according to the tip.
    pub reason: Reason,
    /// The harm that the example did.
    pub harm: Harm,
}

/// `boards` has the board before each judged move, and then the one after the last.
pub(super) fn find(
    judgements: &[Judgement],
    boards: &[&Board],
    corner_loss: Option<CornerLoss>,
) -> Option<NextTip> {
    let [.., before_end, end] = boards else { return None };
    if end.has_goal() && !before_end.has_goal() {
        return None;
    }
    // Every 3x3 game ends on a small tile, so there the tile says little about the player.
    let is_lost_below = |value| {
        check_locked(end) == Outcome::Lost
            && end.size() != Size::MIN
            && end.top_tile().is_some_and(|tile| tile.value() < value)
    };
    let choosing = |below: fn(Audience) -> u64| {
        let suits = |tip: &&Tip| tip.audience().map(below).is_some_and(is_lost_below);
        Tip::ALL.iter().filter(suits).find_map(|&tip| if_often_broken(tip, judgements, boards))
    };
    let basic = |tip| {
        let breaches = breaches_of(tip, judgements);
        with_example(tip, &breaches, &breaches, judgements, boards)
    };
    choosing(|audience| audience.first_below)
        .or_else(|| if_it_lost_the_corner(corner_loss?, judgements, boards))
        .or_else(|| Tip::basic().find_map(basic))
        .or_else(|| choosing(|audience| audience.last_below))
}

/// The indices of the moves that broke a basic tip needlessly.
fn breaches_of(tip: Tip, judgements: &[Judgement]) -> Vec<usize> {
    (0..judgements.len()).filter(|&nth| judgements[nth].broken_tip == Some(tip)).collect()
}

/// The tip broken by the move that lost the corner, or by the move before it, if that risked a forced move.
fn if_it_lost_the_corner(
    loss: CornerLoss,
    judgements: &[Judgement],
    boards: &[&Board],
) -> Option<NextTip> {
    let nth = judgements.iter().position(|judgement| judgement.move_number == loss.move_number)?;
    let if_broken_at = |tip, nth| {
        let breaches = breaches_of(tip, judgements);
        breaches.contains(&nth).then(|| with_example(tip, &breaches, &[nth], judgements, boards))?
    };
    if_broken_at(Tip::KeepLargeTiles, nth).or_else(|| match loss.cause {
        CornerLossCause::Outgrown => None,
        _ => if_broken_at(Tip::AvoidForcedMove, nth.checked_sub(1)?),
    })
}

/// Names a tip that isn't basic, if the player broke it often enough (see `MOVES_FOR_A_BREACH`).
fn if_often_broken(tip: Tip, judgements: &[Judgement], boards: &[&Board]) -> Option<NextTip> {
    let mut decided = 0;
    let mut breaches = Vec::new();
    for (nth, Judgement { turn, advice, .. }) in judgements.iter().enumerate() {
        let allowed = advice.tips.narrow(tip.earlier(), &advice.board, &Direction::ALL);
        let chosen = advice.tips.narrow([tip], &advice.board, &allowed);
        if turn.mover == Mover::Player && allowed.contains(&turn.direction) && chosen != allowed {
            decided += 1;
            if !chosen.contains(&turn.direction) {
                breaches.push(nth);
            }
        }
    }
    if breaches.len() * MOVES_FOR_A_BREACH <= decided {
        return None;
    }
    with_example(tip, &breaches, &breaches, judgements, boards)
}

/// Takes the one of `examples` that did most harm. None if none did any. Both lists hold indices into
/// `judgements`.
fn with_example(
    tip: Tip,
    breaches: &[usize],
    examples: &[usize],
    judgements: &[Judgement],
    boards: &[&Board],
) -> Option<NextTip> {
    let harmful = examples.iter().filter_map(|&nth| {
        let example = against_the_tips_move(tip, judgements[nth]);
        let (harm, reason) = harm_of(tip, &example, &boards[nth + 1..])?;
        Some((harm, reason, example))
    });
    let (harm, reason, example) = harmful.max_by(|(a, _, a_move), (b, _, b_move)| {
        a.weight().cmp(&b.weight()).then(a_move.loss().total_cmp(&b_move.loss()))
    })?;
    let loss = breaches.iter().map(|&nth| judgements[nth].loss()).sum();
    Some(NextTip { tip, breaches: breaches.len(), loss, example, reason, harm })
}

/// A move can break a tip and not be wrong. The tip's own choice then replaces the recommended move.
fn against_the_tips_move(tip: Tip, mut judgement: Judgement) -> Judgement {
    let Advice { tips, board, outlook, .. } = judgement.advice;
    let mut chosen = tips.narrow(tip.earlier().chain([tip]), &board, &Direction::ALL);
    chosen.retain(|&direction| !judgement.advice.is_wrong(direction));
    if let (false, Some(direction)) = (judgement.is_wrong(), outlook.best_of(&chosen)) {
        judgement.advice.direction = direction;
    }
    judgement
}

/// The harm that a move did by breaking a tip, and the tip's reason against it. None if it did no harm, or if
/// the recommended move would have broken the tip too.
pub(super) fn harm_of(tip: Tip, judgement: &Judgement, later: &[&Board]) -> Option<(Harm, Reason)> {
    let advice = &judgement.advice;
    let direction = judgement.turn.direction;
    let tips_so_far = tip.earlier().chain([tip]);
    if !advice.tips.narrow(tips_so_far, &advice.board, &Direction::ALL).contains(&advice.direction)
    {
        return None;
    }
    let reason = advice.tips.reason(tip, &advice.board, direction, advice.direction)?;
    let breach = Breach {
        played: advice.tips.make_move(&advice.board, direction)?,
        reason: &reason,
        is_mistake: judgement.is_mistake(),
        later,
    };
    Some((tip.harm(&breach)?, reason))
}
