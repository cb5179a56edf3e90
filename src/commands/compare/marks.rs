//! `--out`: a report for each student, and marks.csv with a row for each.
//!
//! A teacher may add to the folder, and to marks.csv, at any time. So the sheet is read again before
//! each change, and only a file that is still as this program wrote it is replaced.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::student::{Outcome, Student};
use crate::commands::printable;
use crate::compare::{Part, Screens};
use crate::store::{self, FileError};

const SHEET: &str = "marks.csv";
/// Without this mark, Excel reads the file in the system's old encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
/// A file's name may have 255 bytes, and a letter takes up to four.
const LONGEST_NAME: usize = 50;

#[derive(Debug, thiserror::Error)]
pub enum MarksError {
    #[error("cannot use {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, FileError),
    #[error("{} is not CSV in UTF-8; save it so, or give --out another folder", .0.display())]
    NotCsv(PathBuf),
    #[error(
        "{} has no column \"{}\", so it is left as it is; save it with its columns and with commas, \
         or give --out another folder",
        .0.display(), .1
    )]
    NoColumn(PathBuf, String),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

pub struct Marks {
    folder: PathBuf,
    screens: Screens,
    /// The students of this run, in the order given.
    students: Vec<Identity>,
}

#[derive(Clone)]
struct Identity {
    name: String,
    /// The whole path of their work, by which a later run finds their row.
    path: String,
    /// Whether this run has added their row.
    is_new: bool,
}

/// The first row has the columns' names.
type Sheet = Vec<Vec<String>>;

fn own_columns() -> Vec<String> {
    let mut columns = Vec::from(["student", "outcome"].map(String::from));
    columns.extend(Part::Assignment.checks().iter().map(ToString::to_string));
    columns.extend(["error", "report", "path"].map(String::from));
    columns
}

impl Marks {
    /// A folder that can't be used is refused now, and not after the first check.
    pub fn open(
        folder: &Path,
        paths: &[PathBuf],
        names: &[String],
        screens: Screens,
    ) -> Result<Marks, MarksError> {
        fs::create_dir_all(folder).map_err(|cause| MarksError::Write(folder.into(), cause))?;
        let identity = |(path, name): (&PathBuf, &String)| Identity {
            name: name.clone(),
            path: whole_path(path),
            is_new: false,
        };
        let marks = Marks {
            folder: folder.into(),
            screens,
            students: paths.iter().zip(names).map(identity).collect(),
        };
        marks.write_sheet(&marks.read_sheet()?)?;
        Ok(marks)
    }

    /// Writes a student's report and row, unless their check was interrupted.
    pub fn enter(&mut self, nth: usize, student: &Student) -> Result<(), MarksError> {
        if student.outcome == Outcome::Interrupted {
            return Ok(());
        }
        let mut sheet = self.read_sheet()?;
        let columns = Vec::from_iter(
            own_columns().iter().filter_map(|name| sheet[0].iter().position(|it| it == name)),
        );
        let (name_column, path_column) = (columns[0], columns[columns.len() - 1]);
        let Identity { mut name, path, .. } = self.students[nth].clone();
        let row = match sheet.iter().position(|row| row[path_column] == path) {
            Some(row) => {
                name = sheet[row][name_column].clone();
                row
            }
            None => {
                if sheet.iter().any(|row| row[name_column] == as_text(&name)) {
                    name = path.clone();
                }
                // Checks end in any order, but the new rows stand in the order given.
                let later = &self.students[nth + 1..];
                let is_later = |row: &Vec<String>| {
                    later.iter().any(|it| it.is_new && it.path == row[path_column])
                };
                let row = sheet.iter().position(is_later).unwrap_or(sheet.len());
                sheet.insert(row, vec![String::new(); sheet[0].len()]);
                self.students[nth].is_new = true;
                row
            }
        };

        let report = self.write_report(&name, &path, student)?;
        let is_checked = student.outcome == Outcome::Checked;
        let mut cells = vec![name, student.outcome.to_string()];
        cells.extend(
            student
                .assignment
                .iter()
                .map(|it| if is_checked { it.result.to_string() } else { String::new() }),
        );
        cells.extend([student.error_in_brief(), report, path]);
        for (column, cell) in columns.into_iter().zip(cells) {
            sheet[row][column] = as_text(&cell);
        }
        self.write_sheet(&sheet)
    }

    fn read_sheet(&self) -> Result<Sheet, MarksError> {
        let file = self.folder.join(SHEET);
        let bytes = store::read_bytes(&file)
            .map_err(|cause| MarksError::Unreadable(file.clone(), cause))?;
        let Some(bytes) = bytes else { return Ok(vec![own_columns()]) };
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(&bytes[..]);
        let rows: Result<Sheet, _> = reader.deserialize().collect();
        let mut sheet = rows.map_err(|_| MarksError::NotCsv(file.clone()))?;
        for name in own_columns() {
            if !sheet.first().is_some_and(|names| names.contains(&name)) {
                return Err(MarksError::NoColumn(file, name));
            }
        }
        let width = sheet.iter().map(Vec::len).max().unwrap_or(0);
        for row in &mut sheet {
            row.resize(width, String::new());
        }
        Ok(sheet)
    }

    fn write_sheet(&self, sheet: &Sheet) -> Result<(), MarksError> {
        let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
        for row in sheet {
            writer.write_record(row).expect("the rows are equally long, and go to memory");
        }
        self.write(SHEET, &writer.into_inner().expect("the rows go to memory"))
    }

    /// Gives the file's name, which is the first that is free or that holds this student's last report.
    fn write_report(
        &self,
        name: &str,
        path: &str,
        student: &Student,
    ) -> Result<String, MarksError> {
        let heading = format!("2048 compare: {path}\n\n");
        let is_free = |file: &String| {
            let file = self.folder.join(file);
            let old_text =
                store::read_bytes(&file).ok().flatten().and_then(|it| String::from_utf8(it).ok());
            let is_own =
                old_text.is_some_and(|text| text.starts_with(&heading) && is_unchanged(&text));
            is_own || file.symlink_metadata().is_err()
        };
        let safe = |c: char| if c.is_alphanumeric() || " -.".contains(c) { c } else { '_' };
        let stem = String::from_iter(name.chars().map(safe).take(LONGEST_NAME));
        let stem = Some(stem.trim_start_matches([' ', '-', '.', '_']))
            .filter(|it| !it.is_empty())
            .unwrap_or("student");
        let mut file = format!("{stem}.txt");
        for number in 2.. {
            if is_free(&file) {
                break;
            }
            file = format!("{stem}-{number}.txt");
        }
        self.write(
            &file,
            with_checksum(&(heading.clone() + &student.report(self.screens))).as_bytes(),
        )?;
        Ok(file)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), MarksError> {
        let file = self.folder.join(name);
        store::replace(&file, bytes).map_err(|cause| MarksError::Write(file, cause))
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
