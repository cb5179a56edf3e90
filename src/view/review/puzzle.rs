//! One of the review's puzzles: a board, the question, and the reply to an answer.

use curses_2048::coach::Judgement;
use curses_2048::rules::Direction;

use super::wording::{goes_for_win, is_beyond_solver, objection_words};
use crate::view::board::{board_display, mark_display, pointer_display};
use crate::view::canvas::{Canvas, Extent, Rect};
use crate::view::layout::{Status, arrange};
use crate::view::text::{Text, capitalised, draw_rows, flow, wrapped_rows};
use crate::view::{Command, Palette, TooSmall};

/// The size of the game's panel, so that the board gets the game's size too.
const PANEL: Extent = Extent::new(26, 18);

/// The player's latest answer to a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attempt {
    NoneYet,
    Blocked(Direction),
    Wrong(Direction),
    Right(Direction),
    /// The player asked to see the answer.
    GaveUp,
}

pub struct PuzzleScene<'a> {
    pub puzzle: &'a Judgement,
    /// The puzzle's place among the puzzles, counted from 0.
    pub nth: usize,
    pub count: usize,
    pub attempt: Attempt,
    pub keys: Vec<Command>,
}

pub fn puzzle_display(
    canvas: &mut Canvas,
    palette: &Palette,
    scene: &PuzzleScene,
) -> Result<(), TooSmall> {
    let advice = &scene.puzzle.advice;
    let arrangement = arrange(advice.board.size(), palette, canvas.extent(), PANEL)?;
    board_display(canvas, palette, &arrangement.grid, &advice.board, None);
    if let Attempt::Right(_) | Attempt::GaveUp = scene.attempt {
        for cell in scene.puzzle.reason().map(|reason| reason.marks().before).unwrap_or_default() {
            mark_display(canvas, palette, &arrangement.grid, cell);
        }
        pointer_display(canvas, palette, &arrangement.grid, advice.direction);
    }

    let title =
        Text::new(format!("Puzzle {} of {}", scene.nth + 1, scene.count), palette.text.bold())
            .then(format!("  Move {}", scene.puzzle.move_number), palette.dim);
    let (reply, why) = reply(palette, scene);
    let keys = scene.keys.iter().filter(|key| key.is_valid).map(|key| key.text(palette));
    match arrangement.status {
        Status::Panel(panel) => {
            let keys: Vec<Text> = keys.collect();
            let words = [
                vec![title],
                reply.wrapped(panel.width),
                wrapped_rows(&why, palette.text, panel.width),
            ];
            draw_rows(canvas, panel, &words.join(&Text::default()));
            draw_rows(canvas, Rect { y: panel.bottom() - keys.len() as i32, ..panel }, &keys);
            canvas.cursor = Some(panel.row(2).corner());
        }
        Status::Lines { above, below } => {
            title.draw_centred(canvas, above.row(0));
            canvas.cursor = Some(reply.draw_centred(canvas, above.row(1)).corner());
            let mut rows = wrapped_rows(&why, palette.text, below.width);
            rows.resize(2, Text::default());
            for (down, row) in (0..).zip([rows, flow(keys, below.width)].concat()) {
                row.draw_centred(canvas, arrangement.message.row(down));
            }
        }
    }
    Ok(())
}

/// The question or the verdict, and then what explains it. Neither names the right move before the
/// puzzle is over, nor the played one, since that could give the answer away.
fn reply(palette: &Palette, &PuzzleScene { puzzle, attempt, .. }: &PuzzleScene) -> (Text, String) {
    let advice = &puzzle.advice;
    let perhaps = if is_beyond_solver(puzzle) { ", perhaps" } else { "" };
    let explanation = || {
        let words = puzzle.explanation(puzzle.reason().as_ref());
        format!("You had played {}. {words}", puzzle.turn.direction)
    };
    let (words, style, why) = match attempt {
        Attempt::NoneYet => {
            (format!("You had a better move{perhaps}. Find it."), palette.accent, String::new())
        }
        Attempt::Blocked(direction) => {
            (format!("{} is blocked.", capitalised(direction)), palette.accent, String::new())
        }
        Attempt::Wrong(direction) => {
            let why = objection_words(advice, direction, advice.reason_against(direction).as_ref());
            (format!("Not {direction}{perhaps}. Try again."), palette.bad, why)
        }
        Attempt::Right(direction) if direction == advice.direction => {
            ("Correct!".into(), palette.good, explanation())
        }
        Attempt::Right(direction) => {
            let why = goes_for_win(advice, direction).unwrap_or_else(explanation);
            (format!("Correct! So is {}.", advice.direction), palette.good, why)
        }
        Attempt::GaveUp => {
            (format!("The answer{perhaps}: {}.", advice.direction), palette.accent, explanation())
        }
    };
    (Text::new(words, style.bold()), why)
}
