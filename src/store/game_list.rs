//! The list on the Games screen. A game's file is read only when needed, so a long list opens quickly.

use std::ops::Range;
use std::sync::Arc;

use curses_2048::rules::{Game, GameId};

use super::games::{self, GameFile};
use super::snapshot::read_reviews;
use super::{FileError, SaveStatus, StoreError, Writer};
use crate::player::{Category, Entry, Reviews, Summary, Trend, history};

/// After reading this many turns, the screen gets a chance to draw and to look for a key.
const TURNS_A_FRAME: usize = 30_000;

#[derive(Default)]
pub struct GameList {
    /// Newest first.
    pub games: Vec<Listing>,
    pub reviews: Reviews,
    /// Why some games may be missing from the list.
    pub trouble: Option<Arc<StoreError>>,
}

pub struct Listing {
    pub source: Source,
    /// None until the game's file has been read.
    pub summary: Option<Result<Summary, FileError>>,
}

pub enum Source {
    Latest(Arc<Game>),
    /// A game that is only in memory, because it could not be written.
    Unsaved(Arc<Game>),
    File(GameFile),
}

impl Source {
    pub fn read(&self) -> Result<Arc<Game>, FileError> {
        match self {
            Source::Latest(game) | Source::Unsaved(game) => Ok(Arc::clone(game)),
            Source::File(file) => file.read(),
        }
    }

    fn id(&self) -> Option<GameId> {
        match self {
            Source::Latest(game) | Source::Unsaved(game) => Some(game.id),
            Source::File(file) => file.id(),
        }
    }
}

impl GameList {
    /// Builds the list. Call it just after a flush, and pass that flush's result as `status`. Without a
    /// writer there is no data folder, so only the latest game is listed.
    pub fn read(
        latest: Option<Arc<Game>>,
        status: SaveStatus,
        writer: Option<&mut Writer>,
    ) -> GameList {
        let mut list = GameList::default();
        let mut sources: Vec<_> = latest.clone().map(Source::Latest).into_iter().collect();
        if let Some(writer) = writer {
            let mut in_memory: Vec<_> = latest.into_iter().collect();
            for game in writer.unsaved_games().iter().rev() {
                let is_listed = in_memory.iter().any(|newer| newer.id == game.id);
                if history::is_worth_keeping(game) && !is_listed {
                    in_memory.push(Arc::clone(game));
                    sources.push(Source::Unsaved(Arc::clone(game)));
                }
            }
            let has_unsaved_games = !writer.unsaved_games().is_empty();
            let folder = writer.folder();
            sources.extend(games::list_distinct(folder, &in_memory).into_iter().map(Source::File));
            list.reviews = read_reviews(folder).value().cloned().unwrap_or_default();
            let unreadable = games::check_readable(folder).err().map(Arc::new);
            let unwritten = status.err().filter(|_| has_unsaved_games).map(|failure| failure.cause);
            list.trouble = unreadable.or(unwritten);
        }
        list.games = sources.into_iter().map(|source| Listing { source, summary: None }).collect();
        list
    }

    /// Reads the summaries of the games at these indices. If that takes long, it stops early and returns
    /// false, so that the caller can draw a frame and call again.
    pub fn read_summaries(&mut self, places: Range<usize>) -> bool {
        let mut turns_read = 0;
        for listing in &mut self.games[places] {
            if listing.summary.is_some() {
                continue;
            }
            if turns_read > TURNS_A_FRAME {
                return false;
            }
            let game = listing.source.read();
            turns_read += game.as_ref().map_or(0, |game| game.record.played().len());
            listing.summary = Some(game.map(|game| Summary::of(&game)));
        }
        true
    }

    /// The trend of accuracy over the games of one size and spawn rule. Practice games and helped
    /// games are left out. Only the files of reviewed games are read.
    pub fn trend(&mut self, category: Category) -> Option<Trend> {
        let mut newest_first = Vec::new();
        for place in 0..self.games.len() {
            let id = self.games[place].source.id();
            let Some(&reviewed) = id.and_then(|id| self.reviews.get(&id)) else { continue };
            if reviewed.accuracy.is_some() && newest_first.len() < Trend::GAMES_USED {
                self.read_summaries(place..place + 1);
                let Some(Ok(game)) = &self.games[place].summary else { continue };
                if game.category == category && !game.is_practice && !game.is_helped {
                    newest_first.extend(reviewed.accuracy_of(game));
                }
            }
        }
        Trend::of(&newest_first)
    }

    /// The game of a leaderboard entry. If several files hold versions of that game, it gives the
    /// one whose score is nearest to the entry's.
    pub fn game_of(&self, entry: &Entry) -> Option<Arc<Game>> {
        let mut found = Vec::new();
        for listing in &self.games {
            if listing.source.id() == Some(entry.game) {
                found.extend(listing.source.read());
            }
        }
        found.into_iter().min_by_key(|game| game.position().score.0.abs_diff(entry.score.0))
    }
}
