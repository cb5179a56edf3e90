//! Outlook, survival, the hint, reasons and the review, through the library.

use std::collections::BTreeMap;

use curses_2048::rules::Direction::{Down, Left, Right, Up};
use curses_2048::rules::*;
use curses_2048::solver::*;

const RULES: [SpawnRule; 4] =
    [SpawnRule::Coursework, SpawnRule::Original, SpawnRule::Hardcore, SpawnRule::Easy];

fn game_on(board: Board, rule: SpawnRule, seed: u64) -> Game {
    Game::new(
        GameId(0),
        Seed(seed),
        Record::new(Position { board, score: Score(0), moves: 0 }, rule),
    )
}

/// A game of corner play that never looks ahead, to its loss.
fn careless_game(side: usize, rule: SpawnRule, seed: u64, mover: Mover) -> Game {
    let mut game =
        init_game(GameId(0), Size::new(side).unwrap(), rule, Seed(seed), RandomSource::Seeded);
    while [Down, Left, Right, Up]
        .into_iter()
        .any(|way| game.play(way, mover, RandomSource::Seeded).is_some())
    {}
    game
}

fn last_boards(game: &Game, count: usize) -> Vec<Board> {
    let mut record = game.record.clone();
    let end = record.played().len();
    let board_at = |played| {
        record.seek(played);
        record.position().board
    };
    (end.saturating_sub(count)..end).map(board_at).collect()
}

fn review_of(game: &Game) -> Review {
    let mut review = Review::new(game.record.clone(), Effort::Normal);
    while !review.is_done() {
        review.step();
    }
    review
}

/// Survival by its definition.
fn played_out(board: Board, rule: SpawnRule, first: Direction, games: u64) -> f32 {
    let survives = |seed: &u64| {
        let mut game = game_on(board, rule, *seed);
        game.play(first, Mover::Player, RandomSource::Seeded);
        while game.outcome() == Outcome::Playing && game.position().moves <= Survival::MOVES.into()
        {
            // On 4x4 `instant` survives nearly as often as `normal`, and keeps the test quick.
            let is_tight = board.size() == Size::MIN && game.board().free_count() <= 1;
            let effort = if is_tight { Effort::Normal } else { Effort::Instant };
            let solver = Chooser::new(Strategy::Solver, Ties::First, effort);
            game.play(solver.choose_in(&game).unwrap(), Mover::Autoplay, RandomSource::Seeded);
        }
        game.outcome() != Outcome::Lost
    };
    (0..games).filter(survives).count() as f32 / games as f32
}

fn assert_survival_is_near_play_outs(side: usize, rule: SpawnRule, boards: usize) {
    let mut errors = Vec::new();
    for board in last_boards(&careless_game(side, rule, 1, Mover::Player), boards) {
        let chances = survival(&board, rule);
        for direction in Direction::ALL {
            if let Some(chance) = chances.get(direction) {
                errors.push((chance - played_out(board, rule, direction, 40)).abs());
            }
        }
    }
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    assert!(mean < 0.1, "{side} {rule}: {errors:?}");
}

#[test]
fn survival_is_near_what_play_outs_find() {
    use SpawnRule::{Coursework, Hardcore, Original};
    // This is the longest test, so its cases run side by side.
    std::thread::scope(|scope| {
        for (side, rule, boards) in
            [(3, Coursework, 1), (4, Coursework, 3), (4, Original, 3), (4, Hardcore, 3)]
        {
            scope.spawn(move || assert_survival_is_near_play_outs(side, rule, boards));
        }
    });
}

#[test]
fn survival_exists_for_exactly_the_legal_moves_of_every_size_and_rule() {
    for side in [3, 4, 5, 16] {
        for rule in RULES {
            // One free corner on a chequered board, where any new tile locks what the move leaves.
            let tile =
                |nth: usize| Tile::from_value((32 << (nth / side % 3)) << (3 * (nth % side % 2)));
            let doomed =
                Board::from_tiles(Size::new(side).unwrap(), (0..side * side - 1).map(tile));
            let fresh =
                *init_game(GameId(0), doomed.size(), rule, Seed(1), RandomSource::Seeded).board();
            // Even the solver loses about one 3x3 game in seven within 100 coursework moves.
            let least = if side == 3 { 0.8 } else { 0.95 };
            for (board, range) in [(doomed, 0.0..=0.0), (fresh, least..=1.0)] {
                let chances = survival(&board, rule);
                assert_eq!(chances, survival(&board, rule));
                for direction in Direction::ALL {
                    let is_in_range = chances.get(direction).map(|chance| range.contains(&chance));
                    assert_eq!(
                        is_in_range,
                        slide(&board, direction).map(|_| true),
                        "{board:?} {rule}"
                    );
                }
            }
        }
    }
}

