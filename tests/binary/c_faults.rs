//! `--classic` is free of the C program's faults. Those of saving and leaving are in `files` and
//! `leaving`.

use crate::support::player::Player;
use crate::support::player::Profile::Classic;
use crate::support::pty::{DOWN, ENTER, LEFT, Pty, UP};
use crate::support::saves::{CORNERED, position};

fn resume_on(term: &str, player: &Player) -> Pty {
    let mut command = player.command("--classic --idle off");
    command.env("TERM", term);
    let mut pty = Pty::start(command, (80, 24));
    pty.resume_from_menu(Classic);
    pty
}

#[test]
fn the_menu_fits_80x24() {
    let player = Player::new();
    let mut pty = player.menu("--classic");
    pty.see(include_str!("../../ascii_art.txt").lines().last().unwrap()).see("Resume");
    pty.until("both frames whole", |pty| pty.text().matches(['┌', '┐', '└', '┘']).count() == 8);
}

#[test]
fn the_board_comes_back_after_the_window_shrinks() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.resume(Classic, "");
    pty.resize((30, 10)).see("66x20").resize((80, 24)).see_board(Classic, CORNERED);
    pty.resize((30, 10)).see("66x20").resize((80, 24)).send("w\r").see_moves(51);
}

#[test]
fn the_banner_needs_no_file_and_loses_no_column_with_any_line_ending() {
    let player = Player::new();
    player.menu("--classic").see(include_str!("../../ascii_art.txt").lines().next().unwrap());
    let rows = ["A", "B", "C"].map(|letter| letter.repeat(41));
    for ending in ["\n", "\r\n", "\r"] {
        player.write("ascii_art.txt", rows.join(ending));
        let pty = player.menu("--classic");
        assert_eq!(rows.each_ref().map(|row| pty.find(row)), [(19, 1), (19, 2), (19, 3)]);
    }
}

#[test]
fn long_words_and_arrow_keys_are_harmless() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.resume(Classic, "");
    pty.send("w".repeat(500)).send(ENTER).see_moves(51);
    pty.send([UP, LEFT, DOWN].concat().repeat(5))
        .send(ENTER)
        .send("r\r")
        .see_moves(50)
        .see_board(Classic, CORNERED);
}

#[test]
fn pasted_commands_are_all_played() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.resume(Classic, "");
    pty.send("w s\nW\r\ns\tr q\n").see("New Game").leave();
    let save = player.read("save.txt");
    assert!(save.matches(" player\n").count() == 4 && save.contains("moves 53\nend"), "{save}");
}

#[test]
fn a_blocked_move_keeps_the_undo() {
    // Left frees only the top right cell, and is then blocked whichever tile appears.
    let almost = "0 8 16 32 64 128 256 512 8 16 32 64 8 256 512 1024";
    let player = Player::with_save(position(almost, 100));
    let mut pty = player.resume(Classic, "");
    pty.send("a\r").see_moves(51).see("r + Enter").see_no("a + Enter");
    pty.send("a\rr\r").see_moves(50).see_board(Classic, almost);
}

#[test]
fn a_second_undo_is_ignored() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.resume(Classic, "");
    pty.send("w\rs\rr\rr\rq\r").see("New Game").send(DOWN).send(ENTER).see_moves(51);
}

#[test]
fn a_new_game_offers_no_undo() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.resume(Classic, "");
    pty.send("w\r")
        .see("r + Enter")
        .send("q\r")
        .see("New Game")
        .send(ENTER)
        .see_moves(0)
        .see("Time: ");
    pty.assert_ends_without(&["r + Enter"]);
}

#[test]
fn a_letter_or_enter_alone_does_not_stop_the_idle_timer() {
    for key in ["q", ENTER] {
        let player = Player::new();
        let mut pty = player.new_game(Classic, "--idle 0.2");
        let moves = pty.send(key).number_after("Moves: ").unwrap();
        pty.until("two idle moves", |pty| pty.number_after("Moves: ") >= Some(moves + 2));
        // The idle move dropped the half-typed q, so this Enter completes nothing.
        pty.send(ENTER).until("two more", |pty| pty.number_after("Moves: ") >= Some(moves + 4));
    }
}

#[test]
fn a_fixed_palette_gets_the_nearest_colours() {
    let player = Player::with_save(position("2 8 64 512 0 0 0 0 0 0 0 0 0 0 0 0", 100));
    let looks = resume_on("screen-256color", &player).looks();
    assert_eq!([5, 15, 25, 35].map(|x| looks[2][x].paper.clone()), ["228", "71", "208", "218"]);
}

#[test]
fn tiles_have_a_grid_without_colour() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = resume_on("vt100", &player);
    pty.see_board(Classic, CORNERED)
        .see(&"┌────────┐".repeat(4))
        .see("│   16   ││   32   ││        │");
}
