//! What must be in view, at every size of board and window.

use std::sync::Arc;

use curses_2048::rules::{
    Board, Direction, Game, GameId, Mover, Position, RandomSource, Record, Score, Seed, Size,
    SpawnRule, Stage, Ties, Tile,
};
use curses_2048::solver::Effort;
use curses_2048::strategy::{Chooser, Strategy};

use super::rig::{Rig, USUAL};
use super::{playing, resumed};
use crate::mode::Mode;
use crate::player::{Category, Save, Settings};
use crate::store::Stored;
use crate::term::Key;
use crate::testing::played_game;
use crate::view::canvas::Extent;
use crate::view::style::{Abilities, Charset, ColourSupport};

const KINDS: [(ColourSupport, Charset); 5] = [
    (ColourSupport::Many, Charset::Blocks),
    (ColourSupport::Many, Charset::Cells),
    (ColourSupport::Many, Charset::Ascii),
    (ColourSupport::Eight, Charset::Blocks),
    (ColourSupport::None, Charset::Ascii),
];

fn game_on(board: Board, score: u64) -> Game {
    let start = Position { board, score: Score(score), moves: 7 };
    Game::new(GameId(1), Seed(1), Record::new(start, SpawnRule::Coursework))
}

/// A board of 128s and 512s in turn, which is locked unless it has a gap.
fn chequered(side: usize, gaps: usize) -> Board {
    let tile = |nth: usize| Tile::from_value(128 << (2 * ((nth / side + nth % side) % 2)));
    Board::from_tiles(Size::new(side).unwrap(), (0..side * side - gaps).map(tile))
}

fn on_each_terminal(rig: &mut Rig, extent: Extent, check: impl Fn(&Rig)) {
    for (colours, charset) in KINDS {
        rig.world.lock().unwrap().abilities = Abilities { colours, charset };
        rig.resize(extent);
        check(rig);
    }
}

#[track_caller]
fn assert_shows_tiles(rig: &Rig, count: usize) {
    let screen = rig.screen();
    assert_eq!(screen.matches("128").count() + screen.matches("512").count(), count, "{screen}");
}

#[test]
fn every_size_shows_all_its_tiles_and_labels_at_80x24() {
    for side in 3..=16 {
        let mut rig = resumed(Mode::Default, game_on(chequered(side, 1), 0), Settings::default());
        on_each_terminal(&mut rig, USUAL, |rig| {
            for label in [
                "Highest Score: 0",
                "Score: 0",
                "Moves: 7",
                "Date: ",
                "Time: ",
                "Auto-move",
                "q menu",
                "↓",
            ] {
                rig.assert_shows(label);
            }
            assert_shows_tiles(rig, side * side - 1);
        });
    }
}

#[test]
fn an_ending_hides_no_tile_and_offers_its_choices_in_any_window_that_holds_the_board() {
    for side in 3..=16 {
        let mut rig = resumed(Mode::Default, game_on(chequered(side, 0), 0), Settings::default());
        let least = Extent::new((5 * side as i32 - 1).max(40), side as i32 + 6);
        for extent in [USUAL, least, Extent::new(100, 26)] {
            on_each_terminal(&mut rig, extent, |rig| {
                assert!(rig.at_cursor().starts_with("You lost"));
                rig.assert_shows("Enter finish");
                // A wide screen may draw tiles in large digits, which can't be found as text.
                if side > 4 || extent.width <= USUAL.width {
                    assert_shows_tiles(rig, side * side);
                }
            });
        }
    }
}

#[test]
fn a_review_shows_a_whole_board_of_any_size_at_80x24() {
    for side in [3, 4, 5, 8, 16] {
        let game = played_game(side, SpawnRule::Coursework, 1, 6);
        let mut rig = resumed(Mode::Default, game, Settings::default());
        rig.type_in("v");
        on_each_terminal(&mut rig, USUAL, |rig| rig.assert_shows("So far"));
        rig.press(Key::Right);
        on_each_terminal(&mut rig, USUAL, |rig| {
            for text in ["Move 1 of", "Outlook", "play from here", "q back"] {
                rig.assert_shows(text);
            }
        });
    }
}

