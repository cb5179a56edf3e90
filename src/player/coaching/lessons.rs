//! Chooses the moves that "Learn from your mistakes" sets as puzzles, and checks the answers.

use curses_2048::rules::Direction;
use curses_2048::solver::{Fault, Grade, Judgement};

use super::habit::is_example;
use super::{Habit, NEARLY_EQUAL, is_blamed};
use crate::player::history::is_automatic;

const MOST_LESSONS: usize = 5;
/// If a game has fewer clear mistakes than this, smaller ones make up the number.
const FEWEST_LESSONS: usize = 3;
/// One mistake often leads to more. Those within this many moves of the first are one run.
const RUN_LENGTH: u64 = 10;
/// Lessons are at least this many moves apart, because nearer boards look almost the same.
const LEAST_GAP: u64 = 3;
/// In this many last moves of a lost game, it is usually too late for a better move to help.
const HOPELESS_MOVES: usize = 3;
/// A board with fewer legal moves than this offers too little choice for a good puzzle.
const FEWEST_CHOICES: usize = 3;

pub struct Lesson {
    pub judgement: Judgement,
    /// The player's habit, if this move is an example of it.
    pub habit: Option<Fault>,
}

/// Gives up to five lessons, in the order of the game. They are taken in this order:
///
/// 1. The turning point.
/// 2. The best example of the habit.
/// 3. The first clear mistake of each run, costliest first.
/// 4. More examples of the habit.
/// 5. If there are still fewer than three, other moves that lost outlook.
pub(super) fn choose(
    judgements: &[Judgement],
    turning_point: Option<&Judgement>,
    habit: Option<&Habit>,
) -> Vec<Lesson> {
    let hopeless = if turning_point.is_some() { HOPELESS_MOVES } else { 0 };
    let mut losses = Vec::new();
    for judgement in &judgements[..judgements.len().saturating_sub(hopeless)] {
        if !is_automatic(&judgement.turn) && judgement.loss() >= NEARLY_EQUAL {
            losses.push(judgement);
        }
    }
    let mut first_mistakes = first_clear_mistakes(&losses);
    first_mistakes.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    losses.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    let habit_in = |judgement: &Judgement| {
        habit.map(|habit| habit.fault).filter(|&fault| is_example(fault, judgement))
    };
    let (clear, unclear): (Vec<&Judgement>, Vec<&Judgement>) =
        losses.into_iter().partition(|judgement| is_clear(judgement));
    let mut examples = clear.clone();
    examples.retain(|judgement| habit_in(judgement).is_some());

    let mut chosen = Vec::from_iter(turning_point);
    let one_more = chosen.len() + 1;
    add_until(&mut chosen, one_more, &examples);
    add_until(&mut chosen, MOST_LESSONS, &first_mistakes);
    add_until(&mut chosen, MOST_LESSONS, &examples);
    add_until(&mut chosen, FEWEST_LESSONS, &clear);
    // Without a reason to show, only a blamed move is worth a puzzle.
    let unclear = Vec::from_iter(unclear.into_iter().filter(|judgement| is_blamed(judgement)));
    add_until(&mut chosen, FEWEST_LESSONS, &unclear);

    chosen.sort_by_key(|judgement| judgement.move_number());
    chosen.into_iter().map(|&judgement| Lesson { judgement, habit: habit_in(&judgement) }).collect()
}

/// Whether a move makes a good puzzle: there was a real choice, and a reason explains the answer.
fn is_clear(judgement: &Judgement) -> bool {
    let legal = Direction::ALL.into_iter().filter(|&way| judgement.loss_of(way).is_some());
    legal.count() >= FEWEST_CHOICES && judgement.reason.is_some()
}

/// Takes moves in the order of the game, and gives the first clear, blamed move of each run.
fn first_clear_mistakes<'a>(moves: &[&'a Judgement]) -> Vec<&'a Judgement> {
    let mut firsts: Vec<&Judgement> = Vec::new();
    for &judgement in moves {
        let starts_run = firsts
            .last()
            .is_none_or(|first| judgement.move_number() - first.move_number() > RUN_LENGTH);
        if starts_run && is_blamed(judgement) && is_clear(judgement) {
            firsts.push(judgement);
        }
    }
    firsts
}

/// Adds candidates until `count` moves are chosen, skipping any that is too near a chosen one.
fn add_until<'a>(chosen: &mut Vec<&'a Judgement>, count: usize, candidates: &[&'a Judgement]) {
    for &candidate in candidates {
        let is_near =
            |other: &&Judgement| other.move_number().abs_diff(candidate.move_number()) < LEAST_GAP;
        if chosen.len() < count && !chosen.iter().any(is_near) {
            chosen.push(candidate);
        }
    }
}

/// The advised move is right. So is any other that would not be blamed, if it loses less than half
/// as much outlook as the move that was played.
pub fn is_right_answer(puzzle: &Judgement, answer: Direction) -> bool {
    let is_small = |loss| Grade::of(loss).is_none() && loss < puzzle.loss() / 2.0;
    answer == puzzle.advice.direction || puzzle.loss_of(answer).is_some_and(is_small)
}
