//! Compares one step of a game with the rules, and says which check a difference belongs to.

use curses_2048::rules::{Board, Direction, Outcome, check, slide};

use super::screen::{Ending, GameScreen};
use super::{Check, Report};
use crate::compare::cells::{added_tiles, cells_of};
use crate::compare::picture::{Expected, before_expected_got};

pub const MOVE_KEYS: [(char, Direction); 4] =
    [('w', Direction::Up), ('a', Direction::Left), ('s', Direction::Down), ('d', Direction::Right)];

/// One command and its result.
pub struct Case<'a> {
    pub before: &'a GameScreen,
    /// What led to this result, for the report, such as `Keys: a+Enter`.
    pub cause: &'a str,
    pub expected: &'a GameScreen,
    pub got: &'a GameScreen,
}

/// The commands that the panel lists for a board, without undo.
pub fn commands_for(board: &Board) -> String {
    let mut commands = String::from("q");
    for (letter, direction) in MOVE_KEYS {
        if slide(board, direction).is_some() {
            commands.push(letter);
        }
    }
    commands
}

/// What a legal move leads to, before its new tile. None if the move is blocked.
pub fn after_slide(before: &GameScreen, direction: Direction) -> Option<GameScreen> {
    let slid = slide(&before.board()?, direction)?;
    let score = before.score.saturating_add(slid.gain.0 as i64);
    Some(GameScreen {
        cells: cells_of(&slid.board),
        highest: before.highest.max(score),
        score,
        moves: before.moves.saturating_add(1),
        ..before.clone()
    })
}

/// Whether every tile of `slid` is in its place in `got`, and no old tile was left behind.
pub fn has_slid(slid: &GameScreen, got: &GameScreen) -> bool {
    added_tiles(&slid.cells, &got.cells).is_some_and(|added| added.len() <= 1)
}

impl Case<'_> {
    /// Judges a legal move. `slid` is the expected state without its new tile.
    pub fn judge_move(&self, slid: &GameScreen, report: &mut Report) {
        let (expected, got) = (self.expected, self.got);
        let tiles_moved = has_slid(slid, got);
        self.note(report, Check::Moves, tiles_moved && got.moves == expected.moves);
        // Wrong merges give a wrong score and other free cells. That is one fault, not three.
        if tiles_moved {
            self.note(report, Check::NewTiles, got.cells == expected.cells);
            let scores = |state: &GameScreen| (state.score, state.highest);
            self.note(report, Check::Scores, scores(got) == scores(expected));
        }
    }

    /// Judges a step in which the board and all three counts must be as expected.
    pub fn judge_whole(&self, check: Check, report: &mut Report) -> bool {
        let is_same = self.board_and_counts_agree();
        self.note(report, check, is_same);
        is_same
    }

    fn board_and_counts_agree(&self) -> bool {
        let facts = |state: &GameScreen| (state.cells, state.highest, state.score, state.moves);
        facts(self.got) == facts(self.expected)
    }

    /// Checks that the listed commands and any win or loss message fit the board that the program shows.
    /// `has_undo` is None where a known bug of the C program means that undo may be listed or not.
    pub fn judge_panel(&self, has_undo: Option<bool>, report: &mut Report) {
        let got = self.got;
        let Some(board) = got.board() else { return };
        let mut commands = commands_for(&board);
        if has_undo.unwrap_or(got.commands.contains('r')) {
            commands.push('r');
        }
        let ending = match check(&board) {
            Outcome::Playing => None,
            Outcome::Won => Some(Ending::Won),
            Outcome::Lost => Some(Ending::Lost),
        };
        let expected = GameScreen { commands, ending, ..got.clone() };
        let case = Case { expected: &expected, ..*self };
        case.note(report, Check::Commands, got.commands == expected.commands);

        match (ending, got.ending) {
            (None, None) => {}
            (Some(Ending::Won), seen) => {
                case.note(report, Check::Win, matches!(seen, Some(Ending::Won | Ending::Unclear)));
            }
            (Some(_), seen) => {
                case.note(
                    report,
                    Check::Loss,
                    matches!(seen, Some(Ending::Lost | Ending::Unclear)),
                );
            }
            (None, Some(Ending::Lost)) => case.note(report, Check::Loss, false),
            (None, Some(_)) => case.note(report, Check::Win, false),
        }
    }

    pub fn note(&self, report: &mut Report, check: Check, is_same: bool) {
        report.note(check, is_same, || self.describe());
    }

    /// The three states side by side. The commands and the ending show only if they are at issue.
    fn describe(&self) -> String {
        let shows_panel = self.board_and_counts_agree();
        let Case { before, cause, expected, got } = *self;
        let notes = [before, expected, got].map(|state| notes(state, shows_panel));
        let picture = before_expected_got(
            &before.cells,
            Expected::Exactly(expected.cells),
            &got.cells,
            notes,
        );
        format!("{cause}\n{picture}")
    }
}

fn notes(state: &GameScreen, shows_panel: bool) -> Vec<String> {
    let mut lines = vec![
        format!("score {}, moves {}", state.score, state.moves),
        format!("highest {}", state.highest),
    ];
    if shows_panel {
        let letters: Vec<String> = state.commands.chars().map(Into::into).collect();
        lines.push(format!("lists {}", letters.join(" ")));
        lines.push(match state.ending {
            None => "playing".into(),
            Some(Ending::Won) => "won".into(),
            Some(Ending::Lost) => "lost".into(),
            Some(Ending::Unclear) => "ended".into(),
        });
    }
    lines
}

#[test]
fn each_wrong_result_of_a_move_is_laid_to_its_own_check() {
    use crate::compare::{Suite, Verdict};

    let mut cells = [0; 16];
    cells[..2].fill(512);
    let before = GameScreen {
        cells,
        highest: 10,
        score: 10,
        moves: 5,
        commands: "qasd".into(),
        ending: None,
    };
    let slid = after_slide(&before, Direction::Left).unwrap();
    let mut right = GameScreen { commands: "qwasdr".into(), ..slid.clone() };
    right.cells[5] = 2;

    type Fault = fn(&mut GameScreen);
    let faults: [(Fault, Option<Check>); 9] = [
        (|_| {}, None),
        (|got| got.cells[0] = 512, Some(Check::Moves)),
        (|got| got.moves += 1, Some(Check::Moves)),
        (|got| got.cells[5] = 8, Some(Check::NewTiles)),
        (|got| got.score -= 512, Some(Check::Scores)),
        (|got| got.highest = 10, Some(Check::Scores)),
        (|got| got.commands = "qwasd".into(), Some(Check::Commands)),
        (|got| got.ending = Some(Ending::Won), Some(Check::Win)),
        (|got| got.ending = Some(Ending::Lost), Some(Check::Loss)),
    ];
    for (fault, check) in faults {
        let mut got = right.clone();
        let mut report = Report::default();
        fault(&mut got);
        let case = Case { before: &before, cause: "Keys: a", expected: &right, got: &got };
        case.judge_move(&slid, &mut report);
        case.judge_panel(Some(true), &mut report);
        let differing: Vec<_> = Suite::Reference
            .checks()
            .iter()
            .copied()
            .filter(|&check| report.verdict(check) == Verdict::Fails)
            .collect();
        assert_eq!(differing, check.into_iter().collect::<Vec<_>>());
    }
}
