//! The cells that a reason is about. A board may have more tiles of the value that a reason names,
//! so the very tiles that it means are followed from one board to the other.

use super::Reason;
use crate::coach::Tips;
use crate::coach::facts::{lined_up, merged_pairs};
use crate::coach::tips::{forcing_cells, walled_in};
use crate::rules::{Board, Cell, Direction, Path, Tile, paths, slide};

impl Reason {
    /// The cells that the reason is about, so that a picture can mark them. It takes the board
    /// before the move, after the played move and after the better move, and gives a list of cells
    /// for each of the three.
    pub fn cells(self, tips: Tips, [before, played, better]: [&Board; 3]) -> [Vec<Cell>; 3] {
        let (to_played, to_better) = (paths_to(before, played), paths_to(before, better));
        let on_played_board = |cells| [Vec::new(), cells, Vec::new()];
        // Takes cells of the better move's board, and marks the same tiles after either move.
        let on_both_boards = |cells: Vec<Cell>| {
            let mut same_tiles = Vec::new();
            for &cell in &cells {
                let mut places = destinations(&to_played, &origins(&to_better, cell)).into_iter();
                same_tiles.extend(places.find(|&place| played.get(place) == better.get(cell)));
            }
            [Vec::new(), same_tiles, cells]
        };
        match self {
            Reason::MissesWin => match played.top_tile() {
                Some(tile) => Reason::PassesMerge { tile }.cells(tips, [before, played, better]),
                None => on_played_board(Vec::new()),
            },
            Reason::PassesMerge { tile } | Reason::SplitsPair { tile } => {
                let pair = merged_pair(&to_better, tile);
                let after = destinations(&to_played, &pair);
                [pair, after, Vec::new()]
            }
            Reason::MissesSetUp { tile } => on_both_boards(lined_up_pair(better, Some(tile))),
            Reason::LeavesCorner { .. } => {
                let corner = tips.orientation.cell(before.size(), 0, 0);
                on_played_board(destinations(&to_played, &[corner]))
            }
            Reason::WeakerRow { place, .. } => {
                let cell = tips.orientation.cell(before.size(), 0, place);
                [Vec::new(), vec![cell], vec![cell]]
            }
            Reason::CanBeForced { .. } => {
                on_played_board(forcing_cells(played, tips.rule, tips.orientation))
            }
            // The largest pair that the better move merges, and the largest that it lines up.
            Reason::ScoresLess { .. } => {
                let merged =
                    merged_pairs(before, better).pop().map(|tile| merged_pair(&to_better, tile));
                let largest = lined_up(better).into_iter().map(|(_, tile)| tile).max();
                [merged.unwrap_or_default(), Vec::new(), lined_up_pair(better, largest)]
            }
            Reason::WallsIn { .. } => [Vec::new(), walled_in(played), walled_in(better)],
            Reason::NoWayOut
            | Reason::EndsGame { .. }
            | Reason::Trapped { .. }
            | Reason::LessRoom { .. } => on_played_board(played.free_cells().collect()),
        }
    }
}

/// The paths of the move that turns one board into the other. Empty if no move does.
fn paths_to(before: &Board, after: &Board) -> Vec<Path> {
    let leads_there =
        |&way: &Direction| slide(before, way).is_some_and(|slid| slid.board == *after);
    Direction::ALL.into_iter().find(leads_there).map_or(Vec::new(), |way| paths(before, way))
}

/// Where the tiles in these cells go.
fn destinations(paths: &[Path], cells: &[Cell]) -> Vec<Cell> {
    paths.iter().filter(|path| cells.contains(&path.from)).map(|path| path.to).collect()
}

/// Where the tile in this cell came from: two cells if it was made by a merge.
fn origins(paths: &[Path], cell: Cell) -> Vec<Cell> {
    paths.iter().filter(|path| path.to == cell).map(|path| path.from).collect()
}

/// The cells, before the move, of two tiles of this value that it merges.
fn merged_pair(paths: &[Path], tile: Tile) -> Vec<Cell> {
    let with_tile = paths.iter().filter(|path| path.tile == tile);
    with_tile.map(|path| origins(paths, path.to)).find(|cells| cells.len() == 2).unwrap_or_default()
}

fn lined_up_pair(board: &Board, tile: Option<Tile>) -> Vec<Cell> {
    let with_tile = lined_up(board).into_iter().filter(|&(_, other)| Some(other) == tile);
    with_tile.map(|(cell, _)| cell).take(2).collect()
}
