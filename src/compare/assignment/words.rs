//! The words on a screen, in English or Romanian, and what they mean.

use std::collections::BTreeSet;

use crate::compare::emulator::Rows;

pub type Words = BTreeSet<String>;

/// In these lists, a word that ends in `*` stands for all that start that way.
const WON: &[&str] = &["won", "win", "wins", "winner", "victor*", "castig*"];
const LOST: &[&str] = &["lost", "lose", "loose", "loser", "defeat*", "pierd*"];
/// Some programs congratulate a loser on their score.
const PRAISE: &[&str] = &["congrat*", "felicit*", "bravo"];
const OVER: &[&str] = &["over", "gameover", "sfarsit*", "terminat*"];
pub const SCORE: &[&str] = &["scor*", "punct*", "points"];
/// These make a score another than the game's own.
pub const OTHER_SCORE: &[&str] = &[
    "best", "high*", "hi", "top", "max*", "record*", "bun", "mare", "last", "prev*", "average",
    "final",
];
pub const NAME: &[&str] = &["name", "username", "nickname", "nume*"];

/// What a message says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Says {
    Won,
    Lost,
    Praise,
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

/// Single letters are keys, or parts of a drawing.
pub fn words_on(rows: &Rows) -> Words {
    let words = rows.iter().flat_map(|row| words_in_row(row)).map(|(_, word)| word);
    words.filter(|word| word.len() > 1).collect()
}

/// None if the words are not about an ending.
pub fn meaning(words: &Words) -> Option<Says> {
    let has = |list| words.iter().any(|word| is_one_of(list, word));
    // Such as "You didn't win", or "Nu ai castigat".
    let is_unclear = has(&["not", "nu", "didn", "never"]) || (has(WON) && has(LOST));
    if is_unclear && (has(WON) || has(LOST)) {
        return Some(Says::Over);
    }
    let lists = [(WON, Says::Won), (LOST, Says::Lost), (PRAISE, Says::Praise), (OVER, Says::Over)];
    lists.into_iter().find(|(list, _)| has(list)).map(|(_, says)| says)
}
