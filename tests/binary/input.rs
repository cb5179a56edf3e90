//! Pastes, and bytes that are not keys.

use crate::support::player::{Player, Profile};
use crate::support::pty::ESC;
use crate::support::saves::{CORNERED, circling_game, position};

#[test]
fn a_paste_of_1000_keys_plays_as_slow_typing_does() {
    let letters = "asdwawsdsr".repeat(100);
    for profile in Profile::BOTH {
        let [pasted, typed] = [1000, profile.keys("a").len()].map(|burst| {
            let player = Player::with_save(circling_game(8, 10));
            let mut pty = player.resume(profile, "--seed 1");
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
        b"\x1b[200~",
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
