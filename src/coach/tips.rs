//! Five tips that win games without any search. Take the legal moves, and let each tip in turn keep
//! those that it likes best.
//!
//! The comments speak of the usual orientation: the bottom row, with the corner at the left. A
//! parameter named `after` is a board just after a slide, before its new tile has appeared.

use std::cmp::Reverse;

use super::Orientation;
use super::facts::{is_enclosed, lined_up, with_tile};
use crate::rules::Direction::{self, Down, Left, Right};
use crate::rules::{Board, Cell, Mover, Record, Score, Slide, SpawnRule, Tile, slide};

/// How many of a player's moves are checked to find their orientation. A hint must come at once, and
/// a review covers a whole game to 2048.
const MOVES_IN_PLAY: usize = 200;
const MOVES_IN_REVIEW: usize = 1000;

/// The tips' numbers give the order in which to apply them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tip {
    /// Leave two free cells, or two equal tiles lined up.
    KeepWayOut = 1,
    /// Have the largest tile in the corner, then the largest beside it, and so on along the row.
    BuildRow,
    /// Wherever the new tile lands, have a move that isn't up and that spares the corner.
    AvoidForcedMove,
    /// Score most in this move and the next together.
    LookAhead,
    /// Leave fewest tiles that have only larger ones around them.
    WallInNoTile,
}

impl Tip {
    /// In the order of applying.
    pub const ALL: [Tip; 5] =
        [Tip::KeepWayOut, Tip::BuildRow, Tip::AvoidForcedMove, Tip::LookAhead, Tip::WallInNoTile];
    /// In the order in which a new player gains most from them.
    pub const IN_ORDER_OF_LEARNING: [Tip; 5] =
        [Tip::BuildRow, Tip::LookAhead, Tip::WallInNoTile, Tip::KeepWayOut, Tip::AvoidForcedMove];

    /// From 1 to 5.
    pub fn number(self) -> u8 {
        self as u8
    }
}

/// Tip 1.
fn has_way_out(after: &Board) -> bool {
    after.free_count() >= 2 || has_pair_lined_up(after)
}

/// Tip 2. Rows compare cell by cell, from the corner.
pub(super) fn row_from_corner(after: &Board, orientation: Orientation) -> Vec<Option<Tile>> {
    let size = after.size();
    (0..size.side() as u8).map(|along| after.get(orientation.cell(size, 0, along))).collect()
}

/// Tip 3 dislikes a move that leaves such cells: a new tile in one of them can leave no safe move.
pub(super) fn forcing_cells(after: &Board, rule: SpawnRule, orientation: Orientation) -> Vec<Cell> {
    if has_pair_lined_up(after) {
        return Vec::new();
    }
    let forces = |cell, tile| best_safe_gain(&with_tile(after, cell, tile), orientation).is_none();
    let odds = rule.odds(after);
    after.free_cells().filter(|&cell| odds.iter().any(|&(tile, _)| forces(cell, tile))).collect()
}

/// Tip 4. The new tile is ignored.
pub(super) fn points_in_two_moves(slid: &Slide, orientation: Orientation) -> Score {
    slid.gain + best_safe_gain(&slid.board, orientation).unwrap_or_default()
}

/// Tip 5 wants fewest of these cells, whose tiles have only larger ones around them.
pub(super) fn walled_in(after: &Board) -> Vec<Cell> {
    let is_walled_in = |&cell: &Cell| after.get(cell).is_some() && is_enclosed(after, cell);
    after.size().cells().filter(is_walled_in).collect()
}

fn has_pair_lined_up(board: &Board) -> bool {
    !lined_up(board).is_empty()
}

/// The most points from a safe move, which isn't up and leaves the corner's tile there. None if no
/// move is safe.
fn best_safe_gain(board: &Board, orientation: Orientation) -> Option<Score> {
    let corner = orientation.cell(board.size(), 0, 0);
    let slides =
        [Left, Down, Right].into_iter().filter_map(|way| slide(board, orientation.turned(way)));
    slides.filter(|slid| slid.board.get(corner) >= board.get(corner)).map(|slid| slid.gain).max()
}

/// The tips, as they apply in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tips {
    /// The player's corner and edge.
    pub orientation: Orientation,
    /// Tip 3 needs to know which tiles may appear.
    pub rule: SpawnRule,
}

/// How one move stands with the tips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TipCheck {
    /// The first tip, in the order of applying, that throws the move out.
    pub broken: Option<Tip>,
    chances: [bool; 5],
}

