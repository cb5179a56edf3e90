//! A folder that the C program uses too. There the port's own save is record.txt, and save.txt is
//! a mirror of it in the C format. This module tells whether the C program has played since.

use std::sync::Arc;

use curses_2048::rules::{Game, Stage, TileOrigin};

use super::c_format::{self, LENGTH};
use super::snapshot::Saves;
use crate::player::{Category, Save, history};

/// How many C saves save.txt.seen holds.
const SAVES_REMEMBERED: usize = 50;

impl Saves {
    fn c_save(&self) -> Option<&Save> {
        self.save.value().filter(|_| c_format::resembles(&self.save.bytes))
    }

    pub fn is_shared(&self) -> bool {
        self.has_c_source || self.c_save().is_some()
    }

    pub fn is_first_c_save(&self) -> bool {
        self.c_save().is_some() && self.record.value().is_none()
    }

    /// The save to go on from.
    ///
    /// The C program writes its save at Quit, whether it has played or not. If it was left open at
    /// its menu while the port played on, it then writes back an old position. So a C save is taken
    /// only if it holds something new.
    pub fn latest(&self) -> Option<Save> {
        let (Some(theirs), Some(ours)) = (self.c_save(), self.record.value()) else {
            return self.save.value().or(self.record.value()).cloned();
        };
        // 1. A save that the port has seen before holds nothing new.
        let mut latest = ours.clone();
        let seen: Vec<&[u8]> = self.seen.chunks_exact(LENGTH).collect();
        if seen.contains(&&self.save.bytes[..]) {
            return Some(latest);
        }
        // 2. Any other C save may hold a new highest score.
        let highest = |save: &Save| save.highest_in(Category::COURSEWORK);
        latest.raise_highest(Category::COURSEWORK, highest(theirs));
        // 3. The C save's game is new, unless the port wrote it (the mirror) or has played past it.
        let mirror = seen.last().and_then(|bytes| c_format::parse(bytes).ok());
        let is_old = match (&ours.game, &theirs.game) {
            (Some(ours), Some(theirs)) => has_passed_through(ours, theirs),
            // A C save without a game is written after a finished game, and by a C program that
            // never had one. Only in the first case has it read the mirror's highest score.
            (_, None) => mirror.as_ref().is_some_and(|mirror| highest(theirs) < highest(mirror)),
            (None, Some(_)) => false,
        };
        if is_old || mirror.is_some_and(|mirror| mirror.game == theirs.game) {
            return Some(latest);
        }
        // 4. A C save holds only its last turn. If the C program has made more, a new record
        // starts.
        let both = ours.game.as_ref().zip(theirs.game.as_ref());
        let joined = both.and_then(|(ours, theirs)| join(ours, theirs));
        latest.game = joined.map(Arc::new).or(theirs.game.clone());
        Some(latest)
    }

    /// What save.txt should hold. A game that the C program could not go on with leaves it as it is.
    pub fn mirror_of(&self, save: &Save) -> Vec<u8> {
        match (for_c_program(save), self.c_save()) {
            (Some(bytes), old) if c_format::parse(&bytes).ok().as_ref() != old => bytes,
            (_, Some(_)) => self.save.bytes.clone(),
            // The C program would load a text save as a game of nonsense.
            (_, None) => c_format::without_game(save),
        }
    }

    /// What save.txt.seen should hold: each C save that the C program may have read, and last the
    /// current mirror. The mirrors that were written and replaced within one run are left out,
    /// because their positions can be found in the record.
    pub fn seen_after(&self, mirror: &[u8], is_start: bool) -> Vec<u8> {
        let mut seen: Vec<&[u8]> = self.seen.chunks_exact(LENGTH).collect();
        let found = &self.save.bytes[..];
        if seen.last() == Some(&found) && !is_start {
            seen.pop();
        } else if self.c_save().is_some() {
            seen.retain(|&old| old != found);
            seen.push(found);
        }
        seen.push(mirror);
        seen[seen.len().saturating_sub(SAVES_REMEMBERED)..].concat()
    }
}

/// The save as the C program's 280 bytes, if it could play on from them by the same rules.
fn for_c_program(save: &Save) -> Option<Vec<u8>> {
    if let Some(game) = &save.game {
        let is_past_win = game.stage == Stage::Continued && history::has_won(game);
        if Category::of(game) != Category::COURSEWORK || history::is_practice(game) || is_past_win {
            return None;
        }
    }
    c_format::write(save).ok()
}

fn has_passed_through(ours: &Game, theirs: &Game) -> bool {
    let (our_moves, their_moves) = (ours.position().moves, theirs.position().moves);
    let is_undo = their_moves + 1 == our_moves && theirs.record.played().is_empty();
    their_moves <= our_moves
        && !is_undo
        && history::at_move(ours, their_moves).position() == theirs.position()
}

/// The port's game with the C program's changes added, if those are one undo, one move, or both.
fn join(ours: &Game, theirs: &Game) -> Option<Game> {
    let meeting = theirs.record.start();
    let mut joined = history::at_move(ours, meeting.moves);
    if joined.position() != meeting || ours.position().moves > meeting.moves + 1 {
        return None;
    }
    for &turn in theirs.record.played() {
        joined.record.push(turn).ok()?;
        joined.tile_origin = TileOrigin::Foreign;
    }
    let save = Save { game: Some(Arc::new(joined.clone())), ..Save::default() };
    let as_c_sees_it = c_format::parse(&for_c_program(&save)?).ok()?;
    if as_c_sees_it.game.as_deref() == Some(theirs) { Some(joined) } else { None }
}
