//! Holds what one key did to the rules, and says which check a difference belongs to.

use curses_2048::rules::{Board, Direction, slide};

use crate::compare::Check;
use crate::compare::cells::{Cells, Column, added_tiles, board_of, cells_of, side_by_side};

/// The board after a move and before its new tile, and the points. None if the move is blocked.
pub fn slid(before: &Cells, direction: Direction) -> Option<(Cells, i64)> {
    let slid = slide(&board_of(before)?, direction)?;
    Some((cells_of(&slid.board), slid.gain.0 as i64))
}

/// Every board that one new tile can make of this one.
pub fn with_new_tile(cells: &Cells) -> Vec<Cells> {
    let mut boards = Vec::new();
    for at in (0..16).filter(|&at| cells[at] == 0) {
        for value in [2, 4] {
            let mut dealt = *cells;
            dealt[at] = value;
            boards.push(dealt);
        }
    }
    boards
}

pub fn has_one_new_tile(slid: &Cells, got: &Cells) -> bool {
    matches!(added_tiles(slid, got).as_deref(), Some([2 | 4]))
}

/// Whether the rules allow `got` after a move, legal or not.
pub fn is_sound(before: &Cells, direction: Direction, got: &Cells) -> bool {
    match slid(before, direction) {
        Some((slid, _)) => has_one_new_tile(&slid, got),
        None => got == before,
    }
}

fn results(before: &Cells, direction: Direction) -> Vec<Cells> {
    slid(before, direction).map_or(vec![*before], |(slid, _)| with_new_tile(&slid))
}

/// Whether an automatic move, just before the key or just after it, would explain `got`.
pub fn has_automatic_move(before: &Cells, direction: Direction, got: &Cells) -> bool {
    Direction::ALL.into_iter().any(|automatic| {
        results(before, automatic).iter().any(|between| is_sound(between, direction, got))
            || results(before, direction).iter().any(|between| is_sound(between, automatic, got))
    })
}

pub fn free_cells(cells: &Cells) -> usize {
    cells.iter().filter(|&&value| value == 0).count()
}

/// The check that a wrong board fails, and what is wrong with it.
pub fn classify(before: &Cells, direction: Direction, got: &Cells) -> (Check, &'static str) {
    let Some((slid, _)) = slid(before, direction) else {
        return match added_tiles(before, got) {
            Some(_) => (Check::Blocked, "Nothing could move, but a tile appeared."),
            None => (Check::Moves, "Nothing should have moved."),
        };
    };
    let changed: Vec<usize> = (0..16).filter(|&at| slid[at] != got[at]).collect();
    let is_left_behind = changed.iter().any(|&at| got[at] == before[at] && got[at] > 4);
    match (added_tiles(&slid, got).as_deref(), &changed[..]) {
        _ if got == before => (Check::Moves, "The move is legal, but nothing moved."),
        (Some([_, _, ..]), _) if is_left_behind => (Check::Moves, "A tile stayed behind."),
        (Some([]), _) => (Check::NewTiles, "No new tile appeared."),
        (Some([_]), _) => (Check::NewTiles, "The new tile is not a 2 or a 4."),
        (Some(_), _) => (Check::NewTiles, "More than one new tile appeared."),
        (None, &[at]) if matches!(got[at], 2 | 4) => {
            (Check::NewTiles, "The new tile replaced an old one.")
        }
        (None, _) => (Check::Moves, "The tiles did not slide and merge by the rules."),
    }
}

/// The boards before, expected and got. One new tile in a free cell is no difference.
pub fn picture(
    before: &Cells,
    expected: Option<&Cells>,
    got: &Cells,
    scores: Option<[i64; 3]>,
) -> String {
    let mut marks = *got;
    let mut title = "Expected";
    let expected = match expected {
        Some(slid) => {
            title = "Expected, and a 2 or a 4";
            // The likeliest new tile is the one with the fewest differences in its row and column.
            let is_new = |&at: &usize| slid[at] == 0 && matches!(got[at], 2 | 4);
            let differences_beside = |&at: &usize| {
                let is_beside = |other: &usize| other / 4 == at / 4 || other % 4 == at % 4;
                (0..16).filter(is_beside).filter(|&other| slid[other] != got[other]).count()
            };
            if let Some(new) = (0..16).filter(is_new).min_by_key(differences_beside) {
                marks[new] = 0;
            }
            slid
        }
        None => before,
    };
    let against: Cells =
        std::array::from_fn(|at| if marks[at] == expected[at] { got[at] } else { expected[at] });
    let notes = |nth: usize| Vec::from_iter(scores.map(|scores| format!("score {}", scores[nth])));
    side_by_side(&[
        Column { title: "Before", cells: *before, marked_against: *before, notes: notes(0) },
        Column { title, cells: *expected, marked_against: marks, notes: notes(1) },
        Column { title: "Got", cells: *got, marked_against: against, notes: notes(2) },
    ])
}

/// One board, with nothing marked.
pub fn picture_of(title: &'static str, cells: &Cells) -> String {
    side_by_side(&[Column { title, cells: *cells, marked_against: *cells, notes: Vec::new() }])
}

pub fn board(cells: &Cells) -> Board {
    board_of(cells).expect("a game goes on only from a board of tiles")
}

#[test]
fn each_wrong_board_is_laid_to_its_own_check() {
    let cells =
        |row: [i64; 4]| -> Cells { std::array::from_fn(|at| row.get(at).copied().unwrap_or(0)) };
    for (before, got, check) in [
        ([8, 8, 16, 0], [32, 0, 0, 2], Check::Moves),
        ([8, 8, 16, 0], [8, 8, 16, 0], Check::Moves),
        ([0, 0, 16, 0], [16, 2, 16, 0], Check::Moves),
        ([8, 8, 16, 0], [16, 16, 0, 0], Check::NewTiles),
        ([8, 8, 16, 0], [16, 16, 2, 2], Check::NewTiles),
        ([8, 8, 16, 0], [16, 16, 0, 8], Check::NewTiles),
        ([8, 8, 16, 0], [16, 2, 0, 0], Check::NewTiles),
        ([8, 16, 0, 0], [8, 16, 0, 2], Check::Blocked),
    ] {
        assert!(!is_sound(&cells(before), Direction::Left, &cells(got)));
        assert_eq!(classify(&cells(before), Direction::Left, &cells(got)).0, check, "{got:?}");
    }
}
