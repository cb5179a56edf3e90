//! The screens, on a clock that the test turns.

use curses_2048::rules::{Mover, SpawnRule};
use curses_2048::solver::Effort;
use proptest::prelude::*;

use super::*;
use crate::player::{Animation, Save};
use crate::store::Stored;
use crate::testing::{for_all, played_game};
use crate::view::canvas::{Glyph, Point};

const USUAL: Extent = Extent::new(80, 24);

struct Rig {
    app: App,
    now: Now,
    extent: Extent,
    wakes: u32,
}

impl Rig {
    /// Resumes a game some moves in.
    fn playing(profile: Profile, side: usize, tries: usize) -> Rig {
        let save = Save {
            game: Some(played_game(side, SpawnRule::Coursework, 1, tries)),
            ..Save::default()
        };
        let app = App::at_menu(Session::new(profile, Stored { save, ..Stored::default() }, None));
        let wall = NaiveDateTime::default() + Duration::from_millis(300);
        let mut rig =
            Rig { app, now: Now { instant: Instant::now(), wall }, extent: USUAL, wakes: 0 };
        if profile.input == input::InputStyle::Words {
            rig.press(Key::Down);
        }
        rig.press(Key::Enter);
        rig
    }

    fn press(&mut self, key: Key) {
        self.app.key(key, self.now);
        self.screen();
    }

    fn type_in(&mut self, keys: &str) {
        keys.chars().for_each(|c| self.press(if c == '\n' { Key::Enter } else { Key::Char(c) }));
    }

    /// Lets time pass as the event loop does, waking only when the app asks to.
    fn wait(&mut self, milliseconds: u64) {
        let end = self.now.instant + Duration::from_millis(milliseconds);
        while self.now.instant < end {
            let wake = self.app.wake_at(self.now).filter(|&wake| wake <= end);
            let instant = wake.unwrap_or(end);
            self.now = Now { instant, wall: self.now.wall + (instant - self.now.instant) };
            if wake.is_some() {
                self.wakes += 1;
                self.app.tick(self.now);
                self.screen();
            }
        }
    }

    fn screen(&mut self) -> String {
        let canvas = self.app.draw(self.extent, Colours::Many, self.now);
        let character = |glyph| if let Glyph::Char(c) = glyph { c } else { ' ' };
        canvas
            .rows()
            .flat_map(|row| row.iter().map(|spot| character(spot.glyph)).chain(['\n']))
            .collect()
    }

    fn game(&self) -> &Game {
        self.app.session.game().unwrap()
    }

    fn idle_moves(&self) -> usize {
        self.game().record.played().iter().filter(|turn| turn.mover == Mover::Idle).count()
    }

    #[track_caller]
    fn assert_idle_move_comes_after_4_s(&mut self) {
        let before = self.idle_moves();
        self.wait(3999);
        assert_eq!(self.idle_moves(), before);
        self.wait(1);
        assert_eq!(self.idle_moves(), before + 1);
    }
}

#[test]
fn the_idle_move_comes_every_4_s_however_often_the_screen_is_redrawn() {
    for profile in [Profile::DEFAULT, Profile::CLASSIC] {
        let mut rig = Rig::playing(profile, 4, 8);
        (0..3).for_each(|_| rig.assert_idle_move_comes_after_4_s());
    }
}

#[test]
fn the_countdown_and_the_clock_tick() {
    let mut rig = Rig::playing(Profile::DEFAULT, 4, 8);
    for second in 0..4 {
        let screen = rig.screen();
        assert!(
            screen.contains(&format!("Auto-move in {} s", 4 - second))
                && screen.contains(&format!("00:00:0{second}"))
        );
        rig.wait(1000);
    }
    let direction = rig.game().record.played().last().unwrap().direction;
    assert!(rig.screen().contains(&format!("Moved {direction} for you")));
}

#[test]
fn any_key_restarts_the_idle_timer() {
    for key in [Key::Char('x'), Key::Enter, Key::Other] {
        let mut rig = Rig::playing(Profile::CLASSIC, 4, 8);
        rig.wait(3000);
        rig.press(key);
        rig.assert_idle_move_comes_after_4_s();
    }
}

#[test]
fn pause_help_dialogs_and_the_menu_stop_the_timer_and_wake_once_a_second_at_most() {
    for (away, back) in [("p", "p"), ("?", "q"), ("n", "n"), ("q", "\n"), ("p?q", "p")] {
        let mut rig = Rig::playing(Profile::DEFAULT, 4, 8);
        rig.wait(3000);
        rig.type_in(away);
        rig.wakes = 0;
        rig.wait(60_000);
        assert!(rig.idle_moves() == 0 && rig.wakes <= 60, "{away}");
        rig.type_in(back);
        rig.assert_idle_move_comes_after_4_s();
    }
}

