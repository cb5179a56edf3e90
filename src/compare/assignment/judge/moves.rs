//! The four checks that every move serves: moves and merges, blocked moves, new tiles and score.

use std::time::Duration;

use curses_2048::rules::Direction;

use super::picture::{ScoreChange, move_picture};
use super::{Confidence, Finding, Tally};
use crate::compare::Check;
use crate::compare::assignment::effect::{Effect, effect};
use crate::compare::assignment::observation::{Action, Certainty, Profile, Step};
use crate::compare::assignment::rules::{
    Slid, classify, clipped_tile, free_cells, has_automatic_move, is_one_move_later, is_sound,
    slide_cells, tile_sum, with_new_tile,
};
use crate::compare::cells::{Cells, added_tiles};
use crate::compare::keys::name_of;

/// A board that was shown for this long was not half drawn.
pub const LASTING: Duration = Duration::from_millis(100);

/// Judges one move key. `later` is the rest of its attempt: the keys tried next if this one was ignored.
pub fn judge(step: &Step, direction: Direction, later: &[Step], profile: &Profile) -> Vec<Finding> {
    match effect(step, direction) {
        Effect::Sound(got) => judge_sound_move(step, direction, &got, profile),
        Effect::Wrong(got) => judge_wrong_move(step, direction, &got, profile),
        Effect::Refused if is_real_refusal(direction, later) => {
            judge_wrong_move(step, direction, &step.before.cells, profile)
        }
        // `endings` and `stops` judge a game that did not go on.
        Effect::Refused | Effect::LeftGame => Vec::new(),
    }
}

/// Whether ignoring this legal move counts as a bug in the moves. It does if another key then moved the
/// tiles. If the same key was pressed again, only that second press is judged.
fn is_real_refusal(direction: Direction, later: &[Step]) -> bool {
    let Some(last @ Step { action: Action::Move(other), .. }) = later.last() else { return false };
    let has_gone_on = matches!(effect(last, *other), Effect::Sound(_) | Effect::Wrong(_));
    has_gone_on && later.iter().all(|step| step.action != Action::Move(direction))
}

fn confidence(step: &Step, profile: &Profile) -> Confidence {
    // The screen of a program with a short timer never settles.
    let was_watched = step.is_settled || profile.has_short_timer;
    if was_watched && step.before.is_sure() { Confidence::Likely } else { Confidence::Unconfirmed }
}

pub fn cause(direction: Direction, profile: &Profile) -> String {
    format!("Moving {direction} with the key {}.", name_of(profile.keys.get(direction)))
}

fn judge_sound_move(
    step: &Step,
    direction: Direction,
    got: &Cells,
    profile: &Profile,
) -> Vec<Finding> {
    let slid = slide_cells(&step.before.cells, direction);
    let gain = slid.map_or(0, |slid| slid.gain);
    let change = ScoreChange::of(step, gain).filter(|_| step.before.is_sure());
    let (mut findings, check) = match slid {
        Some(_) => {
            (vec![Finding::Pass(Check::Moves), Finding::Pass(Check::NewTiles)], Check::Score)
        }
        None => (Vec::new(), Check::Blocked),
    };
    if change.is_some_and(ScoreChange::is_wrong) {
        let picture = move_picture(&step.before.cells, slid.as_ref(), got, change);
        let text =
            format!("{} The score should rise by {gain}.\n{picture}", cause(direction, profile));
        findings.push(Finding::Fault(check, confidence(step, profile), text));
    } else if slid.is_none() || (gain > 0 && change.is_some()) {
        findings.push(Finding::Pass(check));
    }
    findings
}

fn judge_wrong_move(
    step: &Step,
    direction: Direction,
    got: &Cells,
    profile: &Profile,
) -> Vec<Finding> {
    let before = &step.before.cells;
    if let Some(finding) =
        slide_cells(before, direction).and_then(|slid| judge_clipping(step, &slid, got))
    {
        return vec![finding];
    }
    let (check, what) = classify(before, direction, got);
    if got != before && may_be_sound(step, direction, got, profile) {
        let reason = "Some boards looked wrong, but an automatic move or a half-drawn screen could \
                      explain each of them.";
        return vec![Finding::Unclear(check, reason.into())];
    }
    let picture = move_picture(before, slide_cells(before, direction).as_ref(), got, None);
    let text = format!("{} {what}\n{picture}", cause(direction, profile));
    let mut findings = vec![Finding::Fault(check, confidence(step, profile), text)];
    if check == Check::NewTiles {
        findings.push(Finding::Pass(Check::Moves));
    }
    findings
}

/// Detects a tile cut short on the screen, such as 25 for 256. That counts as unreadable, not as wrong.
pub fn judge_clipping(step: &Step, slid: &Slid, got: &Cells) -> Option<Finding> {
    let (tile, shown) = clipped_tile(&slid.cells, got)?;
    let size = step.screen.size_name();
    let picture = move_picture(&step.before.cells, Some(slid), got, None);
    let text = format!(
        "The board could not be read: in a terminal of {size}, a {tile} is cut short to {shown}.\n{picture}"
    );
    Some(Finding::Fault(Check::Moves, Confidence::Unreadable, text))
}

/// Whether a correct program could have shown this wrong-looking board, by an automatic move or a misreading.
fn may_be_sound(step: &Step, direction: Direction, got: &Cells, profile: &Profile) -> bool {
    let before = &step.before.cells;
    // Each move adds at least 2 to the sum of the tiles, so a rise of 4 or more may be two moves.
    let may_be_own_move = tile_sum(got) > tile_sum(before) + 2 || is_one_move_later(before, got);
    if profile.has_short_timer && may_be_own_move {
        return true;
    }
    let other_readings = match step.before.certainty {
        Certainty::AfterSlide(slid) => with_new_tile(&slid),
        Certainty::Settled | Certainty::Unconfirmed => Vec::new(),
    };
    step.frames.iter().any(|shown| {
        let Some(cells) = &shown.frame.cells.filter(|cells| cells != before) else { return false };
        // The right board counts for nothing if a second new tile followed it.
        let was_right = is_sound(before, direction, cells) && added_tiles(cells, got).is_none();
        let was_misread =
            other_readings.iter().any(|other| other != before && is_sound(other, direction, cells));
        let has_lasted = cells == got || shown.time >= LASTING;
        was_right || was_misread || (has_lasted && has_automatic_move(before, direction, cells))
    })
}

/// A note for the report, if some merges of large tiles were never tested.
pub fn remark(tally: &Tally) -> Option<String> {
    let tile = tally.lines.untried_large_tile().filter(|_| !tally.has_failed(Check::Moves))?;
    Some(format!("From {tile} up, the games gave no chance to try every merge in every direction."))
}

/// Records which kinds of row or column, and which blocked moves, this move tested. A move with an unclear
/// result doesn't count, so it will be tried again.
pub fn note_coverage(step: &Step, direction: Direction, findings: &[Finding], tally: &mut Tally) {
    let before = &step.before.cells;
    let is_unclear = |finding: &Finding| {
        matches!(finding, Finding::Unclear(..) | Finding::Fault(_, Confidence::Unreadable, _))
    };
    if findings.iter().any(is_unclear) {
        return;
    }
    match (slide_cells(before, direction), step.result.cells) {
        (None, _) if free_cells(before) == 0 => {
            tally.blocked_on_full_boards[direction as usize] += 1
        }
        (None, _) => tally.blocked_on_open_boards[direction as usize] += 1,
        (Some(slid), Some(got)) if !findings.is_empty() && step.before.is_sure() => {
            tally.lines.note(before, &slid, &got);
        }
        (Some(_), _) => {}
    }
}
