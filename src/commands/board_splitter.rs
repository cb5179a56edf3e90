//! Takes the lines of a stream, and works out where each board starts and ends.

use std::mem;

use curses_2048::rules::{Board, NotationError, Size};

use super::Failure;
use super::board_forms::{CLOSING, OPENING, is_caption, note_on_form, read_board};

/// More lines of words than this are not the top of a screen.
const MOST_CAPTIONS: usize = 10;
/// No form of a board has more brackets open at once.
const DEEPEST_LIST: usize = 8;

#[derive(Debug, PartialEq)]
pub enum Found {
    Board(Box<Board>),
    Malformed(NotationError),
    /// Something that the user should know, but that is no error.
    Note(String),
}

impl From<Result<Board, NotationError>> for Found {
    fn from(reading: Result<Board, NotationError>) -> Found {
        reading.map(Box::new).map_or_else(Found::Malformed, Found::Board)
    }
}

/// The number of the line on which something starts, and what was found there.
pub type FoundAt = (u64, Found);

pub struct Line {
    pub number: u64,
    pub text: String,
}

#[derive(Default)]
pub struct Splitter {
    /// A person at a terminal expects an answer after the last row, without an empty line.
    pub is_typed: bool,
    unfinished: Unfinished,
    /// Lines of words. They are errors unless a board of several lines follows.
    captions: Vec<Line>,
    last_board: LastBoard,
    has_noted_form: bool,
    /// What is ready to be passed on.
    pub found: Vec<FoundAt>,
}

/// The lines of a board that has not ended yet.
#[derive(Default)]
struct Unfinished {
    lines: Vec<Line>,
    /// The same lines, as one text.
    text: String,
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
    OnSeveralLines(Size),
}

impl Splitter {
    pub fn new(is_typed: bool) -> Splitter {
        Splitter { is_typed, ..Splitter::default() }
    }

    /// Whether a line that is a whole board could be taken for the first row of a larger one. After a
    /// board on one line, more of those are expected.
    pub fn may_start_rows(&self) -> bool {
        self.last_board != LastBoard::OnOneLine && self.unfinished.lines.is_empty()
    }

    pub fn expects_rows_of(&self, size: Size) -> bool {
        self.last_board == LastBoard::OnSeveralLines(size)
    }

    /// Nine lines of nine values are one 9x9 board or nine of 3x3. They are taken for one board if the
    /// last board was such a one, or if a line has fewer tiles than the two that any real board has.
    pub fn try_as_rows(&mut self, lines: &[Line]) -> bool {
        let Some(size) = Size::new(lines.len()) else { return false };
        let text = Vec::from_iter(lines.iter().map(|line| line.text.as_str())).join("\n");
        let Some(board) = text.parse::<Board>().ok().filter(|board| board.size() == size) else {
            return false;
        };
        let is_row = |line: &Line| {
            line.text.parse().is_ok_and(|row: Board| row.tiles().flatten().count() < 2)
        };
        let is_one_board = self.expects_rows_of(size) || lines.iter().any(is_row);
        if is_one_board {
            self.accept_several_lines(lines[0].number, board);
        } else {
            let count = lines.len();
            let note = format!(
                "ambiguous: read as {count} boards; for one {size} board, join the lines with /"
            );
            self.found.push((lines[0].number, Found::Note(note)));
        }
        is_one_board
    }

    pub fn push(&mut self, line: Line) -> Result<(), Failure> {
        while self.is_inside_list() && self.ends_open_list(&line.text) {
            self.give_up_list()?;
        }
        if !self.has_room_for(&line.text) {
            return Err(Failure::LineTooLong(line.number));
        }
        // A spreadsheet's row of empty cells is nothing but tabs.
        if line.text.trim().is_empty() && !line.text.contains('\t') {
            self.push_empty_line();
        } else if self.is_inside_list() {
            self.push_part_of_board(line);
        } else if is_fence(&line.text) {
            self.end_board();
        } else if !self.is_typed && is_caption(&line.text) {
            self.push_caption(line);
        } else if is_board_by_itself(&line.text) {
            self.push_whole_board(line);
        } else {
            self.push_part_of_board(line);
        }
        Ok(())
    }

    /// No more lines will come.
    pub fn end(&mut self) -> Result<(), Failure> {
        while self.is_inside_list() {
            self.give_up_list()?;
        }
        self.end_board();
        self.refuse_captions();
        Ok(())
    }

    fn has_room_for(&self, line: &str) -> bool {
        self.unfinished.text.len() + line.len() <= Board::LONGEST_TEXT
    }

    /// Whether this line shows that the open list will never be closed.
    fn ends_open_list(&self, line: &str) -> bool {
        if self.unfinished.open_brackets > DEEPEST_LIST || !self.has_room_for(line) {
            return true;
        }
        if read_board(line).is_err() {
            return false;
        }
        // A whole board is part of the list only as its first item, or as a row like the last one.
        let has_number = |earlier: &&Line| earlier.text.contains(|c: char| c.is_ascii_digit());
        let Some(last_row) = self.unfinished.lines.iter().rfind(has_number) else { return false };
        let size_of =
            |row: &str| flat_size(row.trim_matches(['[', ']', '{', '}', '(', ')', ',', ' ']));
        size_of(line).is_none() || size_of(line) != size_of(&last_row.text)
    }

