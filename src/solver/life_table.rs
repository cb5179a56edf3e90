//! Survival on 3x3, from a table. Play-outs that are quick enough come out up to 30 percentage points
//! too low on this board.
//!
//! On 3x3, danger comes at fixed sums of tiles: each time, building the next large tile needs most of
//! the cells. So a move's survival starts from that of the solver's own games at the same tile sum.
//! It is then scaled by how the move's value compares with the usual value in those games.
//!
//! A table's file holds two little-endian `f32`s for each row.

use super::{Effort, Survival, evaluate};
use crate::rules::{Board, Direction, Generator, Seed, Size, SpawnRule, Tile, new_number, slide};

/// The tile sum from one row to the next.
const ROW_SUM: u64 = 8;
/// No 3x3 game gets this far, even under `easy`.
const END_SUM: u64 = 8192;
/// How many games a table follows at once.
const GAMES: usize = 1000;

/// What became of the solver's games by one tile sum.
#[derive(Clone, Copy)]
struct Row {
    /// The share of them that got so far.
    alive: f32,
    /// The mean value of their best moves there.
    value: f32,
}

/// None if no game got as far as this board.
pub fn survival_by_life_table(board: &Board, rule: SpawnRule) -> Option<[Option<f32>; 4]> {
    let table: &[u8] = match rule {
        SpawnRule::Coursework => include_bytes!("weights/life-3x3-coursework.bin"),
        SpawnRule::Original => include_bytes!("weights/life-3x3-original.bin"),
        SpawnRule::Easy => include_bytes!("weights/life-3x3-easy.bin"),
        SpawnRule::Hardcore => include_bytes!("weights/life-3x3-hardcore.bin"),
    };
    let sum = tile_sum(board) as f32;
    let now = row_at(table, sum)?;

    let mut last_sum = sum;
    for (tile, chance) in rule.odds(board) {
        last_sum += Survival::MOVES as f32 * chance as f32 * tile.value() as f32;
    }
    let can_win = !board.has_goal();
    if can_win {
        // The last merges take a few more moves.
        last_sum = last_sum.min(sum.max((Tile::GOAL.value() + 3 * ROW_SUM) as f32));
    }
    let usual_survival = row_at(table, last_sum).map_or(0.0, |then| then.alive / now.alive);

    let values = evaluate(board, rule, Effort::Normal);
    Some(Direction::ALL.map(|direction| {
        if can_win && slide(board, direction)?.board.has_goal() {
            return Some(1.0);
        }
        Some(usual_survival * values.get(direction)? / now.value)
    }))
}

/// The table's entry for a tile sum, interpolated between the two nearest rows.
fn row_at(table: &[u8], sum: f32) -> Option<Row> {
    let number = |nth: usize| Some(f32::from_le_bytes(*table.get(4 * nth..)?.first_chunk()?));
    let place = sum / ROW_SUM as f32;
    let first = (place as usize).min(table.len());
    let between = |column: usize| {
        let (from, to) = (number(2 * first + column)?, number(2 * (first + 1) + column)?);
        Some(from + (to - from) * place.fract())
    };
    Some(Row { alive: between(0)?, value: between(1)? })
}

fn tile_sum(board: &Board) -> u64 {
    board.tiles().flatten().map(Tile::value).fold(0, u64::saturating_add)
}

/// Plays the games side by side, a row at a time, and gives the table's file. Copies of the living
/// games replace the lost ones, so that the late rows are as sure as the early ones.
pub fn measure(rule: SpawnRule, seed: Seed, progress: &mut dyn FnMut(usize, usize)) -> Vec<u8> {
    let generator = &mut seed.generator();
    let mut boards = vec![Board::empty(Size::new(3).expect("it is the least size")); GAMES];
    for board in &mut boards {
        new_number(board, rule, generator);
        new_number(board, rule, generator);
    }
    let row_count = (END_SUM / ROW_SUM) as usize;
    let mut file = Vec::new();
    let mut alive = 1.0_f32;
    for row in 0..row_count {
        let mut living = Vec::new();
        let mut total_value = 0.0;
        for &board in &boards {
            if let Some((board, value)) = play_until(row as u64 * ROW_SUM, board, rule, generator) {
                living.push(board);
                total_value += value;
            }
        }
        if living.is_empty() {
            break;
        }
        alive *= living.len() as f32 / GAMES as f32;
        file.extend(alive.to_le_bytes());
        file.extend((total_value / living.len() as f32).to_le_bytes());
        boards = living.into_iter().cycle().take(GAMES).collect();
        progress(row + 1, row_count);
    }
    file
}

/// The first board with this tile sum or more, and its best value. None if the game is lost first.
fn play_until(
    sum: u64,
    mut board: Board,
    rule: SpawnRule,
    generator: &mut Generator,
) -> Option<(Board, f32)> {
    loop {
        let (direction, value) = evaluate(&board, rule, Effort::Normal).best()?;
        if tile_sum(&board) >= sum {
            return Some((board, value));
        }
        board = slide(&board, direction).expect("the best move is legal").board;
        new_number(&mut board, rule, generator);
    }
}
