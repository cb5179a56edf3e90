//! Framed pages of text, dialogs and notices.

use super::canvas::{Canvas, Extent, Style, clipped, width_of};
use super::{Palette, TooSmall, require};

/// One row of styled text.
#[derive(Clone, Default)]
pub struct Text(Vec<(String, Style)>);

impl Text {
    pub fn new(text: impl Into<String>, style: Style) -> Text {
        Text::default().then(text, style)
    }

    pub fn then(mut self, text: impl Into<String>, style: Style) -> Text {
        self.0.push((text.into(), style));
        self
    }

    pub fn width(&self) -> i32 {
        self.0.iter().map(|(text, _)| width_of(text)).sum()
    }

    /// Adds spaces up to a column.
    pub fn padded(self, columns: i32, style: Style) -> Text {
        let spaces = " ".repeat((columns - self.width()).max(0) as usize);
        self.then(spaces, style)
    }
}

pub struct Page {
    pub title: String,
    /// The columns inside the frame. Longer rows are clipped.
    pub width: i32,
    pub rows: Vec<Text>,
    pub keys: &'static str,
}

/// Draws a page in the middle of the screen, with air inside its frame if there is room.
pub fn page_display(canvas: &mut Canvas, palette: &Palette, page: &Page) -> Result<(), TooSmall> {
    framed_page(canvas, palette, page, palette.dim)
}

/// Draws a page that stands out from the screen beneath it.
pub fn dialog_display(canvas: &mut Canvas, palette: &Palette, page: &Page) -> Result<(), TooSmall> {
    framed_page(canvas, palette, page, palette.accent)
}

fn framed_page(
    canvas: &mut Canvas,
    palette: &Palette,
    page: &Page,
    lines: Style,
) -> Result<(), TooSmall> {
    let content = Extent::new(page.width, page.rows.len() as i32);
    require(canvas.extent(), Extent::new(content.width + 4, content.height + 2))?;
    let inside = content.centred_in(canvas.area());
    let is_roomy = canvas.extent().holds(Extent::new(content.width + 6, content.height + 4));
    let frame = if is_roomy { inside.grown(3, 2) } else { inside.grown(2, 1) };
    canvas.fill(frame, palette.text);
    canvas.frame(frame, lines);
    canvas.centred_text(frame.row(0), &format!(" {} ", page.title), palette.accent);
    canvas.centred_text(frame.row(frame.height - 1), &format!(" {} ", page.keys), palette.dim);
    for (down, row) in (0..).zip(&page.rows) {
        let mut at = inside.row(down).corner();
        for (text, style) in &row.0 {
            at = canvas.text(at, &clipped(text, inside.right() - at.x), *style);
        }
    }
    Ok(())
}

pub fn wrapped(text: &str, columns: i32) -> Vec<String> {
    let lines = textwrap::wrap(text, columns.max(1) as usize);
    lines.into_iter().filter(|line| !line.is_empty()).map(Into::into).collect()
}

/// Draws warnings over the bottom rows.
pub fn notices_display(canvas: &mut Canvas, palette: &Palette, lines: &[String]) {
    let screen = canvas.area();
    for (down, line) in ((screen.height - lines.len() as i32).max(0)..).zip(lines) {
        canvas.fill(screen.row(down), palette.warning);
        canvas.centred_text(screen.row(down), &clipped(line, screen.width), palette.warning);
    }
}

pub fn too_small_display(canvas: &mut Canvas, palette: &Palette, TooSmall { needed }: TooSmall) {
    let screen = canvas.area();
    let size = format!("{}x{}", needed.width, needed.height);
    let wordings =
        [format!("The window is too small. This screen needs {size}."), format!("Needs {size}")];
    let mut fitting = wordings.iter().map(|text| wrapped(text, screen.width));
    let lines = fitting
        .find(|lines| lines.len() as i32 <= screen.height && screen.width >= 7)
        .unwrap_or(vec![size]);
    let area = Extent::new(screen.width, lines.len() as i32).centred_in(screen);
    canvas.fill(screen, palette.text);
    for (down, line) in (0..).zip(&lines) {
        canvas.centred_text(area.row(down), &clipped(line, screen.width), palette.text);
    }
}
