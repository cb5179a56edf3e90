//! The puzzles: asks the player for a better move on a few boards of their game.

use curses_2048::coach::{Judgement, Review};
use curses_2048::rules::Direction;

use crate::app::bindings::{ANSWER_KEYS, PUZZLE_KEYS, PuzzleAction, listed};
use crate::app::{App, Leave};
use crate::view::review::puzzle::{Attempt, PuzzleScene, puzzle_display};

/// Shows each puzzle in turn. Returns a sentence about the result, for the review to show.
pub fn puzzles(app: &mut App, review: &Review) -> Result<String, Leave> {
    let count = review.puzzles.len();
    if count == 0 {
        return Ok("No single move was a mistake, so there are no puzzles.".into());
    }
    let mut attempts = vec![Attempt::NoneYet; count];
    let mut was_missed = vec![false; count];
    let mut nth = 0;
    while let Some(puzzle) = review.puzzles.get(nth) {
        let is_over = matches!(attempts[nth], Attempt::Right(_) | Attempt::GaveUp);
        let bindings = if is_over { ANSWER_KEYS } else { PUZZLE_KEYS };
        let is_valid = |action| action != PuzzleAction::Previous || nth > 0;
        let keys = listed(bindings, app.session.settings().keys, is_valid);
        let scene = PuzzleScene { puzzle, nth, count, attempt: attempts[nth], keys };
        app.show(|canvas, palette, _| puzzle_display(canvas, palette, &scene));

        let Some(key) = app.wait_for_key()? else { continue };
        match app.action(bindings, key) {
            Some(PuzzleAction::Move(direction)) => {
                attempts[nth] = attempt(puzzle, direction);
                was_missed[nth] |= attempts[nth] == Attempt::Wrong(direction);
            }
            Some(PuzzleAction::ShowAnswer) => attempts[nth] = Attempt::GaveUp,
            Some(PuzzleAction::Next) => nth += 1,
            Some(PuzzleAction::Previous) => nth = nth.saturating_sub(1),
            Some(PuzzleAction::Back) => return Ok(String::new()),
            None => {}
        }
    }

    let is_solved = |&nth: &usize| matches!(attempts[nth], Attempt::Right(_));
    let solved = (0..count).filter(is_solved).count();
    let at_first_try = (0..count).filter(is_solved).filter(|&nth| !was_missed[nth]).count();
    Ok(format!("You solved {solved} of {count}, and {at_first_try} at the first try."))
}

fn attempt(puzzle: &Judgement, direction: Direction) -> Attempt {
    if puzzle.advice.loss(direction).is_none() {
        Attempt::Blocked(direction)
    } else if puzzle.advice.is_wrong(direction) {
        Attempt::Wrong(direction)
    } else {
        Attempt::Right(direction)
    }
}
