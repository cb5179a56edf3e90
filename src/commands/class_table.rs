//! What `2048 compare` prints for a class: a row for each student, and then what went wrong.

use std::io::{self, Write};
use std::path::Path;

use super::compare::{Reports, Student};
use super::printable;
use crate::compare::{Part, Screens, Verdict};
use crate::view::canvas::width_of;

/// In the order of the assignment's checks.
const HEADINGS: [&str; 9] =
    ["menu", "new", "moves", "block", "tiles", "score", "auto", "win", "loss"];

/// `count` is how many students there are. After Ctrl-C, fewer have been checked.
pub fn print(
    students: &[Student],
    count: usize,
    screens: Screens,
    out: &mut impl Write,
) -> io::Result<()> {
    let names = short_names(students);
    let width = names.iter().map(|name| width_of(name)).max().unwrap_or(0);
    let mut row = |name: &str, cells: &str| {
        let gap = " ".repeat((width - width_of(name)) as usize);
        writeln!(out, "{name}{gap}  {}", cells.trim_end())
    };
    row("", &HEADINGS.map(|heading| format!("{heading:6}")).concat())?;
    for (name, student) in names.iter().zip(students) {
        match &student.result {
            Ok(reports) => row(name, &cells(reports))?,
            Err(failure) => {
                row(name, printable(&failure.to_string()).lines().next().unwrap_or(""))?
            }
        }
    }
    writeln!(out, "\nok: the check holds. FAILS: it fails. ?: it was not reached.")?;
    if students.len() < count {
        writeln!(
            out,
            "The run was interrupted. {} of {count} were not checked.",
            count - students.len()
        )?;
    }

    for (name, student) in names.iter().zip(students) {
        let details = match &student.result {
            Ok(Reports { assignment, reference }) => {
                let differences =
                    reference.as_ref().map(|it| it.faults_to_text(Part::Reference, screens));
                assignment.faults_to_text(Part::Assignment, screens)
                    + &differences.unwrap_or_default()
            }
            Err(failure) => printable(&format!("{failure}\n")),
        };
        if !details.is_empty() {
            write!(out, "\n== {name} ==\n{details}")?;
        }
    }
    Ok(())
}

fn cells(reports: &Reports) -> String {
    let mut cells = String::new();
    for &check in Part::Assignment.checks() {
        let word = match reports.assignment.verdict(check) {
            Verdict::Holds => "ok",
            Verdict::Fails => "FAILS",
            Verdict::NotReached => "?",
        };
        cells += &format!("{word:6}");
    }
    if let Some(report) = &reports.reference {
        let same = report.count(Part::Reference, Verdict::Holds);
        cells += &format!("reference {same}/{}", Part::Reference.checks().len());
    }
    cells
}

/// The paths, without the folder that they are all in.
fn short_names(students: &[Student]) -> Vec<String> {
    let first = students.first().map_or(Path::new(""), |student| &student.path);
    let holds_all = |folder: &&Path| {
        students.iter().all(|student| student.path.starts_with(folder) && student.path != **folder)
    };
    let class = first.ancestors().find(holds_all).unwrap_or(Path::new(""));
    let short = |path: &Path| path.strip_prefix(class).unwrap_or(path).display().to_string();
    students.iter().map(|student| printable(&short(&student.path)).replace('\n', "\\n")).collect()
}
