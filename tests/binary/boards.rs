//! Boards from arguments, files and standard input. tests/board_text.rs has the forms of one board.

use serde_json::Value;

use crate::support::player::{Player, Profile};
use crate::support::pty::{Pty, spawn};
use crate::support::saves::{CORNERED, position};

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
        let output = spawn(command.args([text, "--json"]).stdout(std::process::Stdio::piped()));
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
    Pty::start(player.command("analyze"), (80, 24)).send(ROWS).see("best (free-cells): left");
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
    let board = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["board"].as_str().unwrap().into()
    };
    (
        String::from_utf8_lossy(&output.stdout).lines().map(board).collect(),
        String::from_utf8_lossy(&output.stderr).into(),
    )
}

#[test]
fn boards_are_read_from_a_copied_screen_hex_digits_and_the_web_games_save() {
    let state = r#"{"grid":{"size":3,"cells":[[{"value":2},null,{"value":8}],[{"value":4},null,null],[null,null,null]]},"score":4}"#;
    for (text, board) in [
        (
            "Score: 16  Best: 2048\n\n2 4 .\n\n. . .\n\n8 . .\n\n(q)uit, or w/a/s/d\n",
            "2 4 0 0 0 0 8 0 0",
        ),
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
fn nine_lines_of_nine_are_one_board_or_are_called_ambiguous() {
    let row = "2 4 0 0 0 0 0 0 8\n";
    let (boards, complaint) = answers_to(&(row.repeat(8) + "0 0 0 0 0 0 0 0 0\n"));
    assert!(boards.len() == 1 && boards[0].split(' ').count() == 81 && complaint.is_empty());
    let (boards, complaint) = answers_to(&row.repeat(9));
    assert!(boards.len() == 9 && complaint.contains("ambiguous"), "{complaint}");
    assert_eq!(answers_to(&row.repeat(10)).1, "");
}
