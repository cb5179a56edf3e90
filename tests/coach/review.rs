//! Accuracy, the moments and the puzzles, in games that are put together from single moves.

use curses_2048::coach::{CornerLossCause, Judgement, Review};
use curses_2048::rules::Direction::{self, Down, Left, Right, Up};
use curses_2048::rules::{Mover, RandomSource};
use curses_2048::solver::Effort;

use crate::{RULE, careless_game, game_on};

/// A board, and the move that is played on it.
type Move = (&'static str, Direction);

const HEALTHY: &str = "2 0 0 2 / 0 0 4 4 / 0 4 32 8 / 512 256 128 16";
const GOOD: Move = (HEALTHY, Down);
const LEAVES_CORNER: Move = (HEALTHY, Up);
const TIGHT: &str = "8 2 4 4 / 4 32 4 0 / 8 256 128 16 / 512 4 2 16";
/// The solver merges the 16s here, and the player does not.
const MISSES_MERGE: Move = (TIGHT, Left);
/// Only down and right are legal, and any new tile after down locks the board.
const LOCKS: Move = ("8 64 128 16 / 64 128 256 32 / 4 32 16 128 / 32 16 8 0", Down);
/// No simple fact tells this mistake from the better move.
const UNEXPLAINED: Move = ("2 4 2 0 / 8 32 8 0 / 32 128 8 2 / 128 256 512 64", Down);

/// Judges each move by itself, and repeats it so many times. The moves are numbered from 1.
fn judged(moves: &[(Move, usize)]) -> Vec<Judgement> {
    let mut judgements = Vec::new();
    for &((board, direction), times) in moves {
        let mut game = game_on(board.parse().unwrap(), RULE, 1);
        game.play(direction, Mover::Player, RandomSource::Seeded).unwrap();
        let mut judgement = Judgement::of_each(game.record, Effort::Normal).next().unwrap();
        for _ in 0..times {
            judgement.move_number = judgements.len() as u64 + 1;
            judgements.push(judgement);
        }
    }
    judgements
}

/// The review of these moves, as if they had ended on a locked board.
fn review_of(judgements: &[Judgement]) -> Review {
    let end = *careless_game(4, RULE, 1, Mover::Player).board();
    Review::of(&game_on(end, RULE, 1), judgements)
}

fn puzzles_of(judgements: &[Judgement]) -> Vec<u64> {
    review_of(judgements).puzzles.iter().map(|puzzle| puzzle.move_number).collect()
}

#[test]
fn accuracy_needs_something_at_stake() {
    let accuracy = |moves| review_of(&judged(&[moves])).sums.accuracy().map(f32::round);
    assert_eq!(accuracy((LEAVES_CORNER, 1)), None);
    assert_eq!(accuracy((LEAVES_CORNER, 20)), Some(0.0));
    assert!(accuracy((GOOD, 20)) > Some(85.0));
}

fn spans(review: &Review) -> Vec<(u64, u64)> {
    review.moments.iter().map(|moment| (moment.first, moment.last)).collect()
}

#[test]
fn mistakes_within_four_moves_of_each_other_are_one_moment() {
    let mistake = (MISSES_MERGE, 1);
    let review = review_of(&judged(&[mistake, (GOOD, 3), mistake, (GOOD, 4), mistake]));
    assert_eq!(spans(&review), [(1, 5), (10, 10)]);
}

#[test]
fn a_moment_is_shown_by_its_costliest_move() {
    let judgements = judged(&[(UNEXPLAINED, 1), (MISSES_MERGE, 1), (UNEXPLAINED, 1), (GOOD, 1)]);
    let moment = &review_of(&judgements).moments[0];
    assert_eq!((moment.first, moment.last), (1, 3));
    assert!(judgements.iter().all(|judgement| judgement.cost() <= moment.shown.cost()));
}

#[test]
fn a_breach_that_did_harm_is_a_moment_though_it_is_no_mistake() {
    let slides_out = ("0 0 0 0 / 0 0 2 0 / 4 8 4 0 / 128 64 32 0", Right);
    let stays_out = ("0 0 0 0 / 0 0 0 0 / 0 4 0 0 / 2 128 64 32", Left);
    let review = review_of(&judged(&[(slides_out, 1), (stays_out, 20)]));
    assert_eq!((spans(&review), review.moments[0].shown.grade), (vec![(1, 1)], None));
    assert_eq!(spans(&review_of(&judged(&[(slides_out, 1), (GOOD, 20)]))), []);
}

#[test]
fn the_game_is_lost_from_the_start_of_the_first_moment_after_which_outlook_never_came_back() {
    let lost_from =
        |moves: &[_]| review_of(&judged(moves)).losing_moment.map(|moment| moment.first);
    let recovered = [(LEAVES_CORNER, 1), (GOOD, 9)];
    let collapse = [(LEAVES_CORNER, 1), (MISSES_MERGE, 5), (LOCKS, 1)];
    assert_eq!(lost_from(&recovered), None);
    assert_eq!(lost_from(&[&recovered[..], &collapse].concat()), Some(11));
}

#[test]
fn outlook_has_come_back_once_it_is_within_a_slip() {
    let lower = ("2 4 2 8 / 0 2 4 16 / 2 4 32 8 / 512 256 128 16", Down);
    let judgements = judged(&[(LEAVES_CORNER, 1), (lower, 1)]);
    let gap = judgements[0].advice.best_outlook() - judgements[1].advice.best_outlook();
    assert!((1.0..5.0).contains(&gap) && review_of(&judgements).losing_moment.is_none(), "{gap}");
}

#[test]
fn each_puzzle_is_from_another_moment_and_the_worst_move_is_always_one() {
    assert_eq!(puzzles_of(&judged(&[(GOOD, 40)])), [0; 0]);
    assert_eq!(puzzles_of(&judged(&[(UNEXPLAINED, 1)])), [1]);
    assert_eq!(puzzles_of(&judged(&[(MISSES_MERGE, 30), (LOCKS, 1)])), [1, 31]);
    let moments = [[(MISSES_MERGE, 2), (GOOD, 8)].repeat(7), vec![(LOCKS, 1)]].concat();
    assert_eq!(puzzles_of(&judged(&moments)), [1, 11, 21, 31, 71]);
}

#[test]
fn the_loss_of_the_corner_is_a_moment_with_its_cause_if_ten_moves_followed() {
    let elsewhere = ("0 0 0 0 / 0 0 0 0 / 0 4 0 0 / 2 512 64 32", Left);
    for (losing_move, cause) in [
        (LEAVES_CORNER, CornerLossCause::Slid),
        (("0 0 0 0 / 0 0 0 0 / 4 2 8 2 / 512 128 32 4", Up), CornerLossCause::Forced),
        (("0 0 0 0 / 0 0 0 0 / 0 256 0 0 / 256 256 8 2", Down), CornerLossCause::Outgrown),
    ] {
        let game = game_on(elsewhere.0.parse().unwrap(), RULE, 1);
        let review =
            |moves| Review::of(&game, &judged(&[(GOOD, 2), (losing_move, 1), (elsewhere, moves)]));
        assert_eq!(review(9).corner_loss, None);
        let review = review(10);
        let loss = review.corner_loss.unwrap();
        assert_eq!((loss.move_number, loss.tile.value(), loss.cause), (3, 512, cause));
        assert_eq!(review.moment_at(3).unwrap().corner_loss, Some(loss));
        let marks = review.moment_at(3).unwrap().marks();
        let after = curses_2048::rules::slide(&losing_move.0.parse().unwrap(), losing_move.1)
            .unwrap()
            .board;
        assert!(matches!(marks.after_played[..], [cell] if after.get(cell) == Some(loss.tile)));
        assert_eq!(review.next_tip.is_some(), cause == CornerLossCause::Slid);
    }
}
