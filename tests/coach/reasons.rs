//! Each reason is true, says what the move did, and marks the cells that it names.

use std::collections::BTreeMap;

use curses_2048::rules::Direction::{Down, Left, Right, Up};
use curses_2048::rules::*;
use curses_2048::solver::{Fault, Reason};

use crate::{RULES, careless_game, last_boards};

fn largest_is_cornered(board: &Board) -> bool {
    let last = board.size().side() as u8 - 1;
    let corners = [(0, 0), (0, last), (last, 0), (last, last)];
    corners.into_iter().any(|(row, column)| board.get(Cell { row, column }) == board.top_tile())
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

fn is_walled(board: &Board, cell: Cell) -> bool {
    board
        .get(cell)
        .is_some_and(|tile| beside(board, cell).iter().all(|&wall| wall >= 4 * tile.value()))
}

fn touch(board: &Board, one: Tile, other: Tile) -> bool {
    cells_with(board, one).iter().any(|&cell| beside(board, cell).contains(&other.value()))
}

/// The row and the column of a cell.
fn lines_through(board: &Board, at: Cell) -> [Vec<Cell>; 2] {
    let row = board.size().cells().filter(|cell| cell.row == at.row);
    let column = board.size().cells().filter(|cell| cell.column == at.column);
    [row.collect(), column.collect()]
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
    let is_newly_stuck = |tile, cell, is_stuck: &dyn Fn(&Board, Cell) -> bool| {
        let has_one = |board| cells_with(board, tile).into_iter().any(|at| is_stuck(board, at));
        played.get(cell) == Some(tile)
            && is_stuck(played, cell)
            && !has_one(before)
            && !has_one(better)
    };
    let has_opened_edge = |tile| {
        let is_full = |board: &Board, line: &[Cell]| line.iter().all(|&at| board.get(at).is_some());
        let mut lines =
            cells_with(played, tile).into_iter().flat_map(|at| lines_through(played, at));
        let is_gap = |line: Vec<Cell>| {
            [before, played, better].map(|board| is_full(board, &line)) == [true, false, true]
        };
        largest_is_cornered(played) && played.top_tile() == Some(tile) && lines.any(is_gap)
    };
    let (kind, holds) = match reason {
        Reason::MissesWin => {
            ("win", check(better) == Outcome::Won && check(played) != Outcome::Won)
        }
        Reason::EndsGame { tile, cell, chance, .. } => {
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
            let moved_out = largest_is_cornered(before) && !largest_is_cornered(played);
            ("corner", moved_out && played.top_tile() == Some(tile))
        }
        Reason::ForcedFromCorner { tile, chance } => {
            let forces = |dealt: &Board| {
                let tops: Vec<Cell> =
                    dealt.size().cells().filter(|&cell| dealt.get(cell) == Some(tile)).collect();
                let last = dealt.size().side() as u8 - 1;
                let is_corner = |cell: &&Cell| cell.row % last == 0 && cell.column % last == 0;
                let stays = |slid: &Slide| {
                    tops.iter().filter(is_corner).any(|&cell| slid.board.get(cell) >= Some(tile))
                };
                f64::from(!slides(dealt).is_empty() && !slides(dealt).iter().any(stays))
            };
            (
                "forced",
                largest_is_cornered(played)
                    && is_near(chance, mean_over_tiles(played, rule, forces)),
            )
        }
        Reason::NothingMerges { free } => (
            "merges",
            played.free_count() == free
                && slides(played).iter().all(|slid| slid.gain.0 == 0)
                && slides(better).iter().any(|slid| slid.gain.0 > 0),
        ),
        Reason::SplitsPair { tile } => {
            let still_two = played.tiles().filter(|&other| other == Some(tile)).count() >= 2;
            ("pair", can_meet(before, tile) && !can_meet(played, tile) && still_two)
        }
        Reason::LessRoom { free, instead_of } => (
            "room",
            free < instead_of && (played.free_count(), better.free_count()) == (free, instead_of),
        ),
        Reason::OpensEdge { tile } => ("edge", has_opened_edge(tile)),
        Reason::MissesRescue { tile, cell } => {
            let is_still_walled = is_walled(before, cell) && is_walled(played, cell);
            let is_freed = cells_with(better, tile).iter().all(|&at| !is_walled(better, at));
            ("rescue", played.get(cell) == Some(tile) && is_still_walled && is_freed)
        }
        Reason::WalledIn { tile, cell } => ("walled", is_newly_stuck(tile, cell, &is_walled)),
        Reason::PartsLargest { tile, next } => {
            let touching = [before, played, better].map(|board| touch(board, tile, next));
            ("parted", played.top_tile() == Some(tile) && touching == [true, false, true])
        }
        Reason::MissesJoin { tile, next } => {
            let touching = [before, played, better].map(|board| touch(board, tile, next));
            ("not joined", played.top_tile() == Some(tile) && touching == [false, false, true])
        }
        Reason::PassesMerge { tile } => {
            let doubles = |board: &Board| {
                board.tiles().flatten().filter(|other| *other > tile).map(Tile::value).sum::<u64>()
            };
            ("passed", can_meet(played, tile) && doubles(better) > doubles(played))
        }
        Reason::MissesCorner { tile } => (
            "no corner",
            played.top_tile() == Some(tile)
                && !largest_is_cornered(before)
                && !largest_is_cornered(played)
                && largest_is_cornered(better),
        ),
        Reason::LeavesEdge { tile } => {
            let is_inside = |board: &Board| {
                cells_with(board, tile).iter().all(|&cell| beside(board, cell).len() == 4)
            };
            (
                "middle",
                played.top_tile() == Some(tile)
                    && !is_inside(before)
                    && is_inside(played)
                    && !is_inside(better),
            )
        }
        Reason::MissesSetUp { tile } => (
            "set-up",
            can_meet(better, tile)
                && !can_meet(played, tile)
                && cells_with(played, tile).len() >= 2,
        ),
        Reason::Wedged { tile, cell } => {
            let is_wedged = |board: &Board, Cell { row, column }| {
                let is_larger = |row, column| board.get(Cell { row, column }) > Some(tile);
                (is_larger(row, column.wrapping_sub(1)) && is_larger(row, column + 1))
                    || (is_larger(row.wrapping_sub(1), column) && is_larger(row + 1, column))
            };
            ("wedged", is_newly_stuck(tile, cell, &is_wedged))
        }
        Reason::ForcedMove { chance } => {
            let [bad, good] = [played, better].map(|board| {
                mean_over_tiles(board, rule, |dealt| f64::from(slides(dealt).len() == 1))
            });
            ("one move", is_near(chance, bad) && good < bad)
        }
        _ => ("unchecked", false),
    };
    assert!(holds, "{reason:?} for {before:?} to {played:?} and not {better:?}");
    assert!(format!("After right, {reason}.").len() <= 80, "{reason}");
    kind
}

/// Checks that there are marks, and that each is on a free cell or a tile that the
/// reason's text names.
fn assert_marks_what_it_names(reason: Reason, boards: [&Board; 3]) {
    let text = reason.to_string();
    let numbers = Vec::from_iter(text.split(|c: char| !c.is_ascii_digit()));
    let marks = reason.cells(boards);
    assert!(!marks.concat().is_empty() && !text.contains("column"), "{text}");
    // This reason names no tile, but marks the pair that the better move lines up.
    let checked = if let Reason::NothingMerges { .. } = reason { 2 } else { 3 };
    for (board, cells) in boards.into_iter().zip(&marks).take(checked) {
        for tile in cells.iter().filter_map(|&cell| board.get(cell)) {
            assert!(numbers.contains(&tile.to_string().as_str()), "{text}: {cells:?} of {board:?}");
        }
    }
    // No reason is about more than two tiles, however many have the value that it names.
    for (board, cells) in boards.into_iter().zip(&marks) {
        assert!(cells.iter().filter_map(|&cell| board.get(cell)).count() <= 2, "{text}: {board:?}");
    }
    if let Reason::OpensEdge { .. } = reason {
        assert!(marks[1].iter().any(|&cell| boards[1].get(cell).is_none()), "the gap is marked");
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
                let Some(reason) = Reason::find(&board, rule, played, better) else { continue };
                assert_ne!(played, better, "{reason:?}");
                let [played, better] =
                    [played, better].map(|way| slide(&board, way).unwrap().board);
                assert_marks_what_it_names(reason, [&board, &played, &better]);
                *kinds
                    .entry(assert_is_true(reason, &board, rule, &played, &better))
                    .or_insert(0) += 1;
            }
        }
    }
    assert!(kinds.len() == 19 && kinds.values().all(|&count| count >= 10), "{kinds:?}");
}

