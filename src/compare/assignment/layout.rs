//! Where the board and the score are on a program's screen.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::rules::is_tile;
use super::words::{OTHER_SCORE, SCORE, is_one_of, words_in_row};
use crate::compare::cells::Cells;
use crate::compare::emulator::Rows;

/// A number this many columns after its label, or fewer, belongs to it.
const LABEL_REACH: usize = 40;

/// A column and a row.
pub type Place = (usize, usize);

/// Each run of digits in a row, and the columns that it takes.
fn numbers_in_row(row: &[char]) -> Vec<(Range<usize>, i64)> {
    let mut numbers = Vec::new();
    let mut start = 0;
    for run in row.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let columns = start..start + run.len();
        start = columns.end;
        if run[0].is_ascii_digit() {
            numbers.push((columns, value_of(run)));
        }
    }
    numbers
}

fn value_of(digits: &[char]) -> i64 {
    digits.iter().collect::<String>().parse().unwrap_or(i64::MAX)
}

/// The value of a cell that shows these digits. A 1 means empty: some programs print a 1 in each empty cell,
/// in the colour of the background.
fn cell_value(digits: &[char]) -> i64 {
    if digits == ['1'] { 0 } else { value_of(digits) }
}

/// Whether a digit is one of many equal ones that touch, as in a title that is drawn with digits. On
/// a board, at most the four of one column can touch.
fn is_in_drawing(rows: &Rows, (x, y): Place) -> bool {
    let mut stroke = vec![(x, y)];
    let mut next = 0;
    while let Some(&(at_x, at_y)) = stroke.get(next).filter(|_| stroke.len() <= 4) {
        for (near_y, row) in rows.iter().enumerate().take(at_y + 2).skip(at_y.saturating_sub(1)) {
            for near_x in at_x.saturating_sub(1)..=at_x + 1 {
                if row.get(near_x) == Some(&rows[y][x]) && !stroke.contains(&(near_x, near_y)) {
                    stroke.push((near_x, near_y));
                }
            }
        }
        next += 1;
    }
    stroke.len() > 4
}

/// Where there is a 2, a 4 or an 8 that is no part of a sentence, a list, a time or a title. However a
/// program aligns its numbers, these stand in the same place in every cell.
pub fn small_tiles(rows: &Rows) -> BTreeSet<(Place, i64)> {
    let mut tiles = BTreeSet::new();
    for (y, row) in rows.iter().enumerate() {
        for (columns, value) in numbers_in_row(row) {
            let x = columns.start;
            let near = &row[x.saturating_sub(2)..row.len().min(x + 3)];
            let is_in_text = near.iter().any(|&c| c.is_alphabetic() || c == '/')
                || row[x.saturating_sub(2)..x].contains(&':');
            let is_item = matches!(row.get(x + 1), Some('.' | ')'))
                && row.get(x + 3).is_some_and(|c| c.is_alphabetic());
            if columns.len() == 1
                && is_tile(value)
                && !is_in_text
                && !is_item
                && !is_in_drawing(rows, (x, y))
            {
                tiles.insert(((x, y), value));
            }
        }
    }
    tiles
}

/// The place of a small tile in each column and row of the board.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    columns: [usize; 4],
    rows: [usize; 4],
}

impl Grid {
    /// Finds the 4x4 grid from the places where a 2, 4 or 8 came or went. None unless exactly one grid fits.
    pub fn fit(screens: &[Rows]) -> Option<Grid> {
        let tiles: Vec<_> = screens.iter().map(small_tiles).collect();
        let mut places: HashSet<Place> = HashSet::new();
        for tile in tiles.iter().flatten() {
            if !tiles.iter().all(|screen| screen.contains(tile)) {
                places.insert(tile.0);
            }
        }
        // A score or timer can also show 2, 4 or 8. Rule out each place that ever showed a number such as 3.
        for rows in screens {
            for (y, row) in rows.iter().enumerate() {
                for (columns, value) in numbers_in_row(row) {
                    if value > 1 && !is_tile(value) {
                        places.retain(|&(x, at_row)| at_row != y || !columns.contains(&x));
                    }
                }
            }
        }
        let (mut columns, mut rows) = (BTreeSet::new(), BTreeSet::new());
        for &(x, y) in &places {
            let in_row = places.iter().filter(|other| other.1 == y).count();
            let in_column = places.iter().filter(|other| other.0 == x).count();
            if in_row > 1 && in_column > 1 {
                columns.insert(x);
                rows.insert(y);
            }
        }
        let evenly_spaced = |lines: BTreeSet<usize>| {
            let [a, b, c, d] =
                <[usize; 4]>::try_from(lines.into_iter().collect::<Vec<_>>()).ok()?;
            ((b - a).abs_diff(c - b) <= 1 && (c - b).abs_diff(d - c) <= 1).then_some([a, b, c, d])
        };
        Some(Grid { columns: evenly_spaced(columns)?, rows: evenly_spaced(rows)? })
    }

    fn pitch(&self) -> usize {
        self.columns[1] - self.columns[0]
    }

