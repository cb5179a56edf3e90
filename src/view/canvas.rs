//! A grid of styled characters. Whatever falls outside it is clipped.

use unicode_width::UnicodeWidthChar;

pub use super::geometry::{Extent, Point, Rect};
use super::style::{Colour, Emphasis, Style};
use crate::player::is_printable;

const UPPER_HALF: Glyph = Glyph::Char('▀');
const LOWER_HALF: Glyph = Glyph::Char('▄');

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoxLine {
    Horizontal,
    Vertical,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl BoxLine {
    pub fn as_char(self) -> char {
        match self {
            BoxLine::Horizontal => '─',
            BoxLine::Vertical => '│',
            BoxLine::TopLeft => '┌',
            BoxLine::TopRight => '┐',
            BoxLine::BottomLeft => '└',
            BoxLine::BottomRight => '┘',
        }
    }
}

/// What stands for a character where there is only ASCII.
pub fn plain_stand_in(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '↑' => '^',
        '↓' => 'v',
        '←' => '<',
        '→' => '>',
        '·' => '.',
        '─' => '-',
        '│' => '|',
        '┌' | '┐' | '└' | '┘' => '+',
        _ => '?',
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Char(char),
    Line(BoxLine),
    /// The right half of a wide character.
    Covered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub glyph: Glyph,
    /// Combining characters, such as accents.
    pub marks: [Option<char>; 2],
    pub style: Style,
}

impl Spot {
    const fn new(glyph: Glyph, style: Style) -> Spot {
        Spot { glyph, marks: [None; 2], style }
    }

    /// The colours of its upper and lower half, leaving out any text.
    fn halves(&self) -> [Colour; 2] {
        let Style { ink, paper, .. } = self.style;
        match self.glyph {
            UPPER_HALF => [ink, paper],
            LOWER_HALF => [paper, ink],
            _ => [paper, paper],
        }
    }

    /// A spot with these two colours as its upper and lower half. So that curses sends fewer changes of
    /// style, it is bold like the tiles' numbers, and a spot of one colour keeps the default text colour.
    fn of_halves([upper, lower]: [Colour; 2]) -> Spot {
        let (glyph, ink, paper) = if upper == lower {
            (Glyph::Char(' '), Colour::Default, upper)
        } else if upper == Colour::Default {
            // The terminal's default colour works only as a background, so that half must be the
            // background.
            (LOWER_HALF, lower, upper)
        } else {
            (UPPER_HALF, upper, lower)
        };
        Spot::new(glyph, Style { ink, paper, emphasis: Emphasis::Bold })
    }
}

/// The columns that [`Canvas::text`] gives to some text.
pub fn width_of(text: &str) -> i32 {
    printable(text).map(|(_, width)| width).sum()
}

fn printable(text: &str) -> impl Iterator<Item = (char, i32)> {
    text.chars().filter(|&c| is_printable(c)).map(|c| (c, c.width().unwrap_or(0).min(2) as i32))
}

/// As much of the text as fits in `columns`.
pub fn clipped(text: &str, columns: i32) -> String {
    let mut fitting = String::new();
    let mut used = 0;
    for (c, width) in printable(text) {
        used += width;
        if used > columns {
            break;
        }
        fitting.push(c);
    }
    fitting
}

pub struct Canvas {
    extent: Extent,
    spots: Vec<Spot>,
    /// Where the hidden cursor rests. A screen reader follows it.
    pub cursor: Option<Point>,
}

impl Canvas {
    pub fn new(extent: Extent, style: Style) -> Canvas {
        let mut canvas = Canvas { extent, spots: Vec::new(), cursor: None };
        canvas.set_height(extent.height, style);
        canvas
    }

    /// Any new rows are blank, in this style.
    pub fn set_height(&mut self, height: i32, style: Style) {
        self.extent.height = height;
        let blank = Spot::new(Glyph::Char(' '), style);
        self.spots.resize((self.extent.width * height).max(0) as usize, blank);
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub fn area(&self) -> Rect {
        self.extent.at_origin()
    }

    /// Empty for a row that the canvas doesn't have.
    pub fn row(&self, y: i32) -> &[Spot] {
        let width = self.extent.width as usize;
        self.spots.get(y as usize * width..(y as usize + 1) * width).unwrap_or_default()
    }

    /// Writes text without its control characters, and gives the point after it.
    pub fn text(&mut self, mut at: Point, text: &str, style: Style) -> Point {
        let mut last_letter = None;
        for (c, width) in printable(text) {
            if width == 0 {
                if let Some(letter) = last_letter {
                    self.add_mark(letter, c);
                }
            } else if at.x >= 0 && at.x + width <= self.extent.width {
                self.set(at, Spot::new(Glyph::Char(c), style));
                if width == 2 {
                    self.set(at.moved(1, 0), Spot::new(Glyph::Covered, style));
                }
                last_letter = Some(at);
            }
            at.x += width;
        }
        at
    }

    /// Writes text in the middle of a row, rounding as the C program does.
    pub fn centred_text(&mut self, row: Rect, text: &str, style: Style) {
        self.text(row.corner().moved(row.width / 2 - width_of(text) / 2, 0), text, style);
    }

    pub fn fill(&mut self, area: Rect, style: Style) {
        self.repeat(area, Glyph::Char(' '), style);
    }

    /// Colours an area whose `y` and `height` count half rows.
    pub fn fill_halves(&mut self, area: Rect, colour: Colour) {
        for y in area.y.div_euclid(2)..(area.bottom() + 1).div_euclid(2) {
            for x in area.x..area.right() {
                let Some(spot) = self.spot(Point::new(x, y)) else { continue };
                let mut halves = spot.halves();
                if 2 * y >= area.y {
                    halves[0] = colour;
                }
                if 2 * y + 1 < area.bottom() {
                    halves[1] = colour;
                }
                *spot = Spot::of_halves(halves);
            }
        }
    }

    pub fn repeat(&mut self, area: Rect, glyph: Glyph, style: Style) {
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                self.set(Point::new(x, y), Spot::new(glyph, style));
            }
        }
    }

    /// A box on the area's outermost rows and columns.
    pub fn frame(&mut self, area: Rect, style: Style) {
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        for x in [area.x, right] {
            self.repeat(Rect { x, width: 1, ..area }, Glyph::Line(BoxLine::Vertical), style);
        }
        for y in [area.y, bottom] {
            self.repeat(Rect { y, height: 1, ..area }, Glyph::Line(BoxLine::Horizontal), style);
        }
        for (x, y, corner) in [
            (area.x, area.y, BoxLine::TopLeft),
            (right, area.y, BoxLine::TopRight),
            (area.x, bottom, BoxLine::BottomLeft),
            (right, bottom, BoxLine::BottomRight),
        ] {
            self.set(Point::new(x, y), Spot::new(Glyph::Line(corner), style));
        }
    }

    fn spot(&mut self, at: Point) -> Option<&mut Spot> {
        if !self.area().contains(at) {
            return None;
        }
        Some(&mut self.spots[(at.y * self.extent.width + at.x) as usize])
    }

    /// Adds a combining character to a spot. A third one is dropped.
    fn add_mark(&mut self, at: Point, mark: char) {
        let Some(spot) = self.spot(at) else { return };
        if let Some(room) = spot.marks.iter_mut().find(|room| room.is_none()) {
            *room = Some(mark);
        }
    }

    fn set(&mut self, at: Point, new: Spot) {
        let Some(spot) = self.spot(at) else { return };
        let was_right_half = spot.glyph == Glyph::Covered;
        *spot = new;
        // Drawing over one half of a wide character blanks the other half.
        if let Some(left) = self.spot(at.moved(-1, 0)).filter(|_| was_right_half) {
            *left = Spot::new(Glyph::Char(' '), left.style);
        }
        if let Some(right) = self.spot(at.moved(1, 0)).filter(|right| right.glyph == Glyph::Covered)
        {
            right.glyph = Glyph::Char(' ');
        }
    }
}
