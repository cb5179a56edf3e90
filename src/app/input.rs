//! The C program's way of typing a command, and the habit that it leaves behind.

use std::mem;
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

/// What a key does. This decides whether an Enter just after it is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    /// Moves the tiles. What follows a move shows whether the player has the habit.
    Move,
    /// Any other command.
    Command,
    /// Leaves a page for the menu, where even a quick Enter is usually meant.
    Back,
    /// Moves a menu's choice, and Enter takes that choice.
    Selection,
}

/// Someone used to the C program types Enter after each letter. This drops that Enter, and lets
/// through one that was meant.
#[derive(Default)]
pub struct EnterFilter {
    last_key: LastKey,
    /// Whether the player typed a needless Enter after their latest move.
    has_habit: bool,
}

#[derive(Clone, Copy, Default)]
enum LastKey {
    /// A letter that acted, and when it came.
    Letter(KeyKind, Instant),
    /// An Enter that came late after a move, and was let through.
    LateEnter,
    #[default]
    Other,
}

impl EnterFilter {
    const AT_ONCE: Duration = Duration::from_millis(250);

    pub fn after_letter(&mut self, kind: KeyKind, now: Instant) {
        self.last_key = LastKey::Letter(kind, now);
    }

    /// The last key meant nothing on its screen. A late Enter that means nothing comes from habit,
    /// unlike one that finishes a lost game.
    pub fn after_unused_key(&mut self) {
        if let LastKey::LateEnter = self.last_key {
            self.has_habit = true;
        }
    }

    /// Whether this key is a habitual Enter. The filter must be asked about every key.
    pub fn drops(&mut self, key: Key, now: Instant) -> bool {
        let LastKey::Letter(kind, typed_at) = mem::take(&mut self.last_key) else { return false };
        let is_enter = key == Key::Enter;
        let is_at_once = now < typed_at + Self::AT_ONCE;
        let is_dropped = match kind {
            KeyKind::Move | KeyKind::Command => is_enter && (self.has_habit || is_at_once),
            KeyKind::Back => is_enter && self.has_habit,
            KeyKind::Selection => false,
        };
        if kind == KeyKind::Move {
            self.has_habit = is_dropped;
            if is_enter && !is_dropped {
                self.last_key = LastKey::LateEnter;
            }
        }
        is_dropped
    }
}
