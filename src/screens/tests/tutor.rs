//! The tutor, and the keys that may and may not get past it.

use curses_2048::rules::{Game, GameId, Position, Record, Score, Seed, SpawnRule};

use super::resumed;
use super::rig::Rig;
use crate::mode::Mode;
use crate::player::{Settings, Switch};
use crate::term::{Key, TerminalEvent};
use crate::view::style::ColourSupport;

/// Right and up pull the 512 out of its corner. Left is good, and down is blocked.
const CORNERED: &str = "0 0 0 0 / 0 0 2 0 / 4 8 4 0 / 512 128 32 0";
const A_PAUSE: u64 = 1000;

fn tutored(mode: Mode, board: &str) -> Rig {
    let start = Position { board: board.parse().unwrap(), score: Score(0), moves: 7 };
    let game = Game::new(GameId(1), Seed(1), Record::new(start, SpawnRule::Coursework));
    resumed(mode, game, Settings { tutor: Switch::On, ..Settings::default() })
}

/// Presses a key once, between two pauses.
fn press_calmly(rig: &mut Rig, key: &str) {
    rig.wait(A_PAUSE);
    rig.type_in(key);
    rig.wait(A_PAUSE);
}

#[test]
fn a_stopped_move_is_explained_and_marked_on_its_preview() {
    let mut rig = tutored(Mode::Default, CORNERED);
    rig.world.lock().unwrap().abilities.colours = ColourSupport::None;
    rig.type_in("d");
    rig.wait(60_000);
    rig.assert_shows("After right, the 512 has left its corner.");
    let screen = rig.screen();
    let (real, marked) = screen.lines().find_map(|line| line.split_once('>')).unwrap();
    assert!(real.contains("512") && marked.trim().starts_with("512"), "{screen}");
    rig.assert_shows("Preview of right");
    assert!(rig.moves() == 7 && !screen.contains("Hint:"), "{screen}");
    rig.type_in("t");
    rig.assert_shows("Hint: move left");
}

#[test]
fn the_same_key_again_plays_the_move_and_another_is_judged_in_its_turn() {
    for (keys, moves) in [("dd", 8), ("da", 8), ("dw", 7), ("dww", 8), ("ds", 7), ("dsd", 8)] {
        let mut rig = tutored(Mode::Default, CORNERED);
        for key in keys.split_inclusive(|_| true) {
            press_calmly(&mut rig, key);
        }
        assert_eq!(rig.moves(), moves, "{keys}");
    }
}

#[test]
fn keys_that_were_typed_ahead_or_pasted_are_not_played_on_the_stopped_board() {
    let burst =
        |keys: &str| keys.chars().map(|c| TerminalEvent::Key(Key::Char(c))).collect::<Vec<_>>();
    let mut rig = tutored(Mode::Default, CORNERED);
    rig.send(burst("ddadd"));
    for key in ["a", "d", "a", "d", "d"] {
        rig.wait(200);
        rig.type_in(key);
    }
    rig.wait(A_PAUSE);
    rig.send(vec![TerminalEvent::Paste("da".into())]);
    rig.wait(A_PAUSE);
    assert_eq!(rig.moves(), 7);
    rig.assert_shows("Pause, then choose another move");
    press_calmly(&mut rig, "a");
    assert_eq!(rig.moves(), 8);
}

#[test]
fn a_held_key_is_no_second_press_however_late_it_starts_to_repeat() {
    for (delay, interval) in [(250, 30), (500, 83), (660, 40), (2000, 120)] {
        let mut rig = tutored(Mode::Default, CORNERED);
        rig.type_in("d");
        rig.wait(delay);
        for _ in 0..20 {
            rig.type_in("d");
            rig.wait(interval);
        }
        rig.wait(A_PAUSE);
        assert_eq!(rig.moves(), 7, "{delay}");
        press_calmly(&mut rig, "d");
        assert_eq!(rig.moves(), 8, "{delay}");
    }
}

#[test]
fn the_ending_counts_the_stops_and_those_that_were_put_right() {
    // After down, any new tile loses.
    let mut rig = tutored(Mode::Default, "8 64 128 16 / 64 128 256 32 / 4 32 16 128 / 32 16 8 0");
    press_calmly(&mut rig, "s");
    press_calmly(&mut rig, "s");
    rig.assert_shows("The tutor stopped 1 move, and you put 0 right.");

    let mut rig = tutored(Mode::Default, "0 0 0 0 / 0 0 0 0 / 1024 2 0 0 / 1024 4 2 0");
    rig.type_in("s");
    rig.assert_shows("The tutor stopped none of your moves.");
}

#[test]
fn classic_has_no_tutor() {
    let mut rig = tutored(Mode::Classic, CORNERED);
    rig.type_in("d\n");
    assert_eq!(rig.moves(), 8);
}

#[test]
fn there_is_no_automatic_move_while_the_tutor_is_on() {
    let mut rig = tutored(Mode::Default, CORNERED);
    for (key, moves) in [("x", 7), ("a", 8)] {
        rig.type_in(key);
        rig.wait(60_000);
        assert_eq!(rig.moves(), moves);
    }
}
