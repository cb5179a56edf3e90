//! Boards from arguments, files and standard input. tests/board_text.rs has the forms of one board.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use curses_2048::rules::Board;
use serde_json::Value;

use crate::support::player::{BINARY, Player, Profile};
use crate::support::pty::{Pty, in_xterm, spawn};
use crate::support::saves::{CORNERED, circling_game, position};

const FLAT: &str = "0 0 2 4 0 0 0 0 2 2 4 0 8 0 0 128";
const ROWS: &str = "- - 2 4\n- - - -\n2 2 4 -\n8 - - 128\n";
const CELLS: &str = "\t\t2\t4\n\t\t\t\n2\t2\t4\t\n8\t\t\t128\n";
const LIST: &str = "[\n  [0, 0, 2, 4],\n  [0, 0, 0, 0],\n\n  [2, 2, 4, 0],\n  [8, 0, 0, 128]\n]\n";
const TABLE: &str = "+--+\n| | |2|4|\n+--+\n| | | | |\n+--+\n|2|2|4| |\n+--+\n|8| | |128|\n+--+\n";

fn boards(stdout: &[u8]) -> Vec<String> {
    let board =
        |line| serde_json::from_str::<Value>(line).unwrap()["board"].as_str().unwrap().into();
    std::str::from_utf8(stdout).unwrap().lines().map(board).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_board_of_several_lines_reads_alike_from_an_argument_a_file_and_standard_input() {
    let player = Player::new();
    for text in [ROWS, CELLS, LIST, TABLE] {
        let mut command = player.command("analyze");
        let output = spawn(command.args([text, "--json"]).stdout(Stdio::piped()));
        assert_eq!(boards(&output.wait_with_output().unwrap().stdout), [FLAT], "{text}");
        let crlf = text.replace('\n', "\r\n");
        for bytes in [
            text.into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', "\n\n").into(),
            utf16(&crlf),
        ] {
            player.write("board.txt", &bytes);
            for output in
                [player.run("analyze --json", &bytes), player.run("analyze --json board.txt", "")]
            {
                assert!(
                    output.status.success() && boards(&output.stdout) == [FLAT],
                    "{text}: {output:?}"
                );
            }
        }
    }
}

#[test]
fn boards_of_any_form_follow_each_other_and_a_short_one_is_named() {
    let input = format!("{ROWS}\n{FLAT}\n{LIST}{TABLE}\n2 4 0 0\n4 8 16 0\n2 2 4 0\n{FLAT}\n");
    let output = Player::new().run("analyze --json", input);
    assert_eq!(boards(&output.stdout), [FLAT; 5]);
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("line 24: found 3 rows of 4"),
        "{output:?}"
    );
}

#[test]
fn a_board_typed_at_a_terminal_is_answered_after_its_last_row() {
    let player = Player::new();
    let mut pty = Pty::start(player.command("analyze"), (80, 24));
    pty.see("Type a board").see("Ctrl-D").send(ROWS).see("best (free-cells): left");
    assert!(pty.send("\x04").exit_status().success());
}

#[test]
fn the_board_flag_opens_a_practice_game_and_keeps_the_one_in_play() {
    let player = Player::with_save(position(CORNERED, 100));
    player.write("board.csv", utf16(&CELLS.replace('\t', ";")));
    let mut pty = Pty::start(player.command("--board board.csv"), (80, 24));
    pty.see_board(Profile::Default, FLAT).see("Practice: no auto-move").send("a").see_moves(1);
    pty.send("q").choose("Games").see("1 of 2").see("Practice: no record").send("sr").see_moves(50);
}

/// The boards that `analyze` answers on standard input, and what it complains of.
fn answers_to(input: &str) -> (Vec<String>, String) {
    let output = Player::new().run("analyze --json", input);
    (boards(&output.stdout), String::from_utf8_lossy(&output.stderr).into())
}

#[test]
fn boards_are_read_from_a_spreadsheet_a_code_and_the_web_games_save() {
    let state = r#"{"grid":{"size":3,"cells":[[{"value":2},null,{"value":8}],[{"value":4},null,null],[null,null,null]]},"score":4}"#;
    for (text, board) in [
        (state, "2 4 0 0 0 0 8 0 0"),
        (&format!("{state:?}"), "2 4 0 0 0 0 8 0 0"),
        ("2E+00,0E+00,1.024E+03\n,,\n,,4e0", "2 0 1024 0 0 0 0 0 4"),
        ("B100000000000002", "2048 2 0 0 0 0 0 0 0 0 0 0 0 0 0 4"),
    ] {
        assert_eq!(answers_to(text), (vec![board.into()], String::new()), "{text}");
    }
    assert!(answers_to("hello there\n2 2 0 0 0 0 0 0 0\n").1.contains("line 1"));
}

