//! The words for reasons and moments. No other test of the library reads them.

use curses_2048::coach::{Judgement, Orientation, Reason};
use curses_2048::rules::Direction::{Down, Left, Right, Up};
use curses_2048::rules::{Mover, RandomSource};
use curses_2048::solver::Effort;

use crate::{RULE, game_on};

#[test]
fn a_wrong_move_is_explained_in_two_sentences_or_by_the_solvers_rating_alone() {
    for (board, played, words) in [
        (
            "0 0 0 0 / 0 0 2 0 / 4 8 4 0 / 512 128 32 0",
            Right,
            "After right, the 512 has left its corner. Left keeps the 512 there.",
        ),
        (
            "8 64 128 16 / 64 128 256 32 / 4 32 16 128 / 32 16 8 0",
            Down,
            "After down, any new tile ends the game. After right, the risk of losing within 4 moves is 0%.",
        ),
        (
            "0 0 2 8 / 2 0 8 16 / 4 32 64 16 / 128 4 1024 64",
            Down,
            "After down, your best chance of making a 256 in 3 more moves is 9%. \
             Up, left then left makes it (75% chance).",
        ),
        (
            "2 4 2 0 / 8 32 8 0 / 32 128 8 2 / 128 256 512 64",
            Down,
            "The solver rates right higher.",
        ),
    ] {
        let mut game = game_on(board.parse().unwrap(), RULE, 1);
        game.play(played, Mover::Player, RandomSource::Seeded);
        let judgement = Judgement::of_each(game.record, Effort::Normal).next().unwrap();
        assert_eq!(judgement.explanation(judgement.reason().as_ref()), words);
    }
}

#[test]
fn only_a_certain_thing_is_told_as_0_or_100_percent() {
    for (risk, better_risk, words) in [
        (1.0, 0.0, "After up, the risk of losing within 4 moves is 100%. Left cuts it to 0%."),
        (0.998, 0.002, "After up, the risk of losing within 4 moves is 99%. Left cuts it to 1%."),
    ] {
        let reason = Reason::RisksLoss { risk, better_risk, free_cells: Vec::new() };
        assert_eq!(reason.in_words(Left, Orientation::USUAL).explanation(Up), words);
    }
}

#[test]
fn a_new_tile_that_leaves_no_move_is_not_said_to_force_one() {
    for (moves, gist) in
        [(vec![], "You risked a locked board"), (vec![Up], "You risked a forced move")]
    {
        let reason = Reason::RisksForcedMove { moves, cells: Vec::new() };
        assert_eq!(reason.in_words(Left, Orientation::USUAL).gist, gist);
    }
}
