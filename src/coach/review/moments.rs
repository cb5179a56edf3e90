//! Groups a game's mistakes into moments. People's mistakes come in runs: a board gets into trouble,
//! and the same way out is missed several times.

use super::next_tip::harm_of;
use super::{CornerLoss, CornerLossCause, NextTip};
use crate::coach::{Advice, Grade, Harm, Judgement, Marks, Reason};
use crate::rules::{Board, Outcome, check_locked, paths, slide};

/// Two mistakes belong to the same moment if they are at most this many moves apart.
const LONGEST_GAP: u64 = 4;

/// A run of wrong moves: mistakes, and moves that did harm by breaking a tip. Three moves always stand alone:
/// the loss of the corner, the [`NextTip`]'s example, and a wrong move that ended the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// The number of its first move.
    pub first: u64,
    /// The number of its last one.
    pub last: u64,
    /// The moment's costliest move, which is the one that the review shows.
    pub shown: Judgement,
    /// The harm that the shown move did, if it broke a tip or ended the game.
    pub harm: Option<Harm>,
    /// How the shown move lost the corner, if it did.
    pub corner_loss: Option<CornerLoss>,
    /// The tip's reason against the shown move, if breaking the tip did the harm.
    tip_reason: Option<Reason>,
    /// Whether this is one of the three moves that always stand alone.
    pub(super) is_key: bool,
}

impl Moment {
    /// Why the shown move is worse than the recommended one, if a simple fact says so.
    pub fn reason(&self) -> Option<Reason> {
        self.tip_reason.clone().or_else(|| self.shown.reason())
    }

    /// Whether the shown move is worse than the recommended one. The best move can still lose the corner.
    pub fn has_better_move(&self) -> bool {
        self.shown.is_wrong() || self.tip_reason.is_some()
    }

    /// The cells to highlight when this moment is shown.
    pub fn marks(&self) -> Marks {
        let Some(loss) = self.corner_loss else {
            return self.reason().map(|reason| reason.marks()).unwrap_or_default();
        };
        let Advice { board, tips, .. } = &self.shown.advice;
        let before = vec![tips.orientation.corner(board.size())];
        let after = slide(board, self.shown.turn.direction).map_or(*board, |slid| slid.board);
        let mut moved = paths(board, self.shown.turn.direction);
        moved.retain(|path| match loss.cause {
            CornerLossCause::Outgrown => after.get(path.to) == Some(loss.tile),
            CornerLossCause::Slid | CornerLossCause::Forced => before.contains(&path.from),
        });
        let after_played = moved.first().map(|path| path.to).into_iter().collect();
        Marks { before, after_played, after_better: Vec::new() }
    }
}

/// Each wrong move or key move, as a moment by itself. `boards` has the board before each judged move,
/// and then the one after the last.
pub(super) fn single_moves(
    judgements: &[Judgement],
    boards: &[&Board],
    corner_loss: Option<CornerLoss>,
    next_tip: Option<&NextTip>,
) -> Vec<Moment> {
    let mut moves = Vec::new();
    for (nth, &judgement) in judgements.iter().enumerate() {
        let number = judgement.move_number;
        let corner_loss = corner_loss.filter(|loss| loss.move_number == number);
        let example = next_tip.filter(|next| next.example.move_number == number);
        let shown = example.map_or(judgement, |next| next.example);
        let tip = example.map(|next| next.tip).or(shown.broken_tip);
        let (mut harm, mut tip_reason) =
            tip.and_then(|tip| harm_of(tip, &shown, &boards[nth + 1..])).unzip();
        if shown.is_wrong() && check_locked(boards[nth + 1]) == Outcome::Lost {
            harm = Some(Harm::EndedGame);
            tip_reason = None;
        }
        let is_key = corner_loss.is_some() || example.is_some() || harm == Some(Harm::EndedGame);
        if is_key || shown.is_mistake() || harm.is_some() {
            moves.push(Moment {
                first: number,
                last: number,
                shown,
                harm,
                corner_loss,
                tip_reason,
                is_key,
            });
        }
    }
    moves
}

fn are_close(earlier: &Moment, later: &Moment) -> bool {
    later.first - earlier.last <= LONGEST_GAP
}

/// Joins each run of single moves into one moment.
pub(super) fn joined(moves: &[Moment]) -> Vec<Moment> {
    let mut moments = Vec::new();
    for run in moves.chunk_by(|a, b| are_close(a, b) && !a.is_key && !b.is_key) {
        let shown = costliest(run).expect("a run has a move").clone();
        moments.push(Moment { first: run[0].first, last: run[run.len() - 1].last, ..shown });
    }
    moments
}

/// The moment whose shown move lost most outlook. Of equals, the first.
pub(super) fn costliest(moments: &[Moment]) -> Option<&Moment> {
    moments.iter().rev().max_by(|a, b| a.shown.cost().total_cmp(&b.shown.cost()))
}

/// The first move of the first run with a mistake after which the outlook never came back.
///
/// Outlook sinks slowly as the tiles grow, even with perfect play. So it counts as having come back
/// if a later board is within a slip of where the run began.
pub(super) fn turning_point(moves: &[Moment], judgements: &[Judgement]) -> Option<u64> {
    let mut wrong_moves = moves.to_vec();
    wrong_moves.retain(|single| single.shown.is_wrong());
    for run in wrong_moves.chunk_by(are_close) {
        let advice = &run[0].shown.advice;
        let before = advice.outlook.get(advice.direction)?;
        let last = run[run.len() - 1].last;
        let mut later = judgements.iter().skip_while(|judgement| judgement.move_number <= last);
        if run.iter().any(|single| single.shown.is_mistake())
            && later.all(|judgement| Grade::of(before - judgement.advice.best_outlook()).is_some())
        {
            return Some(run[0].first);
        }
    }
    None
}
