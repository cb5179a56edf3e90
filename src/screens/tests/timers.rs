//! The idle timer, autoplay, animation, and the Enter that follows a letter.

use curses_2048::rules::{SpawnRule, UndoDepth};

use super::rig::{Rig, USUAL};
use super::{playing, resumed};
use crate::mode::Mode;
use crate::player::{Settings, Switch};
use crate::term::{Key, TerminalEvent};
use crate::testing::played_game;
use crate::view::canvas::Extent;

#[track_caller]
fn assert_idle_move_comes_after_4_s(rig: &mut Rig) {
    let before = rig.moves();
    rig.wait(3999);
    assert_eq!(rig.moves(), before);
    rig.wait(1);
    assert_eq!(rig.moves(), before + 1);
}

#[test]
fn the_idle_move_comes_every_4_s_however_often_the_screen_is_redrawn() {
    for mode in [Mode::Default, Mode::Classic] {
        let mut rig = playing(mode);
        for _ in 0..3 {
            assert_idle_move_comes_after_4_s(&mut rig);
        }
    }
}

#[test]
fn the_countdown_its_bar_and_the_clock_tick() {
    let mut rig = playing(Mode::Default);
    for second in 0..4 {
        rig.assert_shows(&format!("Auto-move in {} s", 4 - second));
        rig.assert_shows(&format!("   {} ", "▀".repeat(24 - 6 * second)));
        rig.assert_shows(&format!("00:00:0{second}"));
        rig.wait(1000);
    }
    rig.assert_shows(" for you. r takes it back; Settings turns the auto-move off.");
}

#[test]
fn any_key_restarts_the_idle_timer() {
    for key in [Key::Char('x'), Key::Enter, Key::Other] {
        let mut rig = playing(Mode::Classic);
        rig.wait(3000);
        rig.press(key);
        assert_idle_move_comes_after_4_s(&mut rig);
    }
}

#[test]
fn pause_help_dialogs_and_the_menu_stop_the_timer_and_wake_once_a_second_at_most() {
    for (away, back) in [("p", "p"), ("?", "q"), ("n", "n"), ("q", "\n"), ("p?q", "p")] {
        let mut rig = playing(Mode::Default);
        let moves = rig.moves();
        rig.wait(3000);
        rig.type_in(away);
        rig.wakes = 0;
        rig.wait(60_000);
        assert!(rig.wakes <= 60, "{away}");
        rig.type_in(back);
        assert_eq!(rig.moves(), moves);
        assert_idle_move_comes_after_4_s(&mut rig);
    }
}

#[test]
fn after_a_hint_a_review_or_a_take_back_the_timer_waits_for_a_move() {
    for (idle_time, keys) in [(0, "t"), (0, "tx?q"), (0, "vq"), (20_000, "r")] {
        let mut rig = playing(Mode::Default);
        let moves = rig.moves();
        rig.wait(idle_time);
        rig.type_in(keys);
        rig.wait(60_000);
        rig.assert_shows("Auto-move waits for you");
        assert_eq!(rig.moves(), moves, "{keys}");
        rig.type_in("as");
        assert_idle_move_comes_after_4_s(&mut rig);
    }
}

#[test]
fn the_timer_waits_while_any_turn_is_undone_even_after_a_restart() {
    let settings = Settings { undo: UndoDepth::Unlimited, ..Settings::default() };
    let mut game = played_game(4, SpawnRule::Coursework, 1, 60);
    let moves = game.position().moves;
    game.undo(UndoDepth::Unlimited);
    let mut rig = resumed(Mode::Default, game, settings);
    for keys in ["", &"r".repeat(39), &"y".repeat(39)] {
        rig.type_in(keys);
        rig.wait(60_000);
        rig.assert_shows("Auto-move waits for you");
    }
    rig.type_in("y");
    assert_eq!(rig.moves(), moves);
    assert_idle_move_comes_after_4_s(&mut rig);
}

#[test]
fn a_take_back_leaves_the_players_own_undo_and_can_be_redone() {
    for depth in [0, 1, 2] {
        let settings = Settings { undo: UndoDepth::Moves(depth), ..Settings::default() };
        let mut rig = resumed(Mode::Default, played_game(4, SpawnRule::Coursework, 1, 8), settings);
        let moves = rig.moves();
        rig.wait(20_000);
        rig.assert_shows("r takes all 5 back");
        rig.type_in("r");
        assert_eq!(rig.moves(), moves);
        rig.type_in("rrr");
        assert_eq!(rig.moves(), moves - depth as u64);
        rig.type_in(&"y".repeat(depth + 1));
        assert_eq!(rig.moves(), moves + 5);
    }
}

#[test]
fn classic_undoes_idle_moves_one_at_a_time_and_its_timer_goes_on() {
    let mut rig = playing(Mode::Classic);
    let moves = rig.moves();
    rig.wait(20_000);
    rig.type_in("r\nr\n");
    assert_eq!(rig.moves(), moves + 4);
    assert_idle_move_comes_after_4_s(&mut rig);
}

