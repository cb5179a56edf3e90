//! A folder that the C program uses too. There save.txt stays a C save, and the port's own save is
//! record.txt. This module tells which of the two programs played last.

use std::path::Path;
use std::sync::Arc;

use curses_2048::rules::{Game, Stage, TileOrigin};

use super::{SEEN, c_format, read_save};
use crate::player::{Category, Save, history};

pub const C_SOURCE: &str = "2048.c";

/// The save as the C program's 280 bytes, if it could play on from them by the same rules.
pub fn for_c_program(save: &Save) -> Option<Vec<u8>> {
    if let Some(game) = &save.game {
        let is_past_win = game.stage == Stage::Continued && history::has_won(game);
        if Category::of(game) != Category::COURSEWORK || history::is_practice(game) || is_past_win {
            return None;
        }
    }
    c_format::write(save).ok()
}

/// What the C program would make of the save.
fn as_c_sees(save: &Save) -> Option<Save> {
    c_format::parse(&for_c_program(save)?).ok()
}

/// The save to go on from.
pub fn latest(folder: &Path, c_save: &Save, record: Option<&Save>) -> Save {
    let Some(record) = record else { return c_save.clone() };
    let seen = read_save(&folder.join(SEEN)).ok().flatten();
    let mut latest = record.clone();
    // 1. If save.txt is as the port left it, the record is the same game or a later one.
    let ours = [seen, as_c_sees(record)];
    if ours.contains(&Some(c_save.clone())) {
        return latest;
    }
    // 2. The C program has run, and may have set a highest score.
    latest.raise_highest(Category::COURSEWORK, c_save.highest_in(Category::COURSEWORK));
    if ours.iter().flatten().any(|save| save.game == c_save.game) {
        return latest;
    }
    // 3. It has played too. Its save holds one turn at most, so a longer stretch starts a new record.
    latest.game = c_save.game.clone();
    if let (Some(ours), Some(theirs)) = (&record.game, &c_save.game)
        && let Some(joined) = join(ours, theirs)
    {
        latest.game = Some(Arc::new(joined));
    }
    latest
}

/// Our game brought up to the C program's, if that is an undo, a move, or both away.
fn join(ours: &Game, theirs: &Game) -> Option<Game> {
    let mut joined = ours.clone();
    let meeting = theirs.record.start();
    let turns_before = meeting.moves.checked_sub(ours.record.start().moves)?;
    joined.record.seek(turns_before.try_into().ok()?);
    if joined.position() != meeting || ours.position().moves > meeting.moves + 1 {
        return None;
    }
    for &turn in theirs.record.played() {
        joined.record.push(turn).ok()?;
        joined.set_tile_origin(TileOrigin::Foreign);
    }
    let save = Save { game: Some(Arc::new(joined.clone())), ..Save::default() };
    if as_c_sees(&save)?.game.as_deref() == Some(theirs) { Some(joined) } else { None }
}
