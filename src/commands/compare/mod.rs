//! `2048 compare`: checks one solution of the assignment, or a class of them.

mod check;
mod marks;
mod student;
mod table;
mod workers;

pub use marks::MarksError;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::long_work::LongWork;
use super::{Failure, complain, json, printable};
use crate::cli::Comparison;
use crate::compare::Screens;
use crate::interrupt::{catch_signals, is_interrupted};
use marks::Marks;
use student::Student;
use table::Table;
use workers::Workers;

/// A check mostly waits, so several can share a core.
const JOBS_FOR_A_CORE: usize = 4;
/// Each check opens dozens of pseudo-terminals, and macOS has only about 500.
const MOST_JOBS: usize = 8;

pub fn run(comparison: &Comparison, out: &mut impl Write) -> Result<ExitCode, Failure> {
    catch_signals().map_err(Failure::Start)?;
    let screens = if comparison.screens { Screens::Shown } else { Screens::Hidden };
    let names = table::short_names(&comparison.programs);
    let open = |folder| Marks::open(folder, &comparison.programs, &names, screens);
    let marks = comparison.out.as_deref().map(open).transpose()?;
    let status = match &comparison.programs[..] {
        [path] => check_one(path, comparison, marks, screens, out)?,
        _ => match check_class(comparison, Table::new(names), marks, screens, out) {
            // Some checks were not reached, which status 1 stands for.
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => 1,
            result => result?,
        },
    };
    Ok(ExitCode::from(status))
}

/// Gives the exit status.
fn check_one(
    path: &Path,
    comparison: &Comparison,
    marks: Option<Marks>,
    screens: Screens,
    out: &mut impl Write,
) -> Result<u8, Failure> {
    let style = ProgressStyle::with_template("{spinner} {elapsed}");
    let spinner = ProgressBar::new_spinner()
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(200));
    let student = check::check(path, comparison, &|words| {
        if !is_interrupted() {
            spinner.suspend(|| _ = writeln!(io::stderr(), "{}", printable(words)));
        }
    });
    drop(spinner);

    // An error in printing is ignored, since a closed pipe is no reason to change the verdict.
    if comparison.output.json {
        let _ = json::print(out, &student);
    } else if student.error.is_none() {
        let _ = write!(out, "\n{}", student.report(screens));
    }
    if let Some(error) = &student.error {
        complain(error);
    }
    if let Some(mut marks) = marks {
        marks.enter(0, &student)?;
    }
    Ok(student.status)
}

/// Gives the exit status, which is the highest of any student's.
fn check_class(
    comparison: &Comparison,
    table: Table,
    mut marks: Option<Marks>,
    screens: Screens,
    out: &mut impl Write,
) -> Result<u8, Failure> {
    let (count, is_json) = (comparison.programs.len(), comparison.output.json);
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let jobs = comparison.jobs.map_or((JOBS_FOR_A_CORE * cores).min(MOST_JOBS), usize::from);
    let _ = writeln!(io::stderr(), "Checking {count} students, {} at a time.", jobs.min(count));
    if !is_json {
        writeln!(out, "{}", table.heading())?;
    }

    let work = LongWork::start(count as u64, "students")?;
    let mut workers = Workers::new(comparison, jobs);
    let mut students: Vec<Option<Student>> = vec![None; count];
    let mut printed = 0;
    while let Some((nth, student)) = workers.next_result().map_err(Failure::Start)? {
        if let Some(marks) = &mut marks {
            marks.enter(nth, &student)?;
        }
        students[nth] = Some(student);
        work.step_done();
        while let Some(Some(student)) = students.get(printed) {
            work.without_bar(|| {
                if is_json {
                    json::print(out, student)
                } else {
                    writeln!(out, "{}", table.row(printed, student))
                }
            })?;
            printed += 1;
        }
    }
    drop(work);

    let students = Vec::from_iter(students.into_iter().flatten());
    if !is_json {
        write!(out, "{}", table.ending(&students, screens))?;
    }
    Ok(students.iter().map(|student| student.status).max().unwrap_or(0))
}
