//! Turns observations into verdicts. Nothing here touches the program, a clock or another thread.
//!
//! 1. Every move is checked against the rules.
//! 2. Every step is then checked for the other tasks. This comes second, so that a fault of the
//!    moves is not blamed again on the automatic move or on an ending.
//! 3. The findings of each check are weighed in the `tally`.
//!
//! The launches finish in any order, so no verdict or text may depend on the order of observations.

mod endings;
mod gaps;
mod idle;
mod menu;
mod moves;
mod picture;
mod stops;
mod tally;
#[cfg(test)]
mod tests;

pub use tally::{LONGEST_WAIT, Tally};

use super::effect::is_refusal;
use super::message::UsualText;
use super::observation::{Action, Observation, Profile, Step};
use crate::compare::{Check, Report, Suite};

/// What one step says about one check.
enum Finding {
    Pass(Check),
    Fault(Check, Confidence, String),
    /// The step neither passes nor fails. The string says why, in case the check has no other result.
    Unclear(Check, String),
}

/// How far a fault can be believed, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Confidence {
    /// A board was read before the screen had settled, so it may have been misread.
    Unconfirmed,
    /// A fault of another check could explain it, however often it happens.
    Masked,
    /// The screen could not be read. That may be our fault, however often it happens.
    Unreadable,
    /// Only bad luck with timing could explain it. Seen twice, it fails the check.
    Likely,
    /// No timing could explain it. Seen once, it fails the check.
    Certain,
}

pub fn judge(mut observations: Vec<Observation>, usual: &UsualText, profile: &Profile) -> Report {
    let early_losses = endings::early_losses(&observations, usual);
    // Text that looked like a win or loss message is not one if any launch also showed it during play.
    for step in observations.iter_mut().flat_map(|observation| &mut observation.steps) {
        step.end_screen.message.remove_usual(usual);
    }
    let observations = &observations;

    let mut tally = Tally::default();
    let attempts = || observations.iter().flat_map(|observation| attempts_of(&observation.steps));
    for attempt in attempts() {
        judge_moves(attempt, profile, &mut tally);
    }
    // These findings are added only at the end, so that none of them can affect another.
    let mut findings = endings::compare_messages(observations);
    findings.extend(attempts().filter_map(|attempt| judge_other_tasks(attempt, profile, &tally)));
    for (step, finding) in findings {
        tally.add(step, [finding]);
    }
    for (step, finding) in early_losses {
        tally.add(&step, [finding]);
    }

    let mut report = Report::default();
    for &check in Suite::Assignment.checks() {
        let remark = match check {
            Check::Moves => moves::remark(&tally),
            Check::AutoMove => idle::remark(&tally, profile),
            _ => None,
        };
        *report.findings(check) = tally.findings(check, remark);
    }
    gaps::explain(&mut report, observations, &tally, profile);
    report
}

/// Splits steps into attempts. An attempt is any legal moves that the program ignored, plus the next step.
fn attempts_of(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    steps.split_inclusive(|step| !is_refusal(step))
}

impl Tally {
    /// Judges an attempt during play, so that the plans know what to try next. The report doesn't use this.
    pub fn add_attempt(&mut self, attempt: &[Step], profile: &Profile) {
        judge_moves(attempt, profile, self);
        if let Some((step, finding)) = judge_other_tasks(attempt, profile, self) {
            self.add(step, [finding]);
        }
    }
}

fn judge_moves(attempt: &[Step], profile: &Profile, tally: &mut Tally) {
    for (nth, step) in attempt.iter().enumerate().filter(|(_, step)| !step.is_dropped()) {
        match step.action {
            Action::Move(direction) => {
                let findings = moves::judge(step, direction, &attempt[nth + 1..], profile);
                moves::note_coverage(step, direction, &findings, tally);
                tally.add(step, findings);
            }
            Action::Wait => idle::note_timing(step, tally),
            Action::NewGame
            | Action::Leave
            | Action::Resume
            | Action::ResumeWithoutGame
            | Action::Quit => {}
        }
        let finding = step.stop.as_ref().and_then(|stop| stops::judge(step, stop));
        tally.has_died |= matches!(finding, Some(Finding::Fault(..)));
    }
}

fn judge_other_tasks<'a>(
    attempt: &'a [Step],
    profile: &Profile,
    tally: &Tally,
) -> Option<(&'a Step, Finding)> {
    let step = attempt.last().filter(|step| !step.is_dropped())?;
    if let Some(finding) = step.stop.as_ref().and_then(|stop| stops::judge(step, stop)) {
        return Some((step, finding));
    }
    let finding = match step.action {
        Action::NewGame => Some(menu::judge_new_game(step, profile)),
        Action::Move(direction) => endings::judge(step, direction, tally, profile),
        Action::Wait => Some(idle::judge(step, tally, profile)),
        Action::Resume => menu::judge_resume(step, profile),
        Action::Quit => Some(menu::judge_quit(step)),
        // Reaching the menu is only the way to Resume and Quit.
        Action::Leave => None,
        // Resume with no game may do anything but crash or hang, and those were handled above.
        Action::ResumeWithoutGame => None,
    };
    Some((step, finding?))
}
