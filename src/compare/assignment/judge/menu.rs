//! The menu's three items: New Game starts afresh, Resume brings the game back, and Quit exits.

use std::time::Duration;

use super::picture::{ScoreChange, move_picture};
use super::{Confidence, Finding};
use crate::compare::Check;
use crate::compare::assignment::effect::is_new_game;
use crate::compare::assignment::observation::{Profile, Step};
use crate::compare::assignment::rules::{free_cells, is_one_move_later, tile_sum};
use crate::compare::cells::Cells;
use crate::compare::picture::one_board;

/// A board that was shown for this long is the one that the game started with.
const LASTING: Duration = Duration::from_millis(200);

pub fn judge_new_game(step: &Step, profile: &Profile) -> Finding {
    // Judge the first board that stayed on the screen, since an automatic move may have changed it later.
    let lasting =
        step.frames.iter().find(|shown| shown.frame.cells.is_some() && shown.time >= LASTING);
    let first = lasting.map_or(step.result, |shown| shown.frame);
    if is_new_game(&first) || is_new_game(&step.result) {
        return Finding::Pass(Check::NewGame);
    }
    let cells = first.cells.unwrap_or_default();
    if cells == step.before.cells {
        return Finding::Unclear(Check::NewGame, Check::NewGame.definition().not_reached.into());
    }
    let tile_count = |cells: Cells| 16 - free_cells(&cells);
    let picture = one_board("New game", &cells);
    if step.is_settled && step.boards().all(|cells| tile_count(cells) == 1) {
        let text = format!("A new game had one tile, not two.\n{picture}");
        return Finding::Fault(Check::NewGame, Confidence::Certain, text);
    }
    if profile.has_short_timer {
        let reason = "The program moves by itself so soon that its first board was never seen.";
        return Finding::Unclear(Check::NewGame, reason.into());
    }
    let tiles = tile_count(cells);
    let score = first.score.unwrap_or(0);
    let text = format!("A new game had {tiles} tiles and a score of {score}.\n{picture}");
    Finding::Fault(
        Check::NewGame,
        if step.is_settled { Confidence::Likely } else { Confidence::Unconfirmed },
        text,
    )
}

/// A fault if Resume did not bring the game back. Success gives None, since `judge_quit` counts the pass.
pub fn judge_resume(step: &Step, profile: &Profile) -> Option<Finding> {
    let left = &step.before.cells;
    // The idle timer may have run out on the way to the menu, or since.
    let is_same_game_later = |got: Cells| {
        is_one_move_later(left, &got)
            || (profile.has_short_timer && tile_sum(&got) > tile_sum(left))
    };
    let text = match step.result.cells {
        Some(got) if got == *left && step.result.score == step.before.score => return None,
        Some(got) if got != *left && step.boards().any(is_same_game_later) => return None,
        Some(got) => {
            let picture = move_picture(left, None, &got, ScoreChange::of(step, 0));
            format!("Resume did not bring back the game as it was.\n{picture}")
        }
        None if step.end_screen.is_menu => {
            format!("Resume did not bring back the game.\n{}", one_board("The game", left))
        }
        None => {
            let text = "After Resume, no board could be read.".into();
            return Some(Finding::Fault(Check::Menu, Confidence::Unreadable, text));
        }
    };
    Some(Finding::Fault(Check::Menu, Confidence::Likely, text))
}

pub fn judge_quit(step: &Step) -> Finding {
    match step.stop {
        Some(_) => Finding::Pass(Check::Menu),
        None => {
            Finding::Fault(Check::Menu, Confidence::Likely, "Quit did not end the program.".into())
        }
    }
}
