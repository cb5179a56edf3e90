//! Replay and review, on the screen and on the command line.

use std::os::unix::process::ExitStatusExt;
use std::sync::LazyLock;

use nix::sys::signal::Signal;
use serde_json::Value;

use crate::support::player::Player;
use crate::support::player::Profile::Default;
use crate::support::pty::{DOWN, ENTER, LEFT, Pty, RIGHT};
use crate::support::saves::{CORNERED, circling_game, position};

#[test]
fn a_copied_save_replays_both_ways_and_is_not_changed() {
    let player = Player::new();
    let friend = Player::new();
    let mut pty = player.new_game(Default, "");
    pty.send("asdw").see_moves(4).leave();
    friend.write("shared.txt", player.read("save.txt"));

    let mut pty = Pty::start(friend.command("replay shared.txt"), (80, 24));
    pty.see("So far").see("Too little was at stake");
    pty.send(RIGHT.repeat(2))
        .see("Move 2 of 4")
        .see("You moved down")
        .send(LEFT)
        .see("You moved left");
    pty.send(" +").see("Move 4 of 4").send("0").see("So far");
    pty.send(DOWN).see("No more moments.").send("$").see("Move 4 of 4").send("v").see("So far");
    pty.send("?").see("Outlook is the solver's").send("q").see("So far");
    assert!(pty.send("q").exit_status().success());
    assert_eq!((friend.files().len(), friend.read("shared.txt")), (1, player.read("save.txt")));
}

/// After down, any new tile locks the board. Right would have gone on.
const BLUNDER: &str = "curses-2048 save 1\ngame 9\nrules 4x4 coursework\nseed 1 foreign\nstage open\n\
    start score 500 moves 50\nboard 8 64 128 16 / 64 128 256 32 / 4 32 16 128 / 32 16 8 0\n\
    down 2 1 4 player\nnow score 500 moves 51\nend\n";

#[test]
fn the_review_names_the_move_that_lost_the_game_and_why() {
    let player = Player::with_save(BLUNDER);
    let text = String::from_utf8(player.run("review", "").stdout).unwrap();
    let mut pty = player.resume(Default, "");
    pty.see_loss().send("v");
    for words in ["you made 256", "51  You filled the board, and lost"] {
        assert!(text.contains(words), "{text}");
        pty.see(words);
    }
    pty.send(DOWN).see("You moved down").see("Better: right").see("Blunder").see("Outlook 45");
    let words = "After down, any new tile ends the game.";
    assert!(text.contains(words) && text.contains("   8   64  128   *.*"), "{text}");
    pty.see(words);
    pty.send("q").see_loss().send("q").choose("Games").see("1 mistake found.");
}

#[test]
fn a_puzzle_hides_the_answer_explains_a_wrong_one_and_counts_the_right_one() {
    let player = Player::with_save(BLUNDER);
    let puzzle = || {
        let mut pty = Pty::start(player.command("replay"), (80, 24));
        pty.see("Next time").send("m").see("Puzzle 1 of 1").see("Find it.");
        pty
    };
    // Only two moves are legal, so naming the played one would give the answer away.
    puzzle().send(" ?a").see("Left is blocked.").assert_ends_without(&[
        "played",
        "The answer",
        "The Review",
    ]);
    let mut pty = puzzle();
    pty.send(LEFT)
        .see("Left is blocked.")
        .send(DOWN)
        .see("Try again.")
        .see("After down, any new tile");
    pty.send(RIGHT).see("Correct!").send(ENTER).see("You solved 1 of 1, and 0 at the first try.");
}

#[test]
fn a_player_can_give_up_a_puzzle_and_go_back_to_it() {
    let player = Player::with_save(circling_game(4, 5000));
    let mut pty = Pty::start(player.command("replay"), (80, 24));
    // An Enter straight after a letter would be taken for the C program's habit.
    pty.see("Next time").send("m").see("Puzzle 1 of").send(" ").send(ENTER).see("The answer: ");
    pty.send(ENTER)
        .see("Puzzle 2 of")
        .see("Find it.")
        .send("p")
        .see("Puzzle 1 of")
        .see("The answer: ");
}

/// `review --json` of a game that goes round the four directions. It is slow, so two tests share it.
static CARELESS_REVIEW: LazyLock<Value> = LazyLock::new(|| {
    let player = Player::with_save(circling_game(4, 5000));
    serde_json::from_slice(&player.run("review --json", "").stdout).unwrap()
});

