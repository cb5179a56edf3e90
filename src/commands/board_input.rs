//! Finds the boards in an argument, a file or standard input. The library reads each one.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use curses_2048::rules::{Board, NotationError};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::board_forms::{is_caption, read_board};
use super::{Failure, complain};
use crate::store::{decode_text, read_bytes};

/// Room for 256 of the largest tile, many times over.
const LONGEST_BOARD: usize = 65_536;
/// Where a carriage return ends each line, one read takes the whole input.
const LONGEST_READ: u64 = 16_000_000;

/// More lines of words than this are not the top of a screen.
const MOST_CAPTIONS: usize = 10;

/// A board or why there is none, and the line on which it starts.
pub type Found = (u64, Result<Board, NotationError>);

/// The board that an argument spells out, or else the one in the file that it names.
pub fn board_in_argument(text: &str) -> Result<Board, Failure> {
    let cause = match read_board(text) {
        Ok(board) => return Ok(board),
        Err(cause) => cause,
    };
    if !Path::new(text).exists() {
        return Err(Failure::BadBoard(cause));
    }
    let bytes =
        read_bytes(Path::new(text)).map_err(|fault| Failure::BadFile(text.into(), fault))?;
    let board = read_board(&decode_text(&bytes.unwrap_or_default()));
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
        // The whole lines that came with this one cost no wait.
        let waiting = input.buffer().iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        bytes.extend(&input.buffer()[..waiting]);
        input.consume(waiting);
        let text = decode_text(&bytes);
        let lines: Vec<&str> = text.lines().collect();
        for run in lines.chunk_by(|a, b| is_flat_board(a) && is_flat_board(b)) {
            if let Some(found) = splitter.take_as_grid(run) {
                answer(found)?;
                continue;
            }
            for line in run {
                if line.len() + splitter.text.len() > LONGEST_BOARD {
                    return Err(Failure::LineTooLong(splitter.line_count + 1));
                }
                splitter.push(line).into_iter().try_for_each(&mut answer)?;
            }
        }
    }
    let last = splitter.finish();
    Ok(splitter.captions.into_iter().chain(last).try_for_each(answer)?)
}

/// A board with no rows marked, which could as well be a row of a larger one.
fn is_flat_board(line: &str) -> bool {
    !line.contains('/') && line.len() < LONGEST_BOARD && line.parse::<Board>().is_ok()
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
    /// Lines of words, which are errors unless a board of several lines follows them.
    captions: Vec<Found>,
    last_board: LastBoard,
}

#[derive(Default, PartialEq)]
enum LastBoard {
    #[default]
    None,
    OnOneLine,
    /// Lines of words may follow it.
    OnSeveralLines,
}

impl Splitter {
    /// Nine lines of nine values are one 9x9 board or nine of 3x3. A real board has two tiles, so a
    /// line with fewer settles it.
    fn take_as_grid(&mut self, lines: &[&str]) -> Option<Found> {
        let stands_alone = self.last_board != LastBoard::OnOneLine && self.text.is_empty();
        let grid = lines.join("\n").parse::<Board>().ok();
        let grid = grid.filter(|grid| stands_alone && grid.size().side() == lines.len())?;
        let first = self.line_count + 1;
        let is_row =
            |line: &&str| line.parse().is_ok_and(|row: Board| row.tiles().flatten().count() < 2);
        if !lines.iter().any(is_row) {
            complain(&format!(
                "line {first}: ambiguous: read as {} boards; for one {} board, join the lines with /",
                lines.len(),
                grid.size()
            ));
            return None;
        }
        self.line_count += lines.len() as u64;
        self.captions.clear();
        self.last_board = LastBoard::OnSeveralLines;
        Some((first, Ok(grid)))
    }

    fn push(&mut self, line: &str) -> Vec<Found> {
        self.line_count += 1;
        let mut found = Vec::new();
        if !self.is_inside_list() && !self.is_typed && is_caption(line) {
            found.extend(self.finish());
            if self.captions.len() == MOST_CAPTIONS {
                found.append(&mut self.captions);
            }
            if self.last_board != LastBoard::OnSeveralLines {
                self.captions.push((self.line_count, line.parse()));
            }
            return found;
        }
        if !self.is_inside_list() && is_board_by_itself(line) {
            let earlier = self.finish();
            found.extend(self.captions.drain(..).chain(earlier));
            found.push((self.line_count, read_board(line)));
            self.last_board = LastBoard::OnOneLine;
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
        let reading = read_board(&self.text);
        if reading.is_ok() {
            self.captions.clear();
            self.last_board = LastBoard::OnSeveralLines;
        }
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
    match read_board(line) {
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
