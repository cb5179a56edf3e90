//! Takes lines of text, wherever they come from, and works out where each board starts and ends.
//!
//! - A line that holds a whole board is answered at once.
//! - Other lines are the rows of a board. It ends at an empty line, a caption, a code fence, a whole
//!   board, the bracket that closes it, or the end of the input.
//! - A caption is skipped if it is next to a board of several lines. Otherwise it is a bad board.
//! - Reading stops after much text that holds no board.

#[cfg(test)]
mod tests;

use std::mem;

use curses_2048::rules::{Board, NotationError, Size, is_code_fence};

use super::Failure;
use super::board_forms::{
    CLOSING, OPENING, flat_size, is_caption, note_on_form, read_board, resembles_board,
};

/// With more brackets than this open at once, the text can't be a board.
const DEEPEST_LIST: usize = 8;
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

#[derive(Debug, PartialEq)]
pub enum Found {
    Board(Box<Board>),
    Malformed(NotationError),
    /// These lines are either several boards of size `each`, or the rows of one board of size `whole`.
    Ambiguous {
        each: Size,
        whole: Size,
    },
    /// Something that the user should know, but that is no error.
    Note(String),
}

/// The number of the line on which something starts, and what was found there.
pub type FoundAt = (u64, Found);

struct InputLine {
    number: u64,
    text: String,
}

#[derive(Default)]
pub struct BoardReader {
    /// The size that `--size` gave. Without it, a line of 9 or 16 values is a whole board.
    size: Option<Size>,
    /// A person at a terminal expects an answer after the last row, without an empty line.
    is_typed: bool,
    line_count: u64,
    /// The lines of a board that has not ended yet.
    rows: Vec<InputLine>,
    /// `rows`, joined into one string.
    text: String,
    open_brackets: usize,
    /// The first caption since the last board.
    caption: Option<InputLine>,
    last: Last,
    flat_run: FlatRun,
    has_noted_form: bool,
    /// The bytes since anything was last found, without those of empty lines.
    bytes_since_found: usize,
    /// The boards, errors and notes that the caller has not taken yet.
    pub found: Vec<FoundAt>,
}

/// The latest consecutive lines that each hold a board of one size, but could be rows of a larger board.
#[derive(Default)]
struct FlatRun {
    size: Option<Size>,
    first_line: u64,
    /// How many of these lines start with a separator, such as a comma.
    opened: usize,
    /// How many of these lines end with a separator.
    closed: usize,
}

/// What was found last: a board on one line, a board on several lines, or an error.
#[derive(Default, PartialEq)]
enum Last {
    #[default]
    OneLine,
    SeveralLines,
    Error,
}

impl BoardReader {
    pub fn new(size: Option<Size>, is_typed: bool) -> BoardReader {
        BoardReader { size, is_typed, ..BoardReader::default() }
    }

    pub fn push(&mut self, text: &str) -> Result<(), Failure> {
        // An email reply quotes every line with `>`, even the empty lines between boards.
        let text = text.trim_start_matches(['>', ' ']);
        let may_be_row = self.size.is_none() && self.open_brackets == 0 && !is_table_row(text);
        self.count_flat_line(if may_be_row { flat_size(text) } else { None }, text);
        self.line_count += 1;
        self.bytes_since_found += text.trim().len();
        if self.bytes_since_found > 2 * Board::LONGEST_TEXT {
            return Err(Failure::NoBoardInSight(self.line_count));
        }
        self.read(InputLine { number: self.line_count, text: text.into() })
    }

    /// Call at the end of the input, to finish any board that is still open.
    pub fn end(&mut self) -> Result<(), Failure> {
        self.count_flat_line(None, "");
        while self.open_brackets > 0 {
            self.give_up_list()?;
        }
        self.end_board();
        self.refuse_caption();
        Ok(())
    }

    /// The error for a next line that is too long to be read at all.
    pub fn too_long(&self) -> Failure {
        Failure::LineTooLong(self.line_count + 1)
    }

