//! The command line, and the commands that need no screen.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output, Stdio};

use nix::sys::signal::{Signal, killpg};
use serde_json::Value;

use crate::support::definitions::{choices, commands, settings};
use crate::support::player::{BINARY, Player, Profile};
use crate::support::process::spawn_lock;
use crate::support::pty::{Pty, in_xterm, spawn};
use crate::support::saves::{CORNERED, NEARLY_WON, circling_game, position};

const BOARD: &str = "2,2,4,_/_,_,_,_/.,.,.,./0,0,0,8";

fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&stdout(Player::new().run(&format!("{arguments} --json"), ""))).unwrap()
}

#[track_caller]
fn assert_fails(output: Output, status: i32, cause: &str) {
    assert!(
        output.status.code() == Some(status)
            && String::from_utf8_lossy(&output.stderr).contains(cause),
        "{output:?}"
    );
}

#[test]
fn a_wrong_call_exits_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("--size 17", "from 3 to 16"),
        ("--idle 0", "from 0.001 to 3600"),
        ("--idle NaN", "from 0.001 to 3600"),
        ("--undo -1", "number of moves"),
        ("--theme pink", "colour-blind"),
        ("--classic --size 4", "cannot be used with"),
        ("--classic --seed 4294967296", "at most 4294967295"),
        ("--classic review", "--classic"),
        ("--board 2,4,8", "found 3 values"),
        ("--board 0,0,0,0,0,0,0,0,0", "no tiles"),
        ("simulate --games 0", "--games"),
        ("simulate --games 1 --stop-at 100", "not a tile"),
        ("simulate --games 1 --size 8", "--stop-at"),
        ("simulate --games 1 --size 5 --strategy solver", "--stop-at"),
        ("analyze 2 4 8", "found 3 values"),
    ] {
        assert_fails(Player::new().run(arguments, ""), 2, cause);
    }
}

#[test]
fn no_error_passes_on_an_escape_sequence() {
    let mut calls = ["--@", "@", "--board @", "simulate --games @"].map(String::from).to_vec();
    calls.extend(settings().iter().map(|setting| format!("--{setting} @")));
    calls.extend(commands().iter().map(|command| format!("{command} @")));
    for arguments in calls {
        let output = Player::new().run(&arguments.replace('@', "x\x1b]0;title\x07\u{9b}2J"), "");
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && !message.is_empty(), "{arguments}: {message}");
        assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
    }
}

#[test]
fn a_commands_help_shows_only_its_own_options_and_it_accepts_the_others() {
    let player = Player::with_save(circling_game(4, 5));
    for command in commands() {
        let (shown, hidden) = match command.as_str() {
            "analyze" => ("--strategy", "--theme"),
            "compare" => ("--reference", "--size"),
            "simulate" => ("--size", "--data-dir"),
            "replay" => ("--theme", "--spawn"),
            "review" => ("--data-dir", "--idle"),
            "export-c" => ("--data-dir", "--effort"),
            "generate" => ("--help", "--seed"),
            _ => panic!("this test needs a case for {command}"),
        };
        let help = stdout(player.run(&format!("{command} --help"), ""));
        assert!(help.contains(shown) && !help.contains(hidden), "{help}");
    }
    stdout(player.run("--size 5 review --theme MONO --idle off --undo 3 --seed 1", ""));
}

#[test]
fn analyze_prints_a_table() {
    let expected = "\
board       up +0       left +4     down +0     right +4
            12 free     13 free     12 free     13 free
2 2 4 .     2 2 4 8     4 4 . .     . . . .     . . 4 4
. . . .     . . . .     . . . .     . . . .     . . . .
. . . .     . . . .     . . . .     . . . .     . . . .
. . . 8     . . . .     8 . . .     2 2 4 8     . . . 8

best (free-cells): left
Add --strategy solver for the solver's choice and each move's outlook.

";
    assert_eq!(stdout(Player::new().run(&format!("analyze {BOARD}"), "")), expected);
}

#[test]
fn analyze_with_the_solver_adds_values_and_takes_the_best() {
    let answer = json(&format!("analyze {CORNERED} --strategy solver"));
    let values = &answer["values"];
    assert!(values["left"].is_null() && values["down"].is_null());
    assert!(answer["outlook"]["left"].is_null() && answer["outlook"]["up"].as_f64() > Some(70.0));
    assert_eq!(
        answer["best"],
        if values["up"].as_f64().unwrap() >= values["right"].as_f64().unwrap() {
            "up"
        } else {
            "right"
        }
    );
    assert_ne!(
        values,
        &json(&format!("analyze {CORNERED} --strategy solver --effort instant"))["values"]
    );
}

