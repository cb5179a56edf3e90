//! The screen that shows a win or a loss, until the player decides what to do next.

use curses_2048::rules::{Game, Outcome};

use super::dialogs::{ask_for_name, ask_for_new_game};
use super::help::how_to_play;
use super::leaderboard::leaderboard;
use super::review::review_and_play;
use super::scene::scene;
use super::{GameLoop, Next};
use crate::app::bindings::{EndingAction, ending_keys, listed};
use crate::app::{App, Leave};
use crate::mode::Mode;
use crate::player::history;
use crate::session::{Event, Session};
use crate::view::game::game_display;
use crate::view::review::tutor::tally;
use crate::view::scene::{Ending, Message, Standing};

/// The C program's `final_msg`: shows the win or the loss, and waits for Enter or another choice.
pub fn final_msg(app: &mut App, game: &Game) -> Result<GameLoop, Leave> {
    loop {
        let mut scene = scene(app, game, |_| true);
        scene.ending = Some(ending(&app.session, game));
        let has_had_tutor = app.session.has_tutor() || game.tutoring.stopped > 0;
        if let (true, Message::Words(words)) = (has_had_tutor, &mut scene.message) {
            *words = format!("{}\n{words}", tally(game.tutoring));
        }
        app.show(|canvas, palette, session| game_display(canvas, palette, session.mode, &scene));

        let Some(key) = app.wait_for_key()? else { continue };
        let Some(action) = app.action(ending_keys(app.session.mode), key) else { continue };
        let plays_on = match action {
            _ if !is_offered(&app.session, game, action) => false,
            EndingAction::Finish => return finish(app, game),
            EndingAction::Menu => return Ok(GameLoop::Break),
            EndingAction::KeepPlaying => app.handle(Event::KeepPlaying),
            EndingAction::Undo => app.handle(Event::Undo),
            EndingAction::Review => review_and_play(app, game)? == Next::Play,
            EndingAction::NewGame => ask_for_new_game(app)? == Next::Play,
            EndingAction::Help => {
                how_to_play(app)?;
                false
            }
        };
        if plays_on {
            return Ok(GameLoop::Continue);
        }
    }
}

/// Closes the game. If it is on the leaderboard, asks for a name and shows it there.
fn finish(app: &mut App, game: &Game) -> Result<GameLoop, Leave> {
    app.handle(Event::Finish);
    let (Mode::Default, Some((place, entry))) =
        (app.session.mode, app.session.scores().placing(game))
    else {
        return Ok(GameLoop::Break);
    };
    let achievement = format!("{} points: place {place}", entry.score);
    if let Some(name) = ask_for_name(app, &achievement, &entry.name.clone())? {
        app.session.rename(game.id, name);
    }
    // From the leaderboard, the player may start a practice game.
    Ok(if leaderboard(app)? == Next::Play { GameLoop::Continue } else { GameLoop::Break })
}

fn is_offered(session: &Session, game: &Game, action: EndingAction) -> bool {
    match action {
        EndingAction::KeepPlaying => game.outcome() == Outcome::Won,
        EndingAction::Undo => session.can_undo(),
        EndingAction::Review => !game.record.played().is_empty(),
        EndingAction::Finish | EndingAction::NewGame | EndingAction::Help | EndingAction::Menu => {
            true
        }
    }
}

fn ending(session: &Session, game: &Game) -> Ending {
    let place = session.scores().placing(game).map(|(place, _)| place);
    // A game that only equals the highest score is not a new record, so it must also be in first place.
    let is_record =
        game.position().score >= session.highest() && place.is_none_or(|place| place == 1);
    let standing = match history::why_unranked(game) {
        Some(reason) => Standing::Unranked(reason),
        None if is_record => Standing::Record,
        None => Standing::Behind(place, session.highest()),
    };
    let is_valid = |action| is_offered(session, game, action);
    let choices = listed(ending_keys(session.mode), session.settings().keys, is_valid);
    Ending { is_win: game.outcome() == Outcome::Won, standing, choices }
}
