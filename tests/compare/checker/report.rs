//! The checks, and what each has found.

use std::collections::BTreeMap;
use std::fmt;

use strum::{Display, VariantArray};

use super::Stop;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
pub enum Check {
    #[strum(to_string = "menu")]
    Menu,
    #[strum(to_string = "new game")]
    NewGame,
    #[strum(to_string = "moves and merges")]
    Moves,
    #[strum(to_string = "blocked moves")]
    Blocked,
    #[strum(to_string = "new tiles")]
    NewTiles,
    #[strum(to_string = "score and highest score")]
    Score,
    #[strum(to_string = "valid commands")]
    Commands,
    #[strum(to_string = "undo")]
    Undo,
    #[strum(to_string = "the automatic move and its ties")]
    AutoMove,
    #[strum(to_string = "the 4-second wait")]
    Wait,
    #[strum(to_string = "win")]
    Win,
    #[strum(to_string = "loss")]
    Loss,
    #[strum(to_string = "saving and resuming")]
    Saving,
    #[strum(to_string = "wording and colours")]
    Looks,
}

#[derive(Default)]
struct Findings {
    cases: usize,
    /// The first difference, in lines that fit 80 columns once indented.
    difference: Option<String>,
    /// Why the first unfinished scene stopped.
    stop: Option<String>,
}

#[derive(Default)]
pub struct Report(BTreeMap<Check, Findings>);

impl Report {
    /// Counts one case. `describe` is called if it is the check's first difference.
    pub fn note(&mut self, check: Check, is_same: bool, describe: impl FnOnce() -> String) {
        let findings = self.0.entry(check).or_default();
        findings.cases += 1;
        if !is_same && findings.difference.is_none() {
            findings.difference = Some(describe());
        }
    }

    pub fn not_reached(&mut self, check: Check, stop: &Stop) {
        self.0.entry(check).or_default().stop.get_or_insert(format!("The program {stop}."));
    }

    pub fn absorb(&mut self, later: Report) {
        for (check, more) in later.0 {
            let findings = self.0.entry(check).or_default();
            findings.cases += more.cases;
            findings.difference = findings.difference.take().or(more.difference);
            findings.stop = findings.stop.take().or(more.stop);
        }
    }

    pub fn differs(&self, check: Check) -> bool {
        self.0.get(&check).is_some_and(|findings| findings.difference.is_some())
    }

    pub fn is_same(&self, check: Check) -> bool {
        let is_complete = |findings: &Findings| findings.cases > 0 && findings.stop.is_none();
        self.0.get(&check).is_some_and(is_complete) && !self.differs(check)
    }

    pub fn is_all_same(&self) -> bool {
        Check::VARIANTS.iter().all(|&check| self.is_same(check))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let nothing = Findings::default();
        let mut same_count = 0;
        let mut told = Vec::new();
        for &check in Check::VARIANTS {
            let findings = self.0.get(&check).unwrap_or(&nothing);
            if self.is_same(check) {
                same_count += 1;
                writeln!(f, "same         {check} ({} cases)", findings.cases)?;
            } else if self.differs(check) {
                writeln!(f, "differs      {check}")?;
            } else {
                writeln!(f, "not reached  {check}")?;
            }
            // One crash can stop several checks, and is described at the first.
            if let Some(detail) = findings.difference.as_ref().or(findings.stop.as_ref())
                && !told.contains(&detail)
            {
                told.push(detail);
                for line in textwrap::wrap(detail, 76) {
                    writeln!(f, "{}", format!("    {line}").trim_end())?;
                }
            }
        }
        writeln!(f, "\n{same_count} of {} checks are the same.", Check::VARIANTS.len())
    }
}
