//! Any size, and any kind of terminal.

use std::process::Command;

use nix::sys::termios::LocalFlags;

use crate::support::player::{BINARY, Player, Profile};
use crate::support::pty::{ENTER, LEFT, Pty, UTF8_LOCALE, in_xterm};
use crate::support::saves::{NEARLY_LOST, circling_game, position};

const ALL_TILES: &str = "2 4 8 16 32 64 128 256 512 1024 0 0 0 0 0 0";

#[test]
fn it_starts_at_any_size_and_says_what_it_needs() {
    for profile in Profile::BOTH {
        for size in [(1, 1), (2, 50), (200, 1), (12, 3)] {
            let player = Player::new();
            let mut pty = Pty::start(player.command(profile.flag()), size);
            pty.until("the start of a size", |pty| pty.shows("4"))
                .resize((30, 4))
                .see("needs 40x")
                .resize((80, 24))
                .see("New Game");
        }
    }
}

#[test]
fn every_screen_survives_shrinking_and_growing() {
    let player = Player::with_save(position(NEARLY_LOST, 100));
    let mut pty = player.menu("");
    let tour = [
        ("", "Credits"),
        ("\r", "Auto-move off"),
        ("n", "Replace the game"),
        ("n?", "Make a 2048"),
        (&format!("q{LEFT}"), "You lost"),
        ("v", "you made"),
        ("d", "Move 51 of 51"),
        (&format!("q{LEFT}\r"), "Your name"),
        ("\r", "Games: 1"),
        ("qss\r", "Latest game"),
        ("qss\r", "Board size"),
        ("qss\r", "Cirulli"),
    ];
    for (keys, text) in tour {
        pty.send(keys).see(text).resize((1, 1)).resize((7, 2)).resize((31, 4)).see("too small");
        pty.resize((300, 100)).see(text).resize((79, 24)).resize((80, 24)).see(text);
    }
}

#[test]
fn tiles_and_the_choice_stand_out_on_every_terminal() {
    let terms = ["xterm-256color", "tmux-256color", "screen", "linux", "vt100"].into_iter();
    let plain =
        terms.flat_map(|term| [vec![("TERM", term)], vec![("TERM", term), ("LC_ALL", "C")]]);
    for environment in plain.chain([vec![("NO_COLOR", "1")]]) {
        for profile in Profile::BOTH {
            let player = Player::with_save(position(ALL_TILES, 100));
            let mut command = player.command(&format!("--idle off {}", profile.flag()));
            command.envs(environment.clone());
            let mut pty = Pty::start(command, (80, 24));
            let choice = if profile == Profile::Classic { "New Game" } else { "Resume" };
            assert_ne!(
                pty.see("Quit").look_of(choice).paper,
                pty.look_of("Quit").paper,
                "{environment:?}"
            );
            pty.resume_from_menu(profile);
            for tile in ALL_TILES.split(' ').filter(|&tile| tile != "0") {
                pty.see(&format!(" {tile} "));
            }

            let has_colour = !matches!(environment[0], ("NO_COLOR", _) | (_, "vt100"));
            let (x, y) = pty.find("1024");
            let pen = pty.emulator.line(y).cells()[x].pen();
            // A tile that sets both of its colours, or neither, reads the same on any background.
            assert_eq!(
                (pen.foreground().is_some(), pen.background().is_some()),
                (has_colour, has_colour),
                "{environment:?}"
            );
            assert!(has_colour || pen.is_inverse());
            assert!(
                pty.looks().concat().iter().all(|look| look.ink != look.paper),
                "{environment:?}"
            );
            assert!(environment.len() < 2 || pty.output.is_ascii());
        }
    }
}

#[test]
fn a_wide_name_keeps_its_columns_under_lang_c() {
    let player = Player::new();
    player.write("scores.toml", include_str!("../samples/v1/scores.toml"));
    let mut command = player.command("");
    command.env("LC_ALL", "C");
    Pty::start(command, (80, 24)).choose("Leaderboard").see("Player ?? ");
}

