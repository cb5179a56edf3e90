//! The Enter that people type after a letter, because the C program needs one.

use curses_2048::rules::{Game, GameId, Position, Record, Score, Seed, SpawnRule};

use super::{Rig, playing, resumed};
use crate::mode::Mode;
use crate::player::Settings;
use crate::store::Stored;
use crate::term::Key;

/// Left wins.
const NEARLY_WON: &str = "0 0 2 4 / 0 0 0 0 / 0 0 0 0 / 0 0 1024 1024";
/// Left loses, whichever tile appears, and down is blocked.
const NEARLY_LOST: &str = "0 8 16 32 / 64 128 256 512 / 8 16 32 64 / 128 256 512 1024";
const ENDINGS: [(&str, &str); 2] = [(NEARLY_WON, "You won"), (NEARLY_LOST, "You lost")];
const NAME_PROMPT: &str = "place 1";

fn playing_on(board: &str) -> Rig {
    let start = Position { board: board.parse().unwrap(), score: Score(100), moves: 50 };
    let game = Game::new(GameId(1), Seed(1), Record::new(start, SpawnRule::Coursework));
    resumed(Mode::Default, game, Settings::default())
}

fn type_slowly(rig: &mut Rig, keys: &str) {
    for key in keys.chars() {
        rig.wait(1000);
        rig.type_in(&key.to_string());
    }
}

#[test]
fn a_late_enter_after_the_last_move_finishes_the_game_and_starts_no_habit() {
    for (board, ending) in ENDINGS {
        let mut rig = playing_on(board);
        rig.type_in("a");
        rig.assert_shows(ending);
        type_slowly(&mut rig, "\n");
        rig.assert_shows(NAME_PROMPT);
        // Accept the name, leave the leaderboard, and choose New Game.
        type_slowly(&mut rig, "\nq\n");
        assert_eq!(rig.moves(), 0);
    }
}

#[test]
fn an_enter_that_comes_at_once_leaves_the_ending_on_the_screen() {
    for (board, ending) in ENDINGS {
        let mut rig = playing_on(board);
        rig.type_in("a\n");
        rig.assert_shows(ending);
    }
}

#[test]
fn a_slow_typists_habitual_enter_is_dropped_and_their_second_is_not() {
    let mut rig = playing_on(NEARLY_LOST);
    type_slowly(&mut rig, "s\na\n");
    rig.assert_shows("You lost");
    type_slowly(&mut rig, "\n");
    rig.assert_shows(NAME_PROMPT);
}

#[test]
fn the_habit_ends_with_a_move_that_no_enter_follows() {
    let mut rig = playing(Mode::Default);
    type_slowly(&mut rig, "a\ndq\n");
    rig.assert_shows("Moves: ");
}

#[test]
fn enter_on_resume_says_that_there_is_no_game_except_in_classic() {
    for mode in [Mode::Default, Mode::Classic] {
        let mut rig = Rig::at_menu(mode, Stored::default(), None);
        rig.press(Key::Down);
        let before = rig.screen();
        rig.press(Key::Enter);
        assert_eq!(rig.screen().contains("no game to resume"), mode == Mode::Default);
        rig.press(Key::Other);
        assert_eq!(rig.screen(), before);
    }
}
