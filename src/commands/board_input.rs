//! Opens the file or standard input that an argument names, or takes the argument itself as a board.

use std::fs::{self, File};
use std::io::{self, BufReader, IsTerminal, Read, Write};
use std::mem;
use std::os::fd::AsFd;

use curses_2048::rules::{Board, NotationError, Size};
use encoding_rs_io::DecodeReaderBytesBuilder;
use nix::sys::select::{FdSet, select};
use nix::sys::time::TimeVal;

use super::board_forms::{note_on_form, read_board};
use super::board_reader::{BoardReader, Found, FoundAt};
use super::{Failure, complain};
use crate::store::decode_text;

/// The file name that stands for standard input.
pub const STANDARD_INPUT: &str = "-";
pub const EXAMPLE: &str = "2 2 4 0 / 0 0 0 0 / 0 4 0 0 / 0 0 0 8";

enum Input {
    File(File),
    Board(Box<Board>),
}

fn open(argument: &str) -> Result<Input, Failure> {
    if is_standard_input(argument) {
        let descriptor = io::stdin().as_fd().try_clone_to_owned().map_err(Failure::Start)?;
        return Ok(Input::File(descriptor.into()));
    }
    let error = match File::open(argument) {
        Ok(file) => return Ok(Input::File(file)),
        Err(error) => error,
    };
    let is_file_name = fs::metadata(argument).is_ok()
        || (looks_like_file_name(argument) && error.raw_os_error() != Some(libc::ENAMETOOLONG));
    match read_one_board(argument) {
        Ok(board) => Ok(Input::Board(Box::new(board))),
        Err(_) if is_file_name => Err(Failure::NoBoardOrFile(argument.into(), error)),
        Err(cause) => Err(Failure::BadBoard(cause)),
    }
}

/// Reads the argument of `--board`. Its whole input must be a single board.
pub fn one_board_in(argument: &str) -> Result<Board, Failure> {
    let file = match open(argument)? {
        Input::Board(board) => return Ok(*board),
        Input::File(file) => file,
    };
    let mut bytes = Vec::new();
    // One byte beyond the limit is enough to show that the file is too long.
    let read = file.take(Board::LONGEST_TEXT as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| Failure::NoBoardOrFile(argument.into(), error))?;
    if is_standard_input(argument) {
        take_keys_from_terminal();
    }
    let text = decode_text(&bytes);
    if text.contains('\0') {
        return Err(Failure::NotText);
    }
    let is_too_long = bytes.len() > Board::LONGEST_TEXT;
    let reading = if is_too_long { Err(NotationError::TooLong) } else { read_one_board(&text) };
    reading.map_err(|cause| Failure::BadBoardInFile(argument.into(), cause))
}

/// Calls `answer` for each board as soon as it has been read. Only a single board's length is limited, not
/// the input's. `size` is the value of `--size`.
pub fn each_board_in(
    argument: &str,
    size: Option<Size>,
    mut answer: impl FnMut(FoundAt) -> io::Result<()>,
) -> Result<(), Failure> {
    let file = match open(argument)? {
        Input::Board(board) => return Ok(answer((1, Found::Board(board)))?),
        Input::File(file) => file,
    };
    let is_terminal = file.is_terminal();
    if is_terminal {
        let _ = writeln!(io::stderr(), "Type a board, such as {EXAMPLE}. Ctrl-D quits.");
    }
    let mut reader = BoardReader::new(size, is_terminal);
    let mut line = Vec::new();
    let mut previous = 0;
    // `BufRead::lines` is not used, because it has no limit and doesn't end a line at a lone CR.
    for byte in BufReader::new(DecodeReaderBytesBuilder::new().build(&file)).bytes() {
        let byte = byte.map_err(|error| Failure::NoBoardOrFile(argument.into(), error))?;
        match (mem::replace(&mut previous, byte), byte) {
            (_, 0) => return Err(Failure::NotText),
            (b'\r', b'\n') => {}
            (_, b'\r' | b'\n') => {
                reader.push(&decode_text(&mem::take(&mut line)))?;
                // If no more input is ready, the sender may be waiting for an answer. So answer now, even if
                // later lines could show that these boards were rows of a larger one.
                let found = if has_more(&file) {
                    reader.take_certain()
                } else {
                    mem::take(&mut reader.found)
                };
                found.into_iter().try_for_each(&mut answer)?;
            }
            _ if line.len() == Board::LONGEST_TEXT => return Err(reader.too_long()),
            _ => line.push(byte),
        }
    }
    reader.push(&decode_text(&line))?;
    reader.end()?;
    Ok(reader.found.drain(..).try_for_each(answer)?)
}

/// Whether the next read will end at once, with more bytes or with the end of the input.
fn has_more(file: &File) -> bool {
    let mut ready = FdSet::new();
    ready.insert(file.as_fd());
    select(None, &mut ready, None, None, &mut TimeVal::new(0, 0)) == Ok(1)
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

fn read_one_board(text: &str) -> Result<Board, NotationError> {
    let board = read_board(text)?;
    if let Some(note) = note_on_form(text) {
        complain(note);
    }
    Ok(board)
}
