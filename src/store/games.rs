//! The games folder, `games/`: one file for each game, named by its date and `GameId`. A game file with
//! another name, or outside `games/`, may be the player's own copy, so it is listed but never overwritten.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use chrono::{DateTime, Local, NaiveDate, NaiveDateTime, TimeDelta};
use curses_2048::rules::{Game, GameId, Turn};

use super::error::Damage;
use super::{FileError, GAMES, StoreError, c_format, decode_text, disk, read_save, save_format};
use crate::player::history;

const DATE_IN_NAME: &str = "%Y-%m-%d_%H-%M-%S";
/// A player may undo moves of an archived game and play on differently. The new version overwrites the old
/// file if at most this many of the player's moves are lost. Otherwise it gets a file of its own.
const MOST_MOVES_DROPPED: usize = 10;

/// A file in the games folder, not yet read.
#[derive(Clone, Debug)]
pub struct GameFile {
    pub path: PathBuf,
    pub name: String,
    pub date: NaiveDateTime,
    /// None if the file's name is not of the form `DATE_ID.txt`.
    id_in_name: Option<GameId>,
    /// Whether this file may be overwritten with a later version of the same game.
    is_own: bool,
}

impl GameFile {
    fn new(path: PathBuf) -> GameFile {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (date, rest) =
            if let Ok(dated) = NaiveDateTime::parse_and_remainder(&name, DATE_IN_NAME) {
                dated
            } else if let Ok((day, _)) = NaiveDate::parse_and_remainder(&name, "%Y-%m-%d") {
                (day.into(), "")
            } else {
                (local_time(disk::modified(&path).unwrap_or(UNIX_EPOCH)), "")
            };
        let number = rest.strip_prefix('_').and_then(|rest| rest.strip_suffix(".txt"));
        let id_in_name = number.and_then(|number| number.parse().ok()).map(GameId);
        GameFile { path, name, date, id_in_name, is_own: id_in_name.is_some() }
    }

    pub fn read(&self) -> Result<Arc<Game>, FileError> {
        let save = read_save(&self.path)?.ok_or(FileError::Unreadable(libc::ENOENT))?;
        Ok(save.game.ok_or(Damage::NoGame)?)
    }

    /// The game's ID, from the file's name or else from its first lines.
    pub fn id(&self) -> Option<GameId> {
        if self.id_in_name.is_some() || !self.path.is_file() {
            return self.id_in_name;
        }
        let mut start = Vec::new();
        fs::File::open(&self.path).ok()?.take(4096).read_to_end(&mut start).ok()?;
        match c_format::parse(&start) {
            Ok(c_save) => Some(c_save.game?.id),
            Err(_) => save_format::game_id(&decode_text(&start)),
        }
    }
}

fn local_time(time: SystemTime) -> NaiveDateTime {
    let seconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let time = DateTime::from_timestamp(seconds as i64, 0).unwrap_or_default();
    time.with_timezone(&Local).naive_local()
}

/// Every game file, newest first. This includes those that are in the data folder itself because
/// `games/` could not be written.
pub fn list(folder: &Path) -> Vec<GameFile> {
    let files_in = |folder: &Path| {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| GameFile::new(entry.path()))
    };
    let inside = files_in(&folder.join(GAMES)).filter(|file| !file.name.starts_with('.'));
    let beside = files_in(folder).filter(|file| file.id_in_name.is_some());
    // Outside `games/`, a file of ours looks just like a player's backup, so none is overwritten.
    let beside = beside.map(|file| GameFile { is_own: false, ..file });
    let mut files: Vec<GameFile> = inside.chain(beside).collect();
    files.sort_by(|a, b| (b.date, &b.name).cmp(&(a.date, &a.name)));
    files
}

/// Fails if there is a games folder whose files can't be listed.
pub fn check_readable(folder: &Path) -> Result<(), StoreError> {
    let games = folder.join(GAMES);
    // A link to a folder that is gone counts as a games folder. An ordinary file does not.
    if games.is_dir() || games.is_symlink() {
        for entry in fs::read_dir(games).map_err(StoreError::Games)? {
            entry.map_err(StoreError::Games)?;
        }
    }
    Ok(())
}

/// Lists the game files without duplicates. A file is left out if all of its turns are also in another file
/// of the same game, or in one of the `in_memory` games.
pub fn list_distinct(folder: &Path, in_memory: &[Arc<Game>]) -> Vec<GameFile> {
    let files = list(folder);
    let mut places_of: HashMap<GameId, Vec<usize>> = HashMap::new();
    for (place, file) in files.iter().enumerate() {
        if let Some(id) = file.id() {
            places_of.entry(id).or_default().push(place);
        }
    }
    let mut hidden = HashSet::new();
    for (id, places) in places_of {
        let latest = in_memory.iter().find(|game| game.id == id);
        if places.len() == 1 && latest.is_none() {
            continue;
        }
        let games: Vec<(usize, Arc<Game>)> =
            places.into_iter().filter_map(|at| Some((at, files[at].read().ok()?))).collect();
        for (place, game) in games.iter().rev() {
            let is_in_latest = latest.is_some_and(|latest| is_part_of(game, latest));
            let is_in_other = games.iter().any(|(other_place, other)| {
                other_place != place && !hidden.contains(other_place) && is_part_of(game, other)
            });
            if is_in_latest || is_in_other {
                hidden.insert(*place);
            }
        }
    }
    let shown = files.into_iter().enumerate().filter(|(place, _)| !hidden.contains(place));
    shown.map(|(_, file)| file).collect()
}

