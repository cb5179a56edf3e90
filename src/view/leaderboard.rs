use curses_2048::rules::{Aid, GameId};

use super::board::label;
use super::panel::day_month_year;
use super::{Page, Palette, Text};
use crate::player::{Category, Entry, Name, Scores};

const WIDTH: i32 = 73;
const NAME_END: i32 = 5 + Name::COLUMNS as i32;

pub fn leaderboard_page(
    palette: &Palette,
    scores: &Scores,
    category: Category,
    newest: Option<GameId>,
) -> Page {
    let heading = Text::new("  #  Name", palette.dim)
        .padded(NAME_END, palette.dim)
        .then(columns("Score", "Top tile", "Moves", "Date"), palette.dim);
    let mut rows = vec![
        Text::new(format!("{:^1$}", format!("<  {category}  >"), WIDTH as usize), palette.accent),
        Text::default(),
        heading,
    ];

    let top = scores.top(category);
    rows.extend((0..Scores::PLACES).map(|place| match top.get(place) {
        Some(entry) => entry_row(palette, place + 1, entry, newest),
        None => Text::new(format!("{:>3}  -", place + 1), palette.dim),
    }));

    let totals = scores.totals;
    let best_tile = totals.best_tile.map_or("none".into(), |tile| tile.to_string());
    rows.extend([
        Text::default(),
        Text::new(
            format!("Games: {}   Wins: {}   Best tile: {best_tile}", totals.games, totals.wins),
            palette.text,
        ),
        Text::new("* helped by (u)ndo, (h)ints or (a)utomatic moves", palette.dim),
    ]);
    Page {
        title: "Leaderboard".into(),
        width: WIDTH,
        rows,
        keys: "left, right: other boards   R reset   q back",
    }
}

fn columns(score: &str, tile: &str, moves: &str, date: &str) -> String {
    format!(" {score:>8} {tile:>9} {moves:>7} {date:>11}")
}

fn entry_row(palette: &Palette, rank: usize, entry: &Entry, newest: Option<GameId>) -> Text {
    let (arrow, style) = palette.list_row(newest == Some(entry.game));
    let aids: String = [(Aid::Undo, "u"), (Aid::Hint, "h"), (Aid::Automatic, "a")]
        .into_iter()
        .filter_map(|(aid, letter)| entry.aids.contains(&aid).then_some(letter))
        .collect();
    Text::new(format!("{arrow}{rank:>2}  {}", entry.name.as_str()), style)
        .padded(NAME_END, style)
        .then(
            columns(
                &entry.score.to_string(),
                &label(entry.top_tile, 8),
                &entry.moves.to_string(),
                &day_month_year(entry.date),
            ),
            style,
        )
        .then(if aids.is_empty() { aids } else { format!(" *{aids}") }, style)
        .padded(WIDTH, style)
}
