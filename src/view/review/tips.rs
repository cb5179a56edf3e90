//! The tips' part of How to Play: each tip, with a picture of the board to avoid.

use curses_2048::coach::{Tip, Tips};
use curses_2048::rules::{Board, Cell};

use super::boards::board_after;
use crate::view::Palette;
use crate::view::text::{Text, wrapped_rows};

const INTRODUCTION: &str = "If two tips disagree, follow the first. The last is for beginners: \
    once you make 1024, you can choose better than it does. After each game, the review names a \
    tip to learn.";
const TILE_COLUMNS: usize = 4;
/// A small board, and the gap beside it.
const BOARD_COLUMNS: i32 = 24;

pub fn tip_rows(palette: &Palette, tips: Tips, width: i32) -> Vec<Text> {
    let mut rows = vec![Text::default(), Text::new("Tips that win games", palette.dim)];
    rows.extend(wrapped_rows(INTRODUCTION, palette.text, width));
    for &tip in Tip::ALL {
        rows.push(Text::default());
        rows.extend(wrapped_rows(&tip.name(tips.orientation), palette.accent.bold(), width));
        rows.extend(wrapped_rows(
            &format!("{} {}", tip.advice(tips.orientation), tip.detail(tips.orientation)),
            palette.text,
            width,
        ));
        rows.extend(example_rows(palette, tip, tips, width));
    }
    rows
}

/// The example's two boards, side by side if they fit, and then what the wrong move did.
fn example_rows(palette: &Palette, tip: Tip, tips: Tips, width: i32) -> Vec<Text> {
    let (board, worse) = tip.example(tips.orientation);
    let better = tips.choose(&board)[0];
    let reason = tips.reason(tip, &board, worse, better).expect("the example breaks its tip");
    let before = board_rows(palette, Text::new("Before", palette.dim), &board, &[]);
    let label = Text::new(format!("Avoid: after {worse}"), palette.bad);
    let after =
        board_rows(palette, label, &board_after(&board, worse), &reason.marks().after_played);

    let mut rows = Vec::new();
    if width >= 2 * BOARD_COLUMNS {
        for (left, right) in before.into_iter().zip(after) {
            rows.push(left.padded(BOARD_COLUMNS, palette.text).join(right));
        }
    } else {
        rows = [before, after].concat();
    }
    rows.extend(wrapped_rows(
        &reason.in_words(better, tips.orientation).explanation(worse),
        palette.dim,
        width,
    ));
    rows
}

/// A label and a board as rows of text, so that they scroll with the page. A marked free cell has a
/// `?`, for the new tile that may come there.
fn board_rows(palette: &Palette, label: Text, board: &Board, marks: &[Cell]) -> Vec<Text> {
    let mut rows = vec![Text::default(); board.size().side()];
    let empty = palette.tray.map_or(palette.dim, |tray| tray.empty);
    for cell in board.size().cells() {
        let (text, style) = match board.get(cell) {
            Some(tile) => (tile.to_string(), palette.tile(tile)),
            None if marks.contains(&cell) => ("?".into(), palette.bad.bold()),
            None => (".".into(), empty),
        };
        let row = &mut rows[usize::from(cell.row)];
        row.push(format!("{text:^TILE_COLUMNS$}"), style);
        row.push(" ", palette.text);
    }
    [vec![label], rows].concat()
}
