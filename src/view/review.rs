//! A review in words and a chart, for the screen and for `2048 review` alike.

use curses_2048::solver::{Mistake, Review};

use super::canvas::{Emphasis, Style};
use super::{Page, Palette, Text};

const WIDTH: i32 = 72;
const CHART_COLUMNS: usize = 64;
const CHART_ROWS: usize = 5;

pub const MISTAKE_HEADING: &str = "   Move  Played  Better      Cost  of the position's value";

pub fn mistake_row(mistake: &Mistake) -> String {
    let Mistake { played, best, cost, share, .. } = mistake;
    format!(
        "{:>7}  {played:<6}  {best:<6}  {cost:>8.0}  {:>3.0}%",
        mistake.move_number(),
        share * 100.0
    )
}

pub fn review_summary(review: &Review) -> [String; 2] {
    let (agreed, judged) = (review.agreed(), review.judged());
    let first = match (100 * agreed + judged / 2).checked_div(judged) {
        Some(percent) => {
            format!("You chose the solver's move {agreed} times in {judged} ({percent}%).")
        }
        None => "You chose none of these moves yourself.".into(),
    };
    let automatic = review.values().len() - judged;
    let second = format!(
        "Near-ties: {}   Mistakes: {}   Automatic moves, not judged: {automatic}",
        review.near_ties(),
        review.mistake_count()
    );
    [first, second]
}

/// The chart's highest value, and its rows from the top: whether each column reaches that row.
/// A column shows the lowest value in its stretch of the game, so that no scare is averaged away.
pub fn chart_heights(review: &Review) -> (f32, Vec<Vec<bool>>) {
    let values = review.values();
    let lows: Vec<f32> = (0..CHART_COLUMNS)
        .filter_map(|column| {
            let first = column * values.len() / CHART_COLUMNS;
            let end = ((column + 1) * values.len() / CHART_COLUMNS).max(first + 1);
            values.get(first..end)?.iter().copied().reduce(f32::min)
        })
        .collect();
    let top = lows.iter().copied().fold(1.0, f32::max);
    let reaches = |row: usize| {
        lows.iter().map(|low| (low / top * CHART_ROWS as f32).round() as usize > row).collect()
    };
    (top, (0..CHART_ROWS).rev().map(reaches).collect())
}

pub fn review_page(palette: &Palette, review: &Review, choice: usize) -> Page {
    let page = |rows, keys| Page { title: "Review".into(), width: WIDTH, rows, keys };
    let bar = Style { emphasis: Emphasis::Reverse, ..palette.accent };
    if !review.is_done() {
        let (done, total) = (review.values().len(), review.turn_count());
        let progress = Text::default().padded((WIDTH as usize * done / total) as i32, bar);
        return page(
            vec![Text::new(format!("Reviewing move {done} of {total}"), palette.text), progress],
            "q stops",
        );
    }

    let mut rows: Vec<Text> =
        review_summary(review).map(|line| Text::new(line, palette.text)).into();
    rows.push(Text::default());
    let (top, chart) = chart_heights(review);
    for (nth, row) in chart.iter().enumerate() {
        let scale = if nth == 0 { format!("{top:>7.0} ") } else { " ".repeat(8) };
        let column =
            |text: Text, &is_filled| text.then(" ", if is_filled { bar } else { palette.text });
        rows.push(row.iter().fold(Text::new(scale, palette.dim), column));
    }
    let axis = format!("{:>7} The position's value over {} moves", 0, review.turn_count());
    rows.extend([Text::new(axis, palette.dim), Text::default()]);

    if review.mistakes().is_empty() {
        rows.push(Text::new("No mistakes found.", palette.text));
        return page(rows, "q back");
    }
    rows.push(Text::new(format!(" {MISTAKE_HEADING}"), palette.dim));
    rows.extend(review.mistakes().iter().enumerate().map(|(nth, mistake)| {
        let (arrow, style) =
            if nth == choice { (">", palette.chosen) } else { (" ", palette.text) };
        Text::new(format!("{arrow}{} ", mistake_row(mistake)), style)
    }));
    page(rows, "up, down: choose   Enter shows the board   q back")
}
