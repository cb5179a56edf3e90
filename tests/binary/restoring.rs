//! An older save that is put back, and a data folder that is replaced or can be written only in part.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::player::Player;
use crate::support::player::Profile::Default;
use crate::support::pty::{DOWN, LEFT, RIGHT};
use crate::support::saves::{NEARLY_LOST, circling_game, position};

#[test]
fn an_older_save_of_another_line_of_play_does_not_replace_the_game() {
    let player = Player::with_save(circling_game(8, 20));
    player.resume(Default, "").send("a").see_moves(21).leave();
    let backup = player.read("save.txt");
    player.resume(Default, "").send("rds").see_moves(22).leave();
    player.write("save.txt", backup);
    player.menu("").leave();
    let games = player.games();
    assert!(games.len() == 2 && games[0].contains("moves 22\nend"), "{games:?}");
}

#[test]
fn a_game_has_one_file_however_often_it_is_resumed_and_undone() {
    let player = Player::with_save(circling_game(8, 20));
    for (moves, keys) in (21..).zip(["ras", "rwd", "ras", "rwd"]) {
        player.resume(Default, "").send(keys).see_moves(moves).leave();
        let end = format!("moves {moves}\nend");
        assert!(matches!(&player.games()[..], [game] if game.contains(&end)), "{keys}");
    }
}

#[test]
fn a_file_that_cannot_be_written_is_named_and_saved_games_are_not_called_unsaved() {
    let player = Player::new();
    // A link to itself can't be read even by root.
    symlink("settings.toml", player.path("settings.toml")).unwrap();
    let mut pty = player.new_game(Default, "");
    pty.send("aq").choose("Settings").see("Board size").send(DOWN).send(RIGHT);
    pty.see("The settings were not saved: settings.toml").send("q").choose("Resume");
    pty.see_moves(1)
        .send("ny")
        .see_moves(0)
        .send("q")
        .choose("Games")
        .see("1 of 1")
        .see("1 move.")
        .see("Help is");
    pty.assert_ends_without(&["Not saved yet", "may be missing"]);
    assert_eq!(pty.exit_status().code(), Some(1));
    assert!(pty.shows("2048: the settings were not saved: settings.toml"), "{}", pty.text());
}

#[test]
fn what_a_run_wrote_is_written_again_if_the_folder_is_replaced() {
    let replacements: [fn(&Player); 4] = [
        |_| {},
        |player| fs::create_dir(player.path("data")).unwrap(),
        |player| fs::rename(player.path("older"), player.path("data")).unwrap(),
        // The folder is the same one, and only its files have gone.
        |player| {
            fs::create_dir(player.path("data")).unwrap();
            fs::rename(player.path("away/.2048-lock"), player.path("data/.2048-lock")).unwrap();
        },
    ];
    for replace in replacements {
        let player = Player::new();
        for folder in ["data", "older"] {
            fs::create_dir(player.path(folder)).unwrap();
            player.write(&format!("{folder}/save.txt"), position(NEARLY_LOST, 7777));
        }
        let mut pty = player.resume(Default, "--data-dir data");
        pty.send(LEFT).see_loss().send("nas");
        pty.until("the save", |_| player.read("data/save.txt").contains("moves 2\nend"));
        fs::rename(player.path("data"), player.path("away")).unwrap();
        replace(&player);
        pty.leave();

        assert!(player.read("data/scores.toml").contains("score = 7777"));
        let mut pty = player.resume(Default, "--data-dir data");
        pty.see_moves(2).send("q").choose("Games").see("1 of 2").send(DOWN).see("51 moves");
    }
}
