//! A line is a row or column that a move slides. This counts how often the program got each kind right.

use std::collections::HashMap;

use curses_2048::rules::Direction;

use super::rules::Slid;
use crate::compare::cells::Cells;

/// How a cell compares with the previous tile in its line, starting at the side that the tiles move to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spot {
    Empty,
    Equal,
    /// Twice the previous tile, as the 4 in `2 2 4`, which a faulty program merges again to make 8.
    Double,
    Half,
    Other,
}

/// Lines of one kind take the same path through any reasonable program.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum LineKind {
    Pattern(Direction, [Spot; 4]),
    /// Two tiles of this value merge. A program may go wrong with large tiles alone.
    Merge(Direction, i64),
}

/// The tiles whose merges are tested in games played to win, since the other games seldom get that far.
const LARGE_TILES: [i64; 4] = [128, 256, 512, 1024];

#[derive(Clone, Copy, Default)]
struct LineResults {
    right: usize,
    wrong: usize,
}

#[derive(Default)]
pub struct Lines(HashMap<LineKind, LineResults>);

/// The places of each line's cells, from the wall that the tiles move towards.
fn places(direction: Direction) -> [[usize; 4]; 4] {
    [0, 1, 2, 3].map(|line| {
        [0, 1, 2, 3].map(|depth| match direction {
            Direction::Left => 4 * line + depth,
            Direction::Right => 4 * line + 3 - depth,
            Direction::Up => 4 * depth + line,
            Direction::Down => 4 * (3 - depth) + line,
        })
    })
}

/// A line's pattern, and each merge in it.
fn kinds(cells: &Cells, direction: Direction, line: [usize; 4]) -> Vec<LineKind> {
    let mut kinds = Vec::new();
    let mut spots = [Spot::Empty; 4];
    let mut last = 0;
    for (spot, at) in spots.iter_mut().zip(line) {
        *spot = match cells[at] {
            0 => continue,
            value if value == last => Spot::Equal,
            value if value / 2 == last => Spot::Double,
            value if value == last / 2 => Spot::Half,
            _ => Spot::Other,
        };
        last = cells[at];
        if *spot == Spot::Equal {
            kinds.push(LineKind::Merge(direction, last));
        }
    }
    kinds.push(LineKind::Pattern(direction, spots));
    kinds
}

impl LineResults {
    /// Whether the program got this kind of line wrong, but too few tries show whether it always does.
    fn is_in_doubt(self) -> bool {
        (1..4).contains(&self.wrong) && self.right < 4
    }
}

impl Lines {
    /// Counts each line of a move as right or wrong. Free cells are ignored, since one gets the new tile.
    pub fn note(&mut self, before: &Cells, slid: &Slid, got: &Cells) {
        for line in places(slid.direction) {
            let is_right = line.iter().all(|&at| slid.cells[at] == 0 || slid.cells[at] == got[at]);
            for kind in kinds(before, slid.direction, line) {
                let record = self.0.entry(kind).or_default();
                record.right += usize::from(is_right);
                record.wrong += usize::from(!is_right);
            }
        }
    }

    fn records(&self, cells: &Cells, direction: Direction) -> Vec<(LineKind, LineResults)> {
        let kinds = places(direction).into_iter().flat_map(|line| kinds(cells, direction, line));
        kinds.map(|kind| (kind, self.0.get(&kind).copied().unwrap_or_default())).collect()
    }

    /// How useful a move is as a test. Seldom-tried lines with equal tiles score high, and a line that has
    /// gone wrong and must be tried again scores highest.
    pub fn interest(&self, cells: &Cells, direction: Direction) -> f32 {
        let mut interest = 0.0;
        for (kind, record) in self.records(cells, direction) {
            let pairs = match kind {
                LineKind::Pattern(_, spots) => {
                    spots.iter().filter(|&&spot| spot == Spot::Equal).count()
                }
                LineKind::Merge(..) => 1,
            };
            let tries = (record.right + record.wrong) as f32;
            interest += (1 + 3 * pairs).pow(2) as f32 / (1.0 + tries).powi(3);
            if record.is_in_doubt() {
                interest += 100.0;
            }
        }
        interest
    }

    /// Whether the move makes a merge that is untried in this direction, or retries a line that went wrong.
    pub fn is_worth_trying(&self, cells: &Cells, direction: Direction) -> bool {
        self.records(cells, direction).into_iter().any(|(kind, record)| {
            let is_untried = record.right + record.wrong == 0;
            record.is_in_doubt() || (is_untried && matches!(kind, LineKind::Merge(..)))
        })
    }

    /// The smallest of the large tiles that has not yet been merged in every direction.
    pub fn untried_large_tile(&self) -> Option<i64> {
        let is_tried = |direction, value| self.0.contains_key(&LineKind::Merge(direction, value));
        LARGE_TILES
            .into_iter()
            .find(|&value| !Direction::ALL.iter().all(|&direction| is_tried(direction, value)))
    }

    pub fn is_broken(&self, cells: &Cells, direction: Direction) -> bool {
        self.records(cells, direction).iter().any(|(_, record)| record.wrong > record.right)
    }

    /// Whether each of the move's patterns has mostly gone right, and none of its merges wrong.
    pub fn is_proven(&self, cells: &Cells, direction: Direction) -> bool {
        self.records(cells, direction).iter().all(|(kind, record)| match kind {
            LineKind::Pattern(..) => record.right > record.wrong,
            LineKind::Merge(..) => record.right >= record.wrong,
        })
    }
}
