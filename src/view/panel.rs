//! Scores, commands, the countdown and the clock: as a panel, or folded into status lines.

use std::time::Duration;

use chrono::{Datelike, Timelike};

use super::canvas::{Canvas, Extent, Point, Rect};
use super::digits::Font;
use super::scene::{Activity, Ending, Scene, Standing};
use super::style::Charset;
use super::text::{Text, counted, draw_rows, flow, wrapped_rows};
use super::{Command, Palette};

const LEAST_WIDTH: i32 = 26;
const SECOND_COLUMN: i32 = 11;
/// The countdown's bar loses this many cells, one at a time.
pub const BAR_CELLS: u32 = 24;
const SHORT_BAR_CELLS: u32 = 6;
/// The columns that the corner and the title ("You won!") take in the top edge of the end-of-game box.
const TITLE_COLUMNS: i32 = 12;
const LARGE_SCORE_ROWS: usize = 4;

/// This label and those below are the same in every layout, so that scripts can find them on the screen.
pub fn highest_label(scene: &Scene) -> String {
    format!("Highest Score: {}", scene.highest)
}

pub fn score_label(scene: &Scene) -> String {
    format!("Score: {}", scene.position.score)
}

pub fn moves_label(scene: &Scene) -> String {
    format!("Moves: {}", scene.position.moves)
}

/// A date without leading zeros, such as 5/3/2026, as the C program writes it.
pub fn day_month_year(date: impl Datelike) -> String {
    format!("{}/{}/{}", date.day(), date.month(), date.year())
}

pub fn date_label(scene: &Scene) -> String {
    format!("Date: {}", day_month_year(scene.clock))
}

pub fn time_label(scene: &Scene) -> String {
    format!("Time: {:02}:{:02}", scene.clock.hour(), scene.clock.minute())
}

/// The panel's smallest size. A long number widens the panel, so that it is never cut off.
pub fn least_panel(palette: &Palette, scene: &Scene) -> Extent {
    let counts = counts(palette, scene);
    let width = counts.iter().map(Text::width).fold(LEAST_WIDTH, i32::max);
    let rows = counts.len() + 1 + middle(palette, scene).len() + footer(palette, scene).len();
    Extent::new(width, rows as i32)
}

/// The C program's `panel_display`, in the default layout.
pub fn display_panel(
    canvas: &mut Canvas,
    palette: &Palette,
    panel: Rect,
    scene: &Scene,
    has_large_digits: bool,
) {
    let mut rows = counts(palette, scene);
    let spare_rows = panel.height - least_panel(palette, scene).height;
    let score = scene.position.score;
    let fits = Font::SMALL.extent(score.to_string().len()).width <= panel.width + 1;
    if has_large_digits && fits && spare_rows >= LARGE_SCORE_ROWS as i32 {
        Font::SMALL.draw(canvas, Point::new(panel.x, 2 * panel.y + 3), score.0, palette.accent.ink);
        rows.splice(1..1, vec![Text::default(); LARGE_SCORE_ROWS]);
    }
    // The end-of-game box already says why the game sets no record, so don't say it twice.
    let why_unranked = scene.why_unranked.filter(|_| scene.ending.is_none());
    rows.push(Text::new(why_unranked.unwrap_or_default(), palette.accent));
    let middle_top = rows.len() as i32;
    if let Some(ending) = &scene.ending {
        let choices = ending_rows(palette, scene, ending);
        let area = Rect { height: choices.len() as i32 + 2, ..panel.row(middle_top) };
        ending_box(canvas, palette, area, ending, &choices);
    } else {
        rows.extend(middle(palette, scene));
    }
    draw_rows(canvas, panel, &rows);

    let footer = footer(palette, scene);
    let height = footer.len() as i32;
    draw_rows(canvas, Rect { height, ..panel.row(panel.height - height) }, &footer);
}

pub fn display_status_lines(
    canvas: &mut Canvas,
    palette: &Palette,
    above: Rect,
    below: Rect,
    scene: &Scene,
) {
    let mut counts = counts(palette, scene);
    // Leave room for the "+8" after the score, so that the line doesn't jump from move to move.
    counts[0] = counts[0].clone().padded(score_label(scene).len() as i32 + 6, palette.text);
    if scene.why_unranked.is_some() {
        counts.push(Text::new("No record", palette.accent));
    }
    let mut facts = footer(palette, scene);
    if scene.ending.is_none() {
        let [words, bar] = activity(palette, &scene.activity, SHORT_BAR_CELLS);
        facts.insert(0, words.then(" ", palette.text).join(bar));
    }
    // Scores and moves go on the first line. Any that don't fit go on the second, before the date and time.
    let mut count_lines = flow(counts, above.width).into_iter();
    let first_line = count_lines.next();
    let lines = first_line.into_iter().chain(flow(count_lines.chain(facts), above.width));
    for (down, line) in (0..above.height).zip(lines) {
        line.draw_centred(canvas, above.row(down));
    }

    if let Some(ending) = &scene.ending {
        let choices = ending.choices.iter().filter(|choice| choice.is_valid);
        let rows = flow(choices.map(|choice| choice.text(palette)), below.width - 4);
        let width = rows.iter().map(Text::width).fold(LEAST_WIDTH, i32::max) + 4;
        // A second row of choices takes the message's place.
        let height = rows.len().min(2) as i32 + 2;
        let area = Extent::new(width, height).centred_in(below);
        let area = Rect { y: below.bottom() - height, ..area };
        ending_box(canvas, palette, area, ending, &rows);
        // The status lines already give the score and moves, so only "A new record!" or the like is added.
        let standing =
            Text::new(" ", palette.text).join(standing(palette, ending)).then(" ", palette.text);
        let x = area.right() - 2 - standing.width();
        if x > area.x + TITLE_COLUMNS {
            standing.draw(canvas, Rect { x, ..area.row(0) });
        }
        return;
    }
    let commands = scene.commands.iter().map(|command| command_or_gap(palette, command));
    for (down, line) in (0..below.height).zip(flow(commands, below.width)) {
        line.draw_centred(canvas, below.row(down));
    }
}

