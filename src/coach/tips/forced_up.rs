//! Don't get forced up.

use super::{Breach, Definition, Test, VALUABLE_TILE};
use crate::coach::facts::{Move, best_safe_gain, has_pair_lined_up};
use crate::coach::{Harm, Reason};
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

fn reason(played: &Move, _better: &Move) -> Option<Reason> {
    Some(Reason::RisksForcedMove { cells: forcing_cells(played) })
}

/// A breach did harm if the new tile did force the player, whose row had something to lose.
fn harm(Breach { played, later, .. }: &Breach) -> Option<Harm> {
    let dealt = later.first()?;
    let tile = played.orientation.row(dealt).into_iter().flatten().max()?;
    if tile.value() < VALUABLE_TILE || best_safe_gain(dealt, played.orientation).is_some() {
        return None;
    }
    let moves = Direction::ALL.into_iter().filter(|&way| slide(dealt, way).is_some()).collect();
    Some(Harm::Forced { tile, moves })
}
