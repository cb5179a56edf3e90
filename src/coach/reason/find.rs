//! Compares two moves, and chooses the reason that explains the difference best. Each function
//! holds one kind of reason: when it applies, its words, and the cells that it marks.

use super::line::missed_line;
use super::walled_in::walled_in_tile;
use super::{CLEAR_RISK, LOOK_AHEAD, Reason, ReasonKind, is_notable};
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
    let remedy = match outlook.fate(better.direction)? {
        _ if outlook.fate(played.direction)? > Fate::Open => return None,
        Fate::Wins => "makes it at once",
        Fate::WinsNextMove => "lets your next move make it, whatever tile comes",
        Fate::Open | Fate::Loses => return None,
    };
    let largest = |board: &Board| {
        board.size().cells().filter(|&cell| board.get(cell) == board.top_tile()).collect()
    };
    Some(Reason {
        kind: ReasonKind::MissesWin,
        fact: "you can't be sure of 2048 on your next move".into(),
        remedy: format!("{} {remedy}", better.direction),
        gist: "you passed up a certain win".into(),
        aim: "to be sure of 2048".into(),
        cells: [played.before, &played.after, &better.after].map(largest),
        line: Vec::new(),
    })
}

/// Finds the soonest risk of a locked board that is at least `margin` higher after the played move.
fn greater_risk(played: &Move, better: &Move, margin: f32) -> Option<Reason> {
    let moves = (1..=LOOK_AHEAD).find(|&n| played.risk(n) >= better.risk(n) + margin)?;
    risk_of_loss(played, better, moves)
}

/// A move that may well end the game is told so, even if the better one is no safer.
fn shared_risk(played: &Move, better: &Move, outlook: &Outlook) -> Option<Reason> {
    let outlook_if_alive = |it: &Move| Some(outlook.get(it.direction)? / (1.0 - it.risk(1)));
    let percent = (100.0 * better.risk(1)).round();
    if played.risk(1) < GRAVE_RISK
        || outlook_if_alive(better)?.partial_cmp(&outlook_if_alive(played)?)?.is_le()
    {
        return None;
    }
    Some(Reason {
        remedy: format!(
            "{} risks {percent}% too, but rates higher if it survives",
            better.direction
        ),
        aim: "for the best outlook if you survive".into(),
        ..risk_of_loss(played, better, 1)?
    })
}

/// Says how likely each move is to lock the board within so many moves.
fn risk_of_loss(played: &Move, better: &Move, moves: u8) -> Option<Reason> {
    let [percent, instead_of] = [played, better].map(|it| (100.0 * it.risk(moves)).round());
    let free = Vec::from_iter(played.after.free_cells());

    let odds = played.rule.odds(&played.after);
    let locks = |tile| check_locked(&played.after.with_tile(free[0], tile)) == Outcome::Lost;
    let fatal = Vec::from_iter(odds.iter().map(|&(tile, _)| tile).filter(|&tile| locks(tile)));
    let fact = if moves > 1 {
        format!("even the best play can lose within {moves} moves ({percent}% chance)")
    } else if fatal.len() == odds.len() {
        "any new tile ends the game".into()
    } else {
        format!("a new {} in the free cell ends the game ({percent}% chance)", fatal.first()?)
    };
    Some(Reason {
        kind: ReasonKind::RisksLoss,
        fact,
        remedy: format!("{} cuts that risk to {instead_of}%", better.direction),
        gist: format!("{} ran a risk of {percent}% that the board would lock", played.direction),
        aim: "to keep the board from locking".into(),
        cells: [Vec::new(), free, Vec::new()],
        line: Vec::new(),
    })
}

/// Finds a pair that the better move merges. It must be larger than any that the played move merges.
fn missed_merge(played: &Move, better: &Move) -> Option<Reason> {
    let (tile, pair) = better.largest_pair()?;
    let merges_as_much = played.largest_pair().is_some_and(|(other, _)| other >= tile);
    if !is_notable(tile) || merges_as_much {
        return None;
    }
    Some(Reason {
        kind: ReasonKind::MissesMerge,
        fact: format!("the two {tile}s are still not merged"),
        remedy: format!("{} merges them", better.direction),
        gist: format!("you could have merged the {tile}s"),
        aim: format!("to merge the {tile}s"),
        cells: [pair.into(), played.destinations(&pair), Vec::new()],
        line: Vec::new(),
    })
}
