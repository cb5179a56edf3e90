//! Finds the boards in an argument, a file or standard input. The library reads each one.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal, Read};

use curses_2048::rules::{Board, NotationError, Size};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::board_forms::{is_caption, read_board};
use super::{Failure, complain};
use crate::store::decode_text;

/// The file name that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

/// More lines of words than this are not the top of a screen.
const MOST_CAPTIONS: usize = 10;

pub enum Found {
    Board(Box<Board>),
    Malformed(NotationError),
    /// A line of words above or below a board of several lines, as on a copied screen.
    Caption,
}

impl From<Result<Board, NotationError>> for Found {
    fn from(reading: Result<Board, NotationError>) -> Found {
        reading.map(Box::new).map_or_else(Found::Malformed, Found::Board)
    }
}

/// The number of the line on which something starts, and what was found there.
pub type FoundAt = (u64, Found);

/// The one board in the file that an argument names, or else the board that it spells out.
pub fn board_in_argument(text: &str) -> Result<Board, Failure> {
    if is_standard_input(text) {
        let board = board_in_file(io::stdin(), "standard input")?;
        take_keys_from_terminal();
        return Ok(board);
    }
    let error = match File::open(text) {
        Ok(file) => return board_in_file(file, text),
        Err(error) => error,
    };
    let is_file_name = fs::metadata(text).is_ok()
        || (looks_like_file_name(text) && error.raw_os_error() != Some(libc::ENAMETOOLONG));
    match read_board(text) {
        Ok(board) => Ok(board),
        Err(_) if is_file_name => Err(Failure::NoBoardOrFile(text.into(), error)),
        Err(cause) => Err(Failure::BadBoard(cause)),
    }
}

/// Passes on every board that an argument stands for. Standard input and pipes, such as the shell's
/// `<(...)`, may hold any number of boards. Any other argument stands for one.
pub fn each_board_in(
    argument: &str,
    mut answer: impl FnMut(FoundAt) -> io::Result<()>,
) -> Result<(), Failure> {
    if is_standard_input(argument) {
        each_board_in_stream(io::stdin(), answer)
    } else if fs::metadata(argument).is_ok_and(|file| !file.is_file() && !file.is_dir()) {
        let pipe = File::open(argument);
        let pipe = pipe.map_err(|error| Failure::NoBoardOrFile(argument.into(), error))?;
        each_board_in_stream(pipe, answer)
    } else {
        Ok(answer((1, Found::Board(Box::new(board_in_argument(argument)?))))?)
    }
}

fn is_standard_input(argument: &str) -> bool {
    argument == STANDARD_INPUT || argument == "/dev/stdin"
}

/// After `echo ... | 2048 --board -`, the pipe is used up, and the game still needs keys.
fn take_keys_from_terminal() {
    // If this fails, the game says that it needs a terminal.
    if let Ok(terminal) = File::open("/dev/tty") {
        let _ = nix::unistd::dup2_stdin(terminal);
    }
}

/// Whether the text has letters, and fewer separators than even `2 2 4/. . ./. . 8` has.
fn looks_like_file_name(text: &str) -> bool {
    let separator_count = text.matches([' ', ',', ';', '|', '\t', '\n']).count();
    text.contains(char::is_alphabetic) && separator_count < 6
}

fn board_in_file(file: impl Read, name: &str) -> Result<Board, Failure> {
    let mut bytes = Vec::new();
    // One byte beyond the limit is enough to show that the file is too long.
    let read = file.take(Board::LONGEST_TEXT as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| Failure::NoBoardOrFile(name.into(), error))?;
    if bytes.len() > Board::LONGEST_TEXT {
        return Err(Failure::BadBoardInFile(name.into(), NotationError::TooLong));
    }
    read_board(&decode_text(&bytes)).map_err(|cause| Failure::BadBoardInFile(name.into(), cause))
}

