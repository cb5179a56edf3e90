//! The picture of a move that went wrong, with its score.

use crate::compare::assignment::observation::Step;
use crate::compare::assignment::rules::Slid;
use crate::compare::cells::Cells;
use crate::compare::picture::{self, Expected};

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

/// `slid` is the move that was expected, or none if nothing should have changed.
pub fn move_picture(
    before: &Cells,
    slid: Option<&Slid>,
    got: &Cells,
    score: Option<ScoreChange>,
) -> String {
    let expected =
        slid.map_or(Expected::Exactly(*before), |slid| Expected::WithNewTile(slid.cells));
    let scores = score.map(|change| [change.before, change.expected, change.got]);
    let notes = scores.map(|scores| scores.map(|score| vec![format!("score {score}")]));
    picture::before_expected_got(before, expected, got, notes.unwrap_or_default())
}
