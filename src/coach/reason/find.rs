//! Compares two moves, and chooses the reason that explains the difference best. Each function
//! says when one kind of reason applies.

use super::line::missed_line;
use super::walled_in::walled_in_tile;
use super::{Marks, Reason};
use crate::coach::facts::Move;
use crate::rules::Board;
use crate::solver::{Fate, Outlook};

/// If a move adds this much to the chance of locking the board, that is a better reason than a broken tip.
const GRAVE_RISK: f32 = 0.3;
/// A risk is a reason only if its chance is this much higher than after the better move.
const CLEAR_RISK: f32 = 0.05;
/// Pairs of 2s and 4s come and go too often for a missed one to be a reason.
const SMALLEST_PAIR: u64 = 8;

/// Why `played` is worse than `better`, or None if no simple fact tells them apart. `by_tip` is the reason
/// given by the tip that `played` breaks, if it breaks one.
pub fn find(
    played: &Move,
    better: &Move,
    outlook: &Outlook,
    by_tip: Option<Reason>,
) -> Option<Reason> {
    // Several reasons are often true, so they are tried from the most serious to the least.
    missed_win(played, better, outlook)
        .or_else(|| greater_risk(played, better, GRAVE_RISK))
        .or(by_tip)
        .or_else(|| greater_risk(played, better, CLEAR_RISK))
        .or_else(|| missed_merge(played, better))
        .or_else(|| missed_line(played, better))
        .or_else(|| walled_in_tile(played, better))
}

fn missed_win(played: &Move, better: &Move, outlook: &Outlook) -> Option<Reason> {
    let fate = outlook.fate(better.direction)?;
    if fate <= Fate::Open || outlook.fate(played.direction)? > Fate::Open {
        return None;
    }
    let largest_on = |board: &Board| {
        board.size().cells().filter(|&cell| board.get(cell) == board.top_tile()).collect()
    };
    let largest = Marks {
        before: largest_on(played.before),
        after_played: largest_on(&played.after),
        after_better: largest_on(&better.after),
    };
    Some(Reason::MissesWin { fate, largest })
}

/// Finds a risk of a locked board that is at least `margin` higher after the played move.
fn greater_risk(played: &Move, better: &Move, margin: f32) -> Option<Reason> {
    let risk = played.risk(Reason::RISK_MOVES);
    let better_risk = better.risk(Reason::RISK_MOVES);
    let free_cells: Vec<_> = played.after.free_cells().collect();
    if risk < better_risk + margin {
        None
    } else if played.risk(1) == 1.0 {
        Some(Reason::Loses { free_cell: free_cells[0], better_risk })
    } else {
        Some(Reason::RisksLoss { risk, better_risk, free_cells })
    }
}

/// Finds a pair that the better move merges. It must be larger than any that the played move merges.
fn missed_merge(played: &Move, better: &Move) -> Option<Reason> {
    let (tile, pair) = better.largest_pair()?;
    let merges_as_much = played.largest_pair().is_some_and(|(other, _)| other >= tile);
    if tile.value() < SMALLEST_PAIR || merges_as_much {
        return None;
    }
    Some(Reason::MissesMerge { pair: played.paths_from(&pair) })
}
