//! Keep a way out.

use super::{Breach, Definition, Harm, Test};
use crate::coach::facts::{Move, has_pair_lined_up};
use crate::coach::{Reason, ReasonKind};
use crate::rules::{Direction, Outcome, check_locked};

pub const TIP: Definition = Definition {
    name: |_| "Keep a way out".into(),
    advice: |_| {
        "Don't fill the board unless two equal tiles are lined up. If your move leaves only one \
         free cell, the new tile will fill it."
            .into()
    },
    example: ("0 2 8 4 / 4 2 8 2 / 16 4 32 4 / 64 32 16 2", Direction::Left),
    test: Test::Forbids(|it| it.after.free_count() == 1 && !has_pair_lined_up(&it.after)),
    faulted_from: 2,
    reason,
    harm,
};

fn reason(played: &Move, better: &Move) -> Option<Reason> {
    Some(Reason {
        kind: ReasonKind::BreaksTip,
        fact: "only 1 cell is free, and nothing is lined up to merge".into(),
        remedy: format!("{} keeps a way out", better.direction),
        gist: format!("{} filled the board with no pair lined up", played.direction),
        aim: "to keep a way out".into(),
        cells: [Vec::new(), played.after.free_cells().collect(), Vec::new()],
        line: Vec::new(),
    })
}

/// A breach did harm if it was a mistake.
fn harm(breach: &Breach) -> Option<Harm> {
    let gist = &breach.reason.gist;
    if !breach.is_mistake {
        None
    } else if check_locked(breach.later.first()?) == Outcome::Lost {
        Some(Harm { words: format!("{gist}, and the new tile ended the game"), weight: 1 })
    } else {
        Some(Harm { words: format!("{gist}, so only the new tile could merge"), weight: 0 })
    }
}
