//! A launch is one run of the student's program. It types the keys that a plan chooses, and records each
//! step. Play goes on from whatever the screen shows, so that one fault does not spoil the moves after it.

use std::mem;
use std::time::{Duration, Instant};

use curses_2048::rules::{Direction, Outcome};

use super::context::Context;
use super::effect::{Effect, effect, is_new_game, is_refusal, may_end};
use super::end_screen::watch_ending;
use super::navigation;
use super::observation::{Action, Aim, Before, Certainty, Frame, NewText, Observation, Step};
use super::rules::{
    classify, free_cells, has_gone_on, is_sound, legal_moves, outcome, slide_cells,
};
use super::watch::Watcher;
use crate::compare::Check;
use crate::compare::cells::board_of;
use crate::compare::emulator::Emulator;
use crate::compare::stop::Stop;

/// How long the right board must usually stay to be believed.
const BRIEFLY: Duration = Duration::from_millis(1);
/// Long enough for a second new tile, or a message, to follow the right board.
pub const A_WHILE: Duration = Duration::from_millis(40);
/// How long a blocked move is given to change anything.
const UNCHANGED: Duration = Duration::from_millis(300);
/// This many moves at the start of a launch are watched for `A_WHILE`, and not just `BRIEFLY`.
const CAREFUL_MOVES: usize = 8;
const LONGEST_KEY_DELAY: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    GoesOn,
    /// The game has ended, or can't be followed any further.
    Over,
}

/// When this is dropped, its steps go to the context as one observation.
pub struct Launch<'a> {
    pub context: &'a Context<'a>,
    pub watcher: Watcher<'a>,
    /// The game as it was last seen.
    pub game: Before,
    aim: Aim,
    steps: Vec<Step>,
    /// How many of `steps` have been added to the tally that all launches share.
    steps_shared: usize,
    careful_moves: usize,
    /// The pause before each move key. It grows if the program drops keys that come too quickly.
    key_delay: Duration,
    last_step_at: Instant,
}

