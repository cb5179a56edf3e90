//! What `compare --out` keeps in marks.csv, from one run to the next.

use std::fs;
use std::process::Stdio;

use crate::class::{MAKEFILE, SOURCE, class, column, waiting_makefile};
use crate::support::player::Player;
use crate::support::pty::{Pty, spawn};

const FAILING: &str = "all:\n\tfalse\n";

#[test]
fn the_marks_name_each_outcome_and_keep_names_as_text() {
    let class = class(&[
        ("a/Ștefan/Makefile", MAKEFILE),
        ("a/Ștefan/main.c", SOURCE),
        ("a/=1+1/Makefile", "all:\n\tfalse\n"),
        ("a/1_1/notes", ""),
    ]);
    class.write("a/Ștefan.zip", "not a zip");
    class.run("compare --build --out marks a/Ștefan/ a/=1+1 a/1_1 a/Ștefan.zip", "");
    assert!(class.read("marks/marks.csv").starts_with("\u{feff}student,outcome,menu,new game,"));
    assert_eq!(column(&class, "student"), ["Ștefan", "'=1+1", "1_1", "Ștefan.zip"]);
    assert_eq!(
        column(&class, "outcome"),
        ["board not read", "build failed", "no program", "no program"]
    );
    for (report, words) in column(&class, "report").iter().zip([
        "from the source",
        "failed to build",
        "no Makefile",
        "damaged",
    ]) {
        assert!(class.read(&format!("marks/{report}")).contains(words), "{report}");
    }
}

#[test]
fn a_later_run_replaces_only_its_own_rows_and_files() {
    let class = class(&[
        ("a/ana/notes", ""),
        ("a/bo/notes", ""),
        ("b/ana/notes", ""),
        ("marks/bo.txt", "mine"),
    ]);
    class.run("compare --build --out marks a/ana a/bo", "");
    let sheet = class.read("marks/marks.csv").replace('\u{feff}', "");
    let rows =
        sheet.lines().zip(["grade", "=5+5", "7"]).map(|(row, grade)| format!("{grade},{row}\r\n"));
    class.write("marks/marks.csv", rows.collect::<String>());
    let commented = class.read("marks/bo-2.txt") + "Well tried.\n";
    class.write("marks/bo-2.txt", &commented);

    class.write("a/ana/Makefile", "all:\n\tfalse\n");
    for student in ["./a/ana/", "a/bo", "b/ana"] {
        class.run(&format!("compare --build --out marks {student}"), "");
    }
    assert_eq!(column(&class, "grade"), ["=5+5", "7", ""]);
    assert_eq!(column(&class, "outcome"), ["build failed", "no program", "no program"]);
    assert_eq!(column(&class, "report")[..2], ["ana.txt", "bo-3.txt"]);
    assert!(
        column(&class, "student")[2].ends_with("b/ana")
            && class.read("marks/ana.txt").contains("failed")
    );
    assert_eq!(
        [class.read("marks/bo.txt"), class.read("marks/bo-2.txt")],
        ["mine".into(), commented]
    );
}

#[test]
fn a_sheet_that_is_not_ours_is_refused_and_kept() {
    let class = class(&[("ana/notes", ""), ("marks/marks.csv", "")]);
    for sheet in [&b"student,grade\nana,10\n"[..], b"student;outcome\n", b"\xaatefan,\n"] {
        class.write("marks/marks.csv", sheet);
        let output = class.run("compare --out marks ana", "");
        assert!(String::from_utf8_lossy(&output.stderr).contains("give --out another folder"));
        assert_eq!(
            (output.status.code(), &fs::read(class.path("marks/marks.csv")).unwrap()[..]),
            (Some(2), sheet)
        );
    }
}

/// Makes the sheet say that every student was checked, and that every check holds.
fn give_results(class: &Player) -> String {
    let sheet = class.read("marks/marks.csv");
    let sheet = sheet.replace(
        &format!("no program{}", ",".repeat(9)),
        &format!("checked{}", ",holds".repeat(9)),
    );
    assert!(sheet.contains("holds"));
    class.write("marks/marks.csv", &sheet);
    sheet
}

#[test]
fn trouble_with_the_machine_ends_the_run_and_changes_no_row() {
    let class = class(&[("ana/main.c", SOURCE), ("bo/main.c", SOURCE), ("bin/notes", "")]);
    class.run("compare --build --out marks ana bo", "");
    let sheet = give_results(&class);
    let report = class.read("marks/ana.txt");
    class.write("ana/Makefile", MAKEFILE);
    class.write("bo/Makefile", MAKEFILE);
    let search_path = std::env::var_os("PATH").unwrap();
    let make = std::env::split_paths(&search_path)
        .map(|folder| folder.join("make"))
        .find(|make| make.exists());
    std::os::unix::fs::symlink(make.unwrap(), class.path("bin/make")).unwrap();

    for (variable, value, cause) in [
        ("PATH", "absent", "make can't be started"),
        ("PATH", "bin", "builds no ncurses program"),
        ("TMPDIR", "absent", "Set TMPDIR"),
    ] {
        for students in ["ana", "ana bo"] {
            let mut command =
                class.command(&format!("compare --build --jobs 1 --out marks {students}"));
            command.env(variable, class.path(value)).stdout(Stdio::null()).stderr(Stdio::piped());
            let output = spawn(&mut command).wait_with_output().unwrap();
            let text = String::from_utf8(output.stderr).unwrap();
            assert!(text.matches(cause).count() == 1 && output.status.code() == Some(2), "{text}");
            assert_eq!(text.contains("2 of 2 were not checked"), students == "ana bo");
            assert_eq!(
                [class.read("marks/marks.csv"), class.read("marks/ana.txt")],
                [&*sheet, &*report]
            );
        }
    }
}

