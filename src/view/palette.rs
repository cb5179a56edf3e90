//! The themes, each fitted to what the terminal can show.

use curses_2048::rules::Tile;

use super::style::{Abilities, Charset, Colour, ColourSupport, Emphasis, Style, Tint};
use crate::mode::Mode;
use crate::player::{Glyphs, Theme};

#[cfg(test)]
mod tests;

const BLACK: u8 = 0;
const RED: u8 = 1;
const GREEN: u8 = 2;
const YELLOW: u8 = 3;
const BLUE: u8 = 4;
const MAGENTA: u8 = 5;
const CYAN: u8 = 6;
const WHITE: u8 = 7;
const GREY: u8 = 244;

/// The colours of the tray, which is the background that the tiles sit on. It needs 256 colours.
#[derive(Clone, Copy)]
pub struct Tray {
    /// Between and around the cells.
    pub rim: Colour,
    /// An empty cell, and the dot in one that touches its neighbours.
    pub empty: Style,
    /// The ring around the 2048 tile.
    pub ring: Colour,
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub text: Style,
    pub dim: Style,
    pub accent: Style,
    pub good: Style,
    pub bad: Style,
    pub chosen: Style,
    pub chosen_dim: Style,
    pub warning: Style,
    /// The review's chart.
    pub chart: Style,
    /// None if the terminal or the theme has too few colours to draw a tray.
    pub tray: Option<Tray>,
    /// The style of the 2048 tile when it is too small to have a ring around it.
    pub small_goal: Style,
    /// The style of each tile from 2 upwards. Larger tiles start again from the first.
    tiles: &'static [Style],
    pub tints: &'static [Tint],
    pub charset: Charset,
}

/// A tile with black text. A terminal's own theme may change colour indices below 22, so ours avoid them.
const fn light(paper: u8) -> Style {
    Style::on(232, paper).bold()
}

/// A tile with white text.
const fn dark(paper: u8) -> Style {
    Style::on(231, paper).bold()
}

/// A tile with the web game's brown text.
const fn warm(paper: u8) -> Style {
    Style::on(235, paper).bold()
}

/// Up to 2048, the fixed colours nearest to the C program's.
#[rustfmt::skip]
const COURSEWORK_TILES: [Style; 17] = [
    light(228), light(184), light(71), light(40), light(44), light(208), dark(26), light(164),
    light(218), dark(160), Style::on(220, 52).bold(), light(141), dark(23), light(231), dark(54),
    light(117), dark(94),
];

/// The web game gives every tile above 2048 one dark colour.
#[rustfmt::skip]
const ORIGINAL_TILES: [Style; 17] = [
    warm(255), warm(223), warm(216), warm(209), warm(203), warm(202), warm(222), warm(221),
    warm(179), warm(220), warm(214), dark(237), dark(24), dark(54), dark(22), dark(88), dark(26),
];

/// The web game's colours. Its text is paler than this brown, and too faint on most tiles.
#[rustfmt::skip]
const ORIGINAL_TINTS: [Tint; 15] = [
    Tint::new(255, 0xeee4da), Tint::new(223, 0xede0c8), Tint::new(216, 0xf2b179),
    Tint::new(209, 0xf59563), Tint::new(203, 0xf67c5f), Tint::new(202, 0xf65e3b),
    Tint::new(222, 0xedcf72), Tint::new(221, 0xedcc61), Tint::new(179, 0xedc850),
    Tint::new(220, 0xedc53f), Tint::new(214, 0xedc22e), Tint::new(237, 0x3c3a32),
    Tint::new(145, 0xbbada0), Tint::new(251, 0xcdc1b4), Tint::new(235, 0x2e2720),
];

/// Light and dark tiles alternate, so that successive values differ in brightness as well as in
/// hue.
#[rustfmt::skip]
const COLOUR_BLIND_TILES: [Style; 17] = [
    light(195), dark(25), light(229), dark(130), light(117), dark(55), light(214), dark(54),
    light(227), dark(24), light(231), dark(94), light(153), dark(27), light(220), dark(53),
    light(223),
];

/// No tile is magenta, which makes text unclear, or black, a common background. Bold black would be grey.
const EIGHT_COLOUR_TILES: [Style; 6] = [
    Style::on(BLACK, WHITE),
    Style::on(BLACK, YELLOW),
    Style::on(BLACK, GREEN),
    Style::on(WHITE, BLUE).bold(),
    Style::on(WHITE, RED).bold(),
    Style::on(BLACK, CYAN),
];

const fn c_tile(paper: u8) -> Style {
    Style::on(BLACK, paper)
}

/// The C program's tile colours. Tiles above 2048, which it never shows, have the coursework
/// theme's.
#[rustfmt::skip]
const C_TILES: [Style; 17] = [
    c_tile(228), c_tile(YELLOW), c_tile(71), c_tile(GREEN), c_tile(CYAN), c_tile(208),
    c_tile(BLUE), c_tile(MAGENTA), c_tile(218), c_tile(RED), c_tile(52),
    light(141), dark(23), light(231), dark(54), light(117), dark(94),
];

#[rustfmt::skip]
const C_TINTS: [Tint; 6] = [
    Tint::new(228, 0xffff7f), Tint::new(71, 0x66a566), Tint::new(208, 0xff9900),
    Tint::new(218, 0xffc4cc), Tint::new(52, 0x5b0000), Tint::new(GREY, 0x7f7f7f),
];

const fn tray(rim: u8, empty: Style, ring: u8) -> Option<Tray> {
    Some(Tray { rim: Colour::Index(rim), empty: empty.bold(), ring: Colour::Index(ring) })
}

