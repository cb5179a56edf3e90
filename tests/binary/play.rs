//! The menu and the game.

use std::{env, fs};

use crate::support::player::Profile::Default;
use crate::support::player::{Player, Profile};
use crate::support::pty::{DOWN, ENTER, ESC, LEFT, Look, Pty, RIGHT, UP};
use crate::support::saves::{CORNERED, NEARLY_LOST, NEARLY_WON, position};

const MAGENTA: &str = "127";

#[test]
fn the_menu_wraps_marks_its_choice_and_greys_resume() {
    let player = Player::new();
    let mut pty = player.menu("");
    assert_eq!(
        (pty.look_of("New Game").paper, pty.look_of("Resume").ink),
        (MAGENTA.into(), "244".into())
    );
    assert_eq!(pty.find(">").1, pty.find("New Game").1);
    for (keys, item) in
        [(UP, "Quit"), ("K", "Credits"), ("jj", "New Game"), (DOWN, "Resume"), ("\rs", "Games")]
    {
        pty.send(keys).until(item, |pty| pty.look_of(item).paper == MAGENTA);
    }
    assert!(pty.send("www\r").exit_status().success());
}

#[test]
fn a_click_chooses_a_menu_item() {
    let player = Player::new();
    let mut pty = player.menu("");
    let (x, y) = pty.find("Credits");
    pty.send(format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1))
        .see("Gabriele Cirulli")
        .see("Joc-2048")
        .see_no("q quit");
    assert!(
        String::from_utf8_lossy(&pty.output).contains("1000h"),
        "the terminal was asked for clicks"
    );
    assert!(pty.send(ESC).see("q quit").send("q").exit_status().success());
}

#[test]
fn how_to_play_opens_from_the_menu_and_from_a_game() {
    let player = Player::new();
    let mut pty = player.menu("");
    pty.choose("How to Play").see("Make a 2048 tile").see("a ← h 4     left");
    pty.see_no("q quit").send(ESC);
    pty.choose("New Game")
        .see("Moves: ")
        .send("?")
        .see("Space       autoplay")
        .see_no("Moves: ")
        .send("q")
        .see("Moves: ");
}

#[test]
fn every_set_of_move_keys_plays_the_same_game_and_enter_does_no_harm() {
    let boards = [
        "asdw",
        "HJLK",
        "4268",
        "a\rs\rd\rw\r",
        &[LEFT, DOWN, RIGHT, UP].concat(),
        "\x1b[D\x1b[B\x1b[C\x1b[A",
    ]
    .map(|keys| {
        let player = Player::new();
        player.new_game(Default, "").send(keys).send("p").see("Paused.").see_moves(4).board(Default)
    });
    assert!(boards.iter().all(|board| *board == boards[0]), "{boards:?}");
}

#[test]
fn q_enter_lands_in_the_menu_and_stays() {
    let player = Player::new();
    let mut pty = player.new_game(Default, "");
    pty.send("aq\rs")
        .see("Leaderboard")
        .until("the choice below Resume", |pty| pty.look_of("Games").paper == MAGENTA);
}

/// The width of the run of one colour that a spot is part of.
fn run_width(pty: &Pty, (x, y): (usize, usize)) -> usize {
    let row = &pty.looks()[y];
    let is_alike = |look: &&Look| look.paper == row[x].paper;
    row[..x].iter().rev().take_while(is_alike).count()
        + row[x..].iter().take_while(is_alike).count()
}

#[test]
fn without_animation_or_colour_the_new_tile_is_smaller_and_the_points_are_shown() {
    for arguments in ["", "--theme mono --animation on"] {
        let player = Player::with_save(position("8 8 0 0 0 0 0 0 0 0 0 0 0 0 0 0", 100));
        let mut pty = player.resume(Default, arguments);
        pty.send("ap").see("Score: 116 +16").see("Highest Score: 116").see("Paused.");
        let new_tile = pty.find(if pty.shows("  2  ") { "  2  " } else { "  4  " });
        assert_eq!(
            run_width(&pty, (new_tile.0 + 2, new_tile.1)) + 2,
            run_width(&pty, pty.find("  16  "))
        );
    }
}

#[test]
fn equal_neighbours_have_an_even_gap_between_them() {
    let player = Player::with_save(position("8 8 0 0 8 0 0 0 0 0 0 0 0 0 0 0", 100));
    let looks = player.resume(Default, "").looks();
    assert_eq!([13, 14, 15].map(|x| &looks[3][x].paper), ["71", "234", "71"]);
    let between_rows = &looks[6][9];
    assert_eq!(
        (between_rows.character, &*between_rows.ink, &*between_rows.paper),
        ('▀', "234", "71")
    );
}

#[test]
fn a_blocked_move_gets_a_note_and_is_not_offered() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.resume(Default, "");
    pty.send("a").see("Nothing can move left").see_moves(50).see_board(Default, CORNERED);
    pty.see("w ↑ up").see("d → right").assert_ends_without(&["← left", "↓ down"]);
}

#[test]
fn one_undo_restores_the_board_and_keeps_the_highest_score() {
    let board = "8 8 0 0 0 0 0 0 0 0 0 0 0 0 0 0";
    for profile in Profile::BOTH {
        let player = Player::with_save(position(board, 100));
        let mut pty = player.resume(profile, "");
        pty.send(profile.keys("a"))
            .see_moves(51)
            .send(profile.keys("r"))
            .see_moves(50)
            .see_board(profile, board);
        assert_eq!(
            (pty.number_after("Score: "), pty.number_after("Highest: ")),
            (Some(100), Some(116))
        );
    }
}

