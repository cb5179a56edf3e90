//! One check as the report gives it, in JSON and in text.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use strum::Display;

/// The result of a check. If a student is checked twice, the verdict that is later in this list wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    NotReached,
    Holds,
    Fails,
}

/// The report's word for a verdict: holds or fails for the assignment, same or differs for the reference.
#[derive(Clone, Copy, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ResultWord {
    Holds,
    Fails,
    Same,
    Differs,
    #[serde(rename = "not reached")]
    #[strum(to_string = "not reached")]
    NotReached,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CheckResult {
    pub name: String,
    pub result: ResultWord,
    pub cases: usize,
    /// Whether the check got no verdict because the machine was busy.
    pub busy: bool,
    pub detail: Option<String>,
    pub screen: Option<String>,
    pub screen_size: Option<String>,
}

impl CheckResult {
    pub fn verdict(&self) -> Verdict {
        match self.result {
            ResultWord::Holds | ResultWord::Same => Verdict::Holds,
            ResultWord::Fails | ResultWord::Differs => Verdict::Fails,
            ResultWord::NotReached => Verdict::NotReached,
        }
    }
}

/// Whether the text report prints the screen behind each failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Screens {
    Shown,
    Hidden,
}

pub fn to_text<'a>(checks: impl IntoIterator<Item = &'a CheckResult>, screens: Screens) -> String {
    let mut text = String::new();
    let mut told = Vec::new();
    for check in checks {
        let _ = write!(text, "{:<13}{}", check.result, check.name);
        if check.verdict() == Verdict::Holds {
            let _ =
                write!(text, " ({} case{})", check.cases, if check.cases == 1 { "" } else { "s" });
        }
        text += "\n";
        // One crash can stop several checks, and is described at the first.
        if let Some(detail) = check.detail.as_ref().filter(|detail| !told.contains(detail)) {
            for row in textwrap::wrap(detail.trim_end(), 76) {
                text = text + format!("    {row}").trim_end() + "\n";
            }
            told.push(detail);
        }
        if let (Screens::Shown, Some(screen), Some(size)) =
            (screens, &check.screen, &check.screen_size)
        {
            let _ = writeln!(text, "    The screen: ({size})");
            for row in screen.lines() {
                let _ = writeln!(text, "    {row}");
            }
        }
    }
    text
}
