//! `make bench`: what a player feels, measured on the release binary at 80x25. `PEER` may name
//! another terminal 2048, which is measured in the same way.

#[allow(dead_code, unused_imports, reason = "the end-to-end tests use the rest")]
#[path = "../support/mod.rs"]
mod support;

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use curses_2048::coach::{Tips, advise};
use curses_2048::rules::{GameId, Mover, Outcome, RandomSource, Seed, Size, SpawnRule, init_game};
use curses_2048::solver::Effort;
use support::player::Player;
use support::pty::{DOWN, ENTER, LEFT, Pty, RIGHT, UP, in_xterm};
use support::saves::circling_game;

const ROUNDS: usize = 9;
const MOVES: usize = 40;
/// A key that has drawn nothing for this long was a blocked move, or meant nothing.
const NO_REPLY: Duration = Duration::from_millis(500);
/// This much silence ends a frame.
const QUIET: Duration = Duration::from_millis(20);

/// What a program drew after its launch, or after a key.
struct Reply {
    /// Until the last byte.
    milliseconds: f64,
    bytes: usize,
}

fn main() {
    println!(
        "{:<24}{:>10}{:>18}{:>14}{:>13}",
        "", "Start, ms", "Key to frame, ms", "Bytes a move", "Memory, KiB"
    );
    pace("New 4x4 game", |player| ours(player, ""));
    if let Some(peer) = env::var_os("PEER").filter(|peer| !peer.is_empty()) {
        let peer = fs::canonicalize(peer).expect("PEER should be the path of a program");
        pace("The peer's new game", |player| {
            let mut command = in_xterm(Command::new(&peer));
            command.current_dir(&player.0).env("HOME", player.0.path());
            command.env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
            command
        });
    }
    for (side, turns) in [(8, 100), (8, 100_000), (16, 100), (16, 100_000)] {
        let save = circling_game(side, turns);
        pace(&format!("{side}x{side} at turn {turns}"), |player| {
            player.write("save.txt", &save);
            ours(player, "")
        });
    }
    println!();
    tutored_moves();
    for (side, effort) in [(4, "normal"), (4, "deep"), (16, "deep")] {
        hints(side, effort);
    }
    review();
}

fn ours(player: &Player, arguments: &str) -> Command {
    player.command(&format!("--animation off --idle off {arguments}"))
}

fn reply(pty: &mut Pty, since: Instant, mut wait: Duration) -> Reply {
    let before = pty.output.len();
    let mut last = since;
    while pty.receive(wait) {
        (last, wait) = (Instant::now(), QUIET);
    }
    Reply { milliseconds: (last - since).as_secs_f64() * 1000.0, bytes: pty.output.len() - before }
}

fn press(pty: &mut Pty, key: &str) -> Reply {
    pty.catch_up();
    // A terminal sends the arrows in one of two forms, as the program has asked.
    let key = if pty.emulator.cursor_key_app_mode() { key.into() } else { key.replace('O', "[") };
    let since = Instant::now();
    reply(pty.send(key), since, NO_REPLY)
}

/// Launches a program, and presses Enter to get past its menu.
fn start(command: Command) -> (Pty, Reply) {
    let mut pty = Pty::start(command, (80, 25));
    let first_screen = reply(&mut pty, Instant::now(), 10 * NO_REPLY);
    press(&mut pty, ENTER);
    (pty, first_screen)
}

/// The resident memory in KiB, by `ps`, which Linux and macOS both have.
fn memory(pty: &Pty) -> f64 {
    let output = Command::new("ps").args(["-o", "rss=", "-p", &pty.pid().to_string()]).output();
    String::from_utf8_lossy(&output.unwrap().stdout).trim().parse().unwrap()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    *values.get(values.len() / 2).expect("the program should answer the arrow keys")
}

/// Prints one row of the table. Each round has a new folder, which `command_in` may prepare.
fn pace(name: &str, command_in: impl Fn(&Player) -> Command) {
    let mut starts = vec![];
    let mut times = vec![];
    let mut sizes = vec![];
    let mut memories = vec![];
    for _ in 0..ROUNDS {
        let player = Player::new();
        let (mut pty, first_screen) = start(command_in(&player));
        starts.push(first_screen.milliseconds);
        for key in [LEFT, DOWN, RIGHT, UP].into_iter().cycle().take(MOVES) {
            let reply = press(&mut pty, key);
            if reply.bytes > 0 {
                times.push(reply.milliseconds);
                sizes.push(reply.bytes as f64);
            }
        }
        memories.push(memory(&pty));
    }
    let [start, time, size, memory] = [starts, times, sizes, memories].map(median);
    println!("{name:<24}{start:>10.1}{time:>18.2}{size:>14.0}{memory:>13.0}");
}

/// Plays the moves that the hints give, which the tutor lets through.
fn tutored_moves() {
    let mut game =
        init_game(GameId(1), Size::STANDARD, SpawnRule::Coursework, Seed(1), RandomSource::Seeded);
    let player = Player::new();
    let (mut pty, _) = start(ours(&player, "--tutor on --seed 1"));
    let mut times = Vec::new();
    while game.outcome() == Outcome::Playing {
        let direction =
            advise(game.board(), Tips::in_play(&game.record), Effort::Normal).unwrap().direction;
        game.play(direction, Mover::Player, RandomSource::Seeded);
        times.push(press(&mut pty, [UP, LEFT, DOWN, RIGHT][direction as usize]).milliseconds);
    }
    pty.see_moves(game.position().moves);
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "A game on 4x4 with the tutor: {:.2} ms a move, and at most {slowest:.1} ms",
        median(times)
    );
}

/// The first hint also unpacks the networks. Keys are answered meanwhile.
fn hints(side: usize, effort: &str) {
    let player = Player::with_save(circling_game(side, 60));
    let (mut pty, _) = start(ours(&player, &format!("--effort {effort}")));
    let first = press(&mut pty, "t").milliseconds;
    let later = ["at", "st", "dt", "wt"]
        .iter()
        .cycle()
        .take(MOVES)
        .map(|keys| press(&mut pty, keys).milliseconds);
    println!(
        "Hint on {side}x{side}, {effort}: first {first:.0} ms, then at most {:.1} ms",
        later.fold(0.0, f64::max)
    );
}

fn review() {
    for side in [4, 5, 16] {
        let player = Player::new();
        let mut pty = Pty::start(
            player.command(&format!(
                "--size {side} --spawn hardcore --seed 1 --idle 0.001 \
                 --strategy solver --effort instant"
            )),
            (80, 25),
        );
        pty.see("Quit").send(ENTER).until("1,000 moves", |pty| {
            pty.number_after("Moves: ") >= Some(1000) || pty.shows("You ")
        });
        pty.leave();
        let since = Instant::now();
        assert!(player.run("review", "").status.success());
        println!("Review of 1,000 moves on {side}x{side}: {} ms", since.elapsed().as_millis());
    }
}
