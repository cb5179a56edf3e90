//! The tip "Keep a way out".

use super::{Breach, Definition, Test};
use crate::coach::facts::{Move, has_pair_lined_up};
use crate::coach::{Harm, Reason};
use crate::rules::{Direction, Outcome, check_locked};

pub const TIP: Definition = Definition {
    name: |_| "Keep a way out".into(),
    advice: |_| "Don't fill the board unless two equal tiles are lined up.".into(),
    detail: |_| "If your move leaves only one free cell, the new tile will fill it.".into(),
    example: ("0 2 8 4 / 4 2 8 2 / 16 4 32 4 / 64 32 16 2", Direction::Left),
    test: Test::Forbids(|candidate| {
        candidate.after.free_count() == 1 && !has_pair_lined_up(&candidate.after)
    }),
    reason,
    harm,
};

fn reason(played: &Move, _better: &Move) -> Option<Reason> {
    Some(Reason::FillsBoard { free_cell: played.after.free_cells().next()? })
}

/// Breaking this tip counts as harm only if the solver also rates the move a mistake.
fn harm(breach: &Breach) -> Option<Harm> {
    if !breach.is_mistake {
        None
    } else if check_locked(breach.later.first()?) == Outcome::Lost {
        Some(Harm::EndedGame)
    } else {
        Some(Harm::Mistake)
    }
}
