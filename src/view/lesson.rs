//! A puzzle of "Learn from your mistakes": a board, the question, and the reply to an answer.

use curses_2048::rules::{Direction, SpawnRule};
use curses_2048::solver::Reason;

use super::Palette;
use super::comparison::{Comparison, MarkedBoard};
use super::sheet::{Picture, Sheet};
use super::story::{
    advice, capitalised, goes_for_win, is_beyond_solver, outlook_text, what_it_did,
};
use super::text::Text;
use crate::player::coaching::Lesson;

const NO_SIMPLE_REASON: &str = "No simple rule explains this one. Compare what can merge next.";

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

pub struct LessonScene<'a> {
    pub lesson: &'a Lesson,
    pub rule: SpawnRule,
    /// The puzzle's place among the puzzles, counted from 0.
    pub nth: usize,
    pub count: usize,
    pub attempt: Attempt,
}

pub fn lesson_sheet(palette: &Palette, scene: &LessonScene) -> Sheet<'static> {
    let puzzle = &scene.lesson.judgement;
    let title =
        Text::new(format!("Puzzle {} of {}", scene.nth + 1, scene.count), palette.text.bold());
    let question = MarkedBoard::unmarked(puzzle.before.board);
    let mut sheet = Sheet {
        title: title.then(format!("  Move {}", puzzle.move_number()), palette.dim),
        pictures: vec![Picture::new("Before", palette.dim, question)],
        opens_on_first: false,
        sentences: Vec::new(),
        figures: None,
        chart: None,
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
        Attempt::Wrong(way) => add_wrong_answer(&mut sheet, palette, scene, way),
        Attempt::Right(way) => {
            // The player's own answer is shown, unless it would miss the point of the lesson.
            let (own, usual) = (compare_with(scene, way), compare_with(scene, scene.lesson.answer));
            let (praise, comparison) = if own.reason == usual.reason {
                ("Correct!".into(), own)
            } else {
                let (way, other) = (capitalised(way), usual.better);
                (format!("Correct! {way} is good, and so is {other}."), usual)
            };
            sheet.sentences.push((praise, palette.good.bold()));
            sheet.sentences.extend(goes_for_win(puzzle, way).map(|words| (words, palette.text)));
            add_solution(&mut sheet, palette, scene.lesson, comparison);
        }
        Attempt::GaveUp => {
            let answer = scene.lesson.answer;
            let perhaps = if is_beyond_solver(puzzle) { ", perhaps" } else { "" };
            sheet.sentences.push((format!("The answer{perhaps}: move {answer}."), palette.accent));
            add_solution(&mut sheet, palette, scene.lesson, compare_with(scene, answer));
        }
    }
    sheet
}

/// Shows what a wrong answer does, without naming the right one.
fn add_wrong_answer(sheet: &mut Sheet, palette: &Palette, scene: &LessonScene, way: Direction) {
    let puzzle = &scene.lesson.judgement;
    let (board, answer) = (&puzzle.before.board, scene.lesson.answer);
    let reason = Reason::find(board, scene.rule, way, answer);
    let [_, after, _] = Comparison::new(board, way, answer, reason).boards;
    sheet.pictures.push(Picture::new(format!("After {way}"), palette.bad, after));

    let reply = if way == puzzle.turn.direction {
        "is what you played in the game"
    } else if is_beyond_solver(puzzle) {
        "is perhaps a mistake too"
    } else {
        "is a mistake too"
    };
    sheet.sentences.push((format!("{} {reply}. Try again.", capitalised(way)), palette.bad));
    sheet.sentences.extend(reason.map(|reason| (what_it_did(way, reason), palette.text)));
}

/// Compares the played move with a right answer.
fn compare_with(scene: &LessonScene, answer: Direction) -> Comparison {
    let puzzle = &scene.lesson.judgement;
    let (board, played) = (&puzzle.before.board, puzzle.turn.direction);
    Comparison::new(board, played, answer, Reason::find(board, scene.rule, played, answer))
}

/// Shows the played move beside the better one, and says why it is better.
fn add_solution(sheet: &mut Sheet, palette: &Palette, lesson: &Lesson, comparison: Comparison) {
    sheet.sentences.extend(
        comparison.sentences(&lesson.judgement).into_iter().map(|line| (line, palette.text)),
    );
    if comparison.reason.is_none() {
        sheet.sentences.push((NO_SIMPLE_REASON.into(), palette.text));
    }
    if let Some(fault) = lesson.habit {
        sheet.sentences.push((format!("Tip: {}", advice(fault)), palette.accent));
    }
    let Comparison { played, better, boards: [first, second, third], .. } = comparison;
    let outlook = &lesson.judgement.advice.outlook;
    sheet.figures = Some(outlook_text(palette, outlook, first.board.size(), Some(better)));
    sheet.pictures = vec![
        Picture::new("Before", palette.dim, first),
        Picture::new(format!("You played {played}"), palette.bad, second),
        Picture::new(format!("Better: {better}"), palette.good, third),
    ];
}
