//! No ordinary slip of a finger costs the player anything.

use crate::support::player::Player;
use crate::support::player::Profile::Default;
use crate::support::pty::{ENTER, LEFT};
use crate::support::saves::{CORNERED, NEARLY_LOST, NEARLY_WON, position};

const KEPT: &str = "start score 15000 moves 50";

#[test]
fn a_sentence_typed_into_the_wrong_window_loses_no_game() {
    let player = Player::with_save(position(CORNERED, 15_000));
    let mut pty = player.resume(Default, "");
    pty.send("any ideas on why").send("q").choose("Games").see("15000").leave();
    assert_eq!(player.games().iter().filter(|game| game.contains(KEPT)).count(), 1);
}

#[test]
fn two_new_games_in_classic_lose_no_game() {
    let player = Player::with_save(position(CORNERED, 15_000));
    let mut pty = player.menu("--classic");
    pty.send("\ra\rs\rq\r\rw\rs\rq\r\r").see_moves(0).leave();
    assert!(player.games().len() == 3 && player.games().iter().any(|game| game.contains(KEPT)));
    assert!(!player.path("scores.toml").exists());
}

#[test]
fn no_word_typed_on_the_leaderboard_resets_the_scores() {
    let player = Player::with_save(position(NEARLY_LOST, 1111));
    let mut pty = player.resume(Default, "");
    pty.send(LEFT).send("\r\r").see("Games: 1");
    pty.send("Mary\rHarry\rrw\rra\rr4\rRyes\r")
        .send("r")
        .see("Reset all")
        .send("n")
        .see("1111")
        .leave();
    assert!(
        player.read("scores.toml").contains("1111") && !player.path("scores.toml.reset-1").exists()
    );
}

#[test]
fn the_game_waits_while_the_player_thinks_about_a_hint() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.menu("--idle 0.05");
    pty.send("\rt").see("Hint: move").see("Auto-move waits for you").see_a_second_pass();
    pty.send("y").see("Nothing to redo").see_moves(50).send("w").see_moves_beyond(52);
}

#[test]
fn one_undo_takes_back_a_game_that_was_lost_while_the_player_was_away_even_after_a_restart() {
    let player = Player::with_save(position(CORNERED, 100));
    player.resume(Default, "--idle 0.001").see_loss().see("r takes all").leave();
    let mut pty = player.resume(Default, "--idle 0.001 --undo 0");
    pty.see_loss().send("r").see("Took back").see_moves(50).see_board(Default, CORNERED).leave();
    player.resume(Default, "--idle 0.001").see("Auto-move waits for you").see_moves(50);
    assert!(!player.read("save.txt").contains("helped") && !player.path("scores.toml").exists());
}

#[test]
fn a_brush_of_the_space_bar_is_one_undo_and_leaves_the_players_own() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.resume(Default, "--effort instant");
    pty.send("w ++").see_moves_beyond(59).send("r").see("Took back").see_moves(51);
    pty.send("r").see_moves(50).see_board(Default, CORNERED);
}

#[test]
fn a_game_that_the_solver_played_in_is_kept_and_sets_no_record() {
    for (arguments, keys) in [("", " ++++"), ("--idle 0.001 --strategy solver", "")] {
        let player = Player::with_save(position(NEARLY_WON, 100));
        let mut pty = player.resume(Default, arguments);
        pty.send(keys).see_win().see("no record").see("Highest Score: 100 ");
        pty.send("x\r").choose("Leaderboard").see("Games: 0   Wins: 0").leave();
        assert!(player.games()[0].contains("stage closed"));
        player.new_game(Default, "").see("Highest Score: 100 ");
    }
}

#[test]
fn a_win_says_what_enter_does_and_can_be_resumed_after_it() {
    let player = Player::with_save(position(NEARLY_WON, 100));
    let mut pty = player.resume(Default, "");
    pty.send(LEFT).see_win().see("keep playing").see("review").see("undo").see("Enter finish");
    pty.send(ENTER).see("Your name").leave();
    let mut pty = player.menu("");
    pty.choose("Games").see("won").send("r").see_moves(51).send("s").see_moves(52).leave();
    assert!(
        player.games().len() == 1 && player.read("scores.toml").contains("games = 1\nwins = 1\n")
    );
}
