use std::collections::BTreeSet;

use strum::{Display, EnumString};

use super::{
    Board, Dice, Direction, Mover, Position, Record, Score, Seed, Size, SpawnRule, Tile, Turn,
    new_number, slide,
};

/// Tells apart two games with the same seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

/// What the player has made of the game's ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Stage {
    /// Nothing yet.
    Open,
    /// Kept playing after the win.
    Continued,
    /// Accepted it: the game is over.
    Closed,
}

/// Whether the seed explains the game's tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Deal {
    /// It dealt them all.
    Seeded,
    /// Some came from the C program, or from [`Dice::Stream`].
    Foreign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Aid {
    Undo,
    Hint,
    Automatic,
}

/// How far undo reaches behind the latest move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoDepth {
    Moves(usize),
    Unlimited,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    pub id: GameId,
    pub seed: Seed,
    pub deal: Deal,
    pub stage: Stage,
    pub aids: BTreeSet<Aid>,
    pub record: Record,
}

/// A new game: an empty board with two tiles dealt onto it.
pub fn init_game(id: GameId, size: Size, rule: SpawnRule, seed: Seed, dice: Dice) -> Game {
    let mut board = Board::empty(size);
    let mut roll = dice.rolls(seed, 0);
    new_number(&mut board, rule, &mut roll);
    new_number(&mut board, rule, &mut roll);
    let mut game =
        Game::new(id, seed, Record::new(Position { board, score: Score(0), moves: 0 }, rule));
    game.note_dice(dice);
    game
}

/// A 2048 tile wins, even on a locked board. Otherwise a locked board loses.
pub fn check(board: &Board) -> Outcome {
    if board.top_tile() >= Some(Tile::GOAL) { Outcome::Won } else { check_locked(board) }
}

fn check_locked(board: &Board) -> Outcome {
    let can_move = Direction::ALL.iter().any(|&direction| slide(board, direction).is_some());
    if can_move { Outcome::Playing } else { Outcome::Lost }
}

impl Game {
    pub fn new(id: GameId, seed: Seed, record: Record) -> Game {
        Game { id, seed, deal: Deal::Seeded, stage: Stage::Open, aids: BTreeSet::new(), record }
    }

    pub fn position(&self) -> &Position {
        self.record.position()
    }

    pub fn board(&self) -> &Board {
        &self.position().board
    }

    /// Whether a move was ever made, even one that was then undone.
    pub fn has_begun(&self) -> bool {
        self.position().moves > 0 || !self.record.undone().is_empty()
    }

    pub fn outcome(&self) -> Outcome {
        match self.stage {
            Stage::Continued => check_locked(self.board()),
            Stage::Open | Stage::Closed => check(self.board()),
        }
    }

    /// Slides the tiles and deals a new one. A blocked move gives none, and changes nothing.
    pub fn play(&mut self, direction: Direction, mover: Mover, dice: Dice) -> Option<Turn> {
        let mut board = slide(self.board(), direction)?.board;
        let mut roll = dice.rolls(self.seed, self.position().moves.saturating_add(1));
        let spawn = new_number(&mut board, self.record.rule(), &mut roll)?;
        let turn = Turn { direction, spawn, mover };
        self.record.push(turn).ok()?;
        self.note_dice(dice);
        if mover != Mover::Player {
            self.aids.insert(Aid::Automatic);
        }
        Some(turn)
    }

    pub fn can_undo(&self, depth: UndoDepth) -> bool {
        let in_reach = match depth {
            UndoDepth::Moves(moves) => self.record.undone().len() < moves,
            UndoDepth::Unlimited => true,
        };
        in_reach && !self.record.played().is_empty()
    }

    /// Takes back the last turn, if `depth` allows it.
    pub fn undo(&mut self, depth: UndoDepth) -> Option<Turn> {
        let turn = *self.record.played().last().filter(|_| self.can_undo(depth))?;
        self.record.seek(self.record.played().len() - 1);
        self.aids.insert(Aid::Undo);
        Some(turn)
    }

    /// Plays the last undone turn again.
    pub fn redo(&mut self) -> Option<Turn> {
        let turn = *self.record.undone().first()?;
        self.record.seek(self.record.played().len() + 1);
        Some(turn)
    }

    fn note_dice(&mut self, dice: Dice) {
        if let Dice::Stream(_) = dice {
            self.deal = Deal::Foreign;
        }
    }
}
