//! The turning point: the move at which a lost game began to be lost.

use crate::coach::{Grade, Judgement};

/// The first blamed move from which the outlook never came back.
///
/// Outlook sinks slowly as the tiles grow, even with perfect play. So it counts as having come back
/// if a later board is within a slip of the one before the move.
pub(super) fn find(judgements: &[Judgement]) -> Option<Judgement> {
    let mut first = None;
    let mut best_later = 0.0_f32;
    for judgement in judgements.iter().rev() {
        let before = judgement.advice.best_outlook();
        if judgement.is_mistake() && Grade::of(before - best_later).is_some() {
            first = Some(judgement);
        }
        best_later = best_later.max(before);
    }
    first.copied()
}
