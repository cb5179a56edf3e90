//! Reads and writes marks.csv. If a spreadsheet has changed the delimiter or added columns, that is kept.

use std::io;
use std::path::{Path, PathBuf};

use crate::compare::Suite;
use crate::store::{self, FileError};

/// Without this mark, Excel reads the file in the system's old encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Excel separates cells with semicolons in countries that write decimals with a comma.
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

#[derive(Debug, thiserror::Error)]
pub enum MarksError {
    #[error("cannot use {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, FileError),
    #[error("{} is not CSV in UTF-8; save it so, or give --out another folder", .0.display())]
    NotCsv(PathBuf),
    #[error("{} has no column \"{}\" in its first row; put it back, or give --out another folder", .0.display(), .1)]
    NoColumn(PathBuf, String),
    #[error("{} has two columns named \"{}\"; rename the one that you added", .0.display(), .1)]
    TwoColumns(PathBuf, String),
    #[error("another run is using {}; wait for it, or give --out another folder", .0.display())]
    InUse(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

pub struct MarksFile {
    path: PathBuf,
    delimiter: u8,
    header: Vec<String>,
    /// Every row has as many cells as the header.
    rows: Vec<Vec<String>>,
}

fn own_columns() -> Vec<String> {
    let mut columns = Vec::from(["student", "outcome"].map(String::from));
    columns.extend(Suite::Assignment.checks().iter().map(ToString::to_string));
    columns.extend(["error", "report", "path"].map(String::from));
    columns
}

fn parse(bytes: &[u8], delimiter: u8) -> impl Iterator<Item = csv::Result<Vec<String>>> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(bytes)
        .into_deserialize()
}

impl MarksFile {
    /// Gives an empty sheet if the folder has none yet.
    pub fn read(folder: &Path) -> Result<MarksFile, MarksError> {
        let path = folder.join("marks.csv");
        let bytes = store::read_bytes(&path)
            .map_err(|cause| MarksError::Unreadable(path.clone(), cause))?;
        let bytes = bytes.unwrap_or_else(|| own_columns().join(",").into_bytes());
        let finds_our_header = |delimiter: &u8| matches!(parse(&bytes, *delimiter).next(), Some(Ok(names)) if names.iter().any(|name| name == "student"));
        let delimiter = DELIMITERS.into_iter().find(finds_our_header).unwrap_or(b',');
        let rows: csv::Result<Vec<_>> = parse(&bytes, delimiter).collect();
        let mut rows = rows.map_err(|_| MarksError::NotCsv(path.clone()))?;
        for name in own_columns() {
            match rows.iter().take(1).flatten().filter(|cell| **cell == name).count() {
                0 => return Err(MarksError::NoColumn(path, name)),
                1 => {}
                _ => return Err(MarksError::TwoColumns(path, name)),
            }
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        for row in &mut rows {
            row.resize(width, String::new());
        }
        let header = rows.remove(0);
        Ok(MarksFile { path, delimiter, header, rows })
    }

    pub fn write(&self) -> Result<(), MarksError> {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        for row in [&self.header].into_iter().chain(&self.rows) {
            writer.write_record(row).expect("the rows are equally long, and go to memory");
        }
        let bytes = writer.into_inner().expect("the rows go to memory");
        store::replace(&self.path, &bytes)
            .map_err(|cause| MarksError::Write(self.path.clone(), cause))
    }

    /// The cells of the column `name`, which must be one of `own_columns`.
    pub fn column(&self, name: &str) -> Vec<&str> {
        let column = self.place_of(name);
        self.rows.iter().map(|row| row[column].as_str()).collect()
    }

    pub fn set(&mut self, row: usize, name: &str, cell: String) {
        let column = self.place_of(name);
        self.rows[row][column] = cell;
    }

    pub fn insert_row(&mut self, row: usize) {
        self.rows.insert(row, vec![String::new(); self.header.len()]);
    }

    fn place_of(&self, name: &str) -> usize {
        self.header.iter().position(|cell| cell == name).expect("`read` found each of our columns")
    }
}
