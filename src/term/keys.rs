//! Bytes to keys. Curses' own decoder splits sequences that it doesn't know, and the `A` or `D`
//! at the end of one would read as a move.

use std::time::{Duration, Instant};

use crate::view::canvas::Point;

const ESC: u8 = 0x1b;
/// How long a lone Esc waits to see whether it starts a sequence.
const ESCAPE_WAIT: Duration = Duration::from_millis(25);
/// How long a started sequence waits for its end, which a slow link may delay.
const SEQUENCE_WAIT: Duration = Duration::from_millis(100);
/// No terminal sends more in one sequence.
const LONGEST_SEQUENCE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// Ctrl with a letter.
    Control(char),
    Enter,
    Escape,
    Backspace,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    Click(Point),
    /// A key that means nothing here.
    Other,
}

#[derive(Default)]
pub struct Decoder {
    /// The start of a sequence or character, and when to stop waiting for the rest.
    partial: Option<(Vec<u8>, Instant)>,
}

impl Decoder {
    pub fn deadline(&self) -> Option<Instant> {
        self.partial.as_ref().map(|(_, deadline)| *deadline)
    }

    pub fn feed(&mut self, more: &[u8], now: Instant) -> Vec<Key> {
        let (mut bytes, _) = self.partial.take().unwrap_or((Vec::new(), now));
        bytes.extend(more);
        let mut keys = Vec::new();
        let mut rest = &bytes[..];
        while let Some((key, length)) = decode(rest) {
            keys.extend(key);
            rest = &rest[length..];
        }
        if (1..LONGEST_SEQUENCE).contains(&rest.len()) {
            let wait = if is_escapes(rest) { ESCAPE_WAIT } else { SEQUENCE_WAIT };
            self.partial = Some((rest.into(), now + wait));
        }
        keys
    }

    /// Gives up on what has waited too long: Esc is a key, and anything else is dropped.
    pub fn expire(&mut self, now: Instant) -> Vec<Key> {
        match self.partial.take_if(|(_, deadline)| *deadline <= now) {
            Some((bytes, _)) if is_escapes(&bytes) => vec![Key::Escape; bytes.len()],
            _ => Vec::new(),
        }
    }
}

fn is_escapes(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == ESC)
}

/// A key, or none for a report that no finger made, and how many bytes it took.
type Decoded = (Option<Key>, usize);

/// None if more bytes are needed.
fn decode(bytes: &[u8]) -> Option<Decoded> {
    let key = |key, length| Some((Some(key), length));
    match *bytes {
        [] | [ESC] | [ESC, ESC] => None,
        // Some terminals send Alt with an arrow as Esc and the arrow.
        [ESC, ESC, b'[' | b'O', ..] => key(Key::Other, 1 + decode(&bytes[1..])?.1),
        [ESC, ESC, ..] => key(Key::Escape, 1),
        // The Linux console's F1 to F5.
        [ESC, b'[', b'[', ref rest @ ..] => rest.first().and(key(Key::Other, 4)),
        [ESC, b'[', b'M', ref rest @ ..] => {
            let [button, x, y] = rest.first_chunk()?.map(|byte| i32::from(byte) - 32);
            Some((click(button, x, y), 6))
        }
        [ESC, b'[' | b'O', ..] => control_sequence(bytes),
        [ESC, b']' | b'P' | b'X' | b'^' | b'_', ref rest @ ..] => {
            let end = rest.iter().position(|&byte| byte < b' ')?;
            // An Esc here starts the terminator, which is then dropped as a sequence of its own.
            Some((None, 2 + end + usize::from(rest[end] == 0x07)))
        }
        [ESC, b'\\', ..] => Some((None, 2)),
        [ESC, b'(' | b')' | b'#' | b'%', ref rest @ ..] => rest.first().and(Some((None, 3))),
        // Alt with a key.
        [ESC, ref rest @ ..] => key(Key::Other, 1 + decode(rest)?.1),
        [b'\r', b'\n', ..] => key(Key::Enter, 2),
        [b'\r' | b'\n', ..] => key(Key::Enter, 1),
        [0x08 | 0x7f, ..] => key(Key::Backspace, 1),
        [letter @ 1..=26, ..] => key(Key::Control((b'a' + letter - 1).into()), 1),
        [..b' ', ..] => key(Key::Other, 1),
        _ => character(&bytes[..bytes.len().min(4)]),
    }
}

fn character(bytes: &[u8]) -> Option<Decoded> {
    match bytes.utf8_chunks().next()?.valid().chars().next() {
        Some(c) => Some((Some(Key::Char(c)), c.len_utf8())),
        None => Some((Some(Key::Other), str::from_utf8(bytes).err()?.error_len()?)),
    }
}

