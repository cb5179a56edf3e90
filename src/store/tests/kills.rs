//! Simulates a kill between any two writes, by making every write fail after the first N.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use curses_2048::rules::{Game, SpawnRule};
use tempfile::TempDir;

use super::save_of;
use crate::mode::Mode;
use crate::store::{Changes, c_format, games, open, save_format};
use crate::testing::played_game;

thread_local! {
    static WRITES_LEFT: Cell<usize> = const { Cell::new(usize::MAX) };
}

pub fn count_write() -> io::Result<()> {
    let left = WRITES_LEFT.get().checked_sub(1).ok_or(io::Error::other("killed"))?;
    WRITES_LEFT.set(left);
    Ok(())
}

fn game(seed: u64, tries: usize) -> Game {
    played_game(4, SpawnRule::Coursework, seed, tries)
}

/// Continues the saved game, then starts two new ones, flushing each time. False if a flush failed.
fn play_and_replace(path: &Path) -> bool {
    let (mut folder, _) = open(path, Mode::Default).unwrap();
    let played_on = Changes { save: Some(save_of(game(2, 60))), ..Changes::default() };
    let replacing = |old: Game, new: Game| Changes {
        save: Some(save_of(new)),
        previous: Some(save_of(old.clone())),
        archived: vec![games::Version { game: Arc::new(old), saved_at: None, played_from: None }],
        ..Changes::default()
    };
    [played_on, replacing(game(2, 70), game(3, 5)), replacing(game(3, 9), game(4, 5))]
        .into_iter()
        .all(|changes| {
            folder.queue(changes);
            folder.flush().is_ok()
        })
}

#[test]
fn no_kill_loses_a_game_or_duplicates_one() {
    for is_shared_with_c in [false, true] {
        for writes in 0.. {
            assert!(writes < 100, "the games were never all written");
            let folder = TempDir::new().unwrap();
            let path = folder.path();
            fs::write(path.join("previous.txt"), save_format::write(&save_of(game(1, 40))))
                .unwrap();
            fs::write(path.join("save.txt"), save_format::write(&save_of(game(2, 50)))).unwrap();
            if is_shared_with_c {
                fs::write(path.join("2048.c"), "").unwrap();
            }
            WRITES_LEFT.set(writes);
            let has_finished = play_and_replace(path);
            WRITES_LEFT.set(usize::MAX);

            let (mut folder, stored) = open(path, Mode::Default).unwrap();
            folder.flush().unwrap();
            let latest = stored.save.game.unwrap();
            let mut ids: Vec<u64> =
                games::list(path).iter().map(|file| file.read().unwrap().id.0).collect();
            ids.sort();
            assert_eq!(ids, (1..=latest.id.0).collect::<Vec<_>>(), "after {writes} writes");
            let save = fs::read(path.join("save.txt")).unwrap();
            assert_eq!(c_format::resembles(&save), is_shared_with_c);
            if has_finished {
                assert!(writes >= 9 && latest.id.0 == 4);
                break;
            }
        }
    }
}
