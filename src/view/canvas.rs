//! A grid of styled characters. Whatever falls outside it is clipped.

use unicode_width::UnicodeWidthChar;

use crate::player::is_printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }

    pub fn moved(self, right: i32, down: i32) -> Point {
        Point::new(self.x + right, self.y + down)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub width: i32,
    pub height: i32,
}

impl Extent {
    pub const fn new(width: i32, height: i32) -> Extent {
        Extent { width, height }
    }

    pub fn holds(self, other: Extent) -> bool {
        self.width >= other.width && self.height >= other.height
    }

    pub fn at(self, corner: Point) -> Rect {
        Rect { x: corner.x, y: corner.y, width: self.width, height: self.height }
    }

    pub fn at_origin(self) -> Rect {
        self.at(Point::new(0, 0))
    }

    pub fn centred_in(self, outer: Rect) -> Rect {
        self.at(outer
            .corner()
            .moved((outer.width - self.width) / 2, (outer.height - self.height) / 2))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The first column beyond it.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row below it.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn row(self, down: i32) -> Rect {
        Rect { y: self.y + down, height: 1, ..self }
    }

    pub fn grown(self, sides: i32, ends: i32) -> Rect {
        Extent::new(self.width + 2 * sides, self.height + 2 * ends)
            .at(self.corner().moved(-sides, -ends))
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }
}

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Eight,
    /// The 256 of xterm.
    Many,
    /// 256, each of which can be set.
    Redefinable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// The terminal's own, which may be light or dark.
    Default,
    Index(u8),
}

pub struct ColourDefinition {
    pub index: u8,
    /// Red, green and blue.
    pub per_mille: [i16; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    None,
    Bold,
    Reverse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub ink: Colour,
    pub paper: Colour,
    pub emphasis: Emphasis,
}

impl Style {
    pub const PLAIN: Style =
        Style { ink: Colour::Default, paper: Colour::Default, emphasis: Emphasis::None };

    pub const fn ink(ink: u8) -> Style {
        Style { ink: Colour::Index(ink), ..Style::PLAIN }
    }

    pub const fn on(ink: u8, paper: u8) -> Style {
        Style { paper: Colour::Index(paper), ..Style::ink(ink) }
    }

    pub const fn with(self, emphasis: Emphasis) -> Style {
        Style { emphasis, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Horizontal,
    Vertical,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    LeftTee,
    RightTee,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Char(char),
    Line(Line),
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

/// The columns that [`Canvas::text`] gives to some text.
pub fn width_of(text: &str) -> i32 {
    printable(text).map(|(_, width)| width).sum()
}

fn printable(text: &str) -> impl Iterator<Item = (char, i32)> {
    text.chars().filter(|&c| is_printable(c)).map(|c| (c, c.width().unwrap_or(0).min(2) as i32))
}

/// As much of the text as fits in `columns`.
pub fn clipped(text: &str, mut columns: i32) -> String {
    let fitting = printable(text).take_while(|(_, width)| {
        columns -= width;
        columns >= 0
    });
    fitting.map(|(c, _)| c).collect()
}

pub struct Canvas {
    extent: Extent,
    spots: Vec<Spot>,
}

impl Canvas {
    pub fn new(extent: Extent, style: Style) -> Canvas {
        let mut canvas = Canvas { extent, spots: Vec::new() };
        canvas.set_height(extent.height, style);
        canvas
    }

    /// Any new rows are blank, in this style.
    pub fn set_height(&mut self, height: i32, style: Style) {
        self.extent.height = height;
        let blank = Spot { glyph: Glyph::Char(' '), marks: [None; 2], style };
        self.spots.resize((self.extent.width * height).max(0) as usize, blank);
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub fn area(&self) -> Rect {
        self.extent.at_origin()
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Spot]> {
        self.spots.chunks(self.extent.width.max(1) as usize)
    }

    /// Writes text without its control characters, and gives the point after it.
    pub fn text(&mut self, mut at: Point, text: &str, style: Style) -> Point {
        let mut base = None;
        for (c, width) in printable(text) {
            if width == 0 {
                let marks = base.and_then(|base| self.spot(base)).map(|spot| &mut spot.marks);
                marks.into_iter().flatten().find(|mark| mark.is_none()).map(|mark| mark.insert(c));
            } else if at.x >= 0 && at.x + width <= self.extent.width {
                self.set(at, Glyph::Char(c), style);
                if width == 2 {
                    self.set(at.moved(1, 0), Glyph::Covered, style);
                }
                base = Some(at);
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

    pub fn repeat(&mut self, area: Rect, glyph: Glyph, style: Style) {
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                self.set(Point::new(x, y), glyph, style);
            }
        }
    }

    /// A box on the area's outermost rows and columns.
    pub fn frame(&mut self, area: Rect, style: Style) {
        for x in [area.x, area.right() - 1] {
            self.repeat(Rect { x, width: 1, ..area }, Glyph::Line(Line::Vertical), style);
        }
        self.rule(area.row(0), [Line::TopLeft, Line::TopRight], style);
        self.rule(area.row(area.height - 1), [Line::BottomLeft, Line::BottomRight], style);
    }

    /// A line along a row, with the given left and right ends.
    pub fn rule(&mut self, row: Rect, [left, right]: [Line; 2], style: Style) {
        self.repeat(row, Glyph::Line(Line::Horizontal), style);
        self.set(row.corner(), Glyph::Line(left), style);
        self.set(Point::new(row.right() - 1, row.y), Glyph::Line(right), style);
    }

    fn spot(&mut self, at: Point) -> Option<&mut Spot> {
        let index = self.area().contains(at).then(|| (at.y * self.extent.width + at.x) as usize)?;
        self.spots.get_mut(index)
    }

    fn set(&mut self, at: Point, glyph: Glyph, style: Style) {
        let Some(spot) = self.spot(at) else { return };
        let old = std::mem::replace(spot, Spot { glyph, marks: [None; 2], style });
        // Drawing over one half of a wide character blanks the other half.
        let other_half = match old.glyph {
            Glyph::Covered => self.spot(at.moved(-1, 0)),
            Glyph::Char(c) if !c.is_ascii() => {
                self.spot(at.moved(1, 0)).filter(|next| next.glyph == Glyph::Covered)
            }
            _ => None,
        };
        if let Some(half) = other_half {
            (half.glyph, half.marks) = (Glyph::Char(' '), [None; 2]);
        }
    }
}
