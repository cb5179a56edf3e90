//! The tip "Don't get forced up".

use super::{Breach, Definition, Test};
use crate::coach::facts::{Move, best_safe_gain, has_pair_lined_up};
use crate::coach::{Harm, Reason};
use crate::rules::Direction::{self, Up};
use crate::rules::{Board, Cell, Outcome, check_locked, slide};

pub const TIP: Definition = Definition {
    name: |orientation| format!("Don't get forced {}", orientation.turned(Up)),
    advice: |_| "Don't let one new tile make a solid block with nothing to merge.".into(),
    detail: |orientation| {
        format!("You would then have to move {}, or out of your corner.", orientation.turned(Up))
    },
    example: ("0 0 0 0 / 0 0 2 0 / 16 8 0 0 / 64 32 4 2", Direction::Down),
    test: Test::Forbids(|candidate| !forcing_tiles(candidate).is_empty()),
    reason,
    harm,
};

/// Each new tile that would leave no move but up, or out of the corner: its cell, and the board with it.
fn forcing_tiles(candidate: &Move) -> Vec<(Cell, Board)> {
    let Move { before, after, orientation, rule, .. } = candidate;
    let mut forcing = Vec::new();
    if !orientation.has_corner(before) || has_pair_lined_up(after) {
        return forcing;
    }
    for cell in after.free_cells() {
        for (tile, _) in rule.odds(after) {
            let dealt = after.with_tile(cell, tile);
            if best_safe_gain(&dealt, *orientation).is_none() {
                forcing.push((cell, dealt));
            }
        }
    }
    forcing
}

fn reason(played: &Move, _better: &Move) -> Option<Reason> {
    let forcing = forcing_tiles(played);
    let mut cells: Vec<Cell> = forcing.iter().map(|&(cell, _)| cell).collect();
    cells.dedup();
    let mut moves = Vec::from(Direction::ALL);
    moves.retain(|&direction| forcing.iter().any(|(_, dealt)| slide(dealt, direction).is_some()));
    Some(Reason::RisksForcedMove { cells, moves })
}

/// Breaking this tip did harm if the new tile that appeared really left no safe move.
fn harm(Breach { played, later, .. }: &Breach) -> Option<Harm> {
    let dealt = later.first()?;
    if check_locked(dealt) == Outcome::Lost {
        Some(Harm::EndedGame)
    } else if best_safe_gain(dealt, played.orientation).is_none() {
        Some(Harm::Forced { tile: played.before.top_tile()? })
    } else {
        None
    }
}
