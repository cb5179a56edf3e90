//! The rules, through the library.

use curses_2048::rules::Direction::{Down, Left, Right, Up};
use curses_2048::rules::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const ONE_UNDO: UndoDepth = UndoDepth::Moves(1);

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn game_at(text: &str, rule: SpawnRule, seed: u64) -> Game {
    let start = Position { board: board(text), score: Score(0), moves: 0 };
    Game::new(GameId(0), Seed(seed), Record::new(start, rule))
}

fn new_game(side: usize, seed: u64) -> Game {
    init_game(
        GameId(0),
        Size::new(side).unwrap(),
        SpawnRule::Coursework,
        Seed(seed),
        RandomSource::Seeded,
    )
}

fn play(game: &mut Game, direction: Direction) -> Option<Turn> {
    game.play(direction, Mover::Player, RandomSource::Seeded)
}

fn tile_sum(board: &Board) -> u64 {
    board.tiles().flatten().map(Tile::value).sum()
}

/// A quarter turn clockwise.
fn rotated(board: &Board) -> Board {
    let end = board.size().side() as u8 - 1;
    let source = |cell: Cell| board.get(Cell { row: end - cell.column, column: cell.row });
    Board::from_tiles(board.size(), board.size().cells().map(source))
}

#[test]
fn a_row_merges_once_for_each_pair_nearest_the_wall_first() {
    let rest = "_ ".repeat(12);
    for (row, after, gain) in [
        ("2 2 4 _", "_ _ 4 4", 4),
        ("_ 4 4 4", "_ _ 4 8", 8),
        ("2 2 2 2", "_ _ 4 4", 8),
        ("4 _ _ 4", "_ _ _ 8", 8),
        ("2 4 2 _", "_ 2 4 2", 0),
        ("8 4 2 2", "_ 8 4 4", 4),
        ("65536 65536 _ _", "_ _ _ 131072", 131072),
    ] {
        let expected = Slide { board: board(&format!("{after} {rest}")), gain: Score(gain) };
        assert_eq!(right(&board(&format!("{row} {rest}"))), Some(expected), "{row}");
    }
}

#[test]
fn the_largest_tiles_do_not_merge() {
    assert_eq!(left(&board(&format!("{0} {0} _ / _ _ _ / _ _ _", Tile::MAX))), None);
}

#[test]
fn a_2048_tile_wins_even_on_a_locked_board() {
    assert_eq!(check(&board("2 4 2 / 4 2 4 / 2 4 2")), Outcome::Lost);
    assert_eq!(check(&board("2 4 2 / 4 2 4 / 2 4 4")), Outcome::Playing);
    let mut game = game_at("2 4 2 / 4 2 4 / 2 4 2048", SpawnRule::Coursework, 0);
    assert_eq!(game.outcome(), Outcome::Won);
    game.stage = Stage::Continued;
    assert_eq!(game.outcome(), Outcome::Lost);
}

#[test]
fn the_greedy_strategies_want_different_things() {
    let board = board("2 2 4 4 / 64 8 16 32 / 64 16 32 8 / 2 4 8 16");
    assert_eq!(best_option(&board, Greed::FreeCells, Ties::First, Seed(0)), Some(Left));
    assert_eq!(best_option(&board, Greed::Score, Ties::First, Seed(0)), Some(Up));
}

#[test]
fn random_ties_fall_evenly_on_the_best_moves_only() {
    let board = board("_ _ _ / 2 _ 2 / _ _ _");
    let count = |direction| {
        (0..2000)
            .filter(|&luck| {
                best_option(&board, Greed::FreeCells, Ties::Random, Seed(luck)) == Some(direction)
            })
            .count()
    };
    assert_eq!((count(Up), count(Down)), (0, 0));
    assert!((900..1100).contains(&count(Left)) && count(Left) + count(Right) == 2000);
}

#[test]
fn spawn_odds_hold_over_many_draws() {
    const DRAWS: u64 = 20_000;
    for (rule, [top, least], odds) in [
        (SpawnRule::Coursework, [64, 16], [0.5, 0.5, 0.0, 0.0]),
        (SpawnRule::Original, [64, 16], [0.9, 0.1, 0.0, 0.0]),
        (SpawnRule::Hardcore, [64, 16], [1.0, 0.0, 0.0, 0.0]),
        (SpawnRule::Easy, [32, 16], [0.9, 0.1, 0.0, 0.0]),
        (SpawnRule::Easy, [64, 16], [0.0, 0.9, 0.1, 0.0]),
        (SpawnRule::Easy, [256, 16], [0.0, 0.0, 0.9, 0.1]),
        (SpawnRule::Easy, [256, 2], [0.9, 0.1, 0.0, 0.0]),
    ] {
        let mut tiles = [0.0; 4];
        let mut cells = [0.0; 9];
        for seed in 0..DRAWS {
            let spawn =
                play(&mut game_at(&format!("_ {top} {least} _ _ _ _ _ _"), rule, seed), Left)
                    .unwrap()
                    .spawn;
            tiles[usize::from(spawn.tile.exponent()) - 1] += 1.0;
            cells[usize::from(spawn.cell.row * 3 + spawn.cell.column)] += 1.0;
        }
        let expected = odds.into_iter().chain([0.0; 2]).chain([1.0 / 7.0; 7]);
        for (count, chance) in tiles.into_iter().chain(cells).zip(expected) {
            let (mean, variance): (f64, f64) =
                (chance * DRAWS as f64, chance * (1.0 - chance) * DRAWS as f64);
            assert!((count - mean).abs() <= 4.0 * variance.sqrt(), "{rule}: {tiles:?} {cells:?}");
        }
    }
}

