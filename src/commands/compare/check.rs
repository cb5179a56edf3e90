//! Checks one student's program, in this process.

use std::path::Path;
use std::time::{Duration, Instant};

use super::student::{CheckOutcome, Student};
use crate::cli::Comparison;
use crate::commands::json;
use crate::compare::assignment::{self, PlayOptions, Unreadable};
use crate::compare::{BadProgram, Program, Report, SearchOptions, Suite, parse_keys, reference};
use crate::interrupt::caught_signal;

#[derive(Debug, thiserror::Error)]
enum NotChecked {
    #[error(transparent)]
    BadProgram(#[from] BadProgram),
    #[error("{0} {1}")]
    Unreadable(String, Box<Unreadable>),
}

pub fn check(path: &Path, comparison: &Comparison, progress: &(dyn Fn(&str) + Sync)) -> Student {
    let started_at = Instant::now();
    let result = reports(path, comparison, progress);
    let signal = caught_signal();
    let outcome = match &result {
        _ if signal.is_some() => CheckOutcome::Interrupted,
        Ok(_) => CheckOutcome::Checked,
        Err(NotChecked::BadProgram(bad)) if bad.is_machine_trouble() => {
            CheckOutcome::MachineTrouble
        }
        Err(NotChecked::Unreadable(_, cause)) if cause.is_machine_trouble() => {
            CheckOutcome::MachineTrouble
        }
        Err(NotChecked::BadProgram(bad)) if bad.is_from_build() => CheckOutcome::BuildFailed,
        Err(NotChecked::BadProgram(_)) => CheckOutcome::NoProgram,
        Err(NotChecked::Unreadable(..)) => CheckOutcome::BoardNotRead,
    };
    let error = result.as_ref().err().map(NotChecked::to_string);
    let may_be_class = matches!(&result, Err(NotChecked::BadProgram(bad)) if bad.may_be_class());
    let (assignment, reference) = result.unwrap_or_default();
    let assignment = assignment.results(Suite::Assignment);
    let reference = reference.filter(|_| signal.is_none());
    let reference = reference.map_or(Vec::new(), |report| report.results(Suite::Reference));

    let program = path.to_string_lossy().into();
    let seconds = json::rounded(started_at.elapsed().as_secs_f32(), 1);
    let mut student = Student {
        program,
        status: 2,
        outcome,
        seconds,
        assignment,
        reference,
        error,
        may_be_class,
    };
    if let Some(signal) = signal {
        // This is the status that a shell gives for death by a signal.
        student.status = 128 + signal as u8;
    } else if outcome == CheckOutcome::Checked {
        student.status = student.status_of_checks(comparison);
    }
    student
}

/// Runs the assignment's checks, and also the reference's if the program looks like the original C game.
fn reports(
    path: &Path,
    comparison: &Comparison,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<(Report, Option<Report>), NotChecked> {
    if comparison.build {
        progress("Building...");
    }
    let builds = comparison.build;
    let wanted = comparison.program.as_deref();
    let programs =
        Program::find(path, SearchOptions { builds, wanted, arguments: &comparison.arguments })?;
    let options = PlayOptions {
        start_keys: comparison.start_keys.as_deref().map(parse_keys),
        move_keys: comparison.move_keys.clone(),
        menu_key: comparison.menu_key.as_deref().map(|text| parse_keys(text).concat()),
        time_limit: comparison.time_limit.map(Duration::from_secs),
    };
    // `programs` is one program with different working folders. It may find its data files in only one.
    let mut failure = None;
    for program in &programs {
        match assignment::check(program, &options, progress) {
            Ok(report) => {
                return Ok((report, reference::check(program, comparison.games, progress)));
            }
            Err(error) if failure.is_none() || error.is_external() => failure = Some(error),
            Err(_) => {}
        }
    }
    let name = programs[0].name.display().to_string();
    Err(NotChecked::Unreadable(name, Box::new(failure.unwrap_or_default())))
}
