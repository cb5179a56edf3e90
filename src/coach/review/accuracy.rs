//! Accuracy: how the player's moves compare with the solver's and with random ones.

use crate::coach::Judgement;
use crate::rules::{Direction, Mover};

/// A game has an accuracy only if random moves would have lost at least as much outlook as one
/// blunder does. With less at stake, the figure would come from differences too small to matter.
const LEAST_AT_STAKE: f32 = 20.0;

/// Sums of outlook over a game.
#[derive(Clone, Copy, Debug, Default)]
pub struct OutlookSums {
    /// The outlook that the player's moves lost.
    pub play: f32,
    /// The outlook that random legal moves would have lost on the same boards.
    random_play: f32,
    /// The outlook that the new tiles added. It is negative if they were unlucky.
    pub luck: f32,
}

impl OutlookSums {
    pub(super) fn of(judgements: &[Judgement]) -> OutlookSums {
        let mut sums = OutlookSums::default();
        for judgement in judgements {
            sums.luck += judgement.luck;
            if judgement.turn.mover == Mover::Player {
                let losses: Vec<_> = Direction::ALL
                    .iter()
                    .flat_map(|&direction| judgement.advice.loss(direction))
                    .collect();
                sums.play += judgement.loss();
                sums.random_play += losses.iter().sum::<f32>() / losses.len() as f32;
            }
        }
        sums
    }

    /// 100 for the solver's moves, and 0 for random or worse ones. None if little was at stake.
    pub fn accuracy(&self) -> Option<f32> {
        if self.random_play < LEAST_AT_STAKE {
            return None;
        }
        Some((100.0 * (1.0 - self.play / self.random_play)).max(0.0))
    }
}
