//! Cuts a stream of bytes into lines for the [`Splitter`], however the bytes arrive.
//!
//! A line of nine values is a 3x3 board, but it may also be a row of a 9x9 board. The same goes for
//! sixteen values. So such lines are held back until it is known how many of them come in a row.

#[cfg(test)]
mod tests;

use std::mem;

use curses_2048::rules::{Board, Size};

use super::Failure;
use super::board_splitter::{FoundAt, Line, Splitter, flat_size};
use crate::store::decode_text;

#[derive(Default)]
pub struct BoardStream {
    splitter: Splitter,
    /// The start of a line whose end has not come yet.
    partial_line: Vec<u8>,
    /// A line feed after a carriage return ends no further line.
    is_after_return: bool,
    line_count: u64,
    /// Lines that may be the rows of one board.
    held: Vec<Line>,
}

impl BoardStream {
    /// `is_typed` says whether a person is typing at a terminal.
    pub fn new(is_typed: bool) -> BoardStream {
        BoardStream { splitter: Splitter::new(is_typed), ..BoardStream::default() }
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        for &byte in bytes {
            let is_after_return = mem::replace(&mut self.is_after_return, byte == b'\r');
            match byte {
                b'\n' if is_after_return => {}
                b'\n' | b'\r' => self.end_line()?,
                _ if self.partial_line.len() == Board::LONGEST_TEXT => {
                    self.release_held()?;
                    return Err(Failure::LineTooLong(self.line_count + 1));
                }
                _ => self.partial_line.push(byte),
            }
        }
        Ok(())
    }

    /// Whether the lines that are held back may be boards whose sender waits for an answer. They are
    /// not if a line is half sent, or if boards of that many rows have been coming down a pipe.
    pub fn waits_for_pause(&self) -> bool {
        let Some(size) = self.held.first().and_then(size_if_row) else { return false };
        self.partial_line.is_empty()
            && (self.splitter.is_typed || !self.splitter.expects_rows_of(size))
    }

    /// Nothing more has come for a while.
    pub fn pause(&mut self) -> Result<(), Failure> {
        self.release_held()
    }

    pub fn end(&mut self) -> Result<(), Failure> {
        if !self.partial_line.is_empty() {
            self.end_line()?;
        }
        self.release_held()?;
        self.splitter.end()
    }

    /// What is ready to be passed on.
    pub fn take_found(&mut self) -> Vec<FoundAt> {
        mem::take(&mut self.splitter.found)
    }

    fn end_line(&mut self) -> Result<(), Failure> {
        self.line_count += 1;
        let text = decode_text(&mem::take(&mut self.partial_line));
        // A reply quotes every line with `>`, even the empty lines between boards.
        let line =
            Line { number: self.line_count, text: text.trim_start_matches(['>', ' ']).into() };

        let may_be_row = !self.held.is_empty() || self.splitter.may_start_rows();
        let size = if may_be_row { size_if_row(&line) } else { None };
        let Some(size) = size else {
            self.release_held()?;
            return self.splitter.push(line);
        };
        self.held.push(line);
        if self.held.len() > size.side() {
            self.release_held()?;
        }
        Ok(())
    }

    fn release_held(&mut self) -> Result<(), Failure> {
        let lines = mem::take(&mut self.held);
        if self.splitter.try_as_rows(&lines) {
            return Ok(());
        }
        lines.into_iter().try_for_each(|line| self.splitter.push(line))
    }
}

/// If the line is a whole board that could also be a row, the size of the board with such rows.
fn size_if_row(line: &Line) -> Option<Size> {
    Size::new(flat_size(&line.text)?.area())
}
