//! The ways in which a move can be chosen for the player.

use strum::{Display, EnumString, VariantNames};

use super::{Effort, evaluate};
use crate::rules::{Board, Direction, Game, Greed, Seed, SpawnRule, Ties, best_option};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Strategy {
    /// The move that leaves the most free cells, as in the coursework.
    FreeCells,
    /// The move that earns the most points now.
    Score,
    Solver,
}

/// A strategy with its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chooser {
    pub strategy: Strategy,
    /// For the two greedy strategies.
    pub ties: Ties,
    /// For the solver.
    pub effort: Effort,
}

impl Chooser {
    pub fn new(strategy: Strategy, ties: Ties, effort: Effort) -> Chooser {
        Chooser { strategy, ties, effort }
    }

    /// None if no move is legal. `luck` settles random ties.
    pub fn choose(self, board: &Board, rule: SpawnRule, luck: Seed) -> Option<Direction> {
        match self.strategy {
            Strategy::FreeCells => best_option(board, Greed::FreeCells, self.ties, luck),
            Strategy::Score => best_option(board, Greed::Score, self.ties, luck),
            Strategy::Solver => evaluate(board, rule, self.effort).best().map(|(way, _)| way),
        }
    }

    /// The same seed and position always give the same choice.
    pub fn choose_in(self, game: &Game) -> Option<Direction> {
        // Tiles use the low branches of the seed, so ties take the high ones.
        let luck = game.seed.branch(!game.position().moves);
        self.choose(game.board(), game.record.rule(), luck)
    }
}
