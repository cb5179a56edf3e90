//! What each check has found.

use std::collections::BTreeMap;

use super::check::Check;
use super::check_result::{CheckResult, ResultWord, Verdict};
use super::emulator::{Emulator, Screenshot};
use super::stop::Stop;

/// A set of checks: those of the assignment, or those that compare with the original C game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Suite {
    Assignment,
    Reference,
}

impl Suite {
    pub fn checks(self) -> &'static [Check] {
        use Check::*;
        match self {
            Suite::Assignment => {
                &[Menu, NewGame, Moves, Blocked, NewTiles, Score, AutoMove, Win, Loss]
            }
            Suite::Reference => &[
                Menu,
                NewGame,
                Moves,
                Blocked,
                NewTiles,
                Scores,
                Commands,
                Undo,
                AutoMoveAndTies,
                Wait,
                Win,
                Loss,
                Saving,
                Looks,
            ],
        }
    }

    fn word_for(self, verdict: Verdict) -> ResultWord {
        match (self, verdict) {
            (Suite::Assignment, Verdict::Holds) => ResultWord::Holds,
            (Suite::Assignment, Verdict::Fails) => ResultWord::Fails,
            (Suite::Reference, Verdict::Holds) => ResultWord::Same,
            (Suite::Reference, Verdict::Fails) => ResultWord::Differs,
            (_, Verdict::NotReached) => ResultWord::NotReached,
        }
    }
}

#[derive(Clone, Default)]
pub struct Findings {
    pub cases: usize,
    /// The description of one failure, as an example for the report.
    pub failure: Option<String>,
    /// Why the check is not complete.
    pub gap: Option<String>,
    /// Whether a busy machine is among the reasons for the gap.
    pub was_busy: bool,
    /// Something measured, such as the wait.
    pub remark: Option<String>,
    /// What the program showed at the failure, or at the fault that could not be confirmed.
    pub screen: Option<Screenshot>,
}

#[derive(Default)]
pub struct Report(BTreeMap<Check, Findings>);

impl Report {
    /// A report in which every check was kept from starting.
    pub fn stopped(suite: Suite, stop: &Stop) -> Report {
        let mut report = Report::default();
        for &check in suite.checks() {
            report.not_reached(check, stop);
        }
        report
    }

    pub fn findings(&mut self, check: Check) -> &mut Findings {
        self.0.entry(check).or_default()
    }

    /// Counts one case. `describe` is called if it is the check's first failure.
    pub fn note(&mut self, check: Check, holds: bool, describe: impl FnOnce() -> String) {
        let findings = self.findings(check);
        findings.cases += 1;
        if !holds {
            findings.failure.get_or_insert_with(describe);
        }
    }

    /// Gives this screen to each failure that has none yet.
    pub fn keep_screen(&mut self, terminal: &Emulator) {
        for findings in self.0.values_mut().filter(|findings| findings.failure.is_some()) {
            findings.screen.get_or_insert_with(|| terminal.screenshot());
        }
    }

    pub fn not_reached(&mut self, check: Check, stop: &Stop) {
        let findings = self.findings(check);
        findings.gap.get_or_insert_with(|| stop.describe());
        findings.was_busy |= stop.is_from_load();
    }

    pub fn merge(&mut self, later: Report) {
        for (check, more) in later.0 {
            let findings = self.findings(check);
            findings.cases += more.cases;
            findings.failure = findings.failure.take().or(more.failure);
            findings.screen = findings.screen.take().or(more.screen);
            findings.gap = findings.gap.take().or(more.gap);
            findings.was_busy |= more.was_busy;
        }
    }

    pub fn verdict(&self, check: Check) -> Verdict {
        match self.0.get(&check) {
            Some(Findings { failure: Some(_), .. }) => Verdict::Fails,
            Some(Findings { cases: 1.., gap: None, .. }) => Verdict::Holds,
            _ => Verdict::NotReached,
        }
    }

    pub fn results(&self, suite: Suite) -> Vec<CheckResult> {
        let mut checks = Vec::new();
        for &check in suite.checks() {
            let findings = self.0.get(&check).cloned().unwrap_or_default();
            checks.push(CheckResult {
                name: check.to_string(),
                result: suite.word_for(self.verdict(check)),
                cases: findings.cases,
                busy: findings.was_busy && findings.failure.is_none(),
                detail: findings.failure.or(findings.gap).or(findings.remark),
                screen_size: findings.screen.as_ref().map(Screenshot::size_name),
                screen: findings.screen.map(|screen| screen.text),
            });
        }
        checks
    }
}