impl Palette {
    /// For a terminal that can show nothing special, and for printing.
    pub const PLAIN: Palette = Palette {
        text: Style::PLAIN,
        dim: Style::PLAIN,
        accent: Style::PLAIN.bold(),
        good: Style::PLAIN,
        bad: Style::PLAIN.bold(),
        chosen: Style::PLAIN.with(Emphasis::Reverse),
        chosen_dim: Style::PLAIN.with(Emphasis::Reverse),
        warning: Style::PLAIN.with(Emphasis::Reverse),
        chart: Style::PLAIN,
        tray: None,
        small_goal: Style::PLAIN.bold(),
        tiles: &[Style::PLAIN.with(Emphasis::BoldReverse)],
        tints: &[],
        charset: Charset::Ascii,
    };
}

/// Of the eight colours, only red and magenta can be read both on black and on white. So other text
/// keeps the terminal's own colour.
const EIGHT_COLOURS: Palette = Palette {
    accent: Style::ink(MAGENTA),
    bad: Style::ink(RED),
    chosen: Style::on(WHITE, MAGENTA).bold(),
    chosen_dim: Style::on(BLACK, MAGENTA),
    warning: Style::on(BLACK, YELLOW),
    chart: Style::ink(MAGENTA),
    small_goal: Style::on(YELLOW, MAGENTA).bold(),
    tiles: &EIGHT_COLOUR_TILES,
    ..Palette::PLAIN
};

/// Text on the terminal's own background has middling colours, which read on black and on white.
const COURSEWORK: Palette = Palette {
    dim: Style::ink(GREY),
    accent: Style::ink(164),
    good: Style::ink(28),
    bad: Style::ink(196),
    chosen: Style::on(231, 127),
    chosen_dim: Style::on(248, 127),
    warning: Style::on(232, 220),
    chart: Style::ink(60),
    tray: tray(234, Style::on(241, 236), 220),
    small_goal: Style::on(226, 52).bold(),
    tiles: &COURSEWORK_TILES,
    ..EIGHT_COLOURS
};

const ORIGINAL: Palette = Palette {
    accent: Style::ink(166),
    chosen: Style::on(235, 209),
    chosen_dim: Style::on(240, 209),
    chart: Style::ink(138),
    tray: tray(145, Style::on(145, 251), 231),
    small_goal: light(226),
    tiles: &ORIGINAL_TILES,
    tints: &ORIGINAL_TINTS,
    ..COURSEWORK
};

const COLOUR_BLIND: Palette = Palette {
    accent: Style::ink(32),
    good: Style::ink(32),
    bad: Style::ink(166),
    chosen: Style::on(231, 25),
    chosen_dim: Style::on(248, 25),
    tray: tray(234, Style::on(241, 236), 202),
    small_goal: Style::on(160, 231).bold(),
    tiles: &COLOUR_BLIND_TILES,
    ..COURSEWORK
};

/// The C program's look, in fixed colours with legible text.
const NEAREST_TO_C: Palette = Palette {
    accent: Style::ink(MAGENTA),
    chosen: Style::on(231, MAGENTA),
    chosen_dim: Style::on(248, MAGENTA),
    tray: tray(BLACK, Style::on(16, GREY), BLACK),
    ..COURSEWORK
};

const C_PROGRAM: Palette = Palette {
    chosen: Style::on(WHITE, MAGENTA),
    chosen_dim: Style::on(GREY, MAGENTA),
    tiles: &C_TILES,
    tints: &C_TINTS,
    ..NEAREST_TO_C
};

impl Palette {
    pub fn new(mode: Mode, theme: Theme, glyphs: Glyphs, abilities: Abilities) -> Palette {
        let colours = abilities.colours;
        let charset = match glyphs {
            // Without a UTF-8 locale, curses can send nothing else.
            _ if abilities.charset == Charset::Ascii => Charset::Ascii,
            Glyphs::Auto => abilities.charset,
            Glyphs::Blocks => Charset::Blocks,
            Glyphs::Cells => Charset::Cells,
            Glyphs::Ascii => Charset::Ascii,
        };
        let mut palette = match (colours, mode, theme) {
            (ColourSupport::None, ..) | (_, _, Theme::Mono) => {
                return Palette { charset, ..Palette::PLAIN };
            }
            (ColourSupport::Eight, Mode::Default, _) => EIGHT_COLOURS,
            // `--classic` paints the background black, so cyan is legible there.
            (ColourSupport::Eight, Mode::Classic, _) => {
                Palette { dim: Style::ink(CYAN), ..EIGHT_COLOURS }
            }
            (ColourSupport::Redefinable, Mode::Classic, _) => C_PROGRAM,
            (ColourSupport::Many, Mode::Classic, _) => NEAREST_TO_C,
            (_, Mode::Default, Theme::Coursework) => COURSEWORK,
            (_, Mode::Default, Theme::Original) => ORIGINAL,
            (_, Mode::Default, Theme::ColourBlind) => COLOUR_BLIND,
        };
        palette.charset = charset;
        if colours != ColourSupport::Redefinable {
            palette.tints = &[];
        }
        if mode == Mode::Classic {
            palette.text = Style::on(WHITE, BLACK);
            palette.dim.paper = Colour::Index(BLACK);
            palette.accent.paper = Colour::Index(BLACK);
        }
        palette
    }

    /// Whether shapes can be drawn to the half row.
    pub fn has_half_blocks(&self) -> bool {
        self.tray.is_some() && self.charset == Charset::Blocks
    }

    pub fn has_colour(&self) -> bool {
        self.accent.ink != Colour::Default
    }

    pub fn tile(&self, tile: Tile) -> Style {
        self.tiles[usize::from(tile.exponent() - 1) % self.tiles.len()]
    }
}
