//! What the tutor says about a move that it has stopped, and about the whole game.

use curses_2048::coach::{Advice, Marks};
use curses_2048::rules::{Board, Direction, Tutoring};

use super::boards::{LabelledBoard, board_after, boards_display, boards_that_fit};
use super::wording::objection_words;
use crate::view::Palette;
use crate::view::canvas::{Canvas, Rect};
use crate::view::text::{Text, counted, wrapped_rows};

/// The tutor's explanation of why it stopped a move. It never names the better move.
#[derive(Clone)]
pub struct Objection {
    pub direction: Direction,
    board: Board,
    words: String,
    marks: Marks,
    /// Whether the tutor has ignored move keys that came too soon after the stop, or were held down.
    pub has_ignored_keys: bool,
}

impl Objection {
    pub fn to(direction: Direction, advice: &Advice) -> Objection {
        let reason = advice.reason_against(direction);
        Objection {
            direction,
            board: advice.board,
            words: objection_words(advice, direction, reason.as_ref()),
            marks: reason.map(|reason| reason.marks()).unwrap_or_default(),
            has_ignored_keys: false,
        }
    }

    /// What the move would do, and then what the player can do.
    pub fn rows(&self, palette: &Palette, columns: i32) -> Vec<Text> {
        let choose = if self.has_ignored_keys { "Pause, then choose" } else { "Choose" };
        let choices = format!("{choose} another move, or {} again to play it.", self.direction);
        let words = Text::new(&self.words, palette.bad.bold()).wrapped(columns);
        [words, wrapped_rows(&choices, palette.text, columns)].concat()
    }

    /// Draws the board that the move would make, beside the real one if both fit.
    pub fn preview_display(&self, canvas: &mut Canvas, palette: &Palette, area: Rect) {
        let real = LabelledBoard::new(
            vec![Text::new("Your board", palette.text.bold())],
            self.board,
            Vec::new(),
        );
        let label = Text::new(format!(" Preview of {} ", self.direction), palette.warning);
        let after = board_after(&self.board, self.direction);
        let preview = LabelledBoard::new(vec![label], after, self.marks.after_played.clone());
        if boards_that_fit(after.size(), area.width) > 1 {
            // Two boards take about half the height of one, so they start lower.
            let down = (area.height - 1 - area.width / 4).max(0) / 2;
            let area = Rect { y: area.y + down, height: area.height - down, ..area };
            boards_display(canvas, palette, area, &[real, preview]);
        } else {
            boards_display(canvas, palette, area, &[preview]);
        }
    }
}

/// The sentence, shown at the end of a game, that says how many moves the tutor stopped.
pub fn tally(Tutoring { stopped, put_right, .. }: Tutoring) -> String {
    match stopped {
        0 => "The tutor stopped none of your moves.".into(),
        _ => format!(
            "The tutor stopped {}, and you put {put_right} right.",
            counted(stopped, "move")
        ),
    }
}
