//! Whether a program says that a game has ended when it has, and only then.

use curses_2048::rules::{Direction, Outcome};

use super::moves::cause;
use super::{Confidence, Finding, Tally};
use crate::compare::Check;
use crate::compare::assignment::effect::{Effect, FinalBoard, effect, final_board};
use crate::compare::assignment::message::UsualText;
use crate::compare::assignment::observation::{Action, Observation, Profile, Step};
use crate::compare::assignment::rules::{free_cells, slide_cells};
use crate::compare::assignment::words::{Says, meaning};
use crate::compare::picture::one_board;

/// Judges a move for the win and loss checks. None if the game rightly went on.
pub fn judge(
    step: &Step,
    direction: Direction,
    tally: &Tally,
    profile: &Profile,
) -> Option<Finding> {
    let effect = effect(step, direction);
    if effect == Effect::Refused {
        return Some(judge_frozen_game(step, tally));
    }
    let board = final_board(step, direction);
    let finding = match board.outcome() {
        Some(Outcome::Playing) if effect != Effect::LeftGame => return None,
        Some(Outcome::Playing) => judge_early_ending(step, direction, board, profile),
        Some(Outcome::Won) => judge_message(step, Check::Win, board, effect),
        Some(Outcome::Lost) => judge_message(step, Check::Loss, board, effect),
        None => {
            let is_win = step.announced_ending() == Some(Says::Won);
            let reason = "A game ended, but its last board was not shown and could not be deduced.";
            Finding::Unclear(if is_win { Check::Win } else { Check::Loss }, reason.into())
        }
    };
    Some(match finding {
        Finding::Fault(check, confidence, text) => {
            Finding::Fault(check, confidence.min(confidence_in(board, step, tally, profile)), text)
        }
        other => other,
    })
}

/// How far a final board can be believed. One that was not shown is deduced, which is safe only if the
/// program obeys the rules and made no automatic move.
fn confidence_in(board: FinalBoard, step: &Step, tally: &Tally, profile: &Profile) -> Confidence {
    // A win is safe despite move bugs: the game ended just as two 1024s met.
    let has_kept_rules = !tally.has_failed(Check::Moves) || board.outcome() == Some(Outcome::Won);
    match board {
        FinalBoard::Seen(_) => Confidence::Certain,
        _ if !step.before.is_sure() || profile.has_short_timer => Confidence::Unconfirmed,
        _ if !has_kept_rules => Confidence::Masked,
        FinalBoard::Unseen(_) => Confidence::Certain,
    }
}

fn picture(board: FinalBoard) -> String {
    match board {
        FinalBoard::Seen(cells) => one_board("Board", &cells),
        FinalBoard::Unseen(cells) => one_board("Board, before its new tile", &cells),
    }
}

/// Judges the message shown when the game is over by the rules. `check` is `Win` or `Loss`.
fn judge_message(step: &Step, check: Check, board: FinalBoard, effect: Effect) -> Finding {
    let is_win = check == Check::Win;
    let what = if is_win { "2048 was made" } else { "No move was left" };
    let message = &step.end_screen.message;
    if message.is_empty() {
        let confidence = match effect {
            // A half-drawn screen can look like a lost board, but it can't show a 2048 that isn't there.
            Effect::Sound(_) if is_win => Confidence::Certain,
            Effect::Wrong(_) if !step.is_settled && !is_win => Confidence::Unconfirmed,
            _ => Confidence::Likely,
        };
        let complaint = match line_about_ending(step) {
            Some(line) => {
                format!("The screen says \"{line:.40}\", but it says that while a game goes on too")
            }
            None => "The program said nothing new".into(),
        };
        let text = format!("{what}. {complaint}.\n{}", picture(board));
        return Finding::Fault(check, confidence, text);
    }
    if message.means_only(if is_win { Says::Lost } else { Says::Won }) {
        let said = message.quotation();
        let text = format!("{what}, but the program said {said}.\n{}", picture(board));
        return Finding::Fault(check, Confidence::Certain, text);
    }
    Finding::Pass(check)
}

/// The words on a step's screen that speak of an ending.
fn line_about_ending(step: &Step) -> Option<&str> {
    let pieces = step.screen.text.lines().flat_map(|line| line.split("  "));
    pieces.map(str::trim).find(|piece| meaning(piece).is_some())
}

