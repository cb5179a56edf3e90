//! The games folder, and its list.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::player::Player;
use crate::support::player::Profile::Default;
use crate::support::pty::{DOWN, LEFT};
use crate::support::saves::{CORNERED, NEARLY_LOST, circling_game, position};

#[test]
fn a_version_1_folder_opens_whole_and_its_games_join_the_list_once() {
    let player = Player::with_save(include_str!("../samples/v1/save.txt"));
    player.write("previous.txt", circling_game(5, 30));
    player.write("scores.toml", include_str!("../samples/v1/scores.toml"));
    player.write("settings.toml", include_str!("../samples/v1/settings.toml"));
    for _ in 0..2 {
        let mut pty = player.menu("");
        pty.choose("Games")
            .see("1 of 2")
            .see("Latest game")
            .see("5x5, coursework")
            .see("Seed: 42")
            .leave();
        assert_eq!(player.games().len(), 2);
    }
    assert_eq!(player.read("save.txt"), include_str!("../samples/v1/save.txt"));
    assert_eq!(player.read("scores.toml"), include_str!("../samples/v1/scores.toml"));
}

#[test]
fn games_are_listed_newest_first_and_any_that_is_not_lost_resumes() {
    let player = Player::with_save(position(NEARLY_LOST, 1111));
    let mut pty = player.resume(Default, "");
    pty.send(LEFT).see_loss().send("nas").see_moves(2).send("nyasd").see_moves(3).send("nyq");
    pty.choose("Games").see("1 of 3").see("3 moves.").send(DOWN).see("2 moves.");
    pty.send(DOWN).see("51 moves.").send("r").see("That game is over");
    pty.send("wr")
        .see_moves(2)
        .send("dw")
        .see_moves(4)
        .send("nyq")
        .choose("Games")
        .see("1 of 3")
        .leave();
    let games = player.games();
    assert!(games.len() == 3 && games[1].contains("moves 4\nend"), "{games:?}");
    assert!(player.read("previous.txt").contains("moves 4\nend"));
}

#[test]
fn a_game_that_the_timer_lost_is_resumed_and_taken_back_after_another_has_begun() {
    let player = Player::with_save(circling_game(4, 20));
    player.resume(Default, "--idle 0.001").see_loss().leave();
    let mut pty = player.resume(Default, "");
    pty.see_loss().send("na").see_moves(1).send("q").choose("Games").see("1 of 2");
    pty.send(DOWN).see(" automatic.").send("r").see_loss().send("r").see_moves(20);
    pty.send("a").see_moves(21).leave();
    let games = player.games();
    assert!(games.len() == 2 && games[0].contains("moves 21\nend"), "{games:?}");
}

#[test]
fn a_lost_game_that_is_undone_and_played_on_keeps_one_file() {
    let player = Player::with_save(position(NEARLY_LOST, 100));
    player.resume(Default, "").send("a").see_loss().leave();
    player.resume(Default, "").send("rw").see_moves(51).leave();
    player.menu("").leave();
    assert!(
        matches!(&player.games()[..], [game] if game.contains("\nup ")),
        "{:?}",
        player.games()
    );
}

#[test]
fn an_old_copy_of_a_game_does_not_replace_what_came_of_it() {
    let player = Player::with_save(circling_game(8, 200));
    player.menu("").leave();
    player.write("save.txt", circling_game(8, 100));
    player.menu("").leave();
    assert_eq!(player.games().len(), 1);
    player.resume(Default, "").send("ddwny").see_moves(0).leave();
    let games = player.games();
    assert!(games.len() == 2 && games[0].contains("moves 200\nend"), "{games:?}");
}

#[test]
fn a_damaged_file_is_marked_and_harms_nothing_among_many() {
    let player = Player::new();
    fs::create_dir(player.path("games")).unwrap();
    for number in 1..=500 {
        player
            .write(&format!("games/2020-01-01_00-00-00_{number}.txt"), position(CORNERED, number));
    }
    player.write("games/2021-01-01_00-00-00_7.txt", "curses-2048 save 1\ngame 7\n");
    player.write("games/from a friend.txt", position(CORNERED, 4321));
    let mut pty = player.menu("");
    pty.choose("Games").see("1 of 502").see("4321").send(DOWN).see("damaged").see("cut short");
    pty.send("\rr$")
        .see("502 of 502")
        .send("0r")
        .see("Score: 4321")
        .send("wny")
        .see_moves(0)
        .leave();
    assert_eq!(player.games().len(), 503);
    assert_eq!(player.read("games/from a friend.txt"), position(CORNERED, 4321));
    assert_eq!(player.read("games/2021-01-01_00-00-00_7.txt"), "curses-2048 save 1\ngame 7\n");
}

