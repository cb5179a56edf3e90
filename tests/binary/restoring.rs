//! Backups, and a data folder that is replaced or can be written only in part.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::support::player::Player;
use crate::support::player::Profile::Default;
use crate::support::pty::{DOWN, ENTER, LEFT, RIGHT, spawn};
use crate::support::saves::{NEARLY_LOST, circling_game, position};

/// Runs the block of commands in docs/files.md that contains these words.
fn run_from_manual(words: &str, player: &Player, home: &Player) {
    let mut blocks = include_str!("../../docs/files.md").split("```sh\n").skip(1);
    let script = blocks.find_map(|rest| rest.split("```").next().filter(|it| it.contains(words)));
    let mut shell = Command::new("sh");
    shell.args(["-c", script.unwrap()]).current_dir(&player.0).env("HOME", home.0.path());
    // The status is not checked, because some versions of `cp -n` fail when they skip a file.
    spawn(&mut shell).wait().unwrap();
}

#[test]
fn restoring_a_backup_keeps_the_game_that_was_in_play_even_if_the_backup_is_played_on() {
    let (player, home) = (Player::with_save(circling_game(8, 20)), Player::new());
    player.menu("").leave();
    run_from_manual("mkdir", &player, &home);
    player.resume(Default, "").send("asd").see_moves(23).leave();
    run_from_manual("cp -Rn", &player, &home);

    player
        .menu("")
        .choose("Games")
        .see("1 of 2")
        .see("20 moves")
        .send(DOWN)
        .see("23 moves")
        .leave();
    assert_eq!(player.games().len(), 1);
    player.resume(Default, "").see_moves(20).send("d").see_moves(21).leave();
    let games = player.games();
    assert!(games.len() == 2 && games[0].contains("moves 23\nend"), "{games:?}");
}

#[test]
fn a_backup_of_another_line_of_play_does_not_replace_the_game() {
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
fn undoing_a_reset_brings_back_the_scores_and_keeps_the_game_in_play() {
    let player = Player::with_save(position(NEARLY_LOST, 7777));
    let mut pty = player.resume(Default, "--seed 1");
    pty.send(LEFT).see("You lost").send("nas").see_moves(2).send("q").choose("Leaderboard");
    pty.see("7777").send("r").see("Reset all").send(LEFT).send(ENTER).see("Best tile").leave();
    player.resume(Default, "").send("d").see_moves(3).leave();
    assert!(!player.read("scores.toml").contains("score = 7777"));

    run_from_manual("reset-1", &player, &Player::new());
    let mut pty = player.menu("");
    pty.choose("Games").see("1 of 2").see("3 moves").send("r").see_moves(3);
    pty.see("Highest Score: 7777").send("q").choose("Leaderboard").see("7777");
}

#[test]
fn a_file_that_cannot_be_written_is_named_and_saved_games_are_not_called_unsaved() {
    let player = Player::new();
    // A link to itself can't be read even by root.
    symlink("settings.toml", player.path("settings.toml")).unwrap();
    let mut pty = player.new_game(Default, "");
    pty.send("aq").choose("Settings").see("Board size").send(RIGHT);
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
        let mut pty = player.resume(Default, "--seed 1 --data-dir data");
        pty.send(LEFT).see("You lost").send("nas");
        pty.until("the save", |_| player.read("data/save.txt").contains("moves 2\nend"));
        fs::rename(player.path("data"), player.path("away")).unwrap();
        replace(&player);
        pty.leave();

        assert!(player.read("data/scores.toml").contains("score = 7777"));
        let mut pty = player.resume(Default, "--data-dir data");
        pty.see_moves(2).send("q").choose("Games").see("1 of 2").send(DOWN).see("51 moves");
    }
}
