//! The two steps of every screen's loop: [`App::show`] and [`App::wait`]. They also deal with signals,
//! a window that is too small, and the Enter that players of the C program type after each letter.
//! So no screen needs to know of those.

use std::collections::VecDeque;
use std::mem;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

use super::bindings::{Binding, MENU_KEYS, MenuAction, binding_for};
use super::input::EnterFilter;
use super::keyboard::Keyboard;
use super::{Console, Now};
use crate::mode::Mode;
use crate::session::{Event, Session, Setup};
use crate::store::{Folder, Stored, Writer};
use crate::term::{Key, TerminalEvent};
use crate::view::canvas::{Canvas, Extent};
use crate::view::capitalised;
use crate::view::{Palette, TooSmall, notices_display, too_small_display, wrapped};

/// Notices get rows of their own if that leaves the screen this many. Otherwise they are drawn over it.
const FEWEST_ROWS_BESIDE_NOTICES: i32 = 10;
const SLOWEST_KEY_REPEAT: Duration = Duration::from_millis(150);
const PASTE_IGNORED: &str = "The paste was ignored.";

/// A signal asks the program to end, or the terminal is gone. Screens pass this up with `?`.
#[derive(Debug, PartialEq, Eq)]
pub struct Leave;

#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Paste(String),
    /// No key came in the time allowed.
    Timeout,
    /// Nothing happened, but the screen may be out of date.
    Redraw,
}

pub struct App {
    pub session: Session,
    pub banner: Vec<String>,
    /// Shown on the bottom rows until the player moves on.
    pub notices: Vec<String>,
    console: Box<dyn Console>,
    events: VecDeque<TerminalEvent>,
    /// The time of the last key or timeout. The idle wait counts from it, so a redraw doesn't
    /// restart that wait.
    quiet_since: Instant,
    redraw_at: Option<Instant>,
    is_too_small: bool,
    last_key: Option<Key>,
    was_typed_ahead: bool,
    enter_filter: EnterFilter,
    keyboard: Keyboard,
}

impl App {
    /// If `folder` is None, nothing is saved, as in a replay.
    pub fn new(
        console: Box<dyn Console>,
        setup: Setup,
        mut stored: Stored,
        folder: Option<Folder>,
    ) -> App {
        let writer = folder.map(|folder| Writer::spawn(folder, console.waker()));
        App {
            banner: mem::take(&mut stored.banner),
            notices: mem::take(&mut stored.notices),
            session: Session::new(setup, stored, writer),
            quiet_since: console.instant(),
            console,
            events: VecDeque::new(),
            redraw_at: None,
            is_too_small: false,
            last_key: None,
            was_typed_ahead: false,
            enter_filter: EnterFilter::default(),
            keyboard: Keyboard::default(),
        }
    }

    /// Replaces the session with one that saves to `folder`, as when a game is started from a replay.
    pub fn move_to(&mut self, setup: Setup, mut stored: Stored, folder: Folder) {
        (self.banner, self.notices) =
            (mem::take(&mut stored.banner), mem::take(&mut stored.notices));
        self.session =
            Session::new(setup, stored, Some(Writer::spawn(folder, self.console.waker())));
    }

    /// [`Session::handle`], with today's date.
    pub fn handle(&mut self, event: Event) -> bool {
        self.session.handle(event, self.console.wall_clock().date())
    }

    pub fn now(&self) -> Now {
        // The wall clock is read first. `next_second` then errs a little late, and not early, so the
        // panel's clock has ticked by the time it is redrawn.
        let wall = self.console.wall_clock();
        Now { instant: self.console.instant(), wall }
    }

    pub fn extent(&self) -> Extent {
        self.console.extent()
    }

    /// How long it is since the last key or timeout.
    pub fn quiet_for(&self) -> Duration {
        if self.is_too_small { Duration::ZERO } else { self.console.instant() - self.quiet_since }
    }

    /// Makes the next [`App::wait`] return by this time at the latest, so that the screen is
    /// redrawn.
    pub fn redraw_at(&mut self, time: Instant) {
        self.redraw_at = Some(self.redraw_at.map_or(time, |earlier| earlier.min(time)));
    }

