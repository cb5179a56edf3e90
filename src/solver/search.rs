//! Expectimax, bounded by depth and by a budget of work.

use super::Effort;
use crate::rules::Size;

#[cfg(test)]
mod tests;

/// What the search needs to know about one kind of board: how it moves, and how good it looks just
/// after a slide.
pub trait Model {
    type Board: Copy;

    /// Each direction's board, or none if it is blocked.
    fn moves(&self, board: &Self::Board) -> [Option<Self::Board>; 4];
    /// Rates a board without searching. Higher is better, and each model has its own scale.
    fn guess(&self, board: &Self::Board) -> f32;
    /// Converts a `guess` to a value, which can be averaged: from 0, for a lost game, to 1.
    fn value(&self, guess: f32) -> f32;
    /// Turns the value after a move into the value before it. A model may add a little for surviving.
    fn one_move_earlier(&self, value: f32) -> f32;
    /// The free cells in which to try a new tile. Each is a number that only `with_tile`
    /// understands.
    fn spawn_cells(&self, board: &Self::Board) -> impl ExactSizeIterator<Item = u64>;
    fn with_tile(&self, board: &Self::Board, cell: u64, exponent: u8) -> Self::Board;
    /// A number that identifies the board, so that its value can be cached. None turns the cache off.
    fn key(&self, board: &Self::Board) -> Option<u64>;
}

/// Where a search stops.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The most new tiles to look past.
    pub depth: u8,
    /// The work allowed. Branches split it by their probability, and one stops when its share is below 1. The
    /// search therefore goes deepest on crowded boards, where the danger is.
    pub budget: f32,
    /// Below the root, moves whose guess is this much worse than the best are not searched.
    pub margin: f32,
}

impl Limits {
    /// The limits for a network. Dangerous boards get more search: `risk` is 1 minus the board's value.
    pub fn trained(effort: Effort, risk: f32) -> Limits {
        match effort {
            Effort::Instant => Limits { depth: 2, budget: 3.0, margin: 0.0 },
            Effort::Normal => Limits { depth: 6, budget: 25.0 + 800.0 * risk * risk, margin: 0.15 },
            Effort::Deep => {
                Limits { depth: 7, budget: 200.0 + 12_000.0 * risk * risk, margin: 0.15 }
            }
        }
    }

    /// The limits for the heuristic. Larger boards are slower to move and safer, so they get less budget.
    pub fn plain(effort: Effort, size: Size) -> Limits {
        let (depth, budget_in_cells) = match effort {
            Effort::Instant => (1, 0.0),
            Effort::Normal => (3, 110.0),
            Effort::Deep => (5, 1000.0),
        };
        Limits { depth, budget: budget_in_cells / size.area() as f32, margin: 0.003 }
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
    odds: &'a [(u8, f32)],
    margin: f32,
    /// A cache of values, since different orders of moves and new tiles often reach the same board.
    known: Vec<Known>,
}

/// The value of each legal move. `odds` holds the exponent and the chance of each new tile.
pub fn search<M: Model>(
    model: &M,
    board: M::Board,
    odds: &[(u8, f32)],
    limits: Limits,
) -> [Option<f32>; 4] {
    const MOST_SLOTS: usize = 1 << 16;
    let slots = ((4.0 * limits.budget) as usize).min(MOST_SLOTS).next_power_of_two();
    let mut search =
        Search { model, odds, margin: limits.margin, known: vec![Known::default(); slots] };
    model.moves(&board).map(|after| Some(search.after_slide(&after?, limits.depth, limits.budget)))
}

impl<M: Model> Search<'_, M> {
    /// The value of a board just after a slide: the mean over every new tile that may appear.
    fn after_slide(&mut self, board: &M::Board, depth: u8, budget: f32) -> f32 {
        let model = self.model;
        let key = model.key(board);
        let slot = self.slot_of(key.unwrap_or(0));
        let known = self.known[slot];
        if key == Some(known.key) && known.depth >= depth {
            return known.value;
        }

        let cells = model.spawn_cells(board);
        let cell_chance = 1.0 / cells.len() as f32;
        let mut value = 0.0;
        for cell in cells {
            for &(exponent, tile_chance) in self.odds {
                let chance = cell_chance * tile_chance;
                let dealt = model.with_tile(board, cell, exponent);
                value += chance * self.after_spawn(&dealt, depth - 1, budget * chance);
            }
        }
        if let Some(key) = key {
            self.known[slot] = Known { key, depth, value };
        }
        value
    }

    /// The value of a board with the player to move: the value of its best move, or 0 if it is locked.
    fn after_spawn(&mut self, board: &M::Board, depth: u8, budget: f32) -> f32 {
        let model = self.model;
        let moves = model.moves(board);
        let mut guesses = [f32::NEG_INFINITY; 4];
        let mut best_guess = f32::NEG_INFINITY;
        for (guess, after) in guesses.iter_mut().zip(&moves) {
            if let Some(after) = after {
                *guess = model.guess(after);
                best_guess = best_guess.max(*guess);
            }
        }
        if best_guess == f32::NEG_INFINITY {
            return 0.0;
        }
        if depth == 0 || budget < 1.0 {
            return model.one_move_earlier(model.value(best_guess));
        }

        let bar = best_guess - self.margin;
        let share = budget / guesses.iter().filter(|&&guess| guess >= bar).count() as f32;
        let mut best = 0.0;
        for (guess, after) in guesses.into_iter().zip(&moves) {
            let Some(after) = after else { continue };
            if guess >= bar {
                best = f32::max(best, self.after_slide(after, depth, share));
            }
        }
        model.one_move_earlier(best)
    }

    /// Multiplying by 2^64 over the golden ratio spreads keys that are nearly alike.
    fn slot_of(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize & (self.known.len() - 1)
    }
}
