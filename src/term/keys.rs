//! Parses bytes into keys. Curses' own decoder is not used, because it splits escape sequences that it
//! doesn't know, and the `A` or `D` at the end of one would be read as a move.

use crate::view::canvas::Point;

pub const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// Ctrl with a letter.
    Control(char),
    Enter,
    Escape,
    Backspace,
    Tab,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Click(Point),
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Key(Key),
    PasteStart,
    /// Something that the terminal sent by itself, such as a change of focus.
    Report,
}

/// The first token and its length in bytes. None if more bytes are needed.
pub fn first_token(bytes: &[u8]) -> Option<(Token, usize)> {
    let key = |key, length| Some((Token::Key(key), length));
    match *bytes {
        [] | [ESC] | [ESC, ESC] => None,
        // Some terminals send Alt with an arrow as Esc and the arrow.
        [ESC, ESC, b'[' | b'O', ..] => alt_with(&bytes[1..]),
        [ESC, ESC, ..] => key(Key::Escape, 1),
        // The Linux console's F1 to F5.
        [ESC, b'[', b'['] => None,
        [ESC, b'[', b'[', ..] => key(Key::Other, 4),
        // The old form of a mouse report has three bytes, each 32 more than its number.
        [ESC, b'[', b'M', ref rest @ ..] => {
            let [button, x, y] = rest.first_chunk()?.map(|byte| i32::from(byte) - 32);
            // In this old form, 3 is the release of any button.
            Some((click(button == 3, x, y), 6))
        }
        [ESC, b'[' | b'O', ..] => control_sequence(bytes),
        // A string from the terminal ends at a bell, or at `ESC \`, which is the next token.
        [ESC, b']' | b'P' | b'X' | b'^' | b'_', ref rest @ ..] => {
            let end = rest.iter().position(|&byte| byte < b' ')?;
            Some((Token::Report, 2 + end + usize::from(rest[end] == BELL)))
        }
        [ESC, b'\\', ..] => Some((Token::Report, 2)),
        [ESC, b'(' | b')' | b'#' | b'%'] => None,
        [ESC, b'(' | b')' | b'#' | b'%', ..] => Some((Token::Report, 3)),
        [ESC, ..] => alt_with(&bytes[1..]),
        [b'\r', b'\n', ..] => key(Key::Enter, 2),
        [b'\r' | b'\n', ..] => key(Key::Enter, 1),
        [b'\t', ..] => key(Key::Tab, 1),
        [0x08 | 0x7f, ..] => key(Key::Backspace, 1),
        [letter @ 1..=26, ..] => key(Key::Control((b'a' + letter - 1).into()), 1),
        [..b' ', ..] => key(Key::Other, 1),
        _ => character(&bytes[..bytes.len().min(4)]),
    }
}

fn alt_with(rest: &[u8]) -> Option<(Token, usize)> {
    match first_token(rest)? {
        // Esc, then a paste. If the paste's start marker were consumed here, its text would be read as keys.
        (Token::PasteStart, _) => Some((Token::Key(Key::Escape), 1)),
        (_, length) => Some((Token::Key(Key::Other), 1 + length)),
    }
}

fn character(bytes: &[u8]) -> Option<(Token, usize)> {
    let valid = bytes.utf8_chunks().next()?.valid();
    if let Some(c) = valid.chars().next() {
        return Some((Token::Key(Key::Char(c)), c.len_utf8()));
    }
    // `error_len` is None if the character is only unfinished, and then more bytes are needed.
    let bad_bytes = std::str::from_utf8(bytes).err()?.error_len()?;
    Some((Token::Key(Key::Other), bad_bytes))
}

/// `ESC [` or `ESC O`, then parameters, then a final byte.
fn control_sequence(bytes: &[u8]) -> Option<(Token, usize)> {
    let body = &bytes[2..];
    // rxvt ends its shifted keys with `$`, which elsewhere is not a final byte.
    let digits = body.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let end = match body.get(digits) {
        Some(b'$') => digits,
        _ => body.iter().position(|byte| !(b' '..b'@').contains(byte))?,
    };
    let token = match (bytes[1], &body[..end], body[end]) {
        // Another key interrupted the sequence. Drop the sequence, and leave that key for the next token.
        (_, _, ..b' ' | 0x7f..) => return Some((Token::Report, 2 + end)),
        (_, b"", b'A') => Token::Key(Key::Up),
        (_, b"", b'B') => Token::Key(Key::Down),
        (_, b"", b'C') => Token::Key(Key::Right),
        (_, b"", b'D') => Token::Key(Key::Left),
        (_, b"", b'H') | (_, b"1" | b"7", b'~') => Token::Key(Key::Home),
        (_, b"", b'F') | (_, b"4" | b"8", b'~') => Token::Key(Key::End),
        (_, b"5", b'~') => Token::Key(Key::PageUp),
        (_, b"6", b'~') => Token::Key(Key::PageDown),
        (_, b"200", b'~') => Token::PasteStart,
        // A number pad that another program left in its application mode.
        (b'O', b"", b'M') => Token::Key(Key::Enter),
        (b'O', b"", digit @ b'p'..=b'y') => Token::Key(Key::Char((digit - b'p' + b'0').into())),
        (b'[', [b'<', numbers @ ..], b'm') => mouse_report(numbers).unwrap_or(Token::Report),
        // A mouse button's press, a change of focus, and the end of a paste.
        (b'[', [b'<', ..], _) | (b'[', b"", b'I' | b'O') | (_, b"201", b'~') => Token::Report,
        _ => Token::Key(Key::Other),
    };
    Some((token, 2 + end + 1))
}

/// Parses `BUTTON;COLUMN;ROW`, which a terminal sends when a mouse button is released. 0 is the left button.
fn mouse_report(text: &[u8]) -> Option<Token> {
    let mut numbers = Vec::new();
    for word in std::str::from_utf8(text).ok()?.split(';') {
        numbers.push(i32::from(word.parse::<u16>().ok()?));
    }
    let [button, x, y] = numbers[..] else { return None };
    Some(click(button == 0, x, y))
}

/// A click counts when the button is released. If Quit acted on the press, the release would be sent to the
/// shell as garbage. Terminals count rows and columns from 1.
fn click(is_click: bool, x: i32, y: i32) -> Token {
    if is_click { Token::Key(Key::Click(Point::new(x - 1, y - 1))) } else { Token::Report }
}
