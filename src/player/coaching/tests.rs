//! The choice of habit, turning point and lessons, in games that are put together from single moves.

use curses_2048::rules::Direction::{self, Down, Left, Right, Up};
use curses_2048::rules::{
    Game, GameId, Mover, Position, RandomSource, Record, Score, Seed, SpawnRule,
};
use curses_2048::solver::{Effort, Fault, Judgement};

use super::{Totals, habit, is_right_answer, lessons, turning_point};

/// A board, and the move that is played on it.
type Move = (&'static str, Direction);

const HEALTHY: &str = "2 0 0 2 / 0 0 4 4 / 0 4 32 8 / 512 256 128 16";
const GOOD: Move = (HEALTHY, Down);
const LEAVES_CORNER: Move = (HEALTHY, Up);
const TIGHT: &str = "8 2 4 4 / 4 32 4 0 / 8 256 128 16 / 512 4 2 16";
/// The solver merges the 16s here, and the player does not.
const MISSES_MERGE: Move = (TIGHT, Left);
const GOOD_WHEN_TIGHT: Move = (TIGHT, Down);
/// Only down and right are legal, and any new tile after down locks the board.
const LOCKS: Move = ("8 64 128 16 / 64 128 256 32 / 4 32 16 128 / 32 16 8 0", Down);

/// Judges each move by itself, and repeats it so many times. The moves are numbered from 1.
fn judged(moves: &[(Move, usize)]) -> Vec<Judgement> {
    let mut judgements = Vec::new();
    for &((board, direction), times) in moves {
        let start = Position { board: board.parse().unwrap(), score: Score(0), moves: 0 };
        let mut game = Game::new(GameId(1), Seed(1), Record::new(start, SpawnRule::Coursework));
        game.play(direction, Mover::Player, RandomSource::Seeded).unwrap();
        let mut judgement = Judgement::of_each(game.record, Effort::Normal).next().unwrap();
        for _ in 0..times {
            judgement.before.moves = judgements.len() as u64;
            judgements.push(judgement);
        }
    }
    judgements
}

fn habit_of(judgements: &[Judgement]) -> Option<(Fault, usize)> {
    let habit = habit::find(judgements, Totals::of(judgements).accuracy())?;
    Some((habit.fault, habit.count))
}

/// The same moves, with the player's and the solver's choices exchanged.
fn exchanged(mut judgements: Vec<Judgement>) -> Vec<Judgement> {
    for judgement in &mut judgements {
        std::mem::swap(&mut judgement.turn.direction, &mut judgement.advice.direction);
    }
    judgements
}

/// The move numbers of the lessons of a lost game.
fn lessons_of(judgements: &[Judgement]) -> Vec<u64> {
    let habit = habit::find(judgements, Totals::of(judgements).accuracy());
    let turning_point = turning_point::find(judgements);
    let lessons = lessons::choose(judgements, turning_point.as_ref(), habit.as_ref());
    lessons.iter().map(|lesson| lesson.judgement.move_number()).collect()
}

#[test]
fn accuracy_needs_something_at_stake() {
    let accuracy = |moves| Totals::of(&judged(&[moves])).accuracy().map(f32::round);
    assert_eq!(accuracy((LEAVES_CORNER, 1)), None);
    assert_eq!(accuracy((LEAVES_CORNER, 20)), Some(0.0));
    assert!(accuracy((GOOD, 20)) > Some(85.0));
}

#[test]
fn the_habit_is_the_fault_that_lost_most_in_three_moves_or_more() {
    let habit =
        |corners, merges| habit_of(&judged(&[(LEAVES_CORNER, corners), (MISSES_MERGE, merges)]));
    assert_eq!(habit(5, 6), Some((Fault::Corner, 5)));
    assert_eq!(habit(3, 20), Some((Fault::Merges, 20)));
    assert_eq!(habit(2, 6), Some((Fault::Merges, 6)));
    assert_eq!(habit_of(&judged(&[(LEAVES_CORNER, 2), (LOCKS, 5)])), None);
}

#[test]
fn a_fault_that_the_solver_commits_as_often_is_no_habit_unless_it_is_the_corner() {
    let habit = |fault, solvers| {
        habit_of(&[judged(&[(fault, 10)]), exchanged(judged(&[(fault, solvers)]))].concat())
    };
    assert_eq!(habit(MISSES_MERGE, 9), Some((Fault::Merges, 10)));
    assert_eq!(habit(MISSES_MERGE, 10), None);
    assert_eq!(habit(LEAVES_CORNER, 20), Some((Fault::Corner, 10)));
}

#[test]
fn accurate_play_and_automatic_moves_have_no_habit() {
    assert_eq!(habit_of(&judged(&[(LEAVES_CORNER, 3), (GOOD, 1000)])), None);
    let mut automatic = judged(&[(LEAVES_CORNER, 10), (LOCKS, 5)]);
    for judgement in &mut automatic[..10] {
        judgement.turn.mover = Mover::Idle;
    }
    assert_eq!(habit_of(&automatic), None);
}

#[test]
fn the_turning_point_is_the_first_mistake_from_which_outlook_never_came_back() {
    let turning_point =
        |moves: &[_]| turning_point::find(&judged(moves)).map(|it| it.move_number());
    let recovered = [(LEAVES_CORNER, 1), (GOOD, 9)];
    let collapse = [(LEAVES_CORNER, 1), (MISSES_MERGE, 5), (LOCKS, 1)];
    assert_eq!(turning_point(&recovered), None);
    assert_eq!(turning_point(&[&recovered[..], &collapse].concat()), Some(11));
}

#[test]
fn lessons_are_the_turning_point_and_the_first_mistake_of_each_run() {
    let run = [(MISSES_MERGE, 1), (LEAVES_CORNER, 1), (GOOD, 18)];
    let collapse = [(LEAVES_CORNER, 1), (GOOD_WHEN_TIGHT, 4), (LOCKS, 1)];
    let mut judgements = judged(&[&run[..], &run, &collapse].concat());
    let turning_point = turning_point::find(&judgements);
    let chosen = lessons::choose(&judgements, turning_point.as_ref(), None);
    assert_eq!(Vec::from_iter(chosen.iter().map(|it| it.judgement.move_number())), [1, 21, 41]);

    for judgement in &mut judgements {
        judgement.turn.mover = Mover::Idle;
    }
    assert_eq!(lessons_of(&judgements), [0; 0]);
}

#[test]
fn a_long_run_is_split_into_at_most_five_lessons() {
    let lessons = lessons_of(&judged(&[(LEAVES_CORNER, 1), (MISSES_MERGE, 80), (LOCKS, 1)]));
    assert!(lessons.len() == 5 && lessons[0] == 1, "{lessons:?}");
    assert!(
        lessons[4] > 30 && lessons.windows(2).all(|pair| pair[1] >= pair[0] + 3),
        "{lessons:?}"
    );
}

#[test]
fn a_board_with_two_legal_moves_is_a_lesson_only_if_better_ones_are_lacking() {
    let stretch = [(LOCKS, 1), (GOOD, 19), (LEAVES_CORNER, 1), (GOOD, 19)];
    assert_eq!(lessons_of(&judged(&stretch.repeat(3))), [21, 61, 101]);
    assert_eq!(lessons_of(&judged(&stretch)), [1, 21]);
}

#[test]
fn the_habit_gets_a_lesson_even_if_other_mistakes_cost_more() {
    let mut moves = [(LEAVES_CORNER, 1), (GOOD, 19)].repeat(6);
    moves.push((MISSES_MERGE, 40));
    let judgements = judged(&moves);
    let habit = habit::find(&judgements, Totals::of(&judgements).accuracy());
    let lessons = lessons::choose(&judgements, None, habit.as_ref());
    let habits = Vec::from_iter(lessons.iter().map(|lesson| lesson.habit));
    assert_eq!(habits, [None, None, None, None, Some(Fault::Merges)]);
}

#[test]
fn a_game_that_is_lost_in_one_move_still_has_three_earlier_lessons() {
    let judgements = judged(&[(MISSES_MERGE, 9), (GOOD, 10), (LOCKS, 1)]);
    assert_eq!(lessons_of(&judgements), [1, 4, 7, 20]);
}

#[test]
fn any_good_answer_is_right() {
    let puzzle = judged(&[(LEAVES_CORNER, 1)])[0];
    let answers = [Up, Left, Down, Right].map(|answer| is_right_answer(&puzzle, answer));
    assert_eq!(answers, [false, true, true, true]);
}

#[test]
fn an_answer_to_a_puzzle_about_a_small_fault_must_not_have_a_fault() {
    // Right opens the 64's edge, and up pulls the 64 out of its corner. Neither loses much outlook.
    let puzzle = judged(&[(("0 0 2 2 / 0 2 8 0 / 0 4 16 0 / 2 2 4 64", Right), 1)])[0];
    let answers = [Up, Down, Right].map(|answer| is_right_answer(&puzzle, answer));
    assert_eq!(answers, [false, true, false]);
}
