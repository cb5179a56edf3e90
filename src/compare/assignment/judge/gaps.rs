//! Says why a check was not reached.

use super::Tally;
use super::idle::is_starved;
use crate::compare::assignment::effect::is_new_game;
use crate::compare::assignment::observation::{Action, Aim, Observation, Profile, Step};
use crate::compare::assignment::rules::free_cells;
use crate::compare::keys::name_of;
use crate::compare::stop::Stop;
use crate::compare::{Check, Report, Suite, Verdict};

const TOO_BUSY: &str =
    "This machine was too busy to follow the program. Try again when it is idle.";

pub fn explain(
    report: &mut Report,
    observations: &[Observation],
    tally: &Tally,
    profile: &Profile,
) {
    let is_interrupted = stops(observations.iter()).any(|stop| matches!(stop, Stop::Interrupted));
    for &check in Suite::Assignment.checks() {
        if report.verdict(check) == Verdict::Fails {
            continue;
        }
        let findings = report.findings(check);
        let unclear = tally.usual_unclear(check).filter(|_| tally.passes(check) == 0);
        let is_untried = tally.passes(check) == 0 && unclear.is_none();
        if is_interrupted {
            // What was not tried yet might have failed.
            findings.gap.get_or_insert("The run was interrupted.".into());
        } else if let Some(obstacle) = obstacle(check, observations, profile).filter(|_| is_untried)
        {
            findings.gap.get_or_insert(obstacle);
        } else if findings.gap.is_some() || !is_complete(check, observations, tally) {
            findings.was_busy = was_busy(check, observations);
            findings.gap = Some(match findings.gap.take().or(unclear) {
                Some(reason) if findings.was_busy => format!("{}\n{TOO_BUSY}", reason.trim_end()),
                Some(reason) => reason,
                None => {
                    let cause = obstacle(check, observations, profile)
                        .unwrap_or_else(|| cause(check, observations, tally));
                    format!("{} {cause}", not_seen(check, observations))
                }
            });
        }
    }
}

/// Whether enough was tried for the check to hold.
fn is_complete(check: Check, observations: &[Observation], tally: &Tally) -> bool {
    let has_tried_all = match check {
        // One win is enough. Later games only test large merges, so a busy machine there doesn't matter.
        Check::Win => true,
        _ if was_busy(check, observations) => false,
        Check::AutoMove => tally.has_tried_cells_against_points,
        Check::NewGame => has_second_game(observations),
        _ => true,
    };
    has_tried_all && tally.has_least_cases(check)
}

/// Whether New Game replaced a game in which moves had been made.
fn has_second_game(observations: &[Observation]) -> bool {
    observations.iter().flat_map(|launch| &launch.steps).any(|step| {
        let had_moves = free_cells(&step.before.cells) < 14 || step.before.score > Some(0);
        step.action == Action::NewGame && had_moves && is_new_game(&step.result)
    })
}

fn stops<'a>(
    observations: impl Iterator<Item = &'a Observation>,
) -> impl Iterator<Item = &'a Stop> {
    observations.filter_map(|observation| observation.steps.last()?.stop.as_ref())
}

/// What keeps a check from being tried at all, however long the run.
fn obstacle(check: Check, observations: &[Observation], profile: &Profile) -> Option<String> {
    match check {
        Check::Score if !profile.shows_score => {
            Some("No number on the screen was recognised as the score.".into())
        }
        Check::Menu | Check::NewGame => no_way_to_menu(observations, profile),
        _ => None,
    }
}

fn not_seen(check: Check, observations: &[Observation]) -> String {
    let text = check.definition().not_reached;
    if check != Check::Win {
        return text.into();
    }
    let steps = launches_for(check, observations).flat_map(|launch| &launch.steps);
    let largest = steps.flat_map(|step| step.before.cells).max().unwrap_or(0);
    format!("{text} The largest tile was {largest}.")
}

/// Explains that no key opened the menu. None if one did, or if the keys could not all be tried.
fn no_way_to_menu(observations: &[Observation], profile: &Profile) -> Option<String> {
    let steps = observations.iter().flat_map(|launch| &launch.steps);
    let tries: Vec<_> = steps.filter(|step| step.action == Action::Leave).collect();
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
    let aims: &[Aim] = match check {
        Check::Menu | Check::NewGame => &[Aim::Menu],
        Check::AutoMove => &[Aim::AutoMove],
        Check::Win => &[Aim::Win],
        Check::Moves => &[Aim::MovesAndLoss, Aim::Win],
        _ => &[Aim::MovesAndLoss],
    };
    observations.iter().filter(|observation| aims.contains(&observation.aim))
}

/// Whether a busy machine cut this check short. A brief stall doesn't count, since that time is given back.
fn was_busy(check: Check, observations: &[Observation]) -> bool {
    let mut steps = launches_for(check, observations).flat_map(|launch| &launch.steps);
    steps.any(|step| matches!(step.stop, Some(Stop::Overloaded)) || is_starved(step))
}

/// The sentence that tells the user why too little was tested for this check.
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
        let explains = |stop: &&Stop| {
            !stop.is_ordinary_exit() && !matches!(stop, Stop::OutOfTime | Stop::NoMenu | Stop::Busy)
        };
        // The first in alphabetical order, since the launches finish in any order.
        let stop =
            stops(launches_for(check, observations)).filter(explains).map(Stop::describe).min();
        stop.unwrap_or("A longer --time-limit allows more play.".into())
    }
}
