//! "Learn from your mistakes": asks for a better move on each of a game's worst boards.

use curses_2048::rules::Game;
use curses_2048::solver::Judgement;

use super::help::about_review;
use super::review::LAST_BOARD;
use crate::app::bindings::{LESSON_KEYS, LessonAction, listed};
use crate::app::{App, Leave};
use crate::player::coaching::{is_sound_answer, lessons};
use crate::view::Command;
use crate::view::chart::Chart;
use crate::view::lesson::{Answer, LessonScene, lesson_sheet};
use crate::view::review::review_display;

/// Gives what to say afterwards.
pub fn learn(app: &mut App, game: &Game, judgements: &[Judgement]) -> Result<String, Leave> {
    let lessons = lessons(judgements);
    if lessons.is_empty() {
        return Ok("This game has no mistake to learn from.".into());
    }
    let (mut found, mut at_first_try) = (0, 0);
    for (nth, lesson) in lessons.iter().enumerate() {
        let (mut answer, mut has_erred) = (Answer::Awaited, false);
        let (mut board_choice, mut hidden_boards) = (LAST_BOARD, 0);
        loop {
            let is_over = matches!(answer, Answer::Sound(_) | Answer::Shown);
            let mut keys = if is_over {
                vec![Command::new("Enter", "next")]
            } else {
                vec![Command::new("← ↑ ↓ →", "move"), Command::new("Enter", "show the answer")]
            };
            let is_valid = |action| action != LessonAction::OtherBoard || hidden_boards > 0;
            keys.extend(listed(LESSON_KEYS, app.session.settings().keys, is_valid));
            let hidden = app.show(|canvas, palette, _| {
                let pointer = judgements.iter().position(|judgement| judgement == lesson);
                let chart = Chart { judgements, turn_count: judgements.len(), pointer };
                let (rule, count) = (game.record.rule(), lessons.len());
                let scene = LessonScene { lesson, rule, nth, count, answer, chart };
                review_display(canvas, palette, lesson_sheet(palette, scene), board_choice, &keys)
            });
            if let Some(hidden) = hidden.filter(|&hidden| hidden != hidden_boards) {
                hidden_boards = hidden;
                continue;
            }

            let Some(key) = app.wait_for_key()? else { continue };
            match app.action(LESSON_KEYS, key) {
                Some(LessonAction::Move(_)) if is_over => {}
                Some(LessonAction::Move(way)) if lesson.loss_of(way).is_none() => {
                    answer = Answer::Blocked(way)
                }
                Some(LessonAction::Move(way)) if is_sound_answer(lesson, way) => {
                    answer = Answer::Sound(way);
                    found += 1;
                    at_first_try += usize::from(!has_erred);
                }
                Some(LessonAction::Move(way)) => (answer, has_erred) = (Answer::Wrong(way), true),
                Some(LessonAction::GoOn) if is_over => break,
                Some(LessonAction::GoOn) => answer = Answer::Shown,
                Some(LessonAction::OtherBoard) => board_choice += 1,
                Some(LessonAction::Help) => about_review(app)?,
                Some(LessonAction::Back) => return Ok(String::new()),
                None => {}
            }
        }
    }
    Ok(format!("You found {found} of {}, {at_first_try} at the first try.", lessons.len()))
}