#[test]
fn a_larger_window_never_shows_fewer_boards_of_a_move() {
    for side in [4, 6] {
        let game = played_game(side, SpawnRule::Coursework, 1, 6);
        let mut rig = resumed(Mode::Default, game, Settings::default());
        rig.type_in("vd");
        for height in [24, 48, 55] {
            let mut most = 0;
            for width in (40..=200).step_by(20) {
                rig.resize(Extent::new(width, height));
                let screen = rig.screen();
                let labels = ["Before", "You moved", "Better:", "Tip says:", "Then came"];
                let boards = labels.iter().filter(|label| screen.contains(*label)).count();
                assert!(boards >= most.max(1), "{screen}");
                assert_eq!(screen.contains("Tab boards"), boards < 3, "{screen}");
                most = boards;
            }
            assert_eq!(most, 3);
        }
    }
}

#[test]
fn tab_goes_through_the_boards_that_have_no_room() {
    let game = played_game(16, SpawnRule::Coursework, 1, 2);
    let mut rig = resumed(Mode::Default, game, Settings::default());
    rig.type_in("vd");
    for label in ["Then came", "Before", "You moved", "Then came"] {
        rig.assert_shows(label);
        rig.press(Key::Tab);
    }
}

#[test]
fn a_review_marks_the_tile_that_its_reason_names() {
    let mut game = game_on("2 0 0 2 / 0 0 4 4 / 0 4 32 8 / 512 256 128 16".parse().unwrap(), 0);
    game.play(Direction::Up, Mover::Player, RandomSource::Seeded);
    let mut rig = resumed(Mode::Default, game, Settings::default());
    rig.world.lock().unwrap().abilities.colours = ColourSupport::None;
    rig.type_in("vd");
    rig.assert_shows("After up, the 512 has left its corner.");
    let screen = rig.screen();
    assert_eq!(screen.split(['>', '<']).map(str::trim).nth(1), Some("512"), "{screen}");
    assert_eq!((screen.matches(">512").count(), screen.matches('>').count()), (2, 2), "{screen}");
}

/// The review of a game of one move, open at that move.
fn review_of_move(board: &str, direction: Direction) -> Rig {
    let mut game = game_on(board.parse().unwrap(), 1234);
    game.play(direction, Mover::Player, RandomSource::Seeded);
    let mut rig = resumed(Mode::Default, game, Settings::default());
    rig.type_in("vd");
    rig
}

#[test]
fn a_move_is_faulted_for_a_tip_only_if_a_good_move_keeps_it() {
    let rig = review_of_move("0 0 0 0 / 0 0 2 0 / 4 8 4 0 / 512 128 32 0", Direction::Right);
    rig.assert_shows("Tip says: left");
    rig.assert_says("After right, the 512 has left its corner.");
    // Down is the only move that keeps the corner, and it is a mistake.
    let rig = review_of_move("8 4 8 4 / 16 2 16 8 / 2 32 8 2 / 0 0 2 64", Direction::Left);
    rig.assert_shows("No mistake");
}

#[test]
fn a_line_of_play_can_be_stepped_through_and_a_mistake_without_a_reason_says_so() {
    let mut rig =
        review_of_move("0 0 2 8 / 2 0 8 16 / 4 32 64 16 / 128 4 1024 64", Direction::Down);

    for label in ["Step 2 of 3", "Step 3 of 3", "Better: up"] {
        rig.type_in("b");
        rig.assert_shows(label);
    }
    let rig = review_of_move("2 4 2 0 / 8 32 8 0 / 32 128 8 2 / 128 256 512 64", Direction::Down);
    rig.assert_says("The solver rates");
}

#[test]
fn a_hint_says_what_its_move_is_for() {
    for (board, hint) in [
        (
            "0 0 0 0 / 0 0 2 0 / 4 8 4 0 / 512 128 32 0",
            "move left, to keep your large tiles in place.",
        ),
        (
            "0 2 2 0 / 2 0 8 8 / 4 32 64 32 / 128 4 1024 64",
            "move up, then left, to make a 128 (100% chance).",
        ),
    ] {
        let mut rig =
            resumed(Mode::Default, game_on(board.parse().unwrap(), 0), Settings::default());
        rig.type_in("t");
        rig.assert_shows(hint);
    }
}

