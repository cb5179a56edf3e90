//! Questions, and the prompt for a name.

use curses_2048::rules::{Outcome, Stage};

use super::Next;
use crate::app::bindings::{Binding, GRAVE_QUESTION_KEYS, QUESTION_KEYS, QuestionAction, listed};
use crate::app::{App, Input, Leave};
use crate::mode::Mode;
use crate::player::Name;
use crate::session::Event;
use crate::term::Key;
use crate::view::dialogs::{Answer, Question, name_display, question_display};

const REPLACE_GAME: Question = Question {
    title: "New game",
    question: "Replace the game in progress?",
    detail: "You can resume it from Games.",
};

const RESET_SCORES: Question = Question {
    title: "Reset",
    question: "Reset all scores?",
    detail: "Your games and totals stay.",
};

/// Starts a new game, unless the player would rather keep the one in progress.
pub fn ask_for_new_game(app: &mut App) -> Result<Next, Leave> {
    let is_in_progress = app.session.game().is_some_and(|game| {
        game.has_begun() && game.stage != Stage::Closed && game.outcome() != Outcome::Lost
    });
    let asks = is_in_progress && app.session.mode == Mode::Default;
    if asks && ask(app, &REPLACE_GAME, QUESTION_KEYS)? == Answer::No {
        return Ok(Next::Back);
    }
    app.handle(Event::NewGame);
    Ok(Next::Play)
}

pub fn ask_to_reset_scores(app: &mut App) -> Result<(), Leave> {
    if ask(app, &RESET_SCORES, GRAVE_QUESTION_KEYS)? == Answer::Yes {
        app.session.reset_scores(app.now().wall.date());
    }
    Ok(())
}

fn ask(
    app: &mut App,
    question: &Question,
    keys: &[Binding<QuestionAction>],
) -> Result<Answer, Leave> {
    // The choice starts on No, so that a stray Enter does no harm.
    let mut choice = Answer::No;
    loop {
        app.show(|canvas, palette, session| {
            let keys = listed(keys, session.settings().keys, |_| true);
            question_display(canvas, palette, question, choice, keys)
        });
        let Some(key) = app.wait_for_key()? else { continue };
        match app.action(keys, key) {
            Some(QuestionAction::Yes) => return Ok(Answer::Yes),
            Some(QuestionAction::No) => return Ok(Answer::No),
            Some(QuestionAction::Choose) => return Ok(choice),
            Some(QuestionAction::Toggle) if choice == Answer::No => choice = Answer::Yes,
            Some(QuestionAction::Toggle) | None => choice = Answer::No,
        }
    }
}

/// Asks for a name for a leaderboard entry, which already has the name `offered`. None means keep that name.
pub fn ask_for_name(
    app: &mut App,
    achievement: &str,
    offered: &Name,
) -> Result<Option<Name>, Leave> {
    // The first letter typed replaces the name on offer.
    let mut typed: Option<Name> = None;
    loop {
        app.show(|canvas, palette, _| {
            name_display(canvas, palette, achievement, offered, typed.as_ref())
        });
        match app.wait(None)? {
            Input::Key(Key::Char(c)) => typed.get_or_insert_default().push(c),
            Input::Paste(text) => {
                let name = typed.get_or_insert_default();
                for c in text.chars() {
                    name.push(if c.is_whitespace() { ' ' } else { c });
                }
            }
            Input::Key(Key::Backspace) => typed.get_or_insert_with(|| offered.clone()).pop(),
            Input::Key(Key::Control('u')) => typed = Some(Name::default()),
            Input::Key(Key::Escape) => return Ok(None),
            Input::Key(Key::Enter) => {
                let trimmed = Name::new(typed.unwrap_or_default().as_str());
                return Ok(if trimmed.as_str().is_empty() { None } else { Some(trimmed) });
            }
            Input::Key(_) | Input::Timeout | Input::Redraw => {}
        }
    }
}
