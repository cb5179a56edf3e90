//! Draws the tiles, at rest or moving, on the tray (the board's background). Heights here count half rows.

use curses_2048::rules::{Board, Cell, Direction, Path, Spawn, Tile, paths};

use super::Palette;
use super::canvas::{Canvas, Extent, Glyph, Point, Rect, width_of};
use super::digits::Font;
use super::grid::Grid;
use super::style::{Charset, Colour, Style};

/// Fonts are chosen for this many digits at least, so that they don't change during a game.
const USUAL_DIGITS: usize = 4;

/// The move that led to the board on show.
#[derive(Clone, Copy)]
pub struct LastMove {
    pub before: Board,
    pub direction: Direction,
    pub spawn: Spawn,
    pub phase: Phase,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// The tiles are moving. The number is how far they have come, from 0 to 1.
    Sliding(f32),
    /// Merged tiles swell, and the new tile is small.
    Landing,
    /// The animation is over.
    Settled,
    /// There was no animation, so the new tile stays small until the next move.
    Still,
}

pub fn board_display(
    canvas: &mut Canvas,
    palette: &Palette,
    grid: &Grid,
    board: &Board,
    last: Option<&LastMove>,
) {
    tray_display(canvas, palette, grid);
    let font = font_for(palette, grid, board);
    let mut draw = |area, tile| tile_display(canvas, palette, font, area, tile);

    if let Some(last @ LastMove { phase: Phase::Sliding(progress), .. }) = last {
        // Without half blocks, tiles move by whole rows.
        let step = if palette.has_half_blocks() { 1 } else { 2 };
        let part = |distance: i32| (distance as f32 * progress).round() as i32;
        for Path { from, to, tile } in paths(&last.before, last.direction) {
            let (start, end) = (grid.cell(from), grid.cell(to));
            let (right, down) = (part(end.x - start.x), step * part((end.y - start.y) / step));
            draw(start.extent().at(start.corner().moved(right, down)), tile);
        }
        return;
    }

    let is_landing = last.is_some_and(|last| last.phase == Phase::Landing);
    let is_new_marked =
        last.is_some_and(|last| last.phase != Phase::Settled || !palette.has_colour());
    let paths = last
        .filter(|_| is_landing)
        .map(|last| paths(&last.before, last.direction))
        .unwrap_or_default();
    let half_row = i32::from(palette.has_half_blocks() && grid.gap.height > 0);
    for cell in board.size().cells() {
        let Some(tile) = board.get(cell) else { continue };
        let area = grid.cell(cell);
        if is_new_marked && last.is_some_and(|last| last.spawn.cell == cell) {
            let inset = 1 + area.width / 16;
            let has_spare_rows = half_row == 1 && area.height >= 7;
            draw(area.grown(-inset, if has_spare_rows { -inset } else { 0 }), tile);
        } else if paths.iter().any(|path| path.to == cell && path.tile != tile) {
            draw(area.grown(1, half_row), tile);
        } else {
            draw(area, tile);
        }
    }
}

fn tray_display(canvas: &mut Canvas, palette: &Palette, grid: &Grid) {
    match palette.tray {
        Some(tray) => canvas.fill_halves(grid.tray(), tray.rim),
        None if grid.border.height > 0 => canvas.frame(grid.area(), palette.dim),
        None => {}
    }
    for cell in grid.size.cells() {
        let area = grid.cell(cell);
        match palette.tray {
            Some(tray) => {
                canvas.fill_halves(area, tray.empty.paper);
                // With no gap between rows, empty cells would look like stripes, so each gets a dot.
                if grid.gap.height == 0 {
                    centre_label(canvas, area, "·", tray.empty);
                }
            }
            None => centre_label(canvas, area, "·", palette.dim),
        }
    }
}

/// One font for every tile of the board, or none for plain text.
pub fn font_for(palette: &Palette, grid: &Grid, board: &Board) -> Option<Font> {
    let fonts = match (palette.tray, palette.charset) {
        (None, _) | (_, Charset::Ascii) => return None,
        (_, Charset::Cells) => Font::OF_WHOLE_CELLS,
        (_, Charset::Blocks) => Font::OF_HALF_BLOCKS,
    };
    let digits = board.top_tile().map_or(0, |tile| tile.to_string().len());
    let room = Extent::new(grid.tile.width - 2, grid.tile.height - 4);
    fonts.into_iter().find(|font| room.holds(font.extent(digits.max(USUAL_DIGITS))))
}

