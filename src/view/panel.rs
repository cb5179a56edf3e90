//! Scores, commands and the clock: as a panel, or folded into status lines.

use chrono::{Datelike, Timelike};

use super::canvas::{Canvas, Line, Point, Rect, clipped, width_of};
use super::{Command, Palette, Scene};

const SECOND_COLUMN: i32 = 10;
const STATUS_GAP: i32 = 2;

/// The highest score, the score and the moves, with the labels that every layout shares.
pub fn counts(scene: &Scene) -> [String; 3] {
    [
        format!("Highest Score: {}", scene.highest),
        format!("Score: {}", scene.position.score),
        format!("Moves: {}", scene.position.moves),
    ]
}

/// Unpadded, as the C program writes it.
pub fn day_month_year(date: impl Datelike) -> String {
    format!("{}/{}/{}", date.day(), date.month(), date.year())
}

pub fn date(scene: &Scene) -> String {
    format!("Date: {}", day_month_year(scene.clock))
}

pub fn time_to_the_minute(scene: &Scene) -> String {
    format!("Time: {:02}:{:02}", scene.clock.hour(), scene.clock.minute())
}

fn time(scene: &Scene) -> String {
    format!("{}:{:02}", time_to_the_minute(scene), scene.clock.second())
}

fn gain(scene: &Scene) -> String {
    if scene.gain.0 > 0 { format!(" +{}", scene.gain) } else { String::new() }
}

pub fn display_panel(canvas: &mut Canvas, palette: &Palette, panel: Rect, scene: &Scene) {
    canvas.frame(panel, palette.dim);
    canvas.centred_text(panel.row(0), " 2048 ", palette.accent);
    let inside = panel.grown(-2, 0);
    let lower_rule = panel.height - 6;
    for down in [4, lower_rule] {
        canvas.rule(panel.row(down), [Line::LeftTee, Line::RightTee], palette.dim);
    }
    canvas.text(inside.row(4).corner().moved(-1, 0), " Valid commands: ", palette.dim);

    let [highest, score, moves] = counts(scene);
    let [doing, done] = scene.activity.clone();
    let upper = (1..).zip([highest, score + &gain(scene), moves]);
    for (down, text) in upper.chain((lower_rule + 1..).zip([doing, done, date(scene), time(scene)]))
    {
        canvas.text(inside.row(down).corner(), &clipped(&text, inside.width + 1), palette.text);
    }
    for (slot, command) in (0..).zip(&scene.commands).filter(|(_, command)| command.is_valid) {
        let at = inside.corner().moved(slot % 2 * SECOND_COLUMN, 5 + slot / 2);
        command_display(canvas, palette, at, command);
    }
}

pub fn display_status_lines(
    canvas: &mut Canvas,
    palette: &Palette,
    above: Rect,
    below: Rect,
    scene: &Scene,
) {
    let [highest, score, moves] = counts(scene);
    // The gain's room is kept, so that the line doesn't jump from move to move.
    let score = format!("{score}{:6}", gain(scene));
    let facts = [highest, score, moves, scene.caption.clone(), date(scene), time(scene)];
    let new_line_before = |index| index == 3;
    for (fact, at) in
        facts.iter().zip(flow(above, facts.iter().map(|fact| width_of(fact)), new_line_before))
    {
        canvas.text(at, fact, palette.text);
    }
    let widths =
        scene.commands.iter().map(|command| width_of(&command.key) + 1 + width_of(command.label));
    for (command, at) in scene.commands.iter().zip(flow(below, widths, |index| index == 6)) {
        if command.is_valid {
            command_display(canvas, palette, at, command);
        }
    }
}

fn command_display(canvas: &mut Canvas, palette: &Palette, at: Point, command: &Command) {
    let after_key = canvas.text(at, &command.key, palette.accent);
    canvas.text(after_key.moved(1, 0), command.label, palette.text);
}

/// Places items on centred lines, for as long as there is room.
fn flow(
    area: Rect,
    widths: impl Iterator<Item = i32>,
    new_line_before: impl Fn(usize) -> bool,
) -> Vec<Point> {
    let mut lines: Vec<Vec<i32>> = Vec::new();
    let span = |line: &[i32]| line.iter().map(|width| width + STATUS_GAP).sum::<i32>();
    for (index, width) in widths.enumerate() {
        let is_first_line = lines.len() == 1;
        match lines.last_mut() {
            Some(line)
                if span(line) + width <= area.width
                    && !(is_first_line && new_line_before(index)) =>
            {
                line.push(width)
            }
            _ => lines.push(vec![width]),
        }
    }
    let mut places = Vec::new();
    for (y, line) in (area.y..area.bottom()).zip(&lines) {
        let left = area.x + (area.width - span(line) + STATUS_GAP) / 2;
        places.extend((0..line.len()).map(|nth| Point::new(left + span(&line[..nth]), y)));
    }
    places
}
