//! The rules of the game, for boards as a program shows them.

use curses_2048::rules::{Direction, Outcome, check, slide};

use crate::compare::Check;
use crate::compare::cells::{Cells, added_tiles, board_of, cells_of};

/// A legal move, before its new tile.
#[derive(Clone, Copy)]
pub struct Slid {
    pub direction: Direction,
    pub cells: Cells,
    pub gain: i64,
}

/// [`slide`], for the numbers that were read off a screen. None if the move is blocked, or if one of
/// them is no tile.
pub fn slide_cells(before: &Cells, direction: Direction) -> Option<Slid> {
    let slid = slide(&board_of(before)?, direction)?;
    Some(Slid { direction, cells: cells_of(&slid.board), gain: slid.gain.0 as i64 })
}

pub fn legal_moves(before: &Cells) -> Vec<Slid> {
    Direction::ALL.into_iter().filter_map(|direction| slide_cells(before, direction)).collect()
}

pub fn has_merge(cells: &Cells) -> bool {
    legal_moves(cells).iter().any(|slid| slid.gain > 0)
}

/// Whether some legal moves free more cells than others. Elsewhere any automatic move is right.
pub fn has_real_choice(cells: &Cells) -> bool {
    let moves = legal_moves(cells);
    moves.iter().any(|slid| free_cells(&slid.cells) != free_cells(&moves[0].cells))
}

/// Whether this move frees more cells than one that scores more. Only such a board tells the right
/// automatic move from one that goes by the score.
pub fn frees_more_but_scores_less(cells: &Cells, direction: Direction) -> bool {
    let Some(this) = slide_cells(cells, direction) else { return false };
    let is_greedier =
        |other: &Slid| free_cells(&other.cells) < free_cells(&this.cells) && other.gain > this.gain;
    legal_moves(cells).iter().any(is_greedier)
}

pub fn free_cells(cells: &Cells) -> usize {
    cells.iter().filter(|&&value| value == 0).count()
}

/// The sum of all tiles. Merges don't change it, so a move raises it by exactly its new tile.
pub fn tile_sum(cells: &Cells) -> i64 {
    cells.iter().fold(0, |sum, &value| sum.saturating_add(value))
}

/// Whether the tiles have moved within one game, rightly or not. A new game, or a dialog that hides
/// tiles, lowers their sum.
pub fn has_gone_on(before: &Cells, got: &Cells) -> bool {
    got != before && tile_sum(got) >= tile_sum(before)
}

pub fn outcome(cells: &Cells) -> Outcome {
    board_of(cells).map_or(Outcome::Playing, |board| check(&board))
}

/// Every board that one new tile can make of this one.
pub fn with_new_tile(cells: &Cells) -> Vec<Cells> {
    let mut boards = Vec::new();
    for at in (0..16).filter(|&at| cells[at] == 0) {
        for value in [2, 4] {
            let mut dealt = *cells;
            dealt[at] = value;
            boards.push(dealt);
        }
    }
    boards
}

pub fn has_one_new_tile(slid: &Cells, got: &Cells) -> bool {
    matches!(added_tiles(slid, got).as_deref(), Some([2 | 4]))
}

/// Every board that the rules allow after a key, whether or not its move is legal.
pub fn sound_results(before: &Cells, direction: Direction) -> Vec<Cells> {
    slide_cells(before, direction).map_or(vec![*before], |slid| with_new_tile(&slid.cells))
}

/// Whether `got` is one of the [`sound_results`].
pub fn is_sound(before: &Cells, direction: Direction, got: &Cells) -> bool {
    match slide_cells(before, direction) {
        Some(slid) => has_one_new_tile(&slid.cells, got),
        None => got == before,
    }
}

pub fn is_one_move_later(before: &Cells, got: &Cells) -> bool {
    legal_moves(before).iter().any(|slid| has_one_new_tile(&slid.cells, got))
}

/// Whether an automatic move, just before the key or just after it, would explain `got`.
pub fn has_automatic_move(before: &Cells, direction: Direction, got: &Cells) -> bool {
    let came_after =
        sound_results(before, direction).iter().any(|cells| is_one_move_later(cells, got));
    let came_before = legal_moves(before).iter().any(|automatic| {
        with_new_tile(&automatic.cells).iter().any(|cells| is_sound(cells, direction, got))
    });
    came_after || came_before
}

/// A number in `got` that is no tile, but is the start of the tile that belongs there, such as 25
/// for 256. Gives both numbers.
pub fn clipped_tile(slid: &Cells, got: &Cells) -> Option<(i64, i64)> {
    let is_clipped = |&(tile, shown): &(i64, i64)| {
        !is_tile(shown) && shown != 0 && tile.to_string().starts_with(&shown.to_string())
    };
    slid.iter().copied().zip(got.iter().copied()).find(is_clipped)
}

pub fn is_tile(value: i64) -> bool {
    value >= 2 && value.count_ones() == 1
}

/// The check that a wrong board fails, and what is wrong with it.
pub fn classify(before: &Cells, direction: Direction, got: &Cells) -> (Check, &'static str) {
    let Some(Slid { cells: slid, .. }) = slide_cells(before, direction) else {
        return match added_tiles(before, got) {
            Some(_) => (Check::Blocked, "Nothing could move, but a tile appeared."),
            None => (Check::Moves, "Nothing should have moved."),
        };
    };
    let changed: Vec<usize> = (0..16).filter(|&at| slid[at] != got[at]).collect();
    let is_left_behind = changed.iter().any(|&at| got[at] == before[at] && got[at] > 4);
    match (added_tiles(&slid, got).as_deref(), &changed[..]) {
        _ if got == before => (Check::Moves, "The move is legal, but nothing moved."),
        (Some([_, _, ..]), _) if is_left_behind => (Check::Moves, "A tile stayed behind."),
        (Some([]), _) => (Check::NewTiles, "No new tile appeared."),
        (Some([_]), _) => (Check::NewTiles, "The new tile is not a 2 or a 4."),
        (Some(_), _) => (Check::NewTiles, "More than one new tile appeared."),
        (None, &[at]) if matches!(got[at], 2 | 4) => {
            (Check::NewTiles, "The new tile replaced an old one.")
        }
        (None, _) => (Check::Moves, "The tiles did not slide and merge by the rules."),
    }
}
