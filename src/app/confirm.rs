//! A yes-or-no question before something is thrown away.

use super::bindings::{Action, MENU_KEYS, action_for};
use super::screen::Next;
use super::{Now, Session, play};
use crate::term::Key;
use crate::view::{Page, Palette, Text};

#[derive(Clone, Copy)]
pub enum Question {
    ReplaceGame,
    ResetScores,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    No,
}

pub struct Confirm {
    question: Question,
    choice: Answer,
}

impl Confirm {
    /// Opens on No, so that a stray Enter costs nothing.
    pub fn new(question: Question) -> Confirm {
        Confirm { question, choice: Answer::No }
    }
}

pub fn key(confirm: &mut Confirm, session: &mut Session, key: Key, now: Now) -> Next {
    let answer = match (key, action_for(MENU_KEYS, key)) {
        (Key::Char('y' | 'Y'), _) => Answer::Yes,
        (Key::Char('n' | 'N'), _) | (_, Some(Action::Back)) => Answer::No,
        (_, Some(Action::Choose)) => confirm.choice,
        (_, Some(Action::Move(_))) => {
            confirm.choice = if confirm.choice == Answer::Yes { Answer::No } else { Answer::Yes };
            return Next::Stay;
        }
        _ => return Next::Stay,
    };
    match (answer, confirm.question) {
        (Answer::No, _) => Next::Back,
        (Answer::Yes, Question::ReplaceGame) => play::new_game(session, now),
        (Answer::Yes, Question::ResetScores) => {
            session.reset_scores();
            Next::Back
        }
    }
}

pub fn page(confirm: &Confirm, palette: &Palette) -> Page {
    let (title, question, detail) = match confirm.question {
        Question::ReplaceGame => {
            ("New game", "Replace the game in progress?", "It is kept as previous.txt.")
        }
        Question::ResetScores => ("Reset", "Reset all scores and totals?", "This can't be undone."),
    };
    let centred = |text| format!("{text:^34}");
    let button = |row: Text, (answer, label): (Answer, &str)| {
        let (arrow, style) = palette.list_row(answer == confirm.choice);
        row.then("      ", palette.text).then(format!(" {arrow} {label:<5}"), style)
    };
    let buttons =
        [(Answer::Yes, "Yes"), (Answer::No, "No")].into_iter().fold(Text::default(), button);
    let rows = vec![
        Text::new(centred(question), palette.text),
        Text::new(centred(detail), palette.dim),
        Text::default(),
        buttons,
    ];
    Page { title: title.into(), width: 34, rows, keys: "y yes   n no" }
}
