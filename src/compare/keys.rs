//! Keys as the bytes that a terminal sends, and as a person names them.

use std::str::FromStr;

use curses_2048::rules::Direction;

use super::pty::{DOWN, ENTER, ESC, LEFT, RIGHT, UP};

/// Each key's name and bytes. An arrow's bytes start with Esc, so the arrows must be matched first.
const NAMES: [(&str, &str); 8] = [
    ("Up", UP),
    ("Down", DOWN),
    ("Left", LEFT),
    ("Right", RIGHT),
    ("Enter", ENTER),
    ("Space", " "),
    ("Tab", "\t"),
    ("Esc", ESC),
];

/// The name of some typed bytes, such as `a+Enter` for "a\r".
pub fn name_of(mut keys: &str) -> String {
    let mut names: Vec<String> = Vec::new();
    let mut is_in_word = false;
    while let Some(c) = keys.chars().next() {
        let named = NAMES.iter().find(|(_, bytes)| keys.starts_with(bytes));
        match (named, names.last_mut()) {
            (Some((name, _)), _) => names.push(name.to_string()),
            (None, Some(word)) if is_in_word => word.push(c),
            (None, _) => names.push(c.into()),
        }
        is_in_word = named.is_none();
        keys = &keys[named.map_or(c.len_utf8(), |(_, bytes)| bytes.len())..];
    }
    names.join("+")
}

/// Reads keys as [`name_of`] writes them, split by spaces or commas.
pub fn parse_keys(text: &str) -> Vec<String> {
    let bytes_of = |word: &str| {
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        named.map_or(word, |(_, bytes)| bytes).to_owned()
    };
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(|word| word.split('+').map(bytes_of).collect()).collect()
}

/// What to type for up, left, down and right.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveKeys([String; 4]);

#[derive(Debug, thiserror::Error)]
#[error(
    "give four keys, for up, left, down and right: such as wasd, or 'w+Enter a+Enter s+Enter d+Enter'"
)]
pub struct NotFourKeys;

impl FromStr for MoveKeys {
    type Err = NotFourKeys;

    fn from_str(text: &str) -> Result<MoveKeys, NotFourKeys> {
        let keys = match &parse_keys(text)[..] {
            [word] if word.eq_ignore_ascii_case("arrows") => {
                [UP, LEFT, DOWN, RIGHT].map(Into::into).into()
            }
            [word] => word.chars().map(Into::into).collect(),
            keys => keys.to_vec(),
        };
        keys.try_into().map(MoveKeys).map_err(|_| NotFourKeys)
    }
}

impl MoveKeys {
    pub fn get(&self, direction: Direction) -> &str {
        &self.0[direction as usize]
    }

    pub fn need_enter(&self) -> bool {
        self.0[0].ends_with(ENTER)
    }

    pub fn names(&self) -> String {
        self.0.each_ref().map(|keys| name_of(keys)).join(" ")
    }
}

#[test]
fn keys_read_back_from_their_names() {
    for name in ["a+Enter", "Down", "Ana+Space+Esc+Up"] {
        assert_eq!(name_of(&parse_keys(name)[0]), name);
    }
    assert_eq!("up, LEFT, Down, right".parse::<MoveKeys>().ok(), "arrows".parse().ok());
    assert!("was".parse::<MoveKeys>().is_err());
}
