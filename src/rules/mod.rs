//! Boards, moves, new tiles and the record of a game.

mod best_option;
mod board;
mod board_text;
mod game;
mod moves;
mod notation;
mod paths;
mod record;
mod spawn;
mod tile;

pub use best_option::{Greed, Ties, best_option};
pub use board::{Board, Cell, Size};
pub use board_text::is_code_fence;
pub use game::{
    Aid, Game, GameId, Outcome, Stage, TileOrigin, Tutoring, UndoDepth, check, check_locked,
    init_game,
};
pub use moves::{Direction, Slide, down, left, right, slide, up};
pub use notation::NotationError;
pub use paths::{Path, paths, paths_from};
pub use record::{IllegalTurn, Mover, Position, Record, Turn};
pub use spawn::{RandomSource, Seed, Spawn, SpawnRule};
pub use tile::{Score, Tile};

pub(crate) use moves::merge_line;
pub(crate) use spawn::{Generator, new_number, pick_tile};
