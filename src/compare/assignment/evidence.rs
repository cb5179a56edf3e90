//! What all the launches have seen, and what may be concluded from it.

use std::collections::BTreeMap;

use curses_2048::rules::Direction;

use super::discovery::Interface;
use super::ending::Message;
use super::lines::Lines;
use crate::compare::terminal::Stop;
use crate::compare::{Check, Part, Report};

/// A fault that could be a slip of ours must be seen this often.
const TIMES_TO_CONFIRM: usize = 2;
/// After this many, further faults of a check are not looked at closely.
const FAULTS_WANTED: usize = 5;

pub struct Fault {
    pub check: Check,
    pub text: String,
    /// No timing could explain it, so once is enough.
    pub is_certain: bool,
}

#[derive(Default)]
pub struct Evidence {
    pub passes: BTreeMap<Check, usize>,
    faults: Vec<Fault>,
    /// Every move that went wrong, those only glanced at too.
    pub wrong_moves: Vec<(Check, Direction)>,
    /// Why a check was not reached, should it not be.
    pub gaps: BTreeMap<Check, String>,
    pub remarks: BTreeMap<Check, String>,
    pub lines: Lines,
    /// By direction.
    pub blocked_moves: [usize; 4],
    pub win_message: Option<Message>,
    pub loss_message: Option<Message>,
}

impl Evidence {
    pub fn pass(&mut self, check: Check) {
        *self.passes.entry(check).or_default() += 1;
    }

    pub fn passes(&self, check: Check) -> usize {
        self.passes.get(&check).copied().unwrap_or(0)
    }

    pub fn suspect(&mut self, check: Check, text: String) {
        self.faults.push(Fault { check, text, is_certain: false });
    }

    pub fn convict(&mut self, check: Check, text: String) {
        self.faults.push(Fault { check, text, is_certain: true });
    }

    /// A crash or a hang fails the check that was under way, unless one has failed another already.
    pub fn note_stop(&mut self, check: Check, stop: &Stop) {
        let text = format!("The program {stop}.");
        let kind = |text: &str| text.split(" after ").next().map(str::to_owned);
        let is_known = self.faults.iter().any(|fault| kind(&fault.text) == kind(&text));
        if stop.is_crash_or_hang() && !is_known {
            self.convict(check, text);
        } else {
            self.gaps.entry(check).or_insert(text);
        }
    }

    fn faults_of(&self, check: Check) -> Vec<&Fault> {
        self.faults.iter().filter(|fault| fault.check == check).collect()
    }

    pub fn has_failed(&self, check: Check) -> bool {
        let faults = self.faults_of(check);
        faults.len() >= TIMES_TO_CONFIRM || faults.iter().any(|fault| fault.is_certain)
    }

    pub fn is_unconfirmed(&self, check: Check) -> bool {
        !self.faults_of(check).is_empty() && !self.has_failed(check)
    }

    pub fn has_enough_faults(&self, check: Check) -> bool {
        self.faults_of(check).len() >= FAULTS_WANTED
    }

    pub fn report(&self, interface: &Interface) -> Report {
        let mut report = Report::default();
        for &check in Part::Assignment.checks() {
            let findings = report.findings(check);
            let faults = self.faults_of(check);
            findings.cases = self.passes(check) + faults.len();
            findings.remark = self.remarks.get(&check).cloned();
            if self.has_failed(check) {
                let shown = faults.iter().find(|fault| fault.is_certain).unwrap_or(&faults[0]);
                let more = [self.pattern(check), findings.remark.clone()].into_iter().flatten();
                findings.failure =
                    Some(more.fold(shown.text.clone(), |text, line| {
                        format!("{}\n{line}", text.trim_end())
                    }));
            } else if self.passes(check) == 0 {
                let gap = match (self.gaps.get(&check), faults.first()) {
                    (_, Some(fault)) => {
                        format!("This was seen once, and could not be confirmed. {}", fault.text)
                    }
                    (Some(gap), None) => gap.clone(),
                    (None, None) => usual_gap(check, interface).into(),
                };
                findings.gap = Some(gap);
            }
        }
        report
    }

    /// The directions in which a check went wrong, if chance can hardly have picked them.
    fn pattern(&self, check: Check) -> Option<String> {
        let count = self.wrong_moves.iter().filter(|(other, _)| *other == check).count();
        let has_gone_wrong = |way: &Direction| self.wrong_moves.contains(&(check, *way));
        let names: Vec<String> =
            Direction::ALL.into_iter().filter(has_gone_wrong).map(|way| way.to_string()).collect();
        let is_pattern = (names.len() == 1 && count >= 5) || (names.len() == 2 && count >= 10);
        is_pattern
            .then(|| format!("Seen {count} times, and only when moving {}.", names.join(" or ")))
    }
}

fn usual_gap(check: Check, interface: &Interface) -> &'static str {
    match check {
        Check::Menu => "No menu was found.",
        Check::Score if interface.score.is_none() => {
            "No number on the screen is labelled as the score."
        }
        Check::Score => "No move that scores could be followed.",
        Check::Win => "No game could be followed as far as 2048 in the time allowed.",
        Check::Loss => "No game could be followed as far as a locked board.",
        _ => "No such move could be followed.",
    }
}
