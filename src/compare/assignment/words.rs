//! The words on a screen, in English or Romanian, and what they mean.

use std::collections::BTreeSet;

use crate::compare::emulator::Rows;

/// In these lists, a word that ends in `*` stands for all that start that way.
const WON: &[&str] = &["won", "win", "wins", "winner", "victor*", "castig*"];
const LOST: &[&str] = &["lost", "lose", "loose", "loser", "defeat*", "pierd*"];
const OVER: &[&str] = &["over", "gameover", "sfarsit*", "terminat*"];
/// Sentences that announce an ending, and can mean nothing else.
const PLAIN_ENDINGS: &[&str] = &[
    "you win",
    "you won",
    "you have won",
    "you ve won",
    "you won the game",
    "victory",
    "ai castigat",
    "ati castigat",
    "you lose",
    "you loose",
    "you lost",
    "you have lost",
    "you ve lost",
    "you lost the game",
    "defeat",
    "ai pierdut",
    "ati pierdut",
];
pub const SCORE: &[&str] = &["scor*", "punct*", "points"];
/// Next to "score", these words mark some other number than the current score, as in "best score".
pub const OTHER_SCORE: &[&str] = &[
    "best", "high*", "hi", "top", "max*", "record*", "bun", "mare", "last", "prev*", "average",
    "final",
];
pub const NAME: &[&str] = &["name", "username", "nickname", "nume*"];

/// Which ending some words suggest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Says {
    Won,
    Lost,
    /// The words say that the game has ended, but not clearly whether it was won or lost.
    Over,
}

pub fn is_one_of(list: &[&str], word: &str) -> bool {
    list.iter()
        .any(|entry| entry.strip_suffix('*').map_or(*entry == word, |stem| word.starts_with(stem)))
}

/// Each word of a row, in lower case and without accents, and the columns that it takes.
pub fn words_in_row(row: &[char]) -> Vec<(std::ops::Range<usize>, String)> {
    let mut words = Vec::new();
    let mut start = 0;
    for run in row.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()) {
        if run[0].is_alphabetic() {
            let letters = run.iter().flat_map(|c| c.to_lowercase()).map(without_accent);
            words.push((start..start + run.len(), letters.collect()));
        }
        start += run.len();
    }
    words
}

fn without_accent(c: char) -> char {
    match c {
        'ă' | 'â' => 'a',
        'î' => 'i',
        'ș' | 'ş' => 's',
        'ț' | 'ţ' => 't',
        _ => c,
    }
}

/// The words on a screen. Single letters are left out, since they are names of keys or ASCII art.
pub fn words_on(rows: &Rows) -> BTreeSet<String> {
    let words = rows.iter().flat_map(|row| words_in_row(row)).map(|(_, word)| word);
    words.filter(|word| word.len() > 1).collect()
}

fn words_in(text: &str) -> Vec<String> {
    words_in_row(&text.chars().collect::<Vec<_>>()).into_iter().map(|(_, word)| word).collect()
}

/// Guesses from keywords which ending the text announces, if any. The guess alone must not fail a program.
pub fn meaning(text: &str) -> Option<Says> {
    let words = words_in(text);
    let has = |list| words.iter().any(|word| is_one_of(list, word));
    // Such as "You didn't win", or "Nu ai castigat".
    let is_denied = has(&["not", "nu", "didn", "never"]);
    match (has(WON), has(LOST), has(OVER)) {
        (false, false, false) => None,
        (true, false, false) if !is_denied => Some(Says::Won),
        (false, true, _) if !is_denied => Some(Says::Lost),
        _ => Some(Says::Over),
    }
}

/// Whether one whole sentence of the line is as plain as "You win".
pub fn is_plain_ending(line: &str) -> bool {
    let mut sentences = line.split(['.', ',', '!']);
    sentences.any(|sentence| PLAIN_ENDINGS.contains(&words_in(sentence).join(" ").as_str()))
}
