//! However the program ends, the game is saved and the terminal is given back.

use std::ops::RangeInclusive;
use std::process::Command;
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;

use crate::support::player::{BINARY, Player, Profile};
use crate::support::pty::{Control, Pty, TIMEOUT, in_xterm};
use crate::support::saves::{CORNERED, circling_game, position};

/// Two moves in, the second so soon after the first that it is not yet on disk.
fn mid_game(profile: Profile, control: Control) -> (Pty, Player, String) {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = Pty::start_with(
        player.command(&format!("--idle off {}", profile.flag())),
        (80, 24),
        control,
    );
    pty.resume_from_menu(profile);
    pty.send(profile.keys("w")).see_moves(51).send(profile.keys("s")).see_moves(52).catch_up();
    let board = pty.board(profile);
    (pty, player, board)
}

fn ends_saved_and_restored(status: i32, end: impl Fn(&mut Pty)) -> String {
    let screens = Profile::BOTH.map(|profile| {
        let (mut pty, player, board) = mid_game(profile, Control::Signals);
        assert!(!pty.is_restored());
        end(&mut pty);
        assert_eq!(pty.exit_status().code(), Some(status));
        assert!(pty.is_restored());
        player.resume(profile, "").see_moves(52).see_board(profile, &board);
        pty.text()
    });
    screens.concat()
}

#[test]
fn ctrl_c_saves_and_restores() {
    ends_saved_and_restored(0, |pty| _ = pty.send("\x03"));
}

#[test]
fn a_key_typed_just_before_ctrl_c_is_played() {
    let player = Player::with_save(position(CORNERED, 100));
    assert!(player.resume(Profile::Default, "").send("w\x03").exit_status().success());
    assert!(player.read("save.txt").contains("moves 51"));
}

#[test]
fn sigterm_sighup_and_sigquit_save_and_restore() {
    for signal in [Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT] {
        ends_saved_and_restored(0, |pty| pty.signal(signal));
    }
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only a debug build can be made to panic")]
fn a_panic_saves_restores_and_shows_its_message() {
    let text = ends_saved_and_restored(1, |pty| pty.signal(Signal::SIGUSR1));
    assert!(text.contains("panicked") && text.contains("the game was saved"), "{text}");
}

#[test]
fn a_closed_terminal_saves_and_exits_with_or_without_sighup() {
    for profile in Profile::BOTH {
        for control in [Control::Signals, Control::None] {
            let (mut pty, player, board) = mid_game(profile, control);
            pty.hang_up();
            assert!(pty.exit_status().success());
            player.resume(profile, "").see_moves(52).see_board(profile, &board);
        }
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "elsewhere, exit itself waits for the terminal")]
fn a_terminal_that_has_stopped_reading_does_not_hold_up_sigterm() {
    for profile in Profile::BOTH {
        let player = Player::with_save(circling_game(8, 10));
        let mut pty = player.resume(profile, "--idle 0.001");
        pty.until("an idle move", |pty| pty.number_after("Moves: ") > Some(10));
        pty.stall().signal(Signal::SIGTERM);
        assert!(pty.without_reading("the program end", Pty::has_exited).exit_status().success());
        assert!(pty.is_restored());
        assert!(player.read("save.txt").contains(" idle\n"));
    }
}

#[test]
fn a_move_is_saved_even_if_its_frame_cannot_be_drawn() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.resume(Profile::Default, "");
    pty.stop_output().send("w");
    pty.without_reading("the save", |_| player.read("save.txt").contains("moves 51"));
}

#[test]
fn every_move_reaches_the_disk_with_no_further_key() {
    for profile in Profile::BOTH {
        let (mut pty, player, board) = mid_game(profile, Control::Signals);
        pty.until("the save", |_| player.read("save.txt").contains("moves 52"))
            .signal(Signal::SIGKILL);
        pty.exit_status();
        player.resume(profile, "").see_board(profile, &board);
    }
}

#[test]
fn kills_in_mid_write_leave_a_whole_save_and_no_pile_of_files() {
    for profile in Profile::BOTH {
        let player = Player::with_save(circling_game(8, 20_000));
        for _ in 0..4 {
            let before = player.read("save.txt");
            let mut pty = player.resume(profile, "");
            assert!(pty.number_after("Moves: ") >= Some(20_000));
            pty.send(profile.keys("asdw"));
            // Watching closely catches the temporary file, or else the moment after its rename.
            let deadline = Instant::now() + TIMEOUT;
            while !player.path("save.txt.2048-tmp").exists()
                && player.path("save.txt").metadata().unwrap().len() == before.len() as u64
            {
                assert!(Instant::now() < deadline, "the moves were never saved");
                pty.receive(Duration::ZERO);
            }
            pty.signal(Signal::SIGKILL);
            pty.exit_status();
            let expected = ["games", "save.txt", "scores.toml"];
            let is_expected =
                |name: &String| expected.contains(&name.trim_end_matches(".2048-tmp"));
            assert!(player.files().iter().all(is_expected), "{:?}", player.files());
            assert!(player.games().len() <= 1);
        }
        player.write("save.txt.2048-tmp", "curses-2048 sa");
        player
            .resume(profile, "")
            .send(profile.keys("asdw"))
            .until("the leftover to go", |_| !player.path("save.txt.2048-tmp").exists());
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_redraws() {
    for profile in Profile::BOTH {
        let player = Player::with_save(position(CORNERED, 100));
        let mut shell = in_xterm(Command::new("bash"));
        shell
            .args(["--norc", "--noediting", "-i"])
            .env("PS1", "ready> ")
            .env("HISTFILE", "")
            .env("GAME", BINARY)
            .current_dir(&player.0);
        let mut pty = Pty::start(shell, (80, 24));
        pty.see("ready>")
            .send(format!("\"$GAME\" --data-dir . --seed 1 --idle off {}\r", profile.flag()))
            .see("Quit");
        pty.resume_from_menu(profile).see_board(profile, CORNERED);
        pty.send(profile.keys("w")).see_moves(51);
        pty.send("\x1a").see("Stopped").until("a usable shell", |pty| pty.is_restored());
        assert!(player.read("save.txt").contains("moves 51"), "the move was saved before the stop");
        pty.send("fg\r").see_moves(51).see("Time: ").send(profile.keys("s")).see_moves(52);
        pty.send("\x03")
            .see("ready>")
            .until("the save", |_| player.read("save.txt").contains("moves 52"));
    }
}

#[test]
fn the_time_spent_stopped_does_not_count_as_idle() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.resume(Profile::Default, "--idle 3600");
    let shows_seconds_left = |range: RangeInclusive<u64>| {
        move |pty: &mut Pty| pty.number_after("Auto-move in ").is_some_and(|s| range.contains(&s))
    };
    pty.until("two seconds pass", shows_seconds_left(3000..=3598)).signal(Signal::SIGSTOP);
    pty.signal(Signal::SIGCONT);
    pty.until("a fresh countdown", shows_seconds_left(3599..=3600));
}
