//! The boards that show a fault, side by side.

use super::cells::Cells;

/// Three columns fit 76 characters.
const COLUMN_WIDTH: usize = 25;

pub enum Expected {
    Exactly(Cells),
    /// These tiles, and a 2 or a 4 in any free cell.
    WithNewTile(Cells),
}

/// Three boards, with each cell marked that differs between the last two. `notes` go under them.
pub fn before_expected_got(
    before: &Cells,
    expected: Expected,
    got: &Cells,
    notes: [Vec<String>; 3],
) -> String {
    let (title, expected, new_tile) = match expected {
        Expected::Exactly(cells) => ("Expected", cells, None),
        Expected::WithNewTile(cells) => {
            ("Expected, plus 2 or 4", cells, likeliest_new_tile(&cells, got))
        }
    };
    let differs = |at| expected[at] != got[at] && Some(at) != new_tile;
    let mut columns = [
        column("Before", before, |_| false),
        column(title, &expected, differs),
        column("Got", got, differs),
    ];
    for (column, notes) in columns.iter_mut().zip(notes) {
        column.extend(notes);
    }
    let mut text = String::new();
    for row in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
        let part = |column: &Vec<String>| {
            format!("{:<COLUMN_WIDTH$.24}", column.get(row).map_or("", String::as_str))
        };
        text = text + columns.iter().map(part).collect::<String>().trim_end() + "\n";
    }
    text
}

pub fn one_board(title: &str, cells: &Cells) -> String {
    column(title, cells, |_| false).iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// A title and a board, as lines. A `*` follows each marked cell.
fn column(title: &str, cells: &Cells, is_marked: impl Fn(usize) -> bool) -> Vec<String> {
    let mut lines = vec![title.to_owned()];
    for row in 0..4 {
        let mut line = String::new();
        for (at, &value) in cells.iter().enumerate().skip(4 * row).take(4) {
            let value = if value == 0 { ".".into() } else { value.to_string() };
            line += &format!("{value:>4}{}", if is_marked(at) { '*' } else { ' ' });
        }
        lines.push(line);
    }
    lines
}

/// Of the 2s and 4s in free cells, the one with the fewest differences in its row and column.
fn likeliest_new_tile(slid: &Cells, got: &Cells) -> Option<usize> {
    let differences_beside = |&at: &usize| {
        let is_beside = |other: &usize| other / 4 == at / 4 || other % 4 == at % 4;
        (0..16).filter(is_beside).filter(|&other| slid[other] != got[other]).count()
    };
    (0..16).filter(|&at| slid[at] == 0 && matches!(got[at], 2 | 4)).min_by_key(differences_beside)
}

#[test]
fn a_long_title_is_not_cut() {
    assert!(
        one_board("Board, before its new tile", &[0; 16])
            .starts_with("Board, before its new tile\n")
    );
}
