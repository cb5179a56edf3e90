//! The C program's save.txt: 70 little-endian 32-bit integers.

use curses_2048::rules::{
    Board, Deal, Direction, Game, Mover, Outcome, Position, Record, Score, Seed, Size, Spawn,
    SpawnRule, Stage, Tile, Turn, UndoDepth, check, slide,
};

use super::{Unusable, decode_text, save_format};
use crate::chance::random_id;
use crate::player::{Category, Save};

const INTEGERS: usize = 70;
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

/// The format has no signature, but it always holds zero bytes. Of text, only UTF-16 does.
pub fn resembles(bytes: &[u8]) -> bool {
    bytes.len() == 4 * INTEGERS
        && bytes.contains(&0)
        && !save_format::has_header(&decode_text(bytes))
}

pub(super) fn parse(bytes: &[u8]) -> Result<Save, Unusable> {
    let integers: Vec<i32> = bytes.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect();
    let integers: [i32; INTEGERS] = integers.try_into().map_err(|_| "it is not a 2048 save")?;
    read(&integers).map_err(|cause| format!("it is not a possible C save: {cause}").into())
}

fn read(integers: &[i32; INTEGERS]) -> Result<Save, String> {
    let count =
        |at: usize, what| u64::try_from(integers[at]).map_err(|_| format!("{what} is negative"));
    let position = |board: usize, score, moves| -> Result<Position, String> {
        let values: Vec<String> = integers[board..][..16].iter().map(i32::to_string).collect();
        let board = values.join(" ").parse::<Board>().map_err(|cause| cause.to_string())?;
        board.top_tile().ok_or("the board has no tiles")?;
        Ok(Position { board, score: Score(count(score, "the score")?), moves })
    };

    let mut save = Save::default();
    save.highest.insert(Category::COURSEWORK, Score(count(HIGHEST, "the highest score")?));
    // With no moves there is no game, and the other integers are uninitialised memory.
    let moves @ 1.. = count(MOVES, "the move count")? else { return Ok(save) };
    let now = position(BOARD, SCORE, moves)?;
    let before =
        position(UNDO_BOARD, UNDO_SCORE, moves - 1).ok().filter(|_| integers[HAS_UNDO] != 0);
    let record = before.and_then(|before| record_between(before, now));

    // A fixed seed, so that the same file and moves give the same game.
    let seed = Seed(now.score.0).branch(moves);
    let mut game =
        Game::new(random_id(), seed, record.unwrap_or(Record::new(now, SpawnRule::Coursework)));
    game.deal = Deal::Foreign;
    if check(&now.board) == Outcome::Won {
        game.stage = Stage::Continued;
    }
    save.game = Some(game);
    save.raise_highest();
    Ok(save)
}

/// Finds the turn that leads from the undo position to the current one. There is none if a
/// blocked move overwrote the undo position.
fn record_between(before: Position, now: Position) -> Option<Record> {
    Direction::ALL.into_iter().find_map(|direction| {
        let slid = slide(&before.board, direction)?.board;
        let cell = Size::STANDARD.cells().find(|&cell| slid.get(cell) != now.board.get(cell))?;
        let spawn = Spawn { cell, tile: now.board.get(cell)? };
        let mut record = Record::new(before, SpawnRule::Coursework);
        record.push(Turn { direction, spawn, mover: Mover::Player }).ok()?;
        (*record.position() == now).then_some(record)
    })
}

pub fn write(save: &Save) -> Result<Vec<u8>, String> {
    let mut values = [0; INTEGERS];
    values[HIGHEST] = save.highest_in(Category::COURSEWORK).0;
    if let Some(game) = &save.game {
        let now = game.position();
        if now.board.size() != Size::STANDARD {
            return Err(format!(
                "the saved game is {}, and the C program plays only 4x4",
                now.board.size()
            ));
        }
        let mut earlier = game.clone();
        values[HAS_UNDO] = earlier.undo(UndoDepth::Moves(1)).is_some().into();
        for (at, board) in [(BOARD, now.board), (UNDO_BOARD, *earlier.board())] {
            for (value, tile) in values[at..].iter_mut().zip(board.tiles()) {
                *value = tile.map_or(0, Tile::value);
            }
        }
        let free = Size::STANDARD.cells().filter(|&cell| now.board.get(cell).is_none());
        for (nth, cell) in free.enumerate() {
            (values[FREE_ROWS + nth], values[FREE_COLUMNS + nth]) =
                (cell.row.into(), cell.column.into());
            values[FREE_COUNT] += 1;
        }
        let is_over = game.stage == Stage::Closed || game.outcome() != Outcome::Playing;
        values[MOVES] = if is_over { 0 } else { now.moves };
        (values[SCORE], values[UNDO_SCORE]) = (now.score.0, earlier.position().score.0);
        values[HIGHEST] = values[HIGHEST].max(now.score.0);
    }
    let integers = values.iter().map(|&value| {
        i32::try_from(value)
            .map(i32::to_le_bytes)
            .map_err(|_| format!("{value} is too large for the C program"))
    });
    Ok(integers.collect::<Result<Vec<_>, _>>()?.concat())
}
