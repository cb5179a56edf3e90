//! The two ways of typing a command, and the habit that one of them leaves behind.

use std::time::{Duration, Instant};

use crate::term::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputStyle {
    AtOnce,
    /// A word, then Enter or a space, as `scanf` reads it. Only its first letter counts.
    Words,
}

/// The first letter of the word being typed.
#[derive(Clone, Copy, Default)]
pub struct Word(Option<char>);

impl Word {
    /// The command that this key completes, if any.
    pub fn command(&mut self, style: InputStyle, key: Key) -> Option<Key> {
        match (style, key) {
            (InputStyle::AtOnce, _) => Some(key),
            (InputStyle::Words, Key::Enter | Key::Char(' ') | Key::Control('i' | 'k' | 'l')) => {
                self.0.take().map(Key::Char)
            }
            (InputStyle::Words, Key::Char(letter)) => {
                self.0.get_or_insert(letter);
                None
            }
            (InputStyle::Words, _) => None,
        }
    }
}

/// Someone used to the C program types Enter after each letter. This drops that Enter, and lets
/// through one that was meant.
#[derive(Default)]
pub struct EnterGuard {
    /// When the last key was typed, if it was a letter that acted at once.
    letter_at: Option<Instant>,
    /// The last such letter was followed by Enter, so the next one will be too, however slowly.
    has_habit: bool,
}

impl EnterGuard {
    const SAME_BREATH: Duration = Duration::from_secs(1);

    pub fn after_command(&mut self, key: Key, style: InputStyle, now: Instant) {
        if let (Key::Char(_), InputStyle::AtOnce) = (key, style) {
            self.letter_at = Some(now);
        }
    }

    pub fn swallows(&mut self, key: Key, now: Instant) -> bool {
        let Some(letter_at) = self.letter_at.take() else { return false };
        self.has_habit =
            key == Key::Enter && (self.has_habit || now < letter_at + EnterGuard::SAME_BREATH);
        self.has_habit
    }
}
