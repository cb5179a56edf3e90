//! The Leaderboard page.

use std::collections::BTreeSet;

use curses_2048::rules::Aid;

use super::board::label;
use super::canvas::{Canvas, clipped, width_of};
use super::page::{FULL_WIDTH, Page};
use super::panel::day_month_year;
use super::{Command, Palette, TooSmall, wrapped};
use crate::player::{Category, Entry, Name, Scores};

/// The legend for the Help column, here and on the Games page.
pub const HELP_MEANS: &str = "   Help is what a game had: (u)ndo, (h)ints or (a)utomatic moves.";

pub struct LeaderboardScene<'a> {
    pub scores: &'a Scores,
    pub category: Category,
    /// The chosen row, counted from 0.
    pub choice: usize,
    /// A message in reply to the last key, such as "That game is not in the games folder."
    pub note: &'a str,
    pub keys: Vec<Command>,
}

pub fn leaderboard_display(
    canvas: &mut Canvas,
    palette: &Palette,
    scene: LeaderboardScene,
) -> Result<(), TooSmall> {
    let top = scene.scores.top(scene.category);
    // If a column of numbers must be wider, the names get narrower.
    let digits = |number: fn(&Entry) -> u64, least: usize| {
        top.iter().map(|entry| number(entry).to_string().len()).fold(least, usize::max)
    };
    let score_width = digits(|entry| entry.score.0, 7);
    let moves_width = digits(|entry| entry.moves, 6);
    let name_width = (Name::COLUMNS + 13).saturating_sub(score_width + moves_width) as i32;
    let row = |[place, name, score, tile, moves, date]: [&str; 6]| {
        let name = clipped(name, name_width);
        let gap = " ".repeat((name_width - width_of(&name)) as usize);
        format!(
            "{place:>2}  {name}{gap} {score:>score_width$} {tile:>8} {moves:>moves_width$} {date:>11}"
        )
    };

    let mut page = Page::new("Leaderboard", FULL_WIDTH, scene.keys);
    page.push(format!("   < {} >", scene.category.in_words()), palette.accent.bold());
    page.skip_row();
    page.push(
        format!("   {} Help", row(["#", "Name", "Score", "Top", "Moves", "Date"])),
        palette.dim,
    );
    for place in 0..Scores::PLACES {
        let number = (place + 1).to_string();
        let Some(entry) = top.get(place) else {
            page.push(format!("   {number:>2}  -"), palette.dim);
            continue;
        };
        let text = row([
            &number,
            entry.name.as_str(),
            &entry.score.to_string(),
            &label(entry.top_tile, 8),
            &entry.moves.to_string(),
            &day_month_year(entry.date),
        ]);
        page.push_choice(
            palette,
            &format!("{text} {}", help_letters(&entry.aids)),
            place == scene.choice,
            palette.text,
        );
    }

    let totals = scene.scores.totals;
    let best_tile = totals.best_tile.map_or("none".into(), |tile| tile.to_string());
    page.skip_row();
    page.push(
        format!("   Games: {}   Wins: {}   Best tile: {best_tile}", totals.games, totals.wins),
        palette.text,
    );
    page.push(HELP_MEANS, palette.dim);
    let mut note = wrapped(scene.note, FULL_WIDTH - 3);
    note.resize(note.len().max(1), String::new());
    for line in note {
        page.push(format!("   {line}"), palette.accent);
    }
    page.display(canvas, palette)?;
    Ok(())
}

pub fn help_letters(aids: &BTreeSet<Aid>) -> String {
    let mut letters = String::new();
    for (aid, letter) in [(Aid::Undo, 'u'), (Aid::Hint, 'h'), (Aid::Automatic, 'a')] {
        if aids.contains(&aid) {
            letters.push(letter);
        }
    }
    letters
}
