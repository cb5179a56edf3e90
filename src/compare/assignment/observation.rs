//! What a launch of the program showed. These are plain facts, with no verdict in them.

use std::time::Duration;

use curses_2048::rules::Direction;

use super::message::Message;
use super::words::Says;
use crate::compare::MoveKeys;
use crate::compare::cells::Cells;
use crate::compare::emulator::Screenshot;
use crate::compare::stop::Stop;

/// What discovery found out about the program, and the judge must allow for.
pub struct Profile {
    pub keys: MoveKeys,
    /// The key for the menu, if the user named one.
    pub menu_key: Option<String>,
    pub shows_score: bool,
    /// The program waits for keys in a busy loop, so its timer may count processor time.
    pub is_busy: bool,
    /// The program's automatic move comes within about a second, so such moves come between ours.
    pub has_short_timer: bool,
}

/// One launch, from its start to its end.
pub struct Observation {
    pub aim: Aim,
    pub steps: Vec<Step>,
}

/// What a launch was made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    MovesAndLoss,
    Win,
    AutoMove,
    Menu,
}

/// One thing that we did, and all that followed it.
#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    pub before: Before,
    /// Each different frame, in the order in which they first came.
    pub frames: Vec<Shown>,
    /// The frame that we expected, if it came. Otherwise, the frame that was shown longest.
    pub result: Frame,
    /// Whether we watched until the screen stopped changing (or a timeout), and did not stop early.
    pub is_settled: bool,
    /// For a wait: the time from the last key to the move, or how long we watched if none came.
    pub waited: Duration,
    pub end_screen: EndScreen,
    /// Why the launch ended here. None if it went on, or if we had no more use for it.
    pub stop: Option<Stop>,
    pub screen: Screenshot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    NewGame,
    Move(Direction),
    /// No key is typed, so that the automatic move comes.
    Wait,
    /// From the game to the menu.
    Leave,
    Resume,
    /// Resume, in a launch that has had no game.
    ResumeWithoutGame,
    Quit,
}

/// The game as we knew it before a step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Before {
    /// Always a board of tiles.
    pub cells: Cells,
    pub score: Option<i64>,
    pub certainty: Certainty,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Certainty {
    /// The board stayed on the screen long enough to be trusted.
    Settled,
    /// The board is these slid tiles and one new tile. The new tile may have been misread, since
    /// the frame may have been half drawn.
    AfterSlide(Cells),
    /// The board was not what the rules give, and we did not wait to see whether it stayed.
    #[default]
    Unconfirmed,
}

/// What one look at the screen finds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    /// None if no board can be read.
    pub cells: Option<Cells>,
    pub score: Option<i64>,
    pub new_text: NewText,
}

/// Text on the screen that the program has not shown while a game went on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NewText {
    #[default]
    None,
    Other,
    /// The text speaks of a win, a loss or the game's end.
    Ending,
}

#[derive(Clone, Copy, Debug)]
pub struct Shown {
    pub frame: Frame,
    /// The total time for which the frame was on the screen.
    pub time: Duration,
}

/// Where the program went when it left the game, or should have left it.
#[derive(Clone, Debug, Default)]
pub struct EndScreen {
    pub message: Message,
    pub is_menu: bool,
    pub has_board: bool,
    /// The program seemed to announce a win or a loss, but then played the next move.
    pub goes_on: bool,
}

impl Step {
    /// A step of which nothing has been seen yet.
    pub fn new(action: Action, before: Before) -> Step {
        Step {
            action,
            before,
            frames: Vec::new(),
            result: Frame::default(),
            is_settled: false,
            waited: Duration::ZERO,
            end_screen: EndScreen::default(),
            stop: None,
            screen: Screenshot::default(),
        }
    }

    /// Whether a busy machine spoilt this step, so that it is no evidence.
    pub fn is_dropped(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_from_load)
    }

    /// Every board that was shown, however briefly.
    pub fn boards(&self) -> impl Iterator<Item = Cells> {
        self.frames.iter().filter_map(|shown| shown.frame.cells)
    }

    pub fn announced_ending(&self) -> Option<Says> {
        self.end_screen.message.meaning()
    }
}

impl Before {
    pub fn is_sure(&self) -> bool {
        self.certainty != Certainty::Unconfirmed
    }
}
