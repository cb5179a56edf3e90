//! The themes, each fitted to what the terminal can show.

use curses_2048::rules::Tile;

use super::canvas::{Colour, ColourDefinition, Colours, Emphasis, Style};
use crate::player::Theme;

const BLACK: u8 = 0;
const RED: u8 = 1;
const GREEN: u8 = 2;
const YELLOW: u8 = 3;
const BLUE: u8 = 4;
const MAGENTA: u8 = 5;
const CYAN: u8 = 6;
const WHITE: u8 = 7;

/// Where a profile's colours come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// The C program's own, on black.
    Coursework,
    /// The player's theme, on the terminal's background.
    Themed,
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub text: Style,
    pub dim: Style,
    pub accent: Style,
    pub chosen: Style,
    pub chosen_dim: Style,
    pub warning: Style,
    /// An empty cell. None where only an outline can show one.
    pub empty: Option<Style>,
    /// From 2 upwards, and round again.
    tiles: &'static [Style],
    pub definitions: &'static [ColourDefinition],
}

/// A tile with black text. Terminals restyle indices below 16, so themes keep above them.
const fn light(paper: u8) -> Style {
    Style::on(16, paper)
}

/// A tile with white text.
const fn dark(paper: u8) -> Style {
    Style::on(231, paper)
}

/// Up to 2048, the fixed colours nearest to the C program's.
#[rustfmt::skip]
const COURSEWORK_TILES: [Style; 17] = [
    light(228), light(184), light(71), light(40), light(44), light(208), dark(21), light(164),
    light(218), dark(160), dark(52), light(141), dark(23), light(231), dark(54), light(117),
    dark(94),
];

#[rustfmt::skip]
const ORIGINAL_TILES: [Style; 17] = [
    light(255), light(223), light(215), light(208), light(203), dark(160), light(229), light(221),
    light(178), light(226), light(214), dark(237), dark(24), dark(54), dark(22), dark(88), dark(18),
];

/// Light and dark take turns, so that no two neighbours rely on their hues.
#[rustfmt::skip]
const COLOUR_BLIND_TILES: [Style; 17] = [
    light(195), dark(25), light(229), dark(130), light(117), dark(19), light(214), dark(54),
    light(227), dark(24), light(231), dark(94), light(153), dark(21), light(220), dark(17),
    light(223),
];

/// No text is clear enough on magenta, and black may be the background.
const EIGHT_COLOUR_TILES: [Style; 6] = [
    Style::on(BLACK, WHITE),
    Style::on(BLACK, YELLOW),
    Style::on(BLACK, GREEN),
    Style::on(WHITE, BLUE).with(Emphasis::Bold),
    Style::on(BLACK, CYAN),
    Style::on(WHITE, RED).with(Emphasis::Bold),
];

const C_GREY: u8 = 255;
const C_DEFINITIONS: [ColourDefinition; 6] = [
    ColourDefinition { index: 250, per_mille: [1000, 1000, 500] },
    ColourDefinition { index: 251, per_mille: [400, 650, 400] },
    ColourDefinition { index: 252, per_mille: [1000, 600, 0] },
    ColourDefinition { index: 253, per_mille: [360, 0, 0] },
    ColourDefinition { index: 254, per_mille: [1000, 770, 800] },
    ColourDefinition { index: C_GREY, per_mille: [500, 500, 500] },
];
const C_TILES: [Style; 17] = {
    let papers = [250, YELLOW, 251, GREEN, CYAN, 252, BLUE, MAGENTA, 254, RED, 253];
    let (mut tiles, mut at) = (COURSEWORK_TILES, 0);
    while at < papers.len() {
        tiles[at] = Style::on(BLACK, papers[at]);
        at += 1;
    }
    tiles
};

const MONO: Palette = Palette {
    text: Style::PLAIN,
    dim: Style::PLAIN,
    accent: Style::PLAIN.with(Emphasis::Bold),
    chosen: Style::PLAIN.with(Emphasis::Reverse),
    chosen_dim: Style::PLAIN.with(Emphasis::Reverse),
    warning: Style::PLAIN.with(Emphasis::Reverse),
    empty: None,
    tiles: &[Style::PLAIN.with(Emphasis::Reverse)],
    definitions: &[],
};

const EIGHT_COLOURS: Palette = Palette {
    dim: Style::ink(CYAN),
    accent: Style::ink(MAGENTA),
    chosen: Style::on(WHITE, MAGENTA).with(Emphasis::Bold),
    chosen_dim: Style::on(BLACK, MAGENTA),
    warning: Style::on(BLACK, YELLOW),
    tiles: &EIGHT_COLOUR_TILES,
    ..MONO
};

const COURSEWORK: Palette = Palette {
    dim: Style::ink(244),
    chosen: Style::on(231, MAGENTA),
    chosen_dim: Style::on(248, MAGENTA),
    warning: light(220),
    empty: Some(light(244)),
    tiles: &COURSEWORK_TILES,
    ..EIGHT_COLOURS
};