/// ssh passes on locale settings that the other machine may not have.
#[test]
fn a_missing_locale_for_something_else_does_not_cost_unicode() {
    let player = Player::new();
    player.write("scores.toml", include_str!("../samples/v1/scores.toml"));
    let mut command = player.command("");
    command.env_remove("LC_ALL").env("LC_CTYPE", UTF8_LOCALE).env("LC_PAPER", "xx_XX.UTF-8");
    Pty::start(command, (80, 24)).choose("Leaderboard").see("Player 二");
}

#[test]
fn a_terminal_that_cannot_run_the_game_gets_one_line() {
    for profile in Profile::BOTH {
        for (script, cause) in [
            ("TERM=dumb exec \"$0\" \"$@\"", "\"dumb\", which can't move the cursor"),
            ("TERM=nonesuch exec \"$0\" \"$@\"", "\"nonesuch\", which is an unknown terminal"),
            ("unset TERM; exec \"$0\" \"$@\"", "TERM is not set"),
            ("exec \"$0\" \"$@\" </dev/null", "standard input is not a terminal"),
            ("exec \"$0\" \"$@\" >/dev/null", "standard output is not a terminal"),
        ] {
            let player = Player::new();
            let mut command = in_xterm(Command::new("sh"));
            command
                .args(["-c", script, BINARY, "--data-dir", "."])
                .args(profile.flag().split(' '))
                .current_dir(&player.0);
            let mut pty = Pty::start(command, (200, 24));
            assert_eq!(pty.exit_status().code(), Some(1));
            assert!(pty.shows(cause) && pty.text().trim().lines().count() == 1, "{}", pty.text());
        }
    }
}

#[test]
fn ctrl_l_repairs_the_screen_and_ctrl_s_does_not_freeze_it() {
    let player = Player::new();
    let mut pty = player.menu("");
    pty.emulator.feed_str("\x1b[2J");
    pty.send("\x0c").see("New Game").send("\x13").send(ENTER).see("Moves: ");
}

/// With IEXTEN, macOS acts on Ctrl-Y, Ctrl-T and Ctrl-O itself.
#[test]
fn the_systems_extra_control_keys_are_off() {
    let player = Player::new();
    let mut pty = player.new_game(Profile::Default, "");
    assert!(!pty.modes().local_flags.contains(LocalFlags::IEXTEN));
    pty.send("\x19\x14\x0fa").see_moves(1);
}

#[test]
fn lines_are_sent_as_unicode_in_a_utf8_locale() {
    for profile in Profile::BOTH {
        let player = Player::new();
        let mut pty = player.menu(profile.flag());
        pty.see("└─").leave();
        assert!(pty.has_sent("└─") && !pty.has_sent("\x1b(0"));
    }
}

/// rxvt can change colours but has no way to reset them. The names with `missing` have no entry on
/// any system, so they borrow xterm's. Whether the others have one depends on the system.
#[test]
fn the_palette_is_changed_only_where_it_can_be_reset_and_only_what_was_changed_is() {
    for (term, is_changed) in [
        ("xterm-256color", true),
        ("foot-missing", true),
        ("screen-256color", false),
        ("rxvt-unicode-256color", false),
        ("rxvt-missing-256color", false),
        ("putty-missing", false),
        ("missing-256color", false),
    ] {
        for arguments in ["--classic", "--theme original"] {
            let player = Player::new();
            let mut command = player.command(arguments);
            command.env("TERM", term);
            let mut pty = Pty::start(command, (80, 24));
            pty.see("Quit").leave();
            assert!(pty.is_restored(), "{term} {arguments}");
            let output = String::from_utf8_lossy(&pty.output);
            let indices = |request: &str| -> Vec<&str> {
                output
                    .split(request)
                    .skip(1)
                    .flat_map(|rest| rest.split([';', '\x1b']).next())
                    .collect()
            };
            assert_eq!(!indices("\x1b]4;").is_empty(), is_changed, "{term}");
            assert_eq!(indices("\x1b]4;"), indices("\x1b]104;"));
            assert_eq!(output.matches("\x1b]104").count(), indices("\x1b]104;").len());
        }
    }
}

