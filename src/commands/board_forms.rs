//! The forms of a board that need more than the library reads: a copied screen with its captions,
//! and the web game's saved `gameState`.

use curses_2048::rules::{Board, NotationError, Tile};
use serde::Deserialize;

#[derive(Deserialize)]
struct GameState {
    grid: Grid,
}

#[derive(Deserialize)]
struct Grid {
    /// Column by column.
    cells: Vec<Vec<Option<WebTile>>>,
}

#[derive(Deserialize)]
struct WebTile {
    value: u64,
}

pub fn read_board(text: &str) -> Result<Board, NotationError> {
    if let Some(rows) = rows_of_game_state(text) {
        return rows.parse();
    }
    text.parse().or_else(|cause| {
        let rows: Vec<&str> = text.lines().filter(|line| !is_caption(line)).collect();
        rows.join("\n").parse().map_err(|_| cause)
    })
}

/// A browser's console shows it in quotes, and may escape those inside.
fn rows_of_game_state(text: &str) -> Option<String> {
    let json = text.get(text.find('{')?..=text.rfind('}')?)?.replace("\\\"", "\"");
    let columns = serde_json::from_str::<GameState>(&json).ok()?.grid.cells;
    let mut rows = String::new();
    for row in 0..columns.iter().map(Vec::len).max()? {
        for tile in columns.iter().filter_map(|column| column.get(row)) {
            rows += &format!("{} ", tile.as_ref().map_or(0, |tile| tile.value));
        }
        rows += "\n";
    }
    Some(rows)
}

/// A title, a score or a line of help: it has words, and too few tiles to be a row.
pub fn is_caption(line: &str) -> bool {
    let words = || line.split(|c: char| !c.is_alphanumeric());
    let is_word = |word: &str| {
        word.chars().filter(|c| c.is_alphabetic()).count() >= 2
            && !["null", "none"].contains(&word.to_lowercase().as_str())
    };
    let tile_count = words().filter(|word| *word == "0" || word.parse::<Tile>().is_ok()).count();
    let is_part_of_list =
        line.matches(['[', '{', '(']).count() != line.matches([']', '}', ')']).count();
    let has_few_tiles =
        tile_count < 3 || words().filter(|word| is_word(word)).count() >= 2 && tile_count < 9;
    words().any(is_word)
        && has_few_tiles
        && !is_part_of_list
        && rows_of_game_state(line).is_none()
        && line.parse::<Board>().is_err()
}
