//! Copies a canvas to curses.

use std::env;

use pancurses::{Window, chtype};

use super::model::{Family, Model};
use super::{ffi, write_past_curses};
use crate::view::Palette;
use crate::view::canvas::{BoxLine, Canvas, Extent, Glyph, Spot, plain_stand_in};
use crate::view::style::{Abilities, Charset, Colour, ColourSupport, Emphasis, Style, Tint};

/// A larger window is treated as this size. Curses keeps several copies of the screen, so a
/// nonsense size could use up the memory.
const LARGEST: Extent = Extent::new(1000, 500);
/// An attribute has eight bits for its colour pair.
const MOST_PAIRS: usize = 255;

pub struct Curses {
    window: Window,
    abilities: Abilities,
    /// The character set of the current frame. The Glyphs setting may make it differ from `abilities`.
    charset: Charset,
    /// Whether it is safe to draw boxes with curses' `ACS_` characters. It is not if the terminfo entry uses
    /// an old code page for them, or if the player has chosen ASCII in a UTF-8 locale.
    has_safe_lines: bool,
    /// The text and background colours of each curses colour pair, from pair 1. Even plain text avoids pair
    /// 0, because switching to it makes curses send three times as many bytes.
    pairs: Vec<(Colour, Colour)>,
    /// The colours that the terminal has been asked to change.
    tints: &'static [Tint],
}

impl Curses {
    pub fn new(window: Window, model: &Model) -> Curses {
        let charset = likely_charset(model.family);
        let mut curses = Curses {
            window,
            abilities: Abilities { colours: start_colours(model), charset },
            charset,
            has_safe_lines: charset == Charset::Ascii
                && ffi::capability(c"acsc").is_some_and(|pairs| pairs.is_ascii()),
            pairs: Vec::new(),
            tints: &[],
        };
        let plain = curses.attributes(Style::PLAIN);
        curses.window.bkgdset(plain);
        curses
    }

    pub fn extent(&self) -> Extent {
        let (height, width) = self.window.get_max_yx();
        Extent::new(width, height)
    }

    pub fn abilities(&self) -> Abilities {
        self.abilities
    }

    /// Forgets what the terminal shows, so that the next frame is drawn whole, at this size.
    pub fn start_over(&mut self, size: Option<Extent>) {
        if let Some(size) = size.filter(|&size| size != self.extent()) {
            pancurses::resize_term(size.height.min(LARGEST.height), size.width.min(LARGEST.width));
        }
        self.window.clearok(true);
    }

    /// Draws a frame. Curses compares it with the last one, and sends only what changed.
    pub fn show(&mut self, canvas: Canvas, palette: &Palette) {
        if palette.tints != self.tints {
            self.change_tints(palette.tints);
        }
        self.charset = palette.charset;
        self.put_canvas(&canvas);
        if self.pairs.len() > MOST_PAIRS {
            // Colour pairs pile up as themes change and tiles slide, so they are started afresh
            // here. No single frame needs this many.
            self.pairs.truncate(1);
            self.start_over(None);
            self.put_canvas(&canvas);
        }
        if let Some(cursor) = canvas.cursor {
            self.window.mv(cursor.y, cursor.x);
        }
        self.window.refresh();
    }

    /// Redefines colours without curses. After its `init_color`, curses would reset the whole
    /// palette at exit, including the user's own changes.
    pub fn change_tints(&mut self, tints: &'static [Tint]) {
        let mut request = String::new();
        for old in self.tints {
            request += &format!("\x1b]104;{}\x1b\\", old.index);
        }
        for Tint { index, rgb: [red, green, blue] } in tints {
            request += &format!("\x1b]4;{index};rgb:{red:02X}/{green:02X}/{blue:02X}\x1b\\");
        }
        write_past_curses(request.as_bytes());
        self.tints = tints;
    }

    fn put_canvas(&mut self, canvas: &Canvas) {
        for y in 0..canvas.extent().height {
            for (x, spot) in (0..).zip(canvas.row(y)) {
                self.put(y, x, spot);
            }
        }
    }