fn reason_for(board: &str, rule: SpawnRule, played: Direction, better: Direction) -> Reason {
    Reason::find(&board.parse().unwrap(), rule, played, better).unwrap()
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
        let marks = reason.cells([&before, &played, &better]);
        marks.map(|cells| Vec::from_iter(cells.iter().map(|cell| (cell.row, cell.column))))
    };
    let [_, played, better] = marks("8 0 0 4 / 16 0 0 0 / 2 8 0 0 / 128 16 4 4", Down, Right);
    assert_eq!((played, better), (vec![(2, 1), (3, 3)], vec![(2, 3), (3, 3)]));
    let [before, played, _] = marks("16 16 16 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0", Down, Left);
    assert_eq!((before, played), (vec![(0, 0), (0, 1)], vec![(3, 0), (3, 1)]));
}

#[test]
fn a_tile_that_larger_ones_still_enclose_is_not_said_to_be_freed() {
    let board = "2 0 0 2 / 4 8 8 0 / 8 2 16 4 / 64 32 64 32";
    let (reason, before) =
        (reason_for(board, SpawnRule::Coursework, Down, Up), board.parse().unwrap());
    let [played, better] = [Down, Up].map(|way| slide(&before, way).unwrap().board);
    assert_eq!(reason.remedy([&before, &played, &better]), "puts one 4 beside it");
}

#[test]
fn each_fault_is_tested_by_itself() {
    // Up takes the 512 from its corner, and also misses the merge of the 16s.
    let board = "0 0 0 0 / 0 0 0 0 / 4 16 16 2 / 512 256 128 64".parse().unwrap();
    let faults =
        |played, other| Fault::ALL.map(|fault| fault.find(&board, played, other).is_some());
    assert_eq!(faults(Up, Left), [true, false, true]);
    assert_eq!(faults(Left, Up), [false; 3]);
    assert_eq!(faults(Left, Right), [false; 3]);
    assert_eq!(faults(Up, Down), [false; 3], "down is blocked");
}

#[test]
fn only_an_edge_that_was_full_can_be_opened() {
    let opens = |board: &str| Fault::Edge.find(&board.parse().unwrap(), Up, Down).is_some();
    assert!(opens("2 0 0 0 / 4 0 0 2 / 8 2 0 0 / 512 256 128 64"));
    assert!(!opens("2 0 0 0 / 4 0 0 2 / 8 2 0 0 / 512 256 128 0"));
}
