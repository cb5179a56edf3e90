//! Turns the state of play into what the game screen shows.

use std::time::Duration;

use curses_2048::rules::{Game, Mover, Score, slide};

use super::game::{Mode, Note, Play};
use crate::app::bindings::{GameAction, listed};
use crate::app::{App, Session};
use crate::player::{Category, Idle, Summary, history};
use crate::view::game::{Activity, Message, game_display};
use crate::view::{BAR_CELLS, Scene};

/// Draws the game in progress, and has it drawn again when anything in it next changes.
pub(super) fn show_play(app: &mut App, play: &Play) {
    let now = app.now().instant;
    let mut scene = scene(app, &play.game, |action| play.allows(action));
    if let Some(motion) = &play.motion {
        let (last_move, next_change) = motion.frame(now);
        scene.last_move = Some(last_move);
        scene.gain = Score(scene.position.score.0 - motion.before.score.0);
        if let Some(time) = next_change {
            app.redraw_at(time);
        }
    }
    scene.activity = activity(app, play);
    if let Activity::Countdown { left, of } = scene.activity {
        // The number changes at each whole second, and the bar at each of its cells.
        app.redraw_at(now + until_multiple(left, Duration::from_secs(1)));
        app.redraw_at(now + until_multiple(left, (of / BAR_CELLS).max(Duration::from_millis(40))));
    }
    if let Some(message) = message(play) {
        scene.message = message;
    }
    show_scene(app, &scene);
}

/// How long it takes `left` to run down to the next multiple of `step`.
fn until_multiple(left: Duration, step: Duration) -> Duration {
    let beyond = Duration::from_nanos((left.as_nanos() % step.as_nanos()) as u64);
    if beyond.is_zero() { step } else { beyond }
}

fn activity(app: &App, play: &Play) -> Activity {
    let session = &app.session;
    let words = match (play.mode, play.patience(session)) {
        (Mode::Waiting, Some(of)) => {
            return Activity::Countdown { left: of.saturating_sub(app.quiet_for()), of };
        }
        (Mode::Autoplay, _) => format!("Autoplay: {} moves/s", play.speed.moves_a_second()),
        (Mode::Paused, _) => "Paused".into(),
        _ if history::is_practice(&play.game) => "Practice: no auto-move".into(),
        _ if session.settings.idle == Idle::Off => "Auto-move off".into(),
        _ => "Auto-move waits for you".into(),
    };
    Activity::Other(words)
}

fn message(play: &Play) -> Option<Message> {
    let words = match (play.mode, &play.note) {
        (_, Some(Note::Hint(hint))) => return Some(Message::Hint(*hint)),
        (_, Some(Note::Words(words))) => words.clone(),
        (Mode::Paused, None) => match Summary::of(&play.game).seed {
            Some(seed) => format!("Paused. Press p to play on. Seed: {seed}"),
            None => "Paused. Press p to play on.".into(),
        },
        (Mode::Autoplay, None) => {
            "Autoplay: r takes it all back, + and - set its speed, any other key stops it.".into()
        }
        (Mode::Waiting, None)
            if history::is_practice(&play.game) && play.game.record.played().is_empty() =>
        {
            "A practice game, which sets no record. Your other games are in Games.".into()
        }
        (Mode::Waiting, None) => return None,
    };
    Some(Message::Words(words))
}

/// The game as it stands, with those of its commands that `allows` lets through.
pub fn scene(app: &App, game: &Game, allows: impl Fn(GameAction) -> bool) -> Scene {
    let session = &app.session;
    let is_valid = |action| allows(action) && is_possible(session, game, action);
    let category = Category::of(game);
    Scene {
        position: *game.position(),
        highest: session.highest_in(category),
        gain: Score(0),
        commands: listed(session.profile.game_keys, session.settings.keys, is_valid),
        clock: app.now().wall,
        rules: category.in_words(),
        last_move: None,
        activity: Activity::Other(String::new()),
        message: Message::Words(about_automatic_moves(game)),
        ending: None,
    }
}

/// Draws the scene, and has it drawn again when its clock ticks.
pub fn show_scene(app: &mut App, scene: &Scene) {
    app.show(|canvas, palette, session| {
        game_display(canvas, palette, session.profile.layout, scene)
    });
    app.redraw_at(app.now().next_second());
}

/// Whether a command would do anything in this game now.
pub fn is_possible(session: &Session, game: &Game, action: GameAction) -> bool {
    match action {
        GameAction::Move(direction) => slide(game.board(), direction).is_some(),
        GameAction::Undo => {
            history::can_undo(game, session.settings.undo, session.profile.automatic_undo)
        }
        GameAction::Redo => !game.record.undone().is_empty(),
        GameAction::Review => !game.record.played().is_empty(),
        _ => true,
    }
}

/// Says how to take them back, or that they were. Empty if there are none to speak of.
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