#[test]
fn a_review_has_no_part_of_a_block_on_the_linux_console() {
    for (term, has_blocks) in [("xterm", true), ("linux", false), ("linux-missing", false)] {
        let player = Player::with_save(circling_game(4, 5000));
        let mut command = player.command("replay --effort instant");
        command.env("TERM", term);
        let mut pty = Pty::start(command, (80, 24));
        pty.see("Next time").see("In a corner").leave();
        let output = String::from_utf8_lossy(&pty.output);
        assert_eq!(output.contains(|c| ('▀'..='▇').contains(&c)), has_blocks, "{term}");
    }
}

#[test]
fn q_in_a_window_that_is_too_small_does_not_reach_the_name() {
    let player = Player::with_save(position(NEARLY_LOST, 100));
    let mut pty = player.resume(Profile::Default, "");
    pty.send(LEFT).send(ENTER).see("Your name").resize((30, 4)).see("too small").send("xq");
    pty.see("needs 78x").resize((80, 24)).see("Games: 1").see("Player  ");
}

#[test]
fn a_screen_that_was_changed_move_by_move_is_the_same_as_one_drawn_whole() {
    for size in [(80, 24), (132, 40)] {
        let player = Player::with_save(circling_game(4, 40));
        let mut pty = Pty::start(player.command("--idle off"), size);
        pty.resume_from_menu(Profile::Default);
        pty.send("?").see("How to Play").send("q").see("Time: ");
        for (moves, key) in (41..).zip(["a", "s", "d", "w"].repeat(3)) {
            pty.send(key).see_moves(moves);
        }
        pty.send("p").see("Paused.").send("x");
        pty.until("the key being read", |pty| !pty.has_unread_keys()).catch_up();
        let panel = pty.find("Score: ").0;
        let board = |pty: &Pty| {
            pty.looks().into_iter().map(|row| row[..panel].to_vec()).collect::<Vec<_>>()
        };
        let changed = board(&pty);
        pty.emulator.feed_str("\x1b[m\x1b[2J");
        pty.send("\x0c").until("the same board", |pty| board(pty) == changed);
    }
}

#[test]
fn a_missing_entry_or_locale_does_not_cost_the_look_and_glyphs_can_be_chosen() {
    for (variable, value, flags, has_blocks, has_arrows) in [
        ("TERM", "xterm-from-the-future", "", true, true),
        ("TERM", "foot-extra", "", true, true),
        ("TERM", "putty", "", false, true),
        ("TERM", "putty-256color", "", false, true),
        ("TERM", "putty-missing", "", false, true),
        ("TERM", "linux", "", false, true),
        ("TERM", "nsterm-missing", "", false, true),
        ("LC_ALL", "xx_XX.UTF-8", "", true, true),
        ("LC_ALL", "UTF-8", "", true, true),
        ("TERM_PROGRAM", "Apple_Terminal", "", false, true),
        ("TERM_PROGRAM", "Apple_Terminal", "--glyphs blocks", true, true),
        ("TERM_PROGRAM", "other", "--glyphs ascii", false, false),
    ] {
        let player = Player::with_save(position(ALL_TILES, 100));
        let mut command = player.command(flags);
        command.env(variable, value);
        let mut pty = Pty::start(command, (80, 24));
        pty.resume_from_menu(Profile::Default).see("Auto-move in").leave();
        let has_half_block = pty.has_sent("▀") || pty.has_sent("▄");
        assert_eq!(
            (has_half_block, !pty.output.is_ascii()),
            (has_blocks, has_arrows),
            "{value} {flags}"
        );
    }
}

#[test]
fn the_real_size_wins_over_lines_and_columns() {
    let player = Player::new();
    let mut command = player.command("");
    command.env("LINES", "10").env("COLUMNS", "30");
    let mut pty = Pty::start(command, (120, 40));
    let place = pty.see("Quit").find("Quit");
    pty.emulator.feed_str("\x1b[2J");
    pty.send("\x1a");
    assert_eq!(pty.see("Quit").find("Quit"), place);
}
