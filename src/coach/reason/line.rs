//! A line of play as a reason: a few moves, starting with the better one, that make a larger tile
//! than as many moves can that start with the played one. New tiles are ignored.

use super::Reason;
use crate::coach::facts::Move;
use crate::rules::Direction::{self, Down, Left, Right, Up};
use crate::rules::{Cell, Tile, paths};

#[derive(Default)]
struct Line {
    moves: Vec<Direction>,
    /// The value of each tile of the pair that the last move merges. None if nothing merges.
    pair: Option<Tile>,
    /// The cells, before the first move, of all the tiles that go into that merge.
    cells: Vec<Cell>,
}

/// Finds the shortest line that makes a larger tile than the played move can.
pub fn missed_line(played: &Move, better: &Move) -> Option<Reason> {
    let mut found = None;
    for length in [4, 3, 2] {
        let (own, line) = (best_line(played, length), best_line(better, length));
        // A short line is no reason if the played move makes more in a longer one.
        if own.pair > line.pair {
            break;
        }
        if line.pair > own.pair && line.pair.is_some_and(super::is_notable) {
            found = Some((own, line, length));
        }
    }
    let (own, line, length) = found?;
    let made = |pair: Option<Tile>| Tile::from_exponent(pair?.exponent() + 1);
    Some(Reason::MissesLine {
        tile: made(line.pair)?,
        length,
        played_tile: made(own.pair),
        parts: better.paths_from(&line.cells),
        moves: line.moves,
    })
}

/// The line of up to `length` moves that merges the largest pair. Of equal lines it gives the
/// shortest, and then the one that goes most towards the player's corner.
fn best_line(first: &Move, length: usize) -> Line {
    let mut best = match first.largest_pair() {
        Some((tile, cells)) => Line { moves: Vec::new(), pair: Some(tile), cells: cells.into() },
        None => Line::default(),
    };
    if length > 1 {
        for direction in [Down, Left, Right, Up].map(|way| first.orientation.turned(way)) {
            let Some(next) = first.then(direction) else { continue };
            let rest = best_line(&next, length - 1);
            if rest.pair > best.pair
                || (rest.pair == best.pair && rest.moves.len() < best.moves.len())
            {
                let paths = paths(first.before, first.direction).into_iter();
                let cells =
                    paths.filter(|path| rest.cells.contains(&path.to)).map(|path| path.from);
                best = Line { cells: cells.collect(), ..rest };
            }
        }
    }
    best.moves.insert(0, first.direction);
    best
}
