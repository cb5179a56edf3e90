//! scores.toml. Each entry is read as TOML by itself, so that a bad one costs no other.

use std::collections::HashSet;

use chrono::NaiveDate;
use curses_2048::rules::{Aid, GameId, Score, Size, SpawnRule, Tile};
use serde::{Deserialize, Deserializer, Serialize};

use super::FileError;
use super::toml_file::{Quoted, Salvage, check_version, number, parse_part};
use crate::player::{Category, Counted, Entry, Name, Scores, Totals};

const VERSION: u64 = 1;

/// Unknown keys are refused, because the next write would drop them. Game numbers are quoted,
/// because TOML's integers stop at 63 bits.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(deserialize_with = "number")]
    version: u64,
    last_name: Quoted<String>,
    #[serde(deserialize_with = "number")]
    games: u32,
    #[serde(deserialize_with = "number")]
    wins: u32,
    best_tile: Option<TileValue>,
    recent_games: Vec<Quoted<u64>>,
    recent_wins: Vec<Quoted<u64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    entry: Vec<Row>,
}

/// A part of the file from one `[[entry]]` to the next.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    entry: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    game: Quoted<u64>,
    #[serde(deserialize_with = "side")]
    size: usize,
    spawn: Quoted<SpawnRule>,
    name: Quoted<String>,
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
    let file = File {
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
pub fn parse(text: &str) -> Result<Salvage<Scores>, FileError> {
    check_version(text, VERSION)?;
    let parts = parts(text);
    let head = parse_part(&parts[0].1, 1);
    let mut salvage = Salvage::default();
    match head.map(scores_of) {
        Ok(scores) => salvage.value = scores,
        Err(fault) => salvage.faults.push(fault),
    }
    let has_totals = salvage.faults.is_empty();
    for (first_line, part) in &parts[1..] {
        match parse_part(part, *first_line) {
            Ok(Part { entry }) => salvage.value.entries.extend(entry.into_iter().map(entry_of)),
            Err(fault) => salvage.faults.push(fault),
        }
    }
    if has_totals || !salvage.value.entries.is_empty() {
        Ok(salvage)
    } else {
        Err(salvage.faults.swap_remove(0).into())
    }
}

/// The totals, then each entry from its heading on; each with the number of its first line.
fn parts(text: &str) -> Vec<(usize, String)> {
    let mut parts = vec![(1, String::new())];
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        if line.trim_start().starts_with('[') {
            parts.push((number, String::new()));
        }
        let last = parts.len() - 1;
        parts[last].1 += line;
    }
    parts
}

fn scores_of(file: File) -> Scores {
    let wins: HashSet<u64> = file.recent_wins.iter().map(|game| game.0).collect();
    let counted = |Quoted(game)| Counted { game: GameId(game), won: wins.contains(&game) };
    let best_tile = file.best_tile.map(|tile| tile.0);
    Scores {
        last_name: Name::new(&file.last_name.0),
        totals: Totals { games: file.games, wins: file.wins, best_tile },
        counted: file.recent_games.into_iter().map(counted).collect(),
        entries: file.entry.into_iter().map(entry_of).collect(),
    }
}

fn row_of(entry: &Entry) -> Row {
    Row {
        game: Quoted(entry.game.0),
        size: entry.category.size.side(),
        spawn: Quoted(entry.category.spawn),
        name: Quoted(entry.name.as_str().into()),
        score: entry.score.0,
        top_tile: TileValue(entry.top_tile),
        moves: entry.moves,
        date: Quoted(entry.date),
        helped: entry.aids.iter().copied().map(Quoted).collect(),
    }
}

fn entry_of(row: Row) -> Entry {
    let size = Size::new(row.size).expect("it was read as a size");
    Entry {
        game: GameId(row.game.0),
        category: Category { size, spawn: row.spawn.0 },
        name: Name::new(&row.name.0),
        score: Score(row.score),
        top_tile: row.top_tile.0,
        moves: row.moves,
        date: row.date.0,
        aids: row.helped.into_iter().map(|aid| aid.0).collect(),
    }
}
