//! `2048 compare`, tried on a toy game with switches for its layout and its bugs, and on the port.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;

use crate::support::player::{BINARY, Player};
use crate::support::process::spawn_lock;
use crate::support::pty::{Pty, spawn};
use crate::support::running::spawn_for;

/// For `--time-limit`. A whole run ends when it has seen enough, so only a very busy machine comes
/// near this.
const TIME_LIMIT: Duration = Duration::from_secs(900);
const MOST_RUNS: usize = 5;

/// A folder that holds the toy as `program`.
fn toy() -> Player {
    let student = Player::new();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/toy.c");
    let status =
        spawn(Command::new("cc").arg(source).arg("-o").arg(student.path("program"))).wait();
    assert!(status.unwrap().success());
    student
}

/// A folder that holds a shell script as `program`.
fn script(text: &str) -> Player {
    let student = Player::new();
    let _lock = spawn_lock();
    student.write("program", text);
    fs::set_permissions(student.path("program"), PermissionsExt::from_mode(0o755)).unwrap();
    student
}

/// The judge's own tests cover each verdict, so only a few whole runs are needed.
fn whole_run_command(student: &Player, arguments: &str) -> Command {
    let seconds = TIME_LIMIT.as_secs();
    let mut command = student.command(&format!("compare --time-limit {seconds} {arguments}"));
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn whole_run(student: &Player, arguments: &str) -> Output {
    // The limit covers neither the search for the board nor the reference's checks.
    spawn_for(3 * TIME_LIMIT, &mut whole_run_command(student, arguments))
        .wait_with_output()
        .unwrap()
}

/// The names of the checks in one part that had this result.
fn with_result(output: &Output, part: &str, result: &str) -> Vec<String> {
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    let checks = answer[part].as_array().unwrap().iter().filter(|check| check["result"] == result);
    checks.map(|check| check["name"].as_str().unwrap().to_owned()).collect()
}

fn all_of(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr[..]].concat()).into()
}

/// Runs the checker again for as long as this check's report blames a busy machine, since such a run
/// shows nothing. Gives the check's part of the report.
fn undisturbed(name: &str, run: impl Fn() -> Output) -> Value {
    for _ in 0..MOST_RUNS {
        let answer: Value = serde_json::from_slice(&run().stdout).unwrap();
        let check = answer["assignment"]
            .as_array()
            .unwrap()
            .iter()
            .find(|check| check["name"] == name)
            .unwrap();
        if !format!("{} {}", check["detail"], answer["error"]).contains("too busy") {
            return check.clone();
        }
    }
    panic!("this machine was too busy to test {name}, {MOST_RUNS} times");
}

#[test]
fn a_sound_program_holds_and_its_folder_is_untouched() {
    let student = toy();
    student.write("data.txt", "The toy deletes this.");
    fs::create_dir(student.path("build")).unwrap();
    fs::rename(student.path("program"), student.path("build/2048")).unwrap();
    let layout = "arrows name data-file marker dialog slow-frames help tip points-won digit-title ones \
        tries-again";
    let output = whole_run(&student, &format!(". --json -- {layout}"));
    assert_eq!(with_result(&output, "assignment", "holds").len(), 9, "{}", all_of(&output));
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&answer["program"], &answer["status"]), (&".".into(), &0.into()));
    assert!(output.status.success() && answer["seconds"].as_f64() > Some(0.0));
    assert_eq!(student.files(), ["build", "data.txt"]);
}

