//! What `2048 compare` prints for a class: a row for each student, and then what went wrong.

use std::path::{Path, PathBuf};

use super::student::{CheckOutcome, Student, count};
use crate::commands::printable;
use crate::compare::{Screens, Suite, Verdict};
use crate::view::canvas::width_of;

/// The table of a class's results. The vector holds the students' names, in command-line order.
pub struct Table(Vec<String>);

impl Table {
    pub fn new(names: Vec<String>) -> Table {
        Table(names)
    }

    fn line(&self, name: &str, cells: &str) -> String {
        let width = self.0.iter().map(|name| width_of(name)).max().unwrap_or(0);
        let gap = " ".repeat((width - width_of(name)) as usize);
        format!("{name}{gap}  {}", cells.trim_end())
    }

    pub fn heading(&self) -> String {
        let mut headings = String::new();
        for check in Suite::Assignment.checks() {
            headings += &format!("{:6}", check.definition().heading);
        }
        self.line("", &headings)
    }

    pub fn row(&self, nth: usize, student: &Student) -> String {
        if student.error.is_some() {
            return self.line(&self.0[nth], &student.error_in_brief());
        }
        let mut cells = String::new();
        for result in &student.assignment {
            let word = match result.verdict() {
                Verdict::Holds => "ok",
                Verdict::Fails => "FAILS",
                Verdict::NotReached => "?",
            };
            cells += &format!("{word:6}");
        }
        if student.outcome == CheckOutcome::Interrupted {
            cells += "interrupted";
        } else if !student.reference.is_empty() {
            cells += &format!(
                "reference {}/{}",
                count(&student.reference, Verdict::Holds),
                student.reference.len()
            );
        }
        self.line(&self.0[nth], &cells)
    }

    /// The text under the table: a legend, and each student's faults. After Ctrl-C, some students are None.
    pub fn ending(&self, students: &[Option<Student>], screens: Screens) -> String {
        let mut text =
            String::from("\nok: the check holds. FAILS: it fails. ?: it was not reached.\n");
        for (name, student) in self.0.iter().zip(students) {
            let Some(student) = student else { continue };
            let faults = student.faults(screens);
            if student.outcome.is_students_own() && !faults.is_empty() {
                text += &format!("\n== {name} ==\n{faults}");
            }
        }
        text
    }
}

/// The paths, without the folder that they are all in.
pub fn short_names(paths: &[PathBuf]) -> Vec<String> {
    let first = paths.first().map_or(Path::new(""), PathBuf::as_path);
    let holds_all =
        |folder: &&Path| paths.iter().all(|path| path.starts_with(folder) && path != *folder);
    let class = first.ancestors().find(holds_all).unwrap_or(Path::new(""));
    let short = |path: &Path| path.strip_prefix(class).unwrap_or(path).display().to_string();
    paths.iter().map(|path| printable(&short(path)).replace('\n', "\\n")).collect()
}
