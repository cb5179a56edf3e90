//! The solver, through the library.

use curses_2048::coach::{Tips, advise};
use curses_2048::rules::*;
use curses_2048::solver::{Effort, evaluate};
use curses_2048::strategy::{Chooser, Strategy};

const EFFORTS: [Effort; 3] = [Effort::Instant, Effort::Normal, Effort::Deep];

fn play_until(
    game: &mut Game,
    strategy: Strategy,
    effort: Effort,
    mover: Mover,
    is_done: impl Fn(&Game) -> bool,
) {
    while let Some(direction) =
        Chooser::new(strategy, Ties::First, effort).choose_in(game).filter(|_| !is_done(game))
    {
        game.play(direction, mover, RandomSource::Seeded).expect("the choice is legal");
    }
}

fn new_game(side: usize, rule: SpawnRule, seed: u64) -> Game {
    init_game(GameId(0), Size::new(side).unwrap(), rule, Seed(seed), RandomSource::Seeded)
}

fn game_at(board: &str) -> Game {
    let start = Position { board: board.parse().unwrap(), score: Score(0), moves: 0 };
    Game::new(GameId(0), Seed(1), Record::new(start, SpawnRule::Original))
}

fn has(value: u64) -> impl Fn(&Game) -> bool {
    move |game| game.board().top_tile() >= Tile::from_value(value)
}

#[test]
fn it_wins_under_every_spawn_rule() {
    for rule in [SpawnRule::Coursework, SpawnRule::Original, SpawnRule::Hardcore, SpawnRule::Easy] {
        let mut game = new_game(4, rule, 1);
        play_until(&mut game, Strategy::Solver, Effort::Normal, Mover::Autoplay, has(2048));
        assert_eq!(game.outcome(), Outcome::Won, "{rule}");
    }
}

#[test]
fn it_plays_other_sizes_well() {
    for (side, tile) in [(3, 128), (5, 4096), (16, 512)] {
        let mut game = new_game(side, SpawnRule::Original, 1);
        play_until(&mut game, Strategy::Solver, Effort::Normal, Mover::Autoplay, has(tile));
        assert!(has(tile)(&game), "{:?}", game.board());
    }
}

#[test]
fn it_plays_on_past_32768() {
    let mut game = game_at("32768 32768 4 2 / 8 4 2 0 / 0 0 0 0 / 0 0 0 0");
    play_until(&mut game, Strategy::Solver, Effort::Normal, Mover::Autoplay, |game| {
        game.position().moves == 500
    });
    assert!(has(65536)(&game) && game.position().moves == 500, "{:?}", game.board());
}

#[test]
fn it_values_exactly_the_legal_moves() {
    for board in [
        "2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 2",
        "0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0",
        "131072 65536 32768 16384 / 1024 2048 4096 8192 / 512 256 128 64 / 4 4 16 32",
        "2 0 0 / 4 0 0 / 8 0 0",
    ] {
        let board = board.parse().unwrap();
        for values in EFFORTS.map(|effort| evaluate(&board, SpawnRule::Easy, effort)) {
            let valued = Direction::ALL
                .map(|direction| values.get(direction).is_some_and(|value| value >= 0.0));
            assert_eq!(
                valued,
                Direction::ALL.map(|direction| slide(&board, direction).is_some()),
                "{board:?}"
            );
        }
    }
}

/// The floors are about three standard errors under what the networks make, and far above what
/// the heuristic does.
#[test]
fn each_playing_network_keeps_its_strength() {
    for (side, games, floor) in [(3, 100, 4000), (4, 4, 180_000)] {
        let mut total = 0;
        for seed in 0..games {
            let mut game = new_game(side, SpawnRule::Original, seed);
            play_until(&mut game, Strategy::Solver, Effort::Instant, Mover::Autoplay, |_| false);
            total += game.position().score.0;
        }
        assert!(total / games > floor, "{side}x{side}: {}", total / games);
    }
}

#[test]
fn the_largest_tiles_are_valued_by_the_rules_though_they_never_merge() {
    let max = Tile::MAX.value();
    for rest in ["8 16 / 32 64 128 256 / 8 16 32 64 / 32 64 128 256", "8 / 16 32 64 / 8 16 32"] {
        let board: Board = format!("{max} {max} {rest}").parse().unwrap();
        for rule in [SpawnRule::Coursework, SpawnRule::Easy] {
            assert_eq!(evaluate(&board, rule, Effort::Normal).best(), None);
            assert_eq!(advise(&board, Tips::for_board(&board, rule), Effort::Normal), None);
        }
    }
}
