//! The tests that compare whole screens with those of `2048 --classic`, character by character.

use chrono::{Timelike, Utc};

use super::driver::{self, type_keys};
use super::folder::c_folder;
use super::run::game_at;
use super::{Check, Executable, NEARLY_LOST, Report, Scene, Stop};
use crate::compare::emulator::Emulator;
use crate::compare::pty::{DOWN, ENTER, Look};

const EVERY_TILE: &str = "2 4 8 16 / 32 64 128 256 / 512 1024 0 0 / 0 0 0 2";
/// On these boards a move to the left frees only the top right cell.
const NEARLY_WON: &str = "1024 1024 8 16 / 32 64 128 256 / 8 16 32 64 / 8 256 512 1024";
const STILL_OPEN: &str = "0 8 16 32 / 64 128 256 512 / 8 16 32 64 / 8 256 512 1024";

pub fn scenes() -> Vec<Scene> {
    let tours: [(Option<&str>, &[&str]); 5] = [
        (None, &[DOWN, DOWN]),
        (Some(EVERY_TILE), &[DOWN, DOWN, DOWN, DOWN, ENTER, "q\r"]),
        (Some(STILL_OPEN), &[DOWN, ENTER, "a\r"]),
        (Some(NEARLY_WON), &[DOWN, ENTER, "a\r", ENTER]),
        (Some(NEARLY_LOST), &[DOWN, ENTER, "a\r", ENTER]),
    ];
    let scene = |(board, keys)| {
        Scene::new(&[Check::Looks], move |program, report| tour(program, report, board, keys))
    };
    tours.into_iter().map(scene).collect()
}

fn tour(
    program: &Executable,
    report: &mut Report,
    board: Option<&str>,
    keys: &[&str],
) -> Result<(), Stop> {
    let port = Executable {
        path: std::env::current_exe().map_err(|error| Stop::CannotStart(error.into()))?,
        arguments: ["--classic", "--idle", "off"].map(Into::into).into(),
    };
    let saved = board.map(|board| game_at(&board.parse().unwrap(), 5000, 9000));
    let folders = [c_folder(saved.as_ref())?, c_folder(saved.as_ref())?];
    let keys = [&["x"], keys].concat();

    // Our own game is played to the end first, so that the student's program is never left unwatched.
    let mut ours = driver::start(&port, folders[0].path(), &zone_at_five_past_three())?;
    let mut expected_screens = Vec::new();
    for key in &keys {
        type_keys(&mut ours, key)?;
        expected_screens.push(ours.looks());
    }

    let mut theirs = driver::start(program, folders[1].path(), &zone_at_five_past_three())?;
    let mut has_new_tile = false;
    for (&key, expected) in keys.iter().zip(&expected_screens) {
        type_keys(&mut theirs, key)?;
        has_new_tile |= key == "a\r";
        let difference = first_difference(expected, &theirs, has_new_tile);
        report.note(Check::Looks, difference.is_none(), || difference.unwrap_or_default());
        report.keep_screen(&theirs);
    }
    Ok(())
}

/// A time zone in which it has just turned 03:05. That tests the clock's leading zeros, and keeps the minute
/// from changing during the test.
fn zone_at_five_past_three() -> String {
    let behind = i64::from(Utc::now().num_seconds_from_midnight()) - (3 * 60 + 5) * 60 - 1;
    let (sign, seconds) = (if behind < 0 { '-' } else { '+' }, behind.abs());
    format!("XXX{sign}{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn first_difference(ours: &[Vec<Look>], theirs: &Emulator, has_new_tile: bool) -> Option<String> {
    for (y, (expected, got)) in ours.iter().zip(theirs.looks()).enumerate() {
        for x in 0..expected.len() {
            // The two programs have their own seeds, so the new tile may be a 2 or a 4.
            let is_new_tile = has_new_tile && y < 5 && (30..40).contains(&x);
            if expected[x] != got[x] && !is_new_tile {
                let around = |row: &[Look]| -> String {
                    row.iter().skip(x.saturating_sub(25)).take(60).map(|at| at.character).collect()
                };
                let (was, is) = (describe(&expected[x]), describe(&got[x]));
                let mut text =
                    format!("Row {}, column {}: expected {was}, got {is}.", y + 1, x + 1);
                if around(expected) != around(&got) {
                    text +=
                        &format!("\nExpected  {}\nGot       {}", around(expected), around(&got));
                }
                return Some(text);
            }
        }
    }
    let shows_cursor = theirs.shows_cursor();
    shows_cursor.then(|| "The cursor is not hidden.".into())
}

fn describe(look: &Look) -> String {
    let weight = if look.is_bold { "bold " } else { "" };
    if look.character == ' ' {
        format!("a space on {}", look.paper)
    } else {
        format!("{weight}{:?} in {} on {}", look.character, look.ink, look.paper)
    }
}