/// Shared seeds must deal the same game in every release and on every machine.
#[test]
fn a_seed_deals_the_same_game_for_ever() {
    let mut game = new_game(4, 42);
    assert_eq!(game.board(), &board("0 0 0 0 / 0 4 0 0 / 0 0 0 4 / 0 0 0 0"));
    for direction in [Left, Down, Right, Up].repeat(10) {
        play(&mut game, direction);
    }
    assert_eq!(game.board(), &board("0 2 4 2 / 0 16 64 16 / 0 0 16 4 / 0 2 0 0"));
}

#[test]
fn undo_reaches_exactly_as_deep_as_allowed() {
    for (depth, expected) in [
        (UndoDepth::Moves(0), 0),
        (ONE_UNDO, 1),
        (UndoDepth::Moves(3), 3),
        (UndoDepth::Unlimited, 8),
    ] {
        let mut game = new_game(8, 1);
        for direction in [Left, Down, Right, Up].repeat(2) {
            play(&mut game, direction).unwrap();
        }
        assert_eq!(std::iter::from_fn(|| game.undo(depth)).count(), expected);
        assert_eq!(std::iter::from_fn(|| game.redo()).count(), expected);
    }
}

#[test]
fn an_endless_game_keeps_its_latest_turns_and_can_undo_them_all() {
    let mut game = new_game(8, 1);
    let mut kept_from = *game.position();
    for &direction in Direction::ALL.iter().cycle().take(104_500) {
        play(&mut game, direction);
        if game.position().moves == 4000 {
            kept_from = *game.position();
        }
    }
    let end = *game.position();
    assert!(end.moves > 104_000);
    assert!((100_000..102_000).contains(&game.record.played().len()));
    game.record.seek(0);
    assert_eq!(game.position(), &kept_from);
    game.record.seek(usize::MAX);
    assert_eq!(game.position(), &end);
}

fn any_board() -> impl Strategy<Value = Board> {
    (3..=16usize, prop::collection::vec(0..5u8, 256)).prop_map(|(side, exponents)| {
        Board::from_tiles(Size::new(side).unwrap(), exponents.into_iter().map(Tile::from_exponent))
    })
}

fn any_direction() -> impl Strategy<Value = Direction> {
    prop::sample::select(&Direction::ALL[..])
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn a_move_conserves_the_tile_sum(board in any_board(), direction in any_direction()) {
        let after = slide(&board, direction).map_or(board, |slid| slid.board);
        prop_assert_eq!(tile_sum(&after), tile_sum(&board));
    }

    #[test]
    fn the_four_directions_are_rotations_of_each_other(board in any_board()) {
        for (direction, clockwise) in [(Up, Right), (Right, Down), (Down, Left), (Left, Up)] {
            let turned = slide(&board, direction)
                .map(|slid| Slide { board: rotated(&slid.board), ..slid });
            prop_assert_eq!(slide(&rotated(&board), clockwise), turned);
        }
    }

    #[test]
    fn undo_restores_the_position_and_a_repeat_deals_the_same_tile(
        side in 3..7usize, seed: u64, directions in prop::collection::vec(any_direction(), 0..300),
    ) {
        let mut game = new_game(side, seed);
        for direction in directions {
            let before = game.clone();
            let Some(turn) = play(&mut game, direction) else {
                prop_assert_eq!(&game, &before);
                continue;
            };
            prop_assert_eq!(game.undo(ONE_UNDO), Some(turn));
            prop_assert_eq!(game.position(), before.position());
            prop_assert_eq!(play(&mut game, direction), Some(turn));
        }
    }

    #[test]
    fn a_board_reads_back_equal(board in any_board()) {
        prop_assert_eq!(board.to_string().parse(), Ok(board));
        prop_assert_eq!(format!("{board:#}").parse(), Ok(board));
    }

    #[test]
    fn any_text_is_a_board_or_has_a_printable_cause(
        text in "([0248._ ,/;|\t\n\"=+()\\[\\]-]|\\PC|\\x1b|[0-9]{20}){0,40}",
    ) {
        match text.parse::<Board>() {
            Ok(board) => prop_assert_eq!(board.to_string().parse(), Ok(board)),
            Err(cause) => prop_assert!(!cause.to_string().contains(char::is_control)),
        }
    }
}
