//! Expectimax search for the best move, each move's outlook, and the trainer of the networks.
//!
//! Every answer depends on the position alone, never on a clock or on earlier calls.

mod bitboard;
mod configs;
mod fate;
mod features;
mod heuristic;
mod network;
mod outlook;
mod search;
mod trainer;
mod training;
mod weights;

pub use fate::Fate;
pub use outlook::{Outlook, outlook};
pub use trainer::train_file;

use strum::{Display, EnumString, VariantNames};

use crate::rules::{Board, Direction, SpawnRule, Tile};
use bitboard::Bitboard;
use features::Features;
use heuristic::Heuristic;
use network::{Judge, Network, PLAY_3X3, PLAY_4X4, PLAY_4X4_LATE};
use search::{Limits, search};

/// The top of the scale of [`Values`]: the value of a board that will never be lost.
const FULL_VALUE: f32 = 100_000.0;
/// A 4x4 board with this tile (8192), or a larger one, is valued by the late network.
const LATE_TILE: Option<Tile> = Tile::from_exponent(13);

/// How hard the solver looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Effort {
    /// A fraction of a millisecond a move.
    Normal,
    /// About one new tile ahead.
    Instant,
    /// A few milliseconds a move, and more where the game is at stake.
    Deep,
}

/// What each legal move is worth, from 0 for a certain loss to about 100,000.
///
/// A value grows with how long the game will last, and so with the points still to be won. It
/// serves to compare the moves of one board. [`outlook`] is the same on a scale of 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values([Option<f32>; 4]);

impl Values {
    /// None if the move is blocked.
    pub fn get(&self, direction: Direction) -> Option<f32> {
        self.0[direction as usize]
    }

    /// The most valuable move: of equals, the first in [`Direction::ALL`]. None on a locked board.
    pub fn best(&self) -> Option<(Direction, f32)> {
        highest(|direction| self.get(direction))
    }
}

/// The direction with the highest number: of equals, the first.
fn highest(number: impl Fn(Direction) -> Option<f32>) -> Option<(Direction, f32)> {
    let mut best = None;
    for direction in Direction::ALL {
        let Some(number) = number(direction) else { continue };
        if best.is_none_or(|(_, highest)| number > highest) {
            best = Some((direction, number));
        }
    }
    best
}

/// Whether a trained network can rate this board. If so, its [`outlook`] takes milliseconds at most.
pub fn has_network(board: &Board, rule: SpawnRule) -> bool {
    let board = Scaled::new(board, rule).board;
    Bitboard::<4>::fit(&board).is_some() || Bitboard::<3>::fit(&board).is_some()
}

/// Searches each move of a board on which the player is to move.
pub fn evaluate(board: &Board, rule: SpawnRule, effort: Effort) -> Values {
    let Scaled { board, odds } = Scaled::new(board, rule);
    let values = if let Some(bits) = Bitboard::<4>::fit(&board) {
        // The first board picks the network for the whole search. The two networks rate boards differently,
        // so a search that mixed them would favour whichever rates higher.
        if board.top_tile() >= LATE_TILE {
            search_with(&PLAY_4X4_LATE, bits, &odds, effort)
        } else {
            search_with(&PLAY_4X4, bits, &odds, effort)
        }
    } else if let Some(bits) = Bitboard::<3>::fit(&board) {
        search_with(&PLAY_3X3, bits, &odds, effort)
    } else {
        search(&Heuristic, board, &odds, Limits::plain(effort, board.size()))
    };
    Values(values.map(|value| value.map(|share| share * FULL_VALUE)))
}

fn search_with<F: Features<SIDE, SHAPES>, const SIDE: usize, const SHAPES: usize>(
    network: &'static Network<F, SIDE, SHAPES>,
    board: Bitboard<SIDE>,
    odds: &[(u8, f32)],
    effort: Effort,
) -> [Option<f32>; 4] {
    let judge = Judge::new(network);
    search(&judge, board, odds, Limits::trained(effort, judge.risk(board)))
}

/// A board with every tile halved until the smallest new tile is a 2, as the networks expect. For example, a
/// board that is dealt 4s and 8s plays like one of half the values that is dealt 2s and 4s.
struct Scaled {
    board: Board,
    /// The exponent and the chance of each new tile.
    odds: Vec<(u8, f32)>,
}

impl Scaled {
    fn new(board: &Board, rule: SpawnRule) -> Scaled {
        let real_odds = rule.odds(board);
        let halvings = real_odds[0].0.exponent() - 1;
        let halved = |tile: Option<Tile>| match tile? {
            // Two `Tile::MAX` tiles can't merge, but they could once halved, so they stay as they are.
            Tile::MAX => tile,
            tile => Tile::from_exponent(tile.exponent() - halvings),
        };
        let odds =
            real_odds.iter().map(|&(tile, chance)| (tile.exponent() - halvings, chance as f32));
        Scaled {
            board: Board::from_tiles(board.size(), board.tiles().map(halved)),
            odds: odds.collect(),
        }
    }
}

#[test]
fn the_late_network_takes_over_at_8192() {
    for (top, is_late) in [(4096, false), (8192, true)] {
        let text = format!("2 0 0 0 / 4 8 0 0 / 8 16 32 0 / {top} 512 256 64");
        let board = text.parse().unwrap();
        let rule = SpawnRule::Original;
        let bits = Bitboard::<4>::fit(&board).unwrap();
        let odds = Scaled::new(&board, rule).odds;
        let right = Direction::Right as usize;
        let usual = search_with(&PLAY_4X4, bits, &odds, Effort::Normal)[right].unwrap();
        let late = search_with(&PLAY_4X4_LATE, bits, &odds, Effort::Normal)[right].unwrap();
        let value = evaluate(&board, rule, Effort::Normal).get(Direction::Right);
        assert_eq!(value, Some(FULL_VALUE * if is_late { late } else { usual }));
        assert_ne!(usual, late);
    }
}