#[test]
fn careless_play_gets_a_low_accuracy_a_turning_point_a_tip_and_puzzles() {
    let report = &*CARELESS_REVIEW;
    assert!(report["accuracy"].as_f64().unwrap() < 60.0, "{report}");
    let turning_point = &report["turning_point"];
    let puzzles = report["lessons"].as_array().unwrap();
    let moments = report["moments"].as_array().unwrap();
    let has_puzzle = |moment: &&Value| {
        puzzles.iter().any(|number| {
            (moment["first"].as_u64()..=moment["last"].as_u64()).contains(&number.as_u64())
        })
    };
    assert!((1..=5).contains(&puzzles.len()), "{report}");
    assert_eq!(moments.iter().filter(has_puzzle).count(), puzzles.len(), "{report}");
    assert!(moments.iter().any(|moment| moment["first"] == *turning_point), "{report}");
    let summary = report["summary"].as_str().unwrap();
    let tip = &report["habit"];
    assert_eq!(tip["tip"], 4);
    let [name, advice] = ["name", "advice"].map(|field| tip[field].as_str().unwrap());
    assert!(
        summary.contains(&format!("{name}. {advice} You missed that {} times", tip["count"])),
        "{summary}"
    );
}

#[test]
fn a_game_with_little_at_stake_gets_no_verdict() {
    for (side, turns) in [(4, 10), (8, 40)] {
        let output = Player::with_save(circling_game(side, turns)).run("review --json", "");
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        for field in ["accuracy", "habit", "turning_point"] {
            assert_eq!(report.get(field), Some(&Value::Null), "{report}");
        }
        assert!(
            report["summary"].as_str().unwrap().contains("Too little was at stake"),
            "{report}"
        );
    }
}

#[test]
fn enter_on_the_summary_plays_from_the_board_that_it_shows() {
    let example = CARELESS_REVIEW["habit"]["move"].as_u64().unwrap();
    let player = Player::with_save(circling_game(4, 5000));
    let mut pty = player.resume(Default, "");
    pty.see_loss().send("v").see(&format!("Before move {example}"));
    pty.send(ENTER).see("Practice").see_moves(example - 1);
}

#[test]
fn the_json_keeps_its_relations_and_the_screen_shows_the_same_mistakes() {
    let report = &*CARELESS_REVIEW;
    let count = |field: &str| report[field].as_u64().unwrap();
    assert_eq!(count("judged"), circling_game(4, 5000).matches(" player\n").count() as u64);
    assert_eq!(report["outlooks"].as_array().unwrap().len() as u64, count("moves"));
    let mut mistakes = report["mistakes"].as_array().unwrap().clone();
    assert!(!mistakes.is_empty() && mistakes.len() as u64 == count("mistake_count").min(10));
    assert!(mistakes.is_sorted_by(|a, b| a["loss"].as_f64() >= b["loss"].as_f64()));

    let player = Player::with_save(circling_game(4, 5000));
    let mut pty = player.resume(Default, "");
    pty.see_loss().send("v").see("Next time");
    mistakes.sort_by_key(|mistake| mistake["move"].as_u64());
    for mistake in mistakes {
        let [played, best] = ["played", "best"].map(|field| mistake[field].as_str().unwrap());
        let outlook = |direction: &str| mistake["outlook"][direction].as_f64().unwrap();
        let fall = outlook(best) - outlook(played);
        assert!(fall >= 4.98 && (fall - mistake["loss"].as_f64().unwrap()).abs() < 0.02);
        let steps = "d".repeat(mistake["move"].as_u64().unwrap() as usize);
        pty.send(format!("0{steps}"))
            .see(&format!("Move {} of", mistake["move"]))
            .see(&format!("Better: {best}"));
    }
}

#[test]
fn play_from_here_leaves_the_original_whole_and_sets_no_record() {
    for command in ["", "replay"] {
        let player = Player::with_save(BLUNDER);
        let mut pty = Pty::start(player.command(command), (80, 24));
        if command.is_empty() {
            pty.resume_from_menu(Default).send("v");
        }
        pty.see("Next time").send(DOWN).send(ENTER).see("Practice: no auto-move").see_moves(50);
        pty.see_board(Default, "8 64 128 16 64 128 256 32 4 32 16 128 32 16 8 0");
        // With the tests' seed, the solver wins from here.
        pty.send(" +++++").see_win().see("Practice: no record").send("\r").see("Credits").leave();
        let [original, practice] = &player.games()[..] else { panic!("{:?}", player.games()) };
        assert!(original.contains("down 2 1 4 player\nnow score 500 moves 51"));
        assert!(practice.contains("helped practice") && practice.contains("stage closed"));
        assert!(player.read("save.txt").contains("highest 4x4 coursework 500\n"));
        assert!(player.read("scores.toml").contains("games = 1\n"));
    }
}

#[test]
fn replay_runs_beside_the_game_and_says_why_it_cannot_play_from_there() {
    let player = Player::with_save(BLUNDER);
    let _game = player.menu("");
    Pty::start(player.command("replay"), (80, 24)).see("Review").send(ENTER).see("already running");
}

#[test]
fn a_review_in_mid_game_counts_as_a_hint() {
    for keys in ["v", "qs\r\r"] {
        let player = Player::new();
        player.new_game(Default, "").send("as").send(keys).see("counts as a hint").leave();
        assert!(player.read("save.txt").contains("helped hint"));
    }
}

