//! Pastes, other keyboards, and bytes that are not keys.

use crate::support::player::{Player, Profile};
use crate::support::pty::{ESC, Pty};
use crate::support::saves::{CORNERED, NEARLY_WON, circling_game, position};

#[test]
fn a_paste_of_1000_keys_plays_as_slow_typing_does() {
    let letters = "asdwawsdsr".repeat(100);
    for profile in Profile::BOTH {
        let [pasted, typed] = [1000, profile.keys("a").len()].map(|burst| {
            let player = Player::with_save(circling_game(8, 10));
            let mut pty = player.resume(profile, "");
            let keys = profile.keys(&letters);
            for chunk in keys.as_bytes().chunks(burst) {
                pty.send(chunk).catch_up();
            }
            pty.send(profile.keys("q")).see("New Game").leave();
            player.read("save.txt")
        });
        assert!(pasted == typed && pasted.matches(" player\n").count() > 700);
    }
}

#[test]
fn noise_moves_nothing_leaves_nothing_and_swallows_no_key() {
    let noises: [&[u8]; 20] = [
        b"\x1bOP",
        b"\x1bOS",
        b"\x1b[15~",
        b"\x1b[[A",
        b"\x1b[1;2S",
        b"\x1b[1;7A",
        b"\x1b\x1b[D",
        b"\x1b[I",
        b"\x1b[O",
        b"\x1b[201~",
        b"\x1b[?1;2;3a",
        b"\x1b[2$",
        b"\x1b]11;rgb:aa/dd/aa\x07",
        b"\x1bP>|was\x1b\\",
        b"\x1b[M`ad",
        b"\x1bq",
        b"\0",
        b"\xff\xfe",
        b"\xe7\x95",
        b"\xc3",
    ];
    for profile in Profile::BOTH {
        let player = Player::with_save(position(CORNERED, 100));
        let mut pty = player.resume(profile, "");
        for noise in noises {
            pty.send([noise, profile.keys("w").as_bytes()].concat()).see_moves(51);
            pty.send(profile.keys("r")).see_moves(50).see_board(profile, CORNERED);
        }
    }
}

#[test]
fn escape_alone_goes_back_and_then_quits() {
    let player = Player::new();
    let mut pty = player.new_game(Profile::Default, "");
    assert!(pty.send(ESC).see("New Game").send(ESC).exit_status().success());
}

#[test]
fn a_marked_paste_is_played_only_if_it_is_all_moves() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.resume(Profile::Default, "");
    let other = Player::new();
    let mut classic = other.menu("--classic");
    classic.leave();
    assert!(pty.has_sent("\x1b[?2004h") && !classic.has_sent("2004"));
    for text in ["any ideas on why", "2 4 8 6", "w\x1b[A", "was q"] {
        pty.paste(text).see("paste was ignored").see_moves(50).send("y").see("Nothing to redo");
    }
    pty.paste("W s\r\nk\tj ")
        .see_moves(54)
        .send("q")
        .see("Credits")
        .paste("\rny")
        .see("paste was ignored");
}

#[test]
fn a_paste_stops_at_an_ending_and_is_text_at_the_name_prompt() {
    let player = Player::with_save(position(NEARLY_WON, 100));
    let mut pty = player.resume(Profile::Default, "");
    pty.paste("asdasd").see_win().see_moves(51).send("\r").see("Your name");
    pty.paste("Ana\nq\x1b[2J").see("Ana q[2J").send("\r").see("Games: 1");
}

#[test]
fn each_command_works_from_its_place_on_russian_ukrainian_and_greek_keyboards() {
    for [up, down, undo, pause, help, menu] in [
        ["ц", "Ы", "к", "з", ",", "й"],
        ["Ц", "і", "г", "з", "?", "Й"],
        ["ς", "Σ", "ρ", "π", "?", ";"],
    ] {
        let player = Player::with_save(position(CORNERED, 100));
        let mut pty = player.resume(Profile::Default, "");
        pty.send(up).see_moves(51).send(down).see_moves(52).send(undo).see_moves(51);
        pty.send(pause).see("Paused.").send(help).see("How to Play").send(menu).see("Paused.");
        pty.send(menu).see("Credits");
    }
    let player = Player::with_save(position(CORNERED, 100));
    player.resume(Profile::Default, "").send("k;;j").see_moves(52);
}

#[test]
fn zqsd_moves_with_q_and_leaves_the_menu_to_escape() {
    let player = Player::new();
    let mut pty = player.new_game(Profile::Default, "--keys zqsd");
    pty.see("z ↑ up").see("q ← left").see("Esc menu").send("waqsdz").see_moves(4);
    pty.send("?")
        .see("q ← h 4")
        .see_no("Moves: ")
        .send(ESC)
        .see("Moves: ")
        .send(ESC)
        .see("Esc quit");
    pty.send("qq\r").see_moves(4);
}

#[test]
fn an_arrow_whose_bytes_are_read_apart_is_one_arrow() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut command = player.command("--idle off");
    // With the usual wait, a busy machine could take too long between the bytes.
    command.env("ESCDELAY", "20000");
    let mut pty = Pty::start(command, (80, 24));
    pty.resume_from_menu(Profile::Default);
    for bytes in [ESC, "[A"] {
        pty.send(bytes).until("the bytes being read", |pty| !pty.has_unread_keys());
    }
    pty.see_moves(51).leave();
    assert!(player.read("save.txt").contains("\nup "));
}
