//! Each reason is true, says what the move did, and marks the cells that it names.

use std::collections::BTreeMap;

use curses_2048::coach::{Orientation, Reason, Tips};
use curses_2048::rules::Direction::{Down, Left, Right};
use curses_2048::rules::*;

use crate::{RULES, careless_game, last_boards};

fn usual_tips(rule: SpawnRule) -> Tips {
    Tips { orientation: Orientation::USUAL, rule }
}

fn bottom_row(board: &Board) -> Vec<Option<Tile>> {
    board.tiles().skip(board.size().area() - board.size().side()).collect()
}

fn beside(board: &Board, cell: Cell) -> Vec<u64> {
    let Cell { row, column } = cell;
    let around = [
        (row.wrapping_sub(1), column),
        (row + 1, column),
        (row, column.wrapping_sub(1)),
        (row, column + 1),
    ];
    let inside = around
        .into_iter()
        .filter(|&(row, column)| usize::from(row.max(column)) < board.size().side());
    inside.map(|(row, column)| board.get(Cell { row, column }).map_or(0, Tile::value)).collect()
}

fn cells_with(board: &Board, tile: Tile) -> Vec<Cell> {
    board.size().cells().filter(|&cell| board.get(cell) == Some(tile)).collect()
}

fn count_walled_in(board: &Board) -> usize {
    let is_walled = |cell| Some(beside(board, cell).into_iter().min()? > board.get(cell)?.value());
    board.size().cells().filter(|&cell| is_walled(cell) == Some(true)).count()
}

fn slides(board: &Board) -> Vec<Slide> {
    Direction::ALL.into_iter().filter_map(|way| slide(board, way)).collect()
}

fn with_tile(board: &Board, cell: Cell, tile: Tile) -> Board {
    let tiles =
        board.size().cells().map(|other| if other == cell { Some(tile) } else { board.get(other) });
    Board::from_tiles(board.size(), tiles)
}

fn mean_over_tiles(board: &Board, rule: SpawnRule, number: impl Fn(&Board) -> f64) -> f64 {
    let mut total = 0.0;
    for cell in board.free_cells() {
        for (tile, chance) in rule.odds(board) {
            total += chance * number(&with_tile(board, cell, tile));
        }
    }
    total / board.free_count() as f64
}

/// The best chance of making so many more moves.
fn chance_of_lasting(board: &Board, rule: SpawnRule, moves: u8) -> f64 {
    if moves == 0 {
        return 1.0;
    }
    mean_over_tiles(board, rule, |dealt| {
        slides(dealt)
            .iter()
            .map(|slid| chance_of_lasting(&slid.board, rule, moves - 1))
            .fold(0.0, f64::max)
    })
}

/// Whether two such tiles share a line with nothing between them.
fn can_meet(board: &Board, tile: Tile) -> bool {
    let side = board.size().side() as u8;
    (0..side).any(|line| {
        let row = (0..side).filter_map(|column| board.get(Cell { row: line, column }));
        let column = (0..side).filter_map(|row| board.get(Cell { row, column: line }));
        [row.collect::<Vec<_>>(), column.collect()]
            .iter()
            .any(|tiles| tiles.windows(2).any(|pair| pair == [tile; 2]))
    })
}

/// Checks a reason against the rules, and gives its kind. What it says that the played move did
/// must be false before the move, and false after the better one.
fn assert_is_true(
    reason: Reason,
    before: &Board,
    rule: SpawnRule,
    played: &Board,
    better: &Board,
) -> &'static str {
    let is_near = |stated: f32, exact: f64| exact > 0.0 && (f64::from(stated) - exact).abs() < 1e-4;
    let (kind, holds) = match reason {
        Reason::MissesWin => {
            ("win", check(better) == Outcome::Won && check(played) != Outcome::Won)
        }
        Reason::EndsGame { tile, chance } => {
            let cell = played.free_cells().next().unwrap();
            let locks = |tile| slides(&with_tile(played, cell, tile)).is_empty();
            let is_as_named = rule
                .odds(played)
                .iter()
                .all(|&(dealt, _)| locks(dealt) == tile.is_none_or(|tile| tile == dealt));
            (
                "ends",
                played.free_cells().eq([cell])
                    && is_as_named
                    && is_near(chance, 1.0 - chance_of_lasting(played, rule, 1)),
            )
        }
        Reason::Trapped { moves, chance } => {
            let [bad, good] =
                [played, better].map(|board| 1.0 - chance_of_lasting(board, rule, moves));
            ("trapped", is_near(chance, bad) && good < bad)
        }
        Reason::LeavesCorner { tile } => {
            let in_corner =
                [before, played, better].map(|board| bottom_row(board)[0] == Some(tile));
            ("corner", in_corner == [true, false, true] && played.top_tile() == Some(tile))
        }
        Reason::WeakerRow { place, tile, instead_of, .. } => {
            let (place, [bad, good]) = (usize::from(place), [played, better].map(bottom_row));
            let is_as_named = (bad[place], good[place]) == (tile, Some(instead_of));
            ("row", is_as_named && bad[..place] == good[..place] && bad < good)
        }
        Reason::CanBeForced { .. } => {
            let forces = |dealt: &Board| {
                let keeps = |slid: Slide| bottom_row(&slid.board)[0] >= bottom_row(dealt)[0];
                f64::from(
                    ![Left, Down, Right].into_iter().filter_map(|way| slide(dealt, way)).any(keeps),
                )
            };
            let [bad, good] = [played, better].map(|board| mean_over_tiles(board, rule, forces));
            ("forced", bad > 0.0 && good == 0.0)
        }
        Reason::ScoresLess { points, instead_of } => {
            let total = |after: &Board| {
                let first =
                    slides(before).into_iter().find(|slid| slid.board == *after).unwrap().gain;
                first + slides(after).iter().map(|slid| slid.gain).max().unwrap_or_default()
            };
            ("points", points < instead_of && [played, better].map(total) == [points, instead_of])
        }
        Reason::NoWayOut => {
            let is_stuck = |board: &Board| {
                board.free_count() == 1 && slides(board).iter().all(|slid| slid.gain.0 == 0)
            };
            ("way out", is_stuck(played) && !is_stuck(better))
        }
        Reason::SplitsPair { tile } => {
            let still_two = played.tiles().filter(|&other| other == Some(tile)).count() >= 2;
            ("pair", can_meet(before, tile) && !can_meet(played, tile) && still_two)
        }
        Reason::LessRoom { free, instead_of } => (
            "room",
            free < instead_of && (played.free_count(), better.free_count()) == (free, instead_of),
        ),
        Reason::WallsIn { count, instead_of } => (
            "walled",
            count > instead_of && [played, better].map(count_walled_in) == [count, instead_of],
        ),
        Reason::PassesMerge { tile } => {
            let doubles = |board: &Board| {
                board.tiles().flatten().filter(|other| *other > tile).map(Tile::value).sum::<u64>()
            };
            ("passed", can_meet(played, tile) && doubles(better) > doubles(played))
        }
        Reason::MissesSetUp { tile } => (
            "set-up",
            can_meet(better, tile)
                && !can_meet(played, tile)
                && cells_with(played, tile).len() >= 2,
        ),
        _ => ("unchecked", false),
    };
    assert!(holds, "{reason:?} for {before:?} to {played:?} and not {better:?}");
    assert!(format!("After right, {reason}.").len() <= 80, "{reason}");
    kind
}