impl TipCheck {
    /// Whether this tip narrowed the choice, and no earlier one had thrown the move out.
    pub fn gave_chance_to(self, tip: Tip) -> bool {
        self.chances[usize::from(tip.number()) - 1]
    }
}

impl Tips {
    /// For a board whose history is unknown: the orientation whose row is best built.
    pub fn for_board(board: &Board, rule: SpawnRule) -> Tips {
        Tips::fitting(&[], board, rule)
    }

    /// For a game that is going on: the orientation that its player keeps now.
    pub fn in_play(record: &Record) -> Tips {
        Tips::for_player(record, MOVES_IN_PLAY)
    }

    /// For a review: the orientation that the game's player kept.
    pub fn in_review(record: &Record) -> Tips {
        Tips::for_player(record, MOVES_IN_REVIEW)
    }

    /// The orientation in which the fewest of the player's latest moves break a tip. The first board
    /// settles a tie, because the tips work only if the corner stays the same all through a game.
    fn for_player(record: &Record, most_moves: usize) -> Tips {
        let turns = record.played().iter().enumerate();
        let own_turns = Vec::from_iter(turns.filter(|(_, turn)| turn.mover == Mover::Player));
        let (mut replay, mut moves) = (record.clone(), Vec::new());
        for &(nth, turn) in &own_turns[own_turns.len().saturating_sub(most_moves)..] {
            replay.seek(nth);
            moves.push((replay.position().board, turn.direction));
        }
        Tips::fitting(&moves, &record.start().board, record.rule())
    }

    fn fitting(moves: &[(Board, Direction)], board: &Board, rule: SpawnRule) -> Tips {
        let misfit = |tips: &Tips| {
            let breaches =
                moves.iter().filter(|(before, way)| tips.check(before, *way).broken.is_some());
            (breaches.count(), Reverse(row_from_corner(board, tips.orientation)))
        };
        let all = Orientation::ALL.map(|orientation| Tips { orientation, rule });
        all.into_iter().min_by_key(misfit).expect("there are eight")
    }

    /// Of these moves, the legal ones that one tip likes best.
    pub fn narrow(self, tip: Tip, board: &Board, moves: &[Direction]) -> Vec<Direction> {
        let Tips { orientation, rule } = self;
        match tip {
            Tip::KeepWayOut => best_by(board, moves, |slid| has_way_out(&slid.board)),
            Tip::BuildRow => {
                best_by(board, moves, |slid| row_from_corner(&slid.board, orientation))
            }
            Tip::AvoidForcedMove => best_by(board, moves, |slid| {
                forcing_cells(&slid.board, rule, orientation).is_empty()
            }),
            Tip::LookAhead => best_by(board, moves, |slid| points_in_two_moves(slid, orientation)),
            Tip::WallInNoTile => {
                best_by(board, moves, |slid| Reverse(walled_in(&slid.board).len()))
            }
        }
    }

    /// Of these moves, the legal ones that are left when all five tips have narrowed them in turn.
    pub fn choose(self, board: &Board, moves: &[Direction]) -> Vec<Direction> {
        let mut left = moves.to_vec();
        for tip in Tip::ALL {
            left = self.narrow(tip, board, &left);
        }
        left
    }

    /// Checks a move against all the legal ones.
    pub fn check(self, board: &Board, played: Direction) -> TipCheck {
        let legal = Direction::ALL.into_iter().filter(|&way| slide(board, way).is_some());
        self.check_among(board, played, &Vec::from_iter(legal))
    }

    /// Checks a move against these legal ones, of which it must be one.
    pub fn check_among(self, board: &Board, played: Direction, moves: &[Direction]) -> TipCheck {
        let (mut check, mut left) = (TipCheck::default(), moves.to_vec());
        for (nth, tip) in Tip::ALL.into_iter().enumerate() {
            if left.len() == 1 || check.broken.is_some() {
                break;
            }
            let kept = self.narrow(tip, board, &left);
            check.chances[nth] = kept.len() < left.len();
            check.broken = if kept.contains(&played) { None } else { Some(tip) };
            left = kept;
        }
        check
    }
}

/// The legal moves that have the highest merit.
fn best_by<M: Ord>(
    board: &Board,
    moves: &[Direction],
    merit: impl Fn(&Slide) -> M,
) -> Vec<Direction> {
    let merits =
        Vec::from_iter(moves.iter().filter_map(|&way| Some((way, merit(&slide(board, way)?)))));
    let highest = merits.iter().map(|(_, merit)| merit).max();
    merits.iter().filter(|(_, merit)| Some(merit) == highest).map(|&(way, _)| way).collect()
}
