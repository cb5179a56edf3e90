//! The main menu: a banner above a page of items.

use super::canvas::{Canvas, Rect};
use super::menu_parts::{BANNER, ascii_display, item_label, item_style};
use super::page::{Page, choice_mark};
use super::scene::MenuScene;
use super::text::Text;
use super::{Palette, TooSmall, coursework};
use crate::mode::Mode;

const ITEM_WIDTH: i32 = 36;

/// The C program's `menu_display`. Gives the row of each item that can be clicked.
pub fn menu_display(
    canvas: &mut Canvas,
    palette: &Palette,
    mode: Mode,
    scene: &MenuScene,
) -> Result<Vec<Rect>, TooSmall> {
    if mode == Mode::Classic {
        coursework::menu_display(canvas, palette, scene)?;
        return Ok(Vec::new());
    }
    let screen = canvas.area();
    let count = scene.items.len() as i32;
    let heading = BANNER.height + 1;
    let pitch = if screen.height >= heading + 2 * count + 8 { 2 } else { 1 };

    let mut page = Page::new("Menu", ITEM_WIDTH, scene.keys.clone());
    for (nth, item) in scene.items.iter().enumerate() {
        if nth > 0 && pitch == 2 {
            page.rows.push(Text::default());
        }
        let is_chosen = nth == scene.choice;
        let style = item_style(palette, item, is_chosen);
        let label = format!("{}{}", choice_mark(is_chosen), item_label(palette, item));
        page.push_item(Text::new(label, style).padded(ITEM_WIDTH, style), is_chosen);
    }

    // In a short window, the page first loses its inner margin, and then the banner is left out.
    let page_height = (page.rows.len() as i32 + 4).min(screen.height - heading);
    let has_banner = screen.width >= BANNER.width && page_height >= page.rows.len() as i32 + 2;
    let mut room = screen;
    if has_banner {
        let top = (screen.height - heading - page_height) / 2;
        ascii_display(canvas, palette, top, &scene.banner);
        room = Rect { height: page_height, ..screen.row(top + heading) };
    }
    let inside = page.display_in(canvas, palette, room, palette.dim)?;
    Ok((0..count).map(|nth| inside.row(nth * pitch)).collect())
}
