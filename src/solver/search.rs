//! Expectimax, bounded by depth and by a budget of work.

use super::Effort;
use crate::rules::Size;

/// A kind of board, and a guess at what one is worth.
pub trait Model {
    type State: Copy;

    /// Each direction's board and gain, or none if it is blocked.
    fn moves(&self, state: &Self::State) -> [Option<(Self::State, f32)>; 4];
    /// Never negative, since a lost game is worth 0.
    fn value(&self, state: &Self::State) -> f32;
    /// The free cells to try a new tile in, as tokens for `with_tile`.
    fn spawn_cells(&self, state: &Self::State) -> impl ExactSizeIterator<Item = u64>;
    fn with_tile(&self, state: &Self::State, cell: u64, exponent: u8) -> Self::State;
    /// A word that no other state has, if there is one.
    fn key(&self, state: &Self::State) -> Option<u64>;
}

#[derive(Clone, Copy)]
pub struct Plan {
    /// The most new tiles to look past.
    depth: u8,
    /// Each branch gets a share of this by its likelihood, and ends when that falls below 1.
    /// The search therefore goes deepest on crowded boards, where the danger is.
    budget: f32,
    /// Below the root, moves that seem this much worse than the best are not searched.
    margin: f32,
}

impl Plan {
    pub fn trained(effort: Effort) -> Plan {
        match effort {
            Effort::Instant => Plan { depth: 2, budget: 3.0, margin: 0.0 },
            Effort::Normal => Plan { depth: 5, budget: 75.0, margin: 0.004 },
            Effort::Deep => Plan { depth: 7, budget: 900.0, margin: 0.005 },
        }
    }

    /// Larger boards cost more to move and have more room for error, so they get less budget.
    pub fn plain(effort: Effort, size: Size) -> Plan {
        let (depth, budget_in_cells) = match effort {
            Effort::Instant => (1, 0.0),
            Effort::Normal => (3, 110.0),
            Effort::Deep => (5, 1000.0),
        };
        Plan { depth, budget: budget_in_cells / size.area() as f32, margin: 0.003 }
    }
}

#[derive(Clone, Copy, Default)]
struct Known {
    key: u64,
    depth: u8,
    value: f32,
}

struct Search<'a, M> {
    model: &'a M,
    /// The relative odds of a 2, a 4 and so on.
    odds: &'a [u32],
    margin: f32,
    /// The same tiles often arrive in another order.
    known: Vec<Known>,
}

/// The value of each legal move, with new tiles dealt at the relative `odds`.
pub fn search<M: Model>(model: &M, state: M::State, odds: &[u32], plan: Plan) -> [Option<f32>; 4] {
    let slots = (4 * plan.budget as usize).next_power_of_two();
    let mut search =
        Search { model, odds, margin: plan.margin, known: vec![Known::default(); slots] };
    model.moves(&state).map(|slid| {
        slid.map(|(after, gain)| gain + search.after_slide(&after, plan.depth, plan.budget))
    })
}

impl<M: Model> Search<'_, M> {
    /// The mean over the tiles that may appear.
    fn after_slide(&mut self, state: &M::State, depth: u8, budget: f32) -> f32 {
        let key = self.model.key(state);
        let slot = (key.unwrap_or(0).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize
            & (self.known.len() - 1);
        let known = self.known[slot];
        if key == Some(known.key) && known.depth >= depth {
            return known.value;
        }
        let model = self.model;
        let cells = model.spawn_cells(state);
        let per_weight = 1.0 / (self.odds.iter().sum::<u32>() * cells.len() as u32) as f32;
        let mut value = 0.0;
        for cell in cells {
            for (exponent, &weight) in (1..).zip(self.odds) {
                let chance = weight as f32 * per_weight;
                let dealt = model.with_tile(state, cell, exponent);
                value += chance * self.after_spawn(&dealt, depth - 1, budget * chance);
            }
        }
        if let Some(key) = key {
            self.known[slot] = Known { key, depth, value };
        }
        value
    }

    /// The best over the moves that the player has.
    fn after_spawn(&mut self, state: &M::State, depth: u8, budget: f32) -> f32 {
        let moves = self.model.moves(state);
        let mut guesses = [f32::MIN; 4];
        let mut best_guess = 0.0f32;
        for (guess, slid) in guesses.iter_mut().zip(&moves) {
            if let Some((after, gain)) = slid {
                *guess = gain + self.model.value(after);
                best_guess = best_guess.max(*guess);
            }
        }
        if depth == 0 || budget < 1.0 {
            return best_guess;
        }
        let bar = best_guess * (1.0 - self.margin);
        let share = budget / guesses.iter().filter(|&&guess| guess >= bar).count() as f32;
        let promising = moves.iter().zip(guesses).filter(|(_, guess)| *guess >= bar);
        promising
            .filter_map(|(slid, _)| slid.as_ref())
            .fold(0.0, |best, (after, gain)| best.max(gain + self.after_slide(after, depth, share)))
    }
}
