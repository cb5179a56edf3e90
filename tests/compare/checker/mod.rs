//! Plays a program on a pseudo-terminal, and holds what it shows to the port's rules and screens.

mod idle;
pub mod judge;
mod looks;
mod program;
mod report;
mod run;
mod scenes;
pub mod screen;
mod tiles;

pub use program::{Program, Stop};
pub use report::{Check, Report};

use std::sync::Mutex;
use std::thread;

use run::Run;

/// Each of these keeps a processor busy.
const PLAYING_AT_ONCE: usize = 4;
/// Each of these mostly sleeps.
const WAITING_AT_ONCE: usize = 64;
const ATTEMPTS: usize = 3;

/// One launch or more of the program, from a folder of its own.
struct Scene {
    /// The checks that are not complete unless this scene runs to its end.
    serves: &'static [Check],
    play: Box<Play>,
}

type Play = dyn Fn(&Program, &mut Report) -> Result<(), Stop> + Send;

impl Scene {
    fn new(
        serves: &'static [Check],
        play: impl Fn(&Program, &mut Report) -> Result<(), Stop> + Send + 'static,
    ) -> Scene {
        Scene { serves, play: Box::new(play) }
    }
}

/// Fails if the program can't so much as show its menu, start a game and take a move.
pub fn try_out(program: &Program) -> Result<(), Stop> {
    let mut unused = Report::default();
    let mut run = Run::start(program, None, &mut unused)?;
    for keys in ["\r", "a\r", "s\r"] {
        run.terminal.type_keys(keys)?;
    }
    Ok(())
}

/// Every check that needs no waiting.
pub fn check_rules_and_looks(program: &Program, games: u64) -> Report {
    let mut all = scenes::all(games);
    all.extend(looks::scenes());
    play_scenes(program, all, PLAYING_AT_ONCE)
}

/// The automatic move, and the wait before it.
pub fn check_idle_play(program: &Program) -> Report {
    play_scenes(program, idle::scenes(), WAITING_AT_ONCE)
}

fn play_scenes(program: &Program, scenes: Vec<Scene>, threads: usize) -> Report {
    let waiting = Mutex::new(scenes.into_iter().enumerate());
    let next_scene = || waiting.lock().unwrap().next();
    let reports = Mutex::new(Vec::new());
    let hung_checks = Mutex::new(Vec::new());
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some((place, scene)) = next_scene() {
                    // Each hang costs seconds, so one is enough for each kind of scene.
                    if hung_checks.lock().unwrap().contains(&scene.serves) {
                        continue;
                    }
                    let (report, result) = play_scene(program, &scene);
                    if matches!(result, Err(Stop::Hung(_))) {
                        hung_checks.lock().unwrap().push(scene.serves);
                    }
                    reports.lock().unwrap().push((place, report));
                }
            });
        }
    });
    // The simplest scenes come first, and so do their examples.
    let mut reports = reports.into_inner().unwrap();
    reports.sort_by_key(|(place, _)| *place);
    let mut whole = Report::default();
    for (_, report) in reports {
        whole.absorb(report);
    }
    whole
}

fn play_scene(program: &Program, scene: &Scene) -> (Report, Result<(), Stop>) {
    let mut attempts = 0;
    loop {
        let mut report = Report::default();
        let result = (scene.play)(program, &mut report);
        attempts += 1;
        if result == Err(Stop::Busy) && attempts < ATTEMPTS {
            continue;
        }
        if let Err(stop) = &result {
            for &check in scene.serves {
                report.not_reached(check, stop);
            }
        }
        return (report, result);
    }
}
