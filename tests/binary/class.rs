//! `2048 compare` on several folders, and `--build`. These programs end at once, which is quick, and
//! their last words show which program was run.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;

use nix::sys::signal::Signal;
use serde_json::Value;

use crate::support::player::Player;
use crate::support::process::spawn_lock;
use crate::support::pty::Pty;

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
        ("class/cy/Makefile", "build:\n\tcc main.c -o build/2048\n"),
        ("class/cy/main.c", SOURCE),
        ("class/cy/build/notes", ""),
        ("class/d\x1b[2J/main.c", SOURCE),
    ]);
    for binary in ["class/ana/tema2/2048", "class/bo/2048"] {
        fs::write(class.path(binary), fs::read("/bin/sh").unwrap()).unwrap();
    }
    let paths = ["class/ana/", "class/bo/", "class/cy/", "class/d\x1b[2J/"];
    let output = class.run(&format!("compare --build {}", paths.join(" ")), "");
    let (text, progress) =
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    for (row, words) in text.lines().skip(1).zip([
        ["ana ", "class/ana/tema2/2048 exited with status 7"],
        ["bo ", "class/bo/Makefile failed to build: main.c:1:"],
        ["cy ", "class/cy/build/2048 exited with status 7"],
        ["d\\u{1b}[2J ", "has no Makefile"],
    ]) {
        assert!(row.starts_with(words[0]) && row.contains(words[1]), "{text}");
    }
    assert!(text.contains("== ana ==") && text.contains("from the source"), "{text}");
    assert!(
        progress.contains("class/bo/ (2 of 4; 2 left)") && !(text + &progress).contains('\x1b')
    );
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(fs::read(class.path("class/bo/2048")).unwrap(), fs::read("/bin/sh").unwrap());
    assert!(!class.path("class/cy/build/2048").exists());

    let output = class.run(&format!("compare --json {}", paths.join(" ")), "");
    let lines = String::from_utf8(output.stdout).unwrap();
    let answers =
        Vec::from_iter(lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(
        Vec::from_iter(answers.iter().map(|answer| answer["program"].as_str().unwrap())),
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

#[test]
fn ctrl_c_during_a_build_prints_the_rows_so_far() {
    let outside = Player::new();
    let makefile = format!("all:\n\ttouch '{}'; sleep 600\n", outside.path("started").display());
    let class = class(&[("ana/main.c", SOURCE), ("bo/Makefile", &makefile), ("cy/main.c", SOURCE)]);
    let mut pty = Pty::start(class.command("compare --build ana bo cy"), (200, 40));
    pty.until("the build", |_| outside.path("started").exists());
    assert_eq!(pty.send("\x03").exit_status().signal(), Some(Signal::SIGINT as i32));
    pty.see("ana has no Makefile").see("1 of 3 were not checked");
}
