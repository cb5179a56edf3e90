//! What the unit tests share.

use curses_2048::rules::{
    Direction, Game, GameId, Mover, RandomSource, Seed, Size, SpawnRule, init_game,
};
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::mode::Mode;
use crate::session::Setup;

/// Checks a property on the same 256 cases in every run.
pub fn for_all<S: Strategy>(cases: S, check: impl Fn(S::Value)) {
    for_some(256, cases, check);
}

pub fn for_some<S: Strategy>(count: u32, cases: S, check: impl Fn(S::Value)) {
    let config = Config {
        cases: count,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&cases, |case| {
        check(case);
        Ok(())
    });
    result.unwrap();
}

/// A game after trying `tries` moves, each direction in turn.
pub fn played_game(side: usize, rule: SpawnRule, seed: u64, tries: usize) -> Game {
    let mut game =
        init_game(GameId(seed), Size::new(side).unwrap(), rule, Seed(seed), RandomSource::Seeded);
    for &direction in Direction::ALL.iter().cycle().take(tries) {
        game.play(direction, Mover::Player, RandomSource::Seeded);
    }
    game
}

pub fn setup(mode: Mode) -> Setup {
    Setup { mode, random_source: RandomSource::Seeded, seed: Some(Seed(1)) }
}
