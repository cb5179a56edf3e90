use nix::sys::signal::Signal;

use crate::support::player::Profile::Default;
use crate::support::player::{Player, Profile};
use crate::support::pty::{ENTER, LEFT, Pty, RIGHT, UP};
use crate::support::saves::{NEARLY_LOST, NEARLY_WON, position};

/// Loses a game with this score, and goes on from the ending.
fn lose(player: &Player, score: u64) -> Pty {
    player.write("save.txt", position(NEARLY_LOST, score));
    let mut pty = player.resume(Default, "");
    pty.send(LEFT).see_loss().send(ENTER);
    pty
}

#[test]
fn any_printable_name_is_kept_offered_again_and_leaves_the_columns_aligned() {
    let player = Player::new();
    let name = "%s%n \"名前\" 'é' q";
    lose(&player, 1111)
        .see("Your name: Player")
        .send(format!("{name}x\x7f\u{202e}\x07\r"))
        .see("Games: 1")
        .leave();
    lose(&player, 3333)
        .see(&format!("Your name: {name}"))
        .send("\x15Ana\r")
        .see("Games: 2")
        .leave();
    let mut pty = lose(&player, 2222);
    pty.see("Your name: Ana").send("\r").see("Games: 3   Wins: 0   Best tile: 1024").see(name);
    let (x, y) = pty.find("3333");
    assert_eq!([pty.find("2222"), pty.find("1111")], [(x, y + 1), (x, y + 2)]);
    assert_ne!(pty.look_of("2222").paper, pty.look_of("3333").paper, "the new entry stands out");
    assert!(!pty.lines()[y].contains('*'));
}

#[test]
fn leaving_at_the_prompt_keeps_the_entry() {
    let player = Player::new();
    let mut pty = lose(&player, 1111);
    pty.see("Your name")
        .until("the entry on disk", |_| player.read("scores.toml").contains("1111"))
        .signal(Signal::SIGKILL);
    pty.exit_status();
    player.menu("").choose("Leaderboard").see("Player").see("1111").see("Games: 1");
}

#[test]
fn a_game_is_entered_once_whatever_follows_and_marked_as_helped() {
    let player = Player::with_save(position(NEARLY_WON, 100));
    let mut pty = player.resume(Default, "");
    pty.send("a").see_win().send("r").see_no("You won").send("ta").see_win().leave();
    let mut pty = player.resume(Default, "--idle 0.001");
    pty.send("c").see_no("You won").see_loss();
    let score = pty.number_after("Score: ").unwrap();
    pty.send(LEFT)
        .send(ENTER)
        .see("Your name")
        .send(ENTER)
        .see("Games: 1   Wins: 1")
        .see(&format!(" {score} "))
        .see(" uha");
    assert_eq!(pty.text().matches("Player").count(), 1);
}

#[test]
fn an_eleventh_best_game_is_counted_but_not_asked_for_a_name() {
    let player = Player::new();
    for score in 1001..=1010 {
        lose(&player, score).see("Your name").leave();
    }
    let mut pty = lose(&player, 900);
    pty.choose("Leaderboard").see("Games: 11").assert_ends_without(&[" 900 "]);
}

#[test]
fn each_size_has_its_own_board_and_highest_score() {
    let player = Player::new();
    lose(&player, 1111).see("Your name").leave();
    let mut pty = player.new_game(Default, "--size 5");
    pty.see("Highest Score: 0 ")
        .send("q")
        .choose("Leaderboard")
        .see("5x5, coursework tiles")
        .see("Games: 1");
    pty.send(RIGHT).see("4x4, coursework tiles").see("1111");
    pty.send(RIGHT).see("5x5, coursework tiles").assert_ends_without(&["1111"]);
}

#[test]
fn reset_asks_first_and_keeps_the_old_file() {
    let player = Player::new();
    let mut pty = lose(&player, 1111);
    pty.see("Your name")
        .send("\rR")
        .see("Reset all scores")
        .send("n")
        .see_no("Reset all scores")
        .see("1111")
        .until("the entry on disk", |_| player.read("scores.toml").contains("1111"));
    let before = player.read("scores.toml");
    pty.send("R").send(UP).send(ENTER).see_no("Reset all").see("Games: 1").see_no("1111").leave();
    assert_eq!(player.read("scores.toml.reset-1"), before);
    assert!(before.contains("1111") && player.read("save.txt.reset-1").contains("1111"));
    player.new_game(Default, "").see("Highest Score: 0 ");
    assert!(!player.read("scores.toml").contains("score = 1111"));
}

#[test]
fn an_entry_opens_its_game() {
    let player = Player::new();
    lose(&player, 1111).see("Your name").leave();
    lose(&player, 2222)
        .see("Your name")
        .send("\r")
        .see("Games: 2")
        .send("s\r")
        .see("Review")
        .see("scored 1111");
}

#[test]
fn highest_score_is_never_below_the_leaderboards_best() {
    let player = Player::new();
    lose(&player, 2588).see("Your name").leave();
    for profile in Profile::BOTH {
        player.write("save.txt", position(NEARLY_WON, 8));
        player.resume(profile, "").see("Highest Score: 2588");
    }
}

#[test]
fn points_after_a_win_count_whichever_profile_starts_the_next_game() {
    for profile in Profile::BOTH {
        let player = Player::with_save(position("1024 1024 0 0 64 0 0 0 0 64 0 0 0 0 0 0", 100));
        let mut pty = player.resume(Default, "");
        pty.send("a").see_win().send("cw").see_moves(52);
        // A kill, so that leaving has no chance to bring the entry up to date.
        pty.until("the save", |_| player.read("save.txt").contains("moves 52"))
            .signal(Signal::SIGKILL);
        pty.exit_status();
        let mut pty = player.menu(profile.flag());
        pty.send(if profile == Default { "\rny" } else { "\r" }).see_moves(0).leave();
        assert!(player.read("scores.toml").contains("moves = 52"), "{profile:?}");
    }
}
