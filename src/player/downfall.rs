//! Finds the move at which a game was lost.

use curses_2048::rules::{Direction, Game};
use curses_2048::solver::{Grade, Survival, Verdict};

use super::history::{is_automatic, is_locked};

/// Survival looks this many moves ahead, so no earlier move can have lost the game.
const HORIZON: usize = Survival::MOVES as usize;
/// A position this near to an earlier one has made up for the fall between them.
const AS_GOOD: f32 = 0.02;
/// A new tile that takes this much survival is to blame.
const CRUEL_TILE: f32 = 0.2;

/// Each holds the turn, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Downfall {
    /// A bad move, from which the game never recovered.
    Play { turn: usize, better: Direction },
    /// A sound move, and then a tile which left only this much survival.
    Luck { turn: usize, left: f32 },
    /// Survival ebbed away, and was never above a half again after this turn.
    Squeeze { turn: usize },
}

impl Downfall {
    pub fn turn(self) -> usize {
        match self {
            Downfall::Play { turn, .. }
            | Downfall::Luck { turn, .. }
            | Downfall::Squeeze { turn } => turn,
        }
    }
}

/// None unless the game is lost. `verdicts` must cover all its turns.
///
/// 1. Going backwards from the loss, keep the best survival that the game ever got back to.
/// 2. A fall counts only for the part that was never made up.
/// 3. The largest such fall by a bad move lost the game. If there is none, the largest by a tile.
pub fn downfall(game: &Game, verdicts: &[Verdict]) -> Option<Downfall> {
    if !is_locked(game) || verdicts.is_empty() {
        return None;
    }
    let first = verdicts.len().saturating_sub(HORIZON);
    let (mut by_play, mut play_fall) = (None, AS_GOOD);
    let (mut by_luck, mut luck_fall) = (None, CRUEL_TILE);
    let mut last_hope = None;
    let mut best_later = 0.0_f32;
    let mut next_best = 0.0;
    for (turn, verdict) in verdicts.iter().enumerate().skip(first).rev() {
        let played = verdict.played_survival();
        let (better, best) = verdict.survival.best().expect("the played move was legal");
        let better = verdict.mistake.as_ref().map_or(better, |mistake| mistake.best);
        let is_bad = match &verdict.mistake {
            Some(_) => true,
            // An automatic move is never blamed, but it can lose a game.
            None => is_automatic(&verdict.turn) && Grade::of(100.0 * (best - played)).is_some(),
        };
        if is_bad && best - played.max(best_later) > play_fall {
            play_fall = best - played.max(best_later);
            by_play = Some(Downfall::Play { turn, better });
        }
        if !is_bad && played - best_later > luck_fall {
            luck_fall = played - best_later;
            by_luck = Some(Downfall::Luck { turn, left: next_best });
        }
        if best > 0.5 && last_hope.is_none() {
            last_hope = Some(turn);
        }
        best_later = best_later.max(best);
        next_best = best;
    }
    // A small slip long before a cruel tile is not what lost the game.
    let by_play = by_play.filter(|_| by_luck.is_none() || 4.0 * play_fall >= luck_fall);
    by_play.or(by_luck).or(Some(Downfall::Squeeze { turn: last_hope.unwrap_or(first) }))
}
