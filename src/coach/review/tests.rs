//! The choice of tip, turning point and puzzles, in games that are put together from single moves.

use crate::coach::{Judgement, Tip, Tips};
use crate::rules::Direction::{self, Down, Left, Up};
use crate::rules::{Game, GameId, Mover, Position, RandomSource, Record, Score, Seed, SpawnRule};
use crate::solver::Effort;

use super::{Coaching, OutlookSums, Review, next_tip, puzzles, turning_point};
use crate::rules::{Size, init_game};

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

/// The move numbers of the puzzles of a lost game.
fn puzzles_of(judgements: &[Judgement]) -> Vec<u64> {
    let turning_point = Vec::from_iter(turning_point::find(judgements));
    puzzles::choose(judgements, &turning_point).iter().map(Judgement::move_number).collect()
}

/// A game by a player who follows only these tips, and otherwise takes each direction in turn.
fn pupils_game(known: &[Tip], seed: u64) -> Game {
    let mut game = init_game(
        GameId(seed),
        Size::STANDARD,
        SpawnRule::Coursework,
        Seed(seed),
        RandomSource::Seeded,
    );
    let tips = Tips::in_play(&game.record);
    loop {
        let mut moves = Vec::from(Direction::ALL);
        moves.rotate_left(game.position().moves as usize % 4);
        for tip in Tip::ALL.into_iter().filter(|tip| known.contains(tip)) {
            moves = tips.narrow(tip, game.board(), &moves);
        }
        if !moves
            .into_iter()
            .any(|way| game.play(way, Mover::Player, RandomSource::Seeded).is_some())
        {
            return game;
        }
    }
}

fn review_of(game: &Game) -> Review {
    Review::of(game, &Vec::from_iter(Judgement::of_each(game.record.clone(), Effort::Instant)))
}

#[test]
fn a_pupil_is_told_the_first_tip_that_they_lack_with_an_example_of_it() {
    for (known, &next) in Tip::IN_ORDER_OF_LEARNING[..3].iter().enumerate() {
        for seed in 0..4 {
            let review = review_of(&pupils_game(&Tip::IN_ORDER_OF_LEARNING[..known], seed));
            let told = review.next_tip().unwrap();
            let reason = told.example.reason_against(told.example.turn.direction).unwrap();
            assert_eq!((told.tip, reason.tip()), (next, Some(next)), "seed {seed}");
            assert!(review.puzzles.iter().all(|it| it.reason_against(it.turn.direction).is_some()));
        }
    }
}

#[test]
fn a_pupil_with_all_five_is_told_so_unless_the_game_needs_no_advice() {
    let (mut kept_all, mut not_needed) = (0, 0);
    for seed in 0..8 {
        match review_of(&pupils_game(&Tip::ALL, seed)).coaching {
            Coaching::KeptAllTips => kept_all += 1,
            Coaching::NotNeeded => not_needed += 1,
            Coaching::Tip(_) | Coaching::None => panic!("seed {seed}"),
        }
    }
    assert!(kept_all > 0 && not_needed > 0);
}

#[test]
fn accuracy_needs_something_at_stake() {
    let accuracy = |moves| OutlookSums::of(&judged(&[moves])).accuracy().map(f32::round);
    assert_eq!(accuracy((LEAVES_CORNER, 1)), None);
    assert_eq!(accuracy((LEAVES_CORNER, 20)), Some(0.0));
    assert!(accuracy((GOOD, 20)) > Some(85.0));
}

#[test]
fn a_tip_is_named_if_the_player_broke_it_on_over_a_fifth_of_its_chances() {
    let named = |judgements: &[Judgement]| next_tip::find(judgements).map(|next| next.tip);
    let keeps_row = (HEALTHY, Left);
    assert_eq!(named(&judged(&[(LEAVES_CORNER, 2), (keeps_row, 8)])), None);
    let mut judgements = judged(&[(LEAVES_CORNER, 2), (keeps_row, 7)]);
    assert_eq!(named(&judgements), Some(Tip::BuildRow));
    judgements[0].turn.mover = Mover::Idle;
    assert_eq!(named(&judgements), None);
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
fn only_the_players_mistakes_are_puzzles() {
    assert_eq!(puzzles_of(&judged(&[(GOOD, 40), (LOCKS, 1)])), [41]);
    assert_eq!(puzzles_of(&judged(&[(GOOD, 40)])), [0; 0]);
    let mut automatic = judged(&[(LEAVES_CORNER, 40)]);
    for judgement in &mut automatic {
        judgement.turn.mover = Mover::Idle;
    }
    assert_eq!(puzzles_of(&automatic), [0; 0]);
}

#[test]
fn a_long_run_of_mistakes_gives_five_puzzles_that_are_well_apart() {
    // The last move is the turning point.
    assert_eq!(puzzles_of(&judged(&[(HAS_TWO_WRONG_MOVES, 80)])), [1, 6, 11, 16, 80]);
}

#[test]
fn a_board_with_one_wrong_move_is_a_puzzle_only_if_better_ones_are_lacking() {
    let puzzles = |moves: &[_]| {
        let chosen = puzzles::choose(&judged(moves), &[]);
        Vec::from_iter(chosen.iter().map(Judgement::move_number))
    };
    assert_eq!(puzzles(&[(LOCKS, 20), (HAS_TWO_WRONG_MOVES, 1)]), [21]);
    assert_eq!(puzzles(&[(LEAVES_CORNER, 20), (LOCKS, 20)]), [21]);
}

#[test]
fn outlook_has_come_back_once_it_is_within_a_slip() {
    let lower = ("2 4 2 8 / 0 2 4 16 / 2 4 32 8 / 512 256 128 16", Down);
    let judgements = judged(&[(LEAVES_CORNER, 1), (lower, 1)]);
    let gap = super::outlook_before(&judgements[0]) - super::outlook_before(&judgements[1]);
    assert!((1.0..5.0).contains(&gap) && turning_point::find(&judgements).is_none(), "{gap}");
}
