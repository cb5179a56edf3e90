//! The choice of habit, turning point and lessons, in games that are put together from single moves.

use curses_2048::rules::Direction::{self, Down, Left, Right, Up};
use curses_2048::rules::{
    Game, GameId, Mover, Position, RandomSource, Record, Score, Seed, SpawnRule,
};
use curses_2048::solver::{Effort, Fault, Judgement};

use super::{Plan, Totals, habit, is_right_answer, lessons, plan, turning_point};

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

/// Only up is no mistake.
const HAS_TWO_WRONG_MOVES: Move = ("2 16 0 2 / 4 32 8 8 / 256 128 32 4 / 32 8 128 16", Left);
/// Left and up keep the corner, and are no mistakes. The solver would leave it, by moving right.
const SOLVER_LEAVES_CORNER: Move = ("8 0 0 4 / 16 0 0 0 / 2 8 0 0 / 128 16 4 4", Down);
/// Only left is no mistake, and it pulls the largest tile out of its corner.
const MUST_LEAVE_CORNER: Move = ("8 4 8 4 / 16 2 16 8 / 2 32 8 2 / 0 0 2 64", Down);
/// Right opens the 64's edge, and up would pull the 64 out of its corner. Neither loses much.
const SMALL_FAULT: Move = ("0 0 2 2 / 0 2 8 0 / 0 4 16 0 / 2 2 4 64", Right);
const OFF_CORNER: Move = ("0 0 2 0 / 0 64 4 0 / 0 8 16 0 / 0 0 0 0", Up);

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
    let lessons = lessons::choose(judgements, turning_point.as_ref(), habit.as_ref(), None);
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
fn only_the_players_mistakes_are_lessons() {
    assert_eq!(lessons_of(&judged(&[(SMALL_FAULT, 30), (GOOD, 10), (LOCKS, 1)])), [41]);
    assert_eq!(lessons_of(&judged(&[(GOOD, 40)])), [0; 0]);
    let mut automatic = judged(&[(LEAVES_CORNER, 40)]);
    for judgement in &mut automatic {
        judgement.turn.mover = Mover::Idle;
    }
    assert_eq!(lessons_of(&automatic), [0; 0]);
}

#[test]
fn a_long_run_of_mistakes_gives_five_lessons_that_are_well_apart() {
    // The last move is the turning point.
    assert_eq!(lessons_of(&judged(&[(HAS_TWO_WRONG_MOVES, 80)])), [1, 6, 11, 16, 80]);
}

#[test]
fn a_board_with_one_wrong_move_is_a_lesson_only_if_better_ones_are_lacking() {
    let lessons = |moves: &[_]| {
        let chosen = lessons::choose(&judged(moves), None, None, None);
        Vec::from_iter(chosen.iter().map(|lesson| lesson.judgement.move_number()))
    };
    assert_eq!(lessons(&[(LOCKS, 20), (HAS_TWO_WRONG_MOVES, 1)]), [21]);
    assert_eq!(lessons(&[(LEAVES_CORNER, 20), (LOCKS, 20)]), [21]);
}

#[test]
fn the_habits_example_is_a_lesson_even_just_after_the_turning_point() {
    let judgements = judged(&[(LOCKS, 1), (LEAVES_CORNER, 5)]);
    let habit = habit::find(&judgements, Totals::of(&judgements).accuracy());
    let lessons = lessons::choose(&judgements, Some(&judgements[0]), habit.as_ref(), None);
    let habits = Vec::from_iter(lessons.iter().map(|it| (it.judgement.move_number(), it.habit)));
    assert_eq!(habits, [(1, None), (2, Some(Fault::Corner))]);
}

#[test]
fn the_answer_on_show_keeps_the_corner_if_a_right_one_does() {
    let judgements = judged(&[(SOLVER_LEAVES_CORNER, 1)]);
    let lessons = lessons::choose(&judgements, None, None, None);
    assert_eq!(judgements[0].advice.direction, Right);
    assert!([Up, Left].contains(&lessons[0].answer));
}

#[test]
fn a_puzzle_whose_every_answer_goes_against_the_advice_is_left_out() {
    let judgements = judged(&[(MUST_LEAVE_CORNER, 1)]);
    let count = |plan| lessons::choose(&judgements, None, None, plan).len();
    assert_eq!((count(None), count(Some(Plan { corner_share: 0.2 }))), (1, 0));
}

#[test]
fn an_answer_is_right_exactly_when_it_would_be_no_mistake() {
    for board in [HEALTHY, TIGHT, HAS_TWO_WRONG_MOVES.0, SMALL_FAULT.0] {
        let puzzle = judged(&[((board, Right), 1)])[0];
        for answer in Direction::ALL {
            let is_legal = puzzle.loss_of(answer).is_some();
            let is_no_mistake = is_legal && judged(&[((board, answer), 1)])[0].grade().is_none();
            assert_eq!(is_right_answer(&puzzle, answer), is_no_mistake, "{board} {answer}");
        }
    }
}

#[test]
fn a_player_without_a_corner_or_with_a_low_accuracy_is_told_the_plan() {
    let share = |off_corner, cornered, accuracy| {
        let judgements = judged(&[(OFF_CORNER, off_corner), (GOOD, cornered)]);
        plan::find(&judgements, Some(accuracy), None).map(|plan| plan.corner_share)
    };
    assert_eq!(share(30, 10, 70.0), Some(0.25));
    assert_eq!(share(10, 30, 40.0), Some(0.75));
    assert_eq!(share(10, 30, 70.0), None);
    assert_eq!(share(30, 10, 90.0), None, "an expert needs no corner");
    assert_eq!(share(5, 1, 0.0), None, "six moves say too little");
}
