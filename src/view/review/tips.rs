//! The words of the five tips, turned to the player's corner, and their part of How to Play.

use curses_2048::coach::{Orientation, Reason, Tip, Tips};
use curses_2048::rules::Direction::{self, Down, Left, Right, Up};
use curses_2048::rules::{Board, Cell};

use super::contrast::Contrast;
use crate::view::Palette;
use crate::view::text::{Text, wrapped_rows};

const INTRODUCTION: &str = "A script that follows them makes 2048 in one game of three. Learn \
    one at a time, in the order below; each game's review names your next. In play, apply those \
    that you know from the lowest number up. If moves still tie, any will do.";
const TILE_COLUMNS: usize = 4;
/// A small board, and the gap beside it.
const BOARD_COLUMNS: i32 = 22;
const NARROWEST_WORDS: i32 = 30;

pub fn name(tip: Tip, orientation: Orientation) -> String {
    match tip {
        Tip::KeepWayOut => "Keep a way out".into(),
        Tip::BuildRow => format!("Build your {} from the corner", orientation.line_name()),
        Tip::AvoidForcedMove => format!("Don't be forced {}", orientation.turned(Up)),
        Tip::LookAhead => "Look one move ahead".into(),
        Tip::WallInNoTile => "Wall in no tile".into(),
    }
}

/// Such as "Tip 4: Look one move ahead".
pub fn title(tip: Tip, orientation: Orientation) -> String {
    format!("Tip {}: {}", tip.number(), name(tip, orientation))
}

/// The tip in one sentence. docs/review.md has the same words.
pub fn advice(tip: Tip, orientation: Orientation) -> String {
    let (corner, edge) = (orientation.corner_name(), orientation.edge_name());
    let up = orientation.turned(Up);
    match tip {
        Tip::KeepWayOut => {
            "Before all else, choose a move that leaves two free cells, or two equal \
            tiles lined up to merge, before the new tile comes."
                .into()
        }
        Tip::BuildRow => format!(
            "Choose the move that leaves the largest tile in the {corner} corner, then the largest \
             beside it, and so on along the {edge}."
        ),
        Tip::AvoidForcedMove => format!(
            "Of the moves that are best for your {edge}, choose one after which no new tile can force \
             you to move {up}, or out of your corner."
        ),
        Tip::LookAhead => format!(
            "Of the moves that are best for your {edge}, choose the one that scores most together \
             with your next move, ignoring the new tile."
        ),
        Tip::WallInNoTile => {
            "If moves are still equal, choose the one that leaves fewest tiles with \
            a larger tile, or the edge, on every side."
                .into()
        }
    }
}

/// What a player who keeps the tip has done, to follow "You".
pub fn deed(tip: Tip, orientation: Orientation) -> String {
    match tip {
        Tip::KeepWayOut => "kept a way out".into(),
        Tip::BuildRow => format!("built your {}", orientation.edge_name()),
        Tip::AvoidForcedMove => format!("avoided being forced {}", orientation.turned(Up)),
        Tip::LookAhead => "looked one move ahead".into(),
        Tip::WallInNoTile => "walled in the fewest tiles".into(),
    }
}

/// In the usual orientation: a board, a move that breaks the tip, and the move that the tips choose.
fn example(tip: Tip) -> (&'static str, Direction, Direction) {
    match tip {
        Tip::KeepWayOut => ("0 2 8 4 / 4 2 8 2 / 16 4 32 4 / 64 32 16 2", Left, Down),
        Tip::BuildRow => ("0 0 0 0 / 0 0 0 0 / 2 16 0 0 / 64 16 4 2", Right, Down),
        Tip::AvoidForcedMove => ("0 0 2 0 / 0 0 0 0 / 16 4 0 0 / 32 16 4 2", Down, Left),
        Tip::LookAhead => ("0 0 0 0 / 0 0 0 0 / 0 8 0 0 / 64 32 16 8", Left, Right),
        Tip::WallInNoTile => ("0 0 0 0 / 0 0 4 0 / 16 4 0 0 / 128 16 8 2", Right, Down),
    }
}

