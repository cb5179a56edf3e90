//! The five tips win games, and the advice agrees with them.

use curses_2048::coach::*;
use curses_2048::rules::*;
use curses_2048::solver::*;
use curses_2048::strategy::*;

use crate::{careless_game, last_boards};

const RULE: SpawnRule = SpawnRule::Coursework;

/// The floor is three standard errors under the 35% that they make. Four tips make at most 23%.
#[test]
fn the_tips_make_2048_in_a_third_of_games() {
    let tips = Chooser::new(Strategy::Tips, Ties::First, Effort::Instant);
    let mut wins = 0;
    for seed in 0..300 {
        let mut game = init_game(GameId(0), Size::STANDARD, RULE, Seed(seed), RandomSource::Seeded);
        while game.outcome() == Outcome::Playing {
            game.play(tips.choose_in(&game).unwrap(), Mover::Idle, RandomSource::Seeded);
        }
        wins += u32::from(game.outcome() == Outcome::Won);
    }
    assert!(wins >= 80, "{wins}");
}

#[test]
fn a_player_who_follows_the_tips_is_found_in_their_own_orientation() {
    for orientation in Orientation::ALL {
        let tips = Tips { orientation, rule: RULE };
        let mut game = init_game(GameId(0), Size::STANDARD, RULE, Seed(1), RandomSource::Seeded);
        for _ in 0..60 {
            let way = tips.choose(game.board(), &Direction::ALL)[0];
            game.play(way, Mover::Player, RandomSource::Seeded);
        }
        assert_eq!([Tips::in_play(&game.record), Tips::in_review(&game.record)], [tips; 2]);
    }
}

#[test]
fn a_hint_is_the_tips_choice_among_the_moves_within_half_a_point_of_the_best() {
    let tips = Tips { orientation: Orientation::USUAL, rule: RULE };
    let mut changed = 0;
    for board in last_boards(&careless_game(4, RULE, 2, Mover::Player), 120) {
        let Advice { direction, outlook, .. } = advise(&board, tips, Effort::Instant).unwrap();
        let is_near = |&way: &Direction| outlook.loss(way).is_some_and(|loss| loss <= 0.5);
        let near = Vec::from_iter(Direction::ALL.into_iter().filter(is_near));
        assert!(tips.choose(&board, &near).contains(&direction), "{board:?}");
        changed += u32::from(outlook.loss(direction) > Some(0.0));
    }
    assert!(changed > 10);
}

#[test]
fn the_better_move_is_no_mistake_and_breaks_a_tip_only_on_an_exception() {
    let mut exceptions = 0;
    for judgement in
        Judgement::of_each(careless_game(4, RULE, 2, Mover::Player).record, Effort::Instant)
    {
        let broken = judgement.tips.check(&judgement.before.board, judgement.better).broken;
        assert!(judgement.is_no_mistake(judgement.better));
        assert_eq!(broken.is_some(), judgement.is_exception());
        exceptions += u32::from(judgement.is_exception());
    }
    assert!(exceptions > 0);
}
