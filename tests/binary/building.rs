//! What `compare --build` makes of a folder or a zip. These programs end at once, and their last
//! words show which program was run.

use std::io::{Cursor, Write};
use std::process::{Command, Stdio};

use zip::ZipWriter;
use zip::unstable::write::FileOptionsExt;
use zip::write::SimpleFileOptions;

use crate::class::{MAKEFILE, SOURCE, class};
use crate::support::player::Player;
use crate::support::pty::spawn;

const WAS_RUN: &str = "from the source";

/// All that the checker prints about one student. It must leave nothing in the temporary folder.
fn checked(class: &Player, arguments: &str) -> String {
    let temporary = Player::new();
    let mut command = class.command(&format!("compare --build {arguments}"));
    command.env("TMPDIR", temporary.path("")).stdout(Stdio::piped()).stderr(Stdio::piped());
    // As if a teacher's own `make -i` ran the checker. The student's build must not notice.
    command.env("MAKELEVEL", "1").env("MAKEFLAGS", "i").env("GNUMAKEFLAGS", "-w");
    let output = spawn(&mut command).wait_with_output().unwrap();
    assert_eq!((output.status.code(), temporary.files()), (Some(2), Vec::new()));
    String::from_utf8_lossy(&output.stderr).into()
}

/// Runs a shell command in the student's own folder, as they did before handing it in.
fn as_student(class: &Player, script: &str) {
    let mut command = Command::new("sh");
    command.args(["-c", script]).current_dir(class.path("ana")).stdout(Stdio::null());
    assert!(spawn(command.env_remove("MAKEFLAGS")).wait().unwrap().success());
}

#[test]
fn the_source_is_checked_whatever_was_compiled_before() {
    let source = "#include \"game.h\"\nint main(void) { puts(WORDS); return 7; }\n";
    for (makefile, script) in [
        (MAKEFILE, "cc game.h && make"),
        (
            "2048: .obj/main.o\n\tcc $^ -o $@\n.obj/main.o: | .obj\n\tcc -c main.c -o $@\n.obj:\n\tmkdir $@\n",
            "make",
        ),
        ("all: clean build\nclean:\n\trm game\nbuild:\n\tcc main.c -o game\n", "make build"),
        (
            "2048: lib\n\tcc lib/main.o -o $@\nlib:\n\t$(MAKE) -C lib\n.PHONY: lib\n",
            r"mkdir lib && printf 'main.o: ../main.c | obj\n\tcc -c $< -o $@\nobj:\n\tmkdir obj\n' >lib/Makefile && make",
        ),
        ("2048: main.c | $(CURDIR)/obj\n\tcc $< -o $@\n$(CURDIR)/obj:\n\tmkdir $@\n", "make"),
        ("2048: main.c link.h\n\tcc $< -o $@\nlink.h:\n\tln -s game.h $@\n", "make"),
        (
            "2048: main.o given.o\n\tcc $^ -o $@\n",
            "echo 'int given;' | cc -xc -c - -o given.o && make",
        ),
        ("all:\n\tcc main.c -o ../2048\n", "true"),
        ("all:\n\tcc main.c -o ../../2048\n", "true"),
    ] {
        let header = |words| format!("#include <stdio.h>\n#define WORDS \"{words}\"\n");
        let class = class(&[
            ("ana/Makefile", makefile),
            ("ana/main.c", source),
            ("ana/game.h", &header("stale")),
        ]);
        as_student(&class, script);
        class.write("ana/game.h", header(WAS_RUN));
        let text = checked(&class, "ana");
        assert!(text.contains(WAS_RUN), "{makefile}{text}");
        assert_eq!(class.files(), ["ana"]);
    }
}

#[test]
fn a_makefile_that_names_its_own_folder_never_writes_there() {
    let class = class(&[("ana/main.c", SOURCE), ("ana/build/notes", "")]);
    let rule =
        format!("all:\n\tcd '{}' && cc ../main.c -o game\n", class.path("ana/build").display());
    for (first_line, words) in
        [(&b"# \xe2n Latin-2\n"[..], WAS_RUN), (b"# CMAKE generated file: DO NOT EDIT!\n", "CMake")]
    {
        class.write("ana/build/Makefile", [first_line, rule.as_bytes()].concat());
        let text = checked(&class, "ana/");
        assert!(text.contains(words) && !class.path("ana/build/game").exists(), "{text}");
    }
}

