//! Properties that must hold whatever keys are typed.

use std::cell::Cell;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use curses_2048::rules::{Game, GameId, SpawnRule, UndoDepth};
use curses_2048::solver::Effort;
use proptest::prelude::*;
use tempfile::TempDir;

use super::resumed;
use super::rig::Rig;
use crate::mode::Mode;
use crate::player::{Save, Settings, history};
use crate::store::{self, Changes, games};
use crate::term::{Key, TerminalEvent};
use crate::testing::{for_all, for_some, played_game};
use crate::view::canvas::{Extent, Point};

fn any_event() -> impl Strategy<Value = TerminalEvent> {
    let letters = prop::sample::select("wasdwasdrytpn?qvcR +-".chars().collect::<Vec<_>>());
    let named =
        vec![Key::Enter, Key::Enter, Key::Enter, Key::Down, Key::Up, Key::Right, Key::Backspace];
    prop_oneof![
        8 => letters.prop_map(|c| TerminalEvent::Key(Key::Char(c))),
        5 => prop::sample::select(named).prop_map(TerminalEvent::Key),
        1 => any::<char>().prop_map(|c| TerminalEvent::Key(Key::Char(c))),
        1 => (-2..90, -2..30).prop_map(|(x, y)| TerminalEvent::Key(Key::Click(Point::new(x, y)))),
        1 => "[wasd ]{0,30}|[a-z \n]{0,20}".prop_map(TerminalEvent::Paste),
    ]
}

#[test]
fn any_keys_and_sizes_leave_a_clean_screen() {
    let extent = prop::option::weighted(0.1, (1..130, 1..50).prop_map(|(x, y)| Extent::new(x, y)));
    let steps = prop::collection::vec((any_event(), extent, 0..150u64), 0..40);
    // 100 attempted moves lose a 3x3 game, so the screens that follow a loss are tested too.
    let start = prop::sample::select(&[(3, 100), (3, 5), (4, 5), (7, 5), (16, 5)][..]);
    for_all((start, prop::bool::weighted(0.8), steps), |((side, tries), is_default, steps)| {
        let mut settings = Settings::default();
        settings.chooser.effort = Effort::Instant;
        let mode = if is_default { Mode::Default } else { Mode::Classic };
        let mut rig = resumed(mode, played_game(side, SpawnRule::Coursework, 1, tries), settings);
        for (event, extent, milliseconds) in steps {
            rig.resize(extent.unwrap_or(Extent::new(90, 24)));
            if !rig.is_running() {
                return;
            }
            let screen = rig.screen();
            assert_eq!(screen.lines().count() as i32, extent.map_or(24, |extent| extent.height));
            assert!(!screen.contains(|c: char| c != '\n' && c.is_control()));
            assert!(extent.is_some() || !screen.contains("too small"), "{screen}");
            rig.send(vec![event]);
            rig.wait(milliseconds);
        }
    });
}

