//! Simple facts about a move or a board, from which tips and reasons are made. A parameter named
//! `after` is a board just after a slide, before its new tile has appeared.

use super::Orientation;
use crate::rules::{
    Board, Cell, Direction, Path, Score, Slide, SpawnRule, Tile, paths, paths_from, slide,
};

/// A legal move, with all that a tip or a reason needs to know about it.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub before: &'a Board,
    pub direction: Direction,
    /// The board before the new tile appears.
    pub after: Board,
    pub gain: Score,
    pub orientation: Orientation,
    pub rule: SpawnRule,
}

impl Move<'_> {
    /// The chance that the board locks within `moves` moves, this one included, even with the best play.
    pub fn risk(&self, moves: u8) -> f32 {
        chance_of_loss(&self.after, self.rule, moves)
    }

    /// Where the tiles in these cells go.
    pub fn paths_from(&self, cells: &[Cell]) -> Vec<Path> {
        paths_from(self.before, self.direction, cells)
    }

    /// Where the tile in this cell goes. None if the cell is empty.
    pub fn path_from(&self, cell: Cell) -> Option<Path> {
        self.paths_from(&[cell]).pop()
    }

    /// The move that follows this one, ignoring the new tile between them. None if it is blocked.
    pub fn then(&self, direction: Direction) -> Option<Move<'_>> {
        let Slide { board: after, gain } = slide(&self.after, direction)?;
        Some(Move { before: &self.after, direction, after, gain, ..*self })
    }

    /// The largest pair that the move merges: the value of each of its tiles, and their cells.
    pub fn largest_pair(&self) -> Option<(Tile, [Cell; 2])> {
        // The two tiles of a pair are neighbours in the list of paths.
        let paths = paths(self.before, self.direction);
        let pairs = paths.windows(2).filter(|pair| pair[0].to == pair[1].to);
        pairs.map(|pair| (pair[0].tile, [pair[0].from, pair[1].from])).max_by_key(|&(tile, _)| tile)
    }
}

/// The chance that the board locks before `moves` more moves are made, even with the best play.
fn chance_of_loss(after: &Board, rule: SpawnRule, moves: u8) -> f32 {
    // Each new tile fills one cell, and a board with a free cell is never locked.
    if after.free_count() > usize::from(moves) {
        return 0.0;
    }
    mean_over_new_tiles(after, rule, |dealt| {
        let mut least = 1.0;
        for slid in Direction::ALL.into_iter().filter_map(|direction| slide(dealt, direction)) {
            least = f32::min(least, chance_of_loss(&slid.board, rule, moves - 1));
        }
        least
    })
}

/// The mean of `number` over every new tile in every free cell, weighted by their chances.
pub fn mean_over_new_tiles(after: &Board, rule: SpawnRule, number: impl Fn(&Board) -> f32) -> f32 {
    let mut total = 0.0;
    for (tile, chance) in rule.odds(after) {
        for cell in after.free_cells() {
            total += chance as f32 * number(&after.with_tile(cell, tile));
        }
    }
    total / after.free_count() as f32
}

/// Whether two equal tiles share a row or a column, with nothing between them.
pub fn has_pair_lined_up(board: &Board) -> bool {
    let merges = |direction| slide(board, direction).is_some_and(|slid| slid.gain > Score(0));
    merges(Direction::Left) || merges(Direction::Down)
}

/// The most points that a safe move earns, or None if no move is safe. A move is safe if it isn't the
/// player's "up" and doesn't slide the corner's tile away.
pub fn best_safe_gain(board: &Board, orientation: Orientation) -> Option<Score> {
    let corner = orientation.corner(board.size());
    let directions = [Direction::Left, Direction::Down, Direction::Right];
    let slides =
        directions.into_iter().filter_map(|direction| slide(board, orientation.turned(direction)));
    slides.filter(|slid| slid.board.get(corner) >= board.get(corner)).map(|slid| slid.gain).max()
}
