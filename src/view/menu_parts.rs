//! The parts of the main menu that both layouts draw: the banner, and each item.

use super::Palette;
use super::canvas::{Canvas, Extent, Point, clipped};
use super::scene::MenuItem;
use super::style::Style;

pub const BANNER: Extent = Extent::new(42, 8);

/// Draws the banner. The C program's `ascii_display`.
pub fn ascii_display(canvas: &mut Canvas, palette: &Palette, top: i32, banner: &[String]) {
    let left = (canvas.extent().width - BANNER.width) / 2;
    for (down, row) in (0..BANNER.height).zip(banner) {
        canvas.text(Point::new(left, top + down), &clipped(row, BANNER.width - 1), palette.accent);
    }
}

pub fn item_style(palette: &Palette, item: &MenuItem, is_chosen: bool) -> Style {
    match (is_chosen, item.is_enabled) {
        (true, true) => palette.chosen,
        (true, false) => palette.chosen_dim,
        (false, true) => palette.text,
        (false, false) => palette.dim,
    }
}

/// If the palette has no dim colour, a disabled item is put in brackets instead.
pub fn item_label(palette: &Palette, item: &MenuItem) -> String {
    if item.is_enabled || palette.dim != palette.text {
        item.label.into()
    } else {
        format!("({})", item.label)
    }
}
