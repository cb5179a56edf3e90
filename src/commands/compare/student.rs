//! The result of checking one student, that is, one path on the command line. `--json` prints it.

use serde::{Deserialize, Serialize};

use crate::cli::Comparison;
use crate::commands::{json, printable};
use crate::compare::{CheckResult, Screens, Suite, Verdict, to_text};

#[derive(Clone, Serialize, Deserialize)]
pub struct Student {
    pub program: String,
    pub status: u8,
    pub outcome: CheckOutcome,
    pub seconds: f64,
    pub assignment: Vec<CheckResult>,
    /// Empty if the program's screens are not the reference's.
    pub reference: Vec<CheckResult>,
    pub error: Option<String>,
    /// Whether the path was refused because it holds several projects, as a whole class does.
    #[serde(skip)]
    pub may_be_class: bool,
}

/// How far the check got.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum CheckOutcome {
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
    /// The process that checked this student was ended, but the run was not.
    #[serde(rename = "killed")]
    #[strum(to_string = "killed")]
    Killed,
    #[serde(rename = "machine trouble")]
    #[strum(to_string = "machine trouble")]
    MachineTrouble,
}

impl CheckOutcome {
    /// Whether this outcome was caused by the student's work, and not by a signal or by this machine.
    pub fn is_students_own(self) -> bool {
        !matches!(
            self,
            CheckOutcome::Interrupted | CheckOutcome::Killed | CheckOutcome::MachineTrouble
        )
    }
}

pub fn count(results: &[CheckResult], verdict: Verdict) -> usize {
    results.iter().filter(|result| result.verdict() == verdict).count()
}

impl Student {
    /// The exit status for a program that was checked.
    pub fn status_of_checks(&self, comparison: &Comparison) -> u8 {
        let all_hold =
            |results, suite: Suite| count(results, Verdict::Holds) == suite.checks().len();
        let passes = all_hold(&self.assignment, Suite::Assignment)
            && (!comparison.reference || all_hold(&self.reference, Suite::Reference));
        if passes { 0 } else { 1 }
    }

    /// Whether a busy machine kept a check from being reached.
    pub fn was_busy(&self) -> bool {
        self.assignment.iter().chain(&self.reference).any(|result| result.busy)
    }

    /// Adds the results of a second try. For each check, "fails" beats "holds", which beats "not reached".
    pub fn merge(&mut self, second: Student, comparison: &Comparison) {
        if second.outcome != CheckOutcome::Checked {
            return;
        }
        for (results, later) in
            [(&mut self.assignment, second.assignment), (&mut self.reference, second.reference)]
        {
            // Only one try has the reference's checks. The second's list replaces an empty or all-busy one.
            if results.len() != later.len() {
                if results.iter().all(|result| result.busy) {
                    *results = later;
                }
                continue;
            }
            for (result, later) in results.iter_mut().zip(later) {
                if later.verdict() >= result.verdict() {
                    *result = later;
                }
            }
        }
        self.seconds = json::rounded((self.seconds + second.seconds) as f32, 1);
        self.status = self.status_of_checks(comparison);
    }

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
        let ending = if self.outcome == CheckOutcome::Interrupted {
            "The run was interrupted.".into()
        } else if self.reference.is_empty() {
            "It doesn't look like the C reference, so it was not compared with that.".into()
        } else {
            format!(
                "\nThe reference\n\n{}\n{} of {} checks are the same.",
                to_text(&self.reference, screens),
                count(&self.reference, Verdict::Holds),
                Suite::Reference.checks().len()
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

    /// The report, cut down to the checks that don't hold. If there was an error, just that error.
    pub fn faults(&self, screens: Screens) -> String {
        if self.error.is_some() {
            return self.report(screens);
        }
        let results = self.assignment.iter().chain(&self.reference);
        to_text(results.filter(|result| result.verdict() != Verdict::Holds), screens)
    }
}
