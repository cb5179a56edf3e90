//! Copies a canvas to curses.

use std::env;

use pancurses::{Window, chtype};

use super::ffi;
use crate::view::canvas::{Canvas, Colour, Colours, Emphasis, Extent, Glyph, Line, Spot, Style};

/// Curses keeps several copies of the screen, so a nonsense size must not be believed.
const LARGEST: Extent = Extent::new(1000, 500);

pub struct Painter {
    window: Window,
    /// What the window holds. Curses is slow to find for itself that a spot hasn't changed.
    shown: Canvas,
    colours: Colours,
    /// The text and background colours of each pair, from pair 1. Pair 0 is not used even
    /// for plain text, because curses changes to it with three times the bytes.
    pairs: Vec<(Colour, Colour)>,
    is_utf8: bool,
}

impl Painter {
    pub fn new(window: Window) -> Painter {
        let no_colour = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let has_colour = !no_colour
            && pancurses::has_colors()
            && pancurses::start_color() == pancurses::OK
            && pancurses::use_default_colors() == pancurses::OK;
        let colours = match pancurses::COLORS() {
            _ if !has_colour => Colours::None,
            256 if pancurses::can_change_color() => Colours::Redefinable,
            256 => Colours::Many,
            // Direct-colour terminals read the indices above 7 as shades of blue.
            8.. => Colours::Eight,
            _ => Colours::None,
        };
        let shown = Canvas::new(Extent::new(0, 0), Style::PLAIN);
        let mut painter =
            Painter { window, shown, colours, pairs: Vec::new(), is_utf8: ffi::locale_is_utf8() };
        let plain = painter.attributes(Style::PLAIN);
        painter.window.bkgdset(plain);
        painter
    }

    pub fn extent(&self) -> Extent {
        self.shown.extent()
    }

    pub fn colours(&self) -> Colours {
        self.colours
    }

    /// Forgets what the terminal shows, so that the next frame is drawn whole, at this size.
    pub fn start_over(&mut self, size: Option<Extent>) {
        let (height, width) = self.window.get_max_yx();
        if let Some(size) = size.filter(|&size| size != Extent::new(width, height)) {
            pancurses::resize_term(size.height.min(LARGEST.height), size.width.min(LARGEST.width));
        }
        let (height, width) = self.window.get_max_yx();
        self.shown = Canvas::new(Extent::new(width, height), Style::PLAIN);
        self.window.erase();
        self.window.clearok(true);
    }

    pub fn paint(&mut self, canvas: Canvas) {
        let shown =
            std::mem::replace(&mut self.shown, Canvas::new(Extent::new(0, 0), Style::PLAIN));
        for (y, (row, old_row)) in (0..).zip(canvas.rows().zip(shown.rows())) {
            if row == old_row {
                continue;
            }
            // Half of a wide character can't be replaced alone.
            let repaint_all = row.iter().chain(old_row).any(|spot| spot.glyph == Glyph::Covered);
            for (x, (spot, old_spot)) in (0..).zip(row.iter().zip(old_row)) {
                if repaint_all || spot != old_spot {
                    self.put(y, x, spot);
                }
            }
        }
        self.window.refresh();
        self.shown = canvas;
    }

    fn put(&mut self, y: i32, x: i32, spot: &Spot) {
        let attributes = self.attributes(spot.style);
        let narrow = match spot.glyph {
            Glyph::Line(line) => line_character(line),
            Glyph::Char(c) if c.is_ascii() && (spot.marks[0].is_none() || !self.is_utf8) => {
                c.into()
            }
            Glyph::Char(c) if self.is_utf8 => {
                let text: String =
                    [c].into_iter().chain(spot.marks.into_iter().flatten()).collect();
                self.window.attrset(attributes);
                self.window.mvaddstr(y, x, text);
                self.window.attrset(pancurses::A_NORMAL);
                return;
            }
            Glyph::Covered if self.is_utf8 => return,
            Glyph::Char(_) | Glyph::Covered => '?'.into(),
        };
        self.window.mvaddch(y, x, narrow | attributes);
    }

    fn attributes(&mut self, style: Style) -> chtype {
        let emphasis = match style.emphasis {
            Emphasis::None => pancurses::A_NORMAL,
            Emphasis::Bold => pancurses::A_BOLD,
            Emphasis::Reverse => pancurses::A_REVERSE,
        };
        emphasis | pancurses::COLOR_PAIR(self.pair((style.ink, style.paper)) as chtype)
    }

    /// Pairs are made as they are needed. All the palettes together stay within the 64 of an
    /// eight-colour terminal, and the 256 that an attribute can name.
    fn pair(&mut self, colours: (Colour, Colour)) -> usize {
        let number = |colour| match colour {
            Colour::Default => -1,
            Colour::Index(index) => i16::from(index),
        };
        if self.colours == Colours::None {
            return 0;
        }
        1 + self.pairs.iter().position(|&pair| pair == colours).unwrap_or_else(|| {
            self.pairs.push(colours);
            pancurses::init_pair(self.pairs.len() as i16, number(colours.0), number(colours.1));
            self.pairs.len() - 1
        })
    }
}

/// Curses draws these in any locale, which it can't do with Unicode's.
fn line_character(line: Line) -> chtype {
    match line {
        Line::Horizontal => pancurses::ACS_HLINE(),
        Line::Vertical => pancurses::ACS_VLINE(),
        Line::TopLeft => pancurses::ACS_ULCORNER(),
        Line::TopRight => pancurses::ACS_URCORNER(),
        Line::BottomLeft => pancurses::ACS_LLCORNER(),
        Line::BottomRight => pancurses::ACS_LRCORNER(),
        Line::LeftTee => pancurses::ACS_LTEE(),
        Line::RightTee => pancurses::ACS_RTEE(),
    }
}