#[test]
fn of_several_programs_the_one_that_uses_curses_is_checked_or_else_the_one_that_is_named() {
    let curses = "#include <ncurses.h>\nint main(int count, char **words) {\n\
        if (count > 9) initscr();\nputs(NAME); return 7; }\n";
    let rule = |name| format!("\tcc curses.c -DNAME='\"this is {name}\"' -o {name} -lncurses\n");
    let makefile = format!("all:\n\tcc main.c -o tests\n{}", rule("game"));
    let class =
        class(&[("ana/Makefile", &makefile), ("ana/main.c", SOURCE), ("ana/curses.c", curses)]);
    assert!(checked(&class, "ana").contains("this is game"));

    class.write("ana/Makefile", makefile + &rule("demo"));
    let text = checked(&class, "ana");
    let advice = &text[text.find("--program").expect(&text)..];
    assert!(checked(&class, &format!("ana {advice}")).contains("this is demo"));
}

#[test]
fn a_failed_build_gives_its_cause_and_its_last_twenty_lines() {
    let makefile = "all:\n\t-@no-such-linter\n\t@seq -f 'line %g' 30\n\t@mkdir absent/inner\n";
    let text = checked(&class(&[("ana/Makefile", makefile)]), "ana");
    assert!(text.contains("failed to build: mkdir: "), "{text}");
    assert!(text.contains("line 13\n") && !text.contains("line 12\n"), "{text}");

    let class =
        class(&[("ana/Makefile", "all:\n\t@cc main.c -lncursez\n"), ("ana/main.c", SOURCE)]);
    let text = checked(&class, "ana");
    assert!(
        text.lines().any(|line| line.contains("failed to build") && line.contains("ncursez")),
        "{text}"
    );
}

