//! The game in progress: the coursework's loop, and the commands that it carries out.

use curses_2048::coach::{Tips, advise};
use curses_2048::rules::{Direction, Game, Mover, Outcome};
use curses_2048::strategy::Strategy;

use super::dialogs::ask_for_new_game;
use super::ending::final_msg;
use super::help::how_to_play;
use super::play::{Note, Play, PlayState};
use super::review::review_and_play;
use super::scene::play_scene;
use super::{GameLoop, Next};
use crate::app::bindings::GameAction;
use crate::app::{App, Input, Leave};
use crate::session::Event;
use crate::view::game::game_display;
use crate::view::review::wording::Hint;

/// The C program's `game`. It returns when the player goes to the menu.
pub fn game(app: &mut App) -> Result<(), Leave> {
    let mut play = Play::default();
    while let Some(game) = app.session.game().cloned() {
        // `outcome` calls `check`.
        if game.outcome() != Outcome::Playing {
            play = Play::default();
            match final_msg(app, &game)? {
                GameLoop::Continue => continue,
                GameLoop::Break => break,
            }
        }

        play.update_tutor(app);
        let scene = play_scene(app, &game, &play);
        app.show(|canvas, palette, session| game_display(canvas, palette, session.mode, &scene));

        // This is the wait in `select`: 4 s, unless Settings says otherwise.
        let (action, mover) = match app.wait(play.idle_timeout(&app.session))? {
            Input::Key(key) => (play.read_key(app, key), Mover::Player),
            Input::Timeout => {
                let mover = play.automatic_mover(&app.session);
                (automatic_move(app, &game, mover).map(GameAction::Move), mover)
            }
            Input::Paste(text) => {
                play.read_paste(app, &text);
                continue;
            }
            Input::Redraw => continue,
        };
        let Some(action) = action else { continue };
        if game_option(app, &game, &mut play, action, mover)? == GameLoop::Break {
            break;
        }
    }
    Ok(())
}

/// The move after a timeout. None if a key came while the solver was searching.
fn automatic_move(app: &mut App, game: &Game, mover: Mover) -> Option<Direction> {
    let mut chooser = app.session.settings().chooser;
    if !mover.is_solver() {
        // `choose_in` calls `best_option`, unless Settings says otherwise.
        return chooser.choose_in(game);
    }
    let board = *game.board();
    let rule = game.record.rule();
    let seed = game.tie_seed();
    // The solver searches on its own thread, so that keys are answered meanwhile.
    chooser.strategy = Strategy::Solver;
    app.ask_worker(move || chooser.choose(&board, rule, seed))?
}

/// The C program's `game_option`: carries out one command, from a key or from a timeout.
fn game_option(
    app: &mut App,
    game: &Game,
    play: &mut Play,
    action: GameAction,
    mover: Mover,
) -> Result<GameLoop, Leave> {
    match action {
        GameAction::Move(direction)
            if mover == Mover::Player && play.is_stopped(app, direction) => {}
        GameAction::Move(direction) => {
            if !play.make_move(app, game, Event::Move(direction, mover)) {
                play.say(&format!("Nothing can move {direction}."));
            }
        }
        GameAction::Undo => {
            if !play.make_move(app, game, Event::Undo) {
                play.say(&why_no_undo(app, game));
            }
        }
        GameAction::Redo => {
            if !play.make_move(app, game, Event::Redo) {
                play.say("Nothing to redo.");
            }
        }
        GameAction::Hint => {
            app.handle(Event::Hint);
            let game = game.clone();
            let effort = app.session.settings().chooser.effort;
            let hint = app.ask_worker(move || {
                advise(game.board(), Tips::in_play(&game.record), effort).map(Hint::new)
            });
            play.note = hint.flatten().map(Box::new).map(Note::Hint);
        }
        GameAction::Pause if play.state == PlayState::Paused => play.state = PlayState::Waiting,
        GameAction::Pause => play.state = PlayState::Paused,
        GameAction::Autoplay => play.state = PlayState::Autoplay,
        GameAction::Faster if play.state == PlayState::Autoplay => play.speed = play.speed.faster(),
        GameAction::Slower if play.state == PlayState::Autoplay => play.speed = play.speed.slower(),
        GameAction::Faster | GameAction::Slower => {}
        GameAction::Review if game.record.played().is_empty() => play.say("Nothing to review."),
        GameAction::Review => {
            if review_and_play(app, game)? == Next::Play {
                *play = Play::default();
            }
        }
        GameAction::NewGame => {
            if ask_for_new_game(app)? == Next::Play {
                *play = Play::default();
            }
        }
        GameAction::Help => how_to_play(app)?,
        GameAction::Menu => return Ok(GameLoop::Break),
    }
    Ok(GameLoop::Continue)
}

fn why_no_undo(app: &App, game: &Game) -> String {
    if game.record.played().is_empty() {
        return "Nothing to undo.".into();
    }
    let depth = app.session.settings().undo;
    format!("Undo depth is {depth}. To take back more moves, raise it in Settings.")
}
