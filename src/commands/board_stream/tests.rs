use proptest::prelude::*;

use super::*;
use crate::commands::board_splitter::Found;
use crate::testing::for_all;

const GOOD: &str = "2 2 4 0 0 0 0 0 8";

fn nine_by_nine(last_row: &str) -> String {
    "2 4 0 0 0 0 0 0 8\n".repeat(8) + last_row + "\n"
}

/// What is found in a text that arrives in pieces, which end at these places.
fn found_in(text: &str, cuts: &[usize]) -> Vec<FoundAt> {
    let mut stream = BoardStream::new(false);
    let mut start = 0;
    for &end in cuts.iter().chain([&text.len()]) {
        stream.push(&text.as_bytes()[start..end]).unwrap();
        start = end;
    }
    stream.end().unwrap();
    stream.take_found()
}

/// The side of each board, with 0 for a bad one.
fn sides(found: &[FoundAt]) -> Vec<usize> {
    let side = |(_, found): &FoundAt| match found {
        Found::Board(board) => Some(board.size().side()),
        Found::Malformed(_) => Some(0),
        Found::Note(_) => None,
    };
    found.iter().filter_map(side).collect()
}

#[test]
fn the_reading_is_the_same_wherever_the_input_is_cut() {
    let parts = vec![
        nine_by_nine("0 0 0 0 0 0 0 0 0"),
        nine_by_nine(GOOD),
        format!("{GOOD}\n"),
        format!("\u{feff}> {GOOD}\r\n"),
        "\n".into(),
        "2 4 0\r0 0 0\r\n0 0 8\r".into(),
        "[[2,2,4],[0,0,0],[0,0,8]\n".into(),
        "[[2,2,4],\n [0,0,0],\n [0,0,8]]\n".into(),
        "│ 2 │ 4 │ 8 │\n".into(),
        "Score: 16\n".into(),
        "```text\n".into(),
    ];
    let texts = prop::collection::vec(prop::sample::select(parts), 1..8);
    let cuts = prop::collection::vec(any::<prop::sample::Index>(), 1..30);
    for_all((texts, cuts), |(parts, cuts)| {
        let text = parts.concat();
        let mut cuts = Vec::from_iter(cuts.iter().map(|cut| cut.index(text.len())));
        cuts.sort();
        assert_eq!(found_in(&text, &cuts), found_in(&text, &[]), "{text}");
    });
}

#[test]
fn after_one_large_board_no_pause_splits_another() {
    let mut stream = BoardStream::new(false);
    stream.push((nine_by_nine("0 0 0 0 0 0 0 0 0") + "\n").as_bytes()).unwrap();
    for byte in (nine_by_nine(GOOD) + "\n").bytes() {
        stream.push(&[byte]).unwrap();
        assert!(!stream.waits_for_pause());
    }
    assert_eq!(sides(&stream.take_found()), [9, 9]);
}

#[test]
fn only_the_first_board_on_one_line_waits_for_a_pause() {
    let mut stream = BoardStream::new(false);
    stream.push(format!("{GOOD}\n").as_bytes()).unwrap();
    assert!(stream.waits_for_pause());
    stream.pause().unwrap();
    stream.push(format!("{GOOD}\r").as_bytes()).unwrap();
    assert_eq!(sides(&stream.take_found()), [3, 3]);
}

#[test]
fn an_unclosed_bracket_costs_only_its_own_board() {
    let unclosed = [
        "[[2,2,4],[0,0,0],[0,0,8]",
        "[[2,2,4],[0,0",
        "[2,2,4,0,0,0,0,0,8",
        "[\n[2,2,4],\n[0,0,0],\n[0,0,8]",
    ];
    let nested = "[[2,2,4],[0,0,0],[0,0,8]]";
    for bad in unclosed {
        for good in [
            GOOD,
            nested,
            "[2,2,4,0,0,0,0,0,8]",
            "2 2 4\n0 0 0\n0 0 8\n",
            "[[2,2,4],\n[0,0,0],\n[0,0,8]]",
        ] {
            let text = format!("{bad}\n{good}\n{good}\n{bad}\n\n{good}\n");
            assert_eq!(sides(&found_in(&text, &[])), [0, 3, 3, 0, 3], "{text}");
        }
        let mut stream = BoardStream::new(false);
        stream.push(format!("{bad}\n{nested}\n").as_bytes()).unwrap();
        assert_eq!(sides(&stream.take_found()), [0, 3], "the answer comes before the end");
    }
}

#[test]
fn a_list_whose_rows_are_boards_too_is_one_board() {
    let rows = "[2, 4, 0, 0, 0, 0, 0, 0, 8],\n".repeat(8) + "[2, 4, 0, 0, 0, 0, 0, 0, 8]";
    for text in [format!("[\n{rows}\n]"), format!("[{rows}]"), format!("[{rows}]").replace(',', "")]
    {
        assert_eq!(sides(&found_in(&text, &[])), [9], "{text}");
    }
}

#[test]
fn code_fences_are_skipped_around_any_board() {
    for board in [GOOD, "2 2 4 / 0 0 0 / 0 0 8", "2 2 4\n0 0 0\n0 0 8", "112000003"] {
        for (above, below) in [
            ("```\n", "\n```"),
            ("```text\n", "\n```"),
            ("~~~\n", "\n~~~"),
            ("```", "```"),
            ("`", "`"),
        ] {
            let text = format!("{above}{board}{below}\n");
            assert_eq!(text.parse::<Board>(), GOOD.parse(), "{text}");
            let found = found_in(&format!("{text}\n{text}"), &[]);
            assert!(found.len() == 2 && sides(&found) == [3, 3], "{text}: {found:?}");
        }
    }
}
