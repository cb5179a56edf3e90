//! The solver and the review, through the library.

use curses_2048::rules::*;
use curses_2048::solver::{Chooser, Effort, Review, Strategy, evaluate};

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
        game.play(direction, mover, Dice::Seeded).expect("the choice is legal");
    }
}

fn new_game(side: usize, rule: SpawnRule, seed: u64) -> Game {
    init_game(GameId(0), Size::new(side).unwrap(), rule, Seed(seed), Dice::Seeded)
}

fn game_at(board: &str) -> Game {
    let start = Position { board: board.parse().unwrap(), score: Score(0), moves: 0 };
    Game::new(GameId(0), Seed(1), Record::new(start, SpawnRule::Original))
}

fn has(value: u64) -> impl Fn(&Game) -> bool {
    move |game| game.board().top_tile() >= Tile::from_value(value)
}

fn review_of(game: &Game) -> Review {
    let mut review = Review::new(game.record.clone(), Effort::Normal);
    while !review.is_done() {
        review.step();
    }
    review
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
            let valued =
                Direction::ALL.map(|way| values.get(way).is_some_and(|value| value >= 0.0));
            assert_eq!(valued, Direction::ALL.map(|way| slide(&board, way).is_some()), "{board:?}");
        }
    }
}

#[test]
fn a_review_finds_no_fault_in_the_solvers_own_moves() {
    let mut game = new_game(4, SpawnRule::Coursework, 1);
    play_until(&mut game, Strategy::Solver, Effort::Normal, Mover::Player, |game| {
        game.position().moves == 100
    });
    let review = review_of(&game);
    assert_eq!((review.agreed(), review.judged(), review.mistakes()), (100, 100, &[][..]));
}

#[test]
fn a_review_lists_the_worst_first_and_spares_near_ties_and_automatic_moves() {
    let [by_player, by_timer] = [Mover::Player, Mover::Idle].map(|mover| {
        let mut game = new_game(4, SpawnRule::Coursework, 1);
        play_until(&mut game, Strategy::FreeCells, Effort::Normal, mover, |_| false);
        review_of(&game)
    });
    assert_eq!(by_player.mistakes().len(), Review::MISTAKES_KEPT);
    assert!(by_player.mistakes().is_sorted_by(|a, b| a.cost >= b.cost));
    assert!(
        by_player
            .mistakes()
            .iter()
            .all(|mistake| mistake.played != mistake.best && mistake.share > 0.01)
    );
    assert!(by_player.near_ties() > 0 && by_player.agreed() > 0);
    assert_eq!(
        (by_timer.judged(), by_timer.mistakes(), by_timer.values()),
        (0, &[][..], by_player.values())
    );
}
