//! A game in one row of a list.

use std::collections::BTreeSet;

use curses_2048::rules::{Aid, Game, GameId, Score, Seed, Tile, TileOrigin};

use super::{Category, history};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum GameResult {
    Unfinished,
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub id: GameId,
    pub category: Category,
    pub score: Score,
    pub top_tile: Tile,
    pub moves: u64,
    pub result: GameResult,
    pub can_go_on: bool,
    /// How many automatic moves have come since the player's last.
    pub automatic_run: usize,
    pub is_practice: bool,
    pub aids: BTreeSet<Aid>,
    /// Whether hints, undo or the solver helped, so that its accuracy is not the player's own.
    pub is_helped: bool,
    /// None unless the seed decided every tile of the game.
    pub seed: Option<Seed>,
    pub why_unranked: Option<&'static str>,
}

impl Summary {
    pub fn of(game: &Game) -> Summary {
        let is_from_seed = game.tile_origin == TileOrigin::Seeded && !history::is_practice(game);
        Summary {
            id: game.id,
            category: Category::of(game),
            score: game.position().score,
            top_tile: game.board().top_tile().expect("a game's board has a tile"),
            moves: game.position().moves,
            result: if history::has_made_2048(game) {
                GameResult::Won
            } else if history::is_locked(game) {
                GameResult::Lost
            } else {
                GameResult::Unfinished
            },
            can_go_on: history::can_go_on(game),
            automatic_run: history::automatic_run(game),
            is_practice: history::is_practice(game),
            aids: game.aids.clone(),
            is_helped: history::is_helped(game),
            seed: if is_from_seed { Some(game.seed) } else { None },
            why_unranked: history::why_unranked(game),
        }
    }
}
