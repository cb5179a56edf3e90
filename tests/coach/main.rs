//! Outlook, survival, the hint and the review, through the library.

mod reasons;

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
fn lining_up_the_winning_pair_is_no_mistake_unless_it_can_lose_at_once() {
    for (board, direction, is_blamed) in [
        ("1024 64 1024 4 / 8 2 16 64 / 4 2 64 4 / 2 2 8 0", Down, false),
        ("8 8 4 0 / 2 4 32 2 / 8 4 16 32 / 1024 32 1024 8", Up, false),
        // A new tile between the 1024s locks the board.
        ("1024 64 1024 8 / 8 16 32 64 / 64 128 256 8 / 16 0 16 32", Down, true),
    ] {
        let mut game = game_on(board.parse().unwrap(), SpawnRule::Coursework, 1);
        game.play(direction, Mover::Player, RandomSource::Seeded);
        let judgement = Judgement::of_each(game.record, Effort::Normal).next().unwrap();
        assert!(judgement.advice.outlook.loss(direction) >= Some(5.0), "{board}");
        assert_eq!(judgement.grade().is_some(), is_blamed, "{board}");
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

#[test]
fn advice_holds_what_separate_searches_would_find() {
    let (rule, effort) = (SpawnRule::Coursework, Effort::Instant);
    // 4x4 has a network, and 5x5 does not.
    for side in [4, 5] {
        for board in last_boards(&careless_game(side, rule, 1, Mover::Player), 2) {
            let advice = advise(&board, rule, effort).unwrap();
            assert_eq!(advice.values, evaluate(&board, rule, effort));
            assert_eq!(advice.outlook, outlook(&board, rule, effort));
            assert_eq!(advice.survival(&board, rule), survival(&board, rule));
        }
    }
}
