//! The leaderboards and totals.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::fmt;

use chrono::NaiveDate;
use curses_2048::rules::{Aid, Game, GameId, Score, Size, SpawnRule, Stage, Tile};

use super::{Name, history};

/// A board size and a spawn rule. Each category has its own leaderboard and highest score.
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

    /// Such as "4x4, coursework tiles", which names the rule as Settings does.
    pub fn in_words(self) -> String {
        format!("{}, {} tiles", self.size, self.spawn)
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
    /// Newest first.
    pub counted: Vec<Counted>,
    pub entries: Vec<Entry>,
}

impl Default for Scores {
    fn default() -> Scores {
        let counted = Vec::new();
        let entries = Vec::new();
        Scores { last_name: Name::anonymous(), totals: Totals::default(), counted, entries }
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

    /// Copies in the names that the player edited by hand in scores.toml: those that differ between `base`
    /// (as last written) and `edited` (as now on disk). A name that was also changed in the game stays.
    pub fn take_edited_names(&mut self, base: &Scores, edited: &Scores) {
        if self.last_name == base.last_name {
            self.last_name = edited.last_name.clone();
        }
        for entry in &mut self.entries {
            if let (Some(base), Some(edited)) = (base.entry(entry.game), edited.entry(entry.game)) {
                if entry.name == base.name {
                    entry.name = edited.name.clone();
                }
            }
        }
    }

    pub fn entry(&self, game: GameId) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.game == game)
    }

    /// Stops a reopened game from being counted twice in the totals. A scores.toml from version 1.0 lists
    /// only its last 50 games in `counted`. So if the total is larger than that list, a finished game that is
    /// missing from the list is assumed to be in the total, and is added to the list.
    pub fn assume_counted_if_unlisted(&mut self, game: &Game) {
        let has_forgotten = self.totals.games as usize > self.counted.len();
        let won = history::has_won(game);
        let has_ended = won || game.stage != Stage::Open || history::is_locked(game);
        if has_forgotten && has_ended && !self.has_counted(game.id) && history::sets_records(game) {
            self.counted.insert(0, Counted { game: game.id, won });
        }
    }

    /// Rebuilds the totals from `entries` and `counted` as far as possible, after damage to scores.toml.
    pub fn recount(&mut self) {
        let counted: HashSet<GameId> = self.counted.iter().map(|counted| counted.game).collect();
        for entry in &self.entries {
            self.totals.best_tile = self.totals.best_tile.max(Some(entry.top_tile));
            if !counted.contains(&entry.game) {
                self.counted.push(Counted { game: entry.game, won: entry.top_tile >= Tile::GOAL });
            }
        }
        let wins = self.counted.iter().filter(|counted| counted.won).count();
        self.totals.games = self.totals.games.max(self.counted.len() as u32);
        self.totals.wins = self.totals.wins.max(wins as u32);
    }

    /// Adds a game to the totals, and to the leaderboard under the last name used. A game has at most one
    /// entry, which a later call can only improve. Returns whether anything changed.
    pub fn enter(&mut self, game: &Game, date: NaiveDate) -> bool {
        let before = (self.totals, self.entries.clone());
        let top_tile = game.board().top_tile().expect("a game's board has a tile");
        self.count(game.id, history::has_won(game), top_tile);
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
            // A game's last move often scores nothing, but still counts.
            Some(old) if (entry.score, entry.moves) > (old.score, old.moves) => {
                *old = Entry { name: old.name.clone(), ..entry }
            }
            Some(_) => {}
            None => self.entries.push(entry),
        }
        let placed: Vec<GameId> = self.top(category).iter().map(|entry| entry.game).collect();
        self.entries.retain(|entry| entry.category != category || placed.contains(&entry.game));
        (&self.totals, &self.entries) != (&before.0, &before.1)
    }

    pub fn rename(&mut self, game: GameId, name: Name) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.game == game) {
            entry.name = name.clone();
        }
        self.last_name = name;
    }

    fn count(&mut self, game: GameId, won: bool, top_tile: Tile) {
        if !self.has_counted(game) {
            self.counted.insert(0, Counted { game, won: false });
            self.totals.games = self.totals.games.saturating_add(1);
        }
        let counted = self.counted.iter_mut().find(|counted| counted.game == game);
        if let Some(counted) = counted.filter(|counted| won && !counted.won) {
            counted.won = true;
            self.totals.wins = self.totals.wins.saturating_add(1);
        }
        self.totals.best_tile = self.totals.best_tile.max(Some(top_tile));
    }
}