pub fn tile_display(
    canvas: &mut Canvas,
    palette: &Palette,
    font: Option<Font>,
    area: Rect,
    tile: Tile,
) {
    let text = label(tile, area.width);
    let has_room_for_ring = area.height >= 6 && area.width >= width_of(&text) + 2;
    let has_ring = tile == Tile::GOAL && has_room_for_ring;
    let style =
        if tile == Tile::GOAL && !has_ring { palette.small_goal } else { palette.tile(tile) };
    match palette.tray {
        Some(tray) if has_ring && palette.has_half_blocks() => {
            canvas.fill_halves(area, tray.ring);
            canvas.fill_halves(area.grown(-1, -1), style.paper);
        }
        Some(_) if !has_ring => canvas.fill_halves(area, style.paper),
        _ => {
            let rows = Rect { y: area.y / 2, height: area.height / 2, ..area };
            // Without a text colour, a row takes fewer bytes.
            canvas.fill(rows, Style { ink: Colour::Default, ..style });
            if has_ring {
                canvas.frame(rows, style);
            }
        }
    }
    match font {
        Some(font) => {
            let digits = font.extent(tile.to_string().len()).centred_in(area);
            font.draw(canvas, digits.corner(), tile.value(), style.ink);
        }
        None => centre_label(canvas, area, &text, style),
    }
}

/// The whole row nearest to the middle of an area.
pub fn text_row(area: Rect) -> Rect {
    let first_whole_row = (area.y + 1).div_euclid(2);
    let middle = (area.y + (area.height - 1) / 2).div_euclid(2);
    Rect { y: middle.max(first_whole_row), height: 1, ..area }
}

fn centre_label(canvas: &mut Canvas, area: Rect, text: &str, style: Style) {
    let row = text_row(area);
    canvas.text(row.corner().moved((row.width - width_of(text)) / 2, 0), text, style);
}

/// Highlights the edge of the board on the side that a hint points to.
pub fn pointer_display(canvas: &mut Canvas, palette: &Palette, grid: &Grid, direction: Direction) {
    if grid.border.height == 0 {
        return;
    }
    let has_tray = palette.tray.is_some();
    let (whole, edge) =
        if has_tray { (grid.tray(), grid.border) } else { (grid.area(), Extent::new(1, 1)) };
    let side = match direction {
        Direction::Up => Rect { height: edge.height, ..whole },
        Direction::Down => Rect { y: whole.bottom() - edge.height, height: edge.height, ..whole },
        Direction::Left => Rect { width: edge.width, ..whole },
        Direction::Right => Rect { x: whole.right() - edge.width, width: edge.width, ..whole },
    };
    if has_tray {
        canvas.fill_halves(side, palette.accent.ink);
    } else {
        canvas.repeat(side, Glyph::Char(arrow(direction)), palette.accent);
    }
}

/// Highlights a cell with a ring around it. Where no ring can be drawn, it puts `>` and `<` beside the cell.
pub fn mark_display(canvas: &mut Canvas, palette: &Palette, grid: &Grid, cell: Cell) {
    let area = grid.cell(cell);
    let ring = area.grown(grid.gap.width, grid.gap.height);
    if palette.tray.is_some() && grid.gap.height > 0 && grid.border.height > 0 {
        for side in [
            Rect { height: grid.gap.height, ..ring },
            Rect { y: area.bottom(), height: grid.gap.height, ..ring },
            Rect { width: grid.gap.width, ..ring },
            Rect { x: area.right(), width: grid.gap.width, ..ring },
        ] {
            // The ring uses a chosen item's text colour, which contrasts with the tray in every theme.
            canvas.fill_halves(side, palette.chosen.ink);
        }
    } else {
        let row = text_row(area).y;
        for (x, pointer) in [(area.x - 1, ">"), (area.right(), "<")] {
            canvas.text(Point::new(x, row), pointer, palette.text.bold());
        }
    }
}

pub fn arrow(direction: Direction) -> char {
    match direction {
        Direction::Up => '↑',
        Direction::Left => '←',
        Direction::Down => '↓',
        Direction::Right => '→',
    }
}

/// A tile's value, shortened to thousands or more if it must be: 131072 becomes `131k`.
pub fn label(tile: Tile, columns: i32) -> String {
    let mut value = tile.value();
    for unit in ["", "k", "M", "G"] {
        let label = format!("{value}{unit}");
        if width_of(&label) <= columns || value < 1000 {
            return label;
        }
        value /= 1000;
    }
    format!("{value}T")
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
}