#[test]
fn a_long_review_shows_progress_and_can_be_stopped() {
    let player = Player::with_save(circling_game(8, 50_000));
    let mut pty = Pty::start(player.command("review --effort deep"), (80, 40));
    pty.see("/50000 moves").signal(Signal::SIGINT);
    assert_eq!(pty.exit_status().signal(), Some(Signal::SIGINT as i32));
    assert!(pty.shows("Interrupted after"));
    let mut pty = Pty::start(player.command("replay --effort deep"), (80, 24));
    assert!(
        pty.see("Reviewing move")
            .send("$")
            .see("Not reviewed yet")
            .send("q")
            .exit_status()
            .success()
    );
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

#[test]
fn the_printed_review_has_the_listed_moments_and_down_reaches_them_before_the_rest() {
    let player = Player::with_save(circling_game(5, 5000));
    let text = String::from_utf8(player.run("review --effort instant", "").stdout).unwrap();
    let report: Value =
        serde_json::from_slice(&player.run("review --effort instant --json", "").stdout).unwrap();
    let moments = report["moments"].as_array().unwrap().iter();
    let titles = moments.map(|moment| format!("Move {} of", moment["move"]));
    let (listed, smaller): (Vec<_>, Vec<_>) = titles.partition(|title| text.contains(title));
    assert!(listed.len() >= 4 && text.lines().count() <= 70, "{text}");
    assert!(text.lines().last().unwrap().contains(&format!("Left out: {} moment", smaller.len())));

    // Five moments are listed, though the printed text may have room for only four.
    let is_in_list = |title: &String| {
        let number = title.split(' ').nth(1).unwrap();
        text.lines().any(|line| {
            line.starts_with(&format!("{number:>4}  ")) && line.contains(char::is_alphabetic)
        })
    };
    let mut titles = [listed, smaller].concat();
    titles.sort_by_key(|title| (!is_in_list(title), title.len(), title.clone()));
    let mut pty = Pty::start(player.command("replay --effort instant"), (80, 24));
    pty.see("Next time");
    for title in titles {
        pty.send(DOWN).see(&title);
    }
    pty.send(DOWN).see("No more moments.");
}

#[test]
fn each_of_the_players_moves_is_counted_as_agreed_a_near_tie_or_a_mistake() {
    // One of the first three is the solver's move, and the others are as good. Up leaves the corner.
    let board = "2 0 0 2 / 0 0 4 4 / 0 4 32 8 / 512 256 128 16";
    let mut counts = Vec::new();
    for turn in [
        "left 2 1 4 player",
        "down 2 1 1 player",
        "right 2 1 1 player",
        "up 2 4 1 player",
        "up 2 4 1 idle",
    ] {
        let gain = if turn.starts_with(['l', 'r']) { 12 } else { 0 };
        let save = BLUNDER.replace("8 64 128 16 / 64 128 256 32 / 4 32 16 128 / 32 16 8 0", board);
        let save = save.replace(
            "down 2 1 4 player\nnow score 500",
            &format!("{turn}\nnow score {}", 500 + gain),
        );
        let report: Value =
            serde_json::from_slice(&Player::with_save(save).run("review --json", "").stdout)
                .unwrap();
        counts.push(
            ["judged", "agreed", "near_ties", "mistake_count"]
                .map(|field| report[field].as_u64().unwrap()),
        );
    }
    counts[..3].sort();
    assert_eq!(counts, [[1, 0, 1, 0], [1, 0, 1, 0], [1, 1, 0, 0], [1, 0, 0, 1], [0; 4]]);
}

#[test]
fn after_a_practice_game_with_no_move_the_game_before_it_is_reviewed() {
    let player = Player::with_save(BLUNDER);
    for _ in 0..2 {
        Pty::start(player.command("replay"), (80, 24))
            .see("Next time")
            .send(ENTER)
            .see("Practice")
            .leave();
    }
    let text = String::from_utf8(player.run("review", "").stdout).unwrap();
    assert!(
        text.contains("after 51 moves") && !text.contains("press") && !text.contains("Enter"),
        "{text}"
    );
}

#[test]
fn a_win_is_told_as_one_only_if_the_player_made_the_2048() {
    for (board, words) in [
        (
            "1024,1024,0,0,0/0,0,0,0,0/0,0,0,0,0/0,0,0,0,0/0,0,0,0,0",
            "A win, in 1 move: you made 2048 and scored 2048.",
        ),
        ("0,2048,0/0,0,0/0,0,0", "This practice game has a score of 0 after 1 move."),
    ] {
        let player = Player::new();
        Pty::start(player.command(&format!("--board {board}")), (80, 24))
            .see("Moves: 0")
            .send("a")
            .see_moves(1)
            .leave();
        let text = String::from_utf8(player.run("review", "").stdout).unwrap();
        assert!(text.contains(words), "{text}");
    }
}
