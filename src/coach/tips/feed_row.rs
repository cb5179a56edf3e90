//! Feed your row.

use super::{Breach, Definition, Harm, Test};
use crate::coach::facts::{Move, best_safe_gain, with_article};
use crate::coach::{Reason, ReasonKind};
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
    test: Test::Chooses(|it, other| merit(it) >= merit(other)),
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
    let (way, better_way, line) =
        (played.direction, better.direction, played.orientation.line_name());
    let Some(place) = row.iter().zip(&better_row).position(|(one, other)| one != other) else {
        return Some(Reason {
            kind: ReasonKind::BreaksTip,
            fact: format!("that move and the next score {points}"),
            remedy: format!("{better_way} and the next score {better_points}"),
            gist: format!(
                "{way} set up {points} points in two moves, and {better_way} {better_points}"
            ),
            aim: "to set up a larger merge".into(),
            cells: Default::default(),
            line: Vec::new(),
        });
    };
    let tile = with_article(better_row[place]?);
    let cell = played.orientation.cell(played.before.size(), 0, place as u8);
    if played.before.get(cell) == better_row[place] {
        return Some(Reason {
            kind: ReasonKind::BreaksTip,
            fact: format!("your {line} loses {tile}"),
            remedy: format!("{better_way} keeps it there"),
            gist: format!(
                "you played {way}, but {better_way} would have kept {tile} in your {line}"
            ),
            aim: format!("to keep {tile} in your {line}"),
            cells: [vec![cell], vec![cell], Vec::new()],
            line: Vec::new(),
        });
    }
    Some(Reason {
        kind: ReasonKind::BreaksTip,
        fact: format!("your {line} misses out on {tile}"),
        remedy: format!("{better_way} puts it there"),
        gist: format!("you played {way}, but {better_way} would have fed your {line} {tile}"),
        aim: format!("to feed your {line}"),
        cells: [Vec::new(), vec![cell], vec![cell]],
        line: Vec::new(),
    })
}

/// No one breach does much harm. A breach that passed up a tile for the row shows the tip best.
fn harm(Breach { reason, .. }: &Breach) -> Option<Harm> {
    let [_, _, fed_cells] = &reason.cells;
    Some(Harm { words: reason.gist.clone(), weight: fed_cells.len() as u64 })
}
