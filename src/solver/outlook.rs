//! Outlook, the solver's rating of each move, and the move that the solver plays.

mod play_out;

use super::{Effort, FULL_VALUE, Fate, Values, evaluate, has_network};
use crate::rules::{Board, Direction, SpawnRule};

/// The solver's rating of each legal move, from 0 to 100. It looks about 1,000 moves ahead, so a
/// healthy 4x4 board is worth about 80. A move that is certain to make the first 2048, now or with
/// the next move, gets 100.
///
/// From 5x5 up, the solver has no network, so a move's outlook is the percentage of quick games from
/// it that last 100 moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    points: [Option<f32>; 4],
    fates: [Option<Fate>; 4],
    values: Values,
}

/// The outlook of each move of a board on which the player is to move.
pub fn outlook(board: &Board, rule: SpawnRule, effort: Effort) -> Outlook {
    let values = evaluate(board, rule, effort);
    let has_network = has_network(board, rule);
    let fates = Direction::ALL.map(|direction| Fate::of(board, rule, direction));
    let points = Direction::ALL.map(|direction| match fates[direction as usize]? {
        Fate::Wins | Fate::WinsNextMove => Some(100.0),
        Fate::Loses => Some(0.0),
        Fate::Open if has_network => Some(100.0 * values.get(direction)? / FULL_VALUE),
        Fate::Open => Some(100.0 * play_out::chance_of_lasting(board, rule, direction)?),
    });
    Outlook { points, fates, values }
}

impl Outlook {
    /// The outlook of one move. None if the move is blocked.
    pub fn get(&self, direction: Direction) -> Option<f32> {
        self.points[direction as usize]
    }

    /// What [`evaluate`] found for every move.
    pub fn values(&self) -> Values {
        self.values
    }

    /// What a move is certain to lead to. None if the move is blocked.
    pub fn fate(&self, direction: Direction) -> Option<Fate> {
        self.fates[direction as usize]
    }

    /// Whether some move is certain to make the first 2048, now or with the next move.
    pub fn has_certain_win(&self) -> bool {
        self.fates.iter().any(|&fate| fate > Some(Fate::Open))
    }

    /// The solver's move and its outlook, which is the highest. None on a locked board.
    pub fn best(&self) -> Option<(Direction, f32)> {
        let direction = self.best_of(&Direction::ALL)?;
        Some((direction, self.get(direction)?))
    }

    /// The legal one of these moves that has the highest outlook. A tie goes to the better fate, then
    /// to the higher value, and then to the move that is listed first.
    pub fn best_of(&self, moves: &[Direction]) -> Option<Direction> {
        let rank =
            |direction| (self.get(direction), self.fate(direction), self.values.get(direction));
        let legal = moves.iter().copied().filter(|&direction| self.get(direction).is_some());
        legal.reduce(|best, direction| if rank(direction) > rank(best) { direction } else { best })
    }

    /// How far a move's outlook is below that of the best move. None if the move is blocked.
    pub fn loss(&self, direction: Direction) -> Option<f32> {
        Some(self.best()?.1 - self.get(direction)?)
    }
}
