//! The leaderboards and totals.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;

use chrono::NaiveDate;
use curses_2048::rules::{Aid, Game, GameId, Outcome, Score, Size, SpawnRule, Tile, check};

use super::Name;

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
        (1..).zip(self.top(Category::of(game))).find(|(_, entry)| entry.game == game.id)
    }

    pub fn has_counted(&self, game: GameId) -> bool {
        self.counted.iter().any(|counted| counted.game == game)
    }

    /// Enters a game under the last name used. Entering it again can only improve its one entry.
    pub fn enter(&mut self, game: &Game, date: NaiveDate) {
        let Some(top_tile) = game.board().top_tile() else { return };
        self.count(Counted { game: game.id, won: check(game.board()) == Outcome::Won }, top_tile);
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
        let place = self.counted.iter().position(|counted| counted.game == now.game);
        let before = place.map(|place| self.counted.remove(place));
        let had_won = before.is_some_and(|before| before.won);
        self.totals = Totals {
            games: self.totals.games.saturating_add(before.is_none().into()),
            wins: self.totals.wins.saturating_add((now.won && !had_won).into()),
            best_tile: self.totals.best_tile.max(Some(top_tile)),
        };
        self.counted.insert(0, Counted { won: now.won || had_won, ..now });
        self.counted.truncate(GAMES_REMEMBERED);
    }
}
