use std::collections::BTreeSet;

use crate::support::definitions::{choices, settings};
use crate::support::player::Player;
use crate::support::player::Profile::{Classic, Default};
use crate::support::pty::{DOWN, ENTER, ESC, LEFT, Pty, RIGHT, UP};
use crate::support::saves::{CORNERED, position};

/// The first idle move from a board, under a settings file.
fn idle_move(settings: &str, save: &str) -> String {
    let player = Player::with_save(save);
    player.write("settings.toml", settings);
    player
        .resume(Default, "--idle 0.01")
        .until("a move", |pty| pty.number_after("Moves: ") > Some(50))
        .leave();
    let save = player.read("save.txt");
    save.lines().find(|line| line.ends_with(" idle")).unwrap().split(' ').next().unwrap().into()
}

#[test]
fn each_setting_is_explained_changed_and_kept() {
    let player = Player::new();
    let mut pty = player.menu("--idle 4");
    pty.choose("Settings").see("> Play like the web game").send(DOWN);
    let changes = [
        ("colours of the tiles", "original", "theme = \"original\""),
        ("Cells along each side", "5x5", "size = 5"),
        ("half are 2s", "original", "spawn = \"original\""),
        ("How long the game waits", "8 s", "idle = 8"),
        ("take back", " 3 ", "undo = 3"),
        ("Stops a mistake", " on ", "tutor = \"on\""),
        ("Whether tiles slide", "off", "animation = \"off\""),
        ("for AZERTY", "zqsd", "keys = \"zqsd\""),
        ("How far the solver", "instant", "effort = \"instant\""),
        ("most free cells", "score", "strategy = \"score\""),
        ("Of equal auto-moves", "random", "ties = \"random\""),
        ("If tiles break up", "blocks", "glyphs = \"blocks\""),
    ];
    assert_eq!(settings(), changes.map(|(.., line)| line.split(' ').next().unwrap()));
    for (explanation, value, _) in changes {
        pty.see(explanation).send(RIGHT);
        pty.until(value, |pty| {
            pty.lines().iter().any(|line| line.contains('<') && line.contains(value))
        })
        .send(DOWN);
    }
    pty.leave();
    let file = player.read("settings.toml");
    assert!(changes.iter().all(|(.., line)| file.contains(line)), "{file}");

    let mut pty = player.menu("--keys wasd");
    pty.send(ENTER)
        .see("5x5, original tiles")
        .send("q")
        .choose("Settings")
        .send(UP)
        .send(ENTER)
        .see("free-cells")
        .see("4 s")
        .leave();
    let file = player.read("settings.toml");
    assert!(
        ["size = 4", "\"coursework\"", "idle = 4", "\"first\"", "undo = 1", "theme = \"original\""]
            .iter()
            .all(|line| file.contains(line)),
        "{file}"
    );
}

#[test]
fn a_flag_beats_the_file_and_is_not_written_to_it() {
    let player = Player::new();
    player.write("settings.toml", "size = 6\n");
    let mut pty = player.new_game(Default, "--size 3 --theme mono");
    pty.see("3x3").send("q").choose("Settings").send(DOWN.repeat(3)).send(LEFT).see("easy").leave();
    assert_eq!(player.read("settings.toml"), "size = 6\nspawn = \"easy\"\n");
}

#[test]
fn size_and_spawn_wait_for_the_next_new_game() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut pty = player.resume(Default, "--size 8 --spawn hardcore --seed 99");
    pty.see("4x4, coursework tiles")
        .send("p")
        .see("Seed: 7")
        .send("nyp")
        .see("8x8, hardcore tiles")
        .see("Seed: 99");
}

#[test]
fn the_file_tolerates_case_crlf_and_a_byte_order_mark() {
    let player = Player::new();
    player.write(
        "settings.toml",
        "\u{feff}SIZE = 5\r\nSpawn = \"Hardcore\"\r\nIdle = 15\r\nundo = 0\r\n\r\n",
    );
    player.menu("").assert_ends_without(&["settings.toml"]);
    let mut pty = Pty::start(player.command(""), (80, 24));
    pty.see("q quit");
    pty.send("\rasu").see("5x5, hardcore tiles").see("Auto-move in 15 s").see("Undo depth is 0.");
}

#[test]
fn a_bad_line_is_named_costs_one_setting_and_stays_in_the_file() {
    let player = Player::new();
    let file = "spawn = \"easy\"\nsize = 99\ntheme == pink\ncolour = 1\n";
    player.write("settings.toml", file);
    let mut pty = player.menu("");
    pty.see("line 2: size \"99\" is not a board size")
        .see("line 3: expected")
        .see("line 4: \"colour\" is not a setting");
    pty.send(ENTER).see("4x4, easy tiles").leave();
    assert_eq!(player.read("settings.toml"), file);
}

#[test]
fn classic_reads_no_settings() {
    let player = Player::new();
    player.write("settings.toml", "size = 6\nversion = 99\n");
    player.new_game(Classic, "").leave();
    assert!(player.read("save.txt").contains("rules 4x4"));
}

#[test]
fn the_strategy_and_ties_steer_the_idle_move() {
    let save = position("2 2 4 4 64 8 16 32 64 16 32 8 2 4 8 16", 100);
    assert_eq!([idle_move("", &save), idle_move("strategy = 'score'", &save)], ["left", "up"]);
    // Down loses whatever appears; right keeps the game alive.
    let trap = position("8 64 128 16 64 128 256 32 4 32 16 128 32 16 8 0", 100);
    assert_eq!([idle_move("", &trap), idle_move("strategy = 'solver'", &trap)], ["down", "right"]);
    let even = position("0 0 0 0 0 8 0 0 0 0 0 0 0 0 0 0", 100);
    let directions: BTreeSet<_> = (0..6)
        .map(|seed| idle_move("ties = 'random'", &even.replace("seed 7", &format!("seed {seed}"))))
        .collect();
    assert!(directions.len() > 1 && idle_move("", &even) == "up");
}

#[test]
fn each_theme_colours_a_tile_its_own_way() {
    let player = Player::with_save(position(CORNERED, 100));
    let mut papers = Vec::new();
    for theme in choices("--theme") {
        player.write("settings.toml", format!("theme = '{theme}'"));
        papers.push(player.resume(Default, "").look_of("16  ").paper);
    }
    assert_eq!(papers, ["40", "f59563", "130", "e5e5e5"]);
}

#[test]
fn a_value_that_is_not_in_the_list_steps_to_its_neighbours() {
    for (key, idle, undo) in [(RIGHT, "idle = 15", "undo = 10"), (LEFT, "idle = 8", "undo = 3")] {
        let player = Player::new();
        let mut pty = player.menu("--idle 10 --undo 5");
        pty.choose("Settings")
            .send("ssss")
            .send(key)
            .send(DOWN)
            .send(key)
            .send("q")
            .see("Credits")
            .leave();
        let file = player.read("settings.toml");
        assert!(file.contains(&format!("{idle}\n{undo}\n")), "{file}");
    }
}

#[test]
fn one_row_makes_it_play_like_the_web_game() {
    let player = Player::new();
    let mut pty = player.menu("--idle 4");
    pty.choose("Settings").see(" 1024").send("\r").see("original").send(ESC).choose("New Game");
    pty.see("original tiles").see("Auto-move off").leave();
    assert!(player.read("settings.toml").contains("theme = \"original\""));
}
