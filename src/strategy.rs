//! The ways in which a move can be chosen for the player.

use strum::{Display, EnumString, VariantNames};

use crate::coach::Tips;
use crate::rules::{Board, Direction, Game, Greed, Seed, SpawnRule, Ties, best_option};
use crate::solver::{Effort, outlook};

/// How a move is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Strategy {
    /// The move that leaves the most free cells, as in the coursework.
    FreeCells,
    /// The move that earns the most points now.
    Score,
    /// The move that the [`Tips`] choose.
    Tips,
    /// The move with the highest [`outlook`].
    Solver,
}

impl Strategy {
    /// Describes the strategy's move, in words that follow "The move": such as "leaves the most free cells".
    pub fn in_words(self) -> &'static str {
        match self {
            Strategy::FreeCells => "leaves the most free cells",
            Strategy::Score => "earns the most points now",
            Strategy::Tips => "follows the tips of How to Play",
            Strategy::Solver => "is the solver's, and the game then sets no record",
        }
    }
}

/// A strategy with its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chooser {
    /// The strategy, which decides whether `ties` or `effort` applies.
    pub strategy: Strategy,
    /// How ties are settled. The solver ignores this.
    pub ties: Ties,
    /// How hard the solver searches. The other strategies ignore this.
    pub effort: Effort,
}

impl Chooser {
    /// For the C program's automatic move, pass [`Strategy::FreeCells`] and [`Ties::First`]. Only
    /// the solver uses `effort`.
    pub fn new(strategy: Strategy, ties: Ties, effort: Effort) -> Chooser {
        Chooser { strategy, ties, effort }
    }

    /// None if no move is legal. `seed` settles random ties.
    pub fn choose(self, board: &Board, rule: SpawnRule, seed: Seed) -> Option<Direction> {
        match self.strategy {
            Strategy::FreeCells => best_option(board, Greed::FreeCells, self.ties, seed),
            Strategy::Score => best_option(board, Greed::Score, self.ties, seed),
            Strategy::Tips => self.ties.settle(&Tips::for_board(board, rule).choose(board), seed),
            Strategy::Solver => Some(outlook(board, rule, self.effort).best()?.0),
        }
    }

    /// [`Chooser::choose`] for a game's board. The same seed and position always give the same choice.
    /// The tips keep to the player's own corner, which a board alone doesn't show.
    pub fn choose_in(self, game: &Game) -> Option<Direction> {
        if self.strategy == Strategy::Tips {
            let moves = Tips::in_play(&game.record).choose(game.board());
            return self.ties.settle(&moves, game.tie_seed());
        }
        self.choose(game.board(), game.record.rule(), game.tie_seed())
    }
}
