//! The manual's commands for backups, run as they stand in docs/files.md.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;

use crate::support::player::Player;
use crate::support::player::Profile::Default;
use crate::support::pty::{ENTER, LEFT, Pty, TIMEOUT, spawn};
use crate::support::saves::{NEARLY_LOST, circling_game, position};

/// The blocks of commands in the manual, in its order.
#[derive(Clone, Copy, Debug)]
enum Recipe {
    BackUp,
    Restore,
    BackUpClone,
    RestoreClone,
    UndoReset,
}

/// A home folder, with a game that is installed or in a clone.
struct Machine {
    home: Player,
    is_clone: bool,
}

impl Machine {
    fn new(is_clone: bool) -> Machine {
        let machine = Machine { home: Player::new(), is_clone };
        fs::create_dir(machine.home.path("here")).unwrap();
        machine.home.write("here/Makefile", "");
        machine
    }

    fn data(&self) -> &'static str {
        if self.is_clone { "here" } else { "share/curses-2048" }
    }

    fn play(&self, arguments: &str) -> Pty {
        self.home.menu(&format!("--data-dir {} --animation off {arguments}", self.data()))
    }

    /// A recipe refuses to run twice within a second, since its folder's name is taken.
    fn run(&self, recipe: Recipe, folder: &str) {
        let block = include_str!("../../docs/files.md").split("```sh\n").nth(1 + recipe as usize);
        let mut shell = Command::new("sh");
        shell.args(["-c", block.unwrap().split("```").next().unwrap()]).stderr(Stdio::null());
        shell.current_dir(self.home.path(folder)).env("HOME", self.home.0.path());
        shell.env("XDG_DATA_HOME", self.home.path("share"));
        let deadline = Instant::now() + TIMEOUT;
        while !spawn(&mut shell).wait().unwrap().success() {
            assert!(Instant::now() < deadline, "{recipe:?} fails");
            std::thread::sleep(Duration::from_millis(200));
        }
    }

    fn back_up(&self) {
        self.run(if self.is_clone { Recipe::BackUpClone } else { Recipe::BackUp }, "here");
    }

    fn restore(&self) {
        self.run(if self.is_clone { Recipe::RestoreClone } else { Recipe::Restore }, "here");
    }

    fn folders(&self, start: &str) -> Vec<String> {
        self.home.files().into_iter().filter(|name| name.starts_with(start)).collect()
    }

    /// Moves its backups to the other machine.
    fn send_backups(&self, other: &Machine) {
        for name in self.folders("2048-backup") {
            fs::rename(self.home.path(&name), other.home.path(&name)).unwrap();
        }
    }

    /// The moves of the game that Resume would go on with, in each of these folders.
    fn moves_in(&self, folders: &[String]) -> Vec<u64> {
        let moves = |folder| {
            let output = self.home.run(&format!("review --json --data-dir {folder}"), "");
            serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["moves"].as_u64()
        };
        folders.iter().filter_map(moves).collect()
    }
}

#[test]
fn no_game_is_lost_to_a_kill_a_damaged_file_a_second_machine_or_a_fresh_one() {
    for is_clone in [false, true] {
        let first = Machine::new(is_clone);
        let second = Machine::new(is_clone);
        let data = [first.data().to_owned()];
        let save = format!("{}/save.txt", first.data());
        fs::create_dir_all(first.home.path(first.data())).unwrap();
        first.home.write(&save, circling_game(8, 20));
        first.play("").leave();
        first.back_up();

        // After `kill -9`, the latest moves are only in save.txt.
        let mut pty = first.play("");
        pty.send(ENTER)
            .send("asd")
            .until("the save", |_| first.home.read(&save).contains("moves 23\nend"));
        pty.signal(Signal::SIGKILL);
        pty.exit_status();
        first.restore();
        assert_eq!(first.moves_in(&[&data[..], &first.folders("2048-aside")].concat()), [20, 23]);

        // A restore repairs a damaged game, and a backup of the damage leaves the good copy alone.
        let game =
            fs::read_dir(first.home.path(&data[0]).join("games")).unwrap().next().unwrap().unwrap();
        let good = fs::read(game.path()).unwrap();
        fs::write(game.path(), "damaged").unwrap();
        first.restore();
        assert_eq!(fs::read(game.path()).unwrap(), good);
        fs::write(game.path(), "damaged").unwrap();
        first.back_up();
        let oldest = first.home.path(&first.folders("2048-backup")[0]);
        assert_eq!(fs::read(oldest.join("games").join(game.file_name())).unwrap(), good);

        // On a fresh machine, nothing lands in the current folder unless that is the clone.
        first.send_backups(&second);
        second.restore();
        assert_eq!(second.home.path("here/save.txt").exists(), is_clone);

        // The longer game comes back from there, and no backup of the shorter one replaces it.
        second.play("").send(ENTER).send("as").see_moves(22).leave();
        second.back_up();
        second.send_backups(&first);
        first.restore();
        first.back_up();
        assert_eq!(first.moves_in(&data), [22]);
        assert_eq!(first.moves_in(&first.folders("2048-backup")), [20, 20, 22, 22]);
        assert_eq!(first.moves_in(&first.folders("2048-aside")), [23, 20, 20]);
    }
}

#[test]
fn undoing_a_reset_brings_back_the_scores_and_keeps_the_game_in_play_even_after_a_kill() {
    let machine = Machine::new(true);
    machine.home.write("here/save.txt", position(NEARLY_LOST, 7777));
    let mut pty = machine.play("");
    pty.resume_from_menu(Default).send(LEFT).see_loss().send("nas").see_moves(2);
    pty.send("q").choose("Leaderboard").see("7777");
    pty.send("r").see("Reset all").send(LEFT).send(ENTER).see("Best tile").leave();
    let mut pty = machine.play("");
    pty.send(ENTER)
        .send("d")
        .until("the save", |_| machine.home.read("here/save.txt").contains("moves 3\nend"));
    pty.signal(Signal::SIGKILL);
    pty.exit_status();
    assert!(!machine.home.read("here/scores.toml").contains("score = 7777"));

    machine.run(Recipe::UndoReset, "here");
    let mut pty = machine.play("");
    pty.choose("Games").see("1 of 2").see("3 moves").send("r").see_moves(3);
    pty.see("Highest Score: 7777").send("q").choose("Leaderboard").see("7777");
}
