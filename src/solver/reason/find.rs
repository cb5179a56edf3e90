//! Compares two moves, and chooses the reason that explains the difference best.

use super::fault::SMALLEST_NOTABLE_PAIR;
use super::{Fault, Reason};
use crate::rules::{Board, Cell, Direction, Outcome, Slide, SpawnRule, Tile, check_locked, slide};
use crate::solver::facts::{
    are_beside, cells_with, chance_of_loss, chance_of_one_move, keeps_corner, lined_up, makes_goal,
    mean_over_new_tiles, merged_pairs, top_corners, tops_on_edge, walled_in, wedged, with_tile,
};

/// How many moves ahead to look for a board that locks.
const TRAP_MOVES: u8 = 3;
/// A risk is a reason only if its chance is this much higher than after the better move.
const CLEAR_RISK: f32 = 0.05;
/// A move that adds this much to the chance of locking the board has no worse fault.
const GRAVE_RISK: f32 = 0.3;
/// A board with this many free cells, or fewer, is crowded.
const FEW_CELLS: usize = 3;

impl Reason {
    /// The simple fact that best explains why `played` is worse than `better`. None if there is no
    /// such fact, or if either move is blocked.
    pub fn find(
        board: &Board,
        rule: SpawnRule,
        played: Direction,
        better: Direction,
    ) -> Option<Reason> {
        let fault = Fault::ALL.into_iter().find_map(|fault| fault.find(board, played, better));
        let (played, better) = (slide(board, played)?.board, slide(board, better)?.board);
        if makes_goal(board, &better) && !played.has_goal() {
            return Some(Reason::MissesWin);
        }
        // Several reasons are often true, so they are tried from the most serious to the least.
        risk_of_locking(&played, &better, rule, GRAVE_RISK)
            .or(fault)
            .or_else(|| risk_to_corner(board, &played, &better, rule))
            .or_else(|| risk_of_locking(&played, &better, rule, CLEAR_RISK))
            .or_else(|| misplaced_largest(board, &played, &better))
            .or_else(|| missed_set_up(board, &played, &better))
            .or_else(|| walled_tile(board, &played, &better))
            .or_else(|| forced_move(&played, &better, rule))
            .or_else(|| crowding(&played, &better))
            .or_else(|| wedged_tile(board, &played, &better))
    }
}

/// Finds the soonest risk of a locked board that is at least `margin` higher after the played move.
fn risk_of_locking(played: &Board, better: &Board, rule: SpawnRule, margin: f32) -> Option<Reason> {
    for moves in 1..=TRAP_MOVES {
        let chance = chance_of_loss(played, rule, moves);
        if chance < chance_of_loss(better, rule, moves) + margin {
            continue;
        }
        if moves > 1 {
            return Some(Reason::Trapped { moves, chance });
        }
        let cell = played.free_cells().next().expect("a slide leaves a free cell");
        let odds = rule.odds(played);
        let is_fatal = |tile| check_locked(&with_tile(played, cell, tile)) == Outcome::Lost;
        let fatal: Vec<Tile> =
            odds.iter().map(|&(tile, _)| tile).filter(|&tile| is_fatal(tile)).collect();
        let tile = if fatal.len() == odds.len() { None } else { Some(fatal[0]) };
        return Some(Reason::EndsGame { tile, cell, size: played.size(), chance });
    }
    None
}

/// Finds a risk that, after the new tile, every legal move takes the largest tile from its corner.
fn risk_to_corner(
    before: &Board,
    played: &Board,
    better: &Board,
    rule: SpawnRule,
) -> Option<Reason> {
    let tile = played.top_tile().filter(|tile| tile.value() >= Fault::SMALLEST_CORNER_TILE)?;
    if top_corners(played).is_empty() || !keeps_corner(before, better) {
        return None;
    }
    let chance_of_force = |after: &Board| {
        mean_over_new_tiles(after, rule, |dealt| {
            let slides: Vec<_> =
                Direction::ALL.into_iter().filter_map(|way| slide(dealt, way)).collect();
            let leaves = |slid: &Slide| !keeps_corner(dealt, &slid.board);
            if !slides.is_empty() && slides.iter().all(leaves) { 1.0 } else { 0.0 }
        })
    };
    let chance = chance_of_force(played);
    (chance >= chance_of_force(better) + CLEAR_RISK)
        .then_some(Reason::ForcedFromCorner { tile, chance })
}