const ORIGINAL: Palette = Palette {
    accent: Style::ink(166),
    chosen: light(208),
    chosen_dim: Style::on(240, 208),
    empty: Some(light(144)),
    tiles: &ORIGINAL_TILES,
    ..COURSEWORK
};

const COLOUR_BLIND: Palette = Palette {
    accent: Style::ink(32),
    chosen: dark(25),
    chosen_dim: Style::on(248, 25),
    empty: Some(light(246)),
    tiles: &COLOUR_BLIND_TILES,
    ..COURSEWORK
};

const C_PROGRAM: Palette = Palette {
    dim: Style::ink(C_GREY),
    chosen: Style::on(WHITE, MAGENTA),
    chosen_dim: Style::on(C_GREY, MAGENTA),
    empty: Some(Style::on(BLACK, C_GREY)),
    tiles: &C_TILES,
    definitions: &C_DEFINITIONS,
    ..COURSEWORK
};

impl Palette {
    pub fn new(paint: Paint, theme: Theme, colours: Colours) -> Palette {
        let palette = match (colours, paint, theme) {
            (Colours::None, ..) | (_, _, Theme::Mono) => return MONO,
            (Colours::Eight, ..) => EIGHT_COLOURS,
            (Colours::Redefinable, Paint::Coursework, _) => C_PROGRAM,
            (_, _, Theme::Coursework) => COURSEWORK,
            (_, _, Theme::Original) => ORIGINAL,
            (_, _, Theme::ColourBlind) => COLOUR_BLIND,
        };
        let on_black = |style| Style { paper: Colour::Index(BLACK), ..style };
        match paint {
            Paint::Themed => palette,
            Paint::Coursework => Palette {
                text: Style::on(WHITE, BLACK),
                dim: on_black(palette.dim),
                accent: on_black(palette.accent),
                ..palette
            },
        }
    }

    /// The arrow and the style for a row of a list. The arrow shows where colour can't.
    pub fn list_row(&self, is_chosen: bool) -> (char, Style) {
        if is_chosen { ('>', self.chosen) } else { (' ', self.text) }
    }

    pub fn tile(&self, tile: Tile) -> Style {
        self.tiles[usize::from(tile.exponent() - 1) % self.tiles.len()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const THEMES: [Theme; 3] = [Theme::Coursework, Theme::Original, Theme::ColourBlind];

    /// Linear red, green and blue of one of xterm's fixed colours.
    fn linear(colour: Colour) -> [f64; 3] {
        let srgb = match colour {
            Colour::Index(grey @ 232..) => [8 + 10 * (grey - 232); 3],
            Colour::Index(cube @ 16..) => [36, 6, 1]
                .map(|step| [0, 95, 135, 175, 215, 255][usize::from((cube - 16) / step % 6)]),
            _ => panic!("{colour:?} differs between terminals"),
        };
        srgb.map(|part| f64::from(part) / 255.0).map(|part| {
            if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) }
        })
    }

    /// WCAG's ratio.
    fn contrast(a: Colour, b: Colour) -> f64 {
        let [a, b] =
            [a, b].map(linear).map(|[r, g, b]| 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
        a.max(b) / a.min(b)
    }

    /// CIE76: about 2 is just noticeable.
    fn difference(a: Colour, b: Colour) -> f64 {
        let [a, b] = [a, b].map(linear).map(|[r, g, b]| {
            let x = (0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505;
            let z = (0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.089;
            let [x, y, z] = [x, 0.2126 * r + 0.7152 * g + 0.0722 * b, z]
                .map(|t| if t > 0.008856 { t.cbrt() } else { 7.787 * t + 16.0 / 116.0 });
            [116.0 * y, 500.0 * (x - y), 200.0 * (y - z)]
        });
        a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
    }

    fn tiles_to_131072(theme: Theme) -> Vec<Style> {
        let palette = Palette::new(Paint::Themed, theme, Colours::Many);
        (1..=17).map(|exponent| palette.tile(Tile::from_exponent(exponent).unwrap())).collect()
    }

    #[test]
    fn text_contrasts_with_its_tile_at_4_5_to_1() {
        for tile in THEMES.into_iter().flat_map(tiles_to_131072) {
            assert!(contrast(tile.ink, tile.paper) >= 4.5, "{tile:?}");
        }
    }

    #[test]
    fn successive_tiles_are_far_apart_and_none_repeats() {
        for theme in THEMES {
            let tiles = tiles_to_131072(theme);
            let empty = Palette::new(Paint::Themed, theme, Colours::Many).empty.unwrap();
            for (at, pair) in tiles.windows(2).enumerate() {
                assert!(difference(pair[0].paper, pair[1].paper) >= 18.0, "{theme} {pair:?}");
                assert!(difference(pair[0].paper, empty.paper) >= 18.0, "{theme} {pair:?}");
                assert!(!tiles[at + 1..].contains(&pair[0]), "{theme} {pair:?}");
            }
        }
    }

    #[test]
    fn colour_blind_tiles_differ_in_lightness_alone() {
        for pair in tiles_to_131072(Theme::ColourBlind).windows(2) {
            assert!(contrast(pair[0].paper, pair[1].paper) >= 2.5, "{pair:?}");
        }
    }
}
