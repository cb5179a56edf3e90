//! The C program's game screen, cell for cell.

use super::board::board_display;
use super::canvas::{Canvas, Extent, Glyph, Line, Point, Rect, clipped};
use super::layout::Grid;
use super::panel::{counts, date, time_to_the_minute};
use super::{Palette, Scene, TooSmall, require};

const BOARD: Extent = Extent::new(40, 20);
const PANEL: Extent = Extent::new(26, 20);
const NARROWEST_TILE: i32 = 4;

pub fn board_and_panel(
    canvas: &mut Canvas,
    palette: &Palette,
    scene: &Scene,
) -> Result<Rect, TooSmall> {
    // A game saved by the other profile may have any size.
    let board = &scene.position.board;
    let side = board.size().side() as i32;
    let tile = Extent::new((BOARD.width / side).max(NARROWEST_TILE), BOARD.height / side);
    let grid = Grid::new(board.size(), tile, Extent::new(0, 0));
    let panel = PANEL.at(Point::new(grid.area.width, 0));
    require(canvas.extent(), Extent::new(panel.right(), panel.bottom()))?;

    board_display(canvas, palette, &grid, board, None);
    if palette.empty.is_none() && tile.height > 2 {
        // With no gaps and few colours, only outlines keep neighbours apart.
        for cell in board.size().cells() {
            canvas.frame(grid.cell(cell), palette.text);
        }
    }

    display_panel(canvas, palette, panel, scene);
    Ok(grid.area)
}

fn display_panel(canvas: &mut Canvas, palette: &Palette, panel: Rect, scene: &Scene) {
    canvas.frame(panel, palette.text);
    let inside = panel.grown(-1, 0);
    canvas.centred_text(inside.row(1), "2048", palette.text);
    canvas.repeat(inside.row(2), Glyph::Line(Line::Horizontal), palette.text);
    let valid = scene.commands.iter().filter(|command| command.is_valid);
    let commands = valid.map(|command| format!("{} + Enter - {}", command.key, command.label));
    let lines = (3..)
        .zip(counts(scene))
        .chain((7..).zip(["Valid commands:".into()].into_iter().chain(commands)))
        .chain((15..).zip([date(scene), time_to_the_minute(scene)]));
    for (down, text) in lines {
        canvas.text(inside.row(down).corner(), &clipped(&text, inside.width), palette.text);
    }
}
