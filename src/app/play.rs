//! The game in progress: the player's commands, the idle move, hints and autoplay.

use std::time::{Duration, Instant};

use curses_2048::rules::{Aid, Direction, Game, Mover, Outcome, Turn};
use curses_2048::solver::{self, Strategy, evaluate};

use super::bindings::{Action, action_for};
use super::confirm::{Confirm, Question};
use super::input::Word;
use super::pace::Motion;
use super::pages::Topic;
use super::scene::{is_possible, scene};
use super::screen::{Next, Screen};
use super::{Now, Session};
use crate::player::Idle;
use crate::term::Key;
use crate::view::canvas::Canvas;
use crate::view::{Palette, TooSmall, game_display};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Waiting,
    Paused,
    Autoplay,
}

/// An answer to the last key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Note {
    Blocked(Direction),
    HintWanted,
    Hint(Direction),
    Nothing(&'static str),
}

pub struct Play {
    mode: Mode,
    /// The automatic move is timed from here, so no redraw can put it off.
    quiet_since: Instant,
    word: Word,
    motion: Option<Motion>,
    note: Option<Note>,
}

impl Play {
    pub fn restart_timer(&mut self, now: Now) {
        self.quiet_since = now.instant;
    }

    /// How long after the last key or move the game moves by itself.
    fn patience(&self, session: &Session) -> Option<Duration> {
        match (self.mode, session.settings.idle) {
            (Mode::Waiting, Idle::After(wait)) => Some(wait),
            (Mode::Autoplay, _) => Some(session.speed.interval()),
            (Mode::Paused, _) | (_, Idle::Off) => None,
        }
    }

    fn time_left(&self, session: &Session, now: Now) -> Option<Duration> {
        Some((self.quiet_since + self.patience(session)?).saturating_duration_since(now.instant))
    }

    fn allows(&self, action: Action) -> bool {
        self.mode != Mode::Paused
            || matches!(action, Action::Pause | Action::NewGame | Action::Help | Action::Back)
    }
}

pub fn ask_for_new_game(session: &mut Session, now: Now) -> Next {
    if session.game().is_some_and(session.profile.asks_before_replacing) {
        Next::Open(Screen::Confirm(Confirm::new(Question::ReplaceGame)))
    } else {
        new_game(session, now)
    }
}

pub fn new_game(session: &mut Session, now: Now) -> Next {
    session.start_game(now.wall.date());
    resume(session, now)
}

/// Shows the game as it stands: in play, or at its ending.
pub fn resume(session: &mut Session, now: Now) -> Next {
    end_if_over(session, now).unwrap_or_else(|| {
        let play = Play {
            mode: Mode::Waiting,
            quiet_since: now.instant,
            word: Word::default(),
            motion: None,
            note: None,
        };
        Next::Switch(Screen::Play(Box::new(play)))
    })
}

/// The game is entered at once, so that no way of leaving can lose its entry.
fn end_if_over(session: &mut Session, now: Now) -> Option<Next> {
    (session.game()?.outcome() != Outcome::Playing).then(|| {
        session.enter_game(now.wall.date());
        Next::Switch(Screen::Ending)
    })
}

/// Takes a key during play.
pub fn game(play: &mut Play, session: &mut Session, key: Key, now: Now) -> Next {
    let command = play.word.command(session.profile.input, key);
    let action = command.and_then(|key| action_for(session.profile.game_keys, key));
    if let Some(action @ (Action::Faster | Action::Slower)) =
        action.filter(|_| play.mode == Mode::Autoplay)
    {
        session.speed.adjust(action);
        return Next::Stay;
    }
    play.restart_timer(now);
    play.note = None;
    play.motion.iter_mut().for_each(Motion::cut_short);
    if play.mode == Mode::Autoplay && action != Some(Action::Autoplay) {
        play.mode = Mode::Waiting;
    }
    match action {
        Some(action) if play.allows(action) => game_option(play, session, action, now),
        _ => Next::Stay,
    }
}

/// Carries out one command.
fn game_option(play: &mut Play, session: &mut Session, action: Action, now: Now) -> Next {
    let (dice, depth) = (session.profile.dice, session.settings.undo);
    let toggled = |mode| if play.mode == mode { Mode::Waiting } else { mode };
    match action {
        Action::Move(direction) => {
            let moved =
                advance(play, session, now, |game| game.play(direction, Mover::Player, dice));
            play.note = moved.is_none().then_some(Note::Blocked(direction));
        }
        Action::Redo => {
            play.note =
                advance(play, session, now, Game::redo).is_none().then_some(Note::Nothing("redo"))
        }
        Action::Undo => match session.change_game(|game| game.undo(depth)) {
            Some(_) => play.motion = None,
            None => play.note = Some(Note::Nothing("undo")),
        },
        Action::Hint => {
            play.note = Some(Note::HintWanted);
            session.change_game(|game| game.aids.insert(Aid::Hint).then_some(()));
        }
        Action::Pause => play.mode = toggled(Mode::Paused),
        Action::Autoplay => play.mode = toggled(Mode::Autoplay),
        Action::NewGame => return ask_for_new_game(session, now),
        Action::Help => return Next::Open(Screen::Page(Topic::HelpInGame)),
        Action::Back => return Next::Switch(Screen::menu(session)),
        _ => {}
    }
    end_if_over(session, now).unwrap_or(Next::Stay)
}