fn word_count(screen: &str) -> usize {
    screen
        .split_whitespace()
        .filter(|word| word.contains(|c: char| c.is_ascii_lowercase() && c != 'o'))
        .count()
}

#[test]
fn the_summary_and_each_moment_have_all_their_parts_in_few_words() {
    let mut rig =
        resumed(Mode::Default, played_game(4, SpawnRule::Coursework, 1, 999), Settings::default());
    rig.type_in("v");
    on_each_terminal(&mut rig, USUAL, |rig| {
        for text in
            ["Accuracy", "Next time: Feed your", "Before move", "Your column missed", "In a corner"]
        {
            rig.assert_shows(text);
        }
        let screen = rig.screen();
        assert!(screen.lines().any(|line| line.contains("moments") && line.contains("q back")));
        assert!(word_count(&screen) <= 90, "{screen}");
    });
    for _ in 0..5 {
        rig.press(Key::Down);
        rig.resize(USUAL);
        assert!(word_count(&rig.screen()) <= 55, "{}", rig.screen());
        rig.resize(Extent::new(120, 40));
        rig.assert_shows("Your column missed");
    }
}

#[test]
fn the_chart_stands_on_its_baseline_and_falls_at_a_loss() {
    let mut rig =
        resumed(Mode::Default, played_game(4, SpawnRule::Coursework, 1, 999), Settings::default());
    rig.world.lock().unwrap().abilities.charset = Charset::Ascii;
    rig.type_in("v");
    let screen = rig.screen();
    let rows: Vec<&str> = screen.lines().collect();
    let strip = rows.iter().position(|row| row.contains("In a corner")).unwrap();
    let [top, _, bottom] = rows[strip - 3..strip] else { unreachable!() };
    assert!(
        !bottom[14..78].contains(' ') && &top[14..15] != " " && &top[77..78] == " ",
        "{screen}"
    );
}

#[test]
fn how_to_play_turns_the_tips_to_the_players_corner() {
    let mut game = game_on("256 128 64 32 / 0 0 0 2 / 0 0 0 0 / 0 0 0 0".parse().unwrap(), 0);
    let tips = Chooser::new(Strategy::Tips, Ties::First, Effort::Instant);
    for _ in 0..30 {
        game.play(tips.choose_in(&game).unwrap(), Mover::Player, RandomSource::Seeded);
    }
    let mut rig = resumed(Mode::Default, game, Settings::default());
    rig.resize(Extent::new(80, 90));
    rig.type_in("?");
    rig.assert_shows("top left corner");
    rig.assert_shows("Don't get forced down");
}

#[test]
fn a_win_gives_the_score_the_moves_and_whether_they_are_a_record() {
    let board: Board = "1024 1024 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0".parse().unwrap();
    for (highest, words) in [(0, "A new record!"), (30_000, "Place 1; record 30000")] {
        let highest = [(Category::COURSEWORK, Score(highest))].into();
        let save = Save { game: Some(Arc::new(game_on(board, 100))), highest, ..Save::default() };
        let mut rig = Rig::at_menu(Mode::Default, Stored { save, ..Stored::default() }, None);
        rig.type_in("\na");
        for text in ["You won", "2148 points", "in 8 moves", words] {
            rig.assert_shows(text);
        }
    }
}

#[test]
fn a_review_says_why_a_move_towards_2048_is_good_despite_its_outlook() {
    let rig = review_of_move("1024 64 1024 4 / 8 2 16 64 / 4 2 64 4 / 2 2 8 0", Direction::Down);
    rig.assert_shows("No mistake");
    rig.assert_shows("Down goes for 2048");
}

#[test]
fn a_narrow_review_wraps_its_figures_and_cuts_none() {
    let mut rig = review_of_move("2 0 0 2 / 0 0 4 4 / 0 4 32 8 / 512 256 128 16", Direction::Down);
    for width in 40..=60 {
        rig.resize(Extent::new(width, 24));
        rig.assert_says("up 68 left 82 down 82 right 82");
        rig.assert_shows("q back");
    }
}

