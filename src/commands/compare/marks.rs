//! `--out`: a report for each student, and marks.csv with a row for each.
//!
//! A teacher may add to the folder, and to marks.csv, at any time. So the sheet is read again before
//! each change, and only a file that is still as this program wrote it is replaced.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::marks_file::{MarksError, MarksFile};
use super::student::{CheckOutcome, Student};
use crate::commands::{complain, printable};
use crate::compare::{Screens, Suite};
use crate::store::{self, Lock};

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
/// The most letters of a student's name in a file name. The limit is 255 bytes, and a letter takes up to 4.
const LONGEST_NAME: usize = 50;

pub struct MarksFolder {
    folder: PathBuf,
    screens: Screens,
    /// The students of this run, in the order given.
    students: Vec<Identity>,
    /// Keeps a second run out of the folder.
    _lock: Lock,
}

struct Identity {
    name: String,
    /// The absolute path of the student's work. A later run finds the student's row by this path.
    path: String,
    /// Whether this run added the student's row to marks.csv.
    is_new: bool,
}

impl MarksFolder {
    /// Creates and locks the folder, and writes marks.csv at once, so that any error comes before the checks.
    pub fn open(
        folder: &Path,
        paths: &[PathBuf],
        names: &[String],
        screens: Screens,
    ) -> Result<MarksFolder, MarksError> {
        fs::create_dir_all(folder).map_err(|cause| MarksError::Write(folder.into(), cause))?;
        let mut lock = Lock::default();
        lock.take(folder).map_err(|_| MarksError::InUse(folder.into()))?;
        MarksFile::read(folder)?.write()?;
        let mut students = Vec::new();
        for (path, name) in paths.iter().zip(names) {
            students.push(Identity { name: as_text(name), path: whole_path(path), is_new: false });
        }
        Ok(MarksFolder { folder: folder.into(), screens, students, _lock: lock })
    }

    /// Writes a student's report and row, unless the check was interrupted or this machine was at fault.
    pub fn enter(&mut self, nth: usize, student: &Student) -> Result<(), MarksError> {
        if !student.outcome.is_students_own() {
            return Ok(());
        }
        let mut sheet = MarksFile::read(&self.folder)?;
        let row = match self.find_row(&sheet, &self.students[nth]) {
            Some(row) => row,
            None => self.add_row(&mut sheet, nth),
        };
        let name = sheet.column("student")[row].to_owned();
        let checks = Suite::Assignment.checks();
        let has_results =
            checks.iter().any(|check| !sheet.column(check.definition().name)[row].is_empty());
        if has_results && student.outcome == CheckOutcome::NoProgram {
            complain(&format!("{name} keeps the results of an earlier run in marks.csv"));
            return Ok(());
        }

        // If the row's path is `ana` and this run checked `ana/game`, the row keeps the path `ana`.
        let old_path = sheet.column("path")[row].to_owned();
        let path = &self.students[nth].path;
        let path = if Path::new(path).starts_with(&old_path) { &old_path } else { path };
        let report = self.write_report(&name, &old_path, path, student)?;
        for (check, result) in checks.iter().zip(&student.assignment) {
            let cell = if student.outcome == CheckOutcome::Checked {
                result.result.to_string()
            } else {
                String::new()
            };
            sheet.set(row, check.definition().name, cell);
        }
        sheet.set(row, "outcome", student.outcome.to_string());
        sheet.set(row, "error", as_text(&student.error_in_brief()));
        sheet.set(row, "report", report);
        sheet.set(row, "path", path.clone());
        sheet.write()
    }

