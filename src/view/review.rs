//! A review in words and a chart, for the screen and for `2048 review` alike.

use std::cmp::Ordering;

use curses_2048::solver::{Mistake, Review};

use super::{Page, Palette, Text};

const WIDTH: i32 = 72;
const CHART_COLUMNS: usize = 64;
const TOP_ROW: usize = 5;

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

/// The position's value over the game, as rows of a scale and a plot, then a caption. A column
/// shows the lowest value in its stretch of the game, so that no scare is averaged away.
pub fn review_chart(review: &Review) -> Vec<(String, String)> {
    let values = review.values();
    let lows: Vec<f32> = (0..CHART_COLUMNS)
        .filter_map(|column| {
            let first = column * values.len() / CHART_COLUMNS;
            let end = ((column + 1) * values.len() / CHART_COLUMNS).max(first + 1);
            values.get(first..end)?.iter().copied().reduce(f32::min)
        })
        .collect();
    let top = lows.iter().copied().fold(0.0, f32::max);
    let bottom = lows.iter().copied().fold(top, f32::min);
    let height =
        |value: f32| ((value - bottom) / (top - bottom).max(1.0) * TOP_ROW as f32).round() as usize;
    let rows = (0..=TOP_ROW).rev().map(|row| {
        let scale = match row {
            TOP_ROW => format!("{top:>7.0} "),
            0 => format!("{bottom:>7.0} "),
            _ => " ".repeat(8),
        };
        let mark = |&low| match height(low).cmp(&row) {
            Ordering::Less => ' ',
            Ordering::Equal => '#',
            Ordering::Greater => ':',
        };
        (scale, lows.iter().map(mark).collect())
    });
    let caption = format!("{:8}The position's value over {} moves", "", values.len());
    rows.chain([(caption, String::new())]).collect()
}

pub fn review_page(palette: &Palette, review: &Review, choice: usize) -> Page {
    let page = |rows, keys| Page { title: "Review".into(), width: WIDTH, rows, keys };
    if !review.is_done() {
        let (done, total) = (review.values().len(), review.turn_count());
        let progress =
            Text::default().padded((WIDTH as usize * done / total) as i32, palette.chosen);
        return page(
            vec![Text::new(format!("Reviewing move {done} of {total}"), palette.text), progress],
            "q stops",
        );
    }

    let mut rows: Vec<Text> =
        review_summary(review).map(|line| Text::new(line, palette.text)).into();
    rows.push(Text::default());
    rows.extend(
        review_chart(review)
            .into_iter()
            .map(|(scale, plot)| Text::new(scale, palette.dim).then(plot, palette.accent)),
    );
    rows.push(Text::default());

    if review.mistakes().is_empty() {
        rows.push(Text::new("No mistakes found.", palette.text));
        return page(rows, "q back");
    }
    rows.push(Text::new(format!(" {MISTAKE_HEADING}"), palette.dim));
    rows.extend(review.mistakes().iter().enumerate().map(|(nth, mistake)| {
        let (arrow, style) = palette.list_row(nth == choice);
        Text::new(format!("{arrow}{} ", mistake_row(mistake)), style)
    }));
    page(rows, "up, down: choose   Enter shows the board   q back")
}
