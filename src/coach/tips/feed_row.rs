//! Feed your row.

use super::{Audience, Breach, Definition, Test};
use crate::coach::facts::{Move, best_safe_gain};
use crate::coach::{Harm, Reason};
use crate::rules::{Direction, Score, Tile};

pub const TIP: Definition = Definition {
    name: |orientation| format!("Feed your {}", orientation.line_name()),
    advice: |orientation| {
        format!(
            "Choose the move that adds most to your {}, starting from the corner. If that is \
             equal, set up the largest merge.",
            orientation.edge_name()
        )
    },
    example: ("0 0 0 0 / 0 0 0 0 / 0 16 2 0 / 64 16 8 4", Direction::Left),
    // A player who makes 1024 chooses moves better than this tip does.
    test: Test::Chooses(
        |candidate, other| merit(candidate) >= merit(other),
        Audience { first_below: 512, last_below: 1024 },
    ),
    faulted_from: 2,
    reason,
    harm,
};

/// The row, which compares cell by cell from the corner. Then the points of this move and the best
/// safe one after it, ignoring the new tile.
fn merit(it: &Move) -> (Vec<Option<Tile>>, Score) {
    let next_gain = best_safe_gain(&it.after, it.orientation).unwrap_or_default();
    (it.orientation.row(&it.after), it.gain + next_gain)
}

fn reason(played: &Move, better: &Move) -> Option<Reason> {
    let ((row, points), (better_row, better_points)) = (merit(played), merit(better));
    let Some(place) = row.iter().zip(&better_row).position(|(one, other)| one != other) else {
        return Some(Reason::ScoresLess { points, better_points });
    };
    let tile = better_row[place]?;
    let cell = played.orientation.cell(played.before.size(), 0, place as u8);
    if played.before.get(cell) == Some(tile) {
        return Some(Reason::EmptiesRow { tile, cell });
    }
    Some(Reason::MissesFeed { tile, cell })
}

/// No one breach does much harm. A breach that passed up a tile for the row shows the tip best.
fn harm(Breach { reason, .. }: &Breach) -> Option<Harm> {
    let tile = if let Reason::MissesFeed { tile, .. } = reason { Some(*tile) } else { None };
    Some(Harm::RowUnfed { tile })
}
