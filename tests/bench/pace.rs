//! `make bench`: what a player feels, measured on the release binary at 80x25.

#[allow(dead_code, unused_imports, reason = "the end-to-end tests use the rest")]
#[path = "../support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use support::player::Player;
use support::pty::{ENTER, Pty};
use support::saves::circling_game;

const ROUNDS: usize = 9;
const MOVES: usize = 40;
/// This much silence ends a frame.
const QUIET: Duration = Duration::from_millis(20);

fn main() {
    println!("{:<28}{:>10}{:>18}{:>14}", "", "Start, ms", "Key to frame, ms", "Bytes a move");
    pace("New 4x4 game", None);
    // The peak is of all children so far, so it is read before the long games.
    let peak = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss()
        / if cfg!(target_os = "macos") { 1024 } else { 1 };
    for (side, turns) in [(8, 100), (8, 100_000), (16, 100), (16, 100_000)] {
        pace(&format!("{side}x{side} at turn {turns}"), Some(circling_game(side, turns)));
    }
    println!("\nPeak memory of a new 4x4 game: {peak} KiB");

    for (side, effort) in [(4, "normal"), (4, "deep"), (16, "deep")] {
        hints(side, effort);
    }
    review();
}

/// The time from `since` to the last byte of the reply, in milliseconds, and the reply's size.
fn frame(pty: &mut Pty, since: Instant) -> (f64, f64) {
    let (before, mut last, mut wait) = (pty.output.len(), since, Duration::from_secs(5));
    while pty.receive(wait) {
        (last, wait) = (Instant::now(), QUIET);
    }
    ((last - since).as_secs_f64() * 1000.0, (pty.output.len() - before) as f64)
}

fn press(pty: &mut Pty, key: &str) -> (f64, f64) {
    pty.catch_up();
    let since = Instant::now();
    frame(pty.send(key), since)
}

fn start(player: &Player, arguments: &str) -> (Pty, f64) {
    let mut pty =
        Pty::start(player.command(&format!("--animation off --idle off {arguments}")), (80, 25));
    let (start_ms, _) = frame(&mut pty, Instant::now());
    press(&mut pty, ENTER);
    (pty, start_ms)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn pace(name: &str, save: Option<String>) {
    let (mut starts, mut replies) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        let player = save.as_ref().map_or_else(Player::new, Player::with_save);
        let (mut pty, start_ms) = start(&player, &format!("--seed {round}"));
        starts.push(start_ms);
        replies.extend(
            ["a", "s", "d", "w"].iter().cycle().take(MOVES).map(|key| press(&mut pty, key)),
        );
    }
    let (times, sizes) = replies.into_iter().unzip();
    println!("{name:<28}{:>10.1}{:>18.2}{:>14.0}", median(starts), median(times), median(sizes));
}

/// The first hint also unpacks the networks. Keys are answered meanwhile.
fn hints(side: usize, effort: &str) {
    let player = Player::with_save(circling_game(side, 60));
    let (mut pty, _) = start(&player, &format!("--effort {effort}"));
    let (first, _) = press(&mut pty, "t");
    let later =
        ["at", "st", "dt", "wt"].iter().cycle().take(MOVES).map(|keys| press(&mut pty, keys).0);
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