#[derive(Clone, Debug)]
enum ScreenInput {
    Send(TerminalEvent),
    Type(&'static str),
    Wait(u64),
    /// Finds the reset on the leaderboard, if the menu is showing, and confirms it.
    Reset,
    Restart {
        is_classic: bool,
    },
}

/// What a folder has been seen to hold: each played game with its length, and each entry's score.
#[derive(Default)]
struct Seen {
    games: HashMap<GameId, usize>,
    entries: Vec<String>,
}

impl Seen {
    fn assert_all_is_kept(&mut self, path: &Path) {
        let mut present: Vec<Arc<Game>> =
            games::list(path).iter().map(|file| file.read().unwrap()).collect();
        let mut ids: Vec<u64> = present.iter().map(|game| game.id.0).collect();
        ids.sort();
        ids.dedup();
        assert_eq!(ids.len(), present.len(), "a game has two files");
        present.extend(store::read_save(&path.join("save.txt")).unwrap().unwrap().game);

        // Counts the player's own moves. Only an undo can lower this count.
        let length = |game: &Game| {
            let turns = game.record.played().iter().chain(game.record.undone());
            turns.filter(|turn| !history::is_automatic(turn)).count()
        };
        for (id, seen_length) in &self.games {
            let longest =
                present.iter().filter(|game| game.id == *id).map(|game| length(game)).max();
            assert!(longest.is_some_and(|now| now + 3 >= *seen_length), "{id:?} is lost");
        }
        self.games.extend(
            present.iter().filter(|game| length(game) > 0).map(|game| (game.id, length(game))),
        );

        let mut scores = String::new();
        for entry in fs::read_dir(path).unwrap().flatten() {
            if entry.file_name().to_string_lossy().starts_with("scores.toml") {
                scores += &fs::read_to_string(entry.path()).unwrap();
            }
        }
        assert!(self.entries.iter().all(|line| scores.contains(line)), "a score is lost");
        self.entries =
            scores.lines().filter(|line| line.starts_with("game =")).map(Into::into).collect();
    }
}

#[test]
fn no_keys_pastes_or_restarts_remove_a_played_game_or_a_score_without_a_copy() {
    let words =
        ["any ideas on why", "Mary", "ny", "asdw", "a\ns\nq\n\n", "\n\n\n", "qs\nsr", "vd\n"];
    let step = prop_oneof![
        8 => any_event().prop_map(ScreenInput::Send),
        6 => prop::sample::select(words.to_vec()).prop_map(ScreenInput::Type),
        1 => prop::sample::select(vec![300, 9000, 200_000]).prop_map(ScreenInput::Wait),
        1 => Just(ScreenInput::Reset),
        2 => prop::bool::weighted(0.3).prop_map(|is_classic| ScreenInput::Restart { is_classic }),
    ];
    let most_games = Cell::new(0);
    let resets = Cell::new(0);
    for_some(40, prop::collection::vec((step, any::<bool>()), 10..40), |steps| {
        let folder = TempDir::new().unwrap();
        let start = |mode: Mode| {
            let (folder, mut stored) = store::open(folder.path(), mode).unwrap();
            stored.settings.category.size = "3".parse().unwrap();
            stored.settings.chooser.effort = Effort::Instant;
            Rig::at_menu(mode, stored, Some(folder))
        };
        let mut nearly_lost = played_game(3, SpawnRule::Coursework, 1, 100);
        nearly_lost.undo(UndoDepth::Unlimited);
        let (first_run, _) = store::open(folder.path(), Mode::Default).unwrap();
        let mut writer = store::Writer::spawn(first_run, || {});
        let save = Save { game: Some(Arc::new(nearly_lost)), ..Save::default() };
        writer.send(Changes { save: Some(save), ..Changes::default() });
        writer.flush().unwrap();
        drop(writer);

        let mut seen = Seen::default();
        let mut rig = start(Mode::Default);
        rig.type_in("\ny");
        for (step, looks_now) in steps {
            match step {
                ScreenInput::Send(event) => rig.send(vec![event]),
                ScreenInput::Type(keys) => rig.type_in(keys),
                ScreenInput::Wait(milliseconds) => {
                    rig.wait(milliseconds.min(if rig.screen().contains("Autoplay") {
                        900
                    } else {
                        u64::MAX
                    }))
                }
                ScreenInput::Reset => {
                    rig.type_in("sss\nr");
                    rig.send([Key::Up, Key::Enter].map(TerminalEvent::Key).into());
                }
                ScreenInput::Restart { is_classic } => {
                    rig.send(vec![TerminalEvent::Leave]);
                    rig = start(if is_classic { Mode::Classic } else { Mode::Default });
                }
            }
            if !rig.is_running() {
                rig = start(Mode::Default);
            }
            // Checking forces a save, so some steps skip it to let several changes pile up in one write.
            if looks_now {
                rig.send(vec![TerminalEvent::Suspend]);
                seen.assert_all_is_kept(folder.path());
            }
        }
        drop(rig);
        seen.assert_all_is_kept(folder.path());
        most_games.set(most_games.get().max(seen.games.len()));
        resets.set(resets.get() + usize::from(folder.path().join("scores.toml.reset-1").exists()));
    });
    assert!(most_games.get() >= 4 && resets.get() >= 1, "{most_games:?} {resets:?}");
}
