use super::*;

const GOOD: &str = "2 2 4 0 0 0 0 0 8";

/// A reader that has had these lines, and may get more.
fn reader_after(text: &str, size: Option<Size>) -> BoardReader {
    let mut reader = BoardReader::new(size, false);
    text.lines().try_for_each(|line| reader.push(line)).unwrap();
    reader
}

fn found_in(text: &str, size: Option<Size>) -> Vec<FoundAt> {
    let mut reader = reader_after(text, size);
    reader.end().unwrap();
    reader.found
}

/// The side of each board, with 0 for a bad one.
fn sides(found: &[FoundAt]) -> Vec<usize> {
    let side = |(_, found): &FoundAt| match found {
        Found::Board(board) => Some(board.size().side()),
        Found::Malformed(_) | Found::Ambiguous { .. } => Some(0),
        Found::Note(_) => None,
    };
    found.iter().filter_map(side).collect()
}

#[test]
fn a_line_of_9_or_16_values_is_a_row_only_with_that_size() {
    for (side, row) in [(9_usize, format!("{GOOD}\n")), (16, "2 0 0 0 ".repeat(4) + "\n")] {
        let small = side.isqrt();
        let size = Size::new(side);
        assert_eq!(sides(&reader_after(&row, None).found), [small], "it is answered at once");
        assert_eq!(sides(&found_in(&row, size)), [0]);
        for rows in [row.repeat(side), format!("{row}\n").repeat(side)] {
            assert_eq!(sides(&found_in(&format!("{rows}\n{rows}"), size)), [side; 2]);
        }
        for (count, size) in [(side, Size::new(small)), (side - 1, None), (side + 1, None)] {
            assert_eq!(sides(&found_in(&row.repeat(count), size)), vec![small; count]);
        }
    }
}

#[test]
fn each_bad_board_gets_an_error_but_other_text_gets_only_one() {
    let bad = "2 2 4 0 0 0 0 0 3\n2 2 x 0 0 0 0 0 8\n2 4 0 0\n4 8 16 0\n2 2 4 0\n";
    assert_eq!(sides(&found_in(bad, None)), [0; 3]);
    for screen in [
        include_str!("../../../tests/snapshots/3x3-at-80x24.txt"),
        include_str!("../../../tests/snapshots/4x4-at-80x24.txt"),
        include_str!("../../../tests/snapshots/4x4-at-120x40.txt"),
    ] {
        let found = found_in(&format!("{screen}\n{GOOD}"), None);
        assert!(found.len() == 2 && sides(&found) == [0, 3], "{found:?}");
    }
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
            assert_eq!(sides(&found_in(&text, None)), [0, 3, 3, 0, 3], "{text}");
        }
        let reader = reader_after(&format!("{bad}\n{nested}\n"), None);
        assert_eq!(sides(&reader.found), [0, 3], "the answer comes before the end");
    }
}

#[test]
fn a_list_whose_rows_are_boards_too_is_one_board() {
    let rows = "[2, 4, 0, 0, 0, 0, 0, 0, 8],\n".repeat(8) + "[2, 4, 0, 0, 0, 0, 0, 0, 8]";
    for text in [format!("[\n{rows}\n]"), format!("[{rows}]"), format!("[{rows}]").replace(',', "")]
    {
        assert_eq!(sides(&found_in(&text, None)), [9], "{text}");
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
            let found = found_in(&format!("{text}\n{text}"), None);
            assert!(found.len() == 2 && sides(&found) == [3, 3], "{text}: {found:?}");
        }
    }
}
