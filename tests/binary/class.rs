//! `2048 compare` on several folders, and `--build`. These programs end at once, which is quick, and
//! their last words show which program was run.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use nix::sys::signal::Signal;
use serde_json::Value;

use crate::support::player::Player;
use crate::support::process::spawn_lock;
use crate::support::pty::{Pty, spawn};

pub const SOURCE: &str =
    "#include <stdio.h>\nint main(void) { puts(\"from the source\"); return 7; }\n";
pub const MAKEFILE: &str = "2048: main.c\n\tcc main.c -o 2048\n";

/// Every file is executable, as after an archive from Windows.
pub fn class(files: &[(&str, &str)]) -> Player {
    let class = Player::new();
    let _lock = spawn_lock();
    for (name, text) in files {
        fs::create_dir_all(class.path(name).parent().unwrap()).unwrap();
        class.write(name, text);
        fs::set_permissions(class.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    class
}

#[test]
fn a_class_is_built_from_its_sources_and_each_student_gets_a_row() {
    let class = class(&[
        ("class/ana/tema2/Makefile", MAKEFILE),
        ("class/ana/tema2/main.c", SOURCE),
        ("class/ana/run.sh", "#!/bin/sh\necho from the script\n"),
        ("class/bo/Makefile", MAKEFILE),
        ("class/bo/main.c", "int main(void) { return missing; }\n"),
        ("class/cy/Makefile", "build: main.c\n\tcc main.c -o build/2048\n"),
        ("class/cy/main.c", SOURCE),
        ("class/cy/build/notes", ""),
        ("class/d\x1b[2J/main.c", SOURCE),
    ]);
    for binary in ["class/ana/tema2/2048", "class/bo/2048"] {
        fs::write(class.path(binary), fs::read("/bin/sh").unwrap()).unwrap();
    }
    let paths = ["class/ana/", "class/bo/", "class/cy/", "class/d\x1b[2J/"];
    let output = class.run(&format!("compare --build {}", paths.join(" ")), "");
    let text = String::from_utf8(output.stdout).unwrap();
    let progress = String::from_utf8(output.stderr).unwrap();
    for (row, words) in text.lines().skip(1).zip([
        ["ana ", "class/ana/tema2/2048 exited with status 7"],
        ["bo ", "class/bo/Makefile failed to build: main.c:1:"],
        ["cy ", "class/cy/build/2048 exited with status 7"],
        ["d\\u{1b}[2J ", "has no Makefile"],
    ]) {
        assert!(row.starts_with(words[0]) && row.contains(words[1]), "{text}");
    }
    assert!(text.contains("== ana ==") && text.contains("from the source"), "{text}");
    assert!(progress.contains("Checking 4 students") && !(text + &progress).contains('\x1b'));
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(fs::read(class.path("class/bo/2048")).unwrap(), fs::read("/bin/sh").unwrap());
    assert!(!class.path("class/cy/build/2048").exists());

    let output = class.run(&format!("compare --json {}", paths.join(" ")), "");
    let lines = String::from_utf8(output.stdout).unwrap();
    let answers: Vec<_> =
        lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    assert_eq!(
        answers.iter().map(|answer| answer["program"].as_str().unwrap()).collect::<Vec<_>>(),
        paths
    );
    assert!(answers[2]["error"].as_str().unwrap().contains("add --build"), "{lines}");
}

#[test]
fn a_programs_copy_is_private_and_holds_no_classmates_work() {
    let outside = Player::new();
    let script = format!("#!/bin/sh\n(ls -ld .; ls -R) >>'{}'\n", outside.path("seen").display());
    let class = class(&[("ana/build/2048", &script), ("ana/data", ""), ("bo/secret.c", SOURCE)]);
    for (path, has_data) in [("ana/build/2048", false), ("ana", true)] {
        class.run(&format!("compare {path}"), "");
        let seen = outside.read("seen");
        assert!(seen.starts_with("drwx------") && !seen.contains("secret"), "{seen}");
        assert_eq!(seen.contains("data"), has_data);
    }
}

/// A Makefile that makes a file in `outside`, and then waits until another is there.
pub fn waiting_makefile(outside: &Player, makes: &str, waits_for: &str) -> String {
    let [makes, waits_for] =
        [makes, waits_for].map(|name| outside.path(name).display().to_string());
    format!("all:\n\t@touch '{makes}'; until [ -e '{waits_for}' ]; do sleep 0.1; done; false\n")
}

/// Each row of marks.csv, as a spreadsheet shows it.
fn marks(class: &Player) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_path(class.path("marks/marks.csv")).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

pub fn column(class: &Player, name: &str) -> Vec<String> {
    marks(class).iter().map(|row| row[name].clone()).collect()
}

#[test]
fn students_are_checked_at_once_and_their_rows_come_in_the_order_given() {
    let class = class(&[("bo/Makefile", "all:\n\tfalse\n"), ("ana/notes", "")]);
    // Ana's build ends only when Bo's report is there.
    class.write("ana/Makefile", waiting_makefile(&class, "started", "marks/bo.txt"));
    let output = class.run("compare --build --out marks --jobs 2 ana bo", "");
    let text = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<_> = text.lines().skip(1).take(2).map(|row| &row[..3]).collect();
    assert!(rows == ["ana", "bo "] && !text.contains("did not finish"), "{text}");
    assert_eq!(column(&class, "student"), ["ana", "bo"]);
}

#[test]
fn ctrl_c_keeps_the_rows_so_far_and_gives_the_interrupted_student_none_in_the_marks() {
    let outside = Player::new();
    let makefile = waiting_makefile(&outside, "started", "never");
    let class = class(&[("ana/main.c", SOURCE), ("bo/Makefile", &makefile), ("cy/main.c", SOURCE)]);
    let mut pty =
        Pty::start(class.command("compare --build --jobs 1 --out marks ana bo cy"), (200, 40));
    pty.see("ana has no Makefile").until("the build", |_| outside.path("started").exists());
    assert_eq!(pty.send("\x03").exit_status().signal(), Some(Signal::SIGINT as i32));
    pty.see("2 of 3 were not checked").see("2048 compare --build --out marks --jobs 1 bo cy");
    assert_eq!(column(&class, "student"), ["ana"]);
}

#[test]
fn a_closed_pipe_ends_the_checks_that_are_under_way() {
    let outside = Player::new();
    let [first, second] = [("ana", "closed"), ("bo", "never")]
        .map(|(makes, waits_for)| waiting_makefile(&outside, makes, waits_for));
    let class = class(&[("ana/Makefile", &first), ("bo/Makefile", &second), ("cy/main.c", SOURCE)]);
    let mut command = class.command("compare --build --out marks --jobs 2 ana bo cy");
    let mut run = spawn(command.stdout(Stdio::piped()).stderr(Stdio::null()));
    assert!(
        BufReader::new(run.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .contains("menu")
    );
    outside.write("closed", "");
    assert_eq!(run.wait_with_output().unwrap().status.code(), Some(1));
    assert_eq!(column(&class, "student"), ["ana"]);
}

#[test]
fn a_killed_worker_is_no_interruption_and_the_run_goes_on() {
    for signal in ["KILL", "TERM"] {
        // The script's parent is the worker that checks it.
        let script = format!("#!/bin/sh\nkill -{signal} $PPID\nexec cat\n");
        let class = class(&[("ana/2048", &script), ("bo/notes", "")]);
        let mut command = class.command("compare --jobs 1 --out marks ana bo");
        command.env("TMPDIR", class.path("")).stdout(Stdio::piped()).stderr(Stdio::piped());
        let output = spawn(&mut command).wait_with_output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            text.contains("was killed")
                && text.contains("--jobs 1 ana\n")
                && !text.contains("interrupted"),
            "{text}"
        );
        assert_eq!((output.status.code(), column(&class, "student")), (Some(2), vec!["bo".into()]));
    }
}

#[test]
fn a_student_whose_checker_was_stalled_is_checked_once_more_and_printed_once() {
    let outside = Player::new();
    let builds = outside.path("builds").display().to_string();
    // After the first build, the program stalls its checker at each launch.
    let script = format!(
        "#!/bin/sh\n[ $(wc -l <'{builds}') = 1 ] || exit\nkill -STOP $PPID; sleep 2; kill -CONT $PPID; exec cat\n"
    );
    let makefile = format!("all:\n\techo >>'{builds}'; cp script 2048\n");
    let class = class(&[("ana/Makefile", &makefile), ("ana/script", &script), ("bo/notes", "")]);
    let output = class.run("compare --build --json --time-limit 30 ana bo", "");
    let text = String::from_utf8(output.stdout).unwrap();
    let ana: Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
    assert_eq!((outside.read("builds").as_str(), text.lines().count()), ("\n\n", 2), "{text}");
    assert!(ana["outcome"] == "checked" && ana["assignment"][0]["busy"] == true, "{text}");
}
