//! Builds the [`Scene`], which is the plain data that the game screen draws.

use std::time::Duration;

use curses_2048::coach::Tips;
use curses_2048::rules::{Game, Mover, Score, slide};

use super::play::{Note, Play, PlayState};
use crate::app::App;
use crate::app::bindings::{GameAction, game_keys, listed};
use crate::player::{Category, Idle, Summary, history};
use crate::session::Session;
use crate::view::review::tutor::Objection;
use crate::view::scene::{Activity, Message};
use crate::view::{BAR_CELLS, Scene};

/// The scene for a game in progress. Also schedules a redraw for its animation and its countdown.
pub(super) fn play_scene(app: &mut App, game: &Game, play: &Play) -> Scene {
    let now = app.now().instant;
    let mut scene = scene(app, game, |action| play.allows(action));
    if let Some(motion) = &play.motion {
        let (last_move, next_change) = motion.frame(now);
        scene.last_move = Some(last_move);
        scene.gain = Score(scene.position.score.0 - motion.before.score.0);
        if let Some(time) = next_change {
            app.redraw_at(time);
        }
    }
    scene.activity = activity(app, game, play);
    if let Activity::Countdown { left, of } = scene.activity {
        // The countdown's number changes each second, and its bar each time that it loses a cell.
        app.redraw_at(now + until_multiple(left, Duration::from_secs(1)));
        app.redraw_at(now + until_multiple(left, (of / BAR_CELLS).max(Duration::from_millis(40))));
    }
    if let Some(message) = message(&app.session, game, play) {
        scene.message = message;
    }
    scene
}

fn objection(play: &Play) -> Option<&Objection> {
    play.tutor.as_ref()?.objection().filter(|_| play.state == PlayState::Waiting)
}

/// How long it takes `left` to run down to the next multiple of `step`.
fn until_multiple(left: Duration, step: Duration) -> Duration {
    let beyond = Duration::from_nanos((left.as_nanos() % step.as_nanos()) as u64);
    if beyond.is_zero() { step } else { beyond }
}

fn activity(app: &App, game: &Game, play: &Play) -> Activity {
    let session = &app.session;
    let words = match (play.state, play.idle_timeout(session)) {
        (PlayState::Waiting, Some(of)) => {
            return Activity::Countdown { left: of.saturating_sub(app.quiet_for()), of };
        }
        (PlayState::Autoplay, _) => format!("Autoplay: {} moves/s", play.speed.moves_a_second()),
        (PlayState::Paused, _) => "Paused".into(),
        _ if session.has_tutor() => match session.practised_tip() {
            Some(tip) => format!("Tutor: {}", tip.name(Tips::in_play(&game.record).orientation)),
            None => "Tutor on".into(),
        },
        _ if history::is_practice(game) => "Practice: no auto-move".into(),
        _ if session.settings().idle == Idle::Off => "Auto-move off".into(),
        _ => "Auto-move waits for you".into(),
    };
    Activity::Other(words)
}

fn message(session: &Session, game: &Game, play: &Play) -> Option<Message> {
    let words = match (play.state, &play.note) {
        (_, Some(Note::Hint(hint))) => return Some(Message::Hint(hint.clone())),
        (_, Some(Note::Words(words))) => words.clone(),
        (PlayState::Paused, None) => match Summary::of(game).seed {
            Some(seed) => format!("Paused. Press p to play on. Seed: {seed}"),
            None => "Paused. Press p to play on.".into(),
        },
        (PlayState::Autoplay, None) if history::sets_records(game) => {
            "Autoplay will cost this game its record. To cancel, press Space or make a move.".into()
        }
        (PlayState::Autoplay, None) => {
            "Autoplay: r takes it all back, + and - set its speed, any other key stops it.".into()
        }
        (PlayState::Waiting, None) if objection(play).is_some() => {
            return objection(play).cloned().map(Box::new).map(Message::Objection);
        }
        (PlayState::Waiting, None)
            if history::is_practice(game) && game.record.played().is_empty() =>
        {
            "A practice game, which sets no record. Your other games are in Games.".into()
        }
        (PlayState::Waiting, None) if session.has_tutor() && !game.has_begun() => {
            "The tutor is on, so there is no auto-move. Settings turns it off.".into()
        }
        (PlayState::Waiting, None) => return None,
    };
    Some(Message::Words(words))
}

/// The scene for a game, without animation or countdown. Only commands that pass `allows` are offered.
pub fn scene(app: &mut App, game: &Game, allows: impl Fn(GameAction) -> bool) -> Scene {
    app.redraw_at(app.now().next_second());
    let session = &app.session;
    let is_valid = |action| allows(action) && is_possible(session, game, action);
    let category = Category::of(game);
    Scene {
        position: *game.position(),
        highest: session.highest(),
        gain: Score(0),
        why_unranked: history::why_unranked(game),
        commands: listed(game_keys(session.mode), session.settings().keys, is_valid),
        clock: app.now().wall,
        rules: category.in_words(),

        last_move: None,
        activity: Activity::Other(String::new()),
        message: Message::Words(about_automatic_moves(game)),
        ending: None,
    }
}

/// Whether a command would do anything in this game now.
fn is_possible(session: &Session, game: &Game, action: GameAction) -> bool {
    match action {
        GameAction::Move(direction) => slide(game.board(), direction).is_some(),
        GameAction::Undo => session.can_undo(),
        GameAction::Redo => !game.record.undone().is_empty(),
        GameAction::Review => !game.record.played().is_empty(),
        _ => true,
    }
}

/// The message about automatic moves that were just made or just undone. Empty if there are none.
fn about_automatic_moves(game: &Game) -> String {
    match game.record.undone().iter().take_while(|turn| history::is_automatic(turn)).count() {
        0 => {}
        1 => return "Took back the automatic move. y plays it again.".into(),
        count => return format!("Took back {count} automatic moves. y plays them again."),
    }
    let Some(last) = game.record.played().last().filter(|turn| history::is_automatic(turn)) else {
        return String::new();
    };
    let count = history::automatic_run(game);
    let take_back =
        if count == 1 { "r takes it back".into() } else { format!("r takes all {count} back") };
    if last.mover == Mover::Autoplay {
        format!("The solver moved for you. {take_back}; Space starts and stops it.")
    } else {
        format!("Moved {} for you. {take_back}; Settings turns the auto-move off.", last.direction)
    }
}
