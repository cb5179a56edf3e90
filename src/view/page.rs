//! The framed page that every menu, list and dialog is drawn as; and notices over any screen.

use super::canvas::{Canvas, Extent, Rect, clipped};
use super::style::Style;
use super::text::{Text, draw_rows, flow, wrapped};
use super::{Command, Palette, TooSmall, require};

/// The widest a page's text can be, if its frame and margins are to fit in 80 columns.
pub const FULL_WIDTH: i32 = 74;

pub struct Page {
    title: String,
    /// The columns inside the frame. Longer rows are clipped.
    width: i32,
    pub rows: Vec<Text>,
    keys: Vec<Command>,
    /// The column and row where the cursor rests.
    pub cursor: (i32, i32),
}

/// The `>` before a chosen row, which shows the choice even without colour.
pub fn choice_mark(is_chosen: bool) -> &'static str {
    if is_chosen { " > " } else { "   " }
}

impl Page {
    pub fn new(title: &str, width: i32, keys: Vec<Command>) -> Page {
        Page { title: title.into(), width, rows: Vec::new(), keys, cursor: (0, 0) }
    }

    pub fn push(&mut self, text: impl Into<String>, style: Style) {
        self.rows.push(Text::new(text, style));
    }

    pub fn skip_row(&mut self) {
        self.rows.push(Text::default());
    }

    /// Adds a row that already starts with its `choice_mark`. The cursor goes to the chosen row.
    pub fn push_item(&mut self, row: Text, is_chosen: bool) {
        if is_chosen {
            self.cursor = (choice_mark(true).len() as i32, self.rows.len() as i32);
        }
        self.rows.push(row);
    }

    /// Adds a row of a list: a bar across the page if it is chosen, and in `style` if not.
    pub fn push_choice(&mut self, palette: &Palette, text: &str, is_chosen: bool, style: Style) {
        let style = if is_chosen { palette.chosen } else { style };
        let row = Text::new(format!("{}{text}", choice_mark(is_chosen)), style);
        self.push_item(row.padded(self.width, style), is_chosen);
    }

    /// Draws the page in the middle of the screen, and gives the area of its rows.
    pub fn display(&self, canvas: &mut Canvas, palette: &Palette) -> Result<Rect, TooSmall> {
        self.display_in(canvas, palette, canvas.area(), palette.dim)
    }

    /// Draws the page so that it stands out from the screen beneath it.
    pub fn display_as_dialog(
        &self,
        canvas: &mut Canvas,
        palette: &Palette,
    ) -> Result<(), TooSmall> {
        self.display_in(canvas, palette, canvas.area(), palette.accent)?;
        Ok(())
    }

    pub fn display_in(
        &self,
        canvas: &mut Canvas,
        palette: &Palette,
        room: Rect,
        lines: Style,
    ) -> Result<Rect, TooSmall> {
        let content = Extent::new(self.width, self.rows.len() as i32);
        require(room.extent(), Extent::new(content.width + 4, content.height + 2))?;
        let inside = content.centred_in(room);
        let sides = if room.width >= content.width + 6 { 3 } else { 2 };
        let ends = if room.height >= content.height + 4 { 2 } else { 1 };
        let frame = inside.grown(sides, ends);
        canvas.fill(frame, palette.text);
        canvas.frame(frame, lines);

        let in_edge = |text: Text| Text::new(" ", palette.text).join(text).then(" ", palette.text);
        let edges = Rect { x: inside.x - 1, width: inside.width + 2, ..frame };
        in_edge(Text::new(&self.title, palette.accent.bold())).draw(canvas, edges.row(0));
        let keys = flow(
            self.keys.iter().filter(|key| key.is_valid).map(|key| key.text(palette)),
            self.width,
        );
        if let Some(first_line) = keys.into_iter().next() {
            in_edge(first_line).draw(canvas, edges.row(frame.height - 1));
        }
        draw_rows(canvas, inside, &self.rows);
        canvas.cursor = Some(inside.corner().moved(self.cursor.0, self.cursor.1));
        Ok(inside)
    }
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
    let mut lines = vec![size.clone()];
    for words in
        [format!("Needs {size}"), format!("The window is too small. This screen needs {size}.")]
    {
        let longer = wrapped(&words, screen.width);
        if longer.len() as i32 <= screen.height && screen.width >= 7 {
            lines = longer;
        }
    }
    let area = Extent::new(screen.width, lines.len() as i32).centred_in(screen);
    canvas.fill(screen, palette.text);
    canvas.cursor = Some(area.corner());
    for (down, line) in (0..).zip(&lines) {
        canvas.centred_text(area.row(down), &clipped(line, screen.width), palette.text);
    }
}
