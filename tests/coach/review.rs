//! Accuracy, the turning point and the puzzles, in games that are put together from single moves.

use curses_2048::coach::{Judgement, Review};
use curses_2048::rules::Direction::{self, Down, Left, Up};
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
    review_of(judgements).puzzles.iter().map(|it| it.move_number).collect()
}

#[test]
fn accuracy_needs_something_at_stake() {
    let accuracy = |moves| review_of(&judged(&[moves])).sums.accuracy().map(f32::round);
    assert_eq!(accuracy((LEAVES_CORNER, 1)), None);
    assert_eq!(accuracy((LEAVES_CORNER, 20)), Some(0.0));
    assert!(accuracy((GOOD, 20)) > Some(85.0));
}

#[test]
fn the_turning_point_is_the_first_mistake_from_which_outlook_never_came_back() {
    let turning_point =
        |moves: &[_]| review_of(&judged(moves)).turning_point.map(|it| it.move_number);
    let recovered = [(LEAVES_CORNER, 1), (GOOD, 9)];
    let collapse = [(LEAVES_CORNER, 1), (MISSES_MERGE, 5), (LOCKS, 1)];
    assert_eq!(turning_point(&recovered), None);
    assert_eq!(turning_point(&[&recovered[..], &collapse].concat()), Some(11));
}

#[test]
fn only_the_players_mistakes_are_puzzles() {
    assert_eq!(puzzles_of(&judged(&[(GOOD, 40), (LOCKS, 1)])), [41]);
    assert_eq!(puzzles_of(&judged(&[(GOOD, 40)])), [0; 0]);
}

#[test]
fn a_long_run_of_mistakes_gives_five_puzzles_that_are_well_apart() {
    let puzzles = puzzles_of(&judged(&[(MISSES_MERGE, 80)]));
    assert!(puzzles.len() == 5 && puzzles.is_sorted_by(|a, b| a + 5 <= *b), "{puzzles:?}");
}

#[test]
fn outlook_has_come_back_once_it_is_within_a_slip() {
    let lower = ("2 4 2 8 / 0 2 4 16 / 2 4 32 8 / 512 256 128 16", Down);
    let judgements = judged(&[(LEAVES_CORNER, 1), (lower, 1)]);
    let gap = judgements[0].advice.best_outlook() - judgements[1].advice.best_outlook();
    assert!((1.0..5.0).contains(&gap) && review_of(&judgements).turning_point.is_none(), "{gap}");
}
