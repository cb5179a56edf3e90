//! Large digits, made of half blocks.

use super::canvas::{Canvas, Extent, Point};
use super::style::Colour;

/// The digits 0 to 9, with one column between them.
const SMALL: [&str; 5] = [
    "### .#. ### ### #.# ### ### ### ### ###",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
    "#.# .#. ### ### ### ### ### ..# ### ###",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#",
    "### ### ### ### ..# ### ### ..# ### ###",
];

const MEDIUM: [&str; 7] = [
    ".###. ..##. ####. ####. ##.## ##### .###. ##### .###. .###.",
    "##.## .###. ...## ...## ##.## ##... ##... ...## ##.## ##.##",
    "##.## ..##. ...## ...## ##.## ####. ####. ...## ##.## ##.##",
    "##.## ..##. .###. .###. ##### ...## ##.## ..##. .###. .####",
    "##.## ..##. ##... ...## ...## ...## ##.## .##.. ##.## ...##",
    "##.## ..##. ##... ...## ...## ...## ##.## .##.. ##.## ...##",
    ".###. .#### ##### ####. ...## ####. .###. .##.. .###. .###.",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Font {
    rows: &'static [&'static str],
    /// The columns, and the half rows, that one dot takes.
    scale: i32,
}

impl Font {
    pub const SMALL: Font = Font { rows: &SMALL, scale: 1 };
    const LARGEST_FIRST: [Font; 4] = [
        Font { rows: &MEDIUM, scale: 2 },
        Font { rows: &SMALL, scale: 2 },
        Font { rows: &MEDIUM, scale: 1 },
        Font::SMALL,
    ];

    /// The largest font in which so many digits fit an extent of columns and half rows.
    pub fn fitting(digits: usize, room: Extent) -> Option<Font> {
        Font::LARGEST_FIRST.into_iter().find(|font| room.holds(font.extent(digits)))
    }

    /// In columns and half rows.
    pub fn extent(self, digits: usize) -> Extent {
        let columns = (digits * self.pitch()) as i32 - 1;
        Extent::new(columns * self.scale, self.rows.len() as i32 * self.scale)
    }

    /// The dots from one digit to the next.
    fn pitch(self) -> usize {
        (self.rows[0].len() + 1) / 10
    }

    /// `corner` counts half rows.
    pub fn draw(self, canvas: &mut Canvas, corner: Point, number: u64, colour: Colour) {
        let dot = Extent::new(self.scale, self.scale);
        for (place, digit) in number.to_string().bytes().enumerate() {
            let first = usize::from(digit - b'0') * self.pitch();
            for (y, row) in self.rows.iter().enumerate() {
                for x in 0..self.pitch() - 1 {
                    if row.as_bytes()[first + x] == b'#' {
                        let right = (place * self.pitch() + x) as i32 * self.scale;
                        canvas.fill_halves(
                            dot.at(corner.moved(right, y as i32 * self.scale)),
                            colour,
                        );
                    }
                }
            }
        }
    }
}
