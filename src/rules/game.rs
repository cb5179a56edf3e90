//! A game: how it starts, takes a turn, goes back and ends.

use std::collections::BTreeSet;

use strum::{Display, EnumString};

use super::{
    Board, Direction, Mover, Position, RandomSource, Record, Score, Seed, Size, SpawnRule, Turn,
    new_number, slide,
};

/// Tells apart two games with the same seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub u64);

/// How a board stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A move is legal, and there is no win to announce.
    Playing,
    /// It holds a 2048 tile, or a larger one.
    Won,
    /// No move is legal.
    Lost,
}

/// What the player chose to do when the game was won or lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Stage {
    /// The player has not chosen yet, or the game has not ended.
    Open,
    /// The player kept playing after the win.
    Continued,
    /// The player accepted the win or the loss, so the game is over.
    Closed,
}

/// Whether the game's new tiles can be reproduced from its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum TileOrigin {
    /// Every tile came from the seed.
    Seeded,
    /// Some tiles came from the C program, or from [`RandomSource::Stream`].
    Foreign,
}

/// A kind of help that a player had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Aid {
    /// A move was taken back.
    Undo,
    /// The solver's advice was shown.
    Hint,
    /// A move was not the player's.
    Automatic,
    /// The first position was chosen, not dealt.
    Practice,
    /// The solver made moves that the [`Record`] has since dropped, so undo can't take them back.
    Solver,
}

/// Counts for the tutor, which stops a wrong move before it is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tutoring {
    /// On how many boards a move was stopped.
    pub stopped: u64,
    /// On how many of those the player then found a good move.
    pub put_right: u64,
}

/// How far undo reaches behind the latest move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoDepth {
    /// This many moves; 0 allows no undo.
    Moves(usize),
    /// As far as the record goes.
    Unlimited,
}

/// A record of turns, and what is known about how they came to be played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// Stays the same for as long as the game lasts.
    pub id: GameId,
    /// Decides the new tiles under [`RandomSource::Seeded`].
    pub seed: Seed,
    /// Whether the seed decided all the tiles.
    pub tile_origin: TileOrigin,
    /// What the player chose at the win or the loss. The caller sets this; [`Game::outcome`] reads it.
    pub stage: Stage,
    /// The help used so far.
    pub aids: BTreeSet<Aid>,
    /// The tutor's counts, which the caller keeps up to date.
    pub tutoring: Tutoring,
    /// The first position and the turns.
    pub record: Record,
}

/// A new game: an empty board with two tiles dealt onto it. The C program's `init_game`.
pub fn init_game(
    id: GameId,
    size: Size,
    rule: SpawnRule,
    seed: Seed,
    source: RandomSource,
) -> Game {
    let mut board = Board::empty(size);
    let mut generator = source.generator(seed, 0);
    new_number(&mut board, rule, &mut generator);
    new_number(&mut board, rule, &mut generator);
    let mut game =
        Game::new(id, seed, Record::new(Position { board, score: Score(0), moves: 0 }, rule));
    game.note_source(source);
    game
}

/// A 2048 tile wins, even on a locked board. Otherwise a locked board loses. The C program's
/// `check`, which also shows the message that here is left to the caller.
pub fn check(board: &Board) -> Outcome {
    if board.has_goal() { Outcome::Won } else { check_locked(board) }
}

/// Lost if no move is legal, whatever the tiles are.
pub fn check_locked(board: &Board) -> Outcome {
    for direction in Direction::ALL {
        if slide(board, direction).is_some() {
            return Outcome::Playing;
        }
    }
    Outcome::Lost
}

impl Game {
    /// A game that goes on from a record's position, at [`Stage::Open`] and with no help used.
    pub fn new(id: GameId, seed: Seed, record: Record) -> Game {
        Game {
            id,
            seed,
            tile_origin: TileOrigin::Seeded,
            stage: Stage::Open,
            aids: BTreeSet::new(),
            tutoring: Tutoring::default(),
            record,
        }
    }

    /// The board, the score and the move count now.
    pub fn position(&self) -> &Position {
        self.record.position()
    }

    /// The board now.
    pub fn board(&self) -> &Board {
        &self.position().board
    }

    /// The seed that settles a tie between automatic moves in this position.
    pub fn tie_seed(&self) -> Seed {
        // New tiles use branch `moves + 1` of the seed. Ties use `!moves` (C's `~moves`), so the two
        // never share a branch.
        self.seed.branch(!self.position().moves)
    }

    /// Whether a move was ever made, even one that was then undone.
    pub fn has_begun(&self) -> bool {
        self.position().moves > 0 || !self.record.undone().is_empty()
    }

    /// [`check`] of the board, except that a game which goes on after its win can only be lost.
    pub fn outcome(&self) -> Outcome {
        match self.stage {
            Stage::Continued => check_locked(self.board()),
            Stage::Open | Stage::Closed => check(self.board()),
        }
    }

    /// Slides the tiles and deals a new one. A blocked move gives none, and changes nothing.
    pub fn play(
        &mut self,
        direction: Direction,
        mover: Mover,
        source: RandomSource,
    ) -> Option<Turn> {
        let mut board = slide(self.board(), direction)?.board;
        let mut generator = source.generator(self.seed, self.position().moves.saturating_add(1));
        let spawn = new_number(&mut board, self.record.rule(), &mut generator);
        let turn = Turn { direction, spawn, mover };
        if self.record.turns_to_drop().iter().any(|old| old.mover.is_solver()) {
            self.aids.insert(Aid::Solver);
        }
        // `push` replays the turn, and so updates the board, the score and the count of moves.
        self.record.push(turn).expect("the slide and the new tile follow the rules");
        self.note_source(source);
        if mover != Mover::Player {
            self.aids.insert(Aid::Automatic);
        }
        Some(turn)
    }

    /// Whether there is a turn to take back, and fewer than `depth` are undone already.
    pub fn can_undo(&self, depth: UndoDepth) -> bool {
        let in_reach = match depth {
            UndoDepth::Moves(moves) => self.record.undone().len() < moves,
            UndoDepth::Unlimited => true,
        };
        in_reach && !self.record.played().is_empty()
    }

    /// Takes back the last turn, if `depth` allows it, and notes [`Aid::Undo`].
    pub fn undo(&mut self, depth: UndoDepth) -> Option<Turn> {
        if !self.can_undo(depth) {
            return None;
        }
        let last = self.record.played().len() - 1;
        let turn = self.record.played()[last];
        self.record.seek(last);
        self.aids.insert(Aid::Undo);
        Some(turn)
    }

    /// Plays the last undone turn again, with the same new tile. None if there is none.
    pub fn redo(&mut self) -> Option<Turn> {
        let turn = *self.record.undone().first()?;
        self.record.seek(self.record.played().len() + 1);
        Some(turn)
    }

    fn note_source(&mut self, source: RandomSource) {
        if let RandomSource::Stream(_) = source {
            self.tile_origin = TileOrigin::Foreign;
        }
    }
}
