use super::*;

const THEMES: [Theme; 3] = [Theme::Coursework, Theme::Original, Theme::ColourBlind];

fn palette(theme: Theme, colours: ColourSupport) -> Palette {
    Palette::new(
        Mode::Default,
        theme,
        Glyphs::Auto,
        Abilities { colours, charset: Charset::Blocks },
    )
}

/// xterm's first 16 colours: the eight, and then the bright ones in which it draws bold text.
const XTERM_COLOURS: [u32; 16] = [
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f,
    0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];

/// Linear red, green and blue, as xterm shows the colour under this palette.
fn linear(palette: &Palette, colour: Colour) -> [f64; 3] {
    let Colour::Index(index) = colour else { panic!("the default differs between terminals") };
    let standard = match XTERM_COLOURS.get(usize::from(index)) {
        Some(&rgb) => Tint::new(index, rgb),
        None => Tint::standard(index),
    };
    let tint = palette.tints.iter().find(|tint| tint.index == index);
    tint.unwrap_or(&standard).rgb.map(|part| {
        let part = f64::from(part) / 255.0;
        if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) }
    })
}

fn luminance([red, green, blue]: [f64; 3]) -> f64 {
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The contrast ratio of two colours, as the WCAG accessibility guidelines define it.
fn contrast(palette: &Palette, a: Colour, b: Colour) -> f64 {
    let [a, b] = [a, b].map(|colour| luminance(linear(palette, colour)) + 0.05);
    a.max(b) / a.min(b)
}

/// How different two colours look, by the CIE76 formula. About 2 is just noticeable.
fn difference(a: [f64; 3], b: [f64; 3]) -> f64 {
    let [a, b] = [a, b].map(|[r, g, b]| {
        let x = (0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505;
        let z = (0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.089;
        let [x, y, z] = [x, luminance([r, g, b]), z]
            .map(|t| if t > 0.008856 { t.cbrt() } else { 7.787 * t + 16.0 / 116.0 });
        [116.0 * y, 500.0 * (x - y), 200.0 * (y - z)]
    });
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

fn tiles_to_131072(palette: &Palette) -> Vec<Style> {
    (1..=17).map(|exponent| palette.tile(Tile::from_exponent(exponent).unwrap())).collect()
}

fn brightened(ink: Colour) -> Colour {
    match ink {
        Colour::Index(index @ ..8) => Colour::Index(index + 8),
        _ => ink,
    }
}

#[test]
fn text_on_the_terminals_own_background_can_be_read_on_white_and_on_black() {
    for theme in THEMES {
        for colours in [ColourSupport::Eight, ColourSupport::Many, ColourSupport::Redefinable] {
            let palette = palette(theme, colours);
            let Palette { dim, accent, good, bad, chart, .. } = palette;
            let inks = [dim, accent, good, bad, chart].map(|style| style.ink);
            for ink in inks.into_iter().filter(|&ink| ink != Colour::Default) {
                for paper in [16, 231].map(Colour::Index) {
                    // Any of these styles may be made bold.
                    for shown in [ink, brightened(ink)] {
                        assert!(contrast(&palette, shown, paper) >= 3.0, "{shown:?} {paper:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn text_contrasts_with_its_tile_at_4_5_to_1() {
    for theme in THEMES {
        for colours in [ColourSupport::Eight, ColourSupport::Many, ColourSupport::Redefinable] {
            let palette = palette(theme, colours);
            for tile in tiles_to_131072(&palette) {
                assert!(contrast(&palette, tile.ink, tile.paper) >= 4.5, "{theme} {tile:?}");
            }
        }
    }
}

#[test]
fn no_tile_repeats_and_successive_ones_are_far_apart() {
    for theme in THEMES {
        let palette = palette(theme, ColourSupport::Many);
        let tiles = tiles_to_131072(&palette);
        let apart = |a, b| difference(linear(&palette, a), linear(&palette, b));
        // The web game's own colours go in small steps.
        let least = if theme == Theme::Original { 12.0 } else { 18.0 };
        for (at, pair) in tiles.windows(2).enumerate() {
            assert!(apart(pair[0].paper, pair[1].paper) >= least, "{theme} {pair:?}");
            assert!(apart(pair[0].paper, palette.tray.unwrap().empty.paper) >= least, "{pair:?}");
            assert!(!tiles[at + 1..].contains(&pair[0]), "{theme} {pair:?}");
        }
    }
}

#[test]
fn colour_blind_tiles_differ_in_lightness_alone() {
    let palette = palette(Theme::ColourBlind, ColourSupport::Many);
    for pair in tiles_to_131072(&palette).windows(2) {
        assert!(contrast(&palette, pair[0].paper, pair[1].paper) >= 2.5, "{pair:?}");
    }
}

#[test]
fn a_terminal_that_ignores_a_change_of_colour_shows_nearly_the_same() {
    for palette in [C_PROGRAM, ORIGINAL] {
        for tint in palette.tints {
            let colour = Colour::Index(tint.index);
            let gap = difference(linear(&palette, colour), linear(&Palette::PLAIN, colour));
            assert!(gap < 25.0, "{tint:?} is {gap} away");
        }
    }
}

#[test]
fn no_theme_has_a_colour_that_terminals_restyle() {
    for theme in [Theme::Coursework, Theme::Original, Theme::ColourBlind] {
        let palette = palette(theme, ColourSupport::Many);
        let Palette {
            dim, accent, good, bad, chosen, chosen_dim, warning, chart, small_goal, ..
        } = palette;
        let tray = palette.tray.unwrap();
        let text =
            [dim, accent, good, bad, chosen, chosen_dim, warning, chart, small_goal, tray.empty];
        let colours = text.iter().chain(palette.tiles).flat_map(|style| [style.ink, style.paper]);
        for colour in colours.chain([tray.rim, tray.ring]) {
            assert!(!matches!(colour, Colour::Index(..22)), "{theme}: {colour:?}");
        }
    }
}
