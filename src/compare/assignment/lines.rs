//! The kinds of line that a move can meet, and how the program has done on each.

use std::collections::HashMap;

use curses_2048::rules::Direction;

use crate::compare::cells::Cells;

/// How one tile compares with the last before it, counting from the wall.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spot {
    Empty,
    Equal,
    /// A merge beside it could wrongly merge again.
    Double,
    Half,
    Other,
}

/// Lines of one kind take the same path through any reasonable program.
type Kind = (Direction, [Spot; 4]);

#[derive(Clone, Copy, Default)]
struct Record {
    right: usize,
    wrong: usize,
}

#[derive(Default)]
pub struct Lines(HashMap<Kind, Record>);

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

fn kinds(cells: &Cells, direction: Direction) -> [Kind; 4] {
    places(direction).map(|line| {
        let mut last = 0;
        let spots = line.map(|at| {
            let spot = match cells[at] {
                0 => return Spot::Empty,
                value if value == last => Spot::Equal,
                value if value == 2 * last => Spot::Double,
                value if 2 * value == last => Spot::Half,
                _ => Spot::Other,
            };
            last = cells[at];
            spot
        });
        (direction, spots)
    })
}

impl Lines {
    /// A line is right if its tiles are where they should be, whatever is in its free cells.
    pub fn note(&mut self, before: &Cells, direction: Direction, slid: &Cells, got: &Cells) {
        for (kind, line) in kinds(before, direction).into_iter().zip(places(direction)) {
            let record = self.0.entry(kind).or_default();
            if line.iter().all(|&at| slid[at] == 0 || slid[at] == got[at]) {
                record.right += 1;
            } else {
                record.wrong += 1;
            }
        }
    }

    fn records(&self, cells: &Cells, direction: Direction) -> [(Kind, Record); 4] {
        kinds(cells, direction).map(|kind| (kind, self.0.get(&kind).copied().unwrap_or_default()))
    }

    /// How much a move would teach. Lines with equal tiles count most, and above all one that has
    /// gone wrong and must be confirmed.
    pub fn interest(&self, cells: &Cells, direction: Direction) -> f32 {
        let mut interest = 0.0;
        for ((_, spots), Record { right, wrong }) in self.records(cells, direction) {
            let pairs = spots.iter().filter(|&&spot| spot == Spot::Equal).count();
            interest += ((1 + 3 * pairs).pow(2) as f32) / ((1 + right + wrong).pow(3) as f32);
            if (1..4).contains(&wrong) && right < 4 {
                interest += 100.0;
            }
        }
        interest
    }

    pub fn is_broken(&self, cells: &Cells, direction: Direction) -> bool {
        self.records(cells, direction).iter().any(|(_, record)| record.wrong > record.right)
    }

    pub fn is_proven(&self, cells: &Cells, direction: Direction) -> bool {
        self.records(cells, direction).iter().all(|(_, record)| record.right > record.wrong)
    }
}
