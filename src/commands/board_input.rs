//! Finds the boards in an argument, a file or standard input. The library reads each one.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use curses_2048::rules::{Board, NotationError};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Failure;
use crate::store::{decode_text, read_bytes};

/// Room for 256 of the largest tile, many times over.
const LONGEST_BOARD: usize = 65_536;
/// Where a carriage return ends each line, one read takes the whole input.
const LONGEST_READ: u64 = 16_000_000;

/// A board or why there is none, and the line on which it starts.
pub type Found = (u64, Result<Board, NotationError>);

/// The board that an argument spells out, or else the one in the file that it names.
pub fn board_in_argument(text: &str) -> Result<Board, Failure> {
    let cause = match text.parse() {
        Ok(board) => return Ok(board),
        Err(cause) => cause,
    };
    if !Path::new(text).exists() {
        return Err(Failure::BadBoard(cause));
    }
    let bytes =
        read_bytes(Path::new(text)).map_err(|fault| Failure::BadFile(text.into(), fault))?;
    let board = decode_text(&bytes.unwrap_or_default()).parse();
    board.map_err(|cause| Failure::BadBoardInFile(text.into(), cause))
}

/// Passes on each board of standard input as soon as it is certain where that board ends.
pub fn each_board_on_stdin(mut answer: impl FnMut(Found) -> io::Result<()>) -> Result<(), Failure> {
    let mut splitter = Splitter { is_typed: io::stdin().is_terminal(), ..Splitter::default() };
    let mut input = BufReader::new(DecodeReaderBytesBuilder::new().build(io::stdin()));
    loop {
        let mut bytes = Vec::new();
        input.by_ref().take(LONGEST_READ).read_until(b'\n', &mut bytes).map_err(Failure::Input)?;
        if bytes.is_empty() {
            break;
        }
        for line in decode_text(&bytes).lines() {
            if line.len() + splitter.text.len() > LONGEST_BOARD {
                return Err(Failure::LineTooLong(splitter.line_count + 1));
            }
            for found in splitter.push(line) {
                answer(found)?;
            }
        }
    }
    if let Some(found) = splitter.finish() {
        answer(found)?;
    }
    Ok(())
}

#[derive(Default)]
struct Splitter {
    /// A person at a terminal expects an answer after the last row, without an empty line.
    is_typed: bool,
    line_count: u64,
    /// The lines of a board that has not ended yet, and the number of the first.
    text: String,
    first_line: u64,
    open_brackets: usize,
}

impl Splitter {
    fn push(&mut self, line: &str) -> Vec<Found> {
        self.line_count += 1;
        let mut found = Vec::new();
        if !self.is_inside_list() && is_board_by_itself(line) {
            found.extend(self.finish());
            found.push((self.line_count, line.parse()));
            return found;
        }

        let is_blank = line.trim().is_empty() && !line.contains('\t');
        if is_blank && self.text.is_empty() {
            return found;
        }
        if self.text.is_empty() {
            self.first_line = self.line_count;
        }
        let was_inside_list = self.is_inside_list();
        self.text += line;
        self.text += "\n";
        self.open_brackets += line.matches(['[', '{', '(']).count();
        self.open_brackets =
            self.open_brackets.saturating_sub(line.matches([']', '}', ')']).count());
        let has_ended = if self.is_inside_list() {
            false
        } else if is_blank {
            // Some editors put an empty line after every row.
            !lacks_rows(&self.text.parse())
        } else {
            was_inside_list || (self.is_typed && self.text.parse::<Board>().is_ok())
        };
        if has_ended {
            found.extend(self.finish());
        }
        found
    }

    fn finish(&mut self) -> Option<Found> {
        let reading = self.text.parse();
        self.text.clear();
        self.open_brackets = 0;
        // A table's last border may be all that is left.
        if reading == Err(NotationError::ValueCount(0)) {
            None
        } else {
            Some((self.first_line, reading))
        }
    }

    fn is_inside_list(&self) -> bool {
        self.open_brackets > 0
    }
}

/// Whether a line holds a whole board, or is clearly meant to.
fn is_board_by_itself(line: &str) -> bool {
    // Nine or sixteen cells between a table's borders are a row of a large board.
    let is_table_row = line.trim_start().starts_with(['|', '│']);
    match line.parse::<Board>() {
        Ok(_) => !is_table_row,
        Err(NotationError::ValueCount(count)) => count > 16,
        Err(NotationError::Unbalanced) => false,
        Err(NotationError::Tile(_) | NotationError::Exponent(_)) => {
            line.split([' ', ',', '/', ';', '\t']).filter(|word| !word.is_empty()).count() >= 9
                && !is_table_row
        }
        Err(_) => true,
    }
}

fn lacks_rows(reading: &Result<Board, NotationError>) -> bool {
    match *reading {
        Err(NotationError::ValueCount(count)) => count < 9,
        Err(NotationError::Shape { rows, cells }) => rows < cells && cells < 9,
        _ => false,
    }
}