    fn find_row(&self, sheet: &MarksFile, student: &Identity) -> Option<usize> {
        let own_path = Path::new(&student.path);
        let paths: Vec<&Path> = sheet.column("path").into_iter().map(Path::new).collect();
        // A folder that holds other students too is a class, and not this student's own.
        let is_own_folder = |folder: &Path| {
            let mut known = paths
                .iter()
                .copied()
                .chain(self.students.iter().map(|other| Path::new(&other.path)));
            let is_other =
                |path: &Path| path.starts_with(folder) && path != folder && path != own_path;
            folder.is_absolute() && own_path.starts_with(folder) && !known.any(is_other)
        };
        // When the class's folder is renamed, the row's path is gone, and only its name is left.
        let has_moved = |(name, path): (&str, &&Path)| {
            let is_named = name == student.name || (!name.is_empty() && own_path.ends_with(name));
            is_named && path.is_absolute() && !path.exists()
        };
        (paths.iter().position(|path| *path == own_path))
            .or_else(|| paths.iter().position(|path| is_own_folder(path)))
            .or_else(|| sheet.column("student").into_iter().zip(&paths).position(has_moved))
    }

    /// Inserts a row so that new rows are in command-line order, whichever student's check ends first.
    fn add_row(&mut self, sheet: &mut MarksFile, nth: usize) -> usize {
        let paths = sheet.column("path");
        let later = &self.students[nth + 1..];
        let is_later = |path: &&str| later.iter().any(|other| other.is_new && other.path == *path);
        let row = paths.iter().position(is_later).unwrap_or(paths.len());
        let Identity { name, path, is_new } = &mut self.students[nth];
        let is_taken = sheet.column("student").contains(&name.as_str());
        sheet.insert_row(row);
        sheet.set(row, "student", if is_taken { path.clone() } else { name.clone() });
        sheet.set(row, "path", path.clone());
        *is_new = true;
        row
    }

    /// Writes `ana.txt`, or `ana-2.txt` if that holds anything but Ana's unedited report. Returns the name.
    fn write_report(
        &self,
        name: &str,
        old_path: &str,
        path: &str,
        student: &Student,
    ) -> Result<String, MarksError> {
        let heading = |path| format!("2048 compare: {path}\n\n");
        let is_free = |file: &String| {
            let file = self.folder.join(file);
            let old_text = store::read_bytes(&file)
                .ok()
                .flatten()
                .and_then(|bytes| String::from_utf8(bytes).ok());
            let is_own = old_text
                .is_some_and(|text| text.starts_with(&heading(old_path)) && is_unchanged(&text));
            is_own || file.symlink_metadata().is_err()
        };
        let safe = |c: char| if c.is_alphanumeric() || " -.".contains(c) { c } else { '_' };
        let stem: String = name.chars().map(safe).take(LONGEST_NAME).collect();
        let stem = Some(stem.trim_start_matches([' ', '-', '.', '_']))
            .filter(|stem| !stem.is_empty())
            .unwrap_or("student");
        let mut file = format!("{stem}.txt");
        for number in 2.. {
            if is_free(&file) {
                break;
            }
            file = format!("{stem}-{number}.txt");
        }
        let text = with_checksum(&(heading(path) + &student.report(self.screens)));
        let whole = self.folder.join(&file);
        store::replace(&whole, text.as_bytes()).map_err(|cause| MarksError::Write(whole, cause))?;
        Ok(file)
    }
}

/// The checksum shows a later run whether the teacher has written in the report.
fn with_checksum(report: &str) -> String {
    format!("{report}\nChecksum {:08x}\n", crc32fast::hash(report.as_bytes()))
}

fn is_unchanged(text: &str) -> bool {
    text.rsplit_once("\nChecksum ").is_some_and(|(report, _)| with_checksum(report) == text)
}

fn as_text(cell: &str) -> String {
    if cell.trim_start().starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell.into() }
}

/// Bytes that are not UTF-8 are spelled out, so that two paths never give the same text.
fn whole_path(path: &Path) -> String {
    let whole =
        fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or(path.into());
    let mut text = String::new();
    for chunk in whole.as_os_str().as_bytes().utf8_chunks() {
        text += &format!("{}{}", printable(chunk.valid()), chunk.invalid().escape_ascii());
    }
    text
}
