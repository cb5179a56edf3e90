//! The leaderboards and totals.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;

use chrono::NaiveDate;
use curses_2048::rules::{Aid, Game, GameId, Score, Size, SpawnRule, Tile};

use super::{Name, history};

/// Enough to know an old save again when it is copied back.
const GAMES_REMEMBERED: usize = 50;

/// Scores compare only between games of one size and spawn rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Category {
    pub size: Size,
    pub spawn: SpawnRule,
}

impl Category {
    pub const COURSEWORK: Category =
        Category { size: Size::STANDARD, spawn: SpawnRule::Coursework };

    pub fn of(game: &Game) -> Category {
        Category { size: game.board().size(), spawn: game.record.rule() }
    }

    /// Such as "4x4, half are 4s".
    pub fn in_words(self) -> String {
        format!("{}, {}", self.size, self.spawn.in_words())
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.size, self.spawn)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub game: GameId,
    pub category: Category,
    pub name: Name,
    pub score: Score,
    pub top_tile: Tile,
    pub moves: u64,
    pub date: NaiveDate,
    pub aids: BTreeSet<Aid>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub games: u32,
    pub wins: u32,
    pub best_tile: Option<Tile>,
}

/// A game that is in the totals already.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counted {
    pub game: GameId,
    pub won: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scores {
    pub last_name: Name,
    pub totals: Totals,
    pub counted: Vec<Counted>,
    pub entries: Vec<Entry>,
}

impl Default for Scores {
    fn default() -> Scores {
        let (counted, entries) = (Vec::new(), Vec::new());
        Scores { last_name: Name::new("Player"), totals: Totals::default(), counted, entries }
    }
}

impl Scores {
    pub const PLACES: usize = 10;

    /// One leaderboard, best first. Of equal scores the earlier wins.
    pub fn top(&self, category: Category) -> Vec<&Entry> {
        let mut top: Vec<_> =
            self.entries.iter().filter(|entry| entry.category == category).collect();
        top.sort_by_key(|entry| Reverse(entry.score));
        top.truncate(Scores::PLACES);
        top
    }

    /// A game's place on its leaderboard, from 1, and its entry there.
    pub fn placing(&self, game: &Game) -> Option<(usize, &Entry)> {
        let top = self.top(Category::of(game));
        let index = top.iter().position(|entry| entry.game == game.id)?;
        Some((index + 1, top[index]))
    }

    pub fn has_counted(&self, game: GameId) -> bool {
        self.counted.iter().any(|counted| counted.game == game)
    }

    /// Notes that an old game is in the totals already, in case it has been forgotten since.
    pub fn recall(&mut self, game: &Game) {
        if !self.has_counted(game.id) && history::sets_records(game) {
            self.remember(Counted { game: game.id, won: history::has_won(game) });
        }
    }

    /// Enters a game under the last name used. Entering it again can only improve its one entry.
    pub fn enter(&mut self, game: &Game, date: NaiveDate) {
        if !history::sets_records(game) {
            return;
        }
        let top_tile = game.board().top_tile().expect("a game's board has a tile");
        self.count(Counted { game: game.id, won: history::has_won(game) }, top_tile);
        let category = Category::of(game);
        let entry = Entry {
            game: game.id,
            category,
            name: self.last_name.clone(),
            score: game.position().score,
            top_tile,
            moves: game.position().moves,
            date,
            aids: game.aids.clone(),
        };
        match self.entries.iter_mut().find(|old| old.game == game.id) {
            Some(old) if entry.score > old.score => {
                *old = Entry { name: old.name.clone(), ..entry }
            }
            Some(_) => {}
            None => self.entries.push(entry),
        }
        let placed: Vec<GameId> = self.top(category).iter().map(|entry| entry.game).collect();
        self.entries.retain(|entry| entry.category != category || placed.contains(&entry.game));
    }

    pub fn rename(&mut self, game: GameId, name: Name) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.game == game) {
            entry.name = name.clone();
        }
        self.last_name = name;
    }

    fn count(&mut self, now: Counted, top_tile: Tile) {
        let before = self.counted.iter().find(|counted| counted.game == now.game);
        let had_won = before.is_some_and(|before| before.won);
        if before.is_none() {
            self.totals.games = self.totals.games.saturating_add(1);
        }
        if now.won && !had_won {
            self.totals.wins = self.totals.wins.saturating_add(1);
        }
        self.totals.best_tile = self.totals.best_tile.max(Some(top_tile));
        self.remember(Counted { won: now.won || had_won, ..now });
    }

    fn remember(&mut self, game: Counted) {
        self.counted.retain(|counted| counted.game != game.game);
        self.counted.insert(0, game);
        self.counted.truncate(GAMES_REMEMBERED);
    }
}
