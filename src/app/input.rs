//! The C program's way of typing a command, and the habit that it leaves behind.

use std::time::{Duration, Instant};

use crate::term::Key;

/// A word, then Enter or a space, as `scanf` reads it. Only its first letter counts.
#[derive(Clone, Copy, Default)]
pub struct Word(Option<char>);

impl Word {
    /// The command that this key completes, if any.
    pub fn push(&mut self, key: Key) -> Option<Key> {
        match key {
            Key::Enter | Key::Char(' ') | Key::Tab | Key::Control('k' | 'l') => {
                self.0.take().map(Key::Char)
            }
            Key::Char(letter) => {
                self.0.get_or_insert(letter);
                None
            }
            _ => None,
        }
    }
}

/// What a key does, which decides what an Enter after it is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    /// Moves the tiles. Enter does nothing there, so only habit would type it.
    Move,
    /// An Enter is part of the command if it comes at once, or by habit.
    Command,
    /// Leaves a page for the menu, where Enter is wanted unless it comes by habit.
    Back,
    /// Moves a menu's choice, and Enter takes that choice.
    Selection,
}

/// Someone used to the C program types Enter after each letter. This drops that Enter, and lets
/// through one that was meant.
#[derive(Default)]
pub struct EnterFilter {
    /// The last key, if it was a letter that acted, and when it came.
    letter: Option<(KeyKind, Instant)>,
    /// The last move was followed by Enter.
    has_habit: bool,
}

impl EnterFilter {
    const AT_ONCE: Duration = Duration::from_millis(250);

    pub fn after_letter(&mut self, kind: KeyKind, now: Instant) {
        self.letter = Some((kind, now));
    }

    /// Must see every key.
    pub fn drops(&mut self, key: Key, now: Instant) -> bool {
        let Some((kind, typed_at)) = self.letter.take() else { return false };
        let is_enter = key == Key::Enter;
        if kind == KeyKind::Move {
            self.has_habit = is_enter;
        }
        match kind {
            KeyKind::Move | KeyKind::Back => is_enter && self.has_habit,
            KeyKind::Command => is_enter && (self.has_habit || now < typed_at + Self::AT_ONCE),
            KeyKind::Selection => false,
        }
    }
}
