//! Chooses the mistakes that are set as puzzles.

use crate::coach::Judgement;
use crate::rules::Direction;

const MOST_PUZZLES: usize = 5;
/// One mistake often leads to more, on boards that look much the same. So puzzles are at least this
/// many moves apart.
const LEAST_GAP: u64 = 5;

/// Gives up to five puzzles, in the order of the game. Each is a mistake that has a reason. They are
/// chosen in this order:
///
/// 1. The key moves, which the summary speaks of.
/// 2. Boards on which another move would have been wrong too, costliest first.
/// 3. If there is no puzzle so far, the costliest mistake.
pub(super) fn choose(judgements: &[Judgement], key_moves: &[Judgement]) -> Vec<Judgement> {
    let is_fit =
        |it: &Judgement| it.is_mistake() && it.advice.reason_against(it.turn.direction).is_some();
    let mut chosen = Vec::from_iter(key_moves.iter().copied().filter(is_fit));
    chosen.dedup();

    let mut candidates = Vec::from_iter(judgements.iter().copied().filter(is_fit));
    candidates.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    let (hard, easy): (Vec<Judgement>, _) = candidates.into_iter().partition(has_other_wrong_move);
    add_until(&mut chosen, MOST_PUZZLES, &hard);
    add_until(&mut chosen, 1, &easy);
    chosen.sort_by_key(|it| it.move_number);
    chosen
}

/// Otherwise, any move but the played one solves the puzzle.
fn has_other_wrong_move(puzzle: &Judgement) -> bool {
    let is_wrong = |way| puzzle.advice.is_wrong(way);
    Direction::ALL.into_iter().any(|way| way != puzzle.turn.direction && is_wrong(way))
}

/// Adds candidates until `count` are chosen, skipping any that is too near a chosen one.
fn add_until(chosen: &mut Vec<Judgement>, count: usize, candidates: &[Judgement]) {
    for candidate in candidates {
        let is_near =
            |other: &Judgement| other.move_number.abs_diff(candidate.move_number) < LEAST_GAP;
        if chosen.len() < count && !chosen.iter().any(is_near) {
            chosen.push(*candidate);
        }
    }
}