#[test]
fn games_show_their_accuracy_and_its_trend_without_stale_reviews_and_helped_games() {
    let player = Player::new();
    fs::create_dir(player.path("games")).unwrap();
    let mut reviews = String::new();
    for (game, accuracy, score) in [(1, 40, 1), (2, 70, 2), (3, 99, 1), (4, 95, 4)] {
        let mut save = position(CORNERED, game);
        if game == 4 {
            save = save.replace("stage open\n", "stage open\nhelped hint\n");
        }
        player.write(&format!("games/2020-01-0{game}_00-00-00_{game}.txt"), save);
        reviews += &format!(
            "{{ game = {game}, judged = 50, blamed = 7, accuracy = {accuracy}, moves = 50, score = {score} }},"
        );
    }
    player.write("reviews.toml", format!("version = 2\nreviews = [{reviews}]"));
    let mut pty = player.menu("");
    pty.choose("Games").see("unfinished   95 h").see("unfinished   70 ").see("7 mistakes found");
    pty.see("Your accuracy averages 55, with no clear trend, in 2 recent games");
    pty.assert_ends_without(&[" 99"]);
}

#[test]
fn long_details_and_a_long_trend_are_shown_whole() {
    let player = Player::new();
    fs::create_dir(player.path("games")).unwrap();
    let mut reviews = String::new();
    for game in 10..=20 {
        let mut save = position(CORNERED, game).replace("seed 7", &format!("seed {}", u64::MAX));
        if game == 20 {
            save = save.replace("save 1", "save 3").replace("open\n", "open\nhelped solver\n");
        }
        player.write(&format!("games/2020-01-{game}_00-00-00_{game}.txt"), save);
        let accuracy = if game < 15 { 20 } else { 100 };
        reviews += &format!(
            "{{ game = {game}, judged = 50, blamed = 17, accuracy = {accuracy}, moves = 50, score = {game} }},"
        );
    }
    player.write("reviews.toml", format!("version = 2\nreviews = [{reviews}]"));
    let mut pty = player.menu("");
    pty.choose("Games").see("17 mistakes found").see(&u64::MAX.to_string()).see("no record.");
    pty.see("is improving, from 20 to 100, in 10 recent games").see("hints or the solver.");
}

#[test]
fn a_players_copy_is_never_written_and_its_game_is_listed_once() {
    let player = Player::with_save(circling_game(4, 20));
    fs::create_dir(player.path("games")).unwrap();
    player.write("games/keep me.txt", circling_game(4, 20));
    player.menu("").choose("Games").see("1 of 1").leave();
    let mut pty = player.resume(Default, "");
    pty.send("aw").see_moves(22).send("nyq").choose("Games").see("1 of 1").see("22 moves").leave();
    assert_eq!(player.read("games/keep me.txt"), circling_game(4, 20));
}

#[test]
fn a_backup_in_the_data_folder_is_neither_removed_nor_written_over() {
    let name = "2020-01-01_00-00-00_1.txt";
    for can_write_games in [true, false] {
        let player = Player::with_save(circling_game(4, 20));
        fs::create_dir(player.path("games")).unwrap();
        player.write(&format!("games/{name}"), circling_game(4, 20));
        player.write(name, circling_game(4, 20));
        if !can_write_games {
            fs::create_dir(player.path("games/.2048-tmp")).unwrap();
        }
        let mut pty = player.resume(Default, "");
        pty.send("aw")
            .see_moves(22)
            .send("nyq")
            .choose("Games")
            .see("1 of 1")
            .see("22 moves")
            .leave();
        assert_eq!(player.read(name), circling_game(4, 20));
        assert_eq!(player.games()[0].contains("moves 22\nend"), can_write_games);
    }
}

#[test]
fn games_are_saved_and_listed_even_if_the_games_folder_cannot_be_written() {
    let spoilers: [fn(&Player); 3] = [
        |player| symlink("nowhere/games", player.path("games")).unwrap(),
        |player| player.write("games", "a list of games to buy"),
        // Root may write in a read-only folder, but not over a folder.
        |player| fs::create_dir_all(player.path("games/.2048-tmp")).unwrap(),
    ];
    for spoil in spoilers {
        let player = Player::with_save(position(CORNERED, 100));
        spoil(&player);
        player.resume(Default, "").send("wnyasnyasdnya").see_moves(1).leave();
        player.menu("").choose("Games").see("1 of 4").send("$").see("51 moves").leave();
        assert!(player.read("save.txt").contains("moves 1\nend"));
    }
}

/// The first release knows no games folder, and leaves a game that it replaces in previous.txt.
#[test]
fn a_game_that_an_earlier_release_played_on_and_replaced_is_brought_up_to_date() {
    let player = Player::with_save(circling_game(4, 20));
    player.menu("").leave();
    player.write("previous.txt", circling_game(4, 23));
    player.write("save.txt", position(CORNERED, 100));
    player.menu("").leave();
    let games = player.games();
    assert!(games.len() == 2 && games[0].contains("moves 23\nend"), "{games:?}");
}

#[test]
fn games_says_so_when_its_folder_cannot_be_read() {
    let player = Player::with_save(circling_game(4, 20));
    symlink("unmounted", player.path("games")).unwrap();
    let mut pty = player.menu("");
    pty.choose("Games").see("Games may be missing: games/ can't be read").see("or directory");
}

#[test]
fn a_game_that_could_not_be_written_is_listed_and_can_be_resumed() {
    let player = Player::new();
    player.write("blocked", "");
    let mut pty = player.new_game(Default, "--data-dir blocked/data");
    pty.send("asd").see_moves(3).send("nya").see_moves(1).send("q").choose("Games");
    pty.see("1 of 2").see("Not saved yet").see("Games may be missing");
    pty.send(DOWN).send("r").see_moves(3);
}