/// Gives the hint that was asked for, and makes the automatic move if it is due.
pub fn tick(play: &mut Play, session: &mut Session, now: Now) -> Next {
    let is_ready = || session.game().is_some_and(|game| solver::is_ready(game.board().size()));
    if play.note == Some(Note::HintWanted) && is_ready() {
        play.note = solver_move(session).map(Note::Hint);
    }
    let needs_solver =
        play.mode == Mode::Autoplay || session.settings.chooser.strategy == Strategy::Solver;
    if play.time_left(session, now) != Some(Duration::ZERO) || needs_solver && !is_ready() {
        return Next::Stay;
    }
    let (choice, mover) = match play.mode {
        Mode::Autoplay => (solver_move(session), Mover::Autoplay),
        _ => {
            (session.game().and_then(|game| session.settings.chooser.choose_in(game)), Mover::Idle)
        }
    };
    let dice = session.profile.dice;
    advance(play, session, now, |game| game.play(choice?, mover, dice));
    (play.word, play.note) = (Word::default(), None);
    play.restart_timer(now);
    end_if_over(session, now).unwrap_or(Next::Stay)
}

fn solver_move(session: &Session) -> Option<Direction> {
    let game = session.game()?;
    let (direction, _) =
        evaluate(game.board(), game.record.rule(), session.settings.chooser.effort).best()?;
    Some(direction)
}

/// Takes the game a turn forward, and sets the tiles in motion.
fn advance(
    play: &mut Play,
    session: &mut Session,
    now: Now,
    take_turn: impl FnOnce(&mut Game) -> Option<Turn>,
) -> Option<Turn> {
    let before = *session.game()?.position();
    let turn = session.change_game(take_turn)?;
    play.motion = Some(Motion::new(
        before,
        turn,
        session.settings.animation,
        play.patience(session),
        now.instant,
    ));
    Some(turn)
}

pub fn wake_at(play: &Play, session: &Session, now: Now) -> Instant {
    // The countdown changes with each whole second that is left, the last of which is the move.
    let countdown = play.time_left(session, now).map(|left| {
        now.instant + left - Duration::from_secs(seconds_shown(left).saturating_sub(1))
    });
    let frame = play.motion.as_ref().and_then(|motion| motion.next_frame(now.instant));
    let hint = (play.note == Some(Note::HintWanted)).then_some(now.instant);
    countdown.into_iter().chain(frame).chain(hint).fold(now.next_second(), Instant::min)
}

fn seconds_shown(left: Duration) -> u64 {
    left.as_secs() + u64::from(left.subsec_nanos() > 0)
}

pub fn draw(
    play: &Play,
    canvas: &mut Canvas,
    palette: &Palette,
    session: &Session,
    now: Now,
) -> Result<(), TooSmall> {
    let Some(game) = session.game() else { return Ok(()) };
    let is_valid = |action| play.allows(action) && is_possible(session, game, action);
    let mut scene = scene(session, game, session.profile.game_keys, is_valid, now);
    if let Some(motion) = &play.motion {
        motion.show(&mut scene, now.instant);
        if motion.turn.mover != Mover::Player {
            scene.activity[1] = format!("Moved {} for you", motion.turn.direction);
        }
    }
    scene.activity[0] = match (play.mode, play.time_left(session, now)) {
        (Mode::Paused, _) => "Paused".into(),
        (Mode::Autoplay, _) => format!("Autoplay: {} moves/s", session.speed.moves_a_second()),
        (Mode::Waiting, Some(left)) => format!("Auto-move in {} s", seconds_shown(left)),
        (Mode::Waiting, None) => "Auto-move off".into(),
    };
    scene.message = match (play.mode, play.note) {
        (Mode::Paused, _) => "Paused. Press p to play on.".into(),
        (Mode::Autoplay, _) => format!(
            "Autoplay at {}/s: + faster, - slower, any other key stops",
            session.speed.moves_a_second()
        ),
        (_, Some(Note::Blocked(direction))) => format!("Nothing can move {direction}."),
        (_, Some(Note::Nothing(what))) => format!("Nothing to {what}."),
        (_, Some(Note::Hint(direction))) => {
            scene.pointer = Some(direction);
            format!("Hint: move {direction}")
        }
        (_, Some(Note::HintWanted) | None) => String::new(),
    };
    game_display(canvas, palette, session.profile.layout, &scene).map(drop)
}
