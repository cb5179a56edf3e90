//! Turns input bytes into keys and pastes. If only part of a key has come, it waits for the rest.

use std::mem;
use std::time::{Duration, Instant};

use super::TerminalEvent;
use super::keys::{ESC, Key, Token, first_token};
use crate::mode::Mode;

/// How long a lone Esc waits to see whether it starts a sequence, unless ESCDELAY says otherwise.
pub const ESCAPE_WAIT: Duration = Duration::from_millis(100);
/// How long `ESC [`, `ESC O` or half a character waits for its end.
const SEQUENCE_WAIT: Duration = Duration::from_secs(1);
/// How long an unfinished paste waits for more text. Typed keys don't restart the wait, or a paste whose end
/// marker was lost would swallow every key.
const PASTE_WAIT: Duration = Duration::from_millis(400);
/// More bytes than this in one read must be pasted, since nobody types so fast.
const MORE_THAN_TYPED: usize = 16;
/// An unfinished escape sequence longer than this is garbage, and is dropped.
const LONGEST_SEQUENCE: usize = 4096;
const LONGEST_PASTE: usize = 100_000;
const PASTE_END: &[u8] = b"\x1b[201~";

/// What the decoder is in the middle of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Keys,
    /// The bytes that are waiting are pasted text.
    Paste,
    /// The end of an escape sequence that had timed out. It is discarded, so that it can't act as a key.
    LateTail,
}

pub struct Decoder {
    mode: Mode,
    escape_wait: Duration,
    reading: Reading,
    waiting: Vec<u8>,
    deadline: Option<Instant>,
    /// The start of an escape sequence that timed out, and the time when it did.
    given_up: Option<(Vec<u8>, Instant)>,
}

impl Decoder {
    pub fn new(mode: Mode, escape_wait: Duration) -> Decoder {
        let reading = Reading::Keys;
        let waiting = Vec::new();
        Decoder { mode, escape_wait, reading, waiting, deadline: None, given_up: None }
    }

    /// When to call [`Decoder::expire`].
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    pub fn feed(&mut self, more: &[u8], now: Instant) -> Vec<TerminalEvent> {
        let given_up = self.given_up.take();
        if let Some((start, _)) = given_up.filter(|(start, at)| is_tail_of(start, more, now - *at))
        {
            (self.waiting, self.reading) = (start, Reading::LateTail);
        }
        let was_paste = self.reading == Reading::Paste;
        self.waiting.extend(more);
        let mut events = Vec::new();
        let mut used = 0;
        loop {
            let rest = &self.waiting[used..];
            if self.reading == Reading::Paste {
                let end = rest.windows(PASTE_END.len()).position(|bytes| bytes == PASTE_END);
                let Some(end) = end else { break };
                events.push(paste(&rest[..end]));
                used += end + PASTE_END.len();
                self.reading = Reading::Keys;
                continue;
            }
            let Some((token, length)) = first_token(rest) else { break };
            used += length;
            let is_late = self.reading == Reading::LateTail;
            self.reading = Reading::Keys;
            match token {
                Token::PasteStart if self.mode == Mode::Default => {
                    self.reading = Reading::Paste;
                }
                Token::Key(key) if !is_late => events.push(TerminalEvent::Key(key)),
                Token::Key(_) | Token::PasteStart | Token::Report => {}
            }
        }
        self.waiting.drain(..used);
        self.drop_excess();
        let is_typed_into_paste = was_paste && events.is_empty() && more.len() < MORE_THAN_TYPED;
        if !is_typed_into_paste {
            self.deadline = self.timeout().map(|wait| now + wait);
        }
        events
    }

    /// Handles unfinished input once its deadline passes. A lone Esc becomes a key, a paste ends, and half an
    /// escape sequence is dropped.
    pub fn expire(&mut self, now: Instant) -> Vec<TerminalEvent> {
        if self.deadline.is_none_or(|deadline| now < deadline) {
            return Vec::new();
        }
        self.deadline = None;
        let bytes = mem::take(&mut self.waiting);
        let was_paste = self.reading == Reading::Paste;
        self.reading = Reading::Keys;
        if was_paste {
            return vec![paste(&bytes)];
        }
        if bytes.iter().all(|&byte| byte == ESC) {
            self.given_up = Some((vec![ESC], now));
            return vec![TerminalEvent::Key(Key::Escape); bytes.len()];
        }
        if let [ESC, b'[' | b'O', ..] = bytes[..] {
            self.given_up = Some((bytes, now));
        }
        Vec::new()
    }

    fn timeout(&self) -> Option<Duration> {
        match self.waiting[..] {
            _ if self.reading == Reading::Paste => Some(PASTE_WAIT),
            [] => None,
            [ESC, b'[' | b'O', ..] | [ESC, ESC, b'[' | b'O', ..] => Some(SEQUENCE_WAIT),
            [ESC, ..] => Some(self.escape_wait),
            _ => Some(SEQUENCE_WAIT),
        }
    }

    fn drop_excess(&mut self) {
        if self.reading != Reading::Paste {
            if self.waiting.len() > LONGEST_SEQUENCE {
                self.waiting.clear();
            }
        } else if self.waiting.len() > LONGEST_PASTE + PASTE_END.len() {
            // The last bytes stay, since they may be the start of the end marker.
            self.waiting.drain(LONGEST_PASTE..self.waiting.len() - PASTE_END.len());
        }
    }
}

