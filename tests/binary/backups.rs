//! The manual's backup: one command, run as it stands in docs/files.md.

use std::fs;
use std::process::Command;

use crate::support::player::Player;
use crate::support::player::Profile::Default;
use crate::support::pty::{ENTER, LEFT, spawn};
use crate::support::saves::{NEARLY_LOST, circling_game, position};

/// A home folder with a clone in it.
fn home_with(save: &str) -> Player {
    let home = Player::new();
    fs::create_dir(home.path("clone")).unwrap();
    home.write("clone/save.txt", save);
    home
}

/// Gives the name of the backup.
fn back_up(home: &Player) -> String {
    let block = include_str!("../../docs/files.md").split("```sh\n").nth(1).unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", block.split("```").next().unwrap()]);
    assert!(
        spawn(shell.current_dir(home.path("clone")).env("HOME", home.path("")))
            .wait()
            .unwrap()
            .success()
    );
    home.files().into_iter().find(|name| name.starts_with("2048-backup")).unwrap()
}

#[test]
fn a_backup_has_every_file_and_can_be_played_from() {
    let home = home_with(&circling_game(8, 20));
    let odd_names = ["save (copy).txt", "ana's.txt"];
    for name in odd_names {
        home.write(&format!("clone/{name}"), name);
    }
    let backup = back_up(&home);
    home.resume(Default, "--data-dir clone").send("as").see_moves(22).leave();

    home.resume(Default, &format!("--data-dir {backup}")).see_moves(20).leave();
    assert_eq!(odd_names.map(|name| home.read(&format!("{backup}/{name}"))), odd_names);
    assert!(home.read("clone/save.txt").contains("moves 22\nend"));
}

#[test]
fn a_reset_is_undone_in_a_backup_which_keeps_the_later_game() {
    let home = home_with(&position(NEARLY_LOST, 7777));
    let mut pty = home.resume(Default, "--data-dir clone");
    pty.send(LEFT).see_loss().send("nas").see_moves(2);
    pty.send("q").choose("Leaderboard").see("7777");
    pty.send("r").see("Reset all").send(LEFT).send(ENTER).see("Best tile").leave();
    home.resume(Default, "--data-dir clone").send("d").see_moves(3).leave();
    assert!(!home.read("clone/scores.toml").contains("score = 7777"));

    let backup = back_up(&home);
    for name in ["scores.toml", "save.txt"] {
        let file = format!("{backup}/{name}");
        fs::rename(home.path(&format!("{file}.reset-1")), home.path(&file)).unwrap();
    }
    let mut pty = home.menu(&format!("--data-dir {backup}"));
    pty.choose("Games").see("1 of 2").see("3 moves").send("r").see_moves(3);
    pty.see("Highest Score: 7777").send("q").choose("Leaderboard").see("7777");
}