/// Passes on each board as soon as it is certain where that board ends. The size limit is for each
/// board, so the stream may be of any length.
fn each_board_in_stream(
    stream: impl Read + IsTerminal,
    mut answer: impl FnMut(FoundAt) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut splitter = Splitter { is_typed: stream.is_terminal(), ..Splitter::default() };
    let mut input = BufReader::new(DecodeReaderBytesBuilder::new().build(stream));
    let mut waiting = Vec::new();
    loop {
        let arrived = input.fill_buf().map_err(Failure::Input)?;
        let count = arrived.len();
        waiting.extend(arrived);
        input.consume(count);

        let has_ended = count == 0;
        let length = if has_ended { waiting.len() } else { length_of_whole_lines(&waiting) };
        let text = decode_text(waiting.drain(..length).as_slice());
        // A reply quotes every line with `>`, even the empty lines between boards.
        let lines: Vec<&str> =
            text.lines().map(|line| line.trim_start_matches(['>', ' '])).collect();
        for run in lines.chunk_by(|a, b| is_flat_board(a) && is_flat_board(b)) {
            splitter.push_run(run)?;
            splitter.found.drain(..).try_for_each(&mut answer)?;
        }
        if has_ended {
            splitter.end_board();
            splitter.refuse_captions();
            return Ok(splitter.found.into_iter().try_for_each(answer)?);
        }
        splitter.check_room_for(waiting.len())?;
    }
}

/// A carriage return at the very end is left out, because a line feed may be on its way.
fn length_of_whole_lines(bytes: &[u8]) -> usize {
    let bytes = bytes.strip_suffix(b"\r").unwrap_or(bytes);
    bytes.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |at| at + 1)
}

/// A board with no rows marked, which could as well be a row of a larger one.
fn is_flat_board(line: &str) -> bool {
    !line.is_empty() && !line.contains('/') && line.parse::<Board>().is_ok()
}

/// Takes the lines of a stream, and works out where each board starts and ends.
#[derive(Default)]
struct Splitter {
    /// A person at a terminal expects an answer after the last row, without an empty line.
    is_typed: bool,
    line_count: u64,
    unfinished: Unfinished,
    /// Lines of words, with their numbers. They are errors unless a board of several lines follows.
    captions: Vec<(u64, String)>,
    last_board: LastBoard,
    /// What is ready to be passed on.
    found: Vec<FoundAt>,
}

/// The lines of a board that has not ended yet.
#[derive(Default)]
struct Unfinished {
    text: String,
    first_line: u64,
    open_brackets: usize,
    /// The lines that have cells. A border has none.
    row_count: usize,
    /// Whether a row has come since the last empty line.
    has_new_row: bool,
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
    /// Takes one line, or several flat boards that arrived together.
    fn push_run(&mut self, lines: &[&str]) -> Result<(), Failure> {
        if let Some(grid) = self.as_one_board(lines) {
            self.accept_several_lines(self.line_count + 1, grid);
            self.line_count += lines.len() as u64;
            return Ok(());
        }
        for line in lines {
            self.check_room_for(line.len())?;
            self.push_line(line);
        }
        Ok(())
    }

    fn check_room_for(&self, byte_count: usize) -> Result<(), Failure> {
        if self.unfinished.text.len() + byte_count > Board::LONGEST_TEXT {
            return Err(Failure::LineTooLong(self.line_count + 1));
        }
        Ok(())
    }

    /// Nine lines of nine values are one 9x9 board or nine of 3x3. A real board has two tiles, so a
    /// line with fewer settles it.
    fn as_one_board(&self, lines: &[&str]) -> Option<Board> {
        if self.last_board == LastBoard::OnOneLine || !self.unfinished.text.is_empty() {
            return None;
        }
        let size = Size::new(lines.len())?;
        let grid = lines.join("\n").parse::<Board>().ok().filter(|grid| grid.size() == size)?;
        let is_row =
            |line: &&str| line.parse().is_ok_and(|row: Board| row.tiles().flatten().count() < 2);
        if !lines.iter().any(is_row) {
            complain(&format!(
                "line {}: ambiguous: read as {} boards; for one {size} board, join the lines with /",
                self.line_count + 1,
                lines.len(),
            ));
            return None;
        }
        Some(grid)
    }

