//! Expectimax search for the best move, the review of a game, and the trainer of the weights.
//!
//! Every answer depends on the position alone, never on a clock or on earlier calls.

mod bitboard;
mod heuristic;
mod network;
mod review;
mod search;
mod strategy;
mod training;
mod weights;

pub use review::{Mistake, Review};
pub use strategy::{Chooser, Strategy};
pub use training::Trainer;

use strum::{Display, EnumString, VariantNames};

use crate::rules::{Board, Direction, Size, SpawnRule, Tile};
use bitboard::Bitboard;
use heuristic::Heuristic;
use network::Network;
use search::{Plan, search};

/// How hard the solver looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Effort {
    Normal,
    Instant,
    Deep,
}

/// What each legal move is worth; a certain loss is worth about 0.
///
/// On 4x4 a value grows with the points still to be won. On other sizes it only ranks moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values([Option<f32>; 4]);

impl Values {
    /// None if the move is blocked.
    pub fn get(&self, direction: Direction) -> Option<f32> {
        self.0[direction as usize]
    }

    /// The most valuable move: of equals, the first in [`Direction::ALL`].
    pub fn best(&self) -> Option<(Direction, f32)> {
        let legal = Direction::ALL.into_iter().filter_map(|way| Some((way, self.get(way)?)));
        legal.reduce(|best, next| if next.1 > best.1 { next } else { best })
    }
}

/// The first 4x4 answer waits for the network to be unpacked. A caller that must stay responsive
/// asks this until it is true, and the unpacking then happens in the background.
pub fn is_ready(size: Size) -> bool {
    size != Size::STANDARD || !Network::is_unpacking()
}

pub fn evaluate(board: &Board, rule: SpawnRule, effort: Effort) -> Values {
    // Where no small tiles are dealt, the board plays like one whose tiles are all smaller.
    let odds = rule.weights(board);
    let halvings = odds.iter().take_while(|&&weight| weight == 0).count();
    let halved = |tile: Option<Tile>| Tile::from_exponent(tile?.exponent() - halvings as u8);
    let (board, odds) =
        (Board::from_tiles(board.size(), board.tiles().map(halved)), &odds[halvings..]);
    Values(match Bitboard::fit(&board) {
        Some(bits) => search(Network::built_in(), bits, odds, Plan::trained(effort)),
        None => search(&Heuristic, board, odds, Plan::plain(effort, board.size())),
    })
}
