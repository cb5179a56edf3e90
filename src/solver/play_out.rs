//! Survival on the boards that no network knows, found by playing each move out.

use super::heuristic::Heuristic;
use super::search::Model;
use super::{Chooser, Effort, Strategy, Survival, highest};
use crate::rules::{Board, Direction, Generator, Seed, SpawnRule, Ties, new_number, slide};

/// If a player who never looks ahead survives this often, the solver surely does.
const SCREENING_PLAY_OUTS: u32 = 24;
/// Play-outs go in batches, until the standard error is small enough or they reach the most.
const BATCH: u32 = 40;
const MOST_PLAY_OUTS: u32 = 400;
const WANTED_ERROR: f32 = 0.015;
/// With this many free cells, a search adds nothing to survival.
const ROOMY: usize = 4;

/// None if the move is blocked.
pub fn survival_by_play_outs(board: &Board, rule: SpawnRule, direction: Direction) -> Option<f32> {
    let after = slide(board, direction)?.board;
    let can_win = !board.has_goal();
    // Every move gets the same seeds, so that luck favours none of them.
    let survives = |number: u32, choose: &dyn Fn(&Board) -> Option<Direction>| {
        play_out(after, rule, can_win, &mut Seed(number.into()).generator(), choose)
    };

    let at_first_sight = |board: &Board| {
        let (best, _) = highest(|way| Some(Heuristic.guess(&slide(board, way)?.board)))?;
        Some(best)
    };
    if (0..SCREENING_PLAY_OUTS).all(|number| survives(number, &at_first_sight)) {
        return Some(1.0);
    }

    let chooser = Chooser::new(Strategy::Solver, Ties::First, Effort::Instant);
    let solver = |board: &Board| {
        if board.free_count() >= ROOMY {
            at_first_sight(board)
        } else {
            chooser.choose(board, rule, Seed(0))
        }
    };
    let (mut played, mut survived) = (0, 0);
    loop {
        survived += (played..played + BATCH).filter(|&number| survives(number, &solver)).count();
        played += BATCH;
        let chance = survived as f32 / played as f32;
        if played == MOST_PLAY_OUTS
            || (chance * (1.0 - chance) / played as f32).sqrt() < WANTED_ERROR
        {
            return Some(chance);
        }
    }
}

fn play_out(
    mut after: Board,
    rule: SpawnRule,
    can_win: bool,
    generator: &mut Generator,
    choose: &dyn Fn(&Board) -> Option<Direction>,
) -> bool {
    for _ in 0..Survival::MOVES {
        if is_calm(&after) || (can_win && after.has_goal()) {
            return true;
        }
        new_number(&mut after, rule, generator);
        let Some(direction) = choose(&after) else { return false };
        after = slide(&after, direction).expect("the choice is legal").board;
    }
    true
}

/// With this much room the solver doesn't lose. Small tiles count as room, since they soon merge.
fn is_calm(board: &Board) -> bool {
    let free = board.free_count();
    let small = board.tiles().flatten().filter(|tile| tile.value() <= 32).count();
    free >= 11 || (free >= 5 && free + small >= 14)
}
