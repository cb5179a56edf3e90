//! `2048 compare`: checks one solution of the assignment, or a class of them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::{Failure, class_table, json, printable};
use crate::cli::Comparison;
use crate::compare::assignment::{self, Hints};
use crate::compare::{
    CheckJson, Part, Program, Report, Screens, Search, Verdict, parse_keys, reference,
};
use crate::interrupt::{catch_signals, caught_signal, is_interrupted};

#[derive(Default)]
pub struct Reports {
    pub assignment: Report,
    /// None if the program's screens are not the reference's.
    pub reference: Option<Report>,
}

/// What became of one of the paths on the command line.
pub struct Student {
    pub path: PathBuf,
    pub result: Result<Reports, Failure>,
    status: u8,
    time: Duration,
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

/// Errors in printing are ignored, since a closed pipe is no reason to change the verdict.
pub fn run(comparison: &Comparison, out: &mut impl Write) -> Result<ExitCode, Failure> {
    catch_signals().map_err(Failure::Start)?;
    let mut students = Vec::new();
    for path in comparison.programs.iter().take_while(|_| !is_interrupted()) {
        let student = check_with_progress(path, students.len(), comparison);
        if comparison.output.json {
            let _ = json::print(out, &to_json(&student)).and_then(|()| out.flush());
        }
        students.push(student);
    }

    let status = students.iter().map(|student| student.status).max().unwrap_or(0);
    let screens = if comparison.screens { Screens::Shown } else { Screens::Hidden };
    if comparison.programs.len() > 1 {
        if !comparison.output.json {
            let _ = class_table::print(&students, comparison.programs.len(), screens, out);
        }
    } else if let Some(student) = students.pop() {
        let reports = student.result?;
        if !comparison.output.json {
            let _ = print(&reports, screens, out);
        }
    }
    Ok(ExitCode::from(status))
}

/// `done` is how many students came before this one.
fn check_with_progress(path: &Path, done: usize, comparison: &Comparison) -> Student {
    let (started_at, count) = (Instant::now(), comparison.programs.len());
    let style = ProgressStyle::with_template("{spinner} {elapsed} {msg}");
    let spinner = ProgressBar::new_spinner()
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(200));
    let say = |words: &str| spinner.suspend(|| _ = writeln!(io::stderr(), "{}", printable(words)));
    if count > 1 {
        say(&format!(
            "Checking {} ({} of {count}; {} left)",
            path.display(),
            done + 1,
            count - done - 1
        ));
    }
    // In a class, only the students' names stay on the screen.
    let progress = |words: &str| match count {
        _ if is_interrupted() => {}
        1 => say(words),
        _ => spinner.set_message(printable(words)),
    };

    let result = check(path, comparison, &progress);
    let status = match (caught_signal(), &result) {
        // This is the status that a shell gives for death by a signal.
        (Some(signal), _) => 128 + signal as u8,
        (None, Ok(reports)) if passes(reports, comparison) => 0,
        (None, Ok(_)) => 1,
        (None, Err(failure)) => failure.status(),
    };
    Student { path: path.into(), result, status, time: started_at.elapsed() }
}

fn passes(reports: &Reports, comparison: &Comparison) -> bool {
    let all_hold =
        |report: &Report, part: Part| report.count(part, Verdict::Holds) == part.checks().len();
    let is_same =
        reports.reference.as_ref().is_some_and(|report| all_hold(report, Part::Reference));
    all_hold(&reports.assignment, Part::Assignment) && (is_same || !comparison.reference)
}

fn check(
    path: &Path,
    comparison: &Comparison,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<Reports, Failure> {
    if comparison.build {
        progress("Building...");
    }
    let (builds, wanted) = (comparison.build, comparison.program.as_deref());
    let programs =
        Program::find(path, Search { builds, wanted, arguments: &comparison.arguments })?;
    let hints = Hints {
        start_keys: comparison.start_keys.as_deref().map(parse_keys),
        move_keys: comparison.move_keys.clone(),
        menu_key: comparison.menu_key.as_deref().map(|text| parse_keys(text).concat()),
        time_limit: comparison.time_limit.map(Duration::from_secs),
    };
    // A program that can't be read in one folder may need the data files of the next.
    let mut failure = None;
    for program in &programs {
        match assignment::check(program, &hints, progress) {
            Ok(assignment) => {
                let reference = reference::check(program, comparison.games, progress);
                return Ok(Reports { assignment, reference });
            }
            Err(error) if failure.is_none() || error.is_our_trouble() => failure = Some(error),
            Err(_) => {}
        }
    }
    Err(Failure::UnreadableProgram(programs[0].name.clone(), Box::new(failure.unwrap_or_default())))
}

fn to_json(student: &Student) -> ComparisonJson {
    let no_reports = Reports::default();
    let Reports { assignment, reference } = student.result.as_ref().unwrap_or(&no_reports);
    ComparisonJson {
        program: student.path.to_string_lossy().into(),
        status: student.status,
        seconds: json::rounded(student.time.as_secs_f32(), 1),
        assignment: assignment.to_json(Part::Assignment),
        reference: reference.iter().flat_map(|report| report.to_json(Part::Reference)).collect(),
        error: student.result.as_ref().err().map(Failure::to_string),
    }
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