/// Finds each step at which a program announced a loss too soon, and then played on. By itself, that
/// could be a warning. It is a fault if the program has no other words for a real loss.
///
/// Call this before `remove_usual`, which would delete these early messages as text shown during play.
pub fn early_losses(observations: &[Observation], usual: &UsualText) -> Vec<(Step, Finding)> {
    let steps =
        || observations.iter().flat_map(|launch| &launch.steps).filter(|step| !step.is_dropped());
    let board_after = |step: &Step| match step.action {
        Action::Move(direction) => Some(final_board(step, direction)),
        _ => None,
    };
    let has_only_usual_text = |step: &&Step| {
        let mut message = step.end_screen.message.clone();
        message.remove_usual(usual);
        message.is_empty()
    };
    let losses = steps()
        .filter(|step| board_after(step).and_then(FinalBoard::outcome) == Some(Outcome::Lost));
    let silent_losses: Vec<_> = losses.filter(has_only_usual_text).collect();

    let mut findings = Vec::new();
    for step in steps().filter(|step| {
        step.end_screen.goes_on
            && step.announced_ending().is_some_and(|meaning| meaning != Says::Won)
    }) {
        let (said, Some(FinalBoard::Seen(cells))) =
            (step.end_screen.message.quotation(), board_after(step))
        else {
            continue;
        };
        let is_its_loss =
            silent_losses.iter().any(|loss| loss.screen.text.contains(said.trim_matches('"')));
        if is_its_loss && free_cells(&cells) == 0 {
            let picture = one_board("Board", &cells);
            let text = format!(
                "The program said {said} when the board was full but could still move.\n{picture}"
            );
            findings.push((step.clone(), Finding::Fault(Check::Loss, Confidence::Certain, text)));
        }
    }
    findings
}

/// Judges a move after which the game should go on, but the program hid the board or announced an ending.
fn judge_early_ending(
    step: &Step,
    direction: Direction,
    board: FinalBoard,
    profile: &Profile,
) -> Finding {
    let free = match board {
        FinalBoard::Seen(cells) => free_cells(&cells),
        FinalBoard::Unseen(cells) => free_cells(&cells) - 1,
    };
    let cause = cause(direction, profile);
    let picture = picture(board);
    let end_screen = &step.end_screen;
    let check = match step.announced_ending() {
        Some(Says::Won) => Check::Win,
        Some(Says::Lost | Says::Over) => Check::Loss,
        // One free cell counts as full, since a faulty program may have put a tile there unseen.
        _ if free <= 1 && !end_screen.message.is_empty() => Check::Loss,
        _ if end_screen.is_menu && !end_screen.has_board => Check::Loss,
        _ => {
            let text = format!("{cause} After that, the board could not be read.\n{picture}");
            return Finding::Fault(Check::Moves, Confidence::Unreadable, text);
        }
    };
    let is_blocked = slide_cells(&step.before.cells, direction).is_none();
    let when = if is_blocked { "That move was blocked, and the" } else { "The" };
    let state = if free == 0 { "was full but could still move" } else { "had room and no 2048" };
    let text = format!("{cause} {when} game ended when the board {state}.\n{picture}");
    // A short timer may have made further moves, which did end the game.
    let is_sure = step.before.is_sure() && !profile.has_short_timer;
    Finding::Fault(check, if is_sure { Confidence::Likely } else { Confidence::Unconfirmed }, text)
}

/// Judges a game that ignored every legal move. If the board is full, the program wrongly took it for lost.
fn judge_frozen_game(step: &Step, tally: &Tally) -> Finding {
    let picture = one_board("Board", &step.before.cells);
    let confidence =
        if step.before.is_sure() { Confidence::Likely } else { Confidence::Unconfirmed };
    if free_cells(&step.before.cells) > 0 {
        let text = format!("No key moved the tiles on this board.\n{picture}");
        Finding::Fault(Check::Moves, confidence, text)
    } else if tally.has_failed(Check::Moves) {
        let reason = "The program refused legal moves, so its games stopped before they were lost.";
        Finding::Unclear(Check::Loss, reason.into())
    } else {
        let text =
            format!("The game stopped when the board was full but could still move.\n{picture}");
        Finding::Fault(Check::Loss, confidence, text)
    }
}

/// Fails the win check if a win shows the same message as a loss. If that message is plainly "You win", the
/// loss is at fault instead, and `judge_message` reports it.
pub fn compare_messages(observations: &[Observation]) -> Vec<(&Step, Finding)> {
    let losses = endings_with_message(observations, Outcome::Lost);
    let mut findings = Vec::new();
    for win in endings_with_message(observations, Outcome::Won) {
        let message = &win.end_screen.message;
        let is_shared = losses.iter().any(|loss| loss.end_screen.message.is_same_as(message));
        if is_shared && !message.means_only(Says::Won) {
            let said = message.quotation();
            let text =
                format!("At 2048 the program shows only what it shows after a loss: {said}.");
            findings.push((win, Finding::Fault(Check::Win, Confidence::Certain, text)));
        }
    }
    findings
}

/// The steps that ended a game with this `outcome`, and whose whole message was seen.
fn endings_with_message(observations: &[Observation], outcome: Outcome) -> Vec<&Step> {
    let mut endings = Vec::new();
    for step in observations.iter().filter_map(|observation| observation.steps.last()) {
        let Action::Move(direction) = step.action else { continue };
        let is_whole = step.stop.as_ref().is_none_or(|stop| !stop.is_external());
        let has_message = is_whole && !step.end_screen.message.is_empty();
        if has_message && final_board(step, direction).outcome() == Some(outcome) {
            endings.push(step);
        }
    }
    endings
}
