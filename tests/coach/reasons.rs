//! Each reason is true of its boards, and marks the cells that it is about.

use std::collections::BTreeMap;

use curses_2048::coach::{Orientation, Reason, Tip, Tips, advise};
use curses_2048::rules::Direction::{Down, Left, Right};
use curses_2048::rules::*;
use curses_2048::solver::{Effort, Fate};

use crate::{RULES, careless_game, last_boards};

fn bottom_row(board: &Board) -> Vec<Option<Tile>> {
    board.tiles().skip(board.size().area() - board.size().side()).collect()
}

fn slides(board: &Board) -> Vec<Slide> {
    Direction::ALL.into_iter().filter_map(|direction| slide(board, direction)).collect()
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

fn is_sure_of_2048(board: &Board, rule: SpawnRule) -> bool {
    let wins = |board: &Board| check(board) == Outcome::Won;
    let may_miss = |dealt: &Board| f64::from(!slides(dealt).iter().any(|slid| wins(&slid.board)));
    wins(board) || mean_over_tiles(board, rule, may_miss) == 0.0
}

/// The largest tile that a slide made by a merge, or 0. Only a merge adds to the tiles of a value or more.
fn largest_made(before: &Board, after: &Board) -> u64 {
    let sum_from = |board: &Board, least| {
        board.tiles().flatten().map(Tile::value).filter(|&value| value >= least).sum::<u64>()
    };
    let values = after.tiles().flatten().map(Tile::value);
    values.filter(|&value| sum_from(after, value) > sum_from(before, value)).max().unwrap_or(0)
}

/// The chance that these moves make `tile` or a larger one. None stands for the best move.
fn chance_of_making(tile: Tile, board: &Board, rule: SpawnRule, plan: &[Option<Direction>]) -> f64 {
    let Some((wanted, rest)) = plan.split_first() else { return 0.0 };
    let chance = |direction| match slide(board, direction) {
        Some(slid) if largest_made(board, &slid.board) >= tile.value() => 1.0,
        Some(slid) if !rest.is_empty() => {
            mean_over_tiles(&slid.board, rule, |dealt| chance_of_making(tile, dealt, rule, rest))
        }
        _ => 0.0,
    };
    wanted.map_or_else(|| Direction::ALL.map(chance).into_iter().fold(0.0, f64::max), chance)
}

/// Checks a reason against the rules, as a player would, and names its variant.
fn assert_is_true(
    reason: &Reason,
    rule: SpawnRule,
    before: &Board,
    moves: [Direction; 2],
) -> &'static str {
    let [played, better] = &moves.map(|direction| slide(before, direction).unwrap().board);
    let boards = [before, played, better];
    let marks = reason.marks();
    let is_near = |stated: f32, real: f64| (f64::from(stated) - real).abs() < 1e-3;
    let is_risk = |risk, board| is_near(risk, 1.0 - chance_of_lasting(board, rule, 4));
    let (variant, holds) = match *reason {
        Reason::MissesWin { fate, .. } => {
            let is_as_named = (fate == Fate::Wins) == (check(better) == Outcome::Won);
            ("win", is_as_named && is_sure_of_2048(better, rule) && !is_sure_of_2048(played, rule))
        }
        Reason::Loses { better_risk, .. } => {
            ("loses", chance_of_lasting(played, rule, 1) == 0.0 && is_risk(better_risk, better))
        }
        Reason::RisksLoss { risk, better_risk, .. } => {
            ("risk", risk > better_risk && is_risk(risk, played) && is_risk(better_risk, better))
        }
        Reason::FillsBoard { free_cell } => {
            let is_stuck = |board: &Board| {
                board.free_count() == 1 && slides(board).iter().all(|slid| slid.gain.0 == 0)
            };
            ("way out", played.get(free_cell).is_none() && is_stuck(played) && !is_stuck(better))
        }
        Reason::Displaces { path, place, after_better } => {
            let [was, bad, good] = boards.map(bottom_row);
            let is_as_named = was[place] == Some(path.tile) && good[place] == after_better;
            let is_kept = good[place] == was[place] || good > was;
            (
                "large tile",
                was[0] == before.top_tile() && is_as_named && bad[place] < was[place] && is_kept,
            )
        }
        Reason::RisksForcedMove { ref cells, ref moves } => {
            let forces = |dealt: &Board| {
                let keeps = |slid: Slide| bottom_row(&slid.board)[0] >= bottom_row(dealt)[0];
                f64::from(
                    ![Left, Down, Right]
                        .into_iter()
                        .filter_map(|direction| slide(dealt, direction))
                        .any(keeps),
                )
            };
            let [bad, good] = [played, better].map(|board| mean_over_tiles(board, rule, forces));
            let is_as_named = |&cell: &Cell| {
                rule.odds(played).iter().any(|&(tile, _)| {
                    let dealt = with_tile(played, cell, tile);
                    Direction::ALL.iter().all(|direction| {
                        moves.contains(direction) || slide(&dealt, *direction).is_none()
                    })
                })
            };
            let is_forced = !moves.contains(&Left) && !moves.contains(&Down);
            ("forced", bad > 0.0 && good == 0.0 && is_forced && cells.iter().all(is_as_named))
        }
        Reason::MissesMerge { ref pair } => {
            let tile = pair[0].tile;
            let is_apart =
                pair.len() == 2 && pair.iter().all(|path| played.get(path.to) == Some(tile));
            let is_merged = largest_made(before, better) == 2 * tile.value()
                && largest_made(before, played) <= tile.value();
            ("merge", is_apart && can_meet(before, tile) && is_merged)
        }
        Reason::MissesLine { ref line, played_chance, .. } => {
            let plan: Vec<_> = line.moves.iter().copied().map(Some).collect();
            let anyway = [vec![Some(moves[0])], vec![None; plan.len()]].concat();
            let [works, anyway] =
                [plan, anyway].map(|plan| chance_of_making(line.tile, before, rule, &plan));
            let parts: u64 =
                marks.before.iter().map(|&cell| before.get(cell).unwrap().value()).sum();
            let is_as_named = is_near(line.chance, works) && is_near(played_chance, anyway);
            let is_a_reason = works > 0.499 && works - anyway > 0.249 && parts >= 32;
            (
                "line",
                line.moves[0] == moves[1]
                    && parts == line.tile.value()
                    && is_as_named
                    && is_a_reason,
            )
        }
        Reason::MissesFeed { tile, cell } => {
            let count =
                |board| bottom_row(board).iter().filter(|&&other| other == Some(tile)).count();
            (
                "feed",
                better.get(cell) == Some(tile) && count(better) > count(played).max(count(before)),
            )
        }
        Reason::WallsIn { tile, path, .. } => {
            let Cell { row, column } = path.to;
            let is_beside = |at: &Cell| at.row.abs_diff(row) + at.column.abs_diff(column) == 1;
            let mut beside = played.size().cells().filter(is_beside);
            (
                "walled",
                played.get(path.to) == Some(tile) && beside.all(|at| played.get(at) > Some(tile)),
            )
        }
        _ => ("unchecked", false),
    };
    assert!(holds, "{reason:?} for {before:?} to {played:?} and not {better:?}");
    assert!(!marks.after_played.is_empty(), "{reason:?}");
    variant
}

