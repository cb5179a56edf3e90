//! The tutor in the real program. src/screens/tests/tutor.rs has the timing of its keys.

use std::thread;
use std::time::Duration;

use crate::support::player::Player;
use crate::support::player::Profile::Default;
use crate::support::pty::{ENTER, Pty, RIGHT, UP};
use crate::support::saves::{circling_game, position};

const STOPPED: &str = "Stopped: same key";

/// The tutor ignores move keys until the player has paused, so a key is sent again until it works.
fn press_after_a_pause(pty: &mut Pty, key: &str, has_worked: impl Fn(&Pty) -> bool) {
    pty.until("the key to work", |pty| {
        thread::sleep(Duration::from_millis(400));
        pty.catch_up();
        has_worked(pty) || {
            pty.send(key).see_a_second_pass();
            has_worked(pty)
        }
    });
}

#[test]
fn a_stop_marks_the_game_as_helped_and_its_counts_last_to_the_end_of_the_game() {
    let player =
        Player::with_save(position("2 256 64 2 / 128 16 8 16 / 8 1024 64 2 / 1024 32 256 0", 100));
    let mut pty = player.resume(Default, "--tutor on");
    pty.send("ssdsss").see(STOPPED);
    press_after_a_pause(&mut pty, "d", |pty| pty.number_after("Moves: ") == Some(51));
    pty.send("s").see_win().leave();
    assert!(player.read("save.txt").contains("helped hint\n"));
    player.resume(Default, "").see("The tutor stopped 1 move, and you put 1 right.");
}

#[test]
fn a_game_that_starts_from_a_review_has_a_tutor_until_the_setting_is_changed() {
    for key in ["n", ENTER] {
        let player = Player::with_save(circling_game(4, 5000));
        let mut pty = player.resume(Default, "");
        pty.see_loss().send("v").see("Next step: n").send(key).see("Tutor on").leave();
        assert_eq!(player.read("settings.toml"), "");

        let mut pty = player.resume(Default, "");
        pty.see("Tutor on").send("q").choose("Settings").see("Tutor");
        pty.send(UP.repeat(8))
            .see("Stops a mistake")
            .send(RIGHT.repeat(2))
            .send("q")
            .choose("Resume");
        pty.see("Time: ").assert_ends_without(&["Tutor on"]);
    }
}

#[test]
fn on_a_large_board_no_key_is_dropped_while_the_solver_thinks() {
    // Each of these moves leaves room and pairs to merge, so none of them is wrong.
    let player = Player::new();
    let command = player.command(&format!("--tutor on --board 2{}", ",2".repeat(255)));
    let mut pty = Pty::start(command, (80, 24));
    pty.see("Moves: 0").send("sas").paste("as").see_moves(5);
}
