//! The tip "Feed your row".

use super::{Audience, Breach, Definition, Test};
use crate::coach::facts::{Move, best_safe_gain};
use crate::coach::{Harm, Reason};
use crate::rules::{Direction, Score, Tile};

pub const TIP: Definition = Definition {
    name: |orientation| format!("Feed your {}", orientation.line_name()),
    advice: |orientation| {
        format!("Choose the move that adds most to your {}.", orientation.edge_name())
    },
    detail: |_| {
        "Count from the corner. If two moves add the same, set up the largest merge.".into()
    },
    example: ("0 0 0 0 / 0 0 0 0 / 0 16 2 0 / 64 16 8 4", Direction::Left),
    // A player who makes 1024 chooses moves better than this tip does.
    test: Test::Chooses(
        |candidate, other| merit(candidate) >= merit(other),
        Audience { first_below: 512, last_below: 1024 },
    ),
    reason,
    harm,
};

/// Ranks a move, first by the row that it leaves, compared cell by cell from the corner. Ties go by the
/// points of this move plus the best safe move after it, ignoring the new tile.
fn merit(candidate: &Move) -> (Vec<Option<Tile>>, Score) {
    let next_gain = best_safe_gain(&candidate.after, candidate.orientation).unwrap_or_default();
    (candidate.orientation.row(&candidate.after), candidate.gain + next_gain)
}

/// Finds a tile that the better move adds to the row, and the played move doesn't.
fn reason(played: &Move, better: &Move) -> Option<Reason> {
    let [was, row, better_row] =
        [played.before, &played.after, &better.after].map(|board| played.orientation.row(board));
    let place = row.iter().zip(&better_row).position(|(one, other)| one != other)?;
    let tile = better_row[place].filter(|&tile| Some(tile) > row[place])?;
    let count = |row: &[Option<Tile>]| row.iter().filter(|&&other| other == Some(tile)).count();
    let is_missed = count(&better_row) > count(&was) && count(&better_row) > count(&row);
    let cell = played.orientation.cell(played.before.size(), 0, place as u8);
    is_missed.then_some(Reason::MissesFeed { tile, cell })
}

/// Breaking this tip once does little harm, so the harm is measured by the tile that the row missed.
fn harm(breach: &Breach) -> Option<Harm> {
    let &Reason::MissesFeed { tile, .. } = breach.reason else { return None };
    Some(Harm::RowUnfed { tile })
}
