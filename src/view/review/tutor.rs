//! What the tutor says about a move that it has stopped, and about the whole game.

use curses_2048::coach::{Advice, Marks};
use curses_2048::rules::{Cell, Direction, Tutoring};

use super::wording::what_it_did;
use crate::view::Palette;
use crate::view::text::{Text, capitalised, counted, wrapped_rows};

/// What a stopped move would do. It never names the better move.
#[derive(Clone)]
pub struct Objection {
    pub direction: Direction,
    words: String,
    /// The cells in question, on the board as it stands.
    pub marks: Vec<Cell>,
    /// Whether keys that came without a pause have been left unplayed.
    pub has_ignored_keys: bool,
}

impl Objection {
    pub fn to(direction: Direction, advice: &Advice) -> Objection {
        let (words, marks) = match advice.reason_against(direction) {
            Some(reason) => {
                let Marks { before: tiles, after_played: free_cells, .. } = reason.marks();
                (
                    what_it_did(direction, &advice.phrases(&reason)),
                    if tiles.is_empty() { free_cells } else { tiles },
                )
            }
            None => {
                let (way, best) = (capitalised(direction), advice.best_outlook());
                let outlook = advice.outlook.get(direction).unwrap_or(0.0);
                (
                    format!("{way} would lower your outlook from {best:.0} to {outlook:.0}."),
                    Vec::new(),
                )
            }
        };
        Objection { direction, words, marks, has_ignored_keys: false }
    }

    /// What the move would do, and then what the player can do.
    pub fn rows(&self, palette: &Palette, columns: i32) -> Vec<Text> {
        let choose = if self.has_ignored_keys { "Pause, then choose" } else { "Choose" };
        let choices = format!(
            "{choose} again, or press {} again to play it. t gives a hint.",
            self.direction
        );
        [
            wrapped_rows(&self.words, palette.bad.bold(), columns),
            wrapped_rows(&choices, palette.text, columns),
        ]
        .concat()
    }
}

/// For the end of a game.
pub fn tally(Tutoring { stopped, put_right, .. }: Tutoring) -> String {
    match stopped {
        0 => "The tutor stopped none of your moves.".into(),
        _ => format!(
            "The tutor stopped {}, and you put {put_right} right.",
            counted(stopped, "move")
        ),
    }
}