/// Finds a way in which the largest tile is worse placed than after the better move.
fn misplaced_largest(before: &Board, played: &Board, better: &Board) -> Option<Reason> {
    let tile = before.top_tile().filter(|tile| tile.value() >= Fault::SMALLEST_CORNER_TILE)?;
    if played.top_tile() != Some(tile) || better.top_tile() != Some(tile) {
        return None;
    }
    let is_cornered = |board| !top_corners(board).is_empty();
    if !is_cornered(before) && !is_cornered(played) && is_cornered(better) {
        return Some(Reason::MissesCorner { tile });
    }
    let has_top_on_edge = |board| !tops_on_edge(board).is_empty();
    if has_top_on_edge(before) && !has_top_on_edge(played) && has_top_on_edge(better) {
        return Some(Reason::LeavesEdge { tile });
    }
    let next = played.tiles().flatten().filter(|&other| other < tile).max()?;
    let are_together = |board| are_beside(board, tile, next);
    if next.value() < SMALLEST_NOTABLE_PAIR || are_together(played) || !are_together(better) {
        None
    } else if are_together(before) {
        Some(Reason::PartsLargest { tile, next })
    } else {
        Some(Reason::MissesJoin { tile, next })
    }
}

/// Finds a pair that the better move lines up to merge next. It must be larger than any pair that
/// the played move merges or lines up.
fn missed_set_up(before: &Board, played: &Board, better: &Board) -> Option<Reason> {
    let largest_pair = |board| lined_up(board).into_iter().map(|(_, tile)| tile).max();
    let tile = largest_pair(better).filter(|tile| tile.value() >= SMALLEST_NOTABLE_PAIR)?;
    let does_as_well = largest_pair(played).max(merged_pairs(before, played).pop()) >= Some(tile);
    // The reason names two tiles, so both must be there to see after the played move.
    let are_both_there = cells_with(played, tile).len() >= 2;
    (are_both_there && !does_as_well).then_some(Reason::MissesSetUp { tile })
}

/// Finds a tile that the played move walls in, or else one that only the better move frees.
fn walled_tile(before: &Board, played: &Board, better: &Board) -> Option<Reason> {
    let walled = [before, played, better].map(walled_in);
    if let Some((cell, tile)) = newly_stuck(&walled) {
        return Some(Reason::WalledIn { tile, cell });
    }
    let [before, played, better] = walled;
    let is_freed = |stuck: &&(Cell, Tile)| {
        before.contains(stuck) && better.iter().all(|&(_, other)| other != stuck.1)
    };
    let &(cell, tile) = played.iter().find(is_freed)?;
    (played.len() > better.len()).then_some(Reason::MissesRescue { tile, cell })
}

fn wedged_tile(before: &Board, played: &Board, better: &Board) -> Option<Reason> {
    let (cell, tile) = newly_stuck(&[before, played, better].map(wedged))?;
    Some(Reason::Wedged { tile, cell })
}

/// Takes the stuck tiles of the three boards, and finds one that only the played move made stuck.
fn newly_stuck([before, played, better]: &[Vec<(Cell, Tile)>; 3]) -> Option<(Cell, Tile)> {
    if played.len() <= better.len() {
        return None;
    }
    // A tile that was stuck already may have slid to another cell, so values are compared.
    let is_stuck_anyway = |tile| before.iter().chain(better).any(|&(_, other)| other == tile);
    played.iter().copied().find(|&(_, tile)| !is_stuck_anyway(tile))
}

fn forced_move(played: &Board, better: &Board, rule: SpawnRule) -> Option<Reason> {
    let chance = chance_of_one_move(played, rule);
    (chance >= chance_of_one_move(better, rule) + CLEAR_RISK)
        .then_some(Reason::ForcedMove { chance })
}

fn crowding(played: &Board, better: &Board) -> Option<Reason> {
    let (free, instead_of) = (played.free_count(), better.free_count());
    if free <= FEW_CELLS && lined_up(played).is_empty() && !lined_up(better).is_empty() {
        return Some(Reason::NothingMerges { free });
    }
    (free < instead_of).then_some(Reason::LessRoom { free, instead_of })
}