#[test]
fn every_kind_of_reason_is_true_of_the_boards() {
    let mut forms = BTreeMap::new();
    for (seed, rule) in (0..40).zip(RULES.into_iter().cycle()) {
        let mut boards = last_boards(&careless_game(3, rule, seed, Mover::Player), 20);
        boards.extend(last_boards(&careless_game(4, rule, seed, Mover::Player), 40));
        // The same boards, with their two largest tiles near a win.
        let near_win: Vec<_> = boards.iter().step_by(4).map(with_two_1024s).collect();
        for board in [boards, near_win].concat() {
            let tips = Tips { orientation: Orientation::USUAL, rule };
            let Some(advice) = advise(&board, tips, Effort::Instant) else { continue };
            assert_eq!(advice.reason_against(advice.direction), None);
            for played in Direction::ALL {
                let feeding = tips.reason(Tip::FeedRow, &board, played, advice.direction);
                for reason in [advice.reason_against(played), feeding].into_iter().flatten() {
                    let variant = assert_is_true(&reason, rule, &board, [played, advice.direction]);
                    *forms.entry(variant).or_insert(0) += 1;
                }
            }
        }
    }
    assert!(forms.len() == 10 && forms.values().all(|&count| count >= 3), "{forms:?}");
}

fn with_two_1024s(board: &Board) -> Board {
    let mut cells: Vec<_> = board.size().cells().collect();
    cells.sort_by_key(|&cell| board.get(cell));
    let tile = Tile::from_value(1024).unwrap();
    cells.iter().rev().take(2).fold(*board, |board, &cell| with_tile(&board, cell, tile))
}

#[test]
fn a_move_that_nearly_locks_the_board_is_told_so() {
    let board = "4096 4 8 2 / 256 2 512 16 / 8 16 64 8 / 4 8 0 2".parse().unwrap();
    let advice = advise(&board, Tips::for_board(&board, SpawnRule::Original), Effort::Normal);
    assert!(matches!(advice.unwrap().reason_against(Left), Some(Reason::RisksLoss { .. })));
}
