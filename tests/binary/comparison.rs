//! `2048 compare`, tried on a toy game with switches for its layout and its bugs, and on the port.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

use nix::sys::signal::kill;
use nix::unistd::Pid;
use serde_json::Value;

use crate::support::player::{BINARY, Player};
use crate::support::process::spawn_lock;
use crate::support::pty::{Pty, spawn};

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

fn compare(student: &Player, arguments: &str) -> Output {
    student.run(&format!("compare ./program {arguments}"), "")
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

#[test]
fn a_sound_program_holds_in_any_layout_and_its_folder_is_untouched() {
    for layout in ["-- plain name data-file", "-- arrows slow-frames"] {
        let student = toy();
        student.write("data.txt", "The toy deletes this.");
        let output = compare(&student, &format!("--json {layout}"));
        assert_eq!(with_result(&output, "assignment", "holds").len(), 9, "{}", all_of(&output));
        assert_eq!(output.status.code(), Some(0));
        assert_eq!(student.files(), ["data.txt", "program"]);
    }
}

fn assert_fails(bugs: &str, checks: &[&str]) -> String {
    let output = compare(&toy(), &format!("--json -- {bugs}"));
    assert_eq!(with_result(&output, "assignment", "fails"), checks, "{}", all_of(&output));
    assert_eq!(output.status.code(), Some(1));
    all_of(&output)
}

#[test]
fn bugs_of_the_menu_the_blocked_moves_and_the_win_each_fail_one_check() {
    let bugs = "bug-resume-restarts bug-blocked-adds bug-no-win";
    assert_fails(bugs, &["menu", "blocked moves", "win"]);
}

#[test]
fn bugs_of_the_new_game_the_score_and_the_automatic_move_each_fail_one_check() {
    let bugs = "bug-three-tiles bug-half-score bug-greedy";
    assert_fails(bugs, &["new game", "score", "automatic move"]);
}

#[test]
fn bugs_of_the_new_tiles_and_the_loss_each_fail_one_check() {
    assert_fails("bug-eights bug-full-loses", &["new tiles", "loss"]);
}

#[test]
fn a_crash_in_play_is_a_finding_with_its_keys() {
    assert!(assert_fails("bug-crash", &["moves and merges"]).contains("crashed (SIGSEGV) after"));
}

#[test]
fn a_wrong_merge_is_shown_with_its_boards_and_its_pattern_in_80_columns() {
    let text = all_of(&compare(&toy(), "--move-keys tfgh -- odd-keys bug-merges-twice"));
    for words in ["fails        moves and merges", "Expected", "only when moving right", "1 failed"]
    {
        assert!(text.contains(words), "{text}");
    }
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
}

#[test]
fn the_classic_port_is_the_same_as_the_reference() {
    let port = script(&format!("#!/bin/sh\nexec '{BINARY}' --classic\n"));
    let output = compare(&port, "--reference --games 1 --json");
    assert_eq!(with_result(&output, "reference", "same").len(), 14, "{}", all_of(&output));
    assert_eq!(output.status.code(), Some(0), "{}", all_of(&output));
}

#[test]
fn a_program_that_cannot_be_run_or_read_gets_status_2_and_the_cause() {
    for (text, words) in [
        ("#!/no/such/shell\n", "can't be started"),
        ("#!/bin/sh\nkill -ABRT $$", "crashed (SIGABRT) at its start"),
        ("#!/bin/sh\necho No data; exit 3", "exited with status 3"),
        ("#!/bin/sh\nexec yes", "prints without end"),
        ("#!/bin/sh\necho Welcome; exec cat", "--start-keys"),
    ] {
        let output = compare(&script(text), "");
        assert!(all_of(&output).contains(words), "{}", all_of(&output));
        assert_eq!(output.status.code(), Some(2));
    }
}

#[test]
fn a_folder_too_large_to_copy_is_refused() {
    let student = script("#!/bin/sh\n");
    fs::File::create(student.path("film")).unwrap().set_len(1 << 30).unwrap();
    let output = compare(&student, "");
    assert!(all_of(&output).contains("too large to copy") && output.status.code() == Some(2));
}

#[test]
fn ctrl_c_leaves_no_process_and_no_copy() {
    let outside = Player::new();
    let note = outside.path("pid");
    let student = script(&format!("#!/bin/sh\necho $$ >'{}'\nexec sleep 600\n", note.display()));
    let mut command = student.command("compare ./program");
    command.env("TMPDIR", outside.path(""));
    let read_pid = || fs::read_to_string(&note).ok()?.trim().parse().ok().map(Pid::from_raw);
    let mut pty = Pty::start(command, (80, 24));
    pty.until("the program to start", |_| read_pid().is_some());

    assert!(!pty.send("\x03").exit_status().success());
    assert!(kill(read_pid().unwrap(), None).is_err());
    assert_eq!(outside.files(), ["pid"]);
}
