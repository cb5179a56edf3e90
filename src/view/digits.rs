//! Large digits, made of half blocks or of whole cells.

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
    dot: Extent,
}

const fn font(rows: &'static [&'static str], columns: i32, half_rows: i32) -> Font {
    Font { rows, dot: Extent::new(columns, half_rows) }
}

impl Font {
    pub const SMALL: Font = font(&SMALL, 1, 1);
    /// The fonts for a terminal with half blocks, and below for one without. Each list has its largest first.
    pub const OF_HALF_BLOCKS: [Font; 4] =
        [font(&MEDIUM, 2, 2), font(&SMALL, 2, 2), font(&MEDIUM, 1, 1), Font::SMALL];
    pub const OF_WHOLE_CELLS: [Font; 4] =
        [font(&MEDIUM, 2, 2), font(&SMALL, 2, 2), font(&MEDIUM, 1, 2), font(&SMALL, 1, 2)];

    /// The size of a number with this many digits, in columns and half rows.
    pub fn extent(self, digits: usize) -> Extent {
        let columns = (digits * self.pitch()) as i32 - 1;
        Extent::new(columns * self.dot.width, self.rows.len() as i32 * self.dot.height)
    }

    /// The dots from one digit to the next.
    fn pitch(self) -> usize {
        (self.rows[0].len() + 1) / 10
    }

    /// Draws a number with its top left at `corner`, whose `y` counts half rows.
    pub fn draw(self, canvas: &mut Canvas, corner: Point, number: u64, colour: Colour) {
        let dot = self.dot;
        for (place, digit) in number.to_string().bytes().enumerate() {
            let first = usize::from(digit - b'0') * self.pitch();
            for (y, row) in self.rows.iter().enumerate() {
                for x in 0..self.pitch() - 1 {
                    if row.as_bytes()[first + x] == b'#' {
                        let right = (place * self.pitch() + x) as i32 * dot.width;
                        canvas.fill_halves(
                            dot.at(corner.moved(right, y as i32 * dot.height)),
                            colour,
                        );
                    }
                }
            }
        }
    }
}
