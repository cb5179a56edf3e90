//! The text on a screen, and the message in it at the end of a game.
//!
//! A message is text that the program never shows while a game goes on, whatever its words are.
//! Digits are ignored, so `Score: 120` is no message if `Score: 4` was shown during play.

use std::collections::{BTreeSet, HashSet};

use super::words::{Says, is_plain_ending, meaning};
use crate::compare::emulator::Rows;
use crate::player::is_printable;

/// A row counts as ASCII art if it has at least this many punctuation or block characters, such as # or █.
const FEWEST_STROKES: usize = 4;
/// ASCII art of at least this many rows is taken for a message in large letters.
const FEWEST_DRAWN_ROWS: usize = 3;

/// A piece of one row of the screen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fragment {
    /// Words that stand together, such as `Score: 120`.
    Words(String),
    /// The rest of the row, outside its words, if that looks like ASCII art.
    Drawing(String),
}

/// The lines that the program has shown while a game went on, without their digits.
#[derive(Clone, Default)]
pub struct UsualText(HashSet<String>);

/// The lines that a program showed at the end of a game, and not before.
#[derive(Clone, Debug, Default)]
pub struct Message(BTreeSet<Fragment>);

/// A row often holds parts of the board and of the panel. Wide gaps and frames divide them.
fn lines_in(row: &[char]) -> Vec<Fragment> {
    let text: String = row.iter().filter(|&&c| is_printable(c)).collect();
    let is_frame = |c: char| c == '|' || ('─'..='╿').contains(&c);
    let mut lines = Vec::new();
    let mut drawing = String::new();
    for piece in text.split("  ").flat_map(|part| part.split_inclusive(is_frame)) {
        // A piece needs a word of two letters or more. A single letter is a key's name, or ASCII art.
        if piece.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 1) {
            lines.push(Fragment::Words(piece.trim_end_matches(is_frame).trim().into()));
        } else {
            drawing = drawing + " " + piece;
        }
    }
    let is_stroke = |c: &char| c.is_ascii_punctuation() || ('▀'..='▟').contains(c);
    if drawing.chars().filter(is_stroke).count() >= FEWEST_STROKES {
        lines.push(Fragment::Drawing(drawing));
    }
    lines
}

/// Runs of spaces become one, since a number's width moves the text beside it.
fn without_digits(text: &str) -> String {
    let text = text.replace(|c: char| c.is_ascii_digit(), " ");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Fragment {
    fn text(&self) -> &str {
        let (Fragment::Words(text) | Fragment::Drawing(text)) = self;
        text
    }

    /// Whether this is what remains of a row when part of it is erased. At a loss, for example,
    /// `Valid: up left` may become `Valid:`.
    fn is_left_over_from(&self, old_row: &[char]) -> bool {
        let old_text = without_digits(&old_row.iter().collect::<String>());
        old_text.contains(&without_digits(self.text())) && meaning(self.text()).is_none()
    }
}

impl UsualText {
    pub fn add<'a>(&mut self, rows: impl IntoIterator<Item = &'a Vec<char>>) {
        for line in rows.into_iter().flat_map(|row| lines_in(row)) {
            self.0.insert(without_digits(line.text()));
        }
    }

    fn has(&self, line: &Fragment) -> bool {
        self.0.contains(&without_digits(line.text()))
    }
}

impl Message {
    /// The text in `rows` that was never shown during play, and is not left over from the game's last screen.
    pub fn read(rows: &Rows, last_game_rows: &Rows, usual: &UsualText) -> Message {
        let mut message = Message::default();
        for (y, row) in rows.iter().enumerate() {
            let old_row = last_game_rows.get(y).map_or(&[][..], Vec::as_slice);
            if row != old_row {
                let is_new = |line: &Fragment| !usual.has(line) && !line.is_left_over_from(old_row);
                message.0.extend(lines_in(row).into_iter().filter(is_new));
            }
        }
        message
    }

    /// Adds the lines of a later reading of the screen. False if none of them is new.
    pub fn extend(&mut self, later: Message) -> bool {
        let count = self.0.len();
        self.0.extend(later.0);
        self.0.len() > count
    }

    /// Drops the lines that the program has since shown during play too.
    pub fn remove_usual(&mut self, usual: &UsualText) {
        self.0.retain(|line| !usual.has(line));
    }

    fn word_lines(&self) -> Vec<&str> {
        self.0
            .iter()
            .filter(|line| matches!(line, Fragment::Words(_)))
            .map(Fragment::text)
            .collect()
    }

    pub fn is_empty(&self) -> bool {
        self.word_lines().is_empty() && self.0.len() < FEWEST_DRAWN_ROWS
    }

    pub fn is_same_as(&self, other: &Message) -> bool {
        let lines = |message: &Message| -> BTreeSet<String> {
            message.0.iter().map(|line| without_digits(line.text())).collect()
        };
        lines(self) == lines(other)
    }

    /// The ending that its words suggest. None if they are about something else.
    pub fn meaning(&self) -> Option<Says> {
        meaning(&self.word_lines().join("\n"))
    }

    /// Whether it can mean nothing but this ending.
    pub fn means_only(&self, says: Says) -> bool {
        self.meaning() == Some(says) && self.word_lines().into_iter().any(is_plain_ending)
    }

    /// The line to quote in the report: one about an ending if there is any, and the longest of those.
    pub fn quotation(&self) -> String {
        let best =
            self.word_lines().into_iter().max_by_key(|line| (meaning(line).is_some(), line.len()));
        best.map_or("a drawing".into(), |line| format!("\"{line:.40}\""))
    }
}
