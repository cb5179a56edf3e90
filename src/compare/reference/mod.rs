//! Compares a program that looks like the reference, the original C game, with all that the reference does. C
//! save files set up each position, and our own rules and `--classic` screens say what should follow.

mod driver;
mod folder;
mod idle;
mod judge;
mod looks;
mod run;
mod scenes;
mod screen;
mod tiles;

use std::sync::Mutex;
use std::thread;

use super::stop::{Stop, retry_if_busy};
use super::{Check, Program, Report, Suite};
use driver::Executable;
use run::Run;

/// Left loses, whichever tile appears.
const NEARLY_LOST: &str = "0 8 16 32 / 64 128 256 512 / 8 16 32 64 / 128 256 512 1024";
/// How many scenes that type keys run at once. Each keeps a processor busy.
const PLAYING_AT_ONCE: usize = 4;
/// How many scenes that wait for the automatic move run at once. They mostly sleep.
const WAITING_AT_ONCE: usize = 64;
/// A scene that a busy machine has spoilt is played again, up to this many times in all.
const ATTEMPTS: usize = 5;

/// A scene is one scripted test: it starts the program in a fresh folder, types keys and checks the screens.
struct Scene {
    /// The checks that are not complete unless this scene runs to its end.
    serves: &'static [Check],
    play: Box<Play>,
}

type Play = dyn Fn(&Executable, &mut Report) -> Result<(), Stop> + Send;

impl Scene {
    fn new(
        serves: &'static [Check],
        play: impl Fn(&Executable, &mut Report) -> Result<(), Stop> + Send + 'static,
    ) -> Scene {
        Scene { serves, play: Box::new(play) }
    }
}

/// None if the program's screens are not the reference's.
pub fn check(program: &Program, games: u64, progress: &dyn Fn(&str)) -> Option<Report> {
    match compare(program, games, progress) {
        Ok(report) => Some(report),
        Err(stop) if stop.is_external() => Some(Report::stopped(Suite::Reference, &stop)),
        Err(_) => None,
    }
}

fn compare(program: &Program, games: u64, progress: &dyn Fn(&str)) -> Result<Report, Stop> {
    let copy = program.copy_folder()?;
    let program =
        &Executable { path: copy.path().join(&program.path), arguments: program.arguments.clone() };
    if !retry_if_busy(a_few_retries(), || has_the_screens(program))? {
        return Err(Stop::WrongScreen("has other screens"));
    }
    progress("It has the reference's screens. Comparing it with the reference...");
    let mut all = scenes::all(games);
    all.extend(looks::scenes());
    let mut report = play_scenes(program, all, PLAYING_AT_ONCE);
    report.merge(play_scenes(program, idle::scenes(), WAITING_AT_ONCE));
    Ok(report)
}

/// Whether Enter leads to a board with its panel in the reference's place.
fn has_the_screens(program: &Executable) -> Result<bool, Stop> {
    let mut unused = Report::default();
    let mut run = Run::start(program, None, &mut unused)?;
    run.type_keys("\r")?;
    Ok(screen::has_panel(&run.terminal) && screen::read_game(&run.terminal).is_some())
}

fn play_scenes(program: &Executable, scenes: Vec<Scene>, threads: usize) -> Report {
    let waiting = Mutex::new(scenes.into_iter().enumerate());
    let next_scene = || waiting.lock().unwrap().next();
    let reports = Mutex::new(Vec::new());
    let hung_checks = Mutex::new(Vec::new());
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some((place, scene)) = next_scene() {
                    // A hang takes seconds to detect, so after one, skip other tests of the same checks.
                    if hung_checks.lock().unwrap().contains(&scene.serves) {
                        continue;
                    }
                    let (report, result) = play_scene(program, &scene);
                    if matches!(result, Err(Stop::Hung { .. } | Stop::Interrupted)) {
                        hung_checks.lock().unwrap().push(scene.serves);
                    }
                    reports.lock().unwrap().push((place, report));
                }
            });
        }
    });
    // A check reports only its first failure. Restore the scenes' order, so that it is the simplest one.
    let mut reports = reports.into_inner().unwrap();
    reports.sort_by_key(|(place, _)| *place);
    let mut whole = Report::default();
    for (_, report) in reports {
        whole.merge(report);
    }
    whole
}

fn play_scene(program: &Executable, scene: &Scene) -> (Report, Result<(), Stop>) {
    let mut report = Report::default();
    let result = retry_if_busy(a_few_retries(), || {
        report = Report::default();
        (scene.play)(program, &mut report)
    });
    if let Err(stop) = &result {
        for &check in scene.serves {
            report.not_reached(check, stop);
        }
    }
    (report, result)
}

/// A `may_retry` function for `retry_if_busy` that allows `ATTEMPTS` tries in all.
fn a_few_retries() -> impl FnMut() -> bool {
    let mut retries = 1..ATTEMPTS;
    move || retries.next().is_some()
}
