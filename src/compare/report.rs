//! The checks, and what each has found.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;
use strum::Display;

use super::emulator::{Emulator, Screenshot};
use super::stop::Stop;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Check {
    Menu,
    #[strum(to_string = "new game")]
    NewGame,
    #[strum(to_string = "moves and merges")]
    Moves,
    #[strum(to_string = "blocked moves")]
    Blocked,
    #[strum(to_string = "new tiles")]
    NewTiles,
    Score,
    #[strum(to_string = "automatic move")]
    AutoMove,
    Win,
    Loss,
    #[strum(to_string = "score and highest score")]
    Scores,
    #[strum(to_string = "valid commands")]
    Commands,
    Undo,
    #[strum(to_string = "the automatic move and its ties")]
    AutoMoveAndTies,
    #[strum(to_string = "the 4-second wait")]
    Wait,
    #[strum(to_string = "saving and resuming")]
    Saving,
    #[strum(to_string = "wording and colours")]
    Looks,
}

/// What a program is held to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Assignment,
    Reference,
}

impl Part {
    pub fn checks(self) -> &'static [Check] {
        use Check::*;
        match self {
            Part::Assignment => {
                &[Menu, NewGame, Moves, Blocked, NewTiles, Score, AutoMove, Win, Loss]
            }
            Part::Reference => &[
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

    fn word_for(self, verdict: Verdict) -> &'static str {
        match (self, verdict) {
            (Part::Assignment, Verdict::Holds) => "holds",
            (Part::Assignment, Verdict::Fails) => "fails",
            (Part::Reference, Verdict::Holds) => "same",
            (Part::Reference, Verdict::Fails) => "differs",
            (_, Verdict::NotReached) => "not reached",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    Fails,
    NotReached,
}

#[derive(Clone, Default)]
pub struct Findings {
    pub cases: usize,
    /// The first failure, in lines that fit 80 columns once indented.
    pub failure: Option<String>,
    /// Why the check is not complete.
    pub gap: Option<String>,
    /// Something measured, such as the wait.
    pub remark: Option<String>,
    /// What the program showed at the failure, or at the fault that could not be confirmed.
    pub screen: Option<Screenshot>,
}

/// Whether the text report prints the screen behind each failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Screens {
    Shown,
    Hidden,
}

#[derive(Default)]
pub struct Report(BTreeMap<Check, Findings>);

#[derive(Serialize)]
pub struct CheckJson {
    name: String,
    result: &'static str,
    cases: usize,
    detail: Option<String>,
    screen: Option<String>,
    screen_size: Option<String>,
}

impl Report {
    /// A report in which every check was kept from starting.
    pub fn stopped(part: Part, stop: &Stop) -> Report {
        let mut report = Report::default();
        for &check in part.checks() {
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
        self.findings(check).gap.get_or_insert_with(|| stop.describe());
    }

    pub fn merge(&mut self, later: Report) {
        for (check, more) in later.0 {
            let findings = self.findings(check);
            findings.cases += more.cases;
            findings.failure = findings.failure.take().or(more.failure);
            findings.screen = findings.screen.take().or(more.screen);
            findings.gap = findings.gap.take().or(more.gap);
        }
    }

    pub fn verdict(&self, check: Check) -> Verdict {
        match self.0.get(&check) {
            Some(Findings { failure: Some(_), .. }) => Verdict::Fails,
            Some(Findings { cases: 1.., gap: None, .. }) => Verdict::Holds,
            _ => Verdict::NotReached,
        }
    }

    pub fn count(&self, part: Part, verdict: Verdict) -> usize {
        part.checks().iter().filter(|&&check| self.verdict(check) == verdict).count()
    }

    pub fn to_json(&self, part: Part) -> Vec<CheckJson> {
        let mut checks = Vec::new();
        for &check in part.checks() {
            let findings = self.0.get(&check).cloned().unwrap_or_default();
            checks.push(CheckJson {
                name: check.to_string(),
                result: part.word_for(self.verdict(check)),
                cases: findings.cases,
                detail: findings.failure.or(findings.gap).or(findings.remark),
                screen_size: findings.screen.as_ref().map(Screenshot::size_name),
                screen: findings.screen.map(|screen| screen.text),
            });
        }
        checks
    }

    pub fn to_text(&self, part: Part, screens: Screens) -> String {
        self.text_of(part, screens, |_| true)
    }

    /// Only the checks that don't hold.
    pub fn faults_to_text(&self, part: Part, screens: Screens) -> String {
        self.text_of(part, screens, |verdict| verdict != Verdict::Holds)
    }

    fn text_of(&self, part: Part, screens: Screens, is_wanted: fn(Verdict) -> bool) -> String {
        let mut text = String::new();
        let mut told = Vec::new();
        for (&check, line) in part.checks().iter().zip(self.to_json(part)) {
            if !is_wanted(self.verdict(check)) {
                continue;
            }
            let _ = write!(text, "{:<13}{}", line.result, line.name);
            if self.verdict(check) == Verdict::Holds {
                let _ = write!(
                    text,
                    " ({} case{})",
                    line.cases,
                    if line.cases == 1 { "" } else { "s" }
                );
            }
            text += "\n";
            // One crash can stop several checks, and is described at the first.
            if let Some(detail) = line.detail.filter(|detail| !told.contains(detail)) {
                for row in textwrap::wrap(detail.trim_end(), 76) {
                    text = text + format!("    {row}").trim_end() + "\n";
                }
                told.push(detail);
            }
            if let (Screens::Shown, Some((screen, size))) =
                (screens, line.screen.zip(line.screen_size))
            {
                let _ = writeln!(text, "    The screen: ({size})");
                for row in screen.lines() {
                    let _ = writeln!(text, "    {row}");
                }
            }
        }
        text
    }
}