/// The text of an entry that starts with `->` is a link's target.
fn zipped(entries: &[(&str, &str)], options: SimpleFileOptions) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, text) in entries {
        if let Some(target) = text.strip_prefix("->") {
            zip.add_symlink(name, target, options).unwrap();
        } else {
            zip.start_file(name, options).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_is_built_by_itself_or_from_the_folder_that_holds_it() {
    let class = class(&[("moodle/notes.txt", "")]);
    let entries = [
        ("tema2\\Makefile", MAKEFILE),
        ("tema2/main.c", "->../src/main.c"),
        ("src", "->sources"),
        ("sources/main.c", SOURCE),
        ("/", ""),
        ("unused", "->/home/ana/notes"),
        ("tema2/old.zip", ""),
        ("__MACOSX/Makefile", ""),
    ];
    for (file, named) in [("ana.zip", "ana.zip"), ("moodle/Tema 2.ZIP", "moodle")] {
        class.write(file, zipped(&entries, SimpleFileOptions::default()));
        let text = checked(&class, named);
        assert!(text.contains(WAS_RUN) && text.contains(&format!("{file}/tema2/2048")), "{text}");
    }
}

#[test]
fn an_archive_that_cannot_be_unpacked_is_refused_with_its_cause() {
    let class = class(&[("two/a.zip", ""), ("two/b.zip", ""), ("rar/a.rar", "")]);
    let plain = SimpleFileOptions::default();
    let sound = zipped(&[("Makefile", MAKEFILE), ("main.c", SOURCE)], plain);
    let names: Vec<_> = (0..2001).map(|nth| nth.to_string()).collect();
    let mut corrupt = sound.clone();
    corrupt[45] ^= 0xff;
    let mut bzip2 = sound.clone();
    let directory = sound.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    // This byte of an entry in the zip's directory names its compression.
    bzip2[directory + 10] = 12;
    for (bytes, words) in [
        (sound[..sound.len() / 2].to_vec(), "is damaged"),
        (corrupt, "is damaged"),
        (
            zipped(&[("main.c", SOURCE)], plain.with_deprecated_encryption(b"secret").unwrap()),
            "is encrypted",
        ),
        (bzip2, "BZip2; unpack it"),
        (zipped(&[("tema.zip", "")], plain), "holds another archive, tema.zip"),
        (
            zipped(&[("a/Makefile", ""), ("b/Makefile", "")], plain),
            "unpack it (unzip ana.zip -d ana)",
        ),
        (zipped(&[("film", &" ".repeat(50_000_001))], plain), "too large"),
        (
            zipped(&names.iter().map(|name| (name.as_str(), "")).collect::<Vec<_>>(), plain),
            "too large",
        ),
    ] {
        class.write("ana.zip", bytes);
        let text = checked(&class, "ana.zip");
        assert!(text.contains(words), "{text}");
    }
    assert!(checked(&class, "two").contains("holds 2 projects (a.zip, b.zip)"));
    assert!(checked(&class, "rar").contains("rar/a.rar is an archive, but not a zip"));
}

#[test]
fn nothing_in_a_zip_leaves_the_copy() {
    let class = class(&[("secret", "PRIVATE")]);
    let outside = class.path("escaped").display().to_string();
    let climbing = format!("a{}{outside}", "/..".repeat(20));
    let secret = format!("->{}", class.path("secret").display());
    let entries = [
        ("Makefile", "2048:\n\t! cat secret\n\tcc main.c -o 2048\n"),
        ("main.c", SOURCE),
        ("secret", &secret),
        (&outside, ""),
        (&climbing, ""),
        ("link", "->.."),
        ("link/escaped", ""),
    ];
    class.write("ana.zip", zipped(&entries, SimpleFileOptions::default()));
    let text = checked(&class, "ana.zip");
    assert!(text.contains(WAS_RUN) && class.files() == ["ana.zip", "secret"], "{text}");
}

#[test]
fn a_name_in_utf8_is_read_so_without_the_flag_for_it() {
    let entries = [("Makefile", "2048:\n\tcc tablă.c -o 2048\n"), ("tabl@@.c", SOURCE)];
    let mut bytes = zipped(&entries, SimpleFileOptions::default());
    while let Some(at) = bytes.windows(6).position(|name| name == b"tabl@@") {
        bytes[at..at + 6].copy_from_slice("tablă".as_bytes());
    }
    let class = Player::new();
    class.write("ana.zip", bytes);
    assert!(checked(&class, "ana.zip").contains(WAS_RUN));
}

#[test]
fn a_zipped_program_with_no_mode_must_be_unpacked() {
    let class = Player::new();
    class.write("ana.zip", zipped(&[("2048", "#!/bin/sh\n")], SimpleFileOptions::default()));
    let text = String::from_utf8(class.run("compare ana.zip", "").stderr).unwrap();
    assert!(text.contains("no execute permission") && text.contains("unpack it"), "{text}");
}

#[test]
fn a_whole_class_is_not_taken_for_its_one_student_with_a_makefile() {
    for other in ["class/bo/tema.zip", "class/bo.zip", "class/bo/tema/Makefile"] {
        let entries = [("class/ana/Makefile", MAKEFILE), ("class/ana/main.c", SOURCE), (other, "")];
        let class = class(&entries);
        class.write(
            "moodle.zip",
            zipped(&entries.map(|(name, text)| (&name[6..], text)), SimpleFileOptions::default()),
        );
        for (named, advice) in [("class", "name class/*"), ("moodle.zip", "name moodle/*")] {
            let text = checked(&class, &format!("--out marks {named}"));
            assert!(text.contains("holds 2 projects") && text.contains(advice), "{text}");
            assert_eq!(class.read("marks/marks.csv").lines().count(), 1, "a class is no student");
        }
    }
}

#[test]
fn a_zip_that_was_unpacked_beside_itself_is_one_project() {
    let class = class(&[
        ("ana/tema.zip", ""),
        ("ana/tema/Makefile", MAKEFILE),
        ("ana/tema/main.c", SOURCE),
    ]);
    assert!(checked(&class, "ana").contains(WAS_RUN));
}
