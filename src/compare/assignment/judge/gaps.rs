//! Says why a check was not reached.

use super::Tally;
use crate::compare::assignment::observation::{Aim, Observation, Profile};
use crate::compare::stop::Stop;
use crate::compare::{Check, Part, Report, Verdict};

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
            Verdict::Holds if check == Check::AutoMove && !tally.has_tempted_greed => {
                "A move came, but on no board where most cells and most points disagree.".into()
            }
            Verdict::Holds => continue,
            Verdict::NotReached => reason(check, observations, tally, profile),
        };
        report.findings(check).gap.get_or_insert(gap);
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
    if let Some(reason) = tally.last_unclear(check) {
        return reason;
    }
    let aim = match check {
        Check::Menu => Aim::Menu,
        Check::AutoMove => Aim::AutoMove,
        Check::Win => Aim::Win,
        _ => Aim::MovesAndLoss,
    };
    let launches = || observations.iter().filter(move |observation| observation.aim == aim);
    let what = if check == Check::Win {
        let boards = launches().flat_map(|launch| &launch.steps).map(|step| step.before.cells);
        format!(
            "No game reached 2048. The largest tile was {}.",
            boards.flatten().max().unwrap_or(0)
        )
    } else if check == Check::Loss {
        "No game reached a locked board.".into()
    } else {
        "No game could be followed far enough.".into()
    };
    let has_failed = |check| tally.has_failed(check);
    let why = if tally.has_died {
        "The program's crash, hang or exit cut the games short.".into()
    } else if tally.unreadable_games() > 0 {
        "The board could not be read for long enough.".into()
    } else if [Check::Moves, Check::NewTiles, Check::Loss].into_iter().any(has_failed) {
        "The program's other faults cut the games short.".into()
    } else {
        match stops(launches()).filter(|stop| !stop.is_ordinary_exit()).last() {
            Some(Stop::OutOfTime) | None => "A longer --time-limit allows more play.".into(),
            Some(stop) => stop.describe(),
        }
    };
    format!("{what} {why}")
}
