//! Decides whether a crash, hang or exit is a fault of the program, and which check it fails.

use curses_2048::rules::Outcome;

use super::{Confidence, Finding};
use crate::compare::Check;
use crate::compare::assignment::effect::final_board;
use crate::compare::assignment::observation::{Action, Step};
use crate::compare::assignment::rules::slide_cells;
use crate::compare::picture::one_board;
use crate::compare::stop::Stop;

/// None if the stop may be intended, such as an exit at Quit or at the end of a game. The step is then judged
/// like any other.
pub fn judge(step: &Step, stop: &Stop) -> Option<Finding> {
    let check = check_under_way(step);
    let confidence = match step.action {
        _ if stop.is_crash_or_hang() => Confidence::Certain,
        // We guess the menu key, so a key that opens no menu says nothing about the program.
        _ if matches!(stop, Stop::NoMenu) => return None,
        // With no game to resume, the program may do anything but crash or hang.
        Action::ResumeWithoutGame => return None,
        _ if !stop.is_ordinary_exit() => return Some(Finding::Unclear(check, stop.describe())),
        Action::Leave | Action::Quit => return None,
        Action::Move(direction) => {
            let may_be_over = final_board(step, direction).outcome() != Some(Outcome::Playing);
            if may_be_over || step.announced_ending().is_some() {
                return None;
            }
            Confidence::Certain
        }
        Action::Wait => Confidence::Certain,
        // We may have chosen Quit by mistake.
        Action::NewGame | Action::Resume => Confidence::Likely,
    };
    let picture = match step.action {
        Action::Move(_) | Action::Wait => one_board("The board before", &step.before.cells),
        Action::ResumeWithoutGame => "Resume was chosen before any game.".into(),
        _ => String::new(),
    };
    Some(Finding::Fault(check, confidence, format!("{}\n{picture}", stop.describe())))
}

fn check_under_way(step: &Step) -> Check {
    match step.action {
        Action::NewGame => Check::NewGame,
        Action::Move(direction) => match final_board(step, direction).outcome() {
            Some(Outcome::Won) => Check::Win,
            Some(Outcome::Lost) => Check::Loss,
            // The new tile was not shown, and it may have locked the board.
            None if !step.end_screen.message.is_empty() => Check::Loss,
            _ if slide_cells(&step.before.cells, direction).is_none() => Check::Blocked,
            _ => Check::Moves,
        },
        Action::Wait => Check::AutoMove,
        Action::Leave | Action::Resume | Action::ResumeWithoutGame | Action::Quit => Check::Menu,
    }
}
