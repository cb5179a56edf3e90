//! Says why a check was not reached.

use super::Tally;
use super::menu::NO_SECOND_GAME;
use crate::compare::assignment::effect::is_new_game;
use crate::compare::assignment::observation::{Action, Aim, Observation, Profile, Step};
use crate::compare::assignment::rules::free_cells;
use crate::compare::keys::name_of;
use crate::compare::stop::Stop;
use crate::compare::{Check, Part, Report, Verdict};

const TOO_BUSY: &str =
    "This machine was too busy to follow the program. Try again when it is idle.";

pub fn explain(
    report: &mut Report,
    observations: &[Observation],
    tally: &Tally,
    profile: &Profile,
) {
    let is_interrupted = stops(observations.iter()).any(|stop| matches!(stop, Stop::Interrupted));
    for &check in Part::Assignment.checks() {
        let gap = match report.verdict(check) {
            Verdict::Fails => continue,
            // What was not tried yet might have failed.
            _ if is_interrupted => "The run was interrupted.".into(),
            Verdict::Holds if check == Check::AutoMove && !tally.has_tried_cells_against_points => {
                let what =
                    "A move came, but on no board where most cells and most points disagree.";
                format!("{what} {}", cause(check, observations, tally))
            }
            Verdict::Holds if check == Check::NewGame && !has_second_game(observations) => {
                NO_SECOND_GAME.into()
            }
            Verdict::Holds if tally.passes(check) < cases_needed(check) => {
                let what = format!("Only {} cases were seen.", tally.passes(check));
                format!("{what} {}", cause(check, observations, tally))
            }
            Verdict::Holds => continue,
            Verdict::NotReached => reason(check, observations, tally, profile),
        };
        report.findings(check).gap.get_or_insert(gap);
    }
}

/// Whether New Game replaced a game in which moves had been made.
fn has_second_game(observations: &[Observation]) -> bool {
    observations.iter().flat_map(|launch| &launch.steps).any(|step| {
        let had_moves = free_cells(&step.before.cells) < 14 || step.before.score > Some(0);
        step.action == Action::NewGame && had_moves && is_new_game(&step.result)
    })
}

/// With fewer cases than this, even a common bug could have been missed.
pub fn cases_needed(check: Check) -> usize {
    match check {
        Check::Moves | Check::NewTiles => 100,
        Check::Score => 30,
        Check::Blocked => 4,
        _ => 1,
    }
}

fn stops<'a>(
    observations: impl Iterator<Item = &'a Observation>,
) -> impl Iterator<Item = &'a Stop> {
    observations.filter_map(|observation| observation.steps.last()?.stop.as_ref())
}

fn reason(check: Check, observations: &[Observation], tally: &Tally, profile: &Profile) -> String {
    if check == Check::Score && !profile.shows_score {
        return "No number on the screen is labelled as the score.".into();
    }
    if let Some(reason) = tally.usual_unclear(check) {
        return if was_busy(check, observations) { format!("{reason} {TOO_BUSY}") } else { reason };
    }
    if let Some(reason) = no_way_to_menu(observations, profile).filter(|_| check == Check::Menu) {
        return reason;
    }
    let what = if check == Check::Win {
        let steps = launches_for(check, observations).flat_map(|launch| &launch.steps);
        let largest = steps.flat_map(|step| step.before.cells).max().unwrap_or(0);
        format!("No game reached 2048. The largest tile was {largest}.")
    } else if check == Check::Loss {
        "No game reached a locked board.".into()
    } else {
        "No game could be followed far enough.".into()
    };
    format!("{what} {}", cause(check, observations, tally))
}

/// None if a key led to the menu, or if the keys could not all be tried.
fn no_way_to_menu(observations: &[Observation], profile: &Profile) -> Option<String> {
    let steps = observations.iter().flat_map(|launch| &launch.steps);
    let tries = Vec::from_iter(steps.filter(|step| step.action == Action::Leave));
    let has_exited = |step: &&Step| step.stop.as_ref().is_some_and(Stop::is_ordinary_exit);
    let is_wrong_key = |step: &&Step| has_exited(step) || matches!(step.stop, Some(Stop::NoMenu));
    if tries.is_empty() || !tries.iter().all(is_wrong_key) {
        return None;
    }
    Some(match &profile.menu_key {
        Some(key) if tries.iter().any(has_exited) => {
            format!("The key {} ended the program, and did not lead to a menu.", name_of(key))
        }
        Some(key) => format!("The key {} led to no menu with New Game in it.", name_of(key)),
        None => {
            "No usual key led from a game to a menu. Name the right one with --menu-key.".into()
        }
    })
}

/// The launches that were made for the sake of a check.
fn launches_for(check: Check, observations: &[Observation]) -> impl Iterator<Item = &Observation> {
    let aim = match check {
        Check::Menu => Aim::Menu,
        Check::AutoMove => Aim::AutoMove,
        Check::Win => Aim::Win,
        _ => Aim::MovesAndLoss,
    };
    observations.iter().filter(move |observation| observation.aim == aim)
}

fn was_busy(check: Check, observations: &[Observation]) -> bool {
    launches_for(check, observations).flat_map(|launch| &launch.steps).any(Step::is_dropped)
}

/// What kept the launches for a check from seeing more.
fn cause(check: Check, observations: &[Observation], tally: &Tally) -> String {
    let has_failed = |check| tally.has_failed(check);
    if was_busy(check, observations) {
        TOO_BUSY.into()
    } else if tally.has_died {
        "The program's crash, hang or exit cut the games short.".into()
    } else if tally.unreadable_games() > 0 {
        "The board could not be read for long enough.".into()
    } else if [Check::Moves, Check::NewTiles, Check::Loss].into_iter().any(has_failed) {
        "The program's other faults cut the games short.".into()
    } else {
        let is_news = |stop: &&Stop| !stop.is_ordinary_exit() && !matches!(stop, Stop::OutOfTime);
        // The first in alphabetical order, since the launches finish in any order.
        let stop =
            stops(launches_for(check, observations)).filter(is_news).map(Stop::describe).min();
        stop.unwrap_or("A longer --time-limit allows more play.".into())
    }
}
