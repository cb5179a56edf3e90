//! Chooses the mistakes that "Learn from your mistakes" sets as puzzles, and the answer of each.

use curses_2048::rules::Direction;
use curses_2048::solver::{Fault, Judgement};

use super::{Habit, Plan, commits, is_blamed, is_right_answer, right_answers};

const MOST_LESSONS: usize = 5;
/// One mistake often leads to more, on boards that look much the same. So lessons are at least this
/// many moves apart.
const LEAST_GAP: u64 = 5;

#[derive(Clone, Copy)]
pub struct Lesson {
    pub judgement: Judgement,
    /// The right answer that the puzzle shows. There may be others.
    pub answer: Direction,
    /// The player's habit, if this move is an example of it.
    pub habit: Option<Fault>,
}

/// Gives up to five lessons, in the order of the game. Each is a mistake. They are chosen in this
/// order:
///
/// 1. The turning point, and an example of the habit.
/// 2. Boards on which another move would have been wrong too, costliest first.
/// 3. If there is no lesson so far, the costliest mistake.
pub(super) fn choose(
    judgements: &[Judgement],
    turning_point: Option<&Judgement>,
    habit: Option<&Habit>,
    plan: Option<Plan>,
) -> Vec<Lesson> {
    let mistakes = judgements.iter().filter(|judgement| is_blamed(judgement));
    let mut candidates = Vec::from_iter(mistakes.map(|mistake| lesson_on(mistake, habit)));
    candidates.retain(|lesson| lesson.habit.is_some() || !goes_against_advice(lesson, habit, plan));
    candidates.sort_by(|a, b| b.judgement.loss().total_cmp(&a.judgement.loss()));

    let on_move = |wanted: &Judgement| candidates.iter().find(|lesson| lesson.judgement == *wanted);
    let example = habit.and_then(|habit| on_move(&habit.example));
    let example = example.or(candidates.iter().find(|lesson| lesson.habit.is_some()));
    let mut chosen =
        Vec::from_iter(turning_point.and_then(on_move).into_iter().chain(example).copied());
    chosen.dedup_by_key(|lesson| lesson.judgement.move_number());

    let (hard, easy): (Vec<Lesson>, _) =
        candidates.iter().partition(|lesson| has_other_wrong_move(lesson));
    add_until(&mut chosen, MOST_LESSONS, &hard);
    add_until(&mut chosen, 1, &easy);
    chosen.sort_by_key(|lesson| lesson.judgement.move_number());
    chosen
}

/// Its answer is the best move that avoids the player's habit and keeps the corner, if any does.
fn lesson_on(mistake: &Judgement, habit: Option<&Habit>) -> Lesson {
    let fault = habit.map(|habit| habit.fault);
    let faults_of = |&way: &Direction| {
        (
            fault.is_some_and(|fault| commits(fault, mistake, way)),
            commits(Fault::Corner, mistake, way),
        )
    };
    let answer = right_answers(mistake).into_iter().min_by_key(faults_of);
    let answer = answer.unwrap_or(mistake.advice.direction);
    let (board, played) = (&mistake.before.board, mistake.turn.direction);
    let habit = fault.filter(|fault| fault.find(board, played, answer).is_some());
    Lesson { judgement: *mistake, answer, habit }
}

/// On a crowded board, every good move may break the rule of thumb that the summary gives.
fn goes_against_advice(lesson: &Lesson, habit: Option<&Habit>, plan: Option<Plan>) -> bool {
    let mut advised_against = Vec::from_iter(habit.map(|habit| habit.fault));
    // The advice about the edge is of no use without the corner.
    if plan.is_some() || advised_against == [Fault::Edge] {
        advised_against.push(Fault::Corner);
    }
    advised_against.into_iter().any(|fault| commits(fault, &lesson.judgement, lesson.answer))
}

/// Otherwise, any move but the played one solves the puzzle.
fn has_other_wrong_move(lesson: &Lesson) -> bool {
    let puzzle = &lesson.judgement;
    let is_wrong = |way| puzzle.loss_of(way).is_some() && !is_right_answer(puzzle, way);
    Direction::ALL.into_iter().any(|way| way != puzzle.turn.direction && is_wrong(way))
}

/// Adds candidates until `count` are chosen, skipping any that is too near a chosen one.
fn add_until(chosen: &mut Vec<Lesson>, count: usize, candidates: &[Lesson]) {
    for candidate in candidates {
        let number = candidate.judgement.move_number();
        let is_near = |other: &Lesson| other.judgement.move_number().abs_diff(number) < LEAST_GAP;
        if chosen.len() < count && !chosen.iter().any(is_near) {
            chosen.push(*candidate);
        }
    }
}
