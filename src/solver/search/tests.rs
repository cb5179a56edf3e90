use super::*;
use crate::rules::{Board, Direction, SpawnRule, slide};
use crate::solver::Scaled;
use crate::solver::bitboard::Bitboard;
use crate::solver::features::Features;
use crate::solver::network::{Judge, Network, PLAY_3X3, PLAY_4X4, PLAY_4X4_LATE};

/// Expectimax as a textbook has it: on the plain rules, with no budget, margin or memory.
fn brute_force<F: Features<SIDE, SHAPES>, const SIDE: usize, const SHAPES: usize>(
    judge: &Judge<F, SIDE, SHAPES>,
    after: &Board,
    rule: SpawnRule,
    depth: u8,
) -> f32 {
    if depth == 0 {
        return judge.value(judge.guess(&Bitboard::fit(after).unwrap()));
    }
    let mut mean = 0.0;
    for cell in after.free_cells() {
        for (tile, chance) in rule.odds(after) {
            let mut dealt = *after;
            dealt.place(cell, tile);
            let mut best = 0.0_f32;
            for slid in Direction::ALL.into_iter().filter_map(|direction| slide(&dealt, direction))
            {
                best = best.max(judge.one_move_earlier(brute_force(
                    judge,
                    &slid.board,
                    rule,
                    depth - 1,
                )));
            }
            mean += best * chance as f32 / after.free_count() as f32;
        }
    }
    mean
}

/// A `Judge` whose `key` is always None, so that the search caches nothing.
struct Forgetful<F: Features<SIDE, SHAPES>, const SIDE: usize, const SHAPES: usize>(
    Judge<F, SIDE, SHAPES>,
);

impl<F: Features<SIDE, SHAPES>, const SIDE: usize, const SHAPES: usize> Model
    for Forgetful<F, SIDE, SHAPES>
{
    type Board = Bitboard<SIDE>;

    fn moves(&self, board: &Self::Board) -> [Option<Self::Board>; 4] {
        self.0.moves(board)
    }
    fn guess(&self, board: &Self::Board) -> f32 {
        self.0.guess(board)
    }
    fn value(&self, guess: f32) -> f32 {
        self.0.value(guess)
    }
    fn one_move_earlier(&self, value: f32) -> f32 {
        self.0.one_move_earlier(value)
    }
    fn spawn_cells(&self, board: &Self::Board) -> impl ExactSizeIterator<Item = u64> {
        self.0.spawn_cells(board)
    }
    fn with_tile(&self, board: &Self::Board, cell: u64, exponent: u8) -> Self::Board {
        self.0.with_tile(board, cell, exponent)
    }
    fn key(&self, _: &Self::Board) -> Option<u64> {
        None
    }
}

fn assert_matches_brute_force<F: Features<SIDE, SHAPES>, const SIDE: usize, const SHAPES: usize>(
    network: &'static Network<F, SIDE, SHAPES>,
    boards: &[&str],
) {
    let judge = || Judge::new(network);
    for board in boards.iter().map(|text| text.parse::<Board>().unwrap()) {
        for rule in [SpawnRule::Coursework, SpawnRule::Original, SpawnRule::Hardcore] {
            for depth in 1..=3 {
                let bits = Bitboard::fit(&board).unwrap();
                let odds = Scaled::new(&board, rule).odds;
                let limits = Limits { depth, budget: 1e9, margin: 1e9 };
                // With 2s and 4s, the cache may hold a board's value from another depth, so turn it off.
                let found = if depth == 3 && rule != SpawnRule::Hardcore {
                    search(&Forgetful(judge()), bits, &odds, limits)
                } else {
                    search(&judge(), bits, &odds, limits)
                };
                for (direction, found) in Direction::ALL.into_iter().zip(found) {
                    let slid = slide(&board, direction);
                    let expected = slid.map(|slid| brute_force(&judge(), &slid.board, rule, depth));
                    let gap = (found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs();
                    assert!(
                        gap < 1e-5,
                        "{board:?} {rule} {depth} {direction}: {found:?} {expected:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn with_no_limits_the_search_is_expectimax() {
    assert_matches_brute_force(
        &PLAY_3X3,
        &["2 4 0 / 8 16 2 / 128 64 32", "0 0 2 / 0 4 2 / 8 64 256"],
    );
    assert_matches_brute_force(
        &PLAY_4X4,
        &[
            "4 8 4 0 / 8 32 2 0 / 2 8 128 16 / 1024 256 8 32",
            "2 2 4 8 / 0 4 16 32 / 64 128 256 512 / 8192 4096 2048 1024",
            "8 64 128 16 / 64 128 256 32 / 4 32 16 128 / 32 16 8 0",
        ],
    );
    assert_matches_brute_force(
        &PLAY_4X4_LATE,
        &["2 2 4 8 / 0 4 16 32 / 64 128 256 512 / 16384 4096 2048 1024"],
    );
}
