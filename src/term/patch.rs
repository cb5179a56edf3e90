//! A shorter way to send a move. Curses goes row by row, and names two colours at each edge of each
//! tile: about 2,000 bytes a move. Going colour by colour, and erasing blanks instead of writing
//! them, takes half as many. Curses still draws everything else, and every whole screen.

use std::fmt::Write;

use super::ffi;
use crate::view::canvas::{Canvas, Glyph, Point, Rect, Spot};
use crate::view::style::{Colour, Emphasis};

/// Neighbouring spots of one row that are sent together.
struct Run {
    paper: u8,
    /// None for spots that are only erased.
    ink: Option<u8>,
    at: Point,
    text: String,
    width: i32,
}

pub struct Patch {
    pub bytes: String,
    /// What it changes on the screen.
    pub areas: Vec<Rect>,
}

/// Whether the terminal speaks the few ANSI sequences used here, and erases in colour.
pub fn is_understood() -> bool {
    let has =
        |name, sequence: &str| ffi::capability(name).is_some_and(|own| own == sequence.as_bytes());
    has(c"cup", "\x1b[%i%p1%d;%p2%dH") && has(c"ech", "\x1b[%p1%dX") && ffi::has_flag(c"bce")
}

/// The changes to the board from one frame to the next. It leaves the cursor at `cursor`, and the
/// style plain, as curses believes them to be.
pub fn board_patch(old: &Canvas, new: &Canvas, changes: &[Point], cursor: Point) -> Patch {
    let (mut erased, mut written): (Vec<Run>, Vec<Run>) = (Vec::new(), Vec::new());
    for row in changes.chunk_by(|a, b| a.y == b.y) {
        let y = row[0].y;
        // Half of a wide character can't be replaced alone.
        if old.has_wide(y) || new.has_wide(y) {
            continue;
        }
        for &at in row {
            let Some((paper, ink, c)) = board_spot(&new.row(y)[at.x as usize]) else { continue };
            // A number is written over its erased row, so that the row is one run and not two.
            if c.is_ascii() {
                extend(&mut erased, paper, None, at, ' ');
            }
            if c != ' ' {
                extend(&mut written, paper, ink, at, c);
            }
        }
    }
    // Erasing doesn't move the cursor, so the row below is then one short step away.
    erased.sort_by_key(|run| (run.paper, run.at.x, run.at.y));
    written.sort_by_key(|run| (run.ink, run.paper));
    let runs: Vec<Run> = erased.into_iter().chain(written).collect();
    let areas =
        runs.iter().map(|run| Rect { x: run.at.x, y: run.at.y, width: run.width, height: 1 });
    Patch {
        areas: areas.collect(),
        bytes: sequences(&runs, cursor).expect("a String takes any text"),
    }
}

/// The paper, ink and character of a spot of a board: bold, in xterm's fixed colours.
fn board_spot(spot: &Spot) -> Option<(u8, Option<u8>, char)> {
    let (Glyph::Char(c), Colour::Index(paper @ 16..)) = (spot.glyph, spot.style.paper) else {
        return None;
    };
    if spot.style.emphasis != Emphasis::Bold || spot.marks[0].is_some() {
        return None;
    }
    match (c, spot.style.ink) {
        (' ', _) => Some((paper, None, c)),
        ('!'..='~' | '▀', Colour::Index(ink @ 16..)) => Some((paper, Some(ink), c)),
        _ => None,
    }
}

fn extend(runs: &mut Vec<Run>, paper: u8, ink: Option<u8>, at: Point, c: char) {
    match runs.last_mut() {
        Some(run) if (run.paper, run.ink, run.at.moved(run.width, 0)) == (paper, ink, at) => {
            run.text.push(c);
            run.width += 1;
        }
        _ => runs.push(Run { paper, ink, at, text: c.into(), width: 1 }),
    }
}

fn sequences(runs: &[Run], cursor: Point) -> Result<String, std::fmt::Error> {
    if runs.is_empty() {
        return Ok(String::new());
    }
    let mut out = String::from("\x1b[1m");
    let (mut paper, mut ink, mut erased_at) = (None, None, None);
    for run in runs {
        if paper != Some(run.paper) {
            write!(out, "\x1b[48;5;{}m", run.paper)?;
            paper = Some(run.paper);
        }
        if let Some(wanted) = run.ink.filter(|_| run.ink != ink) {
            write!(out, "\x1b[38;5;{wanted}m")?;
            ink = run.ink;
        }
        if erased_at == Some(run.at.moved(0, -1)) {
            out += "\x1b[B";
        } else {
            write!(out, "\x1b[{};{}H", run.at.y + 1, run.at.x + 1)?;
        }
        erased_at = None;
        if run.ink.is_some() {
            out += &run.text;
        } else {
            write!(out, "\x1b[{}X", run.width)?;
            erased_at = Some(run.at);
        }
    }
    write!(out, "\x1b[m\x1b[{};{}H", cursor.y + 1, cursor.x + 1)?;
    Ok(out)
}
