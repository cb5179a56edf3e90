//! The real binary, in a data folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use nix::sys::signal::Signal;
use tempfile::TempDir;

use super::pty::{DOWN, ENTER, Pty, in_xterm, spawn};

pub const BINARY: &str = env!("CARGO_BIN_EXE_2048");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    Default,
    Classic,
}

impl Profile {
    pub const BOTH: [Profile; 2] = [Profile::Default, Profile::Classic];

    pub fn flag(self) -> &'static str {
        if self == Profile::Classic { "--classic" } else { "--animation off" }
    }

    /// What to type for each of these commands.
    pub fn keys(self, letters: &str) -> String {
        let after = if self == Profile::Classic { ENTER } else { "" };
        letters.chars().map(|letter| format!("{letter}{after}")).collect()
    }
}

pub struct Player(pub TempDir);

impl Player {
    pub fn new() -> Player {
        Player(TempDir::new().unwrap())
    }

    pub fn with_save(save: impl AsRef<[u8]>) -> Player {
        let player = Player::new();
        player.write("save.txt", save);
        player
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Empty if there is no such file.
    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into()
    }

    /// The names in the folder, without the lock file that every run leaves.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.retain(|name| name != ".2048-lock");
        names.sort();
        names
    }

    /// The contents of each file in the games folder, oldest first.
    pub fn games(&self) -> Vec<String> {
        let Ok(entries) = fs::read_dir(self.path("games")) else { return Vec::new() };
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "txt"));
        paths.sort();
        paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
    }

    /// Every run has a seed, so that no test passes or fails by chance. `arguments` may name another.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = in_xterm(Command::new(BINARY));
        command
            .current_dir(&self.0)
            .args(["--seed", "1", "--data-dir"])
            .arg(self.0.path())
            .args(arguments.split_whitespace());
        command
    }

    /// Runs a command that needs no terminal.
    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Output {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        spawn(&mut command).output_for(input.as_ref())
    }

    /// The menu at 80x24, with the idle move off unless the arguments turn it on.
    #[track_caller]
    pub fn menu(&self, arguments: &str) -> Pty {
        let mut pty = Pty::start(self.command(&format!("--idle off {arguments}")), (80, 24));
        pty.see("New Game").see("Quit");
        pty
    }

    /// A first game. With the usual seed, "asdw" is four legal moves.
    #[track_caller]
    pub fn new_game(&self, profile: Profile, arguments: &str) -> Pty {
        let mut pty = self.menu(&format!("{} {arguments}", profile.flag()));
        pty.send(ENTER).see("Time: ");
        pty
    }

    #[track_caller]
    pub fn resume(&self, profile: Profile, arguments: &str) -> Pty {
        let mut pty = self.menu(&format!("{} {arguments}", profile.flag()));
        pty.resume_from_menu(profile);
        pty
    }
}

impl Pty {
    /// The number after a label, such as `Moves: `.
    pub fn number_after(&self, label: &str) -> Option<u64> {
        let text = self.text().replace("Highest Score", "Highest");
        text.split_once(label)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }

    #[track_caller]
    pub fn see_moves(&mut self, moves: u64) -> &mut Pty {
        self.until(&format!("move {moves}"), |pty| pty.number_after("Moves: ") == Some(moves))
    }

    #[track_caller]
    pub fn see_win(&mut self) -> &mut Pty {
        self.see_ending("You won", "You lost")
    }

    #[track_caller]
    pub fn see_loss(&mut self) -> &mut Pty {
        self.see_ending("You lost", "You won")
    }

    /// Fails at once if the other ending comes.
    #[track_caller]
    fn see_ending(&mut self, wanted: &str, other: &str) -> &mut Pty {
        self.until(wanted, |pty| pty.shows(wanted) || pty.shows(other));
        assert!(self.shows(wanted), "the game ended the other way:\n{}", self.text());
        self
    }

    /// The tiles of a 4x4 game at 80x24, in reading order.
    pub fn board(&self, profile: Profile) -> String {
        let (left, top, across) = if profile == Profile::Classic { (1, 2, 10) } else { (5, 3, 11) };
        let lines = self.lines();
        let cell = |nth: usize| {
            let text: String =
                lines[top + nth / 4 * 5].chars().skip(left + nth % 4 * across).take(8).collect();
            text.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(0).to_string()
        };
        (0..16).map(cell).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn see_board(&mut self, profile: Profile, board: &str) -> &mut Pty {
        self.until(board, |pty| pty.board(profile) == board)
    }

    #[track_caller]
    pub fn see_moves_beyond(&mut self, moves: u64) -> &mut Pty {
        self.until(&format!("a move after {moves}"), |pty| {
            pty.number_after("Moves: ") > Some(moves)
        })
    }

    /// Waits for two ticks of the panel's clock.
    #[track_caller]
    pub fn see_a_second_pass(&mut self) -> &mut Pty {
        let time = |pty: &Pty| Some(pty.text().split_once("Time: ")?.1.get(..8)?.to_owned());
        for _ in 0..2 {
            self.see("Time: ").catch_up();
            let before = time(self);
            self.until("the clock tick", |pty| time(pty) != before);
        }
        self
    }

    /// Sends text as a terminal does when it is pasted.
    pub fn paste(&mut self, text: &str) -> &mut Pty {
        self.send(format!("\x1b[200~{text}\x1b[201~"))
    }

    #[track_caller]
    pub fn resume_from_menu(&mut self, profile: Profile) -> &mut Pty {
        self.see("Quit")
            .send(if profile == Profile::Classic { DOWN } else { "" })
            .send(ENTER)
            .see("Time: ")
    }

    /// Moves down the default menu to an item, and chooses it.
    #[track_caller]
    pub fn choose(&mut self, item: &str) -> &mut Pty {
        let chosen_row = |pty: &Pty| pty.lines().iter().position(|line| line.contains(" > "));
        self.see("Credits").see(" quit ");
        let steps = (8 + self.find(item).1 - chosen_row(self).unwrap()) % 8;
        self.send(DOWN.repeat(steps)).send(ENTER)
    }

    /// Ends the game, and checks that its last screen lacks this text. `!shows` would not do: it also
    /// holds if the text wraps, or if the rest of the frame has not come yet.
    #[track_caller]
    pub fn assert_ends_without(&mut self, texts: &[&str]) {
        self.signal(Signal::SIGTERM);
        self.without_reading("the program end", |pty| {
            !pty.receive(Duration::ZERO) && pty.has_exited()
        });
        while self.receive(Duration::ZERO) {}
        let output = String::from_utf8_lossy(&self.output);
        let (columns, rows) = self.emulator.size();
        let mut screen = avt::Vt::new(columns, rows);
        screen.feed_str(output.rsplit_once("\x1b[?1049l").expect("curses was ended").0);
        let text =
            screen.view().map(|row| row.text()).collect::<Vec<_>>().join("\n").replace('│', " ");
        let words = format!(" {} ", text.split_whitespace().collect::<Vec<_>>().join(" "));
        assert!(
            words.trim() != "" && !texts.iter().any(|unwanted| words.contains(unwanted)),
            "{text}"
        );
    }

    #[track_caller]
    pub fn leave(&mut self) {
        self.signal(Signal::SIGTERM);
        assert!(self.exit_status().success(), "{}", self.text());
    }
}
