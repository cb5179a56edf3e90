//! Counts the passes and faults of each check, and decides whether the faults are enough to fail it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use curses_2048::rules::Direction;

use super::{Confidence, Finding};
use crate::compare::Check;
use crate::compare::assignment::lines::Lines;
use crate::compare::assignment::observation::{Action, Step};
use crate::compare::assignment::rules::{Slid, legal_moves, tile_sum};
use crate::compare::cells::Cells;
use crate::compare::emulator::Screenshot;
use crate::compare::report::Findings;

/// After this many faults of one check, play speeds up: a wrong board is believed without a long wait.
const FAULTS_WANTED: usize = 5;
/// If a check has fewer faults than this, all `Unconfirmed`, they are ignored as misreadings of the screen.
const UNCONFIRMED_TO_DOUBT: usize = 3;
/// The assignment leaves the idle wait to the student. This is the longest that we accept.
pub const LONGEST_WAIT: Duration = Duration::from_secs(35);

#[derive(Default)]
pub struct Tally {
    checks: BTreeMap<Check, CheckTally>,
    pub lines: Lines,
    /// How many blocked moves have been tried, by direction.
    pub blocked_on_open_boards: [usize; 4],
    pub blocked_on_full_boards: [usize; 4],
    /// Whether the program has crashed, hung, or exited when it should not have.
    pub has_died: bool,
    /// How long each automatic move took to come.
    pub(super) waits: Vec<Duration>,
    /// Whether an automatic move was seen on a board where freeing most cells doesn't score most points.
    pub has_tried_cells_against_points: bool,
}

#[derive(Default)]
struct CheckTally {
    passes: usize,
    faults: BTreeMap<Confidence, usize>,
    /// The fault that the report shows as its example.
    example: Option<Example>,
    /// The direction of each fault that came of a move.
    directions: Vec<Direction>,
    /// How many steps were `Finding::Unclear` (neither a pass nor a fault), for each reason.
    unclear: BTreeMap<String, usize>,
}

/// A fault to show in the report. The derived order prefers the surest, and then the smallest tiles.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Example {
    confidence: Confidence,
    tile_sum: Reverse<i64>,
    text: String,
    screen: Screenshot,
}

impl Tally {
    pub(super) fn add(&mut self, step: &Step, findings: impl IntoIterator<Item = Finding>) {
        for finding in findings {
            match finding {
                Finding::Pass(check) => self.checks.entry(check).or_default().passes += 1,
                Finding::Unclear(check, reason) => {
                    *self.checks.entry(check).or_default().unclear.entry(reason).or_default() += 1;
                }
                Finding::Fault(check, confidence, text) => {
                    let tally = self.checks.entry(check).or_default();
                    *tally.faults.entry(confidence).or_default() += 1;
                    if let Action::Move(direction) = step.action {
                        tally.directions.push(direction);
                    }
                    let tile_sum = Reverse(tile_sum(&step.before.cells));
                    let example =
                        Example { confidence, tile_sum, text, screen: step.screen.clone() };
                    tally.example = tally.example.take().max(Some(example));
                }
            }
        }
    }

    pub fn passes(&self, check: Check) -> usize {
        self.checks.get(&check).map_or(0, |tally| tally.passes)
    }

    fn faults(&self, check: Check, confidence: Confidence) -> usize {
        self.checks
            .get(&check)
            .and_then(|tally| tally.faults.get(&confidence))
            .copied()
            .unwrap_or(0)
    }

    pub fn has_failed(&self, check: Check) -> bool {
        self.faults(check, Confidence::Certain) > 0 || self.faults(check, Confidence::Likely) > 1
    }

    /// Whether a fault was seen once, and seeing it again would fail the check.
    pub fn is_in_doubt(&self, check: Check) -> bool {
        self.faults(check, Confidence::Likely) == 1 && !self.has_failed(check)
    }

    pub fn is_decided(&self, check: Check) -> bool {
        self.has_failed(check) || (self.has_least_cases(check) && !self.is_in_doubt(check))
    }

    pub fn has_least_cases(&self, check: Check) -> bool {
        self.passes(check) >= check.definition().least_cases
    }

    pub fn has_enough_faults(&self, check: Check) -> bool {
        self.faults(check, Confidence::Likely) >= FAULTS_WANTED
    }

    /// Whether a fault of the moves could change which move the program takes for the best.
    pub fn may_misjudge(&self, cells: &Cells) -> bool {
        let is_proven = |slid: &Slid| self.lines.is_proven(cells, slid.direction);
        self.has_failed(Check::Moves) && !legal_moves(cells).iter().all(is_proven)
    }

    /// How many games were given up because their board could no longer be read.
    pub fn unreadable_games(&self) -> usize {
        self.faults(Check::Moves, Confidence::Unreadable)
    }

    /// The median time that the automatic move took to come.
    pub fn usual_wait(&self) -> Option<Duration> {
        let mut waits = self.waits.clone();
        waits.sort();
        waits.get(waits.len() / 2).copied()
    }

    /// The commonest reason why steps neither passed nor failed this check.
    pub(super) fn usual_unclear(&self, check: Check) -> Option<String> {
        let reasons = &self.checks.get(&check)?.unclear;
        reasons.iter().max_by_key(|(_, count)| **count).map(|(reason, _)| reason.clone())
    }

    /// What the report says of a check. If it has no finding at all, `gaps` gives the reason.
    pub(super) fn findings(&self, check: Check, remark: Option<String>) -> Findings {
        let mut findings = Findings { remark, ..Findings::default() };
        let Some(tally) = self.checks.get(&check) else { return findings };
        findings.cases = tally.passes;
        let Some(Example { confidence, text, screen, .. }) = &tally.example else {
            return findings;
        };
        let count: usize = tally.faults.values().sum();
        if *confidence == Confidence::Unconfirmed && count < UNCONFIRMED_TO_DOUBT {
            return findings;
        }
        findings.cases += count;
        findings.screen = Some(screen.clone());
        if self.has_failed(check) {
            let lines = [Some(text.trim_end().into()), pattern(tally), findings.remark.clone()];
            findings.failure = Some(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"));
        } else {
            let caution = match confidence {
                Confidence::Likely => "This may be our misreading, since it was seen only once:\n",
                Confidence::Unconfirmed => "This may be our misreading of a half-drawn screen:\n",
                Confidence::Masked => "This is not judged, since its moves could explain it:\n",
                Confidence::Unreadable | Confidence::Certain => "",
            };
            findings.gap = Some(format!("{caution}{text}"));
        }
        findings
    }
}

/// A hint for the report, if many faults all came in only one or two directions.
fn pattern(tally: &CheckTally) -> Option<String> {
    let count = tally.directions.len();
    let directions =
        Direction::ALL.into_iter().filter(|direction| tally.directions.contains(direction));
    let names: Vec<String> = directions.map(|direction| direction.to_string()).collect();
    let is_pattern = (names.len() == 1 && count >= 5) || (names.len() == 2 && count >= 10);
    is_pattern.then(|| format!("Seen {count} times, and only when moving {}.", names.join(" or ")))
}
