//! "Learn from your mistakes": a board, the question, and what came of the answer.

use curses_2048::rules::{Direction, SpawnRule};
use curses_2048::solver::{Judgement, Reason};

use super::Palette;
use super::chart::Chart;
use super::review::{Sheet, plain_picture, slid};
use super::story::{self, capitalised, outlook_text, points};
use super::text::Text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Awaited,
    Blocked(Direction),
    Wrong(Direction),
    Sound(Direction),
    /// The player asked to see it.
    Shown,
}

pub struct LessonScene<'a> {
    pub lesson: &'a Judgement,
    pub rule: SpawnRule,
    /// From 0.
    pub nth: usize,
    pub count: usize,
    pub answer: Answer,
    pub chart: Chart<'a>,
}

pub fn lesson_sheet<'a>(palette: &Palette, scene: LessonScene<'a>) -> Sheet<'a> {
    let LessonScene { lesson, rule, nth, count, answer, chart } = scene;
    let (board, played, best) =
        (&lesson.before.board, lesson.turn.direction, lesson.advice.direction);
    let title = Text::new(format!("Mistake {} of {count}", nth + 1), palette.text.bold());
    let title = title.then(format!("  Move {}", lesson.move_number()), palette.dim);
    let mut pictures = vec![plain_picture("Your move", palette.dim, *board)];
    let mut show = |label: &str, style, way| {
        pictures.push(plain_picture(format!("{label} {way}"), style, slid(board, way)));
    };
    let mut figures = None;
    let sentences = match answer {
        Answer::Awaited => vec![
            (
                format!(
                    "You played {played} here, which cost {} of outlook.",
                    points(lesson.loss())
                ),
                palette.text,
            ),
            ("Find a better move.".into(), palette.accent),
        ],
        Answer::Blocked(way) => {
            vec![(format!("{} is blocked. Try another.", capitalised(way)), palette.accent)]
        }
        Answer::Wrong(way) => {
            show("After", palette.bad, way);
            let cost = points(lesson.loss_of(way).unwrap_or(0.0));
            let why = match Reason::find(board, rule, way, best) {
                Some(reason) => format!("After {way}, {reason}."),
                None => "No simple reason fits: look at which tiles can merge next.".into(),
            };
            vec![
                (format!("{} costs {cost}. Try again.", capitalised(way)), palette.bad),
                (why, palette.text),
            ]
        }
        Answer::Sound(_) | Answer::Shown => {
            let (label, way) =
                if let Answer::Sound(way) = answer { ("Yes:", way) } else { ("Better:", best) };
            show("You played", palette.bad, played);
            show(label, palette.good.bold(), way);
            figures = Some(outlook_text(palette, &lesson.advice.outlook, board.size(), Some(way)));
            Vec::from_iter(story::reason(lesson).map(|reason| (reason, palette.text)))
        }
    };
    Sheet { title, pictures, figures, sentences, chart }
}
