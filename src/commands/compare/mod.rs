//! `2048 compare`: checks one solution of the assignment, or a class of them.

mod check;
mod class;
mod command_line;
mod marks;
mod marks_file;
mod student;
mod table;
mod workers;

pub use marks_file::MarksError;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Failure, complain, json, printable};
use crate::cli::Comparison;
use crate::compare::Screens;
use crate::interrupt::{catch_signals, is_interrupted};
use marks::MarksFolder;
use table::Table;

pub fn run(comparison: &Comparison, out: &mut impl Write) -> Result<ExitCode, Failure> {
    catch_signals().map_err(Failure::Start)?;
    let screens = if comparison.screens { Screens::Shown } else { Screens::Hidden };
    let names = table::short_names(&comparison.programs);
    let open = |folder| MarksFolder::open(folder, &comparison.programs, &names, screens);
    let marks = comparison.out.as_deref().map(open).transpose()?;
    let status = match &comparison.programs[..] {
        [path] => check_one(path, comparison, marks, screens, out)?,
        _ => match class::check_class(comparison, Table::new(names), marks, screens, out) {
            // The output was closed early, as by `| head`. Status 1 means that some checks were not reached.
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
    marks: Option<MarksFolder>,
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
    if let Some(mut marks) = marks.filter(|_| !student.may_be_class) {
        marks.enter(0, &student)?;
    }
    Ok(student.status)
}
