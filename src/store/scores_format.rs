//! scores.toml. Each entry is read as TOML by itself, so that a bad one costs no other.

use std::collections::HashSet;
use std::fmt::Display;

use curses_2048::rules::{GameId, Score};

use super::toml_table::{Source, Table};
use super::{Unusable, decode_text};
use crate::player::{Category, Counted, Entry, Name, Scores, Totals};

const VERSION: u64 = 1;

/// All that could be read of a file.
#[derive(Debug, Default, PartialEq)]
pub struct Salvage {
    pub scores: Scores,
    /// The line and the cause, for each part that was left out.
    pub faults: Vec<String>,
    pub original: Vec<u8>,
}

pub fn write(scores: &Scores) -> String {
    let Totals { games, wins, best_tile } = scores.totals;
    let mut text = format!("version = {VERSION}\n");
    text += &format!("last_name = {}\n", quoted(scores.last_name.as_str()));
    text += &format!("games = {games}\nwins = {wins}\n");
    if let Some(tile) = best_tile {
        text += &format!("best_tile = {tile}\n");
    }
    // Game numbers are strings, since TOML's integers stop at 63 bits.
    let won = scores.counted.iter().filter(|counted| counted.won);
    text += &format!("recent_games = {}\n", list(scores.counted.iter().map(|c| c.game.0)));
    text += &format!("recent_wins = {}\n", list(won.map(|counted| counted.game.0)));
    for entry in &scores.entries {
        let Entry { game, category, name, score, top_tile, moves, date, aids } = entry;
        text += &format!("\n[[entry]]\ngame = {}\n", quoted(game.0));
        text += &format!("size = {}\nspawn = {}\n", category.size.side(), quoted(category.spawn));
        text += &format!("name = {}\n", quoted(name.as_str()));
        text += &format!("score = {score}\ntop_tile = {top_tile}\nmoves = {moves}\n");
        text += &format!("date = {}\nhelped = {}\n", quoted(date), list(aids.iter()));
    }
    text
}

/// For printable text, a JSON string is a TOML string.
fn quoted(value: impl Display) -> String {
    serde_json::Value::from(value.to_string()).to_string()
}

fn list(values: impl Iterator<Item: Display>) -> String {
    format!("[{}]", values.map(quoted).collect::<Vec<_>>().join(", "))
}

/// Fails only if the file is from a newer version, or nothing in it can be used.
pub fn parse(original: Vec<u8>) -> Result<Salvage, Unusable> {
    let text = decode_text(&original).into_owned();
    let mut salvage = Salvage { original, ..Salvage::default() };
    let mut has_totals = false;
    for (nth, part) in parts(&text).into_iter().enumerate() {
        let result = if nth == 0 {
            let totals = read_totals(part, &mut salvage);
            has_totals = totals.is_ok();
            totals
        } else {
            Table::parse(part)
                .and_then(|table| read_entries(table, &mut salvage))
                .map_err(Into::into)
        };
        match result {
            Ok(()) => {}
            Err(Unusable::Damaged(fault)) => salvage.faults.push(fault),
            Err(newer) => return Err(newer),
        }
    }
    if has_totals || !salvage.scores.entries.is_empty() {
        Ok(salvage)
    } else {
        Err(salvage.faults.swap_remove(0).into())
    }
}

/// The totals, then each entry from its heading on.
fn parts(text: &str) -> Vec<Source<'_>> {
    let mut parts = Vec::new();
    let (mut start, mut first_line, mut at) = (0, 1, 0);
    for (nth, line) in text.split_inclusive('\n').enumerate() {
        if line.trim_start().starts_with('[') {
            parts.push(Source { text: &text[start..at], first_line });
            (start, first_line) = (at, nth + 1);
        }
        at += line.len();
    }
    parts.push(Source { text: &text[start..], first_line });
    parts
}

fn read_totals(part: Source, salvage: &mut Salvage) -> Result<(), Unusable> {
    let mut table = Table::parse(part)?;
    Unusable::check_version(table.take("version", "a format version")?, VERSION)?;
    let last_name = Name::new(&table.take::<String>("last_name", "a name")?);
    let totals = Totals {
        games: table.take("games", "a count")?,
        wins: table.take("wins", "a count")?,
        best_tile: table.take_optional("best_tile", "a tile")?,
    };
    let games: Vec<u64> = table.take_list("recent_games", "a game number")?;
    let wins: HashSet<u64> = HashSet::from_iter(table.take_list("recent_wins", "a game number")?);
    let counted = |&game: &u64| Counted { game: GameId(game), won: wins.contains(&game) };
    salvage.scores = Scores {
        last_name,
        totals,
        counted: games.iter().map(counted).collect(),
        entries: Vec::new(),
    };
    Ok(read_entries(table, salvage)?)
}

fn read_entries(mut table: Table, salvage: &mut Salvage) -> Result<(), String> {
    for entry in table.take_tables("entry")? {
        match read_entry(entry) {
            Ok(entry) => salvage.scores.entries.push(entry),
            Err(fault) => salvage.faults.push(fault),
        }
    }
    table.refuse_other_keys()
}

fn read_entry(mut table: Table) -> Result<Entry, String> {
    let entry = Entry {
        game: GameId(table.take("game", "a game number")?),
        category: Category {
            size: table.take("size", "a board size")?,
            spawn: table.take("spawn", "a spawn rule")?,
        },
        name: Name::new(&table.take::<String>("name", "a name")?),
        score: Score(table.take("score", "a score")?),
        top_tile: table.take("top_tile", "a tile")?,
        moves: table.take("moves", "a move count")?,
        date: table.take("date", "a date")?,
        aids: table.take_list("helped", "a kind of help")?.into_iter().collect(),
    };
    table.refuse_other_keys()?;
    Ok(entry)
}