    fn push_line(&mut self, line: &str) {
        self.line_count += 1;
        // A spreadsheet's row of empty cells is nothing but tabs.
        if line.trim().is_empty() && !line.contains('\t') {
            self.push_empty_line();
        } else if self.is_inside_list() {
            self.push_part_of_board(line);
        } else if !self.is_typed && is_caption(line) {
            self.push_caption(line);
        } else if is_board_by_itself(line) {
            self.end_board();
            self.refuse_captions();
            self.found.push((self.line_count, read_board(line).into()));
            self.last_board = LastBoard::OnOneLine;
        } else {
            self.push_part_of_board(line);
        }
    }

    /// An empty line ends a board, unless rows are missing: some editors put one after every row.
    fn push_empty_line(&mut self) {
        // Without a new row the answer is the same as before, and finding it again would be slow.
        if self.is_inside_list() || !self.unfinished.has_new_row {
            return;
        }
        self.unfinished.has_new_row = false;
        if !lacks_rows(&self.unfinished.text.parse()) {
            self.end_board();
        }
    }

    fn push_caption(&mut self, line: &str) {
        self.end_board();
        if self.last_board == LastBoard::OnSeveralLines {
            self.found.push((self.line_count, Found::Caption));
            return;
        }
        if self.captions.len() == MOST_CAPTIONS {
            self.refuse_captions();
        }
        self.captions.push((self.line_count, line.into()));
    }

    fn push_part_of_board(&mut self, line: &str) {
        let was_inside_list = self.is_inside_list();
        let board = &mut self.unfinished;
        if board.text.is_empty() {
            board.first_line = self.line_count;
        }
        board.text += line;
        board.text += "\n";
        board.open_brackets += line.matches(['[', '{', '(']).count();
        board.open_brackets =
            board.open_brackets.saturating_sub(line.matches([']', '}', ')']).count());
        let is_row = line.parse::<Board>() != Err(NotationError::ValueCount(0));
        if is_row {
            board.row_count += 1;
            board.has_new_row = true;
        }

        // No board has more rows than cells, so a long paste is not read again at every line.
        let may_be_last_row = self.is_typed && is_row && board.row_count <= Size::MAX.area();
        if board.open_brackets == 0
            && (was_inside_list || (may_be_last_row && board.text.parse::<Board>().is_ok()))
        {
            self.end_board();
        }
    }

    fn end_board(&mut self) {
        let Unfinished { text, first_line, .. } = std::mem::take(&mut self.unfinished);
        match read_board(&text) {
            Ok(board) => self.accept_several_lines(first_line, board),
            // A table's last border may be all that is left.
            Err(NotationError::ValueCount(0)) => {}
            Err(cause) => self.found.push((first_line, Found::Malformed(cause))),
        }
    }

    /// The lines of words above a board of several lines are its title, and not errors.
    fn accept_several_lines(&mut self, first_line: u64, board: Board) {
        self.found.extend(self.captions.drain(..).map(|(number, _)| (number, Found::Caption)));
        self.found.push((first_line, Found::Board(Box::new(board))));
        self.last_board = LastBoard::OnSeveralLines;
    }

    /// Reports the waiting lines of words as bad boards.
    fn refuse_captions(&mut self) {
        for (number, line) in self.captions.drain(..) {
            self.found.push((number, line.parse::<Board>().into()));
        }
    }

    fn is_inside_list(&self) -> bool {
        self.unfinished.open_brackets > 0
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

/// Whether more rows could still make this a board, of up to 8x8.
fn lacks_rows(reading: &Result<Board, NotationError>) -> bool {
    match *reading {
        Err(NotationError::ValueCount(count)) => count < 9,
        Err(NotationError::Shape { rows, cells }) => rows < cells && cells < 9,
        _ => false,
    }
}
