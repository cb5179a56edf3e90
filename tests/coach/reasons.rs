//! Each reason is true, says what the move did, and marks the cells that it names.

use std::collections::BTreeMap;

use curses_2048::coach::{Orientation, Reason, ReasonKind, Tips, advise};
use curses_2048::rules::Direction::{Down, Left, Right, Up};
use curses_2048::rules::*;
use curses_2048::solver::Effort;

use crate::{RULES, careless_game, last_boards};

fn bottom_row(board: &Board) -> Vec<Option<Tile>> {
    board.tiles().skip(board.size().area() - board.size().side()).collect()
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
pub fn chance_of_lasting(board: &Board, rule: SpawnRule, moves: u8) -> f64 {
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

fn numbers_in(words: &str) -> Vec<u64> {
    words.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

fn is_sure_of_2048(board: &Board, rule: SpawnRule) -> bool {
    let wins = |board: &Board| check(board) == Outcome::Won;
    let may_miss = |dealt: &Board| f64::from(!slides(dealt).iter().any(|slid| wins(&slid.board)));
    wins(board) || mean_over_tiles(board, rule, may_miss) == 0.0
}

/// The largest tile that a slide made by a merge, or 0. Only a merge adds to the tiles of a value or more.
fn largest_made(before: &Board, after: &Board) -> u64 {
    let sum_from = |board: &Board, least| {
        board.tiles().flatten().map(Tile::value).filter(|&it| it >= least).sum::<u64>()
    };
    let values = after.tiles().flatten().map(Tile::value);
    values.filter(|&value| sum_from(after, value) > sum_from(before, value)).max().unwrap_or(0)
}

fn largest_within(board: &Board, moves: usize) -> u64 {
    let largest =
        |slid: &Slide| largest_made(board, &slid.board).max(largest_within(&slid.board, moves - 1));
    if moves == 0 { 0 } else { slides(board).iter().map(largest).max().unwrap_or(0) }
}

fn is_true_line(reason: &Reason, before: &Board, played: &Board) -> bool {
    let (moves, _) = reason.remedy.split_once(" makes").unwrap();
    let line: Vec<Direction> = moves.split(", ").map(|word| word.parse().unwrap()).collect();
    let (mut board, mut made) = (*before, 0);
    for &way in &line {
        let after = slide(&board, way).unwrap().board;
        (board, made) = (after, largest_made(&board, &after));
    }
    let length = 2 + ["one more", "two more", "three more"]
        .iter()
        .position(|it| reason.fact.contains(it))
        .unwrap();
    let own = largest_made(before, played).max(largest_within(played, length - 1));
    let stated = if own == 0 { vec![made] } else { vec![own, made] };
    let marked: u64 = reason.cells[0].iter().map(|&cell| before.get(cell).unwrap().value()).sum();
    line == reason.line
        && line.len() <= length
        && own < made
        && (numbers_in(&reason.fact), numbers_in(&reason.remedy), marked)
            == (stated, vec![made], made)
}

/// Checks what is said in favour of up, and names its form.
fn assert_up_is_as_said(why: &str, board: &Board, rule: SpawnRule) -> &'static str {
    let after = slide(board, Up).unwrap().board;
    let [was, is] = [board, &after].map(bottom_row);
    let stays = |least| (0..was.len()).all(|at| was[at] < least || is[at] == was[at]);
    let (form, holds) = if why.contains("off your row") {
        ("up: off the row", !was.contains(&board.top_tile()))
    } else if why.contains("is safe") {
        ("up: safe", stays(Tile::from_value(32)))
    } else if why.contains("doesn't move") {
        ("up: largest stays", stays(board.top_tile()) && was.contains(&board.top_tile()))
    } else {
        let mut others = [Left, Down, Right].into_iter().filter_map(|way| slide(board, way));
        let lasts = |board: &Board| chance_of_lasting(board, rule, 3);
        ("up: least risk", others.all(|slid| lasts(&slid.board) < lasts(&after)))
    };
    assert!(holds, "{why} on {board:?}");
    form
}

/// Checks a reason's words against the rules, as a player would, and names its form.
fn assert_is_true(reason: &Reason, rule: SpawnRule, boards: [&Board; 3]) -> &'static str {
    let [before, played, better] = boards;
    let (fact, remedy) = (numbers_in(&reason.fact), numbers_in(&reason.remedy));
    let says = |words| reason.fact.contains(words);
    let tile = || Tile::from_value(fact[0]).unwrap();
    let marked =
        |nth: usize| Vec::from_iter(reason.cells[nth].iter().map(|&at| boards[nth].get(at)));
    let is_risk = |percent: u64, board, moves| {
        (100.0 * (1.0 - chance_of_lasting(board, rule, moves)) - percent as f64).abs() < 0.501
    };
    let (form, holds) = match reason.kind {
        ReasonKind::MissesWin => {
            let is_as_named = reason.remedy.contains("at once") == (check(better) == Outcome::Won);
            ("win", is_as_named && is_sure_of_2048(better, rule) && !is_sure_of_2048(played, rule))
        }
        ReasonKind::RisksLoss if says("any new tile") => {
            ("always ends", is_risk(100, played, 1) && is_risk(remedy[0], better, 1))
        }
        ReasonKind::RisksLoss if says("in the free cell") => {
            let locks = slides(&with_tile(played, reason.cells[1][0], tile())).is_empty();
            let is_as_safe = remedy[0] + 5 > fact[1];
            assert_eq!(reason.remedy.contains("too"), is_as_safe, "{reason:?}");
            (
                if is_as_safe { "may end too" } else { "may end" },
                locks && is_risk(fact[1], played, 1) && is_risk(remedy[0], better, 1),
            )
        }
        ReasonKind::RisksLoss => {
            let (moves, percent) = (fact[0] as u8, fact[1]);
            ("trapped", is_risk(percent, played, moves) && is_risk(remedy[0], better, moves))
        }
        ReasonKind::BreaksTip if says("has left its") => {
            let place = usize::from(reason.cells[0][0].column);
            let [was, bad, good] = boards.map(bottom_row);
            let stays = good[place] == was[place];
            let is_as_named = was[place] == Some(tile())
                && says("corner") == (place == 0)
                && reason.remedy.contains("keeps it") == stays;
            ("large tile", is_as_named && bad[place] < was[place] && (stays || good > was))
        }
        ReasonKind::BreaksTip if says("force you up") => {
            let forces = |dealt: &Board| {
                let keeps = |slid: Slide| bottom_row(&slid.board)[0] >= bottom_row(dealt)[0];
                f64::from(
                    ![Left, Down, Right].into_iter().filter_map(|way| slide(dealt, way)).any(keeps),
                )
            };
            let [bad, good] = [played, better].map(|board| mean_over_tiles(board, rule, forces));
            ("forced", bad > 0.0 && good == 0.0)
        }
        ReasonKind::BreaksTip => {
            let is_stuck = |board: &Board| {
                board.free_count() == 1 && slides(board).iter().all(|slid| slid.gain.0 == 0)
            };
            ("way out", says("only 1 cell") && is_stuck(played) && !is_stuck(better))
        }
        ReasonKind::MissesMerge => {
            let in_larger = |board: &Board| {
                board
                    .tiles()
                    .flatten()
                    .filter(|other| *other > tile())
                    .map(Tile::value)
                    .sum::<u64>()
            };
            let is_pair_marked = [marked(0), marked(1)] == [[Some(tile()); 2]; 2];
            let is_merged =
                in_larger(better) > in_larger(before) && in_larger(played) == in_larger(before);
            ("merge", is_pair_marked && can_meet(before, tile()) && is_merged)
        }
        ReasonKind::MissesLine => ("line", is_true_line(reason, before, played)),
        ReasonKind::WallsIn => {
            let Cell { row, column } = reason.cells[1][0];
            let is_beside = |at: &Cell| at.row.abs_diff(row) + at.column.abs_diff(column) == 1;
            let mut beside = played.size().cells().filter(is_beside);
            (
                "walled",
                marked(1) == [Some(tile())] && beside.all(|at| played.get(at) > Some(tile())),
            )
        }
        _ => ("unchecked", false),
    };
    assert!(holds, "{reason:?} for {before:?} to {played:?} and not {better:?}");
    assert!(!reason.cells.concat().is_empty(), "{reason:?}");
    assert!(format!("After right, {}.", reason.fact).len() <= 80, "{reason:?}");
    form
}

#[test]
fn every_kind_of_reason_is_true_of_the_boards() {
    let mut forms = BTreeMap::new();
    for (seed, rule) in (0..80).zip(RULES.into_iter().cycle()) {
        let mut boards = last_boards(&careless_game(3, rule, seed, Mover::Player), 20);
        boards.extend(last_boards(&careless_game(4, rule, seed, Mover::Player), 40));
        // The same boards, with their two largest tiles near a win.
        let near_win = Vec::from_iter(boards.iter().step_by(4).map(with_two_1024s));
        for board in [boards, near_win].concat() {
            let tips = Tips { orientation: Orientation::USUAL, rule };
            let Some(advice) = advise(&board, tips, Effort::Instant) else { continue };
            assert_eq!(advice.reason_against(advice.direction), None);
            if let Some(why) = advice.why_up() {
                *forms.entry(assert_up_is_as_said(&why, &board, rule)).or_insert(0) += 1;
            }
            for way in Direction::ALL {
                let Some(reason) = advice.reason_against(way) else { continue };
                assert!(reason.remedy.starts_with(&advice.direction.to_string()), "{reason:?}");
                let [played, better] =
                    [way, advice.direction].map(|way| slide(&board, way).unwrap().board);
                *forms
                    .entry(assert_is_true(&reason, rule, [&board, &played, &better]))
                    .or_insert(0) += 1;
            }
        }
    }
    assert!(forms.len() == 15 && forms.values().all(|&count| count >= 3), "{forms:?}");
}

fn with_two_1024s(board: &Board) -> Board {
    let mut cells = Vec::from_iter(board.size().cells());
    cells.sort_by_key(|&cell| board.get(cell));
    let tile = Tile::from_value(1024).unwrap();
    cells.iter().rev().take(2).fold(*board, |board, &cell| with_tile(&board, cell, tile))
}

#[test]
fn a_move_that_nearly_locks_the_board_is_told_so() {
    let board = "4096 4 8 2 / 256 2 512 16 / 8 16 64 8 / 4 8 0 2".parse().unwrap();
    let advice = advise(&board, Tips::for_board(&board, SpawnRule::Original), Effort::Normal);
    assert_eq!(advice.unwrap().reason_against(Left).unwrap().kind, ReasonKind::RisksLoss);
}