#[test]
fn a_file_of_many_boards_is_read_as_standard_input_is() {
    let player = Player::new();
    let text = "2 4 0 0 0 0 0 0 8\n".repeat(9);
    player.write("boards.txt", &text);
    for (flag, count) in [("--size 3", 9), ("--size 9", 1)] {
        let output = player.run(&format!("analyze --json {flag} boards.txt"), "");
        assert_eq!(output, player.run(&format!("analyze --json {flag}"), &text));
        assert!(output.status.success() && boards(&output.stdout).len() == count);
    }
}

#[test]
fn the_boards_of_a_review_can_be_pasted_back() {
    let review = Player::with_save(circling_game(4, 5000)).run("review", "").stdout;
    let review = String::from_utf8(review).unwrap();
    // The first moment's first board, which is under its two labels.
    let rows = review.lines().skip_while(|line| !line.starts_with(" Before")).skip(2).take(4);
    let grid = rows.map(|row| &row[..20]).collect::<Vec<_>>().join("\n");
    assert!(grid.contains('*'), "{review}");
    let cells =
        grid.replace('*', " ").replace('.', "0").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(answers_to(&grid), (vec![cells], String::new()));
}

#[test]
fn every_line_of_words_around_a_board_is_skipped_with_a_note() {
    let input = format!("Score: 16  Best: 2048  Moves: 8\n{ROWS}\n(q)uit, or w/a/s/d\n\nhello\n");
    let output = Player::new().run("analyze --json", input);
    assert!(output.status.success() && boards(&output.stdout) == [FLAT], "{output:?}");
    let notes =
        [1, 7, 9].map(|line| format!("2048: line {line}: skipped: it is words, not a board\n"));
    assert_eq!(String::from_utf8_lossy(&output.stderr), notes.concat());
}

#[test]
fn a_quoted_empty_line_ends_a_board() {
    let quoted: String =
        format!("{ROWS}\n{CELLS}").lines().map(|line| format!("> {line}\n")).collect();
    assert_eq!(answers_to(&quoted.replace("> ", "> > ")), (vec![FLAT.into(); 2], String::new()));
}

#[test]
fn a_dash_and_a_pipes_name_are_read_as_standard_input_is() {
    // The shell turns `<(...)` into a name in /dev/fd.
    for name in ["-", "/dev/stdin", "/dev/fd/0"] {
        let output = Player::new().run(&format!("analyze --json {name}"), format!("{ROWS}{FLAT}"));
        assert!(output.status.success() && boards(&output.stdout) == [FLAT; 2], "{output:?}");
    }
}

