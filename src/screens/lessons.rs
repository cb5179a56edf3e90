//! The puzzles: asks the player for a better move on a few boards of their game.

use curses_2048::coach::{Judgement, Review};
use curses_2048::rules::Direction;

use super::help::about_review;
use crate::app::bindings::{LESSON_KEYS, LessonAction, listed};
use crate::app::{App, Leave};
use crate::view::Command;
use crate::view::lesson::{Attempt, LessonScene, lesson_sheet};
use crate::view::sheet::{BoardPager, sheet_display};
use crate::view::story::no_puzzles;

/// How a puzzle ended.
enum Solved {
    AtFirstTry,
    AfterWrongAnswer,
    /// The player asked to see the answer.
    No,
}

/// Sets each lesson as a puzzle. Gives a sentence about the result, for the review to show.
pub fn learn(app: &mut App, findings: &Review) -> Result<String, Leave> {
    let count = findings.puzzles.len();
    if count == 0 {
        return Ok(no_puzzles(findings).into());
    }
    let (mut solved, mut at_first_try) = (0, 0);
    for (nth, lesson) in findings.puzzles.iter().enumerate() {
        match puzzle(app, LessonScene { puzzle: lesson, nth, count, attempt: Attempt::NoneYet })? {
            Some(Solved::AtFirstTry) => (solved, at_first_try) = (solved + 1, at_first_try + 1),
            Some(Solved::AfterWrongAnswer) => solved += 1,
            Some(Solved::No) => {}
            None => return Ok(String::new()),
        }
    }
    Ok(format!("You solved {solved} of {count}, and {at_first_try} at the first try."))
}

/// Runs one puzzle. None if the player goes back to the review.
fn puzzle(app: &mut App, mut scene: LessonScene) -> Result<Option<Solved>, Leave> {
    let mut pager = BoardPager::default();
    let mut solved = Solved::AtFirstTry;
    loop {
        let is_over = matches!(scene.attempt, Attempt::Right(_) | Attempt::GaveUp);
        let mut keys = if is_over {
            vec![Command::new("Enter", "next")]
        } else {
            vec![Command::new("← ↑ ↓ →", "move"), Command::new("Enter", "show the answer")]
        };
        keys.extend(listed(LESSON_KEYS, app.session.settings().keys, |_| true));
        app.show(|canvas, palette, _| {
            sheet_display(canvas, palette, lesson_sheet(palette, &scene), &mut pager, &keys)
        });

        let Some(key) = app.wait_for_key()? else { continue };
        match app.action(LESSON_KEYS, key) {
            Some(LessonAction::Move(way)) if !is_over => {
                scene.attempt = attempt(scene.puzzle, way);
                if scene.attempt == Attempt::Wrong(way) {
                    solved = Solved::AfterWrongAnswer;
                }
            }
            Some(LessonAction::GoOn) if is_over => return Ok(Some(solved)),
            Some(LessonAction::GoOn) => (scene.attempt, solved) = (Attempt::GaveUp, Solved::No),
            Some(LessonAction::OtherBoard) => pager.turn(),
            Some(LessonAction::Help) => about_review(app)?,
            Some(LessonAction::Back) => return Ok(None),
            Some(LessonAction::Move(_)) | None => {}
        }
    }
}

fn attempt(puzzle: &Judgement, way: Direction) -> Attempt {
    if puzzle.loss_of(way).is_none() {
        Attempt::Blocked(way)
    } else if puzzle.is_no_mistake(way) {
        Attempt::Right(way)
    } else {
        Attempt::Wrong(way)
    }
}
