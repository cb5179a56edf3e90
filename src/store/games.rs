//! The games folder: one file for each game, named by its date and number.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::{DateTime, Local, NaiveDate, NaiveDateTime, TimeDelta, Timelike};
use curses_2048::rules::{Game, GameId, Record, Turn};

use super::{GAMES, Unusable, decode_text, disk, read_save, save_format};
use crate::player::{Save, history};

const DATE_IN_NAME: &str = "%Y-%m-%d_%H-%M-%S";
/// A game may come back with its last moves undone and others played. If it has dropped more of
/// the player's moves than this, it is another line of play, and both are kept.
const MOST_MOVES_DROPPED: usize = 10;

/// A file in the games folder, not yet read.
#[derive(Clone, Debug)]
pub struct GameFile {
    pub path: PathBuf,
    pub date: NaiveDateTime,
    /// None if the file was named by someone else.
    pub id_in_name: Option<GameId>,
}

/// A game on its way to the folder.
#[derive(Clone)]
pub struct Arrival {
    pub game: Arc<Game>,
    pub date: NaiveDateTime,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// The game in play, so the latest word on it.
    Play,
    /// A file such as previous.txt, which the game may have outgrown.
    OldFile,
}

/// Newest first.
pub fn list(folder: &Path) -> Vec<GameFile> {
    let Ok(entries) = fs::read_dir(folder.join(GAMES)) else { return Vec::new() };
    let mut files = Vec::new();
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        let path = entry.path();
        files.push(match NaiveDateTime::parse_and_remainder(&name, DATE_IN_NAME) {
            Ok((date, rest)) => {
                let number = rest.strip_prefix('_').and_then(|rest| rest.strip_suffix(".txt"));
                let id_in_name = number.and_then(|number| number.parse().ok()).map(GameId);
                GameFile { path, date, id_in_name }
            }
            Err(_) => {
                let date = match NaiveDate::parse_and_remainder(&name, "%Y-%m-%d") {
                    Ok((day, _)) => day.into(),
                    Err(_) => last_changed(&path),
                };
                GameFile { path, date, id_in_name: None }
            }
        });
    }
    files.sort_by_cached_key(|file| Reverse((file.date, file.path.clone().into_os_string())));
    files
}

pub(super) fn last_changed(path: &Path) -> NaiveDateTime {
    let changed = path.metadata().and_then(|metadata| metadata.modified());
    let since_1970 = changed.ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    let time = since_1970.and_then(|age| DateTime::from_timestamp(age.as_secs() as i64, 0));
    time.map_or_else(Local::now, |time| time.with_timezone(&Local)).naive_local()
}

impl GameFile {
    pub fn read(&self) -> Result<Arc<Game>, Unusable> {
        let save = read_save(&self.path)?.ok_or(Unusable::Unreadable("it is gone".into()))?;
        Ok(save.game.ok_or("it holds no game")?)
    }

    /// Whether [`keep`] would write this game here. Only a name that has a number is looked into.
    pub fn is_file_of(&self, game: &Game) -> bool {
        if self.id_in_name != Some(game.id) {
            return false;
        }
        let parting = self.read().ok().and_then(|old| after_parting(&old.record, &game.record));
        parting.is_some_and(|(only_old, _)| history::players_moves(&only_old) <= MOST_MOVES_DROPPED)
    }

    /// The game's number, from the name or else from the file's first lines.
    pub fn id(&self) -> Option<GameId> {
        if self.id_in_name.is_some() || !self.path.is_file() {
            return self.id_in_name;
        }
        let mut start = Vec::new();
        fs::File::open(&self.path).ok()?.take(4096).read_to_end(&mut start).ok()?;
        save_format::game_id(&decode_text(&start))
    }
}

/// Writes a game to its file, or to a new one. Doing so twice is the same as doing so once, so a
/// kill at any point leaves no duplicate.
pub(super) fn keep(folder: &Path, arrival: &Arrival) -> io::Result<()> {
    let game = &arrival.game;
    let temporary = folder.join(GAMES).join(disk::TEMPORARY_ENDING);
    let _ = fs::remove_file(&temporary);
    let files = list(folder);

    let mut own_file = None;
    for file in files.iter().filter(|file| file.id() == Some(game.id)) {
        let Ok(old) = file.read() else { continue };
        let Some((only_old, only_new)) = after_parting(&old.record, &game.record) else { continue };
        let is_nothing_new = match arrival.source {
            Source::Play => old == *game || (only_new.is_empty() && !only_old.is_empty()),
            Source::OldFile => history::players_moves(&only_new) <= MOST_MOVES_DROPPED,
        };
        if is_nothing_new {
            return Ok(());
        }
        if only_old.is_empty()
            || (own_file.is_none() && history::players_moves(&only_old) <= MOST_MOVES_DROPPED)
        {
            own_file = Some(file.path.clone());
        }
    }

    let path = own_file.unwrap_or_else(|| folder.join(GAMES).join(new_name(arrival, &files)));
    let text = save_format::write(&Save { game: Some(Arc::clone(game)), ..Save::default() });
    fs::create_dir_all(folder.join(GAMES))?;
    disk::replace_through(&temporary, &path, text.as_bytes())
}

/// Games of the same second get the seconds after it, so that the names keep their order.
fn new_name(arrival: &Arrival, files: &[GameFile]) -> String {
    let taken: HashSet<NaiveDateTime> = files.iter().map(|file| file.date).collect();
    let mut date = arrival.date.with_nanosecond(0).expect("0 is a valid nanosecond");
    while taken.contains(&date) {
        date += TimeDelta::seconds(1);
    }
    format!("{}_{}.txt", date.format(DATE_IN_NAME), arrival.game.id.0)
}

/// The turns that each record has after those that they share. None if they never were one game.
fn after_parting(first: &Record, second: &Record) -> Option<(Vec<Turn>, Vec<Turn>)> {
    // A very long game drops its oldest turns, so the two may start at different moves.
    let later_start = first.start().moves.max(second.start().moves);
    let [first, second] = [first, second].map(|record| {
        let mut record = record.clone();
        record.seek((later_start - record.start().moves).try_into().unwrap_or(usize::MAX));
        record
    });
    if first.position() != second.position() || first.rule() != second.rule() {
        return None;
    }
    let (first, second) = (first.undone(), second.undone());
    let shared = first.iter().zip(second).take_while(|(a, b)| a == b).count();
    Some((first[shared..].to_vec(), second[shared..].to_vec()))
}