#[test]
fn a_window_that_is_too_small_stops_the_timer_and_the_moves() {
    let mut rig = Rig::playing(Profile::DEFAULT, 4, 8);
    let before = rig.game().clone();
    rig.extent = Extent::new(20, 5);
    rig.screen();
    rig.type_in("asdw");
    rig.wait(60_000);
    assert_eq!(rig.game(), &before);
    rig.extent = USUAL;
    rig.screen();
    rig.assert_idle_move_comes_after_4_s();
}

#[test]
fn enter_after_a_letter_is_dropped_unless_it_is_a_later_thought() {
    let mut rig = Rig::playing(Profile::DEFAULT, 4, 8);
    rig.type_in("q");
    rig.wait(2000);
    rig.type_in("\n");
    assert!(rig.screen().contains("Moves: "));
    rig.type_in("a\nq");
    rig.wait(2000);
    rig.type_in("\n");
    assert!(rig.screen().contains("Resume"), "someone who always types Enter may be slow about it");
}

#[test]
fn tiles_slide_for_under_100_ms_and_any_key_ends_the_slide() {
    let after = |animation, keys, milliseconds| {
        let mut rig = Rig::playing(Profile::DEFAULT, 4, 8);
        rig.app.session.settings.animation = animation;
        rig.type_in(keys);
        rig.wait(milliseconds);
        rig.screen()
    };
    let at_rest = after(Animation::Off, "d", 0);
    assert_ne!(after(Animation::On, "d", 0), after(Animation::On, "d", 48));
    assert_ne!(after(Animation::On, "d", 48), at_rest);
    assert_eq!(after(Animation::On, "d", 99), at_rest);
    assert_eq!(after(Animation::On, "dx", 0), at_rest);
    assert_eq!(after(Animation::On, "dsaw", 99), after(Animation::Off, "dsaw", 0));
}

#[test]
fn autoplay_keeps_the_speed_that_was_set() {
    for (keys, moves) in [(" ", 10), (" +", 20), (" --", 2), (" x", 0), ("  ", 0)] {
        let mut rig = Rig::playing(Profile::DEFAULT, 4, 0);
        rig.type_in(keys);
        rig.wait(1000);
        assert_eq!(rig.game().position().moves, moves, "{keys:?}");
    }
}

#[test]
fn every_size_shows_all_its_tiles_and_labels_at_80x24() {
    for side in 3..=16 {
        let mut rig = Rig::playing(Profile::DEFAULT, side, 2 * side);
        let screen = rig.screen();
        for label in [
            "Highest Score: ",
            "Score: ",
            "Moves: ",
            "Seed: ",
            "Date: ",
            "Time: ",
            "Auto-move",
            "q menu",
        ] {
            assert!(screen.contains(label), "{label} in\n{screen}");
        }
        let is_status = |line: &&str| {
            ["Score", "Seed", "Auto-move"].iter().any(|word| line.trim().starts_with(word))
        };
        for tile in rig.game().board().tiles().flatten() {
            let words =
                screen.lines().filter(|line| !is_status(line)).flat_map(str::split_whitespace);
            let on_board = rig.game().board().tiles().filter(|&other| other == Some(tile)).count();
            assert!(
                words.filter(|&word| word == tile.to_string()).count() >= on_board,
                "{tile} in\n{screen}"
            );
        }
    }
}

#[test]
fn any_keys_and_sizes_leave_a_clean_screen() {
    let letters = prop::sample::select("wasdwasdrytpn?qvcR +-".chars().collect::<Vec<_>>());
    let named = vec![Key::Enter, Key::Enter, Key::Down, Key::Right, Key::Backspace];
    let key = prop_oneof![
        8 => letters.prop_map(Key::Char),
        3 => prop::sample::select(named),
        1 => any::<char>().prop_map(Key::Char),
        1 => (-2..90, -2..30).prop_map(|(x, y)| Key::Click(Point::new(x, y))),
    ];
    let extent = prop::option::weighted(
        0.1,
        (1..130, 1..50).prop_map(|(width, height)| Extent::new(width, height)),
    );
    let steps = prop::collection::vec((key, extent, 0..150u64), 0..40);
    // 2,000 tries end a small game, which opens the screens that follow an ending.
    let start = (
        prop::sample::select(&[3, 3, 4, 4, 7, 16][..]),
        prop::sample::select(&[5, 2000][..]),
        prop::bool::weighted(0.8),
    );
    for_all((start, steps), |((side, tries, is_default), steps)| {
        let mut rig = Rig::playing(
            if is_default { Profile::DEFAULT } else { Profile::CLASSIC },
            side,
            if side < 5 { tries } else { 5 },
        );
        rig.app.session.settings.chooser.effort = Effort::Instant;
        for (key, extent, milliseconds) in steps {
            rig.extent = extent.unwrap_or(Extent::new(90, 24));
            let screen = rig.screen();
            assert_eq!(screen.lines().count() as i32, rig.extent.height);
            assert!(!screen.contains(|c: char| c != '\n' && c.is_control()));
            assert!(extent.is_some() || rig.app.fit == Fit::Fits, "{screen}");
            rig.press(key);
            rig.wait(milliseconds);
        }
    });
}