    /// Updates `flat_run`, and reports a run that ends as ambiguous: nine lines of nine values are nine 3x3
    /// boards or one 9x9. Eight such lines may be an 8x8, if a spare separator on each looks like a ninth
    /// cell.
    fn count_flat_line(&mut self, size: Option<Size>, line: &str) {
        if size != self.flat_run.size {
            let first_line = self.line_count + 1;
            let run = mem::replace(
                &mut self.flat_run,
                FlatRun { size, first_line, ..FlatRun::default() },
            );
            let count = (first_line - run.first_line) as usize;
            if let (Some(each), Some(whole)) = (run.size, Size::new(count)) {
                let has_spare_separator = run.opened == count || run.closed == count;
                if each.area() == count || (each.area() == count + 1 && has_spare_separator) {
                    self.found.retain(|(line, _)| *line < run.first_line);
                    self.found.push((run.first_line, Found::Ambiguous { each, whole }));
                }
            }
        }
        self.flat_run.opened += usize::from(without_opening_separator(line).is_some());
        self.flat_run.closed += usize::from(without_closing_separator(line).is_some());
    }

    /// Takes what has been found, except for boards that may yet turn out to be rows of one.
    pub fn take_certain(&mut self) -> Vec<FoundAt> {
        let FlatRun { size, first_line, .. } = self.flat_run;
        let may_be_rows =
            size.is_some_and(|size| self.line_count < first_line + size.area() as u64);
        let certain =
            self.found.iter().take_while(|(line, _)| !may_be_rows || *line < first_line).count();
        self.found.drain(..certain).collect()
    }

    fn read(&mut self, line: InputLine) -> Result<(), Failure> {
        while self.open_brackets > 0 && self.ends_open_list(&line.text) {
            self.give_up_list()?;
        }
        if !self.has_room_for(&line.text) {
            return Err(Failure::LineTooLong(line.number));
        }
        if self.open_brackets > 0 {
            self.push_row(line);
        } else if is_empty(&line.text) {
            if !self.lacks_rows() {
                self.end_board();
            }
        } else if is_code_fence(&line.text) {
            self.end_board();
        } else if is_caption(&line.text) {
            self.end_board();
            if self.last == Last::SeveralLines {
                self.found.push(skipped(line));
            } else {
                self.caption.get_or_insert(line);
            }
        } else if is_whole_board(&line.text) && !self.is_long_row(&line.text) {
            self.end_board();
            self.refuse_caption();
            self.answer(line.number, &line.text, read_board(&line.text), Last::OneLine);
        } else {
            self.push_row(line);
        }
        Ok(())
    }

    fn has_room_for(&self, line: &str) -> bool {
        self.text.len() + line.len() <= Board::LONGEST_TEXT
    }

    /// Whether a line of 9 or 16 values is a row, because `--size` says so. A separator after the last
    /// cell may have made a row of 8 or 15 seem one longer.
    fn is_long_row(&self, line: &str) -> bool {
        let (Some(size), Some(flat)) = (self.size, flat_size(line)) else { return false };
        (size.side()..=size.side() + 1).contains(&flat.area())
    }

    fn push_row(&mut self, line: InputLine) {
        let was_inside_list = self.open_brackets > 0;
        self.open_brackets += line.text.matches(OPENING).count();
        self.open_brackets = self.open_brackets.saturating_sub(line.text.matches(CLOSING).count());
        self.text += &line.text;
        self.text += "\n";
        // The limit on rows stops a long paste from being parsed again after every line.
        let may_be_last_row =
            self.is_typed && has_cells(&line.text) && self.rows.len() <= Size::MAX.area();
        self.rows.push(line);
        if self.open_brackets == 0
            && (was_inside_list || (may_be_last_row && self.reading().is_ok()))
        {
            self.end_board();
        }
    }

    fn reading(&self) -> Result<Board, NotationError> {
        match (&self.rows[..], self.size) {
            ([only], Some(size)) if self.is_long_row(&only.text) => {
                Err(NotationError::Shape { rows: 1, cells: size.side() })
            }
            _ => {
                read_board(&self.text).or_else(|cause| self.without_spare_separators().ok_or(cause))
            }
        }
    }

    /// Parses rows that all have a spare separator at the same end, such as `2,4,0,`. It needs `--size`.
    fn without_spare_separators(&self) -> Option<Board> {
        let size = self.size?;
        [without_closing_separator, without_opening_separator].into_iter().find_map(|strip| {
            let rows: Option<Vec<&str>> = self.rows.iter().map(|row| strip(&row.text)).collect();
            read_board(&rows?.join("\n")).ok().filter(|board| board.size() == size)
        })
    }

    /// Whether more rows could complete the board. If so, an empty line doesn't end it, because some editors
    /// put an empty line after every row.
    fn lacks_rows(&self) -> bool {
        match self.reading() {
            Err(NotationError::ValueCount(count)) => 0 < count && count <= Size::MAX.side(),
            Err(NotationError::Shape { rows, cells }) => rows < cells && cells <= Size::MAX.side(),
            _ => false,
        }
    }

