//! The C program's screens, cell for cell.

use curses_2048::rules::Cell;

use super::board::label;
use super::canvas::{BoxLine, Canvas, Extent, Glyph, Point, Rect};
use super::menu_parts::{BANNER, ascii_display, item_label, item_style};
use super::panel::{date_label, highest_label, moves_label, score_label, time_label};
use super::scene::{MenuScene, Scene};
use super::style::{Emphasis, Style};
use super::{Palette, TooSmall, require};

const BOARD: Extent = Extent::new(40, 20);
const PANEL: Extent = Extent::new(26, 20);
const NARROWEST_TILE: i32 = 4;
const MENU_WIDTH: i32 = 40;

/// The C program's `game_display`.
pub fn game_display(canvas: &mut Canvas, palette: &Palette, scene: &Scene) -> Result<(), TooSmall> {
    // The C program is always 4x4, but a game saved without `--classic` may have any size.
    let board = &scene.position.board;
    let side = board.size().side() as i32;
    let tile = Extent::new((BOARD.width / side).max(NARROWEST_TILE), BOARD.height / side);
    let board_area = Extent::new(side * tile.width, side * tile.height).at_origin();
    let panel = PANEL.at(Point::new(board_area.width, 0));
    require(canvas.extent(), Extent::new(panel.right(), panel.bottom()))?;

    for cell @ Cell { row, column } in board.size().cells() {
        let corner = Point::new(i32::from(column) * tile.width, i32::from(row) * tile.height);
        let area = tile.at(corner);
        let (text, style) = match board.get(cell) {
            Some(value) => (label(value, tile.width), palette.tile(value)),
            None => {
                // Empty cells too short for a gap or an outline would run together, so each gets a dot.
                let needs_dot = tile.height == 1 || (palette.tray.is_none() && tile.height == 2);
                let text = if needs_dot { "." } else { "" };
                (text.into(), palette.tray.map_or(palette.text, |tray| tray.empty))
            }
        };
        let style = without_bold(palette, style);
        canvas.fill(area, style);
        canvas.centred_text(area.row(tile.height / 2), &text, style);
        if palette.tray.is_none() && tile.height > 2 {
            // With no gaps and few colours, only outlines keep neighbours apart.
            canvas.frame(area, palette.text);
        }
    }
    display_panel(canvas, palette, panel, scene);
    if let Some(ending) = &scene.ending {
        let headline = if ending.is_win { "You  won" } else { "You lost" };
        final_msg_display(canvas, palette, board_area, headline);
    }
    Ok(())
}

/// Removes bold, which the C program never uses. With eight colours it stays, to make white text legible.
fn without_bold(palette: &Palette, style: Style) -> Style {
    match style.emphasis {
        Emphasis::BoldReverse => style.with(Emphasis::Reverse),
        Emphasis::Bold if palette.tray.is_some() => style.with(Emphasis::None),
        _ => style,
    }
}

/// The C program's `panel_display`.
fn display_panel(canvas: &mut Canvas, palette: &Palette, panel: Rect, scene: &Scene) {
    canvas.frame(panel, palette.text);
    let inside = panel.grown(-1, 0);
    canvas.centred_text(inside.row(1), "2048", palette.text);
    canvas.repeat(inside.row(2), Glyph::Line(BoxLine::Horizontal), palette.text);

    // A number that is too long runs over the frame, rather than lose its last digits.
    let mut write = |row, text: &str| canvas.text(inside.row(row).corner(), text, palette.text);
    write(3, &highest_label(scene));
    write(4, &score_label(scene));
    write(5, &moves_label(scene));
    write(7, "Valid commands:");
    let valid = scene.commands.iter().filter(|command| command.is_valid);
    for (row, command) in (8..).zip(valid) {
        write(row, &format!("{} + Enter - {}", command.key, command.label));
    }
    write(15, &date_label(scene));
    write(16, &time_label(scene));
}

/// The box that the C program's `final_msg` draws.
fn final_msg_display(canvas: &mut Canvas, palette: &Palette, board: Rect, headline: &str) {
    let area = Extent::new(18, 4).centred_in(board);
    canvas.fill(area, palette.text);
    canvas.frame(area, palette.text);
    canvas.centred_text(area.row(1), headline, palette.text);
    canvas.centred_text(area.row(2), "Press  enter", palette.text);
}

/// One way to space the menu.
#[derive(Clone, Copy)]
struct Spacing {
    /// The rows above the box, banner included; 0 leaves the banner out.
    heading: i32,
    /// The rows between the box's edge and the nearest item.
    padding: i32,
    /// The rows from one item to the next.
    pitch: i32,
    /// The rows to keep clear for the screen's frame.
    margin: i32,
}

/// The first is the C program's, which needs 25 rows. The others are for smaller windows.
const SPACINGS: [Spacing; 5] = [
    Spacing { heading: 10, padding: 3, pitch: 3, margin: 0 },
    Spacing { heading: 9, padding: 2, pitch: 3, margin: 2 },
    Spacing { heading: 9, padding: 1, pitch: 2, margin: 2 },
    Spacing { heading: 0, padding: 1, pitch: 2, margin: 2 },
    Spacing { heading: 0, padding: 0, pitch: 1, margin: 0 },
];

/// The C program's `menu_display`, with the frames that its `menu` draws.
pub fn menu_display(
    canvas: &mut Canvas,
    palette: &Palette,
    scene: &MenuScene,
) -> Result<(), TooSmall> {
    let screen = canvas.extent();
    let gaps = scene.items.len() as i32 - 1;
    let box_height = |spacing: &Spacing| gaps * spacing.pitch + 1 + 2 * (spacing.padding + 1);
    let needed = |spacing: &Spacing| {
        let width = if spacing.heading > 0 { BANNER.width } else { MENU_WIDTH };
        Extent::new(width, spacing.heading + box_height(spacing) + spacing.margin)
    };
    let [.., tightest] = &SPACINGS;
    let spacing = SPACINGS.iter().find(|spacing| screen.holds(needed(spacing))).unwrap_or(tightest);
    require(screen, needed(spacing))?;

    let top = (screen.height - spacing.heading - box_height(spacing)) / 2;
    if spacing.heading > 0 {
        ascii_display(canvas, palette, top, &scene.banner);
    }
    let corner = Point::new((screen.width - MENU_WIDTH) / 2, top + spacing.heading);
    let menu_box = Extent::new(MENU_WIDTH, box_height(spacing)).at(corner);
    canvas.frame(canvas.area(), palette.text);
    canvas.frame(menu_box, palette.text);
    for (nth, item) in scene.items.iter().enumerate() {
        let row = menu_box.row(1 + spacing.padding + nth as i32 * spacing.pitch);
        let style = item_style(palette, item, nth == scene.choice);
        canvas.centred_text(row, &item_label(palette, item), style);
    }
    Ok(())
}
