//! The leaderboards, and the prompt for a name to go on them.

use std::collections::BTreeSet;

use curses_2048::rules::{Game, GameId};

use super::Session;
use super::bindings::{Action, MENU_KEYS, action_for, step};
use super::confirm::{Confirm, Question};
use super::screen::{Next, Screen};
use crate::player::{Category, Name};
use crate::term::Key;
use crate::view::{Page, Palette, Text, leaderboard_page};

pub struct Leaderboard {
    category: Category,
    newest: Option<GameId>,
}

impl Leaderboard {
    /// Opens on the board of the latest game.
    pub fn new(session: &Session) -> Leaderboard {
        let game = session.game();
        Leaderboard {
            category: game.map_or(session.settings.category, Category::of),
            newest: game.map(|game| game.id),
        }
    }
}

pub fn key(board: &mut Leaderboard, session: &Session, key: Key) -> Next {
    match (key, action_for(MENU_KEYS, key)) {
        (Key::Char('r' | 'R'), _) => {
            return Next::Open(Screen::Confirm(Confirm::new(Question::ResetScores)));
        }
        (_, Some(Action::Back | Action::Choose)) => return Next::Switch(Screen::menu(session)),
        (_, Some(Action::Move(direction))) => {
            let played = session.scores().entries.iter().map(|entry| entry.category);
            let all: BTreeSet<_> =
                played.chain([board.category, session.settings.category]).collect();
            let place = step(all.range(..board.category).count(), direction, all.len());
            board.category = all.into_iter().nth(place).unwrap_or(board.category);
        }
        _ => {}
    }
    Next::Stay
}

pub fn page(board: &Leaderboard, palette: &Palette, session: &Session) -> Page {
    leaderboard_page(palette, session.scores(), board.category, board.newest)
}

/// The game is on the leaderboard already, under the name on offer. This only renames it.
pub struct NamePrompt {
    game: GameId,
    achievement: String,
    offered: Name,
    /// None until the player types: the first letter replaces the name on offer.
    typed: Option<Name>,
}

impl NamePrompt {
    pub fn if_placed(session: &Session, game: &Game) -> Option<NamePrompt> {
        let (rank, entry) = session.scores().placing(game)?;
        let achievement = format!("{} points: place {rank}", entry.score);
        Some(NamePrompt { game: game.id, achievement, offered: entry.name.clone(), typed: None })
    }
}

pub fn name_key(prompt: &mut NamePrompt, session: &mut Session, key: Key) -> Next {
    match key {
        Key::Char(c) => prompt.typed.get_or_insert_default().push(c),
        Key::Backspace => prompt.typed.get_or_insert_with(|| prompt.offered.clone()).pop(),
        Key::Control('u') => prompt.typed = Some(Name::default()),
        Key::Enter | Key::Escape => {
            let typed = prompt.typed.take().map(|name| Name::new(name.as_str()));
            if let Some(name) = typed.filter(|name| key == Key::Enter && !name.as_str().is_empty())
            {
                session.change_scores(|scores| scores.rename(prompt.game, name));
            }
            return Next::Switch(Screen::Leaderboard(Leaderboard::new(session)));
        }
        _ => {}
    }
    Next::Stay
}

pub fn name_page(prompt: &NamePrompt, palette: &Palette) -> Page {
    let label = Text::new("Your name: ", palette.text);
    let field = match &prompt.typed {
        Some(name) => label.then(name.as_str(), palette.text).then(" ", palette.chosen),
        None => label.then(prompt.offered.as_str(), palette.chosen),
    };
    let rows = vec![Text::new(&prompt.achievement, palette.text), Text::default(), field];
    Page {
        title: "You made the top ten".into(),
        width: 12 + Name::COLUMNS as i32,
        rows,
        keys: "type a name   Enter keeps it",
    }
}
