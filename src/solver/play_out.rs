//! Survival, found by playing each move out.

use super::heuristic::Heuristic;
use super::search::Model;
use super::{Effort, FULL_VALUE, Survival, evaluate, has_network, highest};
use crate::rules::{Board, Direction, Generator, Seed, SpawnRule, new_number, slide};

/// Play-outs go in batches, until the standard error is small enough or they reach the most.
const BATCH: u32 = 16;
const MOST_PLAY_OUTS: u32 = 9 * BATCH;
const WANTED_ERROR: f32 = 0.025;
/// From a board that a network values this highly, the solver hardly ever loses soon.
const CALM_VALUE: f32 = 0.8 * FULL_VALUE;
/// With this many free cells, a search adds nothing to the heuristic's survival.
const ROOMY: usize = 4;

/// What the solver makes of a board in a play-out.
enum Step {
    Move(Direction),
    /// It would surely last, so the play-out can stop.
    Calm,
    Lost,
}

/// None if the move is blocked.
pub fn survival_by_play_outs(board: &Board, rule: SpawnRule, direction: Direction) -> Option<f32> {
    let after = slide(board, direction)?.board;
    let can_win = !board.has_goal();
    let step = if has_network(board, rule) { step_by_network } else { step_by_heuristic };
    // Every move gets the same seeds, so that luck favours none of them.
    let survives = |number: &u32| {
        play_out(after, rule, can_win, &mut Seed((*number).into()).generator(), step)
    };
    let (mut played, mut survived) = (0, 0);
    loop {
        survived += (played..played + BATCH).filter(survives).count();
        played += BATCH;
        let chance = survived as f32 / played as f32;
        let error = (chance * (1.0 - chance) / played as f32).sqrt();
        if played == MOST_PLAY_OUTS || error < WANTED_ERROR {
            return Some(chance);
        }
    }
}

fn play_out(
    mut after: Board,
    rule: SpawnRule,
    can_win: bool,
    generator: &mut Generator,
    step: fn(&Board, SpawnRule) -> Step,
) -> bool {
    for _ in 0..Survival::MOVES {
        if can_win && after.has_goal() {
            return true;
        }
        new_number(&mut after, rule, generator);
        match step(&after, rule) {
            Step::Move(way) => after = slide(&after, way).expect("the choice is legal").board,
            Step::Calm => return true,
            Step::Lost => return false,
        }
    }
    true
}

fn step_by_network(board: &Board, rule: SpawnRule) -> Step {
    match evaluate(board, rule, Effort::Instant).best() {
        Some((_, value)) if value >= CALM_VALUE => Step::Calm,
        Some((direction, _)) => Step::Move(direction),
        None => Step::Lost,
    }
}

fn step_by_heuristic(board: &Board, rule: SpawnRule) -> Step {
    // Small tiles count as room, since they soon merge.
    let free = board.free_count();
    let small = board.tiles().flatten().filter(|tile| tile.value() <= 32).count();
    if free >= 10 || (free >= 4 && free + small >= 14) {
        return Step::Calm;
    }
    let best = if free >= ROOMY {
        highest(|way| Some(Heuristic.guess(&slide(board, way)?.board)))
    } else {
        evaluate(board, rule, Effort::Instant).best()
    };
    best.map_or(Step::Lost, |(direction, _)| Step::Move(direction))
}
