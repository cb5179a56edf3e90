//! Sharing a data folder with the C program. There our own save is record.txt, and save.txt is its "mirror":
//! a copy in the C format. This module works out whether the C program has played since we last did.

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

    /// The save to resume from: ours, or the C program's.
    ///
    /// The C program writes its save at Quit, whether it has played or not. If it was left open while we
    /// played on, it writes back an old position. So a C save is used only if it holds something new.
    pub fn latest(&self) -> Option<Save> {
        let (Some(theirs), Some(ours)) = (self.c_save(), self.record.value()) else {
            return self.save.value().or(self.record.value()).cloned();
        };
        // 1. A C save that is listed in save.txt.seen holds nothing new.
        let mut latest = ours.clone();
        let seen: Vec<&[u8]> = self.seen.chunks_exact(LENGTH).collect();
        if seen.contains(&&self.save.bytes[..]) {
            return Some(latest);
        }
        // 2. Any other C save may hold a new highest score.
        let highest = |save: &Save| save.highest_in(Category::COURSEWORK);
        latest.raise_highest(Category::COURSEWORK, highest(theirs));
        // 3. The C save's game is new, unless we wrote it (the mirror) or have played past it.
        let mirror = seen.last().and_then(|bytes| c_format::parse(bytes).ok());
        let is_old = match (&ours.game, &theirs.game) {
            (Some(ours), Some(theirs)) => has_passed_through(ours, theirs),
            // The C program saves no game if it finished ours, or if it never loaded ours. A highest score
            // below the mirror's shows that it never loaded ours.
            (_, None) => mirror.as_ref().is_some_and(|mirror| highest(theirs) < highest(mirror)),
            (None, Some(_)) => false,
        };
        if is_old || mirror.is_some_and(|mirror| mirror.game == theirs.game) {
            return Some(latest);
        }
        // 4. A C save holds only its last turn. Add that to our game if it fits, or else take their game.
        let both = ours.game.as_ref().zip(theirs.game.as_ref());
        let joined = both.and_then(|(ours, theirs)| join(ours, theirs));
        latest.game = joined.map(Arc::new).or(theirs.game.clone());
        Some(latest)
    }

    /// The new bytes for save.txt. If the C program could not play this game, an existing C save stays.
    pub fn mirror_of(&self, save: &Save) -> Vec<u8> {
        match (for_c_program(save), self.c_save()) {
            (Some(bytes), old) if c_format::parse(&bytes).ok().as_ref() != old => bytes,
            (_, Some(_)) => self.save.bytes.clone(),
            // The C program would load a text save as a game of nonsense.
            (_, None) => c_format::without_game(save),
        }
    }

    /// The new bytes for save.txt.seen: each C save that the C program may have read, then the current
    /// mirror. A mirror that this run both wrote and replaced is left out, as record.txt has its position.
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

/// Our game with the C program's changes added, if those are one undo, one move, or both.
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
