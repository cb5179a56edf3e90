//! The C program needs Enter after each command. `Word` reads commands that way, and `EnterFilter` drops the
//! Enter that its players type out of habit where none is needed.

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
    /// Moves the tiles. An Enter after a move shows that the player types Enter out of habit.
    Move,
    /// Any other command.
    Command,
    /// Goes back to the menu. An Enter after it is dropped only if the player is known to have the habit.
    Back,
    /// Moves the highlight in a menu. An Enter after it selects that item, so it is never dropped.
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
    /// A letter that was bound to an action, and when it was typed.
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

    /// Call when a key had no action on its screen. If it was a late Enter after a move, it must have been
    /// typed out of habit. (A late Enter that has an action, such as finishing a lost game, shows nothing.)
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