#[test]
fn analyze_names_a_bad_line_and_answers_the_rest() {
    let output = Player::new().run(
        "analyze --json",
        format!("\u{feff}{BOARD}\r\n\r\n{}\r{BOARD}", BOARD.replace('8', "3")),
    );
    assert_eq!(output.stdout.lines().count(), 2);
    assert_fails(output, 1, "line 3: \"3\" is not a tile");
}

#[test]
fn analyze_answers_each_line_before_the_next_is_sent() {
    let player = Player::new();
    let mut child =
        spawn(player.command("analyze --json").stdin(Stdio::piped()).stdout(Stdio::piped()));
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(child.stdin.as_ref().unwrap(), "{BOARD}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains("\"best\":\"left\""));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn simulate_depends_on_the_seed_and_not_on_the_threads() {
    for options in
        ["--games 200 --ties random", "--games 4 --strategy solver --effort instant --stop-at 512"]
    {
        let [one, three, other] = ["1 --seed 5", "3 --seed 5", "1 --seed 6"].map(|rest| {
            let report = json(&format!("simulate {options} --threads {rest}"));
            ["games", "moves", "mean_score", "standard_error", "reached"]
                .map(|field| report[field].clone())
        });
        assert!(one == three && one != other, "{one:?}");
    }
}

/// The C program's rule averages 2,686 points, and has never been seen to win.
#[test]
fn simulate_reproduces_the_courseworks_average() {
    let report = json("simulate --games 2000 --seed 1");
    let [mean, error] =
        ["mean_score", "standard_error"].map(|field| report[field].as_f64().unwrap());
    assert!((mean - 2686.0).abs() < 4.0 * error && (20.0..40.0).contains(&error), "{report}");
    assert_eq!((&report["reached"]["8"], &report["reached"]["2048"]), (&1.0.into(), &0.0.into()));
}

#[test]
fn simulate_shows_progress_and_reports_what_finished_before_ctrl_c() {
    let player = Player::new();
    let mut pty = Pty::start(player.command("simulate --games 4000000000"), (100, 24));
    pty.until("some games done", |pty| pty.number_after("] ") > Some(0)).signal(Signal::SIGINT);
    assert_eq!(pty.exit_status().signal(), Some(Signal::SIGINT as i32));
    pty.see("of 4000000000 (interrupted)").see("Mean score").see("100.0%  ####");
}

#[test]
fn ctrl_c_stops_a_shells_loop_and_a_signal_that_is_ignored_at_the_start_stays_ignored() {
    let script = "trap '' HUP; for games in 4000000000 1; do \"$0\" simulate --games $games; done";
    let mut shell = in_xterm(Command::new("bash"));
    shell.args(["-c", script, BINARY]);
    let mut pty = Pty::start(shell, (100, 24));
    pty.until("some games done", |pty| pty.number_after("] ") > Some(0));
    killpg(pty.pid(), Signal::SIGHUP).unwrap();
    pty.catch_up();
    let done = pty.number_after("] ").unwrap_or(0);
    pty.until("more games done", |pty| pty.number_after("] ") > Some(done + 5000));
    assert_eq!(pty.send("\x03").exit_status().signal(), Some(Signal::SIGINT as i32));
    assert_eq!(pty.text().matches("Mean score").count(), 1, "{}", pty.text());
}

#[test]
fn the_solver_makes_the_first_2048_as_soon_as_it_can() {
    let best = &json(&format!("analyze {NEARLY_WON} --strategy solver"))["best"];
    assert!(best == "left" || best == "right", "{best}");
    let player = Player::with_save(position(NEARLY_WON, 100));
    player.resume(Profile::Default, "").send(" ").see_win().see_moves(51);
}

#[test]
fn export_c_writes_what_the_c_program_would_and_it_imports_again() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.resume(Profile::Default, "");
    let board = pty.send("wp").see("Paused.").board(Profile::Default);
    pty.leave();
    player.write("c.bin.tmp", "the player's own");
    stdout(player.run("export-c c.bin", ""));
    assert_eq!(player.read("c.bin.tmp"), "the player's own");
    let bytes = fs::read(player.path("c.bin")).unwrap();
    let integers: Vec<String> = bytes
        .chunks(4)
        .map(|word| i32::from_le_bytes(word.try_into().unwrap()).to_string())
        .collect();
    assert_eq!(
        [&integers[..16], &integers[16..32], &integers[64..]].map(|part| part.join(" ")),
        [&board, CORNERED, "12 51 100 100 1 100"]
    );
    for (row, column) in integers[32..44].iter().zip(&integers[48..]) {
        assert_eq!(
            integers[row.parse::<usize>().unwrap() * 4 + column.parse::<usize>().unwrap()],
            "0"
        );
    }
    Player::with_save(bytes).resume(Profile::Classic, "").see_board(Profile::Classic, &board);
}