#[test]
fn making_2048_is_certain_survival_and_a_locked_board_certain_loss() {
    let about_to_win =
        "1024 1024 8 16 / 32 64 128 256 / 8 16 32 64 / 128 256 512 8".parse().unwrap();
    assert_eq!(survival(&about_to_win, SpawnRule::Coursework).get(Left), Some(1.0));
    let five =
        "0 8 16 32 64 / 64 128 256 512 8 / 8 16 32 64 128 / 64 128 256 512 8 / 8 16 32 64 128";
    assert_eq!(survival(&five.parse().unwrap(), SpawnRule::Coursework).get(Left), Some(0.0));
}

fn largest_is_cornered(board: &Board) -> bool {
    let last = board.size().side() as u8 - 1;
    let corners = [(0, 0), (0, last), (last, 0), (last, last)];
    corners.into_iter().any(|(row, column)| board.get(Cell { row, column }) == board.top_tile())
}

#[test]
fn advice_is_within_a_point_of_the_best_and_keeps_the_corner_if_such_a_move_does() {
    let rule = SpawnRule::Coursework;
    let mut choices = 0;
    for board in last_boards(&careless_game(4, rule, 2, Mover::Player), 120) {
        let Advice { direction, outlook, .. } = advise(&board, rule, Effort::Instant).unwrap();
        let is_safe = |way| outlook.loss(way).is_some_and(|loss| loss <= 1.0);
        let corner = Cell { row: 3, column: 0 };
        let keeps = |way| {
            slide(&board, way).is_some_and(|slid| slid.board.get(corner) >= board.get(corner))
        };
        assert!(is_safe(direction), "{board:?}");
        let is_only_top = board.tiles().filter(|&tile| tile == board.top_tile()).count() == 1;
        if is_only_top
            && board.get(corner) == board.top_tile()
            && Direction::ALL.into_iter().any(|way| is_safe(way) && keeps(way))
        {
            assert!(keeps(direction), "{board:?}");
            choices += 1;
        }
    }
    assert!(choices > 20);
}

#[test]
fn making_2048_is_advised_and_never_blamed() {
    let (rule, effort) = (SpawnRule::Coursework, Effort::Instant);
    let board = "4 1024 1024 8 / 2 8 16 32 / 0 2 4 8 / 0 0 0 2".parse().unwrap();
    assert!([Left, Right].contains(&hint(&board, rule, effort).unwrap().direction));
    for direction in [Left, Right] {
        let mut game = game_on(board, rule, 1);
        game.play(direction, Mover::Player, RandomSource::Seeded);
        assert_eq!(Judgement::of_each(game.record, effort).next().unwrap().loss(), 0.0);
    }
}

