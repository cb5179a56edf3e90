//! One of the review's puzzles: a board, the question, and the reply to an answer.

use curses_2048::coach::Judgement;
use curses_2048::rules::Direction;

use super::contrast::{MarkedBoard, contrast};
use super::sheet::{Picture, Sheet};
use super::wording::{goes_for_win, is_beyond_solver, what_it_did};
use crate::view::Palette;
use crate::view::text::{Text, capitalised};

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
}

pub fn puzzle_sheet(palette: &Palette, scene: &PuzzleScene) -> Sheet<'static> {
    let puzzle = scene.puzzle;
    let title =
        Text::new(format!("Puzzle {} of {}", scene.nth + 1, scene.count), palette.text.bold());
    let question = MarkedBoard::unmarked(puzzle.advice.board);
    let mut sheet = Sheet {
        title: title.then(format!("  Move {}", puzzle.move_number), palette.dim),
        pictures: vec![Picture::new("Before", palette.dim, question)],
        ..Sheet::default()
    };
    match scene.attempt {
        // The question doesn't say which move was played, since that could give the answer away.
        Attempt::NoneYet => {
            let you = if is_beyond_solver(puzzle) { "Perhaps you" } else { "You" };
            sheet
                .sentences
                .push((format!("{you} had a better move here. Find it."), palette.accent));
        }
        Attempt::Blocked(way) => {
            let words = format!("{} is blocked. Try another.", capitalised(way));
            sheet.sentences.push((words, palette.accent));
        }
        Attempt::Wrong(way) => add_wrong_answer(&mut sheet, palette, puzzle, way),
        Attempt::Right(way) => {
            let mut praise = "  Correct!".to_owned();
            if way != puzzle.advice.direction {
                praise += &format!(
                    " {} is good, and so is {}.",
                    capitalised(way),
                    puzzle.advice.direction
                );
            }
            sheet.title.push(praise, palette.good.bold());
            sheet
                .sentences
                .extend(goes_for_win(&puzzle.advice, way).map(|words| (words, palette.text)));
            sheet.compare(palette, puzzle);
        }
        Attempt::GaveUp => {
            let perhaps = if is_beyond_solver(puzzle) { ", perhaps" } else { "" };
            let answer = format!("  The answer{perhaps}: move {}.", puzzle.advice.direction);
            sheet.title.push(answer, palette.accent);
            sheet.compare(palette, puzzle);
        }
    }
    sheet
}

/// Shows what a wrong answer does, without naming the right one.
fn add_wrong_answer(sheet: &mut Sheet, palette: &Palette, puzzle: &Judgement, way: Direction) {
    let reason = puzzle.advice.reason_against(way);
    let [_, after, _] = contrast(&puzzle.advice, way, reason.as_ref());
    sheet.pictures.push(Picture::new(format!("After {way}"), palette.bad, after));

    let reply = if way == puzzle.turn.direction {
        "is what you played in the game"
    } else if puzzle.advice.grade(way).is_none() {
        "breaks a tip"
    } else if is_beyond_solver(puzzle) {
        "is perhaps a mistake too"
    } else {
        "is a mistake too"
    };
    sheet.sentences.push((format!("{} {reply}. Try again.", capitalised(way)), palette.bad));
    sheet.sentences.extend(
        reason.map(|reason| (what_it_did(way, &puzzle.advice.phrases(&reason)), palette.text)),
    );
}
