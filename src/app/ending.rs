//! The won or lost game, until the player decides what to do with it.

use curses_2048::rules::{Game, Outcome, Stage};

use super::bindings::{Action, action_for};
use super::leaderboard::NamePrompt;
use super::pages::Topic;
use super::review::Reviewing;
use super::scene::{is_possible, scene};
use super::screen::{Next, Screen};
use super::{Now, Session, play};
use crate::term::Key;
use crate::view::canvas::Canvas;
use crate::view::{Palette, TooSmall, final_msg, game_display};

fn is_offered(session: &Session, game: &Game, action: Action) -> bool {
    is_possible(session, game, action)
        && (action != Action::KeepPlaying || game.outcome() == Outcome::Won)
}

pub fn key(session: &mut Session, key: Key, now: Now) -> Next {
    let Some(game) = session.game() else { return Next::Switch(Screen::menu(session)) };
    let depth = session.settings.undo;
    match action_for(session.profile.ending_keys, key)
        .filter(|&action| is_offered(session, game, action))
    {
        Some(Action::Choose) => {
            let prompt = NamePrompt::if_placed(session, game);
            set_stage(session, Stage::Closed);
            Next::Switch(prompt.map_or_else(|| Screen::menu(session), Screen::Name))
        }
        Some(Action::KeepPlaying) => {
            set_stage(session, Stage::Continued);
            play::resume(session, now)
        }
        Some(Action::Undo) => {
            session.change_game(|game| game.undo(depth));
            play::resume(session, now)
        }
        Some(Action::Review) => Next::Open(Screen::Review(Box::new(Reviewing::new(game, session)))),
        Some(Action::NewGame) => play::ask_for_new_game(session, now),
        Some(Action::Help) => Next::Open(Screen::Page(Topic::HelpInGame)),
        Some(Action::Back) => Next::Switch(Screen::menu(session)),
        _ => Next::Stay,
    }
}

fn set_stage(session: &mut Session, stage: Stage) {
    session.change_game(|game| Some(std::mem::replace(&mut game.stage, stage)));
}

pub fn draw(
    canvas: &mut Canvas,
    palette: &Palette,
    session: &Session,
    now: Now,
) -> Result<(), TooSmall> {
    let Some(game) = session.game() else { return Ok(()) };
    let profile = &session.profile;
    let mut scene =
        scene(session, game, profile.ending_panel, |action| is_offered(session, game, action), now);
    if let Some((rank, _)) = session.scores().placing(game) {
        scene.activity[0] = format!("Leaderboard place: {rank}");
    }
    let board = game_display(canvas, palette, profile.layout, &scene)?;
    final_msg(canvas, palette, profile.layout, board, game.outcome());
    Ok(())
}
