//! The won or lost game, until the player decides what to do with it.

use curses_2048::rules::{Game, Outcome, Stage};

use super::dialogs::{ask_for_name, ask_for_new_game};
use super::game::{Next, undo};
use super::help::how_to_play;
use super::leaderboard::leaderboard;
use super::review::{practise_from, review};
use super::scene::{is_possible, scene, show_scene};
use crate::app::bindings::{EndingAction, GameAction, listed};
use crate::app::{App, Leave, Session};
use crate::player::history;
use crate::store::Urgency;
use crate::view::game::Ending;

/// The C program's `final_msg`: shows the win or the loss, and waits for Enter or another choice.
pub fn final_msg(app: &mut App, game: &mut Game) -> Result<Next, Leave> {
    let now = app.now().wall;
    // The entry is made at once, so that no way of leaving can lose it. An ending that automatic
    // moves led to may be taken back, so that one waits until the player accepts it.
    if !history::last_move_was_automatic(game) {
        app.session.enter(game, now.date());
    }
    app.session.keep_ended(game, now);
    loop {
        show(app, game);
        let Some(key) = app.wait_for_key()? else { continue };
        let action = app.action(app.session.profile.ending_keys, key);
        let Some(action) = action.filter(|&action| is_offered(&app.session, game, action)) else {
            continue;
        };
        match action {
            EndingAction::Finish => return finish(app, game),
            EndingAction::KeepPlaying => {
                let today = app.now().wall.date();
                app.session.enter(game, today);
                game.stage = Stage::Continued;
                app.session.save_game(game, Urgency::Soon);
                return Ok(Next::PlayOn);
            }
            EndingAction::Undo => {
                undo(&mut app.session, game);
                return Ok(Next::PlayOn);
            }
            EndingAction::Review => {
                if let Some(start) = review(app, game)? {
                    return Ok(Next::Play(Box::new(practise_from(app, game, start))));
                }
            }
            EndingAction::NewGame => {
                if let Some(new_game) = ask_for_new_game(app)? {
                    return Ok(Next::Play(Box::new(new_game)));
                }
            }
            EndingAction::Help => how_to_play(app)?,
            EndingAction::Menu => return Ok(Next::Menu),
        }
    }
}

fn finish(app: &mut App, game: &mut Game) -> Result<Next, Leave> {
    let now = app.now().wall;
    app.session.enter(game, now.date());
    game.stage = Stage::Closed;
    app.session.keep_ended(game, now);

    let placing = app.session.scores().placing(game);
    let Some((place, entry)) = placing.filter(|_| app.session.profile.keeps_scores) else {
        return Ok(Next::Menu);
    };
    let (achievement, offered) =
        (format!("{} points: place {place}", entry.score), entry.name.clone());
    if let Some(name) = ask_for_name(app, &achievement, &offered)? {
        app.session.rename(game.id, name);
    }
    Ok(leaderboard(app)?.map_or(Next::Menu, |practice| Next::Play(Box::new(practice))))
}

fn is_offered(session: &Session, game: &Game, action: EndingAction) -> bool {
    match action {
        EndingAction::KeepPlaying => game.outcome() == Outcome::Won,
        EndingAction::Undo => is_possible(session, game, GameAction::Undo),
        EndingAction::Review => is_possible(session, game, GameAction::Review),
        EndingAction::Finish | EndingAction::NewGame | EndingAction::Help | EndingAction::Menu => {
            true
        }
    }
}

fn show(app: &mut App, game: &Game) {
    let session = &app.session;
    let standing = match (history::why_no_record(game), session.scores().placing(game)) {
        (Some(reason), _) => reason.into(),
        (None, Some((place, _))) => format!("Leaderboard place: {place}"),
        (None, None) => "It is kept in Games".into(),
    };
    let is_valid = |action| is_offered(session, game, action);
    let choices = listed(session.profile.ending_keys, session.settings.keys, is_valid);
    let mut scene = scene(app, game, |_| true);
    scene.ending = Some(Ending { is_win: game.outcome() == Outcome::Won, standing, choices });
    show_scene(app, &scene);
}
