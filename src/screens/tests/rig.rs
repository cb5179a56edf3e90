//! A test rig that runs the screens on a fake terminal, with a clock that the test advances.

use std::panic;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use chrono::NaiveDateTime;

use crate::app::{App, Console, Job, Waker};
use crate::mode::Mode;
use crate::store::{Folder, Stored};
use crate::term::{Key, TerminalEvent};
use crate::testing::setup;
use crate::view::Palette;
use crate::view::canvas::{Canvas, Extent, Glyph, Point};
use crate::view::style::{Abilities, Charset, ColourSupport};

pub const USUAL: Extent = Extent::new(80, 24);
/// Only a failing test waits this long, by the real clock, for the program to answer.
const TIMEOUT: Duration = Duration::from_secs(600);
/// A program that asks to be woken this often at one instant will never let time pass.
const MOST_WAKES_AT_ONCE: u32 = 10_000;

pub struct World {
    instant: Instant,
    wall: NaiveDateTime,
    pub extent: Extent,
    pub abilities: Abilities,
    pub canvas: Option<Canvas>,
}

/// The fake terminal. The program uses it from its own thread, which runs only while the test waits.
struct MadeUp {
    world: Arc<Mutex<World>>,
    deadlines: Sender<Option<Instant>>,
    events: Receiver<Vec<TerminalEvent>>,
}

impl Console for MadeUp {
    fn instant(&self) -> Instant {
        self.world.lock().unwrap().instant
    }
    fn wall_clock(&self) -> NaiveDateTime {
        self.world.lock().unwrap().wall
    }
    fn extent(&self) -> Extent {
        self.world.lock().unwrap().extent
    }
    fn abilities(&self) -> Abilities {
        self.world.lock().unwrap().abilities
    }
    fn show(&mut self, canvas: Canvas, _: &Palette) {
        self.world.lock().unwrap().canvas = Some(canvas);
    }
    fn wait(&mut self, deadline: Option<Instant>) -> Vec<TerminalEvent> {
        self.deadlines.send(deadline).unwrap();
        self.events.recv().unwrap()
    }
    fn suspend(&mut self) -> Vec<TerminalEvent> {
        vec![TerminalEvent::Resumed]
    }
    fn waker(&self) -> Waker {
        Box::new(|| {})
    }
    fn run_on_worker(&self, job: Job) {
        job();
    }
}

pub struct Rig {
    pub world: Arc<Mutex<World>>,
    deadlines: Receiver<Option<Instant>>,
    events: Sender<Vec<TerminalEvent>>,
    /// None once the program has ended.
    program: Option<JoinHandle<()>>,
    deadline: Option<Instant>,
    /// How often a deadline has woken the program.
    pub wakes: u32,
}

impl Rig {
    pub fn at_menu(mode: Mode, stored: Stored, folder: Option<Folder>) -> Rig {
        let world = Arc::new(Mutex::new(World {
            instant: Instant::now(),
            wall: NaiveDateTime::default() + Duration::from_millis(300),
            extent: USUAL,
            abilities: Abilities { colours: ColourSupport::Many, charset: Charset::Blocks },
            canvas: None,
        }));
        let (deadline_sender, deadlines) = mpsc::channel();
        let (events, event_receiver) = mpsc::channel();
        let console = MadeUp {
            world: Arc::clone(&world),
            deadlines: deadline_sender.clone(),
            events: event_receiver,
        };
        let program = thread::spawn(move || {
            let mut app = App::new(Box::new(console), setup(mode), stored, folder);
            let _ = crate::screens::menu(&mut app);
            app.session.flush_and_archive().unwrap();
            // The rig joins this thread once the channel closes, so the channel must close last.
            drop(app);
            drop(deadline_sender);
        });
        let mut rig =
            Rig { world, deadlines, events, program: Some(program), deadline: None, wakes: 0 };
        rig.let_it_run();
        rig
    }

    pub fn is_running(&self) -> bool {
        self.program.is_some()
    }

    fn let_it_run(&mut self) {
        match self.deadlines.recv_timeout(TIMEOUT) {
            Ok(deadline) => self.deadline = deadline,
            Err(RecvTimeoutError::Timeout) => panic!("the program neither waited nor ended"),
            Err(RecvTimeoutError::Disconnected) => {
                self.deadline = None;
                self.program
                    .take()
                    .unwrap()
                    .join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause));
            }
        }
    }

    pub fn send(&mut self, events: Vec<TerminalEvent>) {
        if self.is_running() {
            self.events.send(events).unwrap();
            self.let_it_run();
        }
    }

    pub fn press(&mut self, key: Key) {
        self.send(vec![TerminalEvent::Key(key)]);
    }

    pub fn type_in(&mut self, keys: &str) {
        for c in keys.chars() {
            self.press(if c == '\n' { Key::Enter } else { Key::Char(c) });
        }
    }

    pub fn resize(&mut self, extent: Extent) {
        self.world.lock().unwrap().extent = extent;
        self.send(Vec::new());
    }

    /// Lets time pass, waking the program only when it asked to be.
    pub fn wait(&mut self, milliseconds: u64) {
        let end = self.world.lock().unwrap().instant + Duration::from_millis(milliseconds);
        let mut wakes_at_once = 0;
        loop {
            let wake = self.deadline.filter(|&deadline| deadline <= end);
            let mut world = self.world.lock().unwrap();
            let passed = wake.unwrap_or(end).saturating_duration_since(world.instant);
            world.instant += passed;
            world.wall += passed;
            drop(world);
            if wake.is_none() {
                return;
            }
            wakes_at_once = if passed.is_zero() { wakes_at_once + 1 } else { 0 };
            assert!(wakes_at_once < MOST_WAKES_AT_ONCE, "the program never lets time pass");
            self.wakes += 1;
            self.send(Vec::new());
        }
    }

    pub fn screen(&self) -> String {
        let world = self.world.lock().unwrap();
        let canvas = world.canvas.as_ref().unwrap();
        let mut text = String::new();
        for y in 0..canvas.extent().height {
            for spot in canvas.row(y) {
                text.push(if let Glyph::Char(c) = spot.glyph { c } else { ' ' });
            }
            text.push('\n');
        }
        text
    }

    /// The text from the cursor to the end of its row.
    pub fn at_cursor(&self) -> String {
        let Point { x, y } = self.world.lock().unwrap().canvas.as_ref().unwrap().cursor.unwrap();
        self.screen().lines().nth(y as usize).unwrap().chars().skip(x as usize).collect()
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
    }

    /// Like `assert_shows`, for a sentence that may wrap at any word.
    #[track_caller]
    pub fn assert_says(&self, sentence: &str) {
        let screen = self.screen();
        let words: Vec<&str> = screen.split_whitespace().collect();
        assert!(words.join(" ").contains(sentence), "no {sentence:?} in\n{screen}");
    }

    pub fn moves(&self) -> u64 {
        let screen = self.screen();
        let (_, rest) =
            screen.split_once("Moves: ").unwrap_or_else(|| panic!("no game in\n{screen}"));
        rest.split_whitespace().next().unwrap().parse().unwrap()
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        if !thread::panicking() {
            self.send(vec![TerminalEvent::Leave]);
        }
    }
}
