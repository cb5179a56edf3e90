//! One launch of the program. Each command is judged from the state that the program last
//! showed, so that one difference doesn't spoil the steps after it.

use chrono::Utc;
use curses_2048::rules::Board;

use super::driver;
use super::folder::c_folder;
use super::judge::{Case, MOVE_KEYS, after_slide, commands_for};
use super::screen::{GameScreen, read_game, read_menu_choice};
use super::tiles::{Dealer, c_time};
use super::{Check, Executable, Report, Stop};
use crate::compare::cells::cells_of;
use crate::compare::emulator::Emulator;
use crate::compare::keys::name_of;
use crate::compare::pty::{DOWN, ENTER};
use crate::compare::scratch::ScratchFolder;

/// What `r` should do now.
#[derive(Clone)]
pub enum Undo {
    To(GameScreen),
    Nothing,
    /// Anything is accepted: the C program's undo has known bugs after a blocked move and in a new game.
    Unknown,
}

pub struct Run<'a> {
    pub terminal: Emulator,
    pub folder: ScratchFolder,
    pub report: &'a mut Report,
    /// What the program last showed, or what it was given in its save.
    pub state: GameScreen,
    pub undo: Undo,
    dealer: Dealer,
}

/// A game at move 50.
pub fn game_at(board: &Board, score: i64, highest: i64) -> GameScreen {
    let cells = cells_of(board);
    let commands = commands_for(board);
    GameScreen { cells, highest, score, moves: 50, commands, ending: None }
}

