//! Text that a player types, made safe to show.

use unicode_width::UnicodeWidthChar;

/// Whether a character is safe to print: not a control character, a line break or a text direction mark.
pub fn is_printable(c: char) -> bool {
    let reorders = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    !c.is_control() && !reorders
}

/// Printable text that fits the leaderboard's column.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    pub const COLUMNS: usize = 24;
    /// Combining marks take no columns, so they need a limit of their own.
    const MOST_CHARS: usize = 4 * Name::COLUMNS;

    pub fn anonymous() -> Name {
        Name::new("Player")
    }

    pub fn new(text: &str) -> Name {
        let mut name = Name::default();
        for c in text.trim().chars() {
            name.push(c);
        }
        name
    }

    /// Adds a character if it is printable and fits.
    pub fn push(&mut self, c: char) {
        let columns: usize = self.0.chars().chain([c]).filter_map(UnicodeWidthChar::width).sum();
        if is_printable(c) && columns <= Name::COLUMNS && self.0.chars().count() < Name::MOST_CHARS
        {
            self.0.push(c);
        }
    }

    pub fn pop(&mut self) {
        self.0.pop();
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
