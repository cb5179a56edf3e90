//! scores.toml. Each top-level key and each entry is parsed by itself, so a bad one doesn't spoil the rest.

use std::collections::HashSet;

use chrono::NaiveDate;
use curses_2048::rules::{Aid, GameId, Score, Size, SpawnRule, Tile};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};

use super::FileError;
use super::error::{Damage, Flaw};
use super::toml_file::{Parsed, Quoted, check_version, number, parse_part};
use crate::player::{Category, Counted, Entry, Name, Scores};

const VERSION: u64 = 1;

/// The layout for writing scores.toml. Game IDs are quoted, because TOML's integers stop at 63 bits.
#[derive(Serialize)]
struct ScoresFile {
    version: u64,
    last_name: Quoted<String>,
    games: u32,
    wins: u32,
    best_tile: Option<TileValue>,
    recent_games: Vec<Quoted<u64>>,
    recent_wins: Vec<Quoted<u64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    entry: Vec<StoredEntry>,
}

/// One top-level key of scores.toml, with its value, for reading. An unknown key is reported as damage,
/// because the next write would drop it.
#[derive(Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum ScoresKey {
    /// `check_version` has read this already.
    Version(IgnoredAny),
    LastName(Quoted<String>),
    Games(Quoted<u32>),
    Wins(Quoted<u32>),
    BestTile(TileValue),
    RecentGames(Vec<Quoted<u64>>),
    RecentWins(Vec<Quoted<u64>>),
    Entry(Vec<StoredEntry>),
}

const REQUIRED_KEYS: [&str; 6] =
    ["version", "last_name", "games", "wins", "recent_games", "recent_wins"];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredEntry {
    game: Quoted<u64>,
    #[serde(deserialize_with = "side")]
    size: usize,
    spawn: Quoted<SpawnRule>,
    name: Option<Quoted<String>>,
    #[serde(deserialize_with = "number")]
    score: u64,
    top_tile: TileValue,
    #[serde(deserialize_with = "number")]
    moves: u64,
    date: Quoted<NaiveDate>,
    helped: Vec<Quoted<Aid>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "u64")]
struct TileValue(#[serde(deserialize_with = "number")] Tile);

impl From<TileValue> for u64 {
    fn from(TileValue(tile): TileValue) -> u64 {
        tile.value()
    }
}

fn side<'de, D: Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
    number(from).map(Size::side)
}

pub fn write(scores: &Scores) -> String {
    let won = scores.counted.iter().filter(|counted| counted.won);
    let file = ScoresFile {
        version: VERSION,
        last_name: Quoted(scores.last_name.as_str().into()),
        games: scores.totals.games,
        wins: scores.totals.wins,
        best_tile: scores.totals.best_tile.map(TileValue),
        recent_games: scores.counted.iter().map(|counted| Quoted(counted.game.0)).collect(),
        recent_wins: won.map(|counted| Quoted(counted.game.0)).collect(),
        entry: scores.entries.iter().map(row_of).collect(),
    };
    toml::to_string(&file).expect("TOML can hold each of these types")
}

/// Fails only if the file is from a newer version, or nothing in it can be used.
pub fn parse(text: &str) -> Result<Parsed<Scores>, FileError> {
    check_version(text, VERSION)?;
    let Parsed { value: mut scores, mut faults } = Parsed::<Scores>::default();
    let (mut counted, mut won) = (Vec::new(), Vec::new());
    let mut keys: HashSet<&str> = HashSet::new();
    for (first_line, text) in split_into_parts(text) {
        let Some(part) = read_part(&text, first_line, &mut faults) else { continue };
        let key = (&part).into();
        let is_repeated = !keys.insert(key);
        match part {
            ScoresKey::Entry(rows) => scores.entries.extend(rows.into_iter().map(entry_of)),
            _ if is_repeated => faults.push(Damage::Line(first_line, Flaw::Repeated(key))),
            ScoresKey::Version(_) => {}
            ScoresKey::LastName(Quoted(name)) => scores.last_name = Name::new(&name),
            ScoresKey::Games(Quoted(games)) => scores.totals.games = games,
            ScoresKey::Wins(Quoted(wins)) => scores.totals.wins = wins,
            ScoresKey::BestTile(TileValue(tile)) => scores.totals.best_tile = Some(tile),
            ScoresKey::RecentGames(games) => counted = games,
            ScoresKey::RecentWins(games) => won = games,
        }
    }
    if keys.is_empty() {
        return Err(faults.into_iter().next().unwrap_or(Damage::Empty).into());
    }
    if let (Some(key), []) = (REQUIRED_KEYS.iter().find(|&key| !keys.contains(key)), &faults[..]) {
        faults.push(Damage::Line(1, Flaw::Missing(key)));
    }

    let won: HashSet<u64> = won.into_iter().map(|Quoted(game)| game).collect();
    for Quoted(game) in counted {
        scores.counted.push(Counted { game: GameId(game), won: won.contains(&game) });
    }
    if !faults.is_empty() {
        scores.recount();
    }
    Ok(Parsed { value: scores, faults })
}

/// Splits the file into one part for each top-level key and each `[[entry]]`, with its first line's number.
fn split_into_parts(text: &str) -> Vec<(usize, String)> {
    let mut parts: Vec<(usize, String)> = Vec::new();
    let mut is_in_entries = false;
    for (number, line) in (1..).zip(text.lines()) {
        let words = line.trim_start();
        let is_heading = words.starts_with('[');
        is_in_entries |= is_heading;
        let starts_total = !is_in_entries && words.starts_with(char::is_alphabetic);
        match parts.last_mut() {
            Some((_, part)) if !is_heading && !starts_total => *part += &format!("\n{line}"),
            None if words.is_empty() || words.starts_with('#') => {}
            _ => parts.push((number, line.into())),
        }
    }
    parts
}

/// Parses one part. If a line is bad, the part is parsed again without it. So an entry survives a bad name,
/// which is optional, but not a bad score.
fn read_part(text: &str, first_line: usize, faults: &mut Vec<Damage>) -> Option<ScoresKey> {
    let fault = match parse_part(text, first_line) {
        Ok(part) => return Some(part),
        Err(fault) => fault,
    };
    let mut other_lines = String::new();
    for (number, line) in (first_line..).zip(text.lines()) {
        if !matches!(fault, Damage::Line(bad_line, _) if bad_line == number) {
            other_lines += &format!("{line}\n");
        }
    }
    faults.push(fault);
    parse_part(&other_lines, first_line).ok()
}

fn row_of(entry: &Entry) -> StoredEntry {
    StoredEntry {
        game: Quoted(entry.game.0),
        size: entry.category.size.side(),
        spawn: Quoted(entry.category.spawn),
        name: Some(Quoted(entry.name.as_str().into())),
        score: entry.score.0,
        top_tile: TileValue(entry.top_tile),
        moves: entry.moves,
        date: Quoted(entry.date),
        helped: entry.aids.iter().copied().map(Quoted).collect(),
    }
}

fn entry_of(row: StoredEntry) -> Entry {
    let size = Size::new(row.size).expect("it was read as a size");
    Entry {
        game: GameId(row.game.0),
        category: Category { size, spawn: row.spawn.0 },
        name: row.name.map_or_else(Name::anonymous, |Quoted(name)| Name::new(&name)),
        score: Score(row.score),
        top_tile: row.top_tile.0,
        moves: row.moves,
        date: row.date.0,
        aids: row.helped.into_iter().map(|aid| aid.0).collect(),
    }
}
