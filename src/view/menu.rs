//! The main menu: a banner above a box of items.

use super::canvas::{Canvas, Extent, Point, Rect, clipped};
use super::{Layout, Palette, TooSmall, require};

const BANNER: Extent = Extent::new(42, 8);
const BOX_WIDTH: i32 = 40;

pub struct MenuItem {
    pub label: &'static str,
    pub is_enabled: bool,
}

pub struct MenuScene<'a> {
    pub banner: &'a [String],
    pub items: Vec<MenuItem>,
    pub choice: usize,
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

/// From roomiest to tightest. The coursework's first is the C program's, which needs 25 rows.
fn spacings(layout: Layout) -> [Spacing; 5] {
    let table = match layout {
        Layout::Coursework => {
            [(10, 3, 3, 0), (9, 2, 3, 2), (9, 1, 2, 2), (0, 1, 2, 2), (0, 0, 1, 0)]
        }
        Layout::Centred => [(10, 1, 2, 4), (9, 1, 1, 2), (8, 0, 1, 2), (0, 0, 1, 2), (0, 0, 1, 0)],
    };
    table.map(|(heading, padding, pitch, margin)| Spacing { heading, padding, pitch, margin })
}

struct Places {
    banner: Option<Rect>,
    menu_box: Rect,
    items: Vec<Rect>,
}

fn places(layout: Layout, screen: Extent, item_count: usize) -> Result<Places, TooSmall> {
    let count = item_count as i32;
    let place = |spacing: Spacing| {
        let box_height = (count - 1) * spacing.pitch + 1 + 2 * (spacing.padding + 1);
        let height = spacing.heading + box_height;
        let has_banner = spacing.heading > 0;
        let width = if has_banner { BANNER.width } else { BOX_WIDTH };
        require(screen, Extent::new(width, height + spacing.margin))?;
        let top = (screen.height - height) / 2;
        let centred =
            |extent: Extent, y| extent.at(Point::new((screen.width - extent.width) / 2, y));
        let menu_box = centred(Extent::new(BOX_WIDTH, box_height), top + spacing.heading);
        let items = (0..count).map(|nth| menu_box.row(1 + spacing.padding + nth * spacing.pitch));
        Ok(Places {
            banner: has_banner.then(|| centred(BANNER, top)),
            menu_box,
            items: items.collect(),
        })
    };
    let [roomier @ .., tightest] = spacings(layout);
    roomier.into_iter().find_map(|spacing| place(spacing).ok()).map_or_else(|| place(tightest), Ok)
}

pub fn menu_item_at(
    layout: Layout,
    screen: Extent,
    item_count: usize,
    point: Point,
) -> Option<usize> {
    places(layout, screen, item_count).ok()?.items.iter().position(|row| row.contains(point))
}

pub fn menu_display(
    canvas: &mut Canvas,
    palette: &Palette,
    layout: Layout,
    scene: &MenuScene,
) -> Result<(), TooSmall> {
    let places = places(layout, canvas.extent(), scene.items.len())?;
    if let Some(area) = places.banner {
        for (down, row) in (0..area.height).zip(scene.banner) {
            canvas.text(area.row(down).corner(), &clipped(row, area.width - 1), palette.accent);
        }
    }
    let lines = if layout == Layout::Coursework { palette.text } else { palette.dim };
    canvas.frame(canvas.area(), lines);
    canvas.frame(places.menu_box, lines);
    for (nth, (item, row)) in scene.items.iter().zip(places.items).enumerate() {
        let style = match (nth == scene.choice, item.is_enabled) {
            (true, true) => palette.chosen,
            (true, false) => palette.chosen_dim,
            (false, true) => palette.text,
            (false, false) => palette.dim,
        };
        if nth == scene.choice && layout == Layout::Centred {
            let bar = row.grown(-10, 0);
            canvas.fill(bar, style);
            canvas.text(bar.corner().moved(1, 0), ">", style);
        }
        // Without colour nothing can be grey.
        let is_greyless = !item.is_enabled && palette.dim == palette.text;
        canvas.centred_text(
            row,
            &if is_greyless { format!("({})", item.label) } else { item.label.into() },
            style,
        );
    }
    if layout == Layout::Centred {
        let keys = " arrows move   Enter chooses   q quits ";
        canvas.centred_text(canvas.area().row(canvas.extent().height - 1), keys, palette.dim);
    }
    Ok(())
}