/// Checks that there are marks, and that each is on a free cell or a tile that the
/// reason's text names.
fn assert_marks_what_it_names(reason: Reason, tips: Tips, boards: [&Board; 3]) {
    let text = format!("{reason} {}", reason.remedy());
    let numbers = Vec::from_iter(text.split(|c: char| !c.is_ascii_digit()));
    let marks = reason.cells(tips, boards);
    assert!(!marks.concat().is_empty(), "{text}");
    // These reasons name no tile.
    if matches!(reason, Reason::ScoresLess { .. } | Reason::WallsIn { .. }) {
        return;
    }
    for (board, cells) in boards.into_iter().zip(&marks) {
        for tile in cells.iter().filter_map(|&cell| board.get(cell)) {
            assert!(numbers.contains(&tile.to_string().as_str()), "{text}: {cells:?} of {board:?}");
        }
    }
    // No reason is about more than two tiles, however many have the value that it names.
    for (board, cells) in boards.into_iter().zip(&marks) {
        assert!(cells.iter().filter_map(|&cell| board.get(cell)).count() <= 2, "{text}: {board:?}");
    }
}

#[test]
fn every_kind_of_reason_is_true_and_was_caused_by_the_move() {
    let mut kinds = BTreeMap::new();
    for (seed, rule) in (0..60).zip(RULES.into_iter().cycle()) {
        let mut boards =
            last_boards(&careless_game(3 + seed as usize % 2, rule, seed / 4, Mover::Player), 25);
        boards.extend(last_boards(&careless_game(4, rule, seed, Mover::Player), 25));
        boards.push("1024 1024 2 / 4 0 8 / 0 0 2".parse().unwrap());
        for board in boards {
            for (played, better) in
                Direction::ALL.into_iter().flat_map(|a| Direction::ALL.map(|b| (a, b)))
            {
                let Some(reason) = Reason::find(&board, usual_tips(rule), played, better) else {
                    continue;
                };
                assert_ne!(played, better, "{reason:?}");
                let [played, better] =
                    [played, better].map(|way| slide(&board, way).unwrap().board);
                assert_marks_what_it_names(reason, usual_tips(rule), [&board, &played, &better]);
                *kinds
                    .entry(assert_is_true(reason, &board, rule, &played, &better))
                    .or_insert(0) += 1;
            }
        }
    }
    assert!(kinds.len() == 13 && kinds.values().all(|&count| count >= 10), "{kinds:?}");
}

fn reason_for(board: &str, rule: SpawnRule, played: Direction, better: Direction) -> Reason {
    Reason::find(&board.parse().unwrap(), usual_tips(rule), played, better).unwrap()
}

#[test]
fn a_move_that_nearly_locks_the_board_is_told_so() {
    let board = "4096 4 8 2 / 256 2 512 16 / 8 16 64 8 / 4 8 0 2";
    let reason = reason_for(board, SpawnRule::Original, Left, Down);
    assert!(matches!(reason, Reason::Trapped { chance: 0.5.., .. }), "{reason}");
}

#[test]
fn of_three_equal_tiles_only_the_pair_is_marked() {
    let marks = |board: &str, played, better| {
        let reason = reason_for(board, SpawnRule::Coursework, played, better);
        let before: Board = board.parse().unwrap();
        let [played, better] = [played, better].map(|way| slide(&before, way).unwrap().board);
        let marks = reason.cells(usual_tips(SpawnRule::Coursework), [&before, &played, &better]);
        marks.map(|cells| Vec::from_iter(cells.iter().map(|cell| (cell.row, cell.column))))
    };
    let [before, _, _] = marks("16 16 16 0 / 0 0 0 0 / 0 0 0 0 / 64 32 4 2", Down, Left);
    assert_eq!(before, [(0, 0), (0, 1)]);
}
