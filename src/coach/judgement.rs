//! Judges one turn by what the move and its new tile did to the outlook.

use super::corner::{RECENT_TURNS, votes_from};
use super::facts::mean_over_new_tiles;
use super::{Advice, Grade, Phrases, Reason, Tip, Tips, advise};
use crate::rules::{Board, Mover, Position, Record, Turn, slide};
use crate::solver::{Effort, has_network, outlook};

/// What the coach thinks of one turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The move's number in its game. The first move is number 1.
    pub move_number: u64,
    /// The turn as it was played.
    pub turn: Turn,
    /// What the coach thinks of the board before it.
    pub advice: Advice,
    /// How bad the move was. None if it was no mistake, or was automatic.
    pub grade: Option<Grade>,
    /// The tip that the move is faulted for. None for an automatic move.
    pub broken_tip: Option<Tip>,
    /// How much better the outlook was after this new tile than after an average one. It is
    /// negative if the tile was unlucky.
    pub luck: f32,
}

impl Judgement {
    /// Judges the played turns of a record, in order and one at a time.
    pub fn of_each(mut record: Record, effort: Effort) -> impl Iterator<Item = Judgement> {
        let votes = votes_from(0, &record);
        let tips = Tips::elected(&record, &votes);
        (0..votes.len()).filter_map(move |nth| {
            record.seek(nth);
            let (before, turn) = (record.position(), record.undone()[0]);
            let mut advice = advise(&before.board, tips, effort)?;
            // The whole game shows the player's corner best, but a hint knew only the moves so far.
            // A move that was right for that corner is not faulted.
            if advice.broken_tip(turn.direction).is_some() {
                let recent_votes = &votes[nth.saturating_sub(RECENT_TURNS)..nth];
                let hint = advice.turned_to(Tips::elected(&record, recent_votes));
                if hint.broken_tip(turn.direction).is_none() {
                    advice = hint;
                }
            }
            Judgement::of(before, turn, advice)
        })
    }

    /// None if the turn is not legal in that position.
    fn of(before: &Position, turn: Turn, advice: Advice) -> Option<Judgement> {
        let (board, rule) = (&before.board, advice.tips.rule);
        let after = slide(board, turn.direction)?.board;
        let worth = |dealt: &Board| {
            outlook(dealt, rule, Effort::Instant).best().map_or(0.0, |(_, points)| points)
        };
        // Without a network, outlook takes play-outs, which are too slow to make for every new tile.
        // The move's own outlook is already the mean over those tiles.
        let mean = if has_network(board, rule) {
            mean_over_new_tiles(&after, rule, worth)
        } else {
            advice.outlook.get(turn.direction)?
        };
        let is_players = turn.mover == Mover::Player;
        Some(Judgement {
            move_number: before.moves.saturating_add(1),
            turn,
            advice,
            grade: advice.grade(turn.direction).filter(|_| is_players),
            broken_tip: advice.broken_tip(turn.direction).filter(|_| is_players),
            luck: worth(&after.with_tile(turn.spawn.cell, turn.spawn.tile)) - mean,
        })
    }

    /// Whether the move was a slip, a mistake or a blunder of the player's.
    pub fn is_mistake(&self) -> bool {
        self.grade.is_some()
    }

    /// Why the played move is worse than the recommended one. None if no simple fact tells them apart.
    pub fn reason(&self) -> Option<Reason> {
        self.advice.reason_against(self.turn.direction)
    }

    /// The words for a reason against the played move.
    pub fn phrases(&self, reason: &Reason) -> Phrases {
        self.advice.phrases(reason, self.turn.direction)
    }

    /// How much outlook the played move lost, compared with the best one.
    pub fn loss(&self) -> f32 {
        self.advice.loss(self.turn.direction).unwrap_or(0.0)
    }

    /// The outlook of the played move.
    pub fn played_outlook(&self) -> f32 {
        self.advice.outlook.get(self.turn.direction).unwrap_or(0.0)
    }
}
