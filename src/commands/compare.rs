//! `2048 compare`: checks a solution of the assignment.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{Failure, json};
use crate::cli::Comparison;
use crate::compare::assignment::{self, Hints};
use crate::compare::{CheckJson, Part, Program, Report, Screens, Verdict, parse_keys, reference};
use crate::interrupt::{catch_signals, caught_signal, is_interrupted};

#[derive(Default)]
struct Reports {
    assignment: Report,
    /// None if the program's screens are not the reference's.
    reference: Option<Report>,
}

#[derive(Serialize)]
struct ComparisonJson {
    program: String,
    status: u8,
    seconds: f64,
    assignment: Vec<CheckJson>,
    reference: Vec<CheckJson>,
    error: Option<String>,
}

pub fn run(comparison: &Comparison, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let started_at = Instant::now();
    let result = check(comparison);
    let status = match (caught_signal(), &result) {
        // This is the status that a shell gives for death by a signal.
        (Some(signal), _) => 128 + signal as u8,
        (None, Ok(reports)) if passes(reports, comparison) => 0,
        (None, Ok(_)) => 1,
        (None, Err(failure)) => failure.status(),
    };
    // Errors in printing are ignored, since a closed pipe is no reason to change the verdict.
    if comparison.output.json {
        let no_reports = Reports::default();
        let Reports { assignment, reference } = result.as_ref().unwrap_or(&no_reports);
        let answer = ComparisonJson {
            program: comparison.program.to_string_lossy().into(),
            status,
            seconds: (started_at.elapsed().as_secs_f64() * 10.0).round() / 10.0,
            assignment: assignment.to_json(Part::Assignment),
            reference: reference
                .iter()
                .flat_map(|report| report.to_json(Part::Reference))
                .collect(),
            error: result.as_ref().err().map(Failure::to_string),
        };
        let _ = json::print(out, &answer);
    } else if let Ok(reports) = &result {
        let _ =
            print(reports, if comparison.screens { Screens::Shown } else { Screens::Hidden }, out);
    }
    result.map(|_| ExitCode::from(status))
}

fn passes(reports: &Reports, comparison: &Comparison) -> bool {
    let all_hold =
        |report: &Report, part: Part| report.count(part, Verdict::Holds) == part.checks().len();
    let is_same =
        reports.reference.as_ref().is_some_and(|report| all_hold(report, Part::Reference));
    all_hold(&reports.assignment, Part::Assignment) && (is_same || !comparison.reference)
}

fn check(comparison: &Comparison) -> Result<Reports, Failure> {
    catch_signals().map_err(Failure::Start)?;
    let path = &comparison.program;
    let programs = Program::find(path, &comparison.arguments)
        .map_err(|error| Failure::BadProgram(path.clone(), error))?;
    let style = ProgressStyle::with_template("{spinner} {elapsed}").expect("the template is valid");
    let spinner = ProgressBar::new_spinner()
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(200));
    let progress = |words: &str| {
        if !is_interrupted() {
            spinner.suspend(|| _ = writeln!(io::stderr(), "{words}"));
        }
    };

    let hints = Hints {
        start_keys: comparison.start_keys.as_deref().map(parse_keys),
        move_keys: comparison.move_keys.clone(),
        menu_key: comparison.menu_key.as_deref().map(|text| parse_keys(text).concat()),
        time_limit: Duration::from_secs(comparison.time_limit),
    };
    // A program that can't be read in one folder may need the data files of the next.
    let mut failure = None;
    for program in &programs {
        match assignment::check(program, &hints, &progress) {
            Ok(assignment) => {
                let reference = reference::check(program, comparison.games, &progress);
                return Ok(Reports { assignment, reference });
            }
            Err(error) if failure.is_none() || error.is_our_trouble() => failure = Some(error),
            Err(_) => {}
        }
    }
    Err(Failure::UnreadableProgram(path.clone(), Box::new(failure.unwrap_or_default())))
}

fn print(reports: &Reports, screens: Screens, out: &mut impl Write) -> io::Result<()> {
    let (report, part) = (&reports.assignment, Part::Assignment);
    writeln!(out, "\nThe assignment\n\n{}", report.to_text(part, screens))?;
    let [held, failed, not_reached] = [Verdict::Holds, Verdict::Fails, Verdict::NotReached]
        .map(|verdict| report.count(part, verdict));
    let count = part.checks().len();
    writeln!(out, "Of {count} checks: {held} held, {failed} failed, {not_reached} not reached.")?;
    writeln!(out, "The panel's clock and its list of commands are not among these checks.")?;

    let part = Part::Reference;
    match &reports.reference {
        _ if is_interrupted() => writeln!(out, "The run was interrupted."),
        None => {
            writeln!(out, "The reference's checks don't apply: this program has other screens.")
        }
        Some(report) => {
            writeln!(out, "\nThe reference\n\n{}", report.to_text(part, screens))?;
            let same = report.count(part, Verdict::Holds);
            writeln!(out, "{same} of {} checks are the same.", part.checks().len())
        }
    }
}
