//! Finds the boards in an argument, a file or standard input. The library reads each one.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use curses_2048::rules::{Board, NotationError};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::board_forms::{note_on_form, read_board};
use super::board_splitter::{Found, FoundAt};
use super::board_stream::BoardStream;
use super::{Failure, complain};
use crate::store::decode_text;

/// The file name that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

/// A line of 9 or 16 values may be a board, or the first row of a larger one. It is taken for a board
/// if nothing follows it for this long.
const PAUSE_AFTER_BOARD: Duration = Duration::from_millis(250);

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
    match read_one_board(text) {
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
    read_one_board(&decode_text(&bytes))
        .map_err(|cause| Failure::BadBoardInFile(name.into(), cause))
}

fn read_one_board(text: &str) -> Result<Board, NotationError> {
    let board = read_board(text)?;
    if let Some(note) = note_on_form(text) {
        complain(note);
    }
    Ok(board)
}

/// Passes on each board as soon as it is certain where that board ends. The size limit is for each
/// board, so the stream may be of any length.
fn each_board_in_stream(
    input: impl Read + IsTerminal + Send + 'static,
    mut answer: impl FnMut(FoundAt) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut stream = BoardStream::new(input.is_terminal());
    let pieces = spawn_reader(input).map_err(Failure::Start)?;
    loop {
        let piece = if stream.waits_for_pause() {
            pieces.recv_timeout(PAUSE_AFTER_BOARD)
        } else {
            pieces.recv().map_err(RecvTimeoutError::from)
        };
        let has_ended = matches!(piece, Err(RecvTimeoutError::Disconnected));
        let result = match piece {
            Ok(bytes) => stream.push(&bytes.map_err(Failure::Input)?),
            Err(RecvTimeoutError::Timeout) => stream.pause(),
            Err(RecvTimeoutError::Disconnected) => stream.end(),
        };
        stream.take_found().into_iter().try_for_each(&mut answer)?;
        if has_ended || result.is_err() {
            return result;
        }
    }
}

/// Reads on a thread, so that a pause in the input can be noticed. The pieces are UTF-8.
fn spawn_reader(input: impl Read + Send + 'static) -> io::Result<Receiver<io::Result<Vec<u8>>>> {
    let (sender, pieces) = mpsc::sync_channel(1);
    thread::Builder::new().spawn(move || {
        let mut input = BufReader::new(DecodeReaderBytesBuilder::new().build(input));
        loop {
            let piece = input.fill_buf().map(Vec::from);
            let length = piece.as_ref().map_or(0, Vec::len);
            input.consume(length);
            let has_ended = piece.is_ok() && length == 0;
            if has_ended || sender.send(piece).is_err() {
                return;
            }
        }
    })?;
    Ok(pieces)
}
