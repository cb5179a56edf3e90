//! How to Play and Credits.

use super::Session;
use super::bindings::{Action, Binding, ENDING_KEYS, GAME_KEYS, MENU_KEYS, action_for, key_name};
use super::screen::{Next, Screen};
use crate::term::Key;
use crate::view::{Page, Palette, Text};

const RULES: [&str; 4] = [
    "Slide the tiles up, down, left or right. Two equal tiles that meet merge",
    "into one, and score its value. A new tile appears after every move.",
    "Make a 2048 tile to win. You lose when nothing can move.",
    "If you wait too long, the game moves for you; Settings can stop that.",
];

const CREDITS: [(&str, &str); 3] = [
    ("The original 2048", "Gabriele Cirulli, github.com/gabrielecirulli/2048"),
    (
        "The C and ncurses game that this one ports",
        "Alexandru Babacea, github.com/alexandrubabacea/Joc-2048",
    ),
    (concat!("curses-2048 ", env!("CARGO_PKG_VERSION")), "Written in Rust, under the MIT licence"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    HowToPlay,
    /// The same page, but it goes back to the game.
    HelpInGame,
    Credits,
}

pub fn key(topic: Topic, session: &Session, key: Key) -> Next {
    let closes = matches!(action_for(MENU_KEYS, key), Some(Action::Back | Action::Choose))
        || key == Key::Char('?');
    match topic {
        _ if !closes => Next::Stay,
        Topic::HelpInGame => Next::Back,
        _ => Next::Switch(Screen::menu(session)),
    }
}

pub fn page(topic: Topic, palette: &Palette) -> Page {
    let (title, width, rows) = match topic {
        Topic::HowToPlay | Topic::HelpInGame => ("How to Play", 72, how_to_play(palette)),
        Topic::Credits => {
            let credit = |(what, who)| {
                [Text::default(), Text::new(what, palette.accent), Text::new(who, palette.text)]
            };
            ("Credits", 56, CREDITS.into_iter().flat_map(credit).skip(1).collect())
        }
    };
    Page { title: title.into(), width, rows, keys: "q back" }
}

fn how_to_play(palette: &Palette) -> Vec<Text> {
    // Each line is some keys and what they do; a heading has no keys.
    let section = |heading: &'static str, bindings: &'static [Binding]| {
        let listed = bindings.iter().filter(|binding| !binding.help.is_empty());
        let lines = listed.map(|binding| {
            let names: Vec<String> = binding.keys.iter().copied().map(key_name).collect();
            (format!("{:<11}", names.join(" ")), binding.help)
        });
        [(String::new(), heading)].into_iter().chain(lines)
    };
    let add = |row: Text, (keys, words): (String, &str)| {
        let style = if keys.is_empty() { palette.dim } else { palette.text };
        row.then(keys, palette.accent).then(words, style)
    };
    let gap = [(String::new(), "")];
    let mut right =
        section("At the end", ENDING_KEYS).chain(gap).chain(section("In menus", MENU_KEYS));
    let keys = section("In a game", GAME_KEYS).map(|left| {
        add(add(Text::default(), left).padded(40, palette.text), right.next().unwrap_or_default())
    });
    RULES.into_iter().chain([""]).map(|line| Text::new(line, palette.text)).chain(keys).collect()
}
