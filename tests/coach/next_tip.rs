//! The tip that a review names, for pupils who slip and pupils with a style.

use curses_2048::coach::*;
use curses_2048::rules::Direction::{Down, Left, Right, Up};
use curses_2048::rules::*;

use crate::pupils::{Pupil, Style};
use crate::{RULE, careless_game, game_on, reviewed};

const STYLES: [Style; 3] = [Style::Random, Style::Corner, Style::Greedy];

fn named(game: &Game) -> Option<Tip> {
    reviewed(game).1.next_tip.map(|next| next.tip)
}

#[test]
fn a_pupil_of_any_style_who_takes_up_each_named_tip_scores_half_as_much_again() {
    for (style, orientation) in STYLES.into_iter().zip(Orientation::ALL.into_iter().step_by(3)) {
        let mut pupil = Pupil { orientation, ..Pupil::new(style, &[]) };
        let points = |pupil: &Pupil| -> u64 {
            (100..150).map(|seed| pupil.play(seed).position().score.0).sum()
        };
        let untaught = points(&pupil);
        for seed in 0..8 {
            pupil.tips.extend(named(&pupil.play(seed)));
            pupil.tips.sort();
        }
        assert!(points(&pupil) > untaught * 3 / 2, "{pupil:?}");
    }
}

#[test]
fn a_pupil_who_keeps_every_tip_is_told_none_in_any_orientation() {
    for (seed, orientation) in (0..).zip(Orientation::ALL) {
        let pupil = Pupil { orientation, ..Pupil::new(STYLES[seed as usize % 3], Tip::ALL) };
        let (judgements, review) = reviewed(&pupil.play(seed));
        assert!(review.next_tip.is_none(), "{seed}");
        // The pupil's tips rest while its largest tile stands in another corner.
        for judgement in judgements.iter().filter(|judgement| judgement.broken_tip.is_some()) {
            assert_ne!(judgement.advice.tips.orientation, orientation);
        }
    }
}

#[test]
fn a_pupil_who_slips_is_told_a_basic_tip_with_a_fair_example() {
    let mut told = 0;
    for (seed, orientation) in (0..16).zip(Orientation::ALL.into_iter().cycle()) {
        let game =
            Pupil { orientation, slips: 5, ..Pupil::new(Style::Corner, Tip::ALL) }.play(seed);
        let Some(NextTip { tip, example, .. }) = reviewed(&game).1.next_tip else { continue };
        let advice = example.advice;

        assert!(advice.outlook.get(advice.direction).unwrap() > example.played_outlook() - 5.0);
        told += u32::from(example.broken_tip == Some(tip));
    }
    assert!(told >= 12, "{told}");
}

/// Up pulls the largest tile out of its corner, and the next moves keep it away from there.
fn game_that_leaves_the_corner(largest: u64, moves: usize, mover: Mover) -> Game {
    let board = format!("0 0 0 0 / 0 0 0 0 / 0 4 0 0 / {largest} 64 32 16");
    let mut game = game_on(board.parse().unwrap(), RULE, 1);
    game.stage = Stage::Continued;
    for _ in 0..moves {
        [Up, Right, Left, Down]
            .iter()
            .find_map(|&direction| game.play(direction, mover, RandomSource::Seeded));
    }
    game
}

#[test]
fn leaving_the_corner_is_named_once_its_harm_has_lasted_ten_moves_after_2048_too() {
    for largest in [512, 2048] {
        let next =
            reviewed(&game_that_leaves_the_corner(largest, 11, Mover::Player)).1.next_tip.unwrap();
        let tile = Tile::from_value(largest).unwrap();
        let harm = Harm::RowStayedWorse { tile, moves: 11 };
        assert_eq!((next.tip, next.example.move_number, next.harm), (Tip::KeepLargeTiles, 1, harm));
    }
    assert_eq!(named(&game_that_leaves_the_corner(512, 10, Mover::Player)), None);
    assert_eq!(named(&game_that_leaves_the_corner(512, 11, Mover::Idle)), None);
}

#[test]
fn a_game_that_ended_at_its_win_gets_no_tip() {
    let pupil = Pupil::new(Style::Corner, &[Tip::KeepLargeTiles, Tip::FeedRow]);
    let mut game =
        (0..).map(|seed| pupil.play(seed)).find(|game| game.outcome() == Outcome::Won).unwrap();
    assert_eq!(named(&game), None);
    game.undo(UndoDepth::Unlimited);
    assert!(named(&game).is_some());
}

#[test]
fn feeding_the_row_is_named_only_for_a_lost_game_and_not_on_3x3() {
    let mut game = Pupil::new(Style::Random, &[]).play(1);
    assert_eq!(named(&game), Some(Tip::FeedRow));
    game.undo(UndoDepth::Unlimited);
    assert_ne!(named(&game), Some(Tip::FeedRow));
    for seed in 0..10 {
        assert_ne!(named(&careless_game(3, RULE, seed, Mover::Player)), Some(Tip::FeedRow));
    }
}

#[test]
fn the_example_of_feeding_the_row_is_the_largest_tile_that_was_missed() {
    let (judgements, review) = reviewed(&Pupil::new(Style::Random, &[]).play(1));
    let Reason::MissesFeed { tile: example, .. } = review.next_tip.unwrap().reason else {
        panic!()
    };
    for Judgement { advice, turn, .. } in judgements {
        let Advice { board, tips, .. } = advice;
        let is_allowed =
            tips.narrow(Tip::basic(), &board, &Direction::ALL).contains(&turn.direction);
        let [better] = tips.choose(&board)[..] else { continue };
        let are_good = !advice.is_wrong(turn.direction) && !advice.is_wrong(better);
        if let Some(Reason::MissesFeed { tile, .. }) =
            tips.reason(Tip::FeedRow, &board, turn.direction, better)
        {
            assert!(tile <= example || !is_allowed || !are_good);
        }
    }
    assert!(example.value() > 4);
}
