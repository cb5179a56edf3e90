//! Compares two moves, and chooses the reason that explains the difference best.

use super::Reason;
use crate::coach::facts::{
    can_merge, cells_with, chance_of_loss, lined_up, merged_pairs, with_tile,
};
use crate::coach::tips::{points_in_two_moves, row_from_corner, walled_in};
use crate::coach::{Orientation, Tip, Tips};
use crate::rules::{Board, Direction, Outcome, Slide, SpawnRule, Tile, check_locked, slide};
use crate::solver::makes_goal;

/// Pairs of 2s and 4s come and go too often for a missed one to be a reason.
const SMALLEST_NOTABLE_PAIR: u64 = 8;
/// How many moves ahead to look for a board that locks.
const TRAP_MOVES: u8 = 3;
/// A risk is a reason only if its chance is this much higher than after the better move.
const CLEAR_RISK: f32 = 0.05;
/// A move that adds this much to the chance of locking the board has no worse fault.
const GRAVE_RISK: f32 = 0.3;

impl Reason {
    /// The simple fact that best explains why `played` is worse than `better`. None if there is no
    /// such fact, or if either move is blocked.
    pub fn find(board: &Board, tips: Tips, played: Direction, better: Direction) -> Option<Reason> {
        let (slides, rule) = ([slide(board, played)?, slide(board, better)?], tips.rule);
        let by_tip = |tip| broken_tip(tip, board, &slides, tips.orientation);
        let deciding_tip = tips.check_among(board, played, &[played, better]).broken;
        // An earlier tip may prefer the played move, and a later one the better move.
        let any_tip = Tip::ALL
            .into_iter()
            .find(|&tip| !tips.narrow(tip, board, &[played, better]).contains(&played));

        let [played, better] = slides.map(|slid| slid.board);
        if makes_goal(board, &better) && !played.has_goal() {
            return Some(Reason::MissesWin);
        }
        // Several reasons are often true, so they are tried from the most serious to the least.
        risk_of_locking(&played, &better, rule, GRAVE_RISK)
            .or_else(|| by_tip(deciding_tip?))
            .or_else(|| risk_of_locking(&played, &better, rule, CLEAR_RISK))
            .or_else(|| missed_merge(board, &played, &better))
            .or_else(|| missed_set_up(board, &played, &better))
            .or_else(|| by_tip(any_tip?))
            .or_else(|| less_room(&played, &better))
    }
}

/// Says how a tip tells two moves apart. It must prefer the second.
fn broken_tip(
    tip: Tip,
    before: &Board,
    slides: &[Slide; 2],
    orientation: Orientation,
) -> Option<Reason> {
    Some(match tip {
        Tip::KeepWayOut => Reason::NoWayOut,
        Tip::BuildRow => {
            let [played, better] = slides.map(|slid| row_from_corner(&slid.board, orientation));
            let place = played.iter().zip(&better).position(|(one, other)| one != other)?;
            let (tile, instead_of) = (played[place], better[place]?);
            let old_corner = row_from_corner(before, orientation)[0];
            let was_largest =
                old_corner == Some(instead_of) && old_corner == slides[0].board.top_tile();
            if place == 0 && was_largest {
                Reason::LeavesCorner { tile: instead_of }
            } else {
                Reason::WeakerRow { place: place as u8, tile, instead_of, orientation }
            }
        }
        Tip::AvoidForcedMove => Reason::CanBeForced { orientation },
        Tip::LookAhead => {
            let [points, instead_of] = slides.map(|slid| points_in_two_moves(&slid, orientation));
            Reason::ScoresLess { points, instead_of }
        }
        Tip::WallInNoTile => {
            let [count, instead_of] = slides.map(|slid| walled_in(&slid.board).len());
            Reason::WallsIn { count, instead_of }
        }
    })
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
        return Some(Reason::EndsGame { tile, chance });
    }
    None
}

/// Finds a pair that the better move merges. It must be larger than any that the played move merges.
fn missed_merge(before: &Board, played: &Board, better: &Board) -> Option<Reason> {
    let tile = merged_pairs(before, better).pop()?;
    let merges_as_much = merged_pairs(before, played).pop() >= Some(tile);
    if tile.value() < SMALLEST_NOTABLE_PAIR || merges_as_much {
        None
    } else if can_merge(played, tile) {
        Some(Reason::PassesMerge { tile })
    } else {
        Some(Reason::SplitsPair { tile })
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

fn less_room(played: &Board, better: &Board) -> Option<Reason> {
    let (free, instead_of) = (played.free_count(), better.free_count());
    (free < instead_of).then_some(Reason::LessRoom { free, instead_of })
}
