//! `make compare REF=path/to/2048 [GAMES=n]`: plays the same random keys in the C program and in
//! `2048 --classic`, and compares every screen.

#[allow(dead_code, reason = "the end-to-end tests use the rest")]
mod support;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant, UNIX_EPOCH};
use std::{env, fs, thread};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use support::player::Player;
use support::pty::{DOWN, ENTER, Look, Pty, in_xterm};

const SIZE: (u16, u16) = (80, 30);
/// Shorter than the wait after which the C program moves by itself.
const PATIENCE: Duration = Duration::from_secs(2);

fn main() -> ExitCode {
    let mut arguments = env::args().skip(1);
    let reference = arguments.next().unwrap_or_default();
    let result =
        match (fs::canonicalize(&reference), arguments.next().map_or(Ok(5), |games| games.parse()))
        {
            (Ok(path), Ok(games @ 1..)) if path.is_file() => {
                let screens: Result<usize, String> =
                    (0..games).map(|_| compare_one_game(&path)).sum();
                screens.map(|screens| println!("{screens} identical screens in {games} games"))
            }
            (_, Ok(1u32..)) => {
                Err(format!("REF={reference} is not a file; build the C program first"))
            }
            _ => Err("GAMES must be a number from 1".into()),
        };
    result.map_err(|report| eprintln!("{report}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Starts the C program well inside one second, which is then its seed.
fn start_reference(binary: &Path, folder: &Player) -> (Pty, u64) {
    folder.write("ascii_art.txt", format!("{:40}\r\n", "").repeat(8));
    while !(50..500).contains(&UNIX_EPOCH.elapsed().unwrap().subsec_millis()) {
        thread::sleep(Duration::from_millis(10));
    }
    let mut command = in_xterm(Command::new(binary));
    command.current_dir(&folder.0);
    (Pty::start(command, SIZE), UNIX_EPOCH.elapsed().unwrap().as_secs())
}

fn compare_one_game(binary: &Path) -> Result<usize, String> {
    let (their_folder, our_folder) = (Player::new(), Player::new());
    let (mut theirs, seed) = start_reference(binary, &their_folder);
    let mut ours =
        Pty::start(our_folder.command(&format!("--classic --idle off --seed {seed}")), SIZE);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut typed: Vec<String> = Vec::new();
    ours.see("Quit");
    loop {
        if let Some(difference) = lasting_difference(&mut theirs, &mut ours) {
            let screens =
                theirs.lines().into_iter().zip(ours.lines()).map(|(a, b)| format!("{a} | {b}\n"));
            return Err(format!(
                "Seed {seed}: screen {} differs, after the keys {:?}\n{difference}\n\
                 {:80} | This program\n{}",
                typed.len() + 1,
                typed.concat(),
                "The C program",
                screens.collect::<String>()
            ));
        }
        let Some(keys) = next_keys(&ours, typed.last().map(String::as_str), &mut random) else {
            return Ok(typed.len() + 1);
        };
        let before = comparable(&ours);
        theirs.send(&keys);
        ours.send(&keys).until("a new screen", |pty| comparable(pty) != before);
        typed.push(keys);
    }
}

/// Only commands that the panel offers, because the others meet the C program's known faults.
fn next_keys(screen: &Pty, last: Option<&str>, random: &mut impl RngExt) -> Option<String> {
    match last {
        Some("q\r") => return Some(DOWN.into()),
        Some(ENTER) if screen.shows("New Game") => return None,
        _ if screen.shows("New Game") || screen.shows("Press  enter") => return Some(ENTER.into()),
        _ => {}
    }
    let rare = if screen.number_after("Moves: ") > Some(0) && random.random_ratio(1, 5) {
        "rq"
    } else {
        ""
    };
    let letters: Vec<char> = "wasd"
        .chars()
        .chain(rare.chars())
        .filter(|c| screen.shows(&format!("{c} + Enter")))
        .collect();
    Some(format!("{}\r", letters[random.random_range(0..letters.len())]))
}

/// The screen without its banner and its clock.
fn comparable(pty: &Pty) -> Vec<Vec<Look>> {
    let (mut looks, is_menu) = (pty.looks(), pty.shows("New Game"));
    let (rows, columns) = if is_menu { (2..10, 19..61) } else { (15..17, 47..65) };
    looks[rows].iter_mut().for_each(|row| {
        row[columns.clone()].fill(Look { character: '?', ink: "".into(), paper: "".into() })
    });
    looks
}

/// The first place at which the screens still differ once both have had time to draw.
fn lasting_difference(theirs: &mut Pty, ours: &mut Pty) -> Option<String> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        theirs.catch_up();
        ours.catch_up();
        let (a, b) = (comparable(theirs).concat(), comparable(ours).concat());
        let at = a.iter().zip(&b).position(|(a, b)| a != b)?;
        if Instant::now() > deadline {
            let columns = usize::from(SIZE.0);
            let [a, b] = [&a[at], &b[at]]
                .map(|look| format!("{:?} in {} on {}", look.character, look.ink, look.paper));
            return Some(format!("Row {}, column {}: {a} against {b}", at / columns, at % columns));
        }
    }
}