    /// Draws a frame with `draw`, and returns its result. None if the window is too small for it.
    pub fn show<T>(
        &mut self,
        draw: impl FnOnce(&mut Canvas, &Palette, &Session) -> Result<T, TooSmall>,
    ) -> Option<T> {
        self.notices.extend(self.session.take_notices());
        let status = self.session.save_status();
        let session = &self.session;
        let screen = self.console.extent();
        let palette = Palette::new(
            session.mode,
            session.settings().theme,
            session.settings().glyphs,
            self.console.abilities(),
        );
        let mut notices = wrapped(&self.notices.join("\n"), screen.width);
        let rows_left = screen.height - notices.len() as i32;
        let height =
            if rows_left >= FEWEST_ROWS_BESIDE_NOTICES { rows_left } else { screen.height };

        let mut canvas = Canvas::new(Extent::new(screen.width, height), palette.text);
        let drawn = draw(&mut canvas, &palette, session);
        canvas.set_height(screen.height, palette.text);
        if let Err(not_saved) = status {
            notices.push(capitalised(not_saved));
        }
        match drawn {
            Ok(_) => notices_display(&mut canvas, &palette, &notices),
            Err(too_small) => too_small_display(&mut canvas, &palette, too_small),
        }
        if self.is_too_small {
            self.quiet_since = self.console.instant();
        }
        self.is_too_small = drawn.is_err();
        // If more keys are waiting, this frame would be replaced at once, so it is not sent.
        if self.events.is_empty() {
            self.console.show(canvas, &palette);
        }
        drawn.ok()
    }

    /// Waits in `select` for a key. If none comes within `timeout` of the last key or timeout, this
    /// gives [`Input::Timeout`].
    pub fn wait(&mut self, timeout: Option<Duration>) -> Result<Input, Leave> {
        let mut redraw_at = self.redraw_at.take();
        let mut timeout_at = timeout.map(|timeout| self.quiet_since + timeout);
        if self.is_too_small {
            (redraw_at, timeout_at) = (None, None);
        }
        self.was_typed_ahead = !self.events.is_empty();
        if self.events.is_empty() {
            let deadline = [redraw_at, timeout_at].into_iter().flatten().min();
            self.events.extend(self.console.wait(deadline));
        }

        let now = self.console.instant();
        let input = match self.events.pop_front() {
            None if timeout_at.is_some_and(|time| time <= now) => Input::Timeout,
            None => return Ok(Input::Redraw),
            Some(TerminalEvent::Key(key)) => self.key_input(key, now),
            Some(TerminalEvent::Paste(_)) if self.is_too_small => Input::Redraw,
            Some(TerminalEvent::Paste(text)) => {
                self.enter_filter = EnterFilter::default();
                self.was_typed_ahead = true;
                Input::Paste(text)
            }
            Some(TerminalEvent::Suspend) => {
                // A failure shows on the screen when the game comes back.
                let _ = self.session.flush();
                self.events.extend(self.console.suspend());
                Input::Redraw
            }
            Some(TerminalEvent::Resumed) => Input::Redraw,
            Some(TerminalEvent::Leave) => return Err(Leave),
        };
        self.quiet_since = self.console.instant();
        Ok(input)
    }

    /// Waits for a key on a screen that has no timer and ignores pastes. On None, redraw and wait again.
    pub fn wait_for_key(&mut self) -> Result<Option<Key>, Leave> {
        let input = self.wait(None)?;
        if input != Input::Redraw {
            self.notices.retain(|notice| notice != PASTE_IGNORED);
        }
        match input {
            Input::Key(key) => return Ok(Some(key)),
            Input::Paste(_) => self.notices.push(PASTE_IGNORED.into()),
            Input::Timeout | Input::Redraw => {}
        }
        Ok(None)
    }