    fn put(&mut self, y: i32, x: i32, spot: &Spot) {
        let attributes = self.attributes(spot.style);
        let narrow: chtype = match (self.charset, spot.glyph) {
            (_, Glyph::Char(c)) if c.is_ascii() && spot.marks[0].is_none() => c.into(),
            (Charset::Blocks | Charset::Cells, Glyph::Covered) => return,
            // PuTTY shows curses' own line characters as letters.
            (Charset::Blocks | Charset::Cells, Glyph::Line(line)) => {
                return self.put_text(y, x, line.as_char().into(), attributes);
            }
            (Charset::Blocks | Charset::Cells, Glyph::Char(c)) => {
                let text = [c].into_iter().chain(spot.marks.into_iter().flatten()).collect();
                return self.put_text(y, x, text, attributes);
            }
            (Charset::Ascii, Glyph::Line(line)) if self.has_safe_lines => line_character(line),
            (Charset::Ascii, Glyph::Line(line)) => plain_stand_in(line.as_char()).into(),
            (Charset::Ascii, Glyph::Char(c)) => plain_stand_in(c).into(),
            (Charset::Ascii, Glyph::Covered) => '?'.into(),
        };
        self.window.mvaddch(y, x, narrow | attributes);
    }

    /// Draws non-ASCII text with `addstr`, because `addch` would garble it.
    fn put_text(&mut self, y: i32, x: i32, text: String, attributes: chtype) {
        self.window.attrset(attributes);
        self.window.mvaddstr(y, x, text);
        self.window.attrset(pancurses::A_NORMAL);
    }

    fn attributes(&mut self, style: Style) -> chtype {
        let emphasis = match style.emphasis {
            Emphasis::None => pancurses::A_NORMAL,
            Emphasis::Bold => pancurses::A_BOLD,
            Emphasis::Reverse => pancurses::A_REVERSE,
            Emphasis::BoldReverse => pancurses::A_BOLD | pancurses::A_REVERSE,
        };
        emphasis | pancurses::COLOR_PAIR(self.pair((style.ink, style.paper)) as chtype)
    }

    /// The number of the curses colour pair for these colours, made on first use. An eight-colour terminal
    /// has only 64 pairs, and our palette for it needs no more.
    fn pair(&mut self, colours: (Colour, Colour)) -> usize {
        if self.abilities.colours == ColourSupport::None {
            return 0;
        }
        if let Some(index) = self.pairs.iter().position(|&pair| pair == colours) {
            return index + 1;
        }
        let number = |colour| match colour {
            Colour::Default => -1,
            Colour::Index(index) => i16::from(index),
        };
        self.pairs.push(colours);
        pancurses::init_pair(self.pairs.len() as i16, number(colours.0), number(colours.1));
        self.pairs.len()
    }
}

/// Guesses which characters the terminal draws well. Terminal.app and PuTTY draw half blocks badly, and the
/// Linux console's usual fonts have none.
fn likely_charset(family: Family) -> Charset {
    // Terminal.app usually sets TERM to xterm-256color, so only TERM_PROGRAM tells it apart.
    let is_terminal_app = family == Family::TerminalApp
        || env::var("TERM_PROGRAM").is_ok_and(|name| name == "Apple_Terminal");
    if !ffi::locale_is_utf8() {
        Charset::Ascii
    } else if is_terminal_app || matches!(family, Family::Putty | Family::LinuxConsole) {
        Charset::Cells
    } else {
        Charset::Blocks
    }
}

fn start_colours(model: &Model) -> ColourSupport {
    let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let has_colour = !is_refused
        && pancurses::has_colors()
        && pancurses::start_color() == pancurses::OK
        && pancurses::use_default_colors() == pancurses::OK;
    match ffi::colour_count() {
        _ if !has_colour => ColourSupport::None,
        256 if can_change_and_reset_colours(model) => ColourSupport::Redefinable,
        256 => ColourSupport::Many,
        // Direct-colour terminals read the indices above 7 as shades of blue.
        8.. => ColourSupport::Eight,
        _ => ColourSupport::None,
    }
}

fn can_change_and_reset_colours(model: &Model) -> bool {
    let can_change = ffi::capability(c"initc").is_some_and(|set| set.starts_with(b"\x1b]4;"));
    // xterm can reset its colours, although Apple's terminfo entry doesn't say so. Any other terminal is
    // trusted only with its own entry: rxvt may be using xterm's entry, but can't reset colours.
    let can_reset =
        model.family == Family::Xterm || (model.has_own_entry && ffi::capability(c"oc").is_some());
    can_change && can_reset
}

fn line_character(line: BoxLine) -> chtype {
    match line {
        BoxLine::Horizontal => pancurses::ACS_HLINE(),
        BoxLine::Vertical => pancurses::ACS_VLINE(),
        BoxLine::TopLeft => pancurses::ACS_ULCORNER(),
        BoxLine::TopRight => pancurses::ACS_URCORNER(),
        BoxLine::BottomLeft => pancurses::ACS_LLCORNER(),
        BoxLine::BottomRight => pancurses::ACS_LRCORNER(),
    }
}
