//! Don't get forced up.

use super::{Breach, Definition, Harm, Test, VALUABLE_TILE};
use crate::coach::facts::{Move, best_safe_gain, has_pair_lined_up};
use crate::coach::{Reason, ReasonKind};
use crate::rules::Direction::{self, Up};
use crate::rules::{Cell, slide};

pub const TIP: Definition = Definition {
    name: |orientation| format!("Don't get forced {}", orientation.turned(Up)),
    advice: |orientation| {
        format!(
            "Before you leave nothing to merge, see whether one new tile could make a solid block, \
             so that you would have to move {}.",
            orientation.turned(Up)
        )
    },
    example: ("0 0 0 0 / 0 0 2 0 / 16 8 0 0 / 64 32 4 2", Direction::Down),
    test: Test::Forbids(|it| !forcing_cells(it).is_empty()),
    faulted_from: VALUABLE_TILE,
    reason,
    harm,
};

/// The cells in which a new tile can leave no move but up, or out of the corner.
fn forcing_cells(it: &Move) -> Vec<Cell> {
    if has_pair_lined_up(&it.after) {
        return Vec::new();
    }
    let forces =
        |cell, tile| best_safe_gain(&it.after.with_tile(cell, tile), it.orientation).is_none();
    let odds = it.rule.odds(&it.after);
    it.after.free_cells().filter(|&cell| odds.iter().any(|&(tile, _)| forces(cell, tile))).collect()
}

fn reason(played: &Move, better: &Move) -> Option<Reason> {
    let (up, corner) = (played.orientation.turned(Up), played.orientation.corner_name());
    let aim = if better.direction == up {
        "while that is still your own choice".into()
    } else {
        format!("so as not to get forced {up}")
    };
    Some(Reason {
        kind: ReasonKind::BreaksTip,
        fact: format!("a new tile can force you {up}, or out of your {corner} corner"),
        remedy: format!("{} avoids that", better.direction),
        gist: format!("{} risked getting you forced {up}", played.direction),
        aim,
        cells: [Vec::new(), forcing_cells(played), Vec::new()],
        line: Vec::new(),
    })
}

/// A breach did harm if the new tile did force the player, whose row had something to lose.
fn harm(Breach { played, later, .. }: &Breach) -> Option<Harm> {
    let (dealt, up) = (later.first()?, played.orientation.turned(Up));
    let largest = played.orientation.row(dealt).into_iter().flatten().max()?.value();
    if largest < VALUABLE_TILE || best_safe_gain(dealt, played.orientation).is_some() {
        return None;
    }
    let legal =
        Vec::from_iter(Direction::ALL.into_iter().filter(|&way| slide(dealt, way).is_some()));
    let sequel = match legal[..] {
        [] => "ended the game".into(),
        [only] => format!("forced you {only}"),
        _ => format!("forced you {up} or out of your corner"),
    };
    Some(Harm {
        words: format!(
            "after {}, nothing could merge, and the new tile {sequel}",
            played.direction
        ),
        weight: largest,
    })
}
