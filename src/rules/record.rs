//! A game's list of turns, which undo, redo, saves, replay and review all use.

use std::{error, fmt};

use strum::{Display, EnumString};

use super::{Board, Direction, Score, Spawn, SpawnRule, slide};

/// A position is stored after every this many turns, so reaching any other takes fewer slides than this.
const CHECKPOINT_GAP: usize = 250;
/// A full record drops this many old turns at once, because each drop shifts all the remaining turns.
const TURNS_DROPPED: usize = 8 * CHECKPOINT_GAP;

/// A game at one moment, with the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The board, with the latest new tile on it.
    pub board: Board,
    /// The points so far.
    pub score: Score,
    /// The legal moves so far.
    pub moves: u64,
}

/// Who chose a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Mover {
    /// The person, or the program that uses this library.
    Player,
    /// A greedy strategy, after the player had been idle.
    Idle,
    /// The solver, playing move after move.
    Autoplay,
    /// The solver, after the player had been idle.
    #[strum(serialize = "solver idle")]
    SolverIdle,
}

impl Mover {
    /// Whether the solver chose the move.
    pub fn is_solver(self) -> bool {
        matches!(self, Mover::Autoplay | Mover::SolverIdle)
    }
}

/// One legal move, and the tile that appeared after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The way that the tiles slid.
    pub direction: Direction,
    /// The tile that appeared.
    pub spawn: Spawn,
    /// Who chose the direction.
    pub mover: Mover,
}

/// Why [`Record::push`] refused a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalTurn {
    /// No tile can move that way.
    Blocked,
    /// The new tile's cell is taken, or off the board.
    CellNotFree,
    /// The spawn rule does not deal that tile on this board.
    TileNotDealt,
}

impl fmt::Display for IllegalTurn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            IllegalTurn::Blocked => "no tile can move that way",
            IllegalTurn::CellNotFree => "the new tile's cell is not free",
            IllegalTurn::TileNotDealt => "the spawn rule does not deal that tile",
        })
    }
}

impl error::Error for IllegalTurn {}

impl Position {
    fn advance(&mut self, turn: Turn, rule: SpawnRule) -> Result<(), IllegalTurn> {
        let mut slid = slide(&self.board, turn.direction).ok_or(IllegalTurn::Blocked)?;
        let Spawn { cell, tile } = turn.spawn;
        if !rule.weights(&slid.board).iter().any(|&(dealt, _)| dealt == tile) {
            return Err(IllegalTurn::TileNotDealt);
        }
        if !slid.board.is_free(cell) {
            return Err(IllegalTurn::CellNotFree);
        }
        slid.board.place(cell, tile);
        self.board = slid.board;
        self.score = self.score + slid.gain;
        self.moves = self.moves.saturating_add(1);
        Ok(())
    }
}

/// A game's history: a first position and the legal turns that follow it. The last few may be undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    rule: SpawnRule,
    turns: Vec<Turn>,
    /// The position after every `CHECKPOINT_GAP` turns, the start first.
    checkpoints: Vec<Position>,
    played: usize,
    position: Position,
}

impl Record {
    /// A record always holds at least this many of the latest turns. It drops older ones.
    const TURNS_KEPT: usize = 100_000;

    /// A record with no turns yet.
    pub fn new(start: Position, rule: SpawnRule) -> Record {
        Record { rule, turns: Vec::new(), checkpoints: vec![start], played: 0, position: start }
    }

    /// The rule that every new tile follows.
    pub fn rule(&self) -> SpawnRule {
        self.rule
    }

    /// The position before the first turn that is kept.
    pub fn start(&self) -> &Position {
        &self.checkpoints[0]
    }

    /// The position after the turns that are played.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The turns that lead from the start to the current position.
    pub fn played(&self) -> &[Turn] {
        &self.turns[..self.played]
    }

    /// The turns that were taken back, next first.
    pub fn undone(&self) -> &[Turn] {
        &self.turns[self.played..]
    }

    /// Whether old turns may have been dropped, as happens after 100,000. False means that none were.
    pub fn may_have_dropped_turns(&self) -> bool {
        self.start().moves >= TURNS_DROPPED as u64
    }

    /// The oldest turns, if the next [`Record::push`] will drop them.
    pub(super) fn turns_to_drop(&self) -> &[Turn] {
        let is_full = self.played + 1 == Record::TURNS_KEPT + TURNS_DROPPED;
        if is_full { &self.turns[..TURNS_DROPPED] } else { &[] }
    }

    /// Plays a turn, and forgets those that were undone. An illegal turn changes nothing.
    pub fn push(&mut self, turn: Turn) -> Result<(), IllegalTurn> {
        self.position.advance(turn, self.rule)?;
        let dropped = self.turns_to_drop().len();
        self.turns.truncate(self.played);
        self.checkpoints.truncate(self.played / CHECKPOINT_GAP + 1);
        self.turns.push(turn);
        self.played += 1;
        if self.played % CHECKPOINT_GAP == 0 {
            self.checkpoints.push(self.position);
        }
        self.turns.drain(..dropped);
        self.checkpoints.drain(..dropped / CHECKPOINT_GAP);
        self.played -= dropped;
        Ok(())
    }

    /// Goes to the position after `played` turns, or the last one, and keeps every turn.
    pub fn seek(&mut self, played: usize) {
        let target = played.min(self.turns.len());
        let checkpoint = target / CHECKPOINT_GAP;
        if !(checkpoint * CHECKPOINT_GAP..=target).contains(&self.played) {
            self.played = checkpoint * CHECKPOINT_GAP;
            self.position = self.checkpoints[checkpoint];
        }
        while self.played < target {
            let turn = self.turns[self.played];
            self.position.advance(turn, self.rule).expect("`push` lets in only legal turns");
            self.played += 1;
        }
    }
}