#[test]
fn the_board_flag_reads_a_pipe_and_then_takes_keys_from_the_terminal() {
    let player = Player::new();
    let mut shell = in_xterm(Command::new("sh"));
    shell.args(["-c", r#"echo "$1" | "$0" --data-dir "$2" --board -"#, BINARY, FLAT]);
    shell.arg(player.path("data"));
    Pty::start(shell, (80, 24)).see_board(Profile::Default, FLAT).send("a").see_moves(1);
}

#[test]
fn a_missing_file_and_a_mistyped_board_are_told_apart() {
    let player = Player::new();
    for (argument, status, cause) in [
        ("nosuch.txt", 1, "No such file"),
        ("../2048/board(2).csv", 1, "No such file"),
        ("undefined", 1, "No such file"),
        ("/dev/null", 1, "like this"),
        ("2,x,,,,,,,", 2, "\"x\" is not a tile"),
    ] {
        for command in ["analyze", "--board"] {
            let output = player.run(&format!("{command} {argument}"), "");
            assert_eq!(output.status.code(), Some(status), "{output:?}");
            assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        }
    }
    // This file's name is also a code for a board.
    player.write("123456789", FLAT);
    assert_eq!(boards(&player.run("analyze --json 123456789", "").stdout), [FLAT]);
}

#[test]
fn a_board_that_is_too_long_is_refused_wherever_it_comes_in() {
    let player = Player::new();
    let count = Board::LONGEST_TEXT / 2 + 1;
    let line = "2,".repeat(count);
    let column = "2\n".repeat(count);
    player.write("long.txt", &column);
    for (arguments, input) in [
        (format!("analyze {line}"), ""),
        (format!("--board {line}"), ""),
        ("analyze long.txt".into(), ""),
        ("--board long.txt".into(), ""),
        ("analyze".into(), &line),
        ("analyze".into(), &column),
        ("--board -".into(), &column),
    ] {
        let output = player.run(&arguments, input);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains("limit is 64 KB"), "{message}");
    }
}

#[test]
fn the_size_limit_spares_a_long_stream_and_its_empty_lines() {
    let player = Player::new();
    let count = 2 * Board::LONGEST_TEXT / FLAT.len();
    for ending in ["\n", "\r\n", "\r"] {
        let gap = ending.repeat(Board::LONGEST_TEXT);
        player.write("in.txt", format!("{FLAT}{ending}").repeat(count) + "2 4" + &gap + FLAT);
        let input = std::fs::File::open(player.path("in.txt")).unwrap();
        let mut command = player.command("analyze --json");
        command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        let output = spawn(&mut command).wait_with_output().unwrap();
        assert_eq!(boards(&output.stdout), vec![FLAT; count + 1]);
        let complaint = format!("line {}: found 2 values", count + 1);
        assert!(String::from_utf8_lossy(&output.stderr).contains(&complaint));
    }
}

#[test]
fn a_program_gets_each_answer_before_it_sends_the_next_board() {
    let player = Player::new();
    let mut command = player.command("analyze --json");
    let mut analyze = spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
    let mut input = analyze.stdin.take().unwrap();
    let mut answers = BufReader::new(analyze.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        writeln!(input, "{FLAT}").unwrap();
        assert_eq!(boards(answers.next().unwrap().unwrap().as_bytes()), [FLAT]);
    }
    drop(input);
    assert!(analyze.wait().unwrap().success());
}

#[test]
fn the_order_of_a_hexadecimal_board_is_said_once() {
    let code = "0x0012000011203007";
    let player = Player::new();
    for (arguments, input, count) in
        [(code, String::new(), 1), ("", format!("{code}\n{code}\n"), 2)]
    {
        let output = player.run(&format!("analyze --json {arguments}"), input);
        assert!(output.status.success() && boards(&output.stdout) == vec![FLAT; count]);
        assert_eq!(String::from_utf8_lossy(&output.stderr).matches("top left").count(), 1);
    }
}

#[test]
fn a_board_that_printf_wrote_with_a_separator_at_each_cell_is_read_at_every_size() {
    let formats: [fn(usize) -> String; 6] = [
        |cell| format!("{cell}\t"),
        |cell| format!("{cell},"),
        |cell| format!("{cell}, "),
        |cell| format!("{cell:4}|"),
        |cell| format!("\t{cell}"),
        |cell| format!("[{cell:4}]"),
    ];
    for side in 3..=16 {
        let full: Vec<_> = (0..side * side).map(|nth| 2 << (nth % 7)).collect();
        let sparse: Vec<_> = full.iter().map(|&tile| tile % 32).collect();
        let mut input = String::new();
        let mut expected = Vec::new();
        for (cells, format) in
            formats.iter().flat_map(|format| [(&full, format), (&sparse, format)])
        {
            for row in cells.chunks(side) {
                input.extend(row.iter().copied().map(format).chain(["\n".into()]));
            }
            input += "\n";
            expected.push(cells.iter().map(usize::to_string).collect::<Vec<_>>().join(" "));
        }
        let flag = if [9, 16].contains(&side) { format!("--size {side}") } else { String::new() };
        let output = Player::new().run(&format!("analyze --json {flag}"), &input);
        assert!(
            output.status.success() && boards(&output.stdout) == expected,
            "{side}: {output:?}"
        );
    }
}

#[test]
fn cells_in_brackets_and_a_list_with_a_value_on_each_line_are_read() {
    let drawn = "[    ][   2][   4][    ]\n[   2][    ][   8][    ]\n[  16][   2][   4][    ]\n[  32][   8][    ][    ]\n";
    let listed = format!("[\n{}  4\n]\n", "  2,\n".repeat(15));
    let expected = ["0 2 4 0 2 0 8 0 16 2 4 0 32 8 0 0".into(), "2 ".repeat(15) + "4"];
    assert_eq!(answers_to(&format!("{drawn}\n{listed}")), (expected.into(), String::new()));
}

#[test]
fn a_picture_a_program_and_endless_words_each_get_one_error() {
    let player = Player::new();
    for (bytes, cause) in [
        (include_bytes!("../../docs/review.png").to_vec(), "not text"),
        (std::fs::read("/bin/sh").unwrap(), "not text"),
        ("Some words, and more of them.\n\n".repeat(100_000).into(), "stopped reading"),
    ] {
        player.write("input", bytes);
        let output = player.run("analyze input", "");
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.lines().count() == 1, "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn rows_that_can_be_read_in_two_ways_are_an_error_that_size_settles() {
    for (row, small, count) in [
        ("2,4,,8,2,,4,8,\n".into(), 3, 8),
        (";2;4;;8;2;;4;8\r\n".into(), 3, 8),
        ("2 4 0 8 2 0 4 8 2\n".into(), 3, 9),
        ("2,,4,".repeat(5) + "\n", 4, 15),
        ("2 0 4 0 ".repeat(4) + "\n", 4, 16),
    ] {
        let player = Player::new();
        player.write("rows.txt", row.repeat(count));
        let output = player.run("analyze --json rows.txt", "");
        let text = String::from_utf8_lossy(&output.stderr);
        assert!(
            text.contains(&format!("boards of {small}x{small}, or one of {count}x{count}")),
            "{text}"
        );
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        for (side, answers) in [(small, count), (count, 1)] {
            let output = player.run(&format!("analyze --json --size {side} rows.txt"), "");
            let cells: Vec<usize> =
                boards(&output.stdout).iter().map(|board| board.split(' ').count()).collect();
            assert!(output.status.success() && cells == vec![side * side; answers], "{output:?}");
        }
    }
    assert_eq!(answers_to(&"2,,4,8,,,2,4,8\n".repeat(8)).0.len(), 8);
}
