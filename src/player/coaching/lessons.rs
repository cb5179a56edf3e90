//! Chooses the moves that "Learn from your mistakes" sets as puzzles, and checks the answers.

use curses_2048::rules::Direction;
use curses_2048::solver::{Fault, Grade, Judgement};

use super::habit::is_example;
use super::{Habit, NEARLY_EQUAL, could_be_better, is_blamed};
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

/// Gives up to five lessons, in the order of the game. They are chosen in this order:
///
/// 1. The turning point.
/// 2. The best example of the habit.
/// 3. The first clear mistake of each run, costliest first.
/// 4. If there are fewer than three so far: other clear losses of outlook, then any blamed move,
///    and then smaller examples of the habit.
pub(super) fn choose(
    judgements: &[Judgement],
    turning_point: Option<&Judgement>,
    habit: Option<&Habit>,
) -> Vec<Lesson> {
    let habit_in = |judgement: &Judgement| {
        habit.map(|habit| habit.fault).filter(|&fault| is_example(fault, judgement))
    };
    let hopeless = if turning_point.is_some() { HOPELESS_MOVES } else { 0 };
    let in_time = &judgements[..judgements.len().saturating_sub(hopeless)];
    let costliest = |is_wanted: &dyn Fn(&Judgement) -> bool| {
        costliest_first(in_time.iter().filter(|judgement| is_wanted(judgement)).collect())
    };
    let examples = costliest(&|judgement| is_clear(judgement) && habit_in(judgement).is_some());
    let clear = costliest(&|judgement| is_clear(judgement) && judgement.loss() >= NEARLY_EQUAL);

    let mut chosen = Vec::from_iter(turning_point);
    let one_more = chosen.len() + 1;
    add_until(&mut chosen, one_more, &examples);
    add_until(&mut chosen, MOST_LESSONS, &costliest_first(first_clear_mistakes(in_time)));
    // A turning point in the last moves comes too late to count towards the fewest lessons.
    let is_late = turning_point.is_some_and(|turn| !in_time.contains(turn));
    for more in [clear, costliest(&is_blamed), examples] {
        add_until(&mut chosen, FEWEST_LESSONS + usize::from(is_late), &more);
    }

    chosen.sort_by_key(|judgement| judgement.move_number());
    chosen.into_iter().map(|&judgement| Lesson { judgement, habit: habit_in(&judgement) }).collect()
}

fn costliest_first(mut moves: Vec<&Judgement>) -> Vec<&Judgement> {
    moves.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    moves
}

/// Whether a move makes a good puzzle. The player must have had a real choice, and a reason must
/// explain the answer. The answer must not go against the advice to keep the corner.
fn is_clear(judgement: &Judgement) -> bool {
    if is_automatic(&judgement.turn) || !could_be_better(judgement) || judgement.reason.is_none() {
        return false;
    }
    let (played, advised) = (judgement.turn.direction, judgement.advice.direction);
    let legal = Direction::ALL.into_iter().filter(|&way| judgement.loss_of(way).is_some());
    legal.count() >= FEWEST_CHOICES
        && Fault::Corner.find(&judgement.before.board, advised, played).is_none()
}

/// Takes moves in the order of the game, and gives the first clear, blamed move of each run.
fn first_clear_mistakes(moves: &[Judgement]) -> Vec<&Judgement> {
    let mut firsts: Vec<&Judgement> = Vec::new();
    for judgement in moves {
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
/// as much outlook as the played move.
pub fn is_right_answer(puzzle: &Judgement, answer: Direction) -> bool {
    let (board, advised) = (&puzzle.before.board, puzzle.advice.direction);
    let is_small = |loss| Grade::of(loss).is_none() && loss < puzzle.loss() / 2.0;
    let has_fault = Fault::ALL.iter().any(|fault| fault.find(board, answer, advised).is_some());
    // If little outlook was lost, the puzzle is about a fault, so an answer must have none.
    let misses_the_point = has_fault && !is_blamed(puzzle);
    answer == advised || (puzzle.loss_of(answer).is_some_and(is_small) && !misses_the_point)
}
