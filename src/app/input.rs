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
            (
                InputStyle::Words,
                Key::Enter | Key::Char(' ') | Key::Tab | Key::Control('k' | 'l'),
            ) => self.0.take().map(Key::Char),
            (InputStyle::Words, Key::Char(letter)) => {
                if self.0.is_none() {
                    self.0 = Some(letter);
                }
                None
            }
            (InputStyle::Words, _) => None,
        }
    }
}

/// What an Enter after a letter is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnterAfter {
    /// The letter moved the tiles. Enter does nothing there, so it shows a habit from the C program.
    ShowsHabit,
    /// The letter was a command. An Enter is part of it if it comes at once, or by habit.
    MayBeHabit,
    /// The letter moved a menu's choice, and Enter takes that choice.
    IsMeant,
}

/// Someone used to the C program types Enter after each letter. This drops that Enter, and lets
/// through one that was meant.
#[derive(Default)]
pub struct EnterGuard {
    /// The last key, if it was a letter that acted, and when it came.
    letter: Option<(EnterAfter, Instant)>,
    /// The last move was followed by Enter.
    has_habit: bool,
}

impl EnterGuard {
    const AT_ONCE: Duration = Duration::from_millis(250);

    pub fn after_letter(&mut self, enter_after: EnterAfter, now: Instant) {
        self.letter = Some((enter_after, now));
    }

    /// Must see every key.
    pub fn drops(&mut self, key: Key, now: Instant) -> bool {
        let Some((enter_after, typed_at)) = self.letter.take() else { return false };
        let is_enter = key == Key::Enter;
        let is_dropped = is_enter && (self.has_habit || now < typed_at + EnterGuard::AT_ONCE);
        match enter_after {
            EnterAfter::ShowsHabit => self.has_habit = is_enter,
            EnterAfter::MayBeHabit => {}
            EnterAfter::IsMeant => return false,
        }
        is_dropped
    }
}
