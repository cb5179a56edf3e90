//! The boards that show a fault.

use crate::compare::assignment::observation::Step;
use crate::compare::assignment::rules::Slid;
use crate::compare::cells::{Cells, Column, side_by_side};

#[derive(Clone, Copy)]
pub struct ScoreChange {
    before: i64,
    expected: i64,
    got: i64,
}

impl ScoreChange {
    /// None if the score could not be read both before the step and after it.
    pub fn of(step: &Step, gain: i64) -> Option<ScoreChange> {
        let before = step.before.score?;
        Some(ScoreChange { before, expected: before.saturating_add(gain), got: step.result.score? })
    }

    pub fn is_wrong(self) -> bool {
        self.got != self.expected
    }
}

/// Three boards, with each cell marked that differs between the last two. `slid` is the move that
/// was expected, or none if nothing should have changed.
pub fn before_expected_got(
    before: &Cells,
    slid: Option<&Slid>,
    got: &Cells,
    score: Option<ScoreChange>,
) -> String {
    let (title, expected) =
        slid.map_or(("Expected", *before), |slid| ("Expected, and a 2 or a 4", slid.cells));
    // One new tile in a free cell is no difference.
    let (mut got_without_tile, mut expected_with_tile) = (*got, expected);
    if let Some(at) = slid.and_then(|slid| likeliest_new_tile(&slid.cells, got)) {
        got_without_tile[at] = 0;
        expected_with_tile[at] = got[at];
    }
    let column = |title, cells, marked_against, score: Option<i64>| {
        let notes = Vec::from_iter(score.map(|score| format!("score {score}")));
        Column { title, cells, marked_against, notes }
    };
    side_by_side(&[
        column("Before", *before, *before, score.map(|score| score.before)),
        column(title, expected, got_without_tile, score.map(|score| score.expected)),
        column("Got", *got, expected_with_tile, score.map(|score| score.got)),
    ])
}

/// Of the 2s and 4s in free cells, the one with the fewest differences in its row and column.
fn likeliest_new_tile(slid: &Cells, got: &Cells) -> Option<usize> {
    let differences_beside = |&at: &usize| {
        let is_beside = |other: &usize| other / 4 == at / 4 || other % 4 == at % 4;
        (0..16).filter(is_beside).filter(|&other| slid[other] != got[other]).count()
    };
    (0..16).filter(|&at| slid[at] == 0 && matches!(got[at], 2 | 4)).min_by_key(differences_beside)
}

pub fn one_board(title: &'static str, cells: &Cells) -> String {
    side_by_side(&[Column { title, cells: *cells, marked_against: *cells, notes: Vec::new() }])
}
