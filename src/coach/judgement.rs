//! Judges one turn by what the move and its new tile did to the outlook.

use strum::Display;

use super::facts::{chance_of_loss, lines_up_goal, mean_over_new_tiles, with_tile};
use super::recommendation::choose_by_tips;
use super::{Reason, Tip, TipCheck, Tips};
use crate::rules::{Board, Direction, Mover, Position, Record, Turn, slide};
use crate::solver::{Effort, Outlook, Values, evaluate, has_network, makes_goal, outlook};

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

/// What one turn did to the [`Outlook`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The position in which the move was chosen.
    pub before: Position,
    /// The turn as it was played.
    pub turn: Turn,
    /// The outlook of every move.
    pub outlook: Outlook,
    /// What [`evaluate`] found for every move.
    pub values: Values,
    /// The tips, turned to the player's corner.
    pub tips: Tips,
    /// How the played move stands with them.
    pub tip_check: TipCheck,
    /// The move that the tips choose among those that are no mistake. It may be the played one.
    pub better: Direction,
    /// How much better the outlook was after this new tile than after an average one. It is
    /// negative if the tile was unlucky.
    pub luck: f32,
    /// This is stored because the chart needs the loss of every move for each frame.
    loss: f32,
}

impl Judgement {
    /// None if the turn is not legal in that position.
    fn of(before: Position, turn: Turn, tips: Tips, effort: Effort) -> Option<Judgement> {
        let (board, rule) = (&before.board, tips.rule);
        let after = slide(board, turn.direction)?.board;
        let values = evaluate(board, rule, effort);
        let outlooks = Outlook::of(board, rule, &values);
        let worth = |dealt: &Board| {
            outlook(dealt, rule, Effort::Instant).best().map_or(0.0, |(_, points)| points)
        };
        // Without a network, outlook takes play-outs, which are too slow to make for every new tile.
        // The move's own outlook is already the mean over those tiles.
        let mean = if has_network(board, rule) {
            mean_over_new_tiles(&after, rule, worth)
        } else {
            outlooks.get(turn.direction)?
        };
        let luck = worth(&with_tile(&after, turn.spawn.cell, turn.spawn.tile)) - mean;
        let mut judgement = Judgement {
            before,
            turn,
            outlook: outlooks,
            values,
            tips,
            tip_check: tips.check(board, turn.direction),
            better: turn.direction,
            luck,
            loss: 0.0,
        };
        judgement.loss = judgement.loss_of(turn.direction)?;
        judgement.better =
            choose_by_tips(board, tips, &values, |way| judgement.is_no_mistake(way))?;
        Some(judgement)
    }

    /// Judges the played turns of a record, in order and one at a time.
    pub fn of_each(mut record: Record, effort: Effort) -> impl Iterator<Item = Judgement> {
        let tips = Tips::in_review(&record);
        (0..record.played().len()).filter_map(move |nth| {
            record.seek(nth);
            Judgement::of(*record.position(), record.undone()[0], tips, effort)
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
            lines_up_goal(board, after) && chance_of_loss(after, self.tips.rule, 1) == 0.0;
        if makes_goal(board, after) || is_safe_set_up {
            return Some(0.0);
        }
        self.outlook.loss(direction)
    }

    /// Whether a move is legal, and would get no grade.
    pub fn is_no_mistake(&self, direction: Direction) -> bool {
        self.loss_of(direction).is_some_and(|loss| Grade::of(loss).is_none())
    }

    /// Why a move is worse than [`Judgement::better`]. None if no simple fact tells them apart.
    pub fn reason_against(&self, direction: Direction) -> Option<Reason> {
        Reason::find(&self.before.board, self.tips, direction, self.better)
    }

    /// The tip by which [`Judgement::better`] beats the played move, if it does so by a tip.
    pub fn deciding_tip(&self) -> Option<Tip> {
        let played = self.turn.direction;
        self.tips.check_among(&self.before.board, played, &[played, self.better]).broken
    }

    /// Whether every move that keeps the tips is a mistake here.
    pub fn is_exception(&self) -> bool {
        let by_tips = self.tips.choose(&self.before.board, &Direction::ALL);
        !by_tips.into_iter().any(|way| self.is_no_mistake(way))
    }

    /// How much outlook the played move lost, compared with the best one.
    pub fn loss(&self) -> f32 {
        self.loss
    }

    /// The outlook of the played move.
    pub fn played_outlook(&self) -> f32 {
        self.outlook.get(self.turn.direction).unwrap_or(0.0)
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
