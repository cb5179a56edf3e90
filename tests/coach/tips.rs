//! The tips win games, the player's corner is found, and the recommendation agrees with both.

use curses_2048::coach::*;
use curses_2048::rules::Direction::{Down, Left, Right, Up};
use curses_2048::rules::*;
use curses_2048::solver::*;
use curses_2048::strategy::*;

use crate::pupils::{Pupil, Style};
use crate::{RULE, USUAL_TIPS, careless_game, game_on, last_boards, new_game};

/// The floor is three standard errors under the 25% that they make. Without the last, they make none.
#[test]
fn the_tips_make_2048_in_a_quarter_of_games() {
    let tips = Chooser::new(Strategy::Tips, Ties::First, Effort::Instant);
    let mut wins = 0;
    for seed in 0..300 {
        let mut game = new_game(seed);
        while game.outcome() == Outcome::Playing {
            game.play(tips.choose_in(&game).unwrap(), Mover::Idle, RandomSource::Seeded);
        }
        wins += u32::from(game.outcome() == Outcome::Won);
    }
    assert!(wins >= 52, "{wins}");
}

#[test]
fn each_example_breaks_its_own_tip_and_no_earlier_one_in_every_orientation() {
    for orientation in Orientation::ALL {
        let tips = Tips { orientation, rule: RULE };
        for (nth, &tip) in Tip::ALL.iter().enumerate() {
            let (board, worse) = tip.example(orientation);
            let left_by = |count| tips.narrow(Tip::ALL[..count].to_vec(), &board, &Direction::ALL);
            assert!(left_by(nth).contains(&worse) && !left_by(nth + 1).contains(&worse), "{tip:?}");
            assert!(tips.reason(tip, &board, worse, tips.choose(&board)[0]).is_some());
        }
    }
}

#[test]
fn a_large_tile_may_leave_its_cell_only_to_merge_towards_the_corner() {
    for (row, allowed) in [
        ("64 32 32 4", vec![Left]),
        ("64 64 8 2", vec![Left]),
        ("64 32 4 4", vec![Left]),
        // None of these boards has a largest tile of 64 or more in the corner.
        ("64 256 1024 0", vec![Up, Left, Right]),
        ("32 16 8 0", vec![Up, Left, Right]),
        ("8 64 32 0", vec![Up, Left, Right]),
        ("0 64 32 16", vec![Up, Left, Right]),
    ] {
        let board = format!("0 0 0 0 / 0 0 0 0 / 0 2 0 0 / {row}").parse().unwrap();
        assert_eq!(USUAL_TIPS.narrow([Tip::KeepLargeTiles], &board, &[Up, Left, Right]), allowed);
    }
}

#[test]
fn the_manual_has_the_words_of_each_tip() {
    let manual = include_str!("../../docs/review.md");
    for tip in Tip::ALL {
        for words in [tip.name(Orientation::USUAL), tip.advice(Orientation::USUAL)] {
            assert!(manual.contains(&words), "{words}");
        }
    }
}

#[test]
fn the_corner_is_where_the_largest_tile_stands_or_last_stood_and_up_is_the_rarer_way_out() {
    let top_right = "0 32 128 512 / 0 0 4 8 / 0 0 0 0 / 16 0 0 0";
    for (board, moves, corner, edge) in [
        ("0 0 0 32 / 0 0 0 4 / 0 0 0 0 / 0 0 0 0", vec![], "bottom left", "bottom row"),
        ("0 0 16 / 0 0 4 / 0 0 0", vec![], "top right", "right column"),
        (top_right, vec![], "top right", "top row"),
        (top_right, vec![Down], "top right", "right column"),
        (top_right, vec![Left], "top right", "top row"),
        ("0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 64 256 1024 0", vec![Right], "bottom right", "bottom row"),
    ] {
        let mut game = game_on(board.parse().unwrap(), RULE, 1);
        for direction in moves {
            game.play(direction, Mover::Player, RandomSource::Seeded).unwrap();
        }
        let found = Tips::in_play(&game.record).orientation;
        assert_eq!([found.corner_name(), found.edge_name()], [corner, edge], "{board}");
    }
}

#[test]
fn the_hint_and_the_review_find_the_same_corner_at_every_move() {
    let game = Pupil { slips: 1, ..Pupil::new(Style::Corner, Tip::ALL) }.play(2);
    let mut record = game.record.clone();
    for (nth, judgement) in Judgement::of_each(game.record, Effort::Instant).enumerate() {
        record.seek(nth);
        assert_eq!(judgement.advice.tips, Tips::in_play(&record));
    }
    assert!(record.played().len() > 250);
}

#[test]
fn the_recommendation_is_the_best_good_move_that_the_basic_tips_like() {
    let mut changed = 0;
    for seed in 0..8 {
        for board in last_boards(&careless_game(4, RULE, seed, Mover::Player), 120) {
            let advice = advise(&board, USUAL_TIPS, Effort::Instant).unwrap();
            let Advice { direction, outlook, .. } = advice;
            let is_good = |&other: &Direction| {
                outlook.loss(other).is_some_and(|loss| loss < 5.0)
                    && outlook.fate(other) >= outlook.fate(direction)
            };
            let good: Vec<_> = Direction::ALL.into_iter().filter(is_good).collect();
            let liked = USUAL_TIPS.narrow(Tip::basic(), &board, &good);
            assert!(liked.contains(&direction), "{board:?}");
            for other in good {
                assert_eq!(advice.is_wrong(other), !liked.contains(&other), "{board:?} {other}");
                assert!(!liked.contains(&other) || outlook.get(other) <= outlook.get(direction));
            }
            changed += u32::from(outlook.loss(direction) > Some(0.0));
        }
    }
    assert!(changed > 10);
}

