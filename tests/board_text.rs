//! Boards as people write and paste them.

use curses_2048::rules::{Board, NotationError};

#[test]
fn every_common_form_reads_as_the_same_board() {
    let expected = "2 4 0 0 0 0 0 0 2 0 4 0 8 0 0 1024";
    for text in [
        "2 4 0 0\r\n0 0 0 0\r\n2 0 4 0\r\n8 0 0 1024\r\n\r\n",
        "\u{feff}  2 4 . .\r. . . .\r2 . 4 .\r8 . . 1024",
        "2 4 - -\n-- -- -- --\n2 __ 4 _\n8 – — 1024",
        "\t2 4 0 0\n\t0 0 0 0\n\t2 0 4 0\n\t8 0 0 1024",
        "```text\n2 4 0 0\n0 0 0 0\n2 0 4 0\n8 0 0 1024\n```",
        "2\u{a0}4 0 0 / 0 0 0 0 / 2 0 4 0 / 8 0 0 1024 /",
        "> 2 4 0 0\n>\n> > 0 0 0 0\n>2 0 >4< 0\n> 8 0 0 1024",
        "> |> 2 <|4| | |\n> | | | | |\n> |2| |4| |\n> |8| | |1024|",
        ",,,\n,,,\n2,4,,\n,,,\n2,,4,\n8,,,1024\n,,,",
        "120000001020300a",
        "[   2][   4][    ][    ]\n[ ][ ][ ][ ]\n[2][][4][]\n[   8][    ][    ][1024]",
        "> 0x120000001020300A",
        "2,4,_,_ _,_,_,_ 2,_,4,_ 8,_,_,1024",
        "2 4 0 0, 0 0 0 0, 2 0 4 0, 8 0 0 1024",
        "2 4 0 0 | 0 0 0 0 | 2 0 4 0 | 8 0 0 1024",
        "2\n4\n0\n0\n0\n0\n0\n0\n2\n0\n4\n0\n8\n0\n0\n1024",
        "2,4,,,,,,,2,,4,,8,,,1024",
        "2,4,0,0,0,0,0,0,2,0,4,0,8,0,0,1024,",
        "2,4,0,0,\n0,0,0,0,\n2,0,4,0,\n8,0,0,1024,",
        "2,4,,\n,,,\n2,,4,\n8,,,\"1,024\"",
        "\"2\";\"4\";\"\";\"\"\n\"\";\"\";\"\";\"\"\n\"2\";\"\";\"4\";\"\"\n\"8\";\"\";\"\";\"1024\"",
        "2\t4\t\t\n\t\t\t\n2\t\t4\t\n8\t\t\t1,024\n",
        "[2,4,0,0,0,0,0,0,2,0,4,0,8,0,0,1024]",
        "[2, 4, 0, 0,\n 0, 0, 0, 0,\n 2, 0, 4, 0,\n 8, 0, 0, 1024]",
        "[2 4 0 0; 0 0 0 0; 2 0 4 0; 8 0 0 1024]",
        "[2,4,0,0; 0,0,0,0; 2,0,4,0; 8,0,0,1024]",
        "[[2,4,null,null],[null,null,null,null],[2,None,4,None],['8','','','1024']]",
        "[[   2.    4.    0.    0.]\n [0. 0. 0. 0.]\n [2.0 0.0 4.0 0.0]\n [8. 0. 0. 1024.]]",
        "array([[2, 4, 0, 0], [0, 0, 0, 0], [2, 0, 4, 0], [8, 0, 0, 1024]], dtype=int32)",
        "int board[4][4] = {{2,4,0,0},{0,0,0,0},{2,0,4,0},{8,0,0,1024}};",
        "(2, 4, 0, 0), (0, 0, 0, 0), (2, 0, 4, 0), (8, 0, 0, 1024)",
        "| 2 | 4 |   |   |\n|---|:-:|---|---|\n|   |   |   |   |\n| 2 |   | 4 |   |\n| 8 | | | 1024 |",
        "| | | | |\n|---|---|---|---|\n|2|4| | |\n| | | | |\n|2| |4| |\n|8| | |1024|",
        "┌─┬─┐\n│2│4│ │ │\n├─┼─┤\n│ │ │ │ │\n├─┼─┤\n│2│ │4│ │\n├─┼─┤\n│8│ │ │1024│\n└─┴─┘",
        "+-+\n| | | | |\n|2|4| | |\n+-+\n| | | | |\n| | | | |\n+-+\n|2| |4| |\n+-+\n|8| | |1024|\n+-+",
    ] {
        assert_eq!(
            text.parse::<Board>().map(|board| board.to_string()),
            Ok(expected.into()),
            "{text}"
        );
    }
}

#[test]
fn anything_ambiguous_is_refused_with_its_cause() {
    for (text, cause) in [
        ("2 4 8 / 0 0 4 64 2 / 0 0 2 128 / 0 0 0 512", "row 1 has 3 cells and row 2 has 5"),
        ("[[2,4,8],[0,0,4,64,2],[0,0,2,128],[0,0,0,512]]", "uneven"),
        ("2 4\n4 8 16\n2 2 4\n8", "uneven"),
        ("2\t4\n4\t8\t16\n2\t2\t4\n8", "uneven"),
        ("2 4 0 0\n4 8 16 0\n2 2 4 0", "3 rows of 4"),
        ("2,4,,\n4,8,16,\n2,2,4,", "3 rows of 4"),
        ("2,4,8,2,4,8,2,4,", "found 8 values"),
        ("[[2,4,8],[],[0,0,0],[0,0,0]]", "uneven"),
        ("2,,4,,8,,16,,2,,4,,8,2,2", "found 15 values"),
        ("1 2 0 0 / 2 3 4 0 / 1 1 2 0 / 3 0 0 7", "exponents"),
        ("2 4 6 / 8 64 0 / 0 0 0", "\"6\" is not a tile (a power of two"),
        ("2 4 -8 / 0 0 0 / 0 0 0", "\"-8\" is not a tile"),
        ("[[2,4,8],[0,0,0],[0,0,0]", "no partner"),
        ("[[2,4,8],16,[0,0,0],[0,0,0]]", "outside the rows"),
        ("\"2,4,8\n0,0,0\n0,0,0", "no partner"),
        (",,\n2,4,8\n2,,\n,,", "4 rows of 3"),
        ("2,4,8\n,,\n,,\n2,,", "4 rows of 3"),
        ("undefined", "not a tile"),
        ("1200000010203", "not a tile"),
        ("", "found 0 values"),
    ] {
        let message = text.parse::<Board>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_code_may_have_any_square_size_and_tiles_beyond_hex() {
    assert_eq!("10a246033".parse::<Board>(), "2 0 1024 4 16 64 0 8 8".parse());
    for side in 4..=16 {
        let board: Board = format!("{}g", "0".repeat(side * side - 1)).parse().unwrap();
        assert_eq!((board.size().side(), board.top_tile().unwrap().value()), (side, 65536));
    }
}

#[test]
fn empty_rows_between_all_of_a_boards_rows_are_spare() {
    assert_eq!("2;;\n;;\n;4;\n;;\n;;8\n;;".parse::<Board>(), "2 0 0 0 4 0 0 0 8".parse());
}

#[test]
fn text_is_read_up_to_the_size_limit() {
    let board = "2 0 0 0 4 0 0 0 8";
    let longest = board.to_owned() + &" ".repeat(Board::LONGEST_TEXT - board.len());
    assert_eq!(longest.parse::<Board>().unwrap().to_string(), board);
    assert_eq!((longest + " ").parse::<Board>(), Err(NotationError::TooLong));
}