#[test]
fn export_c_refuses_what_it_cannot_write_or_must_not_replace() {
    assert_fails(Player::new().run("export-c c.bin", ""), 1, "no saved game");
    assert_fails(Player::with_save(circling_game(5, 3)).run("export-c c.bin", ""), 1, "only 4x4");
    let player = Player::with_save(position(CORNERED, 100));
    assert_fails(player.run("export-c save.txt", ""), 1, "not a C save");
    assert_eq!(player.read("save.txt"), position(CORNERED, 100));
}

#[test]
fn help_the_man_page_and_completions_cover_every_command_and_flag() {
    let player = Player::new();
    let help = stdout(player.run("--help", ""));
    assert!(help.contains("Examples:"));
    let flags = help
        .split_whitespace()
        .filter_map(|word| word.strip_prefix("--"))
        .map(|flag| flag.trim_end_matches([',', ';']));
    let mut names = commands();
    names.extend(flags.map(String::from));
    for what in choices("generate") {
        let text = stdout(player.run(&format!("generate {what}"), "")).replace('\\', "");
        assert!(names.iter().all(|name| text.contains(name)), "{text}");
        assert!(what != "man" || text.contains(".TH 2048 6 \"\" \"2048 "));
    }
}

#[test]
fn the_man_page_has_the_game_its_keys_and_its_files() {
    let page = stdout(Player::new().run("generate man", ""));
    for words in [".SH DESCRIPTION", "4 seconds", "a, Left, h, 4", "keep playing", "save.txt"] {
        assert!(page.contains(words), "{words}");
    }
    let synopsis = page.split(".SH ").find(|part| part.starts_with("SYNOPSIS")).unwrap();
    assert!(synopsis.contains(r"data\-dir\fR\ \fIDIR"), "{synopsis}");
    assert!(page.is_ascii());
}

#[test]
fn only_the_help_of_a_command_that_reads_the_settings_names_their_file() {
    for (command, reads) in [("analyze", false), ("simulate", false), ("review", true)] {
        let help = stdout(Player::new().run(&format!("{command} --help"), ""));
        assert_eq!(help.contains("settings.toml"), reads, "{help}");
    }
}

#[test]
fn every_command_is_quiet_on_a_closed_pipe() {
    let player = Player::with_save(circling_game(4, 20));
    let mut calls = vec!["--help".to_owned(), "--version".to_owned()];
    for command in commands() {
        calls.push(format!("{command} --help"));
        let argument_lists = match command.as_str() {
            "analyze" => vec![BOARD.into(), format!("{BOARD} --json")],
            "simulate" => vec!["--games 1".into(), "--games 1 --json".into()],
            "review" => vec![String::new(), "--json".into()],
            "export-c" => vec!["c.bin".into()],
            "generate" => choices("generate"),
            // `replay` refuses a pipe, and `compare` has a test of its own below.
            "replay" | "compare" => Vec::new(),
            _ => panic!("this test needs a case for {command}"),
        };
        calls.extend(argument_lists.iter().map(|arguments| format!("{command} {arguments}")));
    }
    for arguments in calls {
        let output = run_into_closed_pipe(&player, &arguments);
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}

#[test]
fn a_closed_pipe_does_not_change_the_verdict_of_compare() {
    let student = Player::new();
    // A process that started during the write would hold the file open, and keep it from running.
    let lock = spawn_lock();
    student.write("program", "#!/bin/sh\nexit 3\n");
    drop(lock);
    fs::set_permissions(student.path("program"), PermissionsExt::from_mode(0o755)).unwrap();
    for arguments in ["compare ./program", "compare ./program --json"] {
        let open = student.run(arguments, "");
        let closed = run_into_closed_pipe(&student, arguments);
        assert!(!open.status.success(), "{open:?}");
        assert!(closed.status == open.status && closed.stderr == open.stderr, "{closed:?}");
    }
}

fn run_into_closed_pipe(player: &Player, arguments: &str) -> Output {
    // A process that started just now would inherit the reading end, and keep the pipe open.
    let lock = spawn_lock();
    let (reader, writer) = nix::unistd::pipe().unwrap();
    drop(reader);
    drop(lock);
    let mut command = player.command(arguments);
    spawn(command.stdout(writer).stderr(Stdio::piped())).wait_with_output().unwrap()
}
