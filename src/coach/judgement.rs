//! Judges one turn by what the move and its new tile did to the outlook.

use super::corner::CornerHistory;
use super::facts::mean_over_new_tiles;
use super::{Advice, Grade, Reason, Tip, Tips, advise};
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
    /// What the coach thinks of the board before the turn.
    pub advice: Advice,
    /// How bad the move was. None if it was no mistake, or was automatic.
    pub grade: Option<Grade>,
    /// The tip that the move broke needlessly (see [`Advice::broken_tip`]). None for an automatic move.
    pub broken_tip: Option<Tip>,
    /// How much better the outlook was after this new tile than after an average one. It is
    /// negative if the tile was unlucky.
    pub luck: f32,
}

impl Judgement {
    /// Judges the played turns of a record, in order and one at a time.
    pub fn of_each(mut record: Record, effort: Effort) -> impl Iterator<Item = Judgement> {
        let mut history = CornerHistory::default();
        (0..record.played().len()).filter_map(move |nth| {
            record.seek(nth);
            let before = record.position();
            let turn = record.undone()[0];
            history.add_board(&before.board);
            let tips = Tips { orientation: history.orientation(), rule: record.rule() };
            history.add_turn(turn);
            Judgement::of(before, turn, advise(&before.board, tips, effort)?)
        })
    }

    /// None if the turn is not legal in that position.
    fn of(before: &Position, turn: Turn, advice: Advice) -> Option<Judgement> {
        let board = &before.board;
        let rule = advice.tips.rule;
        let after = slide(board, turn.direction)?.board;
        let worth = |dealt: &Board| {
            outlook(dealt, rule, Effort::Instant).best().map_or(0.0, |(_, points)| points)
        };
        // Without a network, an outlook comes from simulated games, which are too slow to run for every new
        // tile. The move's own outlook is already the mean over those tiles, so it is used instead.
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

    /// Whether the move was a mistake, or broke a tip needlessly.
    pub fn is_wrong(&self) -> bool {
        self.is_mistake() || self.broken_tip.is_some()
    }

    /// Why the played move is worse than the recommended one. None if no simple fact tells them apart.
    pub fn reason(&self) -> Option<Reason> {
        self.advice.reason_against(self.turn.direction)
    }

    /// How much outlook the played move lost, compared with the best one.
    pub fn loss(&self) -> f32 {
        self.advice.loss(self.turn.direction).unwrap_or(0.0)
    }

    /// How much outlook the played move lost, compared with the recommended one.
    pub fn cost(&self) -> f32 {
        self.advice.cost(self.turn.direction).unwrap_or(0.0)
    }

    /// The outlook of the played move.
    pub fn played_outlook(&self) -> f32 {
        self.advice.outlook.get(self.turn.direction).unwrap_or(0.0)
    }
}