#[test]
fn luck_is_zero_on_average_over_the_tiles_that_may_come() {
    let board = "8 64 128 16 / 64 128 256 32 / 4 32 16 128 / 2 8 16 0".parse().unwrap();
    let mut lucks = BTreeMap::new();
    for seed in 0..20 {
        let mut game = game_on(board, SpawnRule::Coursework, seed);
        game.play(Right, Mover::Player, RandomSource::Seeded);
        let judgement = Judgement::of_each(game.record, Effort::Instant).next().unwrap();
        lucks.insert(judgement.turn.spawn.tile.value(), judgement.luck);
    }
    assert!(lucks[&2] != 0.0 && (lucks[&2] + lucks[&4]).abs() < 1e-3, "{lucks:?}");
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

/// Checks a reason against the rules, and gives its kind.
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
            played.free_count() == free && slides(played).iter().all(|slid| slid.gain.0 == 0),
        ),
        Reason::SplitsPair { tile } => {
            let still_two = played.tiles().filter(|&other| other == Some(tile)).count() >= 2;
            ("pair", can_meet(before, tile) && !can_meet(played, tile) && still_two)
        }
        Reason::LessRoom { free, instead_of } => (
            "room",
            free < instead_of && (played.free_count(), better.free_count()) == (free, instead_of),
        ),
        Reason::OpensEdge { tile } => {
            let is_opened = |free: Cell, corner: &Cell| {
                (free.row == corner.row || free.column == corner.column)
                    && better.get(free).is_some()
            };
            let corners = cells_with(played, tile);
            let is_open =
                played.free_cells().any(|free| corners.iter().any(|at| is_opened(free, at)));
            ("edge", largest_is_cornered(played) && played.top_tile() == Some(tile) && is_open)
        }
        Reason::WalledIn { tile, cell } => {
            let is_walled = |board: &Board| {
                board.get(cell) == Some(tile)
                    && beside(board, cell).iter().all(|&wall| wall >= 4 * tile.value())
            };
            ("walled", is_walled(played) && !is_walled(better))
        }
        Reason::PartsLargest { tile, next } => {
            let touch = |board: &Board| {
                cells_with(board, tile)
                    .iter()
                    .any(|&cell| beside(board, cell).contains(&next.value()))
            };
            ("parted", played.top_tile() == Some(tile) && !touch(played) && touch(better))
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
                && !largest_is_cornered(played)
                && largest_is_cornered(better),
        ),
        Reason::LeavesEdge { tile } => {
            let is_inside = |board: &Board| {
                cells_with(board, tile).iter().all(|&cell| beside(board, cell).len() == 4)
            };
            ("middle", played.top_tile() == Some(tile) && is_inside(played) && !is_inside(better))
        }
        Reason::MissesSetUp { tile } => {
            ("set-up", can_meet(better, tile) && !can_meet(played, tile))
        }
        Reason::Wedged { tile, cell } => {
            let larger = beside(played, cell).into_iter().filter(|&other| other > tile.value());
            ("wedged", played.get(cell) == Some(tile) && larger.count() >= 2)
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

#[test]
fn every_kind_of_reason_is_true_by_the_rules() {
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
                *kinds
                    .entry(assert_is_true(reason, &board, rule, &played, &better))
                    .or_insert(0) += 1;
            }
        }
    }
    assert!(kinds.len() == 17 && kinds.values().all(|&count| count >= 10), "{kinds:?}");
}

#[test]
fn a_review_finds_no_fault_in_the_solvers_own_moves() {
    let mut game =
        init_game(GameId(0), Size::STANDARD, SpawnRule::Coursework, Seed(1), RandomSource::Seeded);
    let solver = Chooser::new(Strategy::Solver, Ties::First, Effort::Normal);
    for _ in 0..100 {
        game.play(solver.choose_in(&game).unwrap(), Mover::Player, RandomSource::Seeded);
    }
    let review = review_of(&game);
    assert_eq!((review.agreed(), review.judged(), review.mistakes()), (100, 100, &[][..]));
}

#[test]
fn a_review_grades_by_outlook_lists_the_worst_first_and_spares_automatic_moves() {
    let [by_player, by_timer] = [Mover::Player, Mover::Idle]
        .map(|mover| review_of(&careless_game(4, SpawnRule::Coursework, 1, mover)));
    assert!(
        !by_player.mistakes().is_empty()
            && by_player.mistakes().is_sorted_by(|a, b| a.loss >= b.loss)
    );
    for verdict in by_player.verdicts() {
        let loss = verdict.judgement.advice.outlook.loss(verdict.turn.direction).unwrap();
        assert_eq!(verdict.mistake.as_ref().map(|mistake| mistake.grade), Grade::of(loss));
        if let Some(mistake) = &verdict.mistake {
            let fall = verdict.survival.get(mistake.best).unwrap() - verdict.played_survival();
            assert_eq!(mistake.cost, 100.0 * fall);
        }
    }
    assert!(by_player.near_ties() > 0 && by_player.agreed() > 0);
    assert_eq!(
        (by_timer.judged(), by_timer.mistakes(), by_timer.values()),
        (0, &[][..], by_player.values())
    );
    assert_eq!(
        [4.9, 5.0, 10.0, 20.0].map(Grade::of),
        [None, Some(Grade::Slip), Some(Grade::Mistake), Some(Grade::Blunder)]
    );
}
