//! Outlook, the hint and the review, through the library.

mod next_tip;
mod pupils;
mod reasons;
mod review;
mod tips;
mod words;

use std::collections::BTreeMap;

use curses_2048::coach::*;
use curses_2048::rules::Direction::{Down, Left, Right, Up};
use curses_2048::rules::*;
use curses_2048::solver::*;
use curses_2048::strategy::*;

const RULE: SpawnRule = SpawnRule::Coursework;
const USUAL_TIPS: Tips = Tips { orientation: Orientation::USUAL, rule: RULE };
const RULES: [SpawnRule; 4] =
    [SpawnRule::Coursework, SpawnRule::Original, SpawnRule::Hardcore, SpawnRule::Easy];

fn new_game(seed: u64) -> Game {
    init_game(GameId(0), Size::STANDARD, RULE, Seed(seed), RandomSource::Seeded)
}

fn reviewed(game: &Game) -> (Vec<Judgement>, Review) {
    let judgements: Vec<_> = Judgement::of_each(game.record.clone(), Effort::Instant).collect();
    let review = Review::of(game, &judgements);
    (judgements, review)
}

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
        .any(|direction| game.play(direction, mover, RandomSource::Seeded).is_some())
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

#[test]
fn outlook_exists_for_exactly_the_legal_moves_of_every_size_and_rule() {
    for side in [3, 4, 5, 16] {
        for rule in RULES {
            // One free corner on a chequered board, where any new tile locks what the move leaves.
            let tile =
                |nth: usize| Tile::from_value((32 << (nth / side % 3)) << (3 * (nth % side % 2)));
            let doomed =
                Board::from_tiles(Size::new(side).unwrap(), (0..side * side - 1).map(tile));
            let fresh =
                *init_game(GameId(0), doomed.size(), rule, Seed(1), RandomSource::Seeded).board();
            // Every 3x3 game is short.
            let least = if side == 3 { 10.0 } else { 70.0 };
            for (board, range) in [(doomed, 0.0..=0.0), (fresh, least..=100.0)] {
                let chances = outlook(&board, rule, Effort::Instant);
                assert_eq!(chances, outlook(&board, rule, Effort::Instant));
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
fn making_2048_is_advised_and_never_blamed() {
    let rule = SpawnRule::Coursework;
    let effort = Effort::Instant;
    let board = "4 1024 1024 8 / 2 8 16 32 / 0 2 4 8 / 0 0 0 2".parse().unwrap();
    assert!(
        [Left, Right]
            .contains(&advise(&board, Tips::for_board(&board, rule), effort).unwrap().direction)
    );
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
        assert_eq!(judgement.is_mistake(), is_blamed, "{board}");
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
    let mut game = new_game(1);
    let solver = Chooser::new(Strategy::Solver, Ties::First, Effort::Normal);
    for _ in 0..100 {
        game.play(solver.choose_in(&game).unwrap(), Mover::Player, RandomSource::Seeded);
    }
    assert!(Judgement::of_each(game.record, Effort::Normal).all(|turn| turn.loss() == 0.0));
}

#[test]
fn a_review_grades_by_outlook_and_spares_automatic_moves() {
    let [by_player, by_timer] = [Mover::Player, Mover::Idle].map(|mover| {
        let game = careless_game(4, SpawnRule::Coursework, 1, mover);
        Judgement::of_each(game.record, Effort::Normal).collect::<Vec<_>>()
    });
    assert!(by_player.iter().any(|judgement| judgement.is_mistake()));
    for (players, timers) in by_player.iter().zip(&by_timer) {
        // A grade is about the played move and the recommended one.
        let loss = players.advice.outlook.get(players.advice.direction).unwrap()
            - players.played_outlook();
        assert_eq!((players.grade, timers.grade), (Grade::of(loss), None));
    }
    assert_eq!(
        [4.9, 5.0, 10.0, 20.0].map(Grade::of),
        [None, Some(Grade::Slip), Some(Grade::Mistake), Some(Grade::Blunder)]
    );
}

#[test]
fn advice_holds_what_separate_searches_would_find() {
    let rule = SpawnRule::Coursework;
    let effort = Effort::Instant;
    // 4x4 has a network, and 5x5 does not.
    for side in [4, 5] {
        for board in last_boards(&careless_game(side, rule, 1, Mover::Player), 2) {
            let advice = advise(&board, Tips::for_board(&board, rule), effort).unwrap();
            assert_eq!(advice.outlook.values(), evaluate(&board, rule, effort));
            assert_eq!(advice.outlook, outlook(&board, rule, effort));
        }
    }
}