fn counts(palette: &Palette, scene: &Scene) -> Vec<Text> {
    let mut score = Text::new(score_label(scene), palette.text.bold());
    if scene.gain.0 > 0 {
        score = score.then(format!(" +{}", scene.gain), palette.good.bold());
    }
    let others = [highest_label(scene), moves_label(scene)];
    [score].into_iter().chain(others.map(|label| Text::new(label, palette.text))).collect()
}

/// The panel's middle rows: the commands and the countdown. The end-of-game box replaces them.
fn middle(palette: &Palette, scene: &Scene) -> Vec<Text> {
    let heading = match palette.charset {
        Charset::Blocks | Charset::Cells => "Valid commands:",
        // In ASCII the arrows are drawn as ^ < v >, which a player could take for keys to type.
        Charset::Ascii => "Valid commands, or arrows:",
    };
    let mut rows = vec![Text::new(heading, palette.dim)];
    for pair in scene.commands.chunks(2) {
        let mut row = Text::default();
        for command in pair {
            row = row.join(command_or_gap(palette, command)).padded(SECOND_COLUMN, palette.text);
        }
        rows.push(row);
    }
    rows.push(Text::default());
    rows.extend(activity(palette, &scene.activity, BAR_CELLS));
    rows
}

fn footer(palette: &Palette, scene: &Scene) -> Vec<Text> {
    let time = format!("{}:{:02}", time_label(scene), scene.clock.second());
    [scene.rules.clone(), date_label(scene), time].map(|fact| Text::new(fact, palette.dim)).into()
}

/// A command's text, or as many spaces if it is not valid now, so that the other commands don't shift.
fn command_or_gap(palette: &Palette, command: &Command) -> Text {
    let text = command.text(palette);
    if command.is_valid { text } else { Text::default().padded(text.width(), palette.text) }
}

/// Two rows: the words, and a bar if there is a countdown.
fn activity(palette: &Palette, activity: &Activity, cells: u32) -> [Text; 2] {
    let (left, of) = match activity {
        Activity::Countdown { left, of } => (*left, *of),
        Activity::Other(words) => {
            let mut rows = wrapped_rows(words, palette.dim, LEAST_WIDTH).into_iter();
            return [rows.next(), rows.next()].map(Option::unwrap_or_default);
        }
    };
    let words = Text::new(format!("Auto-move in {} s", left.as_secs_f64().ceil()), palette.text);
    let full = ((left.div_duration_f64(of) * f64::from(cells)).ceil() as usize).min(cells as usize);
    let style = if left <= Duration::from_secs(1) { palette.bad } else { palette.accent };
    let block = match palette.charset {
        Charset::Blocks => "▀",
        Charset::Cells => "─",
        Charset::Ascii => "=",
    };
    [words, Text::new(block.repeat(full), style).padded(cells as i32, palette.text)]
}

fn standing(palette: &Palette, ending: &Ending) -> Text {
    match ending.standing {
        Standing::Record => Text::new("A new record!", palette.good.bold()),
        Standing::Behind(Some(place), highest) => {
            Text::new(format!("Place {place}; record {highest}"), palette.dim)
        }
        Standing::Behind(None, highest) => {
            Text::new(format!("The record is {highest}"), palette.dim)
        }
        Standing::Unranked(reason) => Text::new(reason, palette.dim),
    }
}

/// The rows of the end-of-game box: the result, and then the keys that the player can press.
fn ending_rows(palette: &Palette, scene: &Scene, ending: &Ending) -> Vec<Text> {
    let mut rows = vec![
        Text::new(counted(scene.position.score.0, "point"), palette.text.bold()),
        Text::new(format!("in {}", counted(scene.position.moves, "move")), palette.text),
        standing(palette, ending),
        Text::default(),
    ];
    for choice in ending.choices.iter().filter(|choice| choice.is_valid) {
        let key = Text::new(&choice.key, palette.accent.bold()).padded(6, palette.text);
        rows.push(key.then(choice.label, palette.text));
    }
    rows
}

/// Draws the "You won!" or "You lost" box. It goes beside or below the board, so it hides no tile.
fn ending_box(canvas: &mut Canvas, palette: &Palette, area: Rect, ending: &Ending, rows: &[Text]) {
    let title = if ending.is_win { " You won! " } else { " You lost " };
    canvas.fill(area, palette.text);
    canvas.frame(area, palette.accent);
    let title_at = area.corner().moved(2, 0);
    canvas.text(title_at, title, palette.chosen);
    canvas.cursor = Some(title_at.moved(1, 0));
    draw_rows(canvas, area.grown(-2, -1), rows);
}