    /// Reports a list that is never closed. It may have swallowed good boards, so the lines after its
    /// own are read again. Its own lines are those that follow a comma or an opening bracket.
    fn give_up_list(&mut self) -> Result<(), Failure> {
        let mut lines = mem::take(&mut self.unfinished).lines;
        self.found.push((lines[0].number, Found::Malformed(NotationError::Unbalanced)));
        let goes_on = |line: &Line| line.text.trim_end().ends_with([',', '[', '{', '(']);
        let own_count = lines.iter().take_while(|line| goes_on(line)).count() + 1;
        lines.split_off(own_count.min(lines.len())).into_iter().try_for_each(|line| self.push(line))
    }

    /// An empty line ends a board, unless rows are missing: some editors put one after every row.
    fn push_empty_line(&mut self) {
        // Without a new row the answer is the same as before, and finding it again would be slow.
        if !mem::take(&mut self.unfinished.has_new_row) {
            return;
        }
        if self.is_inside_list() {
            // It is kept for `give_up_list`, where it may end a board.
            let number = self.unfinished.lines.last().map_or(0, |line| line.number + 1);
            self.unfinished.lines.push(Line { number, text: String::new() });
        } else if !lacks_rows(&self.unfinished.text.parse()) {
            self.end_board();
        }
    }

    fn push_caption(&mut self, line: Line) {
        self.end_board();
        if matches!(self.last_board, LastBoard::OnSeveralLines(_)) {
            self.found.push(skipped(line));
            return;
        }
        if self.captions.len() == MOST_CAPTIONS {
            self.refuse_captions();
        }
        self.captions.push(line);
    }

    fn push_whole_board(&mut self, line: Line) {
        self.end_board();
        self.refuse_captions();
        let reading = read_board(&line.text);
        if let Some(note) =
            note_on_form(&line.text).filter(|_| reading.is_ok() && !self.has_noted_form)
        {
            self.found.push((line.number, Found::Note(note.into())));
            self.has_noted_form = true;
        }
        self.found.push((line.number, reading.into()));
        self.last_board = LastBoard::OnOneLine;
    }

    fn push_part_of_board(&mut self, line: Line) {
        let was_inside_list = self.is_inside_list();
        let board = &mut self.unfinished;
        board.text += &line.text;
        board.text += "\n";
        board.open_brackets += line.text.matches(OPENING).count();
        board.open_brackets =
            board.open_brackets.saturating_sub(line.text.matches(CLOSING).count());
        let is_row = has_cells(&line.text);
        if is_row {
            board.row_count += 1;
            board.has_new_row = true;
        }
        board.lines.push(line);

        // No board has more rows than cells, so a long paste is not read again at every line.
        let may_be_last_row = self.is_typed && is_row && board.row_count <= Size::MAX.area();
        if board.open_brackets == 0
            && (was_inside_list || (may_be_last_row && board.text.parse::<Board>().is_ok()))
        {
            self.end_board();
        }
    }

    fn end_board(&mut self) {
        let Unfinished { lines, text, .. } = mem::take(&mut self.unfinished);
        let Some(first) = lines.first() else { return };
        match read_board(&text) {
            Ok(board) => self.accept_several_lines(first.number, board),
            // A table's last border may be all that is left.
            Err(NotationError::ValueCount(0)) => {}
            Err(cause) => self.found.push((first.number, Found::Malformed(cause))),
        }
    }

    /// The lines of words above a board of several lines are its title, and not errors.
    fn accept_several_lines(&mut self, first_line: u64, board: Board) {
        self.found.extend(self.captions.drain(..).map(skipped));
        self.found.push((first_line, Found::Board(Box::new(board))));
        self.last_board = LastBoard::OnSeveralLines(board.size());
    }

    /// Reports the waiting lines of words as bad boards.
    fn refuse_captions(&mut self) {
        for line in self.captions.drain(..) {
            self.found.push((line.number, line.text.parse::<Board>().into()));
        }
    }

    fn is_inside_list(&self) -> bool {
        self.unfinished.open_brackets > 0
    }
}

fn skipped(caption: Line) -> FoundAt {
    (caption.number, Found::Note("skipped: it is words, not a board".into()))
}

/// The size of a board that is written with no rows marked, and so could as well be a row itself.
pub fn flat_size(line: &str) -> Option<Size> {
    let marks_rows = line.contains('/') || line.matches(OPENING).count() > 1;
    if marks_rows { None } else { line.parse::<Board>().ok().map(|board| board.size()) }
}

fn has_cells(line: &str) -> bool {
    line.parse::<Board>() != Err(NotationError::ValueCount(0))
}

/// The line above or below a block of code in Markdown.
fn is_fence(line: &str) -> bool {
    line.starts_with(['`', '~']) && !has_cells(line)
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
