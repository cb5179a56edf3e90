//! A folder that the C program uses too. Its turns are played here by writing its save.

use std::fs;

use crate::support::player::Profile::{Classic, Default};
use crate::support::player::{Player, Profile};
use crate::support::saves::{CORNERED, c_save, circling_game, position};

const BEFORE: &str = "8 8 0 0 0 0 0 0 0 0 0 0 0 0 0 0";
const AFTER: &str = "16 0 0 0 0 0 0 0 0 4 0 0 0 0 0 0";

fn bytes(player: &Player) -> Vec<u8> {
    fs::read(player.path("save.txt")).unwrap()
}

#[test]
fn the_two_programs_take_turns() {
    for profile in Profile::BOTH {
        let original = c_save(AFTER, BEFORE, [46, 452, 436, 1, 5164]);
        let player = Player::with_save(&original);
        let mut pty = player.resume(profile, "");
        pty.send(profile.keys("w")).see_moves(47).leave();
        let mut pty = player.resume(profile, "");
        let board = pty.board(profile);
        pty.leave();
        assert_eq!(bytes(&player), c_save(&board, AFTER, [47, 452, 452, 1, 5164]));

        // The C program undoes that move, and then later plays far on.
        player.write("save.txt", c_save(AFTER, AFTER, [46, 452, 452, 0, 5164]));
        let mut pty = player.resume(profile, "");
        pty.see_board(profile, AFTER).send(profile.keys("rs")).see_moves(47).leave();
        assert_eq!(player.read("record.txt").matches(" player\n").count(), 2);
        player.write("save.txt", c_save(AFTER, BEFORE, [900, 9016, 9000, 1, 9016]));
        let mut pty = player.resume(profile, "");
        pty.see_moves(900)
            .send(profile.keys("r"))
            .see_moves(899)
            .see("Highest Score: 9016")
            .leave();
        assert_eq!(bytes(&player), c_save(BEFORE, BEFORE, [899, 9000, 9000, 0, 9016]));

        assert_eq!(fs::read(player.path("save.txt.c-1")).unwrap(), original);
        assert!(!player.path("save.txt.c-2").exists());
        assert!(player.games().iter().any(|game| game.contains("moves 47\nend")));
    }
}

#[test]
fn beside_the_c_source_a_new_or_a_text_save_becomes_a_c_save() {
    for (old_save, moves) in
        [(None, 4), (Some(circling_game(4, 10)), 14), (Some(circling_game(5, 10)), 0)]
    {
        let player = old_save.as_ref().map_or_else(Player::new, Player::with_save);
        player.write("2048.c", "");
        let mut pty = player.menu("");
        pty.send("\rasdwp").see("Paused.").leave();
        assert_eq!(bytes(&player).len(), 280);
        assert_eq!(bytes(&player)[260], moves);
        let review = String::from_utf8(player.run("review --json", "").stdout).unwrap();
        assert!(
            review.contains(if old_save.is_some() { "\"moves\":14" } else { "\"moves\":4" }),
            "{review}"
        );
    }
}

#[test]
fn a_game_that_the_c_format_cannot_hold_leaves_its_save_alone() {
    for arguments in ["--size 5", "--spawn hardcore"] {
        let original = c_save(AFTER, BEFORE, [46, 452, 436, 1, 5164]);
        let player = Player::with_save(&original);
        player.resume(Default, arguments).send("nyas").see_moves(2).leave();
        assert_eq!(bytes(&player), original);
        player.resume(Default, "").see_moves(2).leave();

        player.write("save.txt", c_save(CORNERED, CORNERED, [60, 600, 600, 0, 5164]));
        player.resume(Classic, "").see_moves(60).leave();
        assert_eq!(player.games().len(), 3);
    }
}

#[test]
fn a_game_that_the_c_program_finished_is_not_resumed_and_its_highest_score_counts() {
    let player = Player::with_save(c_save(AFTER, BEFORE, [46, 452, 436, 1, 5164]));
    player.resume(Default, "").send("w").see_moves(47).leave();
    player.write("save.txt", c_save(AFTER, BEFORE, [0, 20048, 0, 1, 20048]));
    assert!(player.run("review", "").status.success());
    player.new_game(Default, "").see_moves(0).see("Highest Score: 20048").leave();
    assert!(player.games()[0].contains("moves 47\nend"));
}

#[test]
fn what_the_c_program_saves_while_the_port_runs_is_kept() {
    let player = Player::with_save(c_save(AFTER, BEFORE, [46, 452, 436, 1, 5164]));
    let mut pty = player.resume(Default, "");
    player.write("save.txt", c_save(CORNERED, CORNERED, [60, 600, 600, 0, 5164]));
    pty.send("w").see_moves(47).leave();
    assert!(player.games().iter().any(|game| game.contains("score 600 moves 60")));
}

#[test]
fn elsewhere_the_save_is_text() {
    let player = Player::with_save(position(CORNERED, 100));
    player.resume(Classic, "").send("w\r").see_moves(51).leave();
    assert!(player.read("save.txt").contains("moves 51") && !player.path("record.txt").exists());
}

#[test]
fn a_highest_score_that_the_c_program_saves_while_the_port_runs_is_kept() {
    let player = Player::with_save(c_save(AFTER, BEFORE, [46, 452, 436, 1, 5164]));
    let mut pty = player.resume(Default, "");
    pty.send("w").until("the mirror", |_| bytes(&player)[260] == 47);
    player.write("save.txt", c_save(CORNERED, CORNERED, [0, 9000, 0, 0, 9000]));
    pty.send("s")
        .until("the mirror", |_| bytes(&player)[260] == 48)
        .send("w")
        .see_moves(49)
        .leave();
    assert_eq!(bytes(&player)[276..], 9000_i32.to_le_bytes());
    player.resume(Default, "").see_moves(49).see("Highest Score: 9000");
}

#[test]
fn a_c_program_that_was_left_at_its_menu_and_then_quits_takes_nothing_back() {
    let in_play = c_save(AFTER, BEFORE, [46, 452, 436, 1, 5164]);
    let finished = c_save(AFTER, BEFORE, [0, 5164, 436, 1, 5164]);
    for (read_by_c, keys, moves) in [
        (&in_play, "w", 47),
        (&in_play, "wsw", 49),
        (&in_play, "nyasnyasd", 3),
        (&finished, "as", 2),
    ] {
        let player = Player::with_save(read_by_c);
        player.menu("").send("\r").send(keys).send("p").see("Paused").leave();
        player.menu("").leave();
        player.write("save.txt", read_by_c);
        player.resume(Classic, "").see_moves(moves).leave();
        assert_eq!(bytes(&player)[260], moves as u8);
    }
}

#[test]
fn nor_does_one_that_was_started_in_the_middle_of_the_ports_game() {
    let player = Player::with_save(c_save(AFTER, BEFORE, [46, 452, 436, 1, 5164]));
    let mut pty = player.resume(Default, "");
    pty.send("w").until("the mirror", |_| bytes(&player)[260] == 47);
    let read_by_c = bytes(&player);
    pty.send("s").see_moves(48).leave();
    player.write("save.txt", read_by_c);
    player.resume(Default, "").see_moves(48);
}
