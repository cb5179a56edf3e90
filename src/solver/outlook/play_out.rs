//! Outlook where the solver has no network: the share of quick games, played on from a move, that
//! last 100 moves or make the first 2048.

use crate::rules::{Board, Direction, Generator, Seed, SpawnRule, new_number, slide};
use crate::solver::heuristic::Heuristic;
use crate::solver::search::Model;
use crate::solver::{Effort, evaluate, highest};

const MOVES: u32 = 100;
/// A play-out is one quick game. They run in batches, until `WANTED_ERROR` or `MOST_PLAY_OUTS` is reached.
const BATCH: u32 = 16;
const MOST_PLAY_OUTS: u32 = 9 * BATCH;
const WANTED_ERROR: f32 = 0.025;
/// With this many free cells, a search chooses no better than the heuristic alone.
const ROOMY: usize = 4;

/// The share of quick games that last after this move, from 0 to 1. None if the move is blocked.
pub fn chance_of_lasting(board: &Board, rule: SpawnRule, direction: Direction) -> Option<f32> {
    let after = slide(board, direction)?.board;
    let can_win = !board.has_goal();
    // Every move gets the same seeds, so that luck favours none of them.
    let lasts =
        |number: &u32| play_out(after, rule, can_win, &mut Seed((*number).into()).generator());
    let (mut played, mut lasted) = (0, 0);
    loop {
        lasted += (played..played + BATCH).filter(lasts).count();
        played += BATCH;
        let chance = lasted as f32 / played as f32;
        let error = (chance * (1.0 - chance) / played as f32).sqrt();
        if played == MOST_PLAY_OUTS || error < WANTED_ERROR {
            return Some(chance);
        }
    }
}

/// Plays one quick game, and says whether it lasts `MOVES` moves or makes the first 2048.
fn play_out(mut board: Board, rule: SpawnRule, can_win: bool, generator: &mut Generator) -> bool {
    for _ in 0..MOVES {
        if can_win && board.has_goal() {
            return true;
        }
        new_number(&mut board, rule, generator);
        if will_surely_last(&board) {
            return true;
        }
        let best = if board.free_count() >= ROOMY {
            highest(|direction| Some(Heuristic.guess(&slide(&board, direction)?.board)))
        } else {
            evaluate(&board, rule, Effort::Instant).best()
        };
        let Some((direction, _)) = best else { return false };
        board = slide(&board, direction).expect("the choice is legal").board;
    }
    true
}

/// Whether the board has so much room that a play-out can stop early. Small tiles count, as they soon merge.
fn will_surely_last(board: &Board) -> bool {
    let free = board.free_count();
    let small = board.tiles().flatten().filter(|tile| tile.value() <= 32).count();
    free >= 10 || (free >= 4 && free + small >= 14)
}