#[test]
fn a_puzzle_from_16384_up_says_perhaps() {
    let board = "2 0 0 2 / 0 0 4 4 / 0 4 32 8 / 16384 8192 4096 2048";
    let mut game = game_on(board.parse().unwrap(), 0);
    game.stage = Stage::Continued;
    game.play(Direction::Up, Mover::Player, RandomSource::Seeded);
    let mut rig = resumed(Mode::Default, game, Settings::default());
    rig.type_in("vm");
    rig.assert_shows("perhaps. Find it.");
    // An Enter straight after a letter is ignored, as a habit from the C program, so wait first.
    rig.wait(1000);
    rig.press(Key::Enter);
    rig.assert_shows("The answer, perhaps:");
}

#[test]
fn a_game_without_a_mistake_has_no_puzzle() {
    let mut rig = review_of_move("2 0 0 2 / 0 0 4 4 / 0 4 32 8 / 512 256 128 16", Direction::Down);
    rig.type_in("m");
    rig.assert_shows("there are no puzzles");
}

#[test]
fn a_hint_calls_no_move_harmless_when_all_are_in_danger_or_one_breaks_a_tip() {
    for (board, is_harmless) in [
        ("8 64 128 16 / 64 128 256 32 / 512 8 64 128 / 32 16 8 0", false),
        ("0 0 0 0 / 0 0 2 0 / 4 8 4 0 / 512 128 32 0", false),
        ("0 0 0 0 / 0 2 0 0 / 0 0 2 0 / 0 0 0 0", true),
    ] {
        let mut rig =
            resumed(Mode::Default, game_on(board.parse().unwrap(), 0), Settings::default());
        rig.type_in("t");
        rig.assert_shows("Hint: move");
        assert_eq!(rig.screen().contains("no move is bad"), is_harmless, "{board}");
    }
}

#[test]
fn long_numbers_are_shown_whole() {
    for mode in [Mode::Default, Mode::Classic] {
        for (side, score) in [(4, 12_345_678_901), (4, 1 << 62), (12, 12_345_678_901)] {
            let rig = resumed(mode, game_on(chequered(side, 1), score), Settings::default());
            rig.assert_shows(&format!("Highest Score: {score}"));
            assert_eq!(rig.screen().matches(&format!("Score: {score}")).count(), 2);
        }
    }
}

#[test]
fn a_large_window_draws_every_tile_in_large_digits_and_keeps_the_labels() {
    for extent in [Extent::new(132, 40), Extent::new(200, 55)] {
        let mut rig = resumed(Mode::Default, game_on(chequered(4, 1), 36), Settings::default());
        rig.resize(extent);
        assert_shows_tiles(&rig, 0);
        rig.assert_shows("Score: 36");
        assert!(rig.screen().matches('▀').count() > 15 * 10);
    }
}

#[test]
fn the_cursor_rests_on_the_choice_or_the_message() {
    let mut rig = playing(Mode::Default);
    for (keys, text) in
        [("y", "Nothing to redo"), ("n", "No"), ("nq", "Resume"), ("sss\nss", "Board size")]
    {
        rig.type_in(keys);
        assert!(rig.at_cursor().starts_with(text), "{text}: {}", rig.at_cursor());
    }
}

#[test]
fn help_opens_in_any_window_that_holds_the_game_and_scrolls_to_its_end() {
    for extent in [Extent::new(60, 20), Extent::new(40, 10)] {
        let mut rig = playing(Mode::Default);
        rig.resize(extent);
        rig.type_in("?");
        rig.assert_shows("Slide the tiles");
        rig.type_in(&" ".repeat(50));
        rig.assert_shows("there.");
    }
}

#[test]
fn a_question_mark_lists_the_keys_of_the_menu_and_of_each_list() {
    for (way_there, keys, title) in [
        ("q", "next item", "Menu"),
        ("qs\n", "oldest game", "Games: 1 of 1"),
        ("qss\n", "reset", "Leaderboard"),
        ("qsss\n", "next value", "Settings"),
    ] {
        let mut rig = playing(Mode::Default);
        rig.type_in(&format!("{way_there}?"));
        rig.assert_shows(" Keys ");
        rig.assert_shows(keys);
        rig.type_in("q");
        rig.assert_shows(title);
    }
}
