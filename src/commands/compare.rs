//! `2048 compare`: checks a solution of the assignment.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use signal_hook::consts::TERM_SIGNALS;

use super::{Failure, json};
use crate::cli::Comparison;
use crate::compare::assignment::{self, Hints};
use crate::compare::{
    Check, CheckJson, INTERRUPTED, Part, Program, Report, Verdict, parse_keys, reference,
};

/// The status is 0 only if these were reached.
const NEEDED: [Check; 5] =
    [Check::NewGame, Check::Moves, Check::Blocked, Check::NewTiles, Check::Score];

#[derive(Serialize)]
struct ComparisonJson {
    assignment: Vec<CheckJson>,
    reference: Vec<CheckJson>,
    error: Option<String>,
}

pub fn run(comparison: &Comparison, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let result = check(comparison);
    if comparison.output.json {
        let (assignment, reference) = match &result {
            Ok((assignment, reference)) => (assignment, reference.as_ref()),
            Err(_) => (&Report::default(), None),
        };
        let answer = ComparisonJson {
            assignment: assignment.to_json(Part::Assignment),
            reference: reference.map_or(Vec::new(), |report| report.to_json(Part::Reference)),
            error: result.as_ref().err().map(Failure::to_string),
        };
        // A closed pipe is no reason to change the verdict.
        let _ = json::print(out, &answer);
    }
    let (assignment, reference) = result?;
    if !comparison.output.json {
        let _ = print(&assignment, reference.as_ref(), out);
    }

    let holds = assignment.count(Part::Assignment, Verdict::Fails) == 0
        && NEEDED.iter().all(|&check| assignment.verdict(check) == Verdict::Holds);
    let is_same = reference.is_some_and(|report| {
        report.count(Part::Reference, Verdict::Holds) == Part::Reference.checks().len()
    });
    let passes =
        holds && (is_same || !comparison.reference) && !INTERRUPTED.load(Ordering::Relaxed);
    Ok(if passes { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The second report is none if the program's screens are not the reference's.
fn check(comparison: &Comparison) -> Result<(Report, Option<Report>), Failure> {
    let path = &comparison.program;
    let program = Program::find(path, comparison.arguments.clone())
        .map_err(|error| Failure::BadProgram(path.clone(), error))?;
    for &signal in TERM_SIGNALS.iter().chain(&[libc::SIGHUP]) {
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED)).map_err(Failure::Start)?;
    }
    let style = ProgressStyle::with_template("{spinner} {elapsed}").expect("the template is valid");
    let spinner = ProgressBar::new_spinner()
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(200));
    let progress = |words: &str| spinner.suspend(|| _ = writeln!(io::stderr(), "{words}"));

    let hints = Hints {
        start_keys: comparison.start_keys.as_deref().map(parse_keys),
        move_keys: comparison.move_keys.clone(),
    };
    let assignment = assignment::check(&program, &hints, &progress)
        .map_err(|error| Failure::UnreadableProgram(path.clone(), Box::new(error)))?;
    let reference = reference::check(&program, comparison.games, &progress);
    Ok((assignment, reference))
}

fn print(assignment: &Report, reference: Option<&Report>, out: &mut impl Write) -> io::Result<()> {
    let part = Part::Assignment;
    writeln!(out, "\nThe assignment\n\n{}", assignment.to_text(part))?;
    let [held, failed] =
        [Verdict::Holds, Verdict::Fails].map(|verdict| assignment.count(part, verdict));
    let count = part.checks().len();
    writeln!(
        out,
        "Of {count} checks: {held} held, {failed} failed, {} not reached.",
        count - held - failed
    )?;

    let Some(reference) = reference else {
        return writeln!(
            out,
            "The reference's checks don't apply: this program has other screens."
        );
    };
    let part = Part::Reference;
    writeln!(out, "\nThe reference\n\n{}", reference.to_text(part))?;
    let same = reference.count(part, Verdict::Holds);
    writeln!(out, "{same} of {} checks are the same.", part.checks().len())
}
