//! Groups a game's mistakes into moments. People's mistakes come in runs: a board gets into trouble,
//! and the same way out is missed several times.

use super::next_tip::harm_of;
use crate::coach::{Grade, Judgement};
use crate::rules::Board;

/// A mistake belongs to the moment of the one before it, if it comes within so many moves.
const LONGEST_GAP: u64 = 4;
const MOST_PUZZLES: usize = 5;

/// A run of wrong moves: mistakes, and breaches of a tip that did harm.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// The number of its first wrong move.
    pub first: u64,
    /// The number of its last one.
    pub last: u64,
    /// The move that shows it: the first that has a reason, or else the first.
    pub shown: Judgement,
    /// What went wrong at that move, to follow "Move 12: ". None if there is no simple reason.
    pub gist: Option<String>,
    /// The outlook of the recommended move at its start, and the lowest that its moves led to. None
    /// if the solver sees no mistake in it.
    pub fall: Option<(f32, f32)>,
    /// The move in it that lost most outlook.
    worst: Judgement,
}

/// `boards` has the board before each judged move, and then the one after the last.
pub(super) fn find(judgements: &[Judgement], boards: &[&Board]) -> Vec<Moment> {
    let mut wrong_moves = Vec::new();
    for (nth, judgement) in judgements.iter().enumerate() {
        let harm = judgement.broken_tip.and_then(|tip| harm_of(tip, judgement, &boards[nth + 1..]));
        if judgement.is_mistake() || harm.is_some() {
            wrong_moves.push((
                judgement,
                harm.map(|(harm, reason)| {
                    harm.in_words(&reason, &judgement.advice, judgement.turn.direction)
                }),
            ));
        }
    }
    let runs = wrong_moves.chunk_by(|(a, _), (b, _)| b.move_number - a.move_number <= LONGEST_GAP);
    runs.filter_map(moment_of).collect()
}

/// Takes each wrong move, with the harm that it did by breaking a tip.
fn moment_of(run: &[(&Judgement, Option<String>)]) -> Option<Moment> {
    let moves = Vec::from_iter(run.iter().map(|&(judgement, _)| judgement));
    let first = moves.first()?;
    let explained = run.iter().find_map(|(it, harm)| {
        let gist = harm.clone().or_else(|| Some(it.phrases(&it.reason()?).gist))?;
        Some((it, gist))
    });
    let before = first.advice.outlook.get(first.advice.direction)?;
    let lowest = moves.iter().map(|it| it.played_outlook()).fold(before, f32::min);
    Some(Moment {
        first: first.move_number,
        last: moves.last()?.move_number,
        shown: **explained.as_ref().map_or(first, |(it, _)| it),
        gist: explained.map(|(_, gist)| gist),
        fall: moves.iter().any(|it| it.is_mistake()).then_some((before, lowest)),
        worst: **moves.iter().max_by(|a, b| a.loss().total_cmp(&b.loss()))?,
    })
}

/// The moment that lost a lost game: the first one after which the outlook never came back.
///
/// Outlook sinks slowly as the tiles grow, even with perfect play. So it counts as having come back
/// if a later board is within a slip of where the moment began.
pub(super) fn losing<'a>(moments: &'a [Moment], judgements: &[Judgement]) -> Option<&'a Moment> {
    moments.iter().find(|moment| {
        let Some((before, _)) = moment.fall else { return false };
        let later = &judgements[judgements.partition_point(|it| it.move_number <= moment.last)..];
        later.iter().all(|it| Grade::of(before - it.advice.best_outlook()).is_some())
    })
}

/// The moment that has the game's worst move.
pub(super) fn worst(moments: &[Moment]) -> Option<&Moment> {
    moments.iter().max_by(|a, b| a.worst.loss().total_cmp(&b.worst.loss()))
}

/// Gives up to five puzzles, in the order of the game, each from another moment. The worst move is
/// always one. The others need a reason; those of the moments with a key move come first, and then
/// the costliest.
pub(super) fn puzzles(moments: &[Moment], key_moves: &[u64]) -> Vec<Judgement> {
    let worst = worst(moments);
    let mut others =
        Vec::from_iter(moments.iter().filter(|&it| Some(it) != worst && it.gist.is_some()));
    others.sort_by(|a, b| b.worst.loss().total_cmp(&a.worst.loss()));
    others.sort_by_key(|it| !key_moves.iter().any(|number| (it.first..=it.last).contains(number)));

    let mut puzzles = Vec::from_iter(worst.map(|it| it.worst));
    puzzles.extend(others.iter().map(|it| it.shown));
    puzzles.truncate(MOST_PUZZLES);
    puzzles.sort_by_key(|it| it.move_number);
    puzzles
}
