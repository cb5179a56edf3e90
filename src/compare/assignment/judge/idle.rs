//! The automatic move: one comes, and it frees the most cells.

use curses_2048::rules::Direction;

use super::moves::{LASTING, judge_clipping};
use super::picture::{ScoreChange, move_picture};
use super::{Confidence, Finding, LONGEST_WAIT, Tally};
use crate::compare::Check;
use crate::compare::assignment::observation::{Action, Profile, Step};
use crate::compare::assignment::rules::{
    Slid, free_cells, frees_more_but_scores_less, has_merge, has_one_new_tile, has_real_choice,
    is_one_move_later, legal_moves,
};
use crate::compare::cells::{Cells, added_tiles};
use crate::compare::picture::one_board;

const TOO_CLOSE: &str = "The moves came too close together to be told apart.";

fn fault(confidence: Confidence, text: String) -> Finding {
    Finding::Fault(Check::AutoMove, confidence, text)
}

fn unclear(reason: &str) -> Finding {
    Finding::Unclear(Check::AutoMove, reason.into())
}

/// Records how long an automatic move took to come, and whether the board tested cells against points.
pub fn note_timing(step: &Step, tally: &mut Tally) {
    let before = &step.before.cells;
    if step.stop.is_none() && step.result.cells.is_some_and(|got| got != *before) {
        tally.waits.push(step.waited);
        tally.has_tried_cells_against_points |= Direction::ALL
            .into_iter()
            .any(|direction| frees_more_but_scores_less(before, direction));
    }
}

pub fn remark(tally: &Tally, profile: &Profile) -> Option<String> {
    let wait = tally.usual_wait()?;
    let mut remark = format!("The move usually came after {:.1} s.", wait.as_secs_f32());
    if !tally.has_failed(Check::AutoMove) {
        remark.insert_str(0, "Each case is a board where some moves free more cells than others. ");
    }
    if profile.is_busy {
        remark += " If the program counts processor time, it is sooner on an idle machine.";
    }
    Some(remark)
}

pub fn judge(step: &Step, tally: &Tally, profile: &Profile) -> Finding {
    match step.result.cells {
        Some(got) if got == step.before.cells => judge_no_move(step),
        Some(got) if has_moved_again(step, &got) => unclear(TOO_CLOSE),
        Some(got) => judge_move(step, &got, tally, profile),
        None => {
            let picture = one_board("Board", &step.before.cells);
            fault(
                Confidence::Unreadable,
                format!("With no key typed, the board went away.\n{picture}"),
            )
        }
    }
}

/// Whether one automatic move was shown, and `got` came of another while we were still watching.
fn has_moved_again(step: &Step, got: &Cells) -> bool {
    let lasting = step.frames.iter().filter(|shown| shown.time >= LASTING);
    lasting.filter_map(|shown| shown.frame.cells).any(|first| {
        // A board that only gained or lost tiles was not moved again.
        let has_slid = added_tiles(&first, got).is_none() && added_tiles(got, &first).is_none();
        is_one_move_later(&step.before.cells, &first) && has_slid
    })
}

/// Whether we stopped waiting for an automatic move before the program had run for `LONGEST_WAIT`.
pub fn is_starved(step: &Step) -> bool {
    let is_unchanged = step.result.cells == Some(step.before.cells);
    step.action == Action::Wait && step.stop.is_none() && is_unchanged && step.waited < LONGEST_WAIT
}

fn judge_no_move(step: &Step) -> Finding {
    let before = &step.before.cells;
    if is_starved(step) {
        let text = "The program may count processor time, and got too little for one of the waits.";
        return fault(Confidence::Unreadable, text.into());
    }
    let is_new_game = free_cells(before) == 14 && step.before.score.unwrap_or(0) == 0;
    let since = if is_new_game { "the start of a new game" } else { "the last key" };
    let seconds = step.waited.as_secs();
    let picture = one_board("Board", before);
    let why = if has_merge(before) {
        ""
    } else {
        " Nothing can merge here, but a move must come all the same."
    };
    fault(
        Confidence::Likely,
        format!("No move came within {seconds} s of {since}.{why}\n{picture}"),
    )
}

fn judge_move(step: &Step, got: &Cells, tally: &Tally, profile: &Profile) -> Finding {
    let before = &step.before.cells;
    let mut moves = legal_moves(before);
    moves.sort_by_key(|slid| std::cmp::Reverse(free_cells(&slid.cells)));
    let Some(best) = moves.first() else { return unclear("The game was over.") };
    let is_best = |slid: &Slid| free_cells(&slid.cells) == free_cells(&best.cells);
    let tiles_fail = tally.has_failed(Check::NewTiles);
    let played = moves.iter().find(|slid| {
        has_one_new_tile(&slid.cells, got)
            || (tiles_fail && added_tiles(&slid.cells, got).is_some())
    });
    if let Some(slid) = played.filter(|slid| is_best(slid)) {
        return judge_score(step, slid, got, tally);
    }

    if let Some(finding) = moves.iter().find_map(|slid| judge_clipping(step, slid, got)) {
        return finding;
    }
    let hidden = unclear("A move came, but other faults hide whether it was the right one.");
    let may_misjudge = tally.may_misjudge(before);
    if may_misjudge && played.is_none() {
        return hidden;
    }
    // A short timer may have made two moves that look like one.
    let is_sure = step.before.is_sure() && !profile.has_short_timer;
    let confidence = if may_misjudge {
        Confidence::Masked
    } else if is_sure {
        Confidence::Certain
    } else {
        Confidence::Likely
    };
    let picture = |expected| move_picture(before, Some(expected), got, None);
    let should = format!("{} leaves {} cells free", best.direction, free_cells(&best.cells));
    if let Some(slid) = played {
        let direction = slid.direction;
        let free = free_cells(&slid.cells);
        fault(
            confidence,
            format!(
                "It moved {direction} by itself, which leaves {free} free; {should}.\n{}",
                picture(best)
            ),
        )
    } else if has_one_new_tile(before, got) {
        fault(
            confidence,
            format!("By itself it added a tile and moved nothing; {should}.\n{}", picture(best)),
        )
    } else if let Some(slid) = moves.iter().find(|slid| slid.cells == *got) {
        let direction = slid.direction;
        fault(
            Confidence::Likely,
            format!("It moved {direction} by itself, but no new tile appeared.\n{}", picture(slid)),
        )
    } else if tiles_fail {
        hidden
    } else if profile.has_short_timer {
        unclear(TOO_CLOSE)
    } else {
        let what = "What it did by itself is no legal move with one new tile";
        fault(Confidence::Likely, format!("{what}; {should}.\n{}", picture(best)))
    }
}

/// Checks the score after an automatic move that went the right way.
fn judge_score(step: &Step, slid: &Slid, got: &Cells, tally: &Tally) -> Finding {
    let change = ScoreChange::of(step, slid.gain);
    if !change.is_some_and(ScoreChange::is_wrong) || tally.has_failed(Check::Score) {
        return if has_real_choice(&step.before.cells) {
            Finding::Pass(Check::AutoMove)
        } else {
            unclear("A move came, but only on boards where every move frees as many cells.")
        };
    }
    let picture = move_picture(&step.before.cells, Some(slid), got, change);
    let direction = slid.direction;
    let gain = slid.gain;
    let text =
        format!("It moved {direction} by itself, and the score should rise by {gain}.\n{picture}");
    // A score that has not changed may only be late.
    let may_be_late = step.before.score == step.result.score;
    fault(if may_be_late { Confidence::Likely } else { Confidence::Certain }, text)
}