    fn key_input(&mut self, key: Key, now: Instant) -> Input {
        // A key shows that the player is back and may quit at any moment, so a delayed save is
        // written now.
        self.session.flush_soon();
        self.last_key = Some(key);
        if self.enter_filter.drops(key, now) {
            return Input::Redraw;
        }
        if !self.is_too_small {
            return Input::Key(key);
        }
        // While the window is too small to show anything, only the key that goes back works.
        if self.action(MENU_KEYS, key) == Some(MenuAction::Back) {
            Input::Key(Key::Escape)
        } else {
            Input::Redraw
        }
    }

    /// The action that `bindings` gives to `key`, if any.
    pub fn action<A: Copy>(&mut self, bindings: &[Binding<A>], key: Key) -> Option<A> {
        let layout = self.session.settings().keys;
        if self.session.mode == Mode::Classic {
            return binding_for(bindings, layout, key).map(|binding| binding.action);
        }
        let key = self.keyboard.latin_key(key, layout);
        let Some(binding) = binding_for(bindings, layout, key) else {
            self.enter_filter.after_unused_key();
            return None;
        };
        if let Key::Char(_) = key {
            self.enter_filter.after_letter(binding.kind, self.console.instant());
        }
        Some(binding.action)
    }

    /// The action for a pasted letter. Digits are ignored, as they are more likely a board than moves.
    pub fn pasted_action<A: Copy>(&mut self, bindings: &[Binding<A>], c: char) -> Option<A> {
        let layout = self.session.settings().keys;
        let key = self.keyboard.latin_key(Key::Char(c), layout);
        binding_for(bindings, layout, key)
            .filter(|_| c.is_alphabetic())
            .map(|binding| binding.action)
    }

    /// Starts `work` on the solver's thread, and returns the channel on which it sends its results. When the
    /// work ends, [`App::wait`] returns even if no key has come.
    pub fn send_to_worker<T: Send + 'static>(
        &self,
        work: impl FnOnce(Sender<T>) + Send + 'static,
    ) -> Receiver<T> {
        let (sender, receiver) = mpsc::channel();
        self.console.run_on_worker(Box::new(move || work(sender)));
        receiver
    }

    /// Runs `work` on the solver's thread, and waits for its answer. None if a key comes first; the
    /// next [`App::wait`] then gives that key.
    pub fn ask_worker<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        self.drop_habitual_enter();
        if !self.events.is_empty() {
            return None;
        }
        let answer = self.send_to_worker(move |sender| {
            // The send fails if a key came first, and the answer is no longer wanted.
            let _ = sender.send(work());
        });
        match self.wait_for_worker(&answer, None) {
            Err(TryRecvError::Disconnected) => panic!("the solver's thread gave no answer"),
            answer => answer.ok(),
        }
    }

    /// Waits for an answer from the solver's thread, until a key comes or the deadline passes.
    pub fn wait_for_worker<T>(
        &mut self,
        answer: &Receiver<T>,
        deadline: Option<Instant>,
    ) -> Result<T, TryRecvError> {
        loop {
            self.drop_habitual_enter();
            let is_late = deadline.is_some_and(|deadline| deadline <= self.console.instant());
            match answer.try_recv() {
                Err(TryRecvError::Empty) if self.events.is_empty() && !is_late => {
                    self.events.extend(self.console.wait(deadline));
                }
                result => return result,
            }
        }
    }

    /// Whether the latest key was pasted, or was typed before the screen could show what the key
    /// before it had done.
    pub fn was_typed_ahead(&self) -> bool {
        self.was_typed_ahead
    }

    /// Whether the latest key is held down. A terminal doesn't say, so this waits to see if it repeats.
    pub fn is_key_held(&mut self) -> bool {
        let deadline = self.console.instant() + SLOWEST_KEY_REPEAT;
        while self.events.is_empty() && self.console.instant() < deadline {
            self.events.extend(self.console.wait(Some(deadline)));
        }
        self.last_key.is_some_and(|key| self.events.front() == Some(&TerminalEvent::Key(key)))
    }

    fn drop_habitual_enter(&mut self) {
        let is_enter = self.events.front() == Some(&TerminalEvent::Key(Key::Enter));
        if is_enter && self.enter_filter.drops(Key::Enter, self.console.instant()) {
            self.events.pop_front();
        }
    }
}
