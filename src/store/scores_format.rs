//! scores.toml.

use std::fmt::Display;
use std::str::FromStr;

use curses_2048::rules::{GameId, Score};
use serde::{Deserialize, Serialize};

use super::Unusable;
use crate::player::{Category, Counted, Entry, Name, Scores, Totals};

/// Read first and alone, since a newer file may differ in every other way.
#[derive(Deserialize)]
struct Version {
    version: u64,
}

/// Unknown keys are refused, because the next write would drop them.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ScoresFile {
    version: u64,
    last_name: String,
    games: u32,
    wins: u32,
    best_tile: Option<u64>,
    /// Game numbers are strings, since TOML's integers stop at 63 bits.
    recent_games: Vec<String>,
    recent_wins: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    entry: Vec<EntryTable>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct EntryTable {
    game: String,
    size: usize,
    spawn: String,
    name: String,
    score: u64,
    top_tile: u64,
    moves: u64,
    date: String,
    helped: Vec<String>,
}

pub fn write(scores: &Scores) -> Result<String, toml::ser::Error> {
    let number = |counted: &Counted| counted.game.0.to_string();
    let table = |entry: &Entry| EntryTable {
        game: entry.game.0.to_string(),
        size: entry.category.size.side(),
        spawn: entry.category.spawn.to_string(),
        name: entry.name.as_str().into(),
        score: entry.score.0,
        top_tile: entry.top_tile.value(),
        moves: entry.moves,
        date: entry.date.to_string(),
        helped: entry.aids.iter().map(ToString::to_string).collect(),
    };
    toml::to_string(&ScoresFile {
        version: 1,
        last_name: scores.last_name.as_str().into(),
        games: scores.totals.games,
        wins: scores.totals.wins,
        best_tile: scores.totals.best_tile.map(|tile| tile.value()),
        recent_games: scores.counted.iter().map(number).collect(),
        recent_wins: scores.counted.iter().filter(|counted| counted.won).map(number).collect(),
        entry: scores.entries.iter().map(table).collect(),
    })
}

pub fn parse(text: &str) -> Result<Scores, Unusable> {
    let located = |error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        format!("line {}: {:.80}", before.matches('\n').count() + 1, error.message())
    };
    Unusable::check_version(toml::from_str::<Version>(text).map_err(located)?.version)?;
    let file: ScoresFile = toml::from_str(text).map_err(located)?;
    let counted = file.recent_games.iter().map(|game| {
        Ok(Counted {
            game: GameId(value(game, "a game number")?),
            won: file.recent_wins.contains(game),
        })
    });
    let best_tile = file.best_tile.map(|tile| value(tile, "a tile")).transpose()?;
    Ok(Scores {
        last_name: Name::new(&file.last_name),
        totals: Totals { games: file.games, wins: file.wins, best_tile },
        counted: counted.collect::<Result<_, Unusable>>()?,
        entries: file.entry.iter().map(entry).collect::<Result<_, _>>()?,
    })
}

fn entry(table: &EntryTable) -> Result<Entry, Unusable> {
    Ok(Entry {
        game: GameId(value(&table.game, "a game number")?),
        category: Category {
            size: value(table.size, "a board size")?,
            spawn: value(&table.spawn, "a spawn rule")?,
        },
        name: Name::new(&table.name),
        score: Score(table.score),
        top_tile: value(table.top_tile, "a tile")?,
        moves: table.moves,
        date: value(&table.date, "a date")?,
        aids: table
            .helped
            .iter()
            .map(|aid| value(aid, "a kind of help"))
            .collect::<Result<_, _>>()?,
    })
}

fn value<T: FromStr>(raw: impl Display, what: &str) -> Result<T, Unusable> {
    let text = raw.to_string();
    text.parse().map_err(|_| format!("\"{text:.24}\" is not {what}").into())
}
