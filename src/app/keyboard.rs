//! Lets a key of a Russian, Ukrainian or Greek keyboard stand for the Latin key in its place.

use crate::player::KeyLayout;
use crate::term::Key;

/// Each row holds the letters of the same keys. Greek has `;` where Latin has `q`.
const LATIN: &str = "qwertyuiopasdfghjklzxcvbnm";
const RUSSIAN: &str = "йцукенгшщзфывапролдячсмить";
const UKRAINIAN: &str = "йцукенгшщзфівапролдячсмить";
const GREEK: &str = "\u{37e}ςερτυθιοπασδφγηξκλζχψωβνμ";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    Latin,
    Cyrillic,
    Greek,
}

#[derive(Default)]
pub struct Keyboard {
    /// The alphabet of the last letter typed. It reveals the keyboard layout, which decides what a
    /// punctuation mark means: a Greek keyboard has `;` on the `q` key.
    script: Option<Script>,
}

impl Keyboard {
    /// The key in lower case and in Latin letters.
    pub fn latin_key(&mut self, key: Key, layout: KeyLayout) -> Key {
        let Key::Char(typed) = key else { return key };
        let typed = typed.to_lowercase().next().unwrap_or(typed);
        if typed.is_ascii_alphabetic() {
            self.script = Some(Script::Latin);
            return Key::Char(typed);
        }
        let rows =
            [(RUSSIAN, Script::Cyrillic), (UKRAINIAN, Script::Cyrillic), (GREEK, Script::Greek)];
        for (row, script) in rows {
            if let Some((_, latin)) = row.chars().zip(LATIN.chars()).find(|(c, _)| *c == typed) {
                self.script = Some(script);
                return Key::Char(letter_in(layout, latin));
            }
        }
        // `;` counts as `q` only after Greek letters. On a Latin keyboard it is a likely typo for `l`.
        Key::Char(match (typed, self.script) {
            (';' | ':', Some(Script::Greek)) => letter_in(layout, 'q'),
            ('΅', _) => letter_in(layout, 'w'),
            (';', Some(Script::Cyrillic)) => '$',
            (',', Some(Script::Cyrillic)) => '?',
            _ => typed,
        })
    }
}

/// The letter that a layout has on the key where QWERTY has this one.
pub fn letter_in(layout: KeyLayout, qwerty: char) -> char {
    match (layout, qwerty) {
        (KeyLayout::Wasd, _) => qwerty,
        (KeyLayout::Zqsd, 'w') => 'z',
        (KeyLayout::Zqsd, 'z') => 'w',
        (KeyLayout::Zqsd, 'a') => 'q',
        (KeyLayout::Zqsd, 'q') => 'a',
        (KeyLayout::Zqsd, _) => qwerty,
    }
}