#[test]
fn a_practice_game_has_no_timer() {
    let mut rig = playing(Mode::Default);
    rig.type_in("vd\nas");
    let moves = rig.moves();
    rig.wait(60_000);
    rig.assert_shows("Practice");
    assert_eq!(rig.moves(), moves);
}

#[test]
fn a_window_that_is_too_small_stops_the_timer_and_takes_no_letter() {
    for (mode, keys) in [(Mode::Default, "asdw"), (Mode::Classic, "a\nq")] {
        let mut rig = playing(mode);
        let moves = rig.moves();
        rig.resize(Extent::new(20, 5));
        rig.type_in(keys);
        rig.wait(60_000);
        rig.resize(USUAL);
        rig.type_in("\n");
        assert_eq!(rig.moves(), moves);
        assert_idle_move_comes_after_4_s(&mut rig);
    }
}

#[test]
fn enter_is_dropped_only_just_after_a_letter_or_for_someone_who_types_it_after_moves() {
    for (earlier, pause, is_dropped) in [
        ("", 0, true),
        ("", 240, true),
        ("", 600, false),
        ("a\n", 2000, true),
        ("a\ns", 600, false),
    ] {
        let mut rig = playing(Mode::Default);
        rig.type_in(earlier);
        rig.type_in("q");
        rig.wait(pause);
        rig.type_in("\n");
        assert_eq!(rig.screen().contains("Resume"), is_dropped, "{earlier:?} {pause}");
    }
}

#[test]
fn tiles_slide_land_and_settle_and_any_key_ends_that() {
    let after = |animation, keys, milliseconds| {
        let settings =
            Settings { animation, idle: crate::player::Idle::Off, ..Settings::default() };
        let mut rig = resumed(Mode::Default, played_game(4, SpawnRule::Coursework, 1, 8), settings);
        rig.type_in(keys);
        rig.wait(milliseconds);
        rig.screen()
    };
    let frames = [0, 48, 99, 200].map(|milliseconds| after(Switch::On, "d", milliseconds));
    assert!(frames.windows(2).all(|pair| pair[0] != pair[1]));
    assert_eq!(after(Switch::On, "d", 600), frames[3]);
    assert_eq!(after(Switch::On, "dx", 0), frames[3]);
    assert_ne!(
        after(Switch::Off, "d", 600),
        frames[3],
        "without animation the new tile stays small"
    );
}

#[test]
fn autoplay_keeps_the_speed_that_was_set() {
    for (keys, moves) in [(" ", 10), (" +", 20), (" --", 2)] {
        let mut rig = playing(Mode::Default);
        let before = rig.moves();
        rig.type_in(keys);
        rig.wait(1500);
        assert_eq!(rig.moves(), before + 1, "{keys:?}");
        rig.wait(1000);
        assert_eq!(rig.moves(), before + 1 + moves, "{keys:?}");
    }
}

#[test]
fn a_stray_space_costs_nothing_if_a_key_follows_it() {
    for (key, moves) in [("x", 0), (" ", 0), ("d", 1)] {
        let mut rig = playing(Mode::Default);
        let before = rig.moves();
        rig.type_in(" ");
        rig.wait(1499);
        rig.assert_shows("will cost this game its record");
        rig.type_in(key);
        rig.wait(3000);
        assert_eq!(rig.moves(), before + moves, "{key:?}");
        assert!(!rig.screen().contains("record"), "{}", rig.screen());
    }
}

#[test]
fn a_game_that_sets_no_record_says_so_in_any_window_and_its_autoplay_starts_at_once() {
    for (keys, reason) in [(" ", "Solver used: no record"), ("vd\n", "Practice: no record")] {
        let mut rig = playing(Mode::Default);
        rig.type_in(keys);
        rig.wait(1500);
        rig.type_in("asdw");
        rig.assert_shows(reason);
        rig.resize(Extent::new(40, 12));
        rig.assert_shows("No record");
        let before = rig.moves();
        rig.type_in(" ");
        rig.wait(100);
        assert_eq!(rig.moves(), before + 1, "{reason}");
    }
}

#[test]
fn no_paste_ends_a_pause() {
    for text in ["\t", " \n", "", "a", "p"] {
        let mut rig = playing(Mode::Default);
        rig.type_in("p");
        rig.send(vec![TerminalEvent::Paste(text.into())]);
        let moves = rig.moves();
        rig.wait(60_000);
        rig.assert_shows("Paused");
        assert_eq!(rig.moves(), moves);
    }
}

#[test]
fn the_menu_keeps_its_place_and_takes_enter_just_after_a_page_is_left() {
    let pages = ["Latest game", "Best tile", "Board size", "Slide the tiles", "Cirulli"];
    for (steps, text) in (1..).zip(pages) {
        let mut rig = playing(Mode::Default);
        rig.type_in(&format!("q{}\nq\n", "s".repeat(steps)));
        rig.assert_shows(text);
    }
}

#[test]
fn punctuation_stands_for_a_letter_only_after_a_letter_of_its_keyboard() {
    let mut rig = playing(Mode::Default);
    rig.type_in(";:,");
    rig.assert_shows("Moves: ");
    rig.type_in("ς;");
    rig.assert_shows("Credits");
}
