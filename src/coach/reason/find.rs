//! Compares two moves, and chooses the reason that explains the difference best. Each function
//! says when one kind of reason applies.

use super::line::missed_line;
use super::walled_in::walled_in_tile;
use super::{CLEAR_RISK, LOOK_AHEAD, Marks, Reason, is_notable};
use crate::coach::facts::Move;
use crate::rules::{Board, Outcome, check_locked};
use crate::solver::{Fate, Outlook};

/// A move that adds this much to the chance of locking the board has no worse fault.
const GRAVE_RISK: f32 = 0.3;

/// None if no simple fact tells the moves apart. `by_tip` is the reason of the tip that the played
/// move breaks, if it breaks one.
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
        .or_else(|| shared_risk(played, better, outlook))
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

/// Finds the soonest risk of a locked board that is at least `margin` higher after the played move.
fn greater_risk(played: &Move, better: &Move, margin: f32) -> Option<Reason> {
    let moves = (1..=LOOK_AHEAD).find(|&n| played.risk(n) >= better.risk(n) + margin)?;
    risk_of_loss(played, better, moves)
}

/// A move that may well end the game is told so, even if the better one is no safer.
fn shared_risk(played: &Move, better: &Move, outlook: &Outlook) -> Option<Reason> {
    let outlook_if_alive = |it: &Move| Some(outlook.get(it.direction)? / (1.0 - it.risk(1)));
    if played.risk(1) < GRAVE_RISK
        || outlook_if_alive(better)?.partial_cmp(&outlook_if_alive(played)?)?.is_le()
    {
        return None;
    }
    risk_of_loss(played, better, 1)
}

/// Says how likely each move is to lock the board within so many moves.
fn risk_of_loss(played: &Move, better: &Move, moves: u8) -> Option<Reason> {
    let free_cells: Vec<_> = played.after.free_cells().collect();
    let mut fatal = Vec::new();
    for (tile, _) in played.rule.odds(&played.after) {
        if check_locked(&played.after.with_tile(*free_cells.first()?, tile)) == Outcome::Lost {
            fatal.push(tile);
        }
    }
    Some(Reason::RisksLoss {
        moves,
        risk: played.risk(moves),
        better_risk: better.risk(moves),
        fatal: if fatal.len() == played.rule.odds(&played.after).len() {
            None
        } else {
            fatal.pop()
        },
        free_cells,
    })
}

/// Finds a pair that the better move merges. It must be larger than any that the played move merges.
fn missed_merge(played: &Move, better: &Move) -> Option<Reason> {
    let (tile, pair) = better.largest_pair()?;
    let merges_as_much = played.largest_pair().is_some_and(|(other, _)| other >= tile);
    if !is_notable(tile) || merges_as_much {
        return None;
    }
    Some(Reason::MissesMerge { pair: played.paths_from(&pair) })
}