#[test]
fn a_review_never_faults_a_move_that_the_hint_gave() {
    for (seed, orientation) in (0..).zip(Orientation::ALL) {
        // The pupil asks for the first 60 moves, and then for every other one, but keeps a corner of
        // their own.
        let pupil = Pupil { orientation, ..Pupil::new(Style::Corner, Tip::ALL) };
        let is_hinted = |move_number: u64| move_number <= 60 || move_number % 2 == 0;
        let mut game = new_game(seed);
        while game.outcome() == Outcome::Playing && game.position().moves < 250 {
            let direction = if is_hinted(game.position().moves + 1) {
                advise(game.board(), Tips::in_play(&game.record), Effort::Instant)
                    .unwrap()
                    .direction
            } else {
                pupil.choose(&game)
            };
            game.play(direction, Mover::Player, RandomSource::Seeded);
        }
        for judgement in Judgement::of_each(game.record, Effort::Instant) {
            let is_faulted = judgement.is_mistake() || judgement.broken_tip.is_some();
            assert!(
                !(is_faulted && is_hinted(judgement.move_number)),
                "{seed}: {}",
                judgement.move_number
            );
        }
    }
}

#[test]
fn any_move_is_good_only_if_none_is_a_mistake_or_breaks_a_tip() {
    for (board, is_any_good) in [
        ("0 0 0 0 / 0 2 0 0 / 0 0 2 0 / 0 0 0 0", true),
        ("0 0 0 0 / 0 0 2 0 / 4 8 4 0 / 512 128 32 0", false),
        ("8 64 128 16 / 64 128 256 32 / 4 32 16 128 / 32 16 8 0", false),
    ] {
        let advice = advise(&board.parse().unwrap(), USUAL_TIPS, Effort::Normal).unwrap();
        assert_eq!(advice.is_any_move_good(), is_any_good, "{board}");
    }
}

/// The hint's move in every orientation, and the solver's.
fn choices(board: &Board) -> Vec<Direction> {
    let hint = |orientation| advise(board, Tips { orientation, rule: RULE }, Effort::Instant);
    let solver = Chooser::new(Strategy::Solver, Ties::First, Effort::Instant);
    let hints = Orientation::ALL.into_iter().filter_map(hint).map(|advice| advice.direction);
    hints.chain(solver.choose(board, RULE, Seed(0))).collect()
}

#[test]
fn a_win_that_is_certain_in_two_moves_is_taken_and_risking_it_is_a_mistake() {
    let board = "2 256 64 2 / 128 16 8 16 / 8 1024 64 2 / 1024 32 256 0".parse().unwrap();
    assert_eq!(choices(&board), [Right; 9]);
    let advice = advise(&board, USUAL_TIPS, Effort::Normal).unwrap();
    assert_eq!(
        (advice.outlook.get(Right), advice.grade(Down)),
        (Some(100.0), Some(Grade::Blunder))
    );

    // Down only puts the win off by a move.
    let board = "0 0 0 0 / 2 0 0 0 / 0 0 0 0 / 1024 512 512 4".parse().unwrap();
    assert_eq!(advise(&board, USUAL_TIPS, Effort::Normal).unwrap().grade(Down), None);
}

#[test]
fn a_move_that_always_ends_the_game_is_never_chosen_over_one_that_may_not() {
    let mut boards = vec!["4 32 4 4 / 128 16 128 16 / 4 64 2 8 / 2 4 8 4".parse().unwrap()];
    for seed in 0..100 {
        boards.extend(last_boards(
            &careless_game(3 + seed as usize % 2, RULE, seed, Mover::Player),
            2,
        ));
    }
    let mut tested = 0;
    for board in boards {
        let survives = |direction| {
            slide(&board, direction)
                .map(|slid| crate::reasons::chance_of_lasting(&slid.board, RULE, 1) > 0.0)
        };
        let chances = Direction::ALL.map(survives);
        if chances.contains(&Some(true)) && chances.contains(&Some(false)) {
            assert!(
                choices(&board).into_iter().all(|direction| survives(direction) == Some(true)),
                "{board:?}"
            );
            tested += 1;
        }
    }
    assert!(tested > 20, "{tested}");
}

#[test]
fn the_solvers_move_has_the_highest_outlook_on_every_size() {
    let large = "32 16 2 4 16 / 4 8 512 8 4 / 2048 128 64 2 16 / 2 32 4 256 2 / 0 2 2 16 64";
    let mut boards = vec![large.parse().unwrap()];
    for side in 3..=5 {
        boards.extend(last_boards(&careless_game(side, RULE, 1, Mover::Player), 4));
    }
    for board in boards {
        let solver = Chooser::new(Strategy::Solver, Ties::First, Effort::Normal);
        let chosen = solver.choose(&board, RULE, Seed(0)).unwrap();
        let outlook = outlook(&board, RULE, Effort::Normal);
        assert!(
            Direction::ALL.iter().all(|&direction| outlook.get(direction) <= outlook.get(chosen)),
            "{board:?}"
        );
    }
}

#[test]
fn a_tile_that_only_stays_in_the_row_is_not_said_to_be_fed_to_it() {
    for (board, played, better, is_fed) in [
        ("0 0 0 0 / 0 0 0 0 / 0 0 2 0 / 64 16 8 4", Up, Left, false),
        ("0 0 0 0 / 4 0 0 0 / 2 2 0 4 / 64 16 8 4", Left, Down, true),
    ] {
        let reason = USUAL_TIPS.reason(Tip::FeedRow, &board.parse().unwrap(), played, better);
        assert_eq!(reason.is_some(), is_fed, "{reason:?}");
    }
}
