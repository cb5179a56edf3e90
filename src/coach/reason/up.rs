//! Why up is safe, or worth it, on a board where it is the move to play. Players learn to fear the
//! move that pulls their tiles off their row, and most of their mistakes come from not playing it.

use super::{CLEAR_RISK, LOOK_AHEAD};
use crate::coach::facts::Move;
use crate::rules::Cell;

/// Smaller tiles are not what a player is afraid to move.
const SMALLEST_AT_STAKE: u64 = 32;

/// Words that follow "Up ". None if no simple fact speaks for it.
pub fn why_up(up: &Move, others: &[Move]) -> Option<String> {
    let (board, line) = (up.before, up.orientation.line_name());
    let largest = board.top_tile().filter(|tile| tile.value() >= SMALLEST_AT_STAKE)?;
    let row =
        (0..board.size().side() as u8).map(|along| up.orientation.cell(board.size(), 0, along));
    let at_stake = Vec::from_iter(
        row.filter(|&cell| board.get(cell).is_some_and(|it| it.value() >= SMALLEST_AT_STAKE)),
    );
    let stays = |cell: &Cell| up.path_from(*cell).is_some_and(|path| path.to == *cell);
    let largest_cells =
        Vec::from_iter(at_stake.iter().copied().filter(|&cell| board.get(cell) == Some(largest)));

    if largest_cells.is_empty() {
        Some(format!("costs little here: your {largest} is off your {line} already"))
    } else if at_stake.iter().all(stays) {
        Some(format!("is safe here: the large tiles in your {line} don't move"))
    } else if others.iter().all(|other| other.risk(LOOK_AHEAD) >= up.risk(LOOK_AHEAD) + CLEAR_RISK)
    {
        Some("is worth it here: every other move is likelier to lock the board".into())
    } else if largest_cells.iter().all(stays) {
        Some(format!("costs little here: your {largest} doesn't move"))
    } else {
        None
    }
}
