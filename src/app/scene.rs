//! What every screen with a board starts from.

use curses_2048::rules::{Deal, Game, Score, slide};

use super::bindings::{Action, Binding, key_name};
use super::{Now, Session};
use crate::player::Category;
use crate::view::{Command, Scene};

/// A game's current position, with those of the commands that are valid.
pub fn scene(
    session: &Session,
    game: &Game,
    bindings: &[Binding],
    is_valid: impl Fn(Action) -> bool,
    now: Now,
) -> Scene {
    let category = Category::of(game);
    let listed = bindings.iter().filter(|binding| !binding.label.is_empty());
    let command = |binding: &Binding| Command {
        key: binding.keys.first().copied().map(key_name).unwrap_or_default(),
        label: binding.label,
        is_valid: is_valid(binding.action),
    };
    Scene {
        position: *game.position(),
        highest: session.save().highest_in(category).max(game.position().score),
        commands: listed.map(command).collect(),
        clock: now.wall,
        caption: match game.deal {
            Deal::Seeded => format!("{category}  Seed: {}", game.seed),
            _ => category.to_string(),
        },
        last_move: None,
        gain: Score(0),
        activity: Default::default(),
        message: String::new(),
        pointer: None,
    }
}

/// Whether a command would do anything in this game now.
pub fn is_possible(session: &Session, game: &Game, action: Action) -> bool {
    match action {
        Action::Move(direction) => slide(game.board(), direction).is_some(),
        Action::Undo => game.can_undo(session.settings.undo),
        Action::Redo => !game.record.undone().is_empty(),
        Action::Review => !game.record.played().is_empty(),
        _ => true,
    }
}
