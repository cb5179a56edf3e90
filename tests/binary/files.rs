//! What happens to the player's files, whatever state they are in.

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::support::player::{BINARY, Player, Profile};
use crate::support::pty::{ENTER, LEFT, Pty, in_xterm};
use crate::support::saves::{CORNERED, NEARLY_LOST, c_save, circling_game, position};

const SAMPLE: &str = include_str!("../samples/v1/save.txt");

/// The screen as one line, since a notice may wrap.
fn words(pty: &Pty) -> String {
    pty.text().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_damaged_save_is_set_aside_whole_with_its_cause() {
    let good = circling_game(4, 20);
    let noise: Vec<u8> = (0..280u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    let first_turn = good.lines().nth(7).unwrap();
    let cases: [(Vec<u8>, &str); 10] = [
        (Vec::new(), "it is empty"),
        (good[..good.len() / 2].into(), "cut short"),
        (noise[..200].into(), "not a 2048 save"),
        (noise, "not a possible C save"),
        ("milk\neggs\n".into(), "not a 2048 save"),
        (position(&CORNERED.replace("32", "3"), 100).into(), "line 7: \"3\" is not a tile"),
        (good.replace("score 0", "score -4").into(), "line 6: \"-4\" is not a score"),
        (good.replacen(first_turn, "left 2 9 9 player", 1).into(), "line 8: illegal turn"),
        (good.replace("moves 20", "moves 21").into(), "the turns don't lead to"),
        (c_save(&CORNERED.replace("32", "3"), CORNERED, [5, 0, 0, 0, 0]), "\"3\" is not a tile"),
    ];
    for profile in Profile::BOTH {
        let player = Player::new();
        for (number, (bytes, cause)) in (1..).zip(&cases) {
            player.write("save.txt", bytes);
            let kept = format!("save.txt.damaged-{number}");
            let mut pty = player.menu(profile.flag());
            pty.until(cause, |pty| words(pty).contains(cause) && pty.shows(&kept))
                .send(ENTER)
                .see_moves(0)
                .leave();
            assert_eq!(&fs::read(player.path(&kept)).unwrap(), bytes);
        }
    }
}

#[test]
fn a_folder_a_pipe_or_a_huge_file_is_set_aside_unread() {
    for profile in Profile::BOTH {
        let player = Player::new();
        fs::create_dir(player.path("save.txt")).unwrap();
        player.write("save.txt/letter", "dear");
        player.menu(profile.flag()).see("it is a folder");
        assert_eq!(player.read("save.txt.damaged-1/letter"), "dear");

        nix::unistd::mkfifo(&player.path("save.txt"), nix::sys::stat::Mode::S_IRWXU).unwrap();
        player.menu(profile.flag()).see("not an ordinary file");

        File::create(player.path("save.txt")).unwrap().set_len(1 << 33).unwrap();
        player.menu(profile.flag()).see("too large");
        assert_eq!(player.path("save.txt.damaged-3").metadata().unwrap().len(), 1 << 33);
    }
}

#[test]
fn damaged_scores_and_a_strangers_previous_txt_are_set_aside() {
    let player = Player::with_save(position(CORNERED, 100));
    player.write("scores.toml", "version = 1\ngames =\n");
    player.write("previous.txt", "minutes of the last meeting");
    let mut pty = player.menu("");
    pty.until("the notice", |pty| words(pty).contains("line 2") && pty.shows("damaged-1"));
    pty.send("\rny").see_moves(0).leave();
    assert_eq!(player.read("scores.toml.damaged-1"), "version = 1\ngames =\n");
    assert_eq!(player.read("previous.txt.damaged-1"), "minutes of the last meeting");
}

#[test]
fn a_newer_versions_file_stops_the_program_and_nothing_is_touched() {
    for (name, text) in [
        ("save.txt", "curses-2048 save 99\n?"),
        ("scores.toml", "version = 2"),
        ("settings.toml", "version = 2"),
    ] {
        let player = Player::with_save("damaged");
        player.write(name, text);
        let files = player.files();
        let mut pty = Pty::start(player.command(""), (200, 24));
        assert_eq!(pty.exit_status().code(), Some(1));
        assert!(pty.shows(name) && pty.shows("newer version"));
        assert_eq!((player.files(), player.read(name)), (files, text.into()));
    }
}

#[test]
fn the_version_1_samples_load_however_an_editor_saved_them() {
    let crlf = SAMPLE.replace('\n', "\r\n");
    let utf16: Vec<u8> =
        format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for profile in Profile::BOTH {
        for save in [
            SAMPLE.into(),
            format!("\u{feff}{crlf}\r\n \r\n").into(),
            SAMPLE.trim_end().into(),
            utf16.clone(),
        ] {
            let player = Player::with_save(save);
            player
                .resume(profile, "")
                .see_moves(8)
                .see_board(profile, "4 0 0 0 0 0 0 0 0 0 16 4 0 4 2 4");
        }
    }
    let player = Player::new();
    player.write("scores.toml", include_str!("../samples/v1/scores.toml"));
    player.write("settings.toml", include_str!("../samples/v1/settings.toml"));
    player
        .menu("")
        .choose("Leaderboard")
        .see("5x5, original tiles")
        .send("a")
        .see("Player 二")
        .see("Games: 2");
}

#[test]
fn an_oversized_banner_is_clipped_and_its_control_characters_dropped() {
    let player = Player::new();
    player
        .write("ascii_art.txt", format!("\u{feff}%s\x1b[2J\0\x07{}\n", "W".repeat(300)).repeat(50));
    let text = player.menu("").lines().join("\n");
    assert_eq!(text.matches(&format!("%s[2J{} ", "W".repeat(36))).count(), 8, "{text}");
}

#[test]
fn a_c_save_is_imported_with_its_undo_and_the_original_is_kept() {
    let before = "8 8 0 0 0 0 0 0 0 0 0 0 0 0 0 0";
    let now = "16 0 0 0 0 0 0 0 0 4 0 0 0 0 0 0";
    let original = c_save(now, before, [46, 452, 436, 1, 5164]);
    for profile in Profile::BOTH {
        let player = Player::with_save(&original);
        player
            .resume(profile, "")
            .see_board(profile, now)
            .see("Highest Score: 5164")
            .see("Score: 452")
            .leave();
        assert_eq!(fs::read(player.path("save.txt.c-1")).unwrap(), original);
        player
            .resume(profile, "")
            .send(profile.keys("r"))
            .see_moves(45)
            .see_board(profile, before)
            .see("Score: 436");
    }
}

#[test]
fn a_c_save_with_no_moves_has_no_game_whatever_its_boards_hold() {
    let garbage = "2112 -468443208 32767 0 0 0 0 0 0 0 0 0 0 0 0 7";
    let player = Player::with_save(c_save(garbage, garbage, [0, -1, 3, 9, 20048]));
    player.new_game(Profile::Default, "").see_moves(0).see("Highest Score: 20048").leave();
    assert!(!player.files().iter().any(|name| name.contains("damaged")));
}

#[test]
fn play_goes_on_unsaved_and_saving_resumes() {
    for profile in Profile::BOTH {
        let player = Player::with_save(position(CORNERED, 100));
        // Root may write in a read-only folder, but not over a folder.
        fs::create_dir(player.path("save.txt.2048-tmp")).unwrap();
        let mut pty = player.resume(profile, "");
        pty.send(profile.keys("w")).see("not saved").send(profile.keys("s")).see_moves(52);
        assert_eq!(player.read("save.txt"), position(CORNERED, 100));
        fs::remove_dir(player.path("save.txt.2048-tmp")).unwrap();
        pty.see_no("not saved").until("the save", |_| player.read("save.txt").contains("moves 52"));
    }
}

#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_save_whole() {
    for profile in Profile::BOTH {
        let save = circling_game(8, 500);
        let player = Player::with_save(&save);
        let mut command = in_xterm(Command::new("sh"));
        let script = format!(
            "ulimit -f 1; exec \"$0\" --data-dir . --seed 1 --idle 0.05 {}",
            profile.flag()
        );
        command.args(["-c", &script, BINARY]).current_dir(&player.0);
        let mut pty = Pty::start(command, (80, 24));
        pty.resume_from_menu(profile).see("not saved: ").see("File too large").send("\x03");
        assert_eq!(pty.exit_status().code(), Some(1));
        assert!(pty.shows("the game was not saved"));
        assert_eq!((player.read("save.txt"), player.games()), (save, Vec::new()));
    }
}

#[test]
fn a_data_folder_that_cannot_be_made_yet_is_used_once_it_can() {
    let player = Player::new();
    player.write("blocked", "");
    let mut pty = player.new_game(Profile::Default, "--data-dir blocked/games");
    pty.see("not saved");
    fs::remove_file(player.path("blocked")).unwrap();
    pty.until("the save", |_| player.read("blocked/games/save.txt").ends_with("end\n"));
}

#[test]
fn a_second_copy_is_refused_and_a_dead_ones_lock_is_not_kept() {
    for profile in Profile::BOTH {
        let player = Player::new();
        let first = player.menu(profile.flag());
        let mut second = Pty::start(player.command(profile.flag()), (200, 24));
        assert_eq!(second.exit_status().code(), Some(1));
        assert!(second.shows("already running"));
        first.signal(nix::sys::signal::Signal::SIGKILL);
        drop(first);
        player.menu(profile.flag());
    }
}

#[test]
fn a_game_of_100_000_turns_resumes_and_stays_bounded() {
    let player = Player::with_save(circling_game(8, 101_999));
    player.resume(Profile::Default, "").see_moves(101_999).send("asu").see_moves(102_000).leave();
    let turns = player.read("save.txt").matches(" player\n").count();
    assert_eq!(turns, 100_001);
    player.resume(Profile::Default, "").send("y").see_moves(102_001);
}

#[test]
fn saves_go_beside_the_banner_or_else_to_the_users_data_folder() {
    let home = Player::new();
    let here = Player::new();
    let play = || {
        let mut command = in_xterm(Command::new(BINARY));
        command.current_dir(&here.0).env("HOME", home.0.path()).env_remove("XDG_DATA_HOME");
        Pty::start(command, (80, 24)).see("Quit").send(ENTER).see("Moves: ").leave();
    };
    play();
    let data =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    assert!(home.path(data).join("curses-2048/save.txt").exists() && here.files().is_empty());
    here.write("ascii_art.txt", "2048");
    play();
    assert_eq!(here.files(), ["ascii_art.txt", "save.txt"]);
}

#[test]
fn a_save_keeps_its_mode_and_follows_a_link_to_a_file_that_is_not_there_yet() {
    let player = Player::new();
    fs::create_dir(player.path("elsewhere")).unwrap();
    symlink("elsewhere/game", player.path("save.txt")).unwrap();
    player.new_game(Profile::Default, "").send("a").see_moves(1).leave();
    fs::set_permissions(player.path("save.txt"), PermissionsExt::from_mode(0o600)).unwrap();
    player.resume(Profile::Default, "").send("s").see_moves(2).leave();
    assert!(
        player.path("save.txt").is_symlink() && player.read("elsewhere/game").contains("moves 2")
    );
    assert_eq!(
        player.path("elsewhere/game").metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
}

/// A link to itself can't be read even by root.
#[test]
fn a_file_that_cannot_be_read_or_is_newer_is_not_called_damaged_or_moved() {
    for name in ["save.txt", "scores.toml"] {
        let player = Player::new();
        symlink(name, player.path(name)).unwrap();
        let mut pty = Pty::start(player.command(""), (200, 24));
        assert_eq!(pty.exit_status().code(), Some(1));
        assert!(pty.has_sent("can't be read") && !pty.has_sent("damaged"));
        assert_eq!(player.files(), [name]);
    }
    let player = Player::with_save(position(CORNERED, 100));
    symlink("settings.toml", player.path("settings.toml")).unwrap();
    player.write("previous.txt", "curses-2048 save 99\n");
    player.menu("").see("settings.toml was left as it is").send("\rny").see_moves(0).leave();
    assert_eq!(player.files(), ["games", "previous.txt", "save.txt", "settings.toml"]);
    assert_eq!(player.read("previous.txt"), "curses-2048 save 99\n");
}

#[test]
fn a_bad_entry_costs_only_itself_and_the_original_is_kept() {
    let player = Player::new();
    let scores = include_str!("../samples/v1/scores.toml").replace("score = 88", "score = lots");
    player.write("scores.toml", &scores);
    let mut pty = player.menu("");
    pty.until("the notice", |pty| words(pty).contains("line 14") && pty.shows("damaged-1"));
    pty.send("sss\r").see("Player 二").see("Games: 2").leave();
    assert_eq!(player.read("scores.toml.damaged-1"), scores);
    assert!(player.read("scores.toml").contains("20048"));
    player.menu("").assert_ends_without(&["line 14"]);
}

#[test]
fn a_later_save_of_the_same_game_that_is_copied_in_during_a_run_is_kept() {
    for extra_turns in [1, 30] {
        let player = Player::with_save(circling_game(4, 20));
        let later = circling_game(4, 20 + extra_turns);
        let mut pty = player.menu("");
        player.write("save.txt", &later);
        pty.resume_from_menu(Profile::Default).see("kept as save.txt.other-1").leave();
        assert_eq!(player.read("save.txt.other-1"), later);
        let end = format!("moves {}\nend", 20 + extra_turns);
        assert!(matches!(&player.games()[..], [game] if game.contains(&end)));
    }
}

#[test]
fn a_name_that_is_edited_during_a_run_outlasts_every_later_write() {
    let player = Player::with_save(position(NEARLY_LOST, 100));
    let scores = include_str!("../samples/v1/scores.toml");
    player.write("scores.toml", scores);
    let mut pty = player.menu("");
    player.write("scores.toml", scores.replace("name = \"Player\"", "name = \"Ana\""));
    pty.resume_from_menu(Profile::Default).send(LEFT);
    pty.until("the notice", |pty| words(pty).contains("kept as scores.toml.other-1"));
    pty.send(ENTER).see("place 2").send("Bo").send(ENTER).see("Best tile").leave();
    let scores = player.read("scores.toml");
    assert!(scores.contains("name = \"Ana\"") && scores.contains("\nname = \"Bo\""), "{scores}");
    assert_eq!(player.read("scores.toml.other-2"), "");
}

#[test]
fn saving_goes_on_and_the_folder_is_locked_again_after_an_outage() {
    let player = Player::new();
    let mut pty = player.new_game(Profile::Default, "--data-dir share/data");
    pty.send("a").until("the save", |_| player.read("share/data/save.txt").contains("moves 1\n"));

    // While a file stands in the share's place, the folder can't be made again.
    fs::rename(player.path("share"), player.path("away")).unwrap();
    player.write("share", "");
    pty.send("s").see("not saved");
    symlink("away", player.path("link")).unwrap();
    fs::rename(player.path("link"), player.path("share")).unwrap();

    pty.until("the save", |_| player.read("share/data/save.txt").contains("moves 2\n"));
    Pty::start(player.command("--data-dir share/data"), (200, 24)).see("already running");
}

#[test]
fn a_typo_in_the_save_during_play_is_told_on_the_screen_or_at_the_exit() {
    for leaves_at_once in [false, true] {
        let player = Player::with_save(circling_game(4, 20));
        let mut pty = player.resume(Profile::Default, "");
        pty.send("a").until("the save", |_| player.read("save.txt").contains("moves 21\nend"));
        let typo = player.read("save.txt").replace("stage", "stgae");
        player.write("save.txt", &typo);
        pty.send("w").see_moves(22);
        if leaves_at_once {
            pty.leave();
        }
        pty.until("the notice", |pty| pty.has_sent("save.txt.damaged-1"));
        assert_eq!(player.read("save.txt.damaged-1"), typo);
    }
}
