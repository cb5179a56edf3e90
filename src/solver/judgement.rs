//! Judges one turn by what the move and its new tile did to the outlook.

use strum::Display;

use super::facts::{chance_of_loss, lines_up_goal, makes_goal, mean_over_new_tiles, with_tile};
use super::{Advice, Effort, Reason, advise, has_network, outlook};
use crate::rules::{Board, Direction, Mover, Position, Record, SpawnRule, Turn, slide};

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    /// The move lost at least 5 of outlook.
    Slip,
    /// The move lost at least 10.
    Mistake,
    /// The move lost at least 20.
    Blunder,
}

impl Grade {
    /// The grade of a move that lost this much outlook. None if it lost less than 5.
    pub fn of(cost: f32) -> Option<Grade> {
        match cost {
            20.0.. => Some(Grade::Blunder),
            10.0.. => Some(Grade::Mistake),
            5.0.. => Some(Grade::Slip),
            _ => None,
        }
    }
}

/// What one turn did to the [`Outlook`](super::Outlook).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The position in which the move was chosen.
    pub before: Position,
    /// The turn as it was played.
    pub turn: Turn,
    /// What a hint would have said.
    pub advice: Advice,
    /// How much better the outlook was after this new tile than after an average one. It is
    /// negative if the tile was unlucky.
    pub luck: f32,
    /// Why the advised move was better. None if it wasn't, or if no simple fact explains it.
    pub reason: Option<Reason>,
    /// This is stored because the chart needs the loss of every move for each frame.
    loss: f32,
    rule: SpawnRule,
}

impl Judgement {
    /// None if the turn is not legal in that position.
    pub(super) fn of(
        before: Position,
        turn: Turn,
        rule: SpawnRule,
        effort: Effort,
    ) -> Option<Judgement> {
        let board = &before.board;
        let after = slide(board, turn.direction)?.board;
        let advice = advise(board, rule, effort)?;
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
        let luck = worth(&with_tile(&after, turn.spawn.cell, turn.spawn.tile)) - mean;
        let mut judgement = Judgement { before, turn, advice, luck, reason: None, loss: 0.0, rule };
        judgement.loss = judgement.loss_of(turn.direction)?;
        if judgement.loss > judgement.loss_of(advice.direction)? {
            judgement.reason = Reason::find(board, rule, turn.direction, advice.direction);
        }
        Some(judgement)
    }

    /// Judges the played turns of a record, in order and one at a time.
    pub fn of_each(mut record: Record, effort: Effort) -> impl Iterator<Item = Judgement> {
        (0..record.played().len()).filter_map(move |nth| {
            record.seek(nth);
            Judgement::of(*record.position(), record.undone()[0], record.rule(), effort)
        })
    }

    /// How much outlook a move would have lost, compared with the best one. None if the move is
    /// blocked.
    ///
    /// Outlook also rates the game after 2048, but the player's aim is to get there. So a move that
    /// makes 2048 loses nothing. Nor does one that lines up two 1024s, unless its new tile can lock
    /// the board.
    pub fn loss_of(&self, direction: Direction) -> Option<f32> {
        let board = &self.before.board;
        let after = &slide(board, direction)?.board;
        let is_safe_set_up =
            lines_up_goal(board, after) && chance_of_loss(after, self.rule, 1) == 0.0;
        if makes_goal(board, after) || is_safe_set_up {
            return Some(0.0);
        }
        self.advice.outlook.loss(direction)
    }

    /// How much outlook the played move lost, compared with the best one.
    pub fn loss(&self) -> f32 {
        self.loss
    }

    /// The outlook of the played move.
    pub fn played_outlook(&self) -> f32 {
        self.advice.outlook.get(self.turn.direction).unwrap_or(0.0)
    }

    /// How bad the move was. None if it was not a mistake, or was automatic.
    pub fn grade(&self) -> Option<Grade> {
        Grade::of(self.loss()).filter(|_| self.turn.mover == Mover::Player)
    }

    /// The move's number in its game. The first move is number 1.
    pub fn move_number(&self) -> u64 {
        self.before.moves.saturating_add(1)
    }
}
