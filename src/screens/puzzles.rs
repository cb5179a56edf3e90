//! The puzzles: asks the player for a better move on a few boards of their game.

use curses_2048::coach::{Judgement, Review};
use curses_2048::rules::Direction;

use super::help::about_review;
use crate::app::bindings::{PUZZLE_KEYS, PuzzleAction, listed};
use crate::app::{App, Leave};
use crate::view::Command;
use crate::view::review::puzzle::{Attempt, PuzzleScene, puzzle_sheet};
use crate::view::review::sheet::{BoardPager, sheet_display};

/// How a puzzle ended.
enum Solved {
    AtFirstTry,
    AfterWrongAnswer,
    /// The player asked to see the answer.
    No,
}

/// Sets each puzzle in turn. Gives a sentence about the result, for the review to show.
pub fn puzzles(app: &mut App, review: &Review) -> Result<String, Leave> {
    let count = review.puzzles.len();
    if count == 0 {
        return Ok("No single move was a mistake, so there are no puzzles.".into());
    }
    let (mut solved, mut at_first_try) = (0, 0);
    for (nth, judgement) in review.puzzles.iter().enumerate() {
        match puzzle(app, PuzzleScene { puzzle: judgement, nth, count, attempt: Attempt::NoneYet })?
        {
            Some(Solved::AtFirstTry) => (solved, at_first_try) = (solved + 1, at_first_try + 1),
            Some(Solved::AfterWrongAnswer) => solved += 1,
            Some(Solved::No) => {}
            None => return Ok(String::new()),
        }
    }
    Ok(format!("You solved {solved} of {count}, and {at_first_try} at the first try."))
}

/// Runs one puzzle. None if the player goes back to the review.
fn puzzle(app: &mut App, mut scene: PuzzleScene) -> Result<Option<Solved>, Leave> {
    let mut pager = BoardPager::default();
    let mut solved = Solved::AtFirstTry;
    loop {
        let is_over = matches!(scene.attempt, Attempt::Right(_) | Attempt::GaveUp);
        let mut keys = if is_over {
            vec![Command::new("Enter", "next")]
        } else {
            vec![Command::new("← ↑ ↓ →", "move"), Command::new("Enter", "show the answer")]
        };
        keys.extend(listed(PUZZLE_KEYS, app.session.settings().keys, |_| true));
        app.show(|canvas, palette, _| {
            sheet_display(canvas, palette, puzzle_sheet(palette, &scene), &mut pager, &keys)
        });

        let Some(key) = app.wait_for_key()? else { continue };
        match app.action(PUZZLE_KEYS, key) {
            Some(PuzzleAction::Move(way)) if !is_over => {
                scene.attempt = attempt(scene.puzzle, way);
                if scene.attempt == Attempt::Wrong(way) {
                    solved = Solved::AfterWrongAnswer;
                }
            }
            Some(PuzzleAction::GoOn) if is_over => return Ok(Some(solved)),
            Some(PuzzleAction::GoOn) => (scene.attempt, solved) = (Attempt::GaveUp, Solved::No),
            Some(PuzzleAction::OtherBoard) => pager.turn(),
            Some(PuzzleAction::StepLine) if is_over => pager.line_steps += 1,
            Some(PuzzleAction::Help) => about_review(app)?,
            Some(PuzzleAction::Back) => return Ok(None),
            Some(PuzzleAction::Move(_) | PuzzleAction::StepLine) | None => {}
        }
    }
}

fn attempt(puzzle: &Judgement, way: Direction) -> Attempt {
    if puzzle.advice.loss(way).is_none() {
        Attempt::Blocked(way)
    } else if puzzle.advice.is_wrong(way) {
        Attempt::Wrong(way)
    } else {
        Attempt::Right(way)
    }
}
