//! What became of one of the paths on the command line. This is also the JSON that `--json` prints.

use serde::{Deserialize, Serialize};

use crate::commands::printable;
use crate::compare::{CheckResult, Part, Screens, Verdict, to_text};

#[derive(Clone, Serialize, Deserialize)]
pub struct Student {
    pub program: String,
    pub status: u8,
    pub outcome: Outcome,
    pub seconds: f64,
    pub assignment: Vec<CheckResult>,
    /// Empty if the program's screens are not the reference's.
    pub reference: Vec<CheckResult>,
    pub error: Option<String>,
}

/// How far the check got.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Outcome {
    #[serde(rename = "checked")]
    #[strum(to_string = "checked")]
    Checked,
    #[serde(rename = "no program")]
    #[strum(to_string = "no program")]
    NoProgram,
    #[serde(rename = "build failed")]
    #[strum(to_string = "build failed")]
    BuildFailed,
    #[serde(rename = "board not read")]
    #[strum(to_string = "board not read")]
    BoardNotRead,
    #[serde(rename = "interrupted")]
    #[strum(to_string = "interrupted")]
    Interrupted,
}

pub fn count(results: &[CheckResult], verdict: Verdict) -> usize {
    results.iter().filter(|result| result.verdict() == verdict).count()
}

impl Student {
    /// The first line of the error. Empty if there is none.
    pub fn error_in_brief(&self) -> String {
        printable(self.error.as_deref().and_then(|error| error.lines().next()).unwrap_or(""))
    }

    /// The whole report, or else the error.
    pub fn report(&self, screens: Screens) -> String {
        if let Some(error) = &self.error {
            return printable(error) + "\n";
        }
        let [held, failed, not_reached] = [Verdict::Holds, Verdict::Fails, Verdict::NotReached]
            .map(|verdict| count(&self.assignment, verdict));
        let ending = if self.outcome == Outcome::Interrupted {
            "The run was interrupted.".into()
        } else if self.reference.is_empty() {
            "The reference's checks don't apply: this program has other screens.".into()
        } else {
            format!(
                "\nThe reference\n\n{}\n{} of {} checks are the same.",
                to_text(&self.reference, screens),
                count(&self.reference, Verdict::Holds),
                Part::Reference.checks().len()
            )
        };
        format!(
            "The assignment\n\n{}\n\
             Of {} checks: {held} held, {failed} failed, {not_reached} not reached.\n\
             The panel's clock and its list of commands are not among these checks.\n\
             {ending}\n",
            to_text(&self.assignment, screens),
            self.assignment.len()
        )
    }

    /// Only the checks that don't hold, or else the error.
    pub fn faults(&self, screens: Screens) -> String {
        if self.error.is_some() {
            return self.report(screens);
        }
        let results = self.assignment.iter().chain(&self.reference);
        to_text(results.filter(|result| result.verdict() != Verdict::Holds), screens)
    }
}