fn turned_example(tip: Tip, tips: Tips) -> Contrast {
    let (text, worse, better) = example(tip);
    let usual: Board = text.parse().expect("the example is a board");
    let (size, side) = (usual.size(), usual.size().side() as u8);
    let mut tiles = vec![None; size.area()];
    for cell in size.cells() {
        let Cell { row, column } = tips.orientation.cell(size, side - 1 - cell.row, cell.column);
        tiles[usize::from(row * side + column)] = usual.get(cell);
    }
    let board = Board::from_tiles(size, tiles);
    let [worse, better] = [worse, better].map(|way| tips.orientation.turned(way));
    Contrast::new(&board, tips, worse, better, Reason::find(&board, tips, worse, better))
}

/// Each tip beside its example, or under it in a narrow window.
pub fn tip_rows(palette: &Palette, tips: Tips, width: i32) -> Vec<Text> {
    let mut rows = vec![Text::default(), Text::new("Five tips", palette.dim)];
    rows.extend(wrapped_rows(INTRODUCTION, palette.text, width));
    let is_beside = width >= BOARD_COLUMNS + NARROWEST_WORDS;
    let columns = if is_beside { width - BOARD_COLUMNS } else { width };
    for tip in Tip::IN_ORDER_OF_LEARNING {
        let example = turned_example(tip, tips);
        let mut words = wrapped_rows(&title(tip, tips.orientation), palette.accent.bold(), columns);
        words.extend(wrapped_rows(&advice(tip, tips.orientation), palette.text, columns));
        let answer = format!("Here, move {}. {}", example.better, example.explanation());
        words.extend(wrapped_rows(&answer, palette.dim, columns));

        let mut board = board_rows(palette, &example.boards[0].board);
        rows.push(Text::default());
        if is_beside {
            board.resize(board.len().max(words.len()), Text::default());
            words.resize(board.len(), Text::default());
            let pairs = board.into_iter().zip(words);
            rows.extend(
                pairs.map(|(left, right)| left.padded(BOARD_COLUMNS, palette.text).join(right)),
            );
        } else {
            rows.extend(board.into_iter().chain(words));
        }
    }
    rows
}

/// A board as rows of text, so that it scrolls with the page.
fn board_rows(palette: &Palette, board: &Board) -> Vec<Text> {
    let mut rows = vec![Text::default(); board.size().side()];
    let empty = palette.tray.map_or(palette.dim, |tray| tray.empty);
    for cell in board.size().cells() {
        let tile = board.get(cell);
        let (text, style) =
            tile.map_or((".".into(), empty), |tile| (tile.to_string(), palette.tile(tile)));
        let row = &mut rows[usize::from(cell.row)];
        row.push(format!("{text:^TILE_COLUMNS$}"), style);
        row.push(" ", palette.text);
    }
    rows
}

#[cfg(test)]
mod tests {
    use curses_2048::rules::SpawnRule;

    use super::*;

    #[test]
    fn each_example_turns_on_its_own_tip_in_every_orientation() {
        for orientation in Orientation::ALL {
            let tips = Tips { orientation, rule: SpawnRule::Coursework };
            for tip in Tip::ALL {
                let Contrast { played, better, reason, boards } = turned_example(tip, tips);
                assert_eq!(tips.choose(&boards[0].board, &Direction::ALL), [better], "{tip:?}");
                assert_eq!(tips.check(&boards[0].board, played).broken, Some(tip));
                assert_eq!(reason.and_then(Reason::tip), Some(tip));
            }
        }
    }

    #[test]
    fn the_manual_has_the_same_words() {
        let manual = include_str!("../../../docs/review.md");
        for tip in Tip::ALL {
            for words in [name(tip, Orientation::USUAL), advice(tip, Orientation::USUAL)] {
                assert!(manual.contains(&words), "{words}");
            }
        }
    }
}
