//! The tiles: at rest, sliding, and marked after a move.

use curses_2048::rules::{Board, Cell, Direction, Spawn, Tile};

use super::Palette;
use super::canvas::{Canvas, Colour, Emphasis, Rect, Style, width_of};
use super::layout::Grid;

const NEW_MARK: &str = "+";
const MERGED_MARK: &str = "*";

/// The move that led to the board on show.
#[derive(Clone, Copy)]
pub struct LastMove {
    pub before: Board,
    pub direction: Direction,
    pub spawn: Spawn,
    /// How far the tiles have slid, from 0. At 1 they have arrived.
    pub progress: f32,
}

/// Where one tile of the old board went.
struct Path {
    from: Cell,
    to: Cell,
    tile: Tile,
}

pub fn board_display(
    canvas: &mut Canvas,
    palette: &Palette,
    grid: &Grid,
    board: &Board,
    last: Option<&LastMove>,
) {
    let sliding = last.filter(|last| last.progress < 1.0);
    for cell in board.size().cells() {
        tile_display(
            canvas,
            palette,
            grid.cell(cell),
            board.get(cell).filter(|_| sliding.is_none()),
            "",
        );
    }
    let Some(last) = last else { return };
    for Path { from, to, tile } in paths(last, board) {
        let (start, end) = (grid.cell(from), grid.cell(to));
        if sliding.is_some() {
            let between = |a: i32, b: i32| a + ((b - a) as f32 * last.progress).round() as i32;
            let area = Rect { x: between(start.x, end.x), y: between(start.y, end.y), ..start };
            tile_display(canvas, palette, area, Some(tile), "");
        } else if board.get(to) != Some(tile) {
            tile_display(canvas, palette, end, board.get(to), MERGED_MARK);
        }
    }
    if sliding.is_none() {
        tile_display(canvas, palette, grid.cell(last.spawn.cell), Some(last.spawn.tile), NEW_MARK);
    }
}

/// Reads the paths off the two boards, so that the rules need know nothing of animation: along
/// each line, old tiles fill the next cell until they add up to what it now holds.
fn paths(last: &LastMove, after: &Board) -> Vec<Path> {
    let end = after.size().side() as u8 - 1;
    let cell = |line, depth| match last.direction {
        Direction::Up => Cell { row: depth, column: line },
        Direction::Down => Cell { row: end - depth, column: line },
        Direction::Left => Cell { row: line, column: depth },
        Direction::Right => Cell { row: line, column: end - depth },
    };
    let mut paths = Vec::new();
    for line in 0..=end {
        let (mut filling, mut sum) = (0, 0);
        for from in (0..=end).map(|depth| cell(line, depth)) {
            let Some(tile) = last.before.get(from) else { continue };
            let to = cell(line, filling);
            paths.push(Path { from, to, tile });
            sum += tile.value();
            if sum >= after.get(to).map_or(0, Tile::value) {
                (filling, sum) = (filling + 1, 0);
            }
        }
    }
    paths
}

fn tile_display(
    canvas: &mut Canvas,
    palette: &Palette,
    area: Rect,
    tile: Option<Tile>,
    mark: &str,
) {
    let middle = area.row(area.height / 2);
    let (style, text) = match (tile, palette.empty) {
        (Some(tile), _) => (palette.tile(tile), label(tile, area.width)),
        (None, None) if area.height > 2 => return canvas.frame(area, palette.text),
        (None, Some(style)) if area.height > 1 => (style, String::new()),
        // Cells of one row may touch those above and below, and would read as stripes.
        (None, style) => (style.unwrap_or(palette.text), ".".into()),
    };
    // A row without text is sent without a text colour, which saves a third of a move's bytes.
    canvas.fill(area, Style { ink: Colour::Default, ..style });
    let has_corner = area.height > 1 || area.width / 2 > width_of(&text) / 2;
    let is_bold = !has_corner && !mark.is_empty() && style.emphasis == Emphasis::None;
    if !text.is_empty() {
        canvas.fill(middle, style);
        canvas.centred_text(
            middle,
            &text,
            if is_bold { style.with(Emphasis::Bold) } else { style },
        );
    }
    if has_corner && !mark.is_empty() {
        canvas.text(area.corner(), mark, style);
    }
}

/// A tile's value, shortened to thousands or more if it must be: 131072 becomes `131k`.
pub fn label(tile: Tile, columns: i32) -> String {
    let units = (0..).zip(["", "k", "M", "G", "T"]);
    let mut labels =
        units.map(|(power, unit)| format!("{}{unit}", tile.value() / 1000u64.pow(power)));
    labels.find(|label| width_of(label) <= columns).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_shorten_only_where_they_must() {
        let shown = |value, columns| label(Tile::from_value(value).unwrap(), columns);
        assert_eq!(
            [shown(131072, 6), shown(131072, 4), shown(8192, 4)],
            ["131072", "131k", "8192"]
        );
        assert_eq!([shown(1 << 20, 4), shown(Tile::MAX.value(), 4)], ["1M", "17T"]);
    }

    #[test]
    fn each_tile_slides_to_the_cell_that_it_ends_in() {
        let before: Board = "2 2 4 0 / 0 4 4 4 / 0 0 0 0 / 0 0 0 0".parse().unwrap();
        let after: Board = "0 0 4 4 / 0 2 4 8 / 0 0 0 0 / 0 0 0 0".parse().unwrap();
        let spawn = Spawn { cell: Cell { row: 1, column: 1 }, tile: Tile::from_value(2).unwrap() };
        let last = LastMove { before, direction: Direction::Right, spawn, progress: 0.0 };
        let columns: Vec<_> =
            paths(&last, &after).iter().map(|p| (p.from.column, p.to.column)).collect();
        assert_eq!(columns, [(2, 3), (1, 2), (0, 2), (3, 3), (2, 3), (1, 2)]);
    }
}