impl<'a> Run<'a> {
    /// Starts the program at its menu, with this game in its save.
    pub fn start(
        program: &Executable,
        saved: Option<&GameScreen>,
        report: &'a mut Report,
    ) -> Result<Run<'a>, Stop> {
        let no_game = GameScreen {
            cells: [0; 16],
            highest: 0,
            score: 0,
            moves: 0,
            commands: String::new(),
            ending: None,
        };
        let state = saved.cloned().unwrap_or(no_game);
        let folder = c_folder(saved)?;
        let (terminal, dealer) = launch(program, &folder)?;
        Ok(Run { terminal, folder, report, state, undo: Undo::Nothing, dealer })
    }

    pub fn resumed(
        program: &Executable,
        saved: &GameScreen,
        report: &'a mut Report,
    ) -> Result<Run<'a>, Stop> {
        let mut run = Run::start(program, Some(saved), report)?;
        run.resume()?;
        Ok(run)
    }

    /// Starts the program again in the same folder.
    pub fn restart(&mut self, program: &Executable) -> Result<(), Stop> {
        self.report.keep_screen(&self.terminal);
        (self.terminal, self.dealer) = launch(program, &self.folder)?;
        Ok(())
    }

    /// Types keys, and waits for their result. First it saves the screen for any failure just found.
    pub fn type_keys(&mut self, keys: &str) -> Result<(), Stop> {
        self.report.keep_screen(&self.terminal);
        driver::type_keys(&mut self.terminal, keys)
    }

    pub fn new_game(&mut self) -> Result<(), Stop> {
        let got = self.enter_game("New Game", Check::NewGame)?;
        let cells = self.dealer.deal([0; 16], 2, got.cells);
        let expected = GameScreen { cells, score: 0, moves: 0, ending: None, ..self.state.clone() };
        let case = Case { before: &self.state, cause: "New Game", expected: &expected, got: &got };
        let tile_count = got.cells.iter().filter(|&&value| value != 0).count();
        case.note(self.report, Check::NewGame, (tile_count, got.score, got.moves) == (2, 0, 0));
        case.note(self.report, Check::Scores, got.highest == expected.highest);
        if tile_count == 2 {
            case.note(self.report, Check::NewTiles, got.cells == cells);
        }
        case.judge_panel(None, self.report);
        (self.state, self.undo) = (got, Undo::Unknown);
        Ok(())
    }

    pub fn resume(&mut self) -> Result<(), Stop> {
        self.type_keys(DOWN)?;
        let got = self.enter_game("Resume", Check::Saving)?;
        let case = Case { before: &self.state, cause: "Resume", expected: &self.state, got: &got };
        if !case.judge_whole(Check::Saving, self.report) {
            return Err(Stop::WrongScreen("did not resume the game that it was given"));
        }
        case.judge_panel(self.has_undo(), self.report);
        self.state = got;
        Ok(())
    }

    /// Types a command such as "a\r" or "A ", and judges the result.
    pub fn command(&mut self, word: &str) -> Result<(), Stop> {
        self.type_keys(word)?;
        let letter = word.chars().next().unwrap_or_default().to_ascii_lowercase();
        let is_legal = MOVE_KEYS.iter().any(|&(key, direction)| {
            key == letter && after_slide(&self.state, direction).is_some()
        });
        let has_effect = is_legal || (letter == 'r' && matches!(self.undo, Undo::To(_)));
        if has_effect && !word.starts_with(letter) {
            let is_ignored = read_game(&self.terminal).as_ref() == Some(&self.state);
            self.note_capital(word, is_ignored);
            if is_ignored {
                return self.command(&word.to_lowercase());
            }
        }
        self.judge(letter, &format!("Keys: {}", name_of(word)))
    }

    pub fn note_capital(&mut self, word: &str, is_ignored: bool) {
        self.report.note(Check::Commands, !is_ignored, || {
            format!(
                "Keys: {}\nA capital letter is ignored. It should act as the small one does.",
                name_of(word)
            )
        });
    }

    /// Judges the screen as the result of the command `letter`.
    pub fn judge(&mut self, letter: char, cause: &str) -> Result<(), Stop> {
        let before = self.state.clone();
        let Some(got) = read_game(&self.terminal) else {
            self.report.note(Check::Commands, false, || format!("{cause}\nThe game is gone."));
            return Err(Stop::WrongScreen("left the game"));
        };
        let unchanged = Case { before: &before, cause, expected: &before, got: &got };
        let direction =
            MOVE_KEYS.iter().find(|(key, _)| *key == letter).map(|(_, direction)| *direction);
        if let Some(direction) = direction {
            if let Some(slid) = after_slide(&before, direction) {
                let cells = self.dealer.deal(slid.cells, 1, got.cells);
                let expected = GameScreen { cells, ..slid.clone() };
                Case { expected: &expected, ..unchanged }.judge_move(&slid, self.report);
                self.undo = Undo::To(before.clone());
            } else {
                unchanged.judge_whole(Check::Blocked, self.report);
                self.undo = Undo::Unknown;
            }
        } else if let ('r', Undo::To(earlier)) = (letter, &self.undo) {
            let expected = GameScreen { highest: before.highest, ..earlier.clone() };
            Case { expected: &expected, ..unchanged }.judge_whole(Check::Undo, self.report);
            self.undo = Undo::Nothing;
        } else {
            let check = if letter == 'r' { Check::Undo } else { Check::Commands };
            unchanged.judge_whole(check, self.report);
        }
        unchanged.judge_panel(self.has_undo(), self.report);
        if got.board().is_none() {
            return Err(Stop::WrongScreen("shows a number that is no tile"));
        }
        self.state = got;
        Ok(())
    }

    /// Types keys after which the menu must show, with this item chosen.
    pub fn expect_menu(&mut self, keys: &str, choice: usize, check: Check) -> Result<(), Stop> {
        const ITEMS: [&str; 3] = ["New Game", "Resume", "Quit"];
        self.type_keys(keys)?;
        let got = read_menu_choice(&self.terminal);
        self.report.note(check, got == Some(choice), || {
            let got = got.map_or("no menu with one choice".into(), |at| format!("{:?}", ITEMS[at]));
            format!("Keys: {}\nExpected the menu at {:?}, got {got}.", name_of(keys), ITEMS[choice])
        });
        if got == Some(choice) { Ok(()) } else { Err(Stop::WrongScreen("is lost in its menu")) }
    }

    fn enter_game(&mut self, item: &str, check: Check) -> Result<GameScreen, Stop> {
        self.type_keys(ENTER)?;
        let got = read_game(&self.terminal);
        self.report.note(check, got.is_some(), || format!("{item} shows no board and panel."));
        got.ok_or(Stop::WrongScreen("shows no game after New Game or Resume"))
    }

    fn has_undo(&self) -> Option<bool> {
        match self.undo {
            Undo::To(_) => Some(true),
            Undo::Nothing => Some(false),
            Undo::Unknown => None,
        }
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.report.keep_screen(&self.terminal);
    }
}

fn launch(program: &Executable, folder: &ScratchFolder) -> Result<(Emulator, Dealer), Stop> {
    let earliest = c_time();
    let terminal = driver::start(program, folder.path(), "UTC0")?;
    // Our own game seeds from Rust's clock, which may be a second ahead of C's, so the range ends there.
    Ok((terminal, Dealer::new(earliest..=Utc::now().timestamp())))
}
