//! reviews.toml: what each finished review found, with one review on each line.

use curses_2048::rules::{GameId, Score};
use serde::{Deserialize, Serialize};

use super::FileError;
use super::toml_file::{Parsed, Quoted, check_version, number, parse_part};
use crate::player::{Reviewed, Reviews};

const VERSION: u64 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ReviewsFile {
    #[serde(rename = "version")]
    _version: Option<Quoted<u64>>,
    #[serde(default)]
    reviews: Vec<StoredReview>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredReview {
    game: Quoted<u64>,
    #[serde(deserialize_with = "number")]
    judged: u32,
    #[serde(deserialize_with = "number")]
    blamed: u32,
    /// Version 1 of the file lacks this field and the next two.
    accuracy: Option<Quoted<u8>>,
    moves: Option<Quoted<u64>>,
    score: Option<Quoted<u64>>,
}

pub fn write(reviews: &Reviews) -> String {
    let mut sorted: Vec<_> = reviews.iter().collect();
    sorted.sort_by_key(|(game, _)| game.0);
    let mut text = format!("version = {VERSION}\nreviews = [\n");
    for (game, &Reviewed { judged, blamed, accuracy, end }) in sorted {
        let (moves, score) = end.map(|(moves, score)| (Quoted(moves), Quoted(score.0))).unzip();
        let row = StoredReview {
            game: Quoted(game.0),
            judged,
            blamed,
            accuracy: accuracy.map(Quoted),
            moves,
            score,
        };
        text += "  ";
        row.serialize(toml::ser::ValueSerializer::new(&mut text)).expect("TOML can hold a row");
        text += ",\n";
    }
    text + "]\n"
}

/// If the file as a whole can't be read, this still gives the reviews on the lines that can.
pub fn parse(text: &str) -> Result<Parsed<Reviews>, FileError> {
    check_version(text, VERSION)?;
    let mut parsed = Parsed::<Reviews>::default();
    let mut rows = Vec::new();
    match parse_part::<ReviewsFile>(text, 1) {
        Ok(file) => rows = file.reviews,
        Err(fault) => {
            parsed.faults.push(fault);
            for line in text.lines().filter(|line| line.trim_start().starts_with('{')) {
                if let Ok(file) = toml::from_str::<ReviewsFile>(&format!("reviews = [{line}\n]")) {
                    rows.extend(file.reviews);
                }
            }
        }
    }
    for StoredReview { game, judged, blamed, accuracy, moves, score } in rows {
        let accuracy = accuracy.map(|accuracy| accuracy.0);
        let end = moves.zip(score).map(|(moves, score)| (moves.0, Score(score.0)));
        parsed.value.insert(GameId(game.0), Reviewed { judged, blamed, accuracy, end });
    }
    Ok(parsed)
}
