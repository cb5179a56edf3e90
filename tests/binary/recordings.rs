//! `--classic` against recordings of the C program, made on glibc under xterm-256color.

use serde_json::{Value, json};

use crate::support::player::{Player, Profile};
use crate::support::pty::{DOWN, ENTER, Look, Pty, UP};

fn cases(lines: &str) -> impl Iterator<Item = Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap())
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap())
}

fn start(case: &Value, idle: &str) -> (Pty, Player) {
    let player = Player::new();
    if let Some(hex) = case["save"].as_str() {
        let bytes =
            (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap());
        player.write("save.txt", bytes.collect::<Vec<_>>());
    }
    let size = serde_json::from_value(case["size"].clone()).unwrap_or((80, 30));
    let mut pty = Pty::start(
        player.command(&format!("--classic --seed {} --idle {idle}", case["seed"])),
        size,
    );
    pty.see("New Game");
    (pty, player)
}

fn send(pty: &mut Pty, keys: &Value) {
    for key in texts(keys) {
        pty.send(match key {
            "ENTER" => ENTER,
            "UP" => UP,
            "DOWN" => DOWN,
            letter => letter,
        });
    }
}

fn state(pty: &Pty) -> Value {
    let text = pty.text();
    let commands = "qwasdr".chars().filter(|c| text.contains(&format!("{c} + Enter")));
    json!({
        "board": pty.board(Profile::Classic),
        "score": pty.number_after("Score: "),
        "moves": pty.number_after("Moves: "),
        "best": pty.number_after("Highest: "),
        "commands": commands.collect::<String>(),
        "end": (["won", "lost"].into_iter().find(|word| text.contains(word))),
    })
}

#[test]
#[cfg_attr(not(target_env = "gnu"), ignore = "depends on glibc's rand")]
fn screens_match_in_every_character_and_colour() {
    for case in cases(include_str!("../recordings/screens.jsonl")) {
        let (mut pty, _player) = start(&case, "off");
        for step in case["steps"].as_array().unwrap() {
            let matches = |look: &Look, character, style: char| {
                style == '?'
                    || look.character == character
                        && !look.is_bold
                        && json!([look.ink, look.paper]) == case["legend"][style.to_string()]
            };
            send(&mut pty, &step["keys"]);
            pty.until(&format!("{} after {}", case["name"], step["keys"]), |pty| {
                let mut rows =
                    pty.looks().into_iter().zip(texts(&step["text"]).zip(texts(&step["style"])));
                rows.all(|(looks, (text, styles))| {
                    looks
                        .iter()
                        .zip(text.chars().zip(styles.chars()))
                        .all(|(look, (c, style))| matches(look, c, style))
                })
            });
        }
    }
}

#[test]
#[cfg_attr(not(target_env = "gnu"), ignore = "depends on glibc's rand")]
fn games_match_move_for_move() {
    for case in cases(include_str!("../recordings/games.jsonl")) {
        let (mut pty, _player) = start(&case, "off");
        for step in case["steps"].as_array().unwrap() {
            send(&mut pty, &step[0]);
            pty.until(&step[1].to_string(), |pty| state(pty) == step[1]);
        }
    }
}

#[test]
#[cfg_attr(not(target_env = "gnu"), ignore = "depends on glibc's rand")]
fn games_left_alone_end_the_same() {
    for case in cases(include_str!("../recordings/idle.jsonl")) {
        let (mut pty, _player) = start(&case, "0.001");
        pty.send(ENTER).see("Press  enter");
        pty.until(&case["final"].to_string(), |pty| state(pty) == case["final"]);
    }
}

#[test]
fn analyze_agrees_on_every_board() {
    let expected: Vec<Value> = cases(include_str!("../recordings/boards.jsonl")).collect();
    let boards: String =
        expected.iter().map(|case| format!("{}\n", case["board"].as_str().unwrap())).collect();
    let output = Player::new().run("analyze --json", boards);
    assert_eq!(cases(std::str::from_utf8(&output.stdout).unwrap()).collect::<Vec<_>>(), expected);
}
