//! Replay and review, on the screen and on the command line.

use nix::sys::signal::Signal;
use serde_json::Value;

use crate::support::player::Player;
use crate::support::player::Profile::Default;
use crate::support::pty::{DOWN, ENTER, LEFT, Pty, RIGHT};
use crate::support::saves::{CORNERED, circling_game, position};

#[test]
fn a_copied_save_replays_both_ways_and_is_not_changed() {
    let (player, friend) = (Player::new(), Player::new());
    let mut pty = player.new_game(Default, "");
    let start = pty.see("Seed: 1 ").board(Default);
    let end = pty.send("asdwp").see("Paused.").board(Default);
    pty.leave();
    friend.write("shared.txt", player.read("save.txt"));

    let mut pty = Pty::start(friend.command("replay shared.txt"), (80, 24));
    pty.see("move 0 of 4").see("Seed: 1 ").see_board(Default, &start);
    pty.send(RIGHT.repeat(2)).see("move 2 of 4, down").send(LEFT).see("move 1 of 4, left");
    pty.send(" +").see("move 4 of 4").see_board(Default, &end).send("0").see_board(Default, &start);
    pty.send(DOWN).see("move 4 of 4").send("v").see("solver's move").send("q").see("move 4 of 4");
    assert!(pty.send("q").exit_status().success());
    assert_eq!((friend.files().len(), friend.read("shared.txt")), (1, player.read("save.txt")));
}

#[test]
fn the_review_screen_and_command_name_the_same_mistakes() {
    let player = Player::with_save(circling_game(4, 5000));
    let report: Value = serde_json::from_slice(&player.run("review --json", "").stdout).unwrap();
    let mistakes = report["mistakes"].as_array().unwrap();
    assert!(mistakes.is_sorted_by(|a, b| a["cost"].as_f64() >= b["cost"].as_f64()));
    let summary = format!("{} times in {}", report["agreed"], report["judged"]);
    let text = String::from_utf8(player.run("review", "").stdout).unwrap();
    assert!(text.contains(&summary) && text.contains("::"), "{text}");

    let mut pty = player.resume(Default, "");
    pty.see("You lost").send("v").see(&summary).see("The position's value").send(DOWN).send(ENTER);
    let [played, best, board] =
        ["played", "best", "board"].map(|field| mistakes[1][field].as_str().unwrap());
    pty.see(&format!("Move {}: you played {played}; {best} was better", mistakes[1]["move"]))
        .see_board(Default, board);
    pty.send("qq").see("You lost");
}

#[test]
fn a_long_review_shows_progress_and_can_be_stopped() {
    let player = Player::with_save(circling_game(8, 50_000));
    let mut pty = Pty::start(player.command("review --effort deep"), (80, 40));
    pty.see("/50000 moves").signal(Signal::SIGINT);
    assert!(pty.exit_status().success() && pty.shows("Interrupted after"));
    let mut pty = Pty::start(player.command("replay --effort deep"), (80, 24));
    pty.see("move 0 of").send("v").see("Reviewing move").send("q").see("move 0 of");
}

#[test]
fn a_missing_a_damaged_and_a_turnless_file_each_get_a_message() {
    let player = Player::with_save(position(CORNERED, 100));
    player.write("cut.txt", &circling_game(4, 20)[..200]);
    for command in ["replay", "review"] {
        for (file, cause) in
            [("gone.txt", "no such file"), ("cut.txt", "cut short"), ("", "no turns")]
        {
            let output = player.run(&format!("{command} {file}"), "");
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(
                output.status.code() == Some(1)
                    && message.contains(cause)
                    && message.contains(file),
                "{message}"
            );
        }
    }
    assert_eq!(player.files(), ["cut.txt", "save.txt"]);
}
