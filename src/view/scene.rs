//! A scene is all that a screen shows, as plain data. The default and `--classic` layouts both draw it.

use std::time::Duration;

use chrono::NaiveDateTime;
use curses_2048::rules::{Position, Score};

use super::Command;
use super::board::LastMove;
use super::review::tutor::Objection;
use super::review::wording::Hint;

/// All that the game screen shows. The coursework's layout shows only what the C program does.
pub struct Scene {
    pub position: Position,
    pub highest: Score,
    /// The points of the last move.
    pub gain: Score,
    /// Why the game can't set a high score, if it can't.
    pub why_unranked: Option<&'static str>,
    pub commands: Vec<Command>,
    pub clock: NaiveDateTime,
    pub rules: String,

    pub last_move: Option<LastMove>,
    pub activity: Activity,
    pub message: Message,
    pub ending: Option<Ending>,
}

/// What the game is doing by itself.
pub enum Activity {
    Countdown { left: Duration, of: Duration },
    Other(String),
}

pub enum Message {
    Words(String),
    Hint(Box<Hint>),
    Objection(Box<Objection>),
}

pub struct Ending {
    pub is_win: bool,
    pub standing: Standing,
    pub choices: Vec<Command>,
}

/// How a finished game's score compares with the others.
pub enum Standing {
    /// No game of its size and spawn rule has scored more.
    Record,
    /// The game is not the best. This holds its place on the leaderboard, if any, and the highest score.
    Behind(Option<usize>, Score),
    /// The game is not ranked, for this reason.
    Unranked(&'static str),
}

pub struct MenuItem {
    pub label: &'static str,
    pub is_enabled: bool,
}

pub struct MenuScene {
    pub banner: Vec<String>,
    pub items: Vec<MenuItem>,
    pub choice: usize,
    pub keys: Vec<Command>,
}