#[test]
fn results_are_not_replaced_by_no_program() {
    let class = class(&[("ana/main.c", SOURCE)]);
    class.run("compare --out marks ana", "");
    let sheet = give_results(&class);
    let output = class.run("compare --build --out marks ana", "");
    assert!(String::from_utf8(output.stderr).unwrap().contains("ana keeps the results"));
    assert_eq!(class.read("marks/marks.csv"), sheet);
}

#[test]
fn a_sheet_with_one_of_our_columns_twice_is_refused() {
    let class = class(&[("ana/notes", "")]);
    class.run("compare --out marks ana", "");
    let sheet = class
        .read("marks/marks.csv")
        .replace("outcome,", "score,outcome,")
        .replace("\nana,", "\nana,10,");
    class.write("marks/marks.csv", &sheet);
    let output = class.run("compare --out marks ana", "");
    assert!(String::from_utf8(output.stderr).unwrap().contains("two columns named \"score\""));
    assert_eq!(class.read("marks/marks.csv"), sheet);
}

#[test]
fn a_sheet_is_written_back_with_its_own_delimiter() {
    for delimiter in [";", "\t"] {
        let class = class(&[("ana/Makefile", FAILING), ("bo/Makefile", FAILING)]);
        class.run("compare --build --out marks ana", "");
        let sheet = class.read("marks/marks.csv").replace(',', delimiter);
        let rows = sheet
            .lines()
            .zip(["nota, final", "9,5"])
            .map(|(row, cell)| format!("{row}{delimiter}{cell}\n"));
        let sheet: String = rows.collect();
        class.write("marks/marks.csv", &sheet);
        class.run("compare --build --out marks bo", "");
        assert!(
            class.read("marks/marks.csv").starts_with(&format!("{sheet}bo{delimiter}build failed"))
        );
    }
}

#[test]
fn a_student_keeps_their_row_and_report_when_the_class_is_renamed() {
    let class = class(&[("old/ana/notes", ""), ("old/bo/notes", "")]);
    class.run("compare --out marks old/ana old/bo", "");
    fs::rename(class.path("old"), class.path("new")).unwrap();
    class.run("compare --out marks new/ana new/bo", "");
    assert_eq!(column(&class, "student"), ["ana", "bo"]);
    assert_eq!(column(&class, "report"), ["ana.txt", "bo.txt"]);
    assert!(column(&class, "path")[0].ends_with("new/ana"));
}

#[test]
fn a_zip_in_a_students_folder_has_that_folders_row() {
    let class =
        class(&[("class/ana/old.zip", ""), ("class/ana/tema.zip", ""), ("class/bo/notes", "")]);
    for named in ["class/ana class/bo", "class/ana/tema.zip"] {
        class.run(&format!("compare --build --out marks {named}"), "");
    }
    assert_eq!(column(&class, "student"), ["ana", "bo"]);
    assert!(
        column(&class, "error")[0].contains("damaged")
            && column(&class, "path")[0].ends_with("ana")
    );
}

#[test]
fn a_second_run_is_kept_out_of_the_folder() {
    let class = class(&[("ana/notes", ""), ("bo/notes", "")]);
    class.write("ana/Makefile", waiting_makefile(&class, "started", "refused"));
    let mut first = Pty::start(class.command("compare --build --out marks ana"), (200, 40));
    first.until("the build", |_| class.path("started").exists());
    let second = class.run("compare --out marks bo", "");
    class.write("refused", "");
    first.exit_status();
    assert!(String::from_utf8(second.stderr).unwrap().contains("another run is using marks"));
    assert_eq!(column(&class, "student"), ["ana"]);
}

#[test]
fn the_first_format_of_the_marks_is_read_and_kept() {
    let sheet = include_str!("../samples/v4/marks/marks.csv");
    let class = class(&[("marks/marks.csv", sheet), ("cy/notes", "")]);
    class.run("compare --out marks cy", "");
    assert!(class.read("marks/marks.csv").starts_with(&format!("{sheet}cy,no program")));
}

#[test]
fn a_class_of_zips_that_was_named_as_one_student_takes_nobodys_row() {
    let class = class(&[("class/ana.zip", ""), ("class/bo.zip", ""), ("class/cy.zip", "")]);
    for named in ["class", "class/ana.zip class/bo.zip", "class/cy.zip"] {
        class.run(&format!("compare --build --out marks {named}"), "");
    }
    assert_eq!(column(&class, "student"), ["class", "ana.zip", "bo.zip", "cy.zip"]);
}
