//! A question, and the prompt for a name.

use super::canvas::Canvas;
use super::page::Page;
use super::text::Text;
use super::{Command, Palette, TooSmall};
use crate::player::Name;

const QUESTION_WIDTH: i32 = 36;

pub struct Question {
    pub title: &'static str,
    pub question: &'static str,
    pub detail: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
}

pub fn question_display(
    canvas: &mut Canvas,
    palette: &Palette,
    question: &Question,
    choice: Answer,
    keys: Vec<Command>,
) -> Result<(), TooSmall> {
    let mut page = Page::new(question.title, QUESTION_WIDTH, keys);
    page.push(question.question, palette.text);
    page.push(question.detail, palette.dim);
    page.skip_row();
    page.push_choice(palette, "Yes", choice == Answer::Yes, palette.text);
    page.push_choice(palette, "No", choice == Answer::No, palette.text);
    page.display_as_dialog(canvas, palette)
}

/// Draws the prompt for a name. Until the player types, `typed` is None and `offered` is shown selected.
pub fn name_display(
    canvas: &mut Canvas,
    palette: &Palette,
    achievement: &str,
    offered: &Name,
    typed: Option<&Name>,
) -> Result<(), TooSmall> {
    let keys = vec![Command::new("Enter", "keeps it"), Command::new("Ctrl-U", "clears it")];
    let mut page = Page::new("You made the top ten", 12 + Name::COLUMNS as i32, keys);
    page.push(achievement, palette.text);
    page.skip_row();
    let label = Text::new("Your name: ", palette.text);
    let field = match typed {
        Some(name) => label.then(name.as_str(), palette.text),
        None => label.then(offered.as_str(), palette.chosen),
    };
    page.cursor = (field.width(), page.rows.len() as i32);
    page.rows.push(field.then(" ", palette.chosen));
    page.display_as_dialog(canvas, palette)
}