#[test]
fn each_bug_fails_its_own_check_and_is_shown_in_80_columns() {
    let flags = "--move-keys wasd --menu-key z --screens";
    let bugs = "bug-resume-restarts bug-large-merge bug-timer-needs-key bug-blocked-loses";
    let output = whole_run(&toy(), &format!("program {flags} -- plain odd-menu-key {bugs}"));
    let text = all_of(&output);
    let failed: Vec<&str> =
        text.lines().filter_map(|line| line.strip_prefix("fails        ")).collect();
    assert_eq!(failed, ["menu", "moves and merges", "automatic move", "loss"], "{text}");
    for words in ["Moving left with the key a", "1024*", "The screen:", "Ai pierdut."] {
        assert!(text.contains(words), "{text}");
    }
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_late_start_is_no_hang_a_status_is_no_message_and_a_rare_wrong_choice_is_caught() {
    let output = whole_run(
        &toy(),
        "program --json -- digit-marker status slow-start bug-no-win bug-rare-choice",
    );
    let text = all_of(&output);
    assert_eq!(with_result(&output, "assignment", "fails"), ["automatic move", "win"], "{text}");
    assert_eq!(with_result(&output, "assignment", "holds").len(), 7, "{text}");
}

#[test]
fn a_full_board_that_is_not_resumed_and_a_score_that_is_kept_are_caught() {
    let output = whole_run(&toy(), "program --json -- bug-resume-full bug-keeps-score");
    assert_eq!(
        with_result(&output, "assignment", "fails"),
        ["menu", "new game"],
        "{}",
        all_of(&output)
    );
}

#[test]
fn a_missing_move_where_nothing_merges_and_an_early_game_over_fail_for_their_true_causes() {
    let output = whole_run(&toy(), "program --json -- bug-tie-blocked bug-early-game-over");
    let text = all_of(&output);
    assert_eq!(with_result(&output, "assignment", "fails"), ["automatic move", "loss"], "{text}");
    assert!(text.contains("Nothing can merge here") && !text.contains("nothing new"), "{text}");
}

#[test]
fn a_program_that_sleeps_a_second_before_it_draws_is_read_and_not_blamed() {
    let output = toy().run("compare program --json --time-limit 60 -- sleepy", "");
    let text = all_of(&output);
    assert!(text.contains("Found it") && !text.contains("labelled as the score"), "{text}");
    assert_eq!(with_result(&output, "assignment", "fails"), [""; 0], "{text}");
}

#[test]
fn a_crash_at_resume_is_caught_and_new_game_needs_a_second_game() {
    let output =
        whole_run(&toy(), "program --json -- side-menu bug-keeps-score bug-resume-crashes");
    let text = all_of(&output);
    assert!(
        with_result(&output, "assignment", "fails") == ["menu"] && text.contains("before any game"),
        "{text}"
    );
    assert_eq!(with_result(&output, "assignment", "not reached"), ["new game"], "{text}");
}

#[test]
fn a_timer_that_counts_processor_time_is_not_blamed() {
    let check = undisturbed("automatic move", || {
        let output =
            toy().run("compare program --json --time-limit 90 -- blank-start clock-timer", "");
        assert_eq!(with_result(&output, "assignment", "fails"), [""; 0], "{}", all_of(&output));
        output
    });
    assert!(check["detail"].as_str().unwrap().contains("processor time"), "{check}");
}

#[test]
fn a_slow_game_gets_the_time_to_reach_2048() {
    let student = toy();
    let check = undisturbed("win", || {
        let mut command = student.command("compare program --json -- slow-moves");
        let run = spawn_for(3 * TIME_LIMIT, command.stdout(Stdio::piped()).stderr(Stdio::piped()));
        run.wait_with_output().unwrap()
    });
    assert_eq!(check["result"], "holds", "{check}");
}

#[test]
fn a_suspended_checker_blames_nothing_but_the_one_message_for_both_endings() {
    let student = toy();
    student.write("log", "");
    let mut command = whole_run_command(&student, "program --json -- slow-menu bug-one-message");
    let run = spawn_for(3 * TIME_LIMIT, command.env("TOY_LOG", student.path("log")));
    let pid = Pid::from_raw(run.id() as i32);
    let wait_for_more = |line: &str, more: usize| {
        let count = || student.read("log").matches(line).count();
        let wanted = count() + more;
        let deadline = Instant::now() + TIME_LIMIT;
        while count() < wanted {
            assert!(Instant::now() < deadline, "the toy never wrote {line:?}");
            thread::sleep(Duration::from_millis(20));
        }
    };
    // While the checker is suspended, the toy makes a second automatic move in its games.
    wait_for_more("moved", 3);
    kill(pid, Signal::SIGSTOP).unwrap();
    wait_for_more("again", 3);
    kill(pid, Signal::SIGCONT).unwrap();
    let output = run.wait_with_output().unwrap();
    let text = all_of(&output);
    assert_eq!(with_result(&output, "assignment", "fails"), ["win"], "{text}");
    assert_eq!(with_result(&output, "assignment", "holds").len(), 8, "{text}");
}

#[test]
fn the_port_with_a_shorter_wait_differs_from_the_reference_only_in_that() {
    // The reference's checks expect a seed from the clock, and must hold for any.
    let port = script(&format!("#!/bin/sh\nexec '{BINARY}' --classic --idle 3.8\n"));
    let output = whole_run(&port, "program --reference --games 1 --json");
    let text = all_of(&output);
    assert_eq!(with_result(&output, "assignment", "holds").len(), 9, "{text}");
    assert_eq!(with_result(&output, "reference", "same").len(), 13, "{text}");
    assert_eq!(with_result(&output, "reference", "differs"), ["the 4-second wait"]);
    assert!(text.contains("Highest Score") && output.status.code() == Some(1), "{text}");
}

#[test]
fn a_program_that_cannot_be_run_or_read_gets_status_2_and_the_cause() {
    for (text, words) in [
        ("#!/no/such/shell\n", "the interpreter or loader that it names is missing"),
        ("#!/bin/sh\nkill -ABRT $$", "crashed (SIGABRT) at its start"),
        ("#!/bin/sh\necho No data; exit 3", "exited with status 3"),
        ("#!/bin/sh\nexec yes", "prints without end"),
    ] {
        let output = whole_run(&script(text), "./program");
        let text = all_of(&output);
        assert!(text.contains(words) && !text.contains("--start-keys"), "{text}");
        assert_eq!(output.status.code(), Some(2));
    }
}

#[test]
fn a_program_that_shows_no_board_gets_advice() {
    let output = whole_run(&script("#!/bin/sh\necho Welcome; exec cat"), "./program");
    assert!(all_of(&output).contains("--start-keys") && output.status.code() == Some(2));
}

#[test]
fn a_missing_temporary_folder_is_named() {
    let student = script("#!/bin/sh\n");
    let mut command = student.command("compare ./program");
    command.env("TMPDIR", student.path("absent")).stderr(Stdio::piped());
    let text = all_of(&spawn(&mut command).wait_with_output().unwrap());
    assert!(text.contains("absent") && text.contains("Set TMPDIR"), "{text}");
}

#[test]
fn a_folder_too_large_to_copy_is_refused() {
    let student = script("#!/bin/sh\n");
    fs::File::create(student.path("film")).unwrap().set_len(1 << 30).unwrap();
    let output = whole_run(&student, "./program");
    assert!(all_of(&output).contains("too large to copy") && output.status.code() == Some(2));
}

#[test]
fn ctrl_c_kills_the_checker_and_leaves_no_process_and_no_copy() {
    let outside = Player::new();
    let note = outside.path("pid");
    let student = script(&format!("#!/bin/sh\necho $$ >'{}'\nexec sleep 600\n", note.display()));
    let mut command = student.command("compare ./program");
    command.env("TMPDIR", outside.path(""));
    let read_pid = || fs::read_to_string(&note).ok()?.trim().parse().ok().map(Pid::from_raw);
    let mut pty = Pty::start(command, (200, 24));
    pty.until("the program to start", |_| read_pid().is_some());

    // A shell's loop stops only if the checker dies of the signal.
    assert_eq!(pty.send("\x03").exit_status().signal(), Some(Signal::SIGINT as i32));
    assert!(pty.shows("9 not reached") && pty.shows("interrupted"), "{}", pty.text());
    assert!(kill(read_pid().unwrap(), None).is_err());
    assert_eq!(outside.files(), ["pid"]);
}
