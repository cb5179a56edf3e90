//! The tutor in the real program. src/screens/tests/tutor.rs has the timing of its keys.

use std::thread;
use std::time::Duration;

use crate::support::player::Player;
use crate::support::player::Profile::Default;
use crate::support::pty::{DOWN, ENTER, Pty, RIGHT, UP};
use crate::support::saves::{circling_game, position};

const STOPPED: &str = "again to play it";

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
fn the_reviews_key_turns_the_setting_on_and_the_panel_names_the_tip() {
    let player = Player::with_save(circling_game(4, 5000));
    let mut pty = player.resume(Default, "");
    pty.see_loss().send("v").see("Next time").send("n").see("The tutor is on").leave();
    assert!(player.read("settings.toml").contains("tutor = \"on\""));

    let mut pty = player.resume(Default, "");
    pty.see("Tutor: Feed your row").send("q").choose("Settings").see("Tutor");
    pty.send(UP.repeat(8)).see("Stops a mistake").send(RIGHT).send("q").choose("Resume");
    pty.see("Time: ").assert_ends_without(&["Tutor"]);
}

/// Right pulls the 512 out of its corner, and left is good.
const CORNERED: &str = "0 0 0 0 0 0 2 0 4 8 4 0 512 128 32 0";

#[test]
fn a_board_counts_once_after_the_menu_an_undo_or_a_new_run() {
    let player = Player::with_save(position(CORNERED, 100));
    for _ in 0..2 {
        let mut pty = player.resume(Default, "--tutor on");
        pty.send("d")
            .see(STOPPED)
            .send("q")
            .see("Credits")
            .send([UP, DOWN, ENTER].concat())
            .see("Time: ");
        pty.send("a").see_moves(51).send("r").see_moves(50).send("d").see(STOPPED).leave();
    }
    assert!(player.read("save.txt").contains("tutor stopped 1 corrected 1\n"));
}

#[test]
fn a_hint_that_is_typed_ahead_does_not_take_the_tutors_place() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.resume(Default, "--tutor on --effort deep");
    pty.send("art").see("Hint:").send("d");
    pty.until("the tutor's answer", |pty| {
        pty.shows(STOPPED) || pty.number_after("Moves: ") == Some(51)
    });
    assert!(pty.shows(STOPPED), "{}", pty.text());
}

#[test]
fn a_review_says_how_many_moves_were_stopped_or_automatic_and_then_gives_no_praise() {
    let save = circling_game(4, 9).replacen(" player", " idle", 2);
    let player = Player::with_save(
        save.replace("start score", "tutor on stopped 45 corrected 40\nstart score"),
    );
    let text = String::from_utf8(player.run("review", "").stdout).unwrap();
    assert!(text.contains("The tutor stopped 45 moves. 2 moves were automatic."), "{text}");
    assert!(!text.contains("Well played") && !text.contains("no mistake"), "{text}");
}

#[test]
fn on_a_large_board_no_key_is_dropped_while_the_solver_thinks() {
    // Each of these moves leaves room and pairs to merge, so none of them is wrong.
    let player = Player::new();
    let command = player.command(&format!("--tutor on --board 2{}", ",2".repeat(255)));
    let mut pty = Pty::start(command, (80, 24));
    pty.see("Moves: 0").send("sas").paste("as").see_moves(5);
}