impl<'a> Launch<'a> {
    /// Launches the program, and starts a game in it.
    pub fn start(context: &'a Context, aim: Aim) -> Result<Launch<'a>, Stop> {
        let mut launch = Launch::open(context, aim)?;
        let start_keys = context.options.start_keys.as_deref();
        let grid = &context.interface.grid;
        launch.new_game(|terminal| navigation::first_game(terminal, start_keys, Some(grid)))?;
        Ok(launch)
    }

    /// Launches the program, and types nothing.
    pub fn open(context: &'a Context, aim: Aim) -> Result<Launch<'a>, Stop> {
        let terminal =
            Emulator::in_copy(context.program, context.interface.size).inspect_err(|stop| {
                let step = Step::new(Action::NewGame, Before::default());
                context.keep(Observation {
                    aim,
                    steps: vec![Step { stop: Some(stop.clone()), ..step }],
                });
            })?;
        Ok(Launch {
            context,
            watcher: Watcher::new(context, terminal),
            game: Before::default(),
            aim,
            steps: Vec::new(),
            steps_shared: 0,
            careful_moves: CAREFUL_MOVES,
            key_delay: Duration::ZERO,
            last_step_at: Instant::now(),
        })
    }

    /// Runs `act` and records it as a step. All actions go through here, so every crash or exit has a step.
    pub fn record(
        &mut self,
        action: Action,
        act: impl FnOnce(&mut Launch, &mut Step) -> Result<(), Stop>,
    ) -> Result<Step, Stop> {
        let mut step = Step::new(action, self.game);
        let result = self.check_time().and_then(|()| act(self, &mut step));
        if result.is_err() {
            // A program that exits may have announced an ending on its way out.
            self.watcher.look_around(&mut step);
        }
        if step.screen.text.is_empty() || result.as_ref().is_err_and(Stop::is_crash_or_hang) {
            step.screen = self.watcher.terminal.screenshot();
        }
        step.stop = result.clone().err();
        self.note_time(&step);
        self.steps.push(step.clone());
        // An ignored legal move can only be judged with the keys tried after it, so it is shared later.
        if !is_refusal(&step) {
            self.share_steps();
        }
        result.map(|()| step)
    }

    fn check_time(&self) -> Result<(), Stop> {
        let has_overtime = self.aim == Aim::Win && self.context.allows_overtime(&self.game.cells);
        match self.context.clock.stop() {
            Some(stop) if !has_overtime => Err(stop),
            _ => Ok(()),
        }
    }

    /// Gives the plan back the time that a busy machine has cost this step.
    fn note_time(&mut self, step: &Step) {
        let time = mem::replace(&mut self.last_step_at, Instant::now()).elapsed();
        // These steps take equally long on an idle machine. The others wait for a timer or a message.
        let is_routine = match step.action {
            Action::Move(direction) => matches!(
                effect(step, direction),
                Effect::Sound(got) if got != step.before.cells && outcome(&got) == Outcome::Playing
            ),
            Action::NewGame | Action::Leave => !self.steps.is_empty(),
            Action::Wait | Action::Resume | Action::ResumeWithoutGame | Action::Quit => false,
        };
        if step.is_dropped() {
            self.context.clock.delay.set(self.context.clock.delay.get() + time);
        } else if is_routine && step.stop.is_none() && !step.is_settled {
            self.context.note_time(step.action, time.saturating_sub(self.key_delay));
        }
    }

    fn share_steps(&mut self) {
        self.context
            .seen()
            .add_attempt(&self.steps[self.steps_shared..], &self.context.interface.profile);
        self.steps_shared = self.steps.len();
    }

    /// Takes the frame's board and score as the current game. False if the frame has no valid board.
    pub fn adopt(&mut self, frame: &Frame, certainty: Certainty) -> bool {
        let cells = frame.cells.filter(|cells| board_of(cells).is_some());
        if let Some(cells) = cells {
            self.game = Before { cells, score: frame.score, certainty };
        }
        cells.is_some()
    }

    /// `enter` types whatever leads from the present screen to a new game.
    pub fn new_game(
        &mut self,
        enter: impl FnOnce(&mut Emulator) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let takes_any_board = self.context.seen().has_failed(Check::NewGame)
            || self.context.interface.profile.has_short_timer;
        self.record(Action::NewGame, |launch, step| {
            enter(&mut launch.watcher.terminal)?;
            launch.watcher.watch(step, |frame| {
                (is_new_game(frame) || (takes_any_board && frame.cells.is_some()))
                    .then_some(A_WHILE)
            })?;
            let is_sure = step.is_settled || is_new_game(&step.result);
            let certainty = if is_sure { Certainty::Settled } else { Certainty::Unconfirmed };
            if !launch.adopt(&step.result, certainty) {
                return Err(Stop::WrongScreen("showed no board after New Game"));
            }
            Ok(())
        })?;
        Ok(())
    }

    /// Plays a move, legal or not. If the program ignores a legal move, the other legal moves are tried.
    pub fn play(&mut self, first: Direction) -> Result<Progress, Stop> {
        match self.try_moves(first) {
            Err(Stop::Busy) => Ok(self.read_afresh()),
            result => result,
        }
    }

    /// Reads the board again, and continues from it if it is still the same game. No step is recorded, since
    /// we don't know what led to that board.
    pub fn read_afresh(&mut self) -> Progress {
        let mut look = Step::new(Action::Wait, self.game);
        let time = self.time_to_keep_still();
        loop {
            match self.watcher.watch(&mut look, |frame| frame.cells.map(|_| time)) {
                Ok(()) => break,
                Err(Stop::Busy) if self.check_time().is_ok() => {}
                Err(_) => return Progress::Over,
            }
        }
        let before = self.game.cells;
        let is_same_game =
            look.result.cells.is_some_and(|got| got == before || has_gone_on(&before, &got));
        let certainty = if look.is_settled { Certainty::Unconfirmed } else { Certainty::Settled };
        if is_same_game { self.go_on_with(&look.result, certainty) } else { Progress::Over }
    }

    /// How long a board must stay, to show that nothing more is coming.
    pub fn time_to_keep_still(&self) -> Duration {
        if self.context.interface.profile.has_short_timer { A_WHILE } else { UNCHANGED }
    }

    fn try_moves(&mut self, first: Direction) -> Result<Progress, Stop> {
        let mut directions = vec![first];
        let legal = legal_moves(&self.game.cells).into_iter().map(|slid| slid.direction);
        directions.extend(legal.filter(|&direction| direction != first));
        for direction in directions {
            let mut step = self.press(direction)?;
            if is_refusal(&step) && !self.context.seen().has_enough_faults(Check::Moves) {
                step = self.press(direction)?;
                if !is_refusal(&step) {
                    self.key_delay = (2 * self.key_delay).clamp(A_WHILE / 2, LONGEST_KEY_DELAY);
                }
            }
            if !is_refusal(&step) {
                return Ok(self.go_on_from(&step, direction));
            }
        }
        self.share_steps();
        Ok(Progress::Over)
    }

    fn press(&mut self, direction: Direction) -> Result<Step, Stop> {
        self.record(Action::Move(direction), |launch, step| {
            launch.watcher.terminal.pause(launch.key_delay)?;
            launch.watcher.note_game_screen();
            launch.watcher.press_move(direction)?;
            launch.watch_move(step, direction)?;
            match step.result.cells {
                Some(got) if got == step.before.cells => {}
                Some(got) if has_gone_on(&step.before.cells, &got) => {
                    launch.watcher.note_game_went_on()
                }
                _ => launch.watcher.note_game_left(),
            }
            match effect(step, direction) {
                Effect::Sound(got) | Effect::Wrong(got) if outcome(&got) == Outcome::Playing => {
                    Ok(())
                }
                Effect::Refused => Ok(()),
                _ => watch_ending(&mut launch.watcher, step, direction),
            }
        })
    }

    /// Waits for the right board. A wrong one ends the wait early only if that fault has often been seen.
    fn watch_move(&mut self, step: &mut Step, direction: Direction) -> Result<(), Stop> {
        let (Before { cells: before, score, .. }, context) = (self.game, self.context);
        let has_short_timer = context.interface.profile.has_short_timer;
        let slid = slide_cells(&before, direction);
        let right_score = score.map(|score| score.saturating_add(slid.map_or(0, |slid| slid.gain)));
        let ignores_score = !self.game.is_sure()
            || score.is_none()
            || context.seen().has_enough_faults(Check::Score);
        let is_careful = self.careful_moves > 0 || !self.game.is_sure();
        let time_if_sound = match slid {
            None => self.time_to_keep_still(),
            Some(slid) if is_careful || free_cells(&slid.cells) == 1 => A_WHILE,
            Some(_) => BRIEFLY,
        };
        self.careful_moves = self.careful_moves.saturating_sub(1);
        let may_end = may_end(&before, direction);

        self.watcher.watch(step, |frame| match frame.cells {
            _ if frame.new_text == NewText::Ending => Some(UNCHANGED),
            Some(got) if is_sound(&before, direction, &got) => {
                (ignores_score || frame.score == right_score).then_some(time_if_sound)
            }
            Some(got) if has_short_timer && got != before => Some(A_WHILE),
            Some(got) => {
                let (check, _) = classify(&before, direction, &got);
                let time = if got == before { UNCHANGED } else { A_WHILE };
                context.seen().has_enough_faults(check).then_some(time)
            }
            None => may_end.then_some(UNCHANGED),
        })
    }

    fn go_on_from(&mut self, step: &Step, direction: Direction) -> Progress {
        let certainty = match (effect(step, direction), slide_cells(&step.before.cells, direction))
        {
            (Effect::LeftGame, _) => return Progress::Over,
            _ if step.end_screen.goes_on => return self.read_afresh(),
            (Effect::Sound(_), Some(slid)) => Certainty::AfterSlide(slid.cells),
            (Effect::Sound(_), None) => Certainty::Settled,
            _ => {
                self.careful_moves = self.careful_moves.max(1);
                if step.is_settled { Certainty::Settled } else { Certainty::Unconfirmed }
            }
        };
        self.go_on_with(&step.result, certainty)
    }

    fn go_on_with(&mut self, frame: &Frame, certainty: Certainty) -> Progress {
        if self.adopt(frame, certainty) && outcome(&self.game.cells) == Outcome::Playing {
            Progress::GoesOn
        } else {
            Progress::Over
        }
    }
}

impl Drop for Launch<'_> {
    fn drop(&mut self) {
        self.context.keep(Observation { aim: self.aim, steps: mem::take(&mut self.steps) });
    }
}
