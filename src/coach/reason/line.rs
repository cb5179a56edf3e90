//! A line of play as a reason: a few moves, starting with the better one, that make a larger tile
//! than as many moves can that start with the played one. New tiles are ignored.

use super::{Reason, ReasonKind};
use crate::coach::Tips;
use crate::coach::facts::{Move, with_article};
use crate::rules::Direction::{self, Down, Left, Right, Up};
use crate::rules::{Cell, Tile, paths};

/// Each length that a line may have, and the words for the moves after its first.
const LENGTHS: [(usize, &str); 3] =
    [(2, "one more move gives"), (3, "two more moves give"), (4, "three more moves give")];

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
    for (length, more_moves) in LENGTHS.into_iter().rev() {
        let (own, line) = (best_line(played, length), best_line(better, length));
        // A short line is no reason if the played move makes more in a longer one.
        if own.pair > line.pair {
            break;
        }
        if line.pair > own.pair && line.pair.is_some_and(super::is_notable) {
            found = Some((own, line, more_moves));
        }
    }
    let (own, line, more_moves) = found?;
    let made = |pair: Option<Tile>| Some(with_article(Tile::from_exponent(pair?.exponent() + 1)?));
    let tile = made(line.pair)?;
    let at_best = made(own.pair).map_or("no merge".into(), |smaller| format!("only {smaller}"));
    let fact = format!("{more_moves} {at_best}; these tiles could make {tile}");
    let moves = Vec::from_iter(line.moves.iter().map(Direction::to_string));
    Some(Reason {
        kind: ReasonKind::MissesLine,
        fact,
        remedy: format!("{} makes {tile}, unless a new tile gets in the way", moves.join(", ")),
        gist: format!("you could have made {tile} with {}", moves.join(", ")),
        aim: format!("then {}, to make {tile}", moves[1..].join(", ")),
        cells: [line.cells.clone(), Vec::new(), better.destinations(&line.cells)],
        line: line.moves,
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
        let tips = Tips { orientation: first.orientation, rule: first.rule };
        for direction in [Down, Left, Right, Up].map(|way| first.orientation.turned(way)) {
            let Some(next) = tips.make_move(&first.after, direction) else { continue };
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