    /// Whether this line shows that the open list will never be closed.
    fn ends_open_list(&self, line: &str) -> bool {
        if self.open_brackets > DEEPEST_LIST || !self.has_room_for(line) {
            return true;
        }
        if read_board(line).is_err() {
            return false;
        }
        // A whole board belongs to the list only as its first item, or as a row like the one before.
        let has_number = |earlier: &&InputLine| earlier.text.contains(|c: char| c.is_ascii_digit());
        let Some(last_row) = self.rows.iter().rfind(has_number) else { return false };
        let size_of =
            |row: &str| flat_size(row.trim_matches(['[', ']', '{', '}', '(', ')', ',', ' ']));
        size_of(line).is_none() || size_of(line) != size_of(&last_row.text)
    }

    /// Reports a bracket that is never closed. Good boards may have been taken as part of its list, so the
    /// lines after the list are read again. The list ends at its first line with no comma or opening bracket
    /// at the end.
    fn give_up_list(&mut self) -> Result<(), Failure> {
        let mut lines = mem::take(&mut self.rows);
        let text = mem::take(&mut self.text);
        self.open_brackets = 0;
        self.answer(lines[0].number, &text, Err(NotationError::Unbalanced), Last::SeveralLines);
        let goes_on = |line: &InputLine| line.text.trim_end().ends_with([',', '[', '{', '(']);
        let own_count = lines.iter().take_while(|line| goes_on(line)).count() + 1;
        lines.split_off(own_count.min(lines.len())).into_iter().try_for_each(|line| self.read(line))
    }

    fn end_board(&mut self) {
        let reading = self.reading();
        let rows = mem::take(&mut self.rows);
        let text = mem::take(&mut self.text);
        // Lines with no cells, such as a table's bottom border, are skipped without an error.
        if reading != Err(NotationError::ValueCount(0)) {
            self.found.extend(self.caption.take().filter(|_| reading.is_ok()).map(skipped));
            self.answer(rows[0].number, &text, reading, Last::SeveralLines);
        }
    }

    fn refuse_caption(&mut self) {
        if let Some(InputLine { number, text }) = self.caption.take() {
            self.answer(number, &text, text.parse(), Last::OneLine);
        }
    }

    fn answer(&mut self, line: u64, text: &str, reading: Result<Board, NotationError>, form: Last) {
        match reading {
            Ok(board) => {
                if let Some(note) = note_on_form(text).filter(|_| !self.has_noted_form) {
                    self.found.push((line, Found::Note(note.into())));
                    self.has_noted_form = true;
                }
                self.found.push((line, Found::Board(Box::new(board))));
                (self.last, self.bytes_since_found) = (form, 0);
            }
            // Other text, such as a copied screen, falls into many pieces. One error is enough.
            Err(_) if self.last == Last::Error && !resembles_board(text) => {}
            Err(cause) => {
                self.found.push((line, Found::Malformed(cause)));
                (self.last, self.bytes_since_found) = (Last::Error, 0);
            }
        }
    }
}

fn skipped(caption: InputLine) -> FoundAt {
    (caption.number, Found::Note("skipped: it is words, not a board".into()))
}

fn without_opening_separator(line: &str) -> Option<&str> {
    line.strip_prefix(SEPARATORS)
}

fn without_closing_separator(line: &str) -> Option<&str> {
    line.trim_end_matches(' ').strip_suffix(SEPARATORS)
}

/// A line of tabs is not empty: it is a spreadsheet's row of empty cells.
fn is_empty(line: &str) -> bool {
    line.trim().is_empty() && !line.contains('\t')
}

fn has_cells(line: &str) -> bool {
    line.parse::<Board>() != Err(NotationError::ValueCount(0))
}

/// Nine or sixteen cells between a table's borders are a row of a large board.
fn is_table_row(line: &str) -> bool {
    line.trim_start().starts_with(['|', '│'])
}

/// Whether a line holds a whole board, or is clearly meant to.
fn is_whole_board(line: &str) -> bool {
    match read_board(line) {
        Ok(_) => !is_table_row(line),
        Err(NotationError::ValueCount(count)) => count > Size::MAX.side(),
        Err(NotationError::Unbalanced) => false,
        Err(NotationError::Tile(_) | NotationError::Exponent(_)) => {
            resembles_board(line) && !is_table_row(line)
        }
        Err(_) => true,
    }
}