/// A paste that is too long is cut and gets an ellipsis, so that it is not played as a list of moves.
fn paste(bytes: &[u8]) -> TerminalEvent {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_PASTE)]).into_owned();
    TerminalEvent::Paste(if bytes.len() > LONGEST_PASTE { text + "…" } else { text })
}

/// Whether `more` looks like the end of a sequence rather than a key of its own. After `ESC [`, an
/// `A` does, and an `a` or a lone digit doesn't.
fn is_tail_of(start: &[u8], more: &[u8], delay: Duration) -> bool {
    if start == [ESC] {
        return matches!(more.first(), Some(b'[' | b'O')) && delay < SEQUENCE_WAIT;
    }
    let last = more.iter().find(|&&byte| !byte.is_ascii_digit() && byte != b';');
    last.is_some_and(|last| b"ABCDFH~".contains(last))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::view::canvas::Point;

    /// Decodes pieces of input, each sent after its pause in milliseconds, and then lets any wait time out.
    fn decode(pieces: &[(u64, &[u8])]) -> Vec<TerminalEvent> {
        let mut decoder = Decoder::new(Mode::Default, ESCAPE_WAIT);
        let mut now = Instant::now();
        let mut events = Vec::new();
        for &(pause, bytes) in pieces {
            now += Duration::from_millis(pause);
            events.extend(decoder.expire(now));
            events.extend(decoder.feed(bytes, now));
        }
        events.extend(decoder.expire(now + SEQUENCE_WAIT));
        events
    }

    fn keys(keys: &[Key]) -> Vec<TerminalEvent> {
        keys.iter().copied().map(TerminalEvent::Key).collect()
    }

    #[test]
    fn input_means_the_same_wherever_a_pause_of_60_ms_splits_it() {
        let bytes = "a\x1b[A\x1bOD\x1b[1;5D界\x1b[<0;7;9M\x1b[<0;7;9m\x1b[M#!\"\
                     \x1b]11;rgb:a/d/a\x1b\\\x7f\x1bOx\x1b[200~q\r\x1b[A\x1b[201~"
            .as_bytes();
        let mut expected = keys(&[Key::Char('a'), Key::Up, Key::Left, Key::Other, Key::Char('界')]);
        expected.extend(keys(&[Key::Click(Point::new(6, 8)), Key::Click(Point::new(0, 1))]));
        expected.extend(keys(&[Key::Backspace, Key::Char('8')]));
        expected.push(TerminalEvent::Paste("q\r\x1b[A".into()));
        for cut in 0..bytes.len() {
            assert_eq!(
                decode(&[(0, &bytes[..cut]), (60, &bytes[cut..])]),
                expected,
                "cut at {cut}"
            );
        }
    }

    #[test]
    fn a_started_arrow_waits_a_second_and_a_later_tail_is_no_command() {
        assert_eq!(decode(&[(0, b"\x1b"), (99, b"["), (999, b"A")]), keys(&[Key::Up]));
        assert_eq!(decode(&[(0, b"\x1bO"), (5000, b"Aw")]), keys(&[Key::Char('w')]));
        assert_eq!(decode(&[(0, b"\x1b[1"), (5000, b";5D")]), []);
        assert_eq!(decode(&[(0, b"\x1b"), (100, b"["), (100, b"D")]), keys(&[Key::Escape]));
    }

    #[test]
    fn an_unfinished_sequence_spares_the_next_key() {
        for start in [&b"\x1b["[..], b"\x1b[1;", b"\x1b]title", b"\xe7\x95"] {
            for key in ['a', '8'] {
                let events = decode(&[(0, start), (1000, &[key as u8])]);
                assert_eq!(events, keys(&[Key::Char(key)]));
            }
        }
    }

    #[test]
    fn typing_does_not_keep_open_a_paste_that_never_ends() {
        let mut pieces = vec![(0, &b"\x1b[200~text"[..])];
        pieces.extend([(150, &b"a"[..]); 5]);
        let mut expected = vec![TerminalEvent::Paste("textaa".into())];
        expected.extend(keys(&[Key::Char('a'); 3]));
        assert_eq!(decode(&pieces), expected);
    }

    #[test]
    fn a_huge_paste_is_cut_and_still_ends_at_its_marker() {
        let half = b"w".repeat(LONGEST_PASTE);
        let events =
            decode(&[(0, b"\x1b[200~"), (0, &half), (0, &half), (0, b"\x1b[2"), (0, b"01~a")]);
        let cut = TerminalEvent::Paste("w".repeat(LONGEST_PASTE) + "…");
        assert_eq!(events, [cut, TerminalEvent::Key(Key::Char('a'))]);
    }

    #[test]
    fn any_bytes_leave_the_decoder_ready_for_the_next_key() {
        let byte = prop_oneof![any::<u8>(), Just(ESC), prop::sample::select(&b"[O<M;1$20~"[..])];
        crate::testing::for_all(prop::collection::vec(byte, 0..40), |bytes| {
            let events = decode(&[(0, &bytes), (1000, b"w")]);
            assert_eq!(events.last(), Some(&TerminalEvent::Key(Key::Char('w'))));
        });
    }
}
