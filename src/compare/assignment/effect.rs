//! Works out what a move key did, from the screens that followed it. `launch` uses the answer to play on, and
//! `judge` uses it to give a verdict.

use curses_2048::rules::{Direction, Outcome};

use super::observation::{Action, Frame, NewText, Step};
use super::rules::{free_cells, is_sound, outcome, slide_cells, sound_results, with_new_tile};
use crate::compare::cells::Cells;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// The board is one that the rules allow.
    Sound(Cells),
    /// The move is legal, but the board stayed as it was.
    Refused,
    Wrong(Cells),
    /// The board is gone or covered, or an ending was announced, or the launch stopped.
    LeftGame,
}

pub fn effect(step: &Step, direction: Direction) -> Effect {
    let before = &step.before.cells;
    let has_announced_ending = step.result.new_text == NewText::Ending && !step.end_screen.goes_on;
    match step.result.cells {
        _ if step.stop.is_some() || has_announced_ending => Effect::LeftGame,
        Some(got) if is_sound(before, direction, &got) => Effect::Sound(got),
        Some(got) if is_under_dialog(step, direction, &got) => Effect::LeftGame,
        Some(got) if got == *before => Effect::Refused,
        Some(got) => Effect::Wrong(got),
        None => Effect::LeftGame,
    }
}

pub fn is_refusal(step: &Step) -> bool {
    matches!(step.action, Action::Move(direction) if effect(step, direction) == Effect::Refused)
}

/// Whether the frame shows two tiles, and a score of 0 or none.
pub fn is_new_game(frame: &Frame) -> bool {
    frame.cells.is_some_and(|cells| free_cells(&cells) == 14) && frame.score.unwrap_or(0) == 0
}

/// Whether the rules allow the game to be over after this key.
pub fn may_end(before: &Cells, direction: Direction) -> bool {
    sound_results(before, direction).iter().any(|cells| outcome(cells) != Outcome::Playing)
}

/// Whether a dialog seems to cover the board. Two of these must hold: tiles missing, new text, game may end.
fn is_under_dialog(step: &Step, direction: Direction, got: &Cells) -> bool {
    let before = &step.before.cells;
    let is_part_of =
        |whole: &Cells| whole != got && (0..16).all(|at| got[at] == 0 || got[at] == whole[at]);
    // Some programs don't draw the last board, so the dialog may be over the one before.
    let hides_tiles = is_part_of(before) || sound_results(before, direction).iter().any(is_part_of);
    let signs = [hides_tiles, step.result.new_text != NewText::None, may_end(before, direction)];
    signs.into_iter().filter(|&sign| sign).count() >= 2
}

/// The board on which a game stood after a move.
#[derive(Clone, Copy)]
pub enum FinalBoard {
    Seen(Cells),
    /// The program did not show the board. By the rules, it is these tiles plus one new tile.
    Unseen(Cells),
}

pub fn final_board(step: &Step, direction: Direction) -> FinalBoard {
    let before = &step.before.cells;
    let is_over = |cells: &Cells| outcome(cells) != Outcome::Playing;
    // A game that a wrong move has won or lost is over all the same.
    let shown = match effect(step, direction) {
        Effect::Sound(got) | Effect::Wrong(got) => Some(got),
        Effect::Refused | Effect::LeftGame => step.boards().filter(is_over).last(),
    };
    let slid = slide_cells(before, direction);
    let is_trusted = |cells: &Cells| {
        is_sound(before, direction, cells)
            && !slid.is_some_and(|slid| may_be_half_drawn(before, &slid.cells, cells))
    };
    match (shown.or(step.boards().filter(is_trusted).last()), slid) {
        (Some(cells), _) => FinalBoard::Seen(cells),
        (None, Some(slid)) => FinalBoard::Unseen(slid.cells),
        (None, None) => FinalBoard::Seen(*before),
    }
}

/// In a half-drawn frame, an old tile that has not been erased yet can pass for the new one.
fn may_be_half_drawn(before: &Cells, slid: &Cells, shown: &Cells) -> bool {
    (0..16).any(|at| slid[at] == 0 && shown[at] != 0 && shown[at] == before[at])
}

impl FinalBoard {
    /// Whether the game is won, lost or still going. None if that depends on a new tile that was not shown.
    pub fn outcome(self) -> Option<Outcome> {
        let boards = match self {
            FinalBoard::Seen(cells) => vec![cells],
            FinalBoard::Unseen(cells) => with_new_tile(&cells),
        };
        let first = outcome(boards.first()?);
        boards.iter().all(|cells| outcome(cells) == first).then_some(first)
    }
}