    /// None if there are no tiles, or the board is covered, in motion, or too cramped to be sure of.
    pub fn read(&self, rows: &Rows) -> Option<Cells> {
        let reach = (self.pitch() / 2).min(3);
        let span = self.columns[0].saturating_sub(reach)..self.columns[3] + reach + 1;
        let is_inside =
            |columns: &Range<usize>| columns.start < span.end && span.start < columns.end;
        let mut cells = [0; 16];
        for (nth_row, &y) in self.rows.iter().enumerate() {
            let row = &rows[y];
            if words_in_row(row).iter().any(|(columns, _)| columns.len() > 2 && is_inside(columns))
            {
                return None;
            }
            for (columns, _) in numbers_in_row(row).into_iter().filter(|(at, _)| is_inside(at)) {
                for (nth_column, value) in self.tiles_in(row, columns)? {
                    cells[4 * nth_row + nth_column] = value;
                }
            }
        }
        (cells != [0; 16]).then_some(cells)
    }

    /// The tiles in one run of digits, each with its column of the board.
    fn tiles_in(&self, row: &[char], digits: Range<usize>) -> Option<Vec<(usize, i64)>> {
        let covered: Vec<usize> =
            (0..4).filter(|&nth| digits.contains(&self.columns[nth])).collect();
        if self.pitch() < 4 && digits.len() >= self.pitch() {
            return None;
        }
        if let [only] = covered[..] {
            return Some(vec![(only, cell_value(&row[digits]))]);
        }
        // A program that centres its numbers wrongly leaves them a little off their places.
        if covered.is_empty() {
            let slack = self.pitch() / 4;
            let near = digits.start.saturating_sub(slack)..digits.end + slack;
            let nth = (0..4).find(|&nth| near.contains(&self.columns[nth]))?;
            return Some(vec![(nth, cell_value(&row[digits]))]);
        }
        // Tiles touch, as in "5121024". Split the digits as right-aligned numbers, or else as left-aligned.
        for (offset, cuts) in [(1, covered.split_last()?.1), (0, covered.split_first()?.1)] {
            let mut ends: Vec<usize> = cuts.iter().map(|&nth| self.columns[nth] + offset).collect();
            ends.push(digits.end);
            let starts = [digits.start].into_iter().chain(ends.iter().copied());
            let values: Vec<i64> =
                starts.zip(&ends).map(|(start, &end)| cell_value(&row[start..end])).collect();
            if values.iter().all(|&value| value == 0 || is_tile(value)) {
                return Some(covered.iter().copied().zip(values).collect());
            }
        }
        None
    }
}

/// Where to find a number that is labelled as the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreLabel {
    row: usize,
    /// How many such labels stand before this one in its row.
    nth: usize,
    /// Whether the number is under the label, and not after it.
    is_under: bool,
}

/// Each number after or under a word such as "Score", leaving out labels such as "Best score".
pub fn scores(rows: &Rows) -> Vec<(ScoreLabel, i64)> {
    let mut scores = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let words = words_in_row(row);
        let mut nth = 0;
        for (columns, _) in words.iter().filter(|(_, word)| is_one_of(SCORE, word)) {
            let is_neighbour = |other: &Range<usize>| {
                other.end + 1 == columns.start || columns.end + 1 == other.start
            };
            if words.iter().any(|(other, word)| is_neighbour(other) && is_one_of(OTHER_SCORE, word))
            {
                continue;
            }
            let label = ScoreLabel { row: y, nth, is_under: false };
            scores.extend(number_after(row, columns).map(|value| (label, value)));
            let label = ScoreLabel { is_under: true, ..label };
            scores.extend(number_under(rows, y, columns).map(|value| (label, value)));
            nth += 1;
        }
    }
    scores
}

fn number_after(row: &[char], label: &Range<usize>) -> Option<i64> {
    let (columns, value) = numbers_in_row(row).into_iter().find(|(at, _)| at.start >= label.end)?;
    let between = &row[label.end..columns.start];
    let has_other_label =
        between.windows(3).any(|three| three[..2] == [' ', ' '] && three[2].is_alphabetic());
    (between.len() <= LABEL_REACH && !has_other_label).then_some(value)
}

fn number_under(rows: &Rows, y: usize, label: &Range<usize>) -> Option<i64> {
    let mut numbers = rows.iter().skip(y + 1).take(2).flat_map(|row| numbers_in_row(row));
    numbers.find(|(at, _)| at.start <= label.end && label.start <= at.end).map(|(_, value)| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Rows {
        text.lines().map(|line| format!("{line:40}").chars().collect()).collect()
    }

    #[test]
    fn the_score_is_told_from_the_best_one_wherever_its_number_stands() {
        for text in [
            "Highest Score: 9\nScore: 36 +4",
            "Cel mai bun scor este:9\nScorul tau este:36",
            "Scor maxim 9   Scor-  36",
            "Score:                  36",
            " SCORE   BEST SCORE\n   36        9",
        ] {
            assert_eq!(
                scores(&rows(text)).iter().map(|score| score.1).collect::<Vec<_>>(),
                [36],
                "{text}"
            );
        }
    }

    #[test]
    fn numbers_that_run_together_are_split_and_one_between_cells_spoils_the_board() {
        let grid = Grid { columns: [3, 7, 11, 15], rows: [0, 1, 2, 3] };
        let read = |first_row: &str| {
            Some(grid.read(&rows(&format!("{first_row}\n \n \n ")))?[..4].to_vec())
        };
        assert_eq!(read(" 51210242048   0"), Some(vec![512, 1024, 2048, 0]));
        assert_eq!(read("   1024512 --  2"), Some(vec![1024, 512, 0, 2]));
        assert_eq!(read("  2     4"), Some(vec![2, 4, 0, 0]));
        assert_eq!((read("   2 4"), read("   2  Paused")), (None, None));
    }
}
