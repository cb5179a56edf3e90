//! The C program's save.txt: 70 little-endian 32-bit integers.

use std::sync::Arc;

use curses_2048::rules::{
    Board, Direction, Game, GameId, Mover, Outcome, Position, Record, Score, Seed, Size, Spawn,
    SpawnRule, Stage, Tile, TileOrigin, Turn, UndoDepth, slide,
};

use super::error::{Damage, FileError, Flaw};
use super::{decode_text, save_format};
use crate::player::{Category, Save, history};

const INTEGERS: usize = 70;
pub(super) const LENGTH: usize = 4 * INTEGERS;
const BOARD: usize = 0;
const UNDO_BOARD: usize = 16;
const FREE_ROWS: usize = 32;
const FREE_COLUMNS: usize = 48;
const FREE_COUNT: usize = 64;
const MOVES: usize = 65;
const SCORE: usize = 66;
const UNDO_SCORE: usize = 67;
const HAS_UNDO: usize = 68;
const HIGHEST: usize = 69;

/// Why the C format can't hold a save.
#[derive(Debug, thiserror::Error)]
pub enum Unfit {
    #[error("the saved game is {0}, and the C program plays only 4x4")]
    Size(Size),
    #[error("{0} is too large for the C program")]
    Number(u64),
}

/// Whether these bytes may be a C save. The format has no signature, but every C save holds zero
/// bytes, and no text file does except one in UTF-16.
pub fn resembles(bytes: &[u8]) -> bool {
    bytes.len() == LENGTH && bytes.contains(&0) && !save_format::has_header(&decode_text(bytes))
}

pub(super) fn parse(bytes: &[u8]) -> Result<Save, FileError> {
    if !resembles(bytes) {
        return Err(Damage::NotASave.into());
    }
    let words = bytes.chunks_exact(4).flat_map(<[u8; 4]>::try_from);
    let integers: Vec<i32> = words.map(i32::from_le_bytes).collect();
    read(&integers).map_err(|flaw| Damage::CSave(flaw).into())
}

fn read(integers: &[i32]) -> Result<Save, Flaw> {
    let count = |at: usize, what| {
        u64::try_from(integers[at]).map_err(|_| Flaw::NotA(integers[at].to_string(), what))
    };
    let mut save = Save::default();
    save.highest.insert(Category::COURSEWORK, Score(count(HIGHEST, "a highest score")?));
    // With no moves there is no game, and the other integers are uninitialised memory.
    let moves = count(MOVES, "a move count")?;
    if moves == 0 {
        return Ok(save);
    }
    let score = Score(count(SCORE, "a score")?);
    let now = Position { board: read_board(&integers[BOARD..])?, score, moves };
    let mut record = Record::new(now, SpawnRule::Coursework);
    let undo = (read_board(&integers[UNDO_BOARD..]), count(UNDO_SCORE, "a score"));
    if let (true, (Ok(board), Ok(score))) = (integers[HAS_UNDO] != 0, undo) {
        let before = Position { board, score: Score(score), moves: moves - 1 };
        record = record_between(before, now).unwrap_or(record);
    }

    // A C save has no seed and no `GameId`. Both are derived from the position, so that reading the same file
    // twice gives the same game.
    let seed = Seed(now.score.0).branch(moves);
    let mut number = seed;
    for tile in now.board.tiles() {
        number = number.branch(tile.map_or(0, Tile::value));
    }
    let mut game = Game::new(GameId(number.0), seed, record);
    game.tile_origin = TileOrigin::Foreign;
    if history::has_won(&game) {
        game.stage = Stage::Continued;
    }
    save.game = Some(Arc::new(game));
    Ok(save)
}

fn read_board(integers: &[i32]) -> Result<Board, Flaw> {
    let mut tiles = Vec::new();
    for value in &integers[..16] {
        if *value == 0 {
            tiles.push(None);
        } else {
            tiles.push(Some(value.to_string().parse::<Tile>().map_err(Flaw::Notation)?));
        }
    }
    let board = Board::from_tiles(Size::STANDARD, tiles);
    if board.top_tile().is_some() { Ok(board) } else { Err(Flaw::NoTiles) }
}

/// Finds the turn that leads from the undo position to the current one. There is none if a
/// blocked move overwrote the undo position.
fn record_between(before: Position, now: Position) -> Option<Record> {
    for direction in Direction::ALL {
        let Some(slid) = slide(&before.board, direction) else { continue };
        for cell in slid.board.free_cells() {
            let Some(tile) = now.board.get(cell) else { continue };
            let turn = Turn { direction, spawn: Spawn { cell, tile }, mover: Mover::Player };
            let mut record = Record::new(before, SpawnRule::Coursework);
            if record.push(turn).is_ok() && *record.position() == now {
                return Some(record);
            }
        }
    }
    None
}

/// A C save that holds no game, only the highest score (or 0, if that is too large for an `int`).
pub fn without_game(save: &Save) -> Vec<u8> {
    write(&Save { highest: save.highest.clone(), ..Save::default() }).unwrap_or(vec![0; LENGTH])
}

pub fn write(save: &Save) -> Result<Vec<u8>, Unfit> {
    let mut values = [0; INTEGERS];
    values[HIGHEST] = save.highest_in(Category::COURSEWORK).0;
    if let Some(game) = &save.game {
        let now = game.position();
        if now.board.size() != Size::STANDARD {
            return Err(Unfit::Size(now.board.size()));
        }
        let mut earlier = Game::clone(game);
        values[HAS_UNDO] = earlier.undo(UndoDepth::Moves(1)).is_some().into();
        for (at, board) in [(BOARD, now.board), (UNDO_BOARD, *earlier.board())] {
            for (value, tile) in values[at..].iter_mut().zip(board.tiles()) {
                *value = tile.map_or(0, Tile::value);
            }
        }
        for (nth, cell) in now.board.free_cells().enumerate() {
            (values[FREE_ROWS + nth], values[FREE_COLUMNS + nth]) =
                (cell.row.into(), cell.column.into());
            values[FREE_COUNT] += 1;
        }
        let is_over = game.stage == Stage::Closed || game.outcome() != Outcome::Playing;
        values[MOVES] = if is_over { 0 } else { now.moves };
        (values[SCORE], values[UNDO_SCORE]) = (now.score.0, earlier.position().score.0);
        if history::sets_records(game) && Category::of(game) == Category::COURSEWORK {
            values[HIGHEST] = values[HIGHEST].max(now.score.0);
        }
    }
    let mut bytes = Vec::new();
    for value in values {
        let integer = i32::try_from(value).map_err(|_| Unfit::Number(value))?;
        bytes.extend(integer.to_le_bytes());
    }
    Ok(bytes)
}