/// A game as it stood at some time.
#[derive(Clone)]
pub struct Version {
    pub game: Arc<Game>,
    /// When its file was written. None for a game that comes straight from play.
    pub saved_at: Option<SystemTime>,
    /// The earlier version from which this one was played, if that is known.
    pub played_from: Option<Arc<Game>>,
}

impl Version {
    /// Whether this version may overwrite `old`, another version of the same game. It must have all of the
    /// player's moves in `old`. If it was played on from `old`, it may lack a few, which the player undid.
    pub fn supersedes(&self, old: &Game) -> bool {
        let had_all_turns = self.played_from.as_ref().is_some_and(|from| is_part_of(old, from));
        let allowed = if had_all_turns { MOST_MOVES_DROPPED } else { 0 };
        old.id == self.game.id && drops_at_most(allowed, old, &self.game)
    }
}

/// What is in `games/`, as far as is needed to choose the file that each game is written to.
pub struct Archive {
    /// The versions on disk of the games to be archived, each with its file name if it may be overwritten.
    files: Vec<(Option<String>, Version)>,
    dates: HashSet<NaiveDateTime>,
    now: SystemTime,
}

impl Archive {
    pub fn read(folder: &Path, wanted: &[Version]) -> Archive {
        let mut archive =
            Archive { files: Vec::new(), dates: HashSet::new(), now: SystemTime::now() };
        if wanted.is_empty() {
            return archive;
        }
        for file in list(folder) {
            archive.dates.insert(file.date);
            let is_wanted = wanted.iter().any(|version| Some(version.game.id) == file.id_in_name);
            if let Some(Ok(game)) = is_wanted.then(|| file.read()) {
                let saved_at = disk::modified(&file.path);
                let version = Version { game, saved_at, played_from: None };
                archive.files.push((file.is_own.then_some(file.name), version));
            }
        }
        archive
    }

    /// The name of the file to write a game to. None if the folder already has the game, or if the
    /// game was never played.
    pub fn place(&mut self, new: Version) -> Option<String> {
        if !history::is_worth_keeping(&new.game) {
            return None;
        }
        let mut own_file = None;
        for (place, (name, old)) in self.files.iter().enumerate() {
            if old.game.id != new.game.id {
                continue;
            }
            if is_covered_by(&new, old) {
                return None;
            }
            let has_gone_on = is_part_of(&old.game, &new.game);
            if name.is_some() && (has_gone_on || (own_file.is_none() && new.supersedes(&old.game)))
            {
                own_file = Some(place);
            }
        }
        let name = own_file.and_then(|place| self.files.remove(place).0);
        let name = name.unwrap_or_else(|| self.new_name(&new));
        self.files.push((Some(name.clone()), new));
        Some(name)
    }

    /// A new file name. If another file has the same date and time, the next free second is used, so that the
    /// names sort in the order of the games.
    fn new_name(&mut self, version: &Version) -> String {
        let mut date = local_time(version.saved_at.unwrap_or(self.now));
        while !self.dates.insert(date) {
            date += TimeDelta::seconds(1);
        }
        file_name(date, version.game.id)
    }
}

fn file_name(date: NaiveDateTime, id: GameId) -> String {
    format!("{}_{}.txt", date.format(DATE_IN_NAME), id.0)
}

/// A free path in `folder` for a game's file. If `name` is taken, the time in it goes up by a second or more.
pub fn free_path(folder: &Path, name: &str) -> PathBuf {
    let mut file = GameFile::new(folder.join(name));
    while let (Ok(_), Some(id)) = (file.path.symlink_metadata(), file.id_in_name) {
        file = GameFile::new(folder.join(file_name(file.date + TimeDelta::seconds(1), id)));
    }
    file.path
}

/// Whether `new` need not be written, because `kept`, a version that is already on disk, is as good.
fn is_covered_by(new: &Version, kept: &Version) -> bool {
    let was_saved_earlier = new.saved_at.is_some() && new.saved_at < kept.saved_at;
    let has_new_turns = !is_part_of(&new.game, &kept.game);
    let lacks_turns = !is_part_of(&kept.game, &new.game);
    match (has_new_turns, lacks_turns) {
        // `new` continues `kept`.
        (true, false) => false,
        // `new` is only an earlier part of `kept`.
        (false, true) => true,
        // Same turns. `new` is written only if it is not older and differs otherwise, as in its stage.
        (false, false) => was_saved_earlier || new.game == kept.game,
        // The two diverge. If `new` is older and has only a few moves of its own, the player undid those.
        (true, true) => {
            was_saved_earlier && drops_at_most(MOST_MOVES_DROPPED, &new.game, &kept.game)
        }
    }
}

/// Whether `other` has all of `game`'s turns.
fn is_part_of(game: &Game, other: &Game) -> bool {
    turns_not_in(game, other).is_some_and(|turns| turns.is_empty())
}

/// Whether `new` lacks at most `moves` of the moves that the player made in `old`.
fn drops_at_most(moves: usize, old: &Game, new: &Game) -> bool {
    turns_not_in(old, new).is_some_and(|turns| history::players_moves(&turns) <= moves)
}

/// The turns of `game` after it diverges from `other`. None if the two have no common starting position.
fn turns_not_in(game: &Game, other: &Game) -> Option<Vec<Turn>> {
    // A very long game drops its oldest turns, so the two may start at different moves.
    let later_start = game.record.start().moves.max(other.record.start().moves);
    let [game, other] = [game, other].map(|game| history::at_move(game, later_start).record);
    if game.position() != other.position() || game.rule() != other.rule() {
        return None;
    }
    let shared = game.undone().iter().zip(other.undone()).take_while(|(a, b)| a == b).count();
    Some(game.undone()[shared..].to_vec())
}