/// `ESC [` or `ESC O`, then parameters, then a final byte.
fn control_sequence(bytes: &[u8]) -> Option<Decoded> {
    let body = &bytes[2..];
    // rxvt ends its shifted keys with `$`, which elsewhere is not a final byte.
    let digits = body.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let end = match body.get(digits) {
        Some(b'$') => digits,
        _ => body.iter().position(|byte| !(b' '..b'@').contains(byte))?,
    };
    let key = match (bytes[1], &body[..end], body[end]) {
        // Broken off by another key, which must not be lost.
        (_, _, ..b' ' | 0x7f..) => return Some((None, 2 + end)),
        (_, b"", b'A') => Some(Key::Up),
        (_, b"", b'B') => Some(Key::Down),
        (_, b"", b'C') => Some(Key::Right),
        (_, b"", b'D') => Some(Key::Left),
        (_, b"", b'H') | (_, b"1" | b"7", b'~') => Some(Key::Home),
        (_, b"", b'F') | (_, b"4" | b"8", b'~') => Some(Key::End),
        (b'O', b"", b'M') => Some(Key::Enter),
        (b'[', [b'<', numbers @ ..], b'M') => sgr_click(numbers),
        // Mouse releases and focus reports.
        (b'[', [b'<', ..], _) | (b'[', b"", b'I' | b'O') => None,
        _ => Some(Key::Other),
    };
    Some((key, 2 + end + 1))
}

fn sgr_click(numbers: &[u8]) -> Option<Key> {
    let mut numbers =
        str::from_utf8(numbers).ok()?.split(';').map(|n| n.parse::<u16>().ok().map(i32::from));
    click(numbers.next()??, numbers.next()??, numbers.next()??)
}

/// Terminals count from 1, and call the left button 0.
fn click(button: i32, x: i32, y: i32) -> Option<Key> {
    (button == 0).then_some(Key::Click(Point::new(x - 1, y - 1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sequence_means_the_same_wherever_it_is_split() {
        let bytes =
            "a\x1b[A\x1bOD\x1b[1;5D界\x1b[<0;7;9M\x1b[<0;7;9m\x1b[M !\"\x1b]11;rgb:a/d/a\x1b\\\x7f"
                .as_bytes();
        let (first, second) = (Key::Click(Point::new(6, 8)), Key::Click(Point::new(0, 1)));
        let expected = [
            Key::Char('a'),
            Key::Up,
            Key::Left,
            Key::Other,
            Key::Char('界'),
            first,
            second,
            Key::Backspace,
        ];
        for cut in 0..bytes.len() {
            let (mut decoder, now) = (Decoder::default(), Instant::now());
            let keys =
                [decoder.feed(&bytes[..cut], now), decoder.feed(&bytes[cut..], now)].concat();
            assert_eq!(keys, expected, "cut at {cut}");
        }
    }

    #[test]
    fn escape_alone_acts_within_50_ms() {
        let (mut decoder, now) = (Decoder::default(), Instant::now());
        assert_eq!(decoder.feed(&[ESC], now), []);
        let deadline = decoder.deadline().unwrap();
        assert!(deadline < now + Duration::from_millis(50));
        assert_eq!(decoder.expire(now), []);
        assert_eq!(decoder.expire(deadline), [Key::Escape]);
    }

    #[test]
    fn an_unfinished_sequence_is_dropped_and_spares_the_next_key() {
        for start in [&b"\x1b["[..], b"\x1b[1;", b"\x1b]title", b"\xe7\x95"] {
            let (mut decoder, now) = (Decoder::default(), Instant::now());
            assert_eq!(decoder.feed(start, now), []);
            assert_eq!(decoder.expire(now + SEQUENCE_WAIT), []);
            assert_eq!(decoder.feed(b"a", now + SEQUENCE_WAIT), [Key::Char('a')]);
        }
    }

    #[test]
    fn any_bytes_leave_the_decoder_ready_for_the_next_key() {
        use proptest::prelude::*;
        let byte = prop_oneof![any::<u8>(), Just(ESC), prop::sample::select(&b"[O<M;1$]"[..])];
        crate::testing::for_all(prop::collection::vec(byte, 0..40), |bytes| {
            let (mut decoder, now) = (Decoder::default(), Instant::now());
            decoder.feed(&bytes, now);
            decoder.expire(now + SEQUENCE_WAIT);
            assert_eq!(decoder.feed(b"w", now), [Key::Char('w')]);
        });
    }
}