#[test]
fn deep_undo_and_redo_survive_a_restart() {
    let player = Player::new();
    let mut pty = player.new_game(Default, "--undo 3");
    let end = pty.send("asdwp").see("Paused.").board(Default);
    pty.send("puu").see_moves(2).leave();
    let mut pty = player.resume(Default, "--undo 3");
    pty.send("uu")
        .see("Undo depth is 3. To take back more moves, raise it in Settings.")
        .see_moves(1)
        .send("yyyy")
        .see("Nothing to redo")
        .see_board(Default, &end);
}

#[test]
fn the_idle_move_plays_and_says_which_way() {
    let player = Player::with_save(position(NEARLY_WON, 100));
    player.resume(Default, "--idle 0.05").see_win().see_moves(51).leave();
    assert!(
        player
            .read("save.txt")
            .lines()
            .any(|line| line.starts_with("left ") && line.ends_with(" idle"))
    );
    Player::new().new_game(Default, "--idle 0.05").see(" for you");
}

#[test]
fn pause_leaves_the_board_in_view_and_still() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.menu("--idle 0.3");
    pty.send("\rpw").see("Paused.").see_a_second_pass();
    pty.see_moves(50).see_board(Default, CORNERED).send("p").see(" for you");
}

#[test]
fn both_endings_show_at_once_over_the_final_board_and_end_the_game() {
    for (board, word, corner) in
        [(NEARLY_WON, "won", "2048 8 2 "), (NEARLY_LOST, "lost", "8 16 32 ")]
    {
        for profile in Profile::BOTH {
            let player = Player::with_save(position(board, 100));
            let mut pty = player.resume(profile, "");
            pty.send("a\r").see(word).see_moves(51);
            assert!(pty.board(profile).starts_with(corner));
            pty.send(ENTER).see_no(word).leave();
            let pty = player.menu(profile.flag());
            assert_ne!(pty.look_of("Resume").ink, pty.look_of("Quit").ink);
            assert_ne!(pty.look_of("New Game").paper, pty.look_of("Quit").paper);
        }
    }
}

#[test]
fn a_losing_move_can_be_undone_after_a_restart() {
    let player = Player::with_save(position(NEARLY_LOST, 100));
    player.resume(Default, "").send("a").see_loss().leave();
    player
        .resume(Default, "")
        .see_loss()
        .send("u")
        .see_no("You lost")
        .see_board(Default, NEARLY_LOST);
}

#[test]
fn play_goes_on_after_a_win_and_a_restart() {
    let player = Player::with_save(position(NEARLY_WON, 100));
    player.resume(Default, "").send("a").see_win().send("cs").see_moves(52).leave();
    let mut pty = player.resume(Default, "");
    pty.send("d").see_moves(53).assert_ends_without(&["You won"]);
}

#[test]
fn replacing_a_game_asks_first_and_keeps_the_old_one() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.menu("");
    pty.choose("New Game").see("Replace the game").see("y yes").send(ENTER).see_no("y yes");
    pty.choose("Resume").see_moves(50).send("n").see("Replace the game").send("y").see_moves(0);
    pty.send("nq").see("Credits").leave();
    assert!(player.read("previous.txt").contains("now score 100 moves 50"));
}

#[test]
fn a_hint_points_without_playing_and_autoplay_plays_until_a_key() {
    let player = Player::with_save(position(NEARLY_LOST, 100));
    player
        .resume(Default, "")
        .send("t")
        .see("Hint: move ")
        .see("):  up ")
        .see("right blocked")
        .see_moves(50)
        .see_board(Default, NEARLY_LOST);
    let player = Player::new();
    let mut pty = player.new_game(Default, "--effort instant");
    pty.send(" ++++")
        .see("Autoplay: 1000 moves/s")
        .until("50 moves", |pty| pty.number_after("Moves: ") > Some(50));
    pty.send("x").see("Auto-move off").send(" ").see_win();
}

/// `UPDATE_SNAPSHOTS=1 make test` rewrites them.
#[test]
fn boards_of_each_size_look_as_in_the_snapshots() {
    for (side, size) in
        [(3, (80, 24)), (4, (80, 24)), (8, (80, 24)), (16, (80, 24)), (4, (120, 40))]
    {
        let tiles: Vec<String> = (0..side * side)
            .map(|nth| if nth % 3 == 2 { 0 } else { 2 << (nth * 5 % 17) }.to_string())
            .collect();
        let player =
            Player::with_save(position(&tiles.join(" "), 12345).replace("open", "continued"));
        let mut pty = Pty::start(player.command("--idle off"), size);
        let without_clock = |pty: &Pty| -> String {
            let lines = pty.lines().into_iter().map(|line| {
                let clock = line.find("Date: ").or(line.find("Time: "));
                // In a status line, the date's length also shifts what stands before it.
                let kept = clock.map_or(&line[..], |at| {
                    if line.contains("Auto-move") { line[..at].trim() } else { &line[..at] }
                });
                kept.trim_end().to_owned() + "\n"
            });
            lines.collect()
        };
        let path = format!(
            "{}/tests/snapshots/{side}x{side}-at-{}x{}.txt",
            env!("CARGO_MANIFEST_DIR"),
            size.0,
            size.1
        );
        pty.see("Quit").send(ENTER).see("q menu").see("Time: ").catch_up();
        if env::var_os("UPDATE_SNAPSHOTS").is_some() {
            fs::write(&path, without_clock(&pty)).unwrap();
        }
        let expected = fs::read_to_string(&path).unwrap();
        pty.until(&expected, |pty| without_clock(pty) == expected);
    }
}
