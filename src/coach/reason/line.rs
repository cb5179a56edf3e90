//! A line of play as a reason: two or three moves, starting with the better one, that are likely to
//! make a large tile which the played move is much less likely to make.

use std::cmp::Reverse;

use super::{Marks, Reason};
use crate::coach::facts::{Move, mean_over_new_tiles};
use crate::rules::{Board, Cell, Direction, Slide, SpawnRule, Tile, paths, slide};

const SMALLEST_TILE: u64 = 32;
const LEAST_CHANCE: f32 = 0.5;
/// A line is a reason only if the played move's chance of making the same tile is this much lower.
const LEAST_LEAD: f32 = 0.25;
/// No line is sought on a board with a longer side, which has too many places for new tiles to try them all.
const LARGEST_SIDE: usize = 5;

/// Two or three moves that make a tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayLine {
    /// The moves, in order.
    pub moves: Vec<Direction>,
    /// The tile that the last move makes.
    pub tile: Tile,
    /// The chance of making that tile, from 0 to 1, over all new tiles. A blocked move fails.
    pub chance: f32,
}

/// Finds a line of play that the played move missed. Of several, it prefers the one with the largest tile,
/// then the shortest, and then the likeliest.
pub fn missed_line(played: &Move, better: &Move) -> Option<Reason> {
    if better.before.size().side() > LARGEST_SIDE {
        return None;
    }
    let mut lines = Vec::new();
    for second in Direction::ALL {
        lines.extend(likely_line(better, vec![better.direction, second]));
        for third in Direction::ALL {
            lines.extend(likely_line(better, vec![better.direction, second, third]));
        }
    }
    lines.sort_by(|(a, _), (b, _)| b.chance.total_cmp(&a.chance));
    lines.sort_by_key(|(line, _)| (Reverse(line.tile), line.moves.len()));
    lines.dedup_by_key(|(line, _)| (line.tile, line.moves.len()));

    for (line, cells) in lines {
        let mut plan = vec![Some(played.direction)];
        plan.resize(1 + line.moves.len(), None);
        let played_chance = chance_of_making(line.tile, played.before, &plan, played.rule);
        if played_chance <= line.chance - LEAST_LEAD {
            let ends = |first: &Move| first.paths_from(&cells).iter().map(|path| path.to).collect();
            let parts =
                Marks { after_played: ends(played), after_better: ends(better), before: cells };
            return Some(Reason::MissesLine { line, played_chance, parts });
        }
    }
    None
}

/// These moves as a line, with the cells of the tiles that go into its last merge. None unless that
/// merge is their largest, and is large and likely enough.
fn likely_line(first: &Move, moves: Vec<Direction>) -> Option<(PlayLine, Vec<Cell>)> {
    let (pair, cells) = last_merge(first, &moves[1..])?;
    let tile =
        Tile::from_exponent(pair.exponent() + 1).filter(|tile| tile.value() >= SMALLEST_TILE)?;
    let plan: Vec<_> = moves.iter().copied().map(Some).collect();
    let chance = chance_of_making(tile, first.before, &plan, first.rule);
    (chance >= LEAST_CHANCE).then_some((PlayLine { moves, tile, chance }, cells))
}

/// Plays the moves without new tiles. Gives the largest pair that the last one merges, and the cells
/// where its parts start. None if an earlier move merges as large a pair.
fn last_merge(first: &Move, rest: &[Direction]) -> Option<(Tile, Vec<Cell>)> {
    let Some((&next, rest)) = rest.split_first() else {
        return first.largest_pair().map(|(pair, cells)| (pair, cells.into()));
    };
    let (pair, cells) = last_merge(&first.then(next)?, rest)?;
    if first.largest_pair().is_some_and(|(earlier, _)| earlier >= pair) {
        return None;
    }
    let mut parts = paths(first.before, first.direction);
    parts.retain(|path| cells.contains(&path.to));
    Some((pair, parts.iter().map(|path| path.from).collect()))
}

/// The chance that the moves in `plan` make `tile` or a larger one. A None in `plan` means the best move.
fn chance_of_making(tile: Tile, board: &Board, plan: &[Option<Direction>], rule: SpawnRule) -> f32 {
    let Some((&wanted, rest)) = plan.split_first() else { return 0.0 };
    let mut best = 0.0;
    for direction in Direction::ALL {
        if wanted.is_some_and(|wanted| wanted != direction) {
            continue;
        }
        let Some(Slide { board: after, .. }) = slide(board, direction) else { continue };
        if has_made(tile, board, &after) {
            return 1.0;
        }
        if rest.len() > 1 || (rest.len() == 1 && may_make_next(tile, &after, rule)) {
            let chance = |dealt: &Board| chance_of_making(tile, dealt, rest, rule);
            best = f32::max(best, mean_over_new_tiles(&after, rule, chance));
        }
    }
    best
}

/// Whether a slide made this tile or a larger one. Only a merge that makes a 64 adds to the sum of the
/// tiles of 64 or more, and so on for each value.
fn has_made(tile: Tile, before: &Board, after: &Board) -> bool {
    let sum_from = |least: Tile, board: &Board| -> u64 {
        board.tiles().flatten().filter(|&other| other >= least).map(Tile::value).sum()
    };
    let mut large = after.tiles().flatten().filter(|&other| other >= tile);
    large.any(|least| sum_from(least, after) > sum_from(least, before))
}

/// A quick test that saves trying every new tile: false if the next move can't make `tile` whatever appears.
/// A new tile less than half of `tile` can't help to make it, and can only get in the way.
fn may_make_next(tile: Tile, after: &Board, rule: SpawnRule) -> bool {
    let merges =
        |direction| slide(after, direction).is_some_and(|slid| has_made(tile, after, &slid.board));
    merges(Direction::Left)
        || merges(Direction::Down)
        || rule.odds(after).iter().any(|(new, _)| 2 * new.value() >= tile.value())
}
