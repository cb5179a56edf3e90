//! The Settings page.

use curses_2048::rules::Tile;
use strum::VariantArray;

use super::board::tile_display;
use super::canvas::{Canvas, Extent, Point, Rect};
use super::page::Page;
use super::{Command, Palette, TooSmall};
use crate::player::{Idle, Preset, Setting, Settings};

const WIDTH: i32 = 67;
const SAMPLE_ROWS: i32 = 3;
const SAMPLE_WIDTH: i32 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SettingsRow {
    Setting(Setting),
    Preset(Preset),
}

impl SettingsRow {
    /// The rows in order. The preset for the web game's rules is first, since most newcomers want it.
    pub fn all() -> Vec<SettingsRow> {
        let mut rows = vec![SettingsRow::Preset(Preset::Web)];
        rows.extend(Setting::VARIANTS.iter().copied().map(SettingsRow::Setting));
        rows.push(SettingsRow::Preset(Preset::Coursework));
        rows
    }
}

pub fn settings_display(
    canvas: &mut Canvas,
    palette: &Palette,
    settings: &Settings,
    choice: SettingsRow,
    keys: Vec<Command>,
) -> Result<(), TooSmall> {
    let mut page = Page::new("Settings", WIDTH, keys);
    for _ in 0..=SAMPLE_ROWS {
        page.skip_row();
    }
    for row in SettingsRow::all() {
        let text = match row {
            SettingsRow::Preset(preset) => preset.label().into(),
            SettingsRow::Setting(setting) => {
                let (before, after) = if row == choice { ('<', '>') } else { (' ', ' ') };
                let value = shown_value(settings, setting);
                format!("{:<22}{before} {value:<12} {after}", setting.about().label)
            }
        };
        page.push_choice(palette, &text, row == choice, palette.text);
    }
    page.skip_row();
    let explanation = match choice {
        SettingsRow::Setting(setting) => (setting.about().explain)(settings),
        SettingsRow::Preset(preset) => preset.explain().into(),
    };
    page.push(format!("   {explanation}"), palette.dim);
    let inside = page.display(canvas, palette)?;
    samples_display(canvas, palette, inside);
    Ok(())
}

fn shown_value(settings: &Settings, setting: Setting) -> String {
    let value = settings.get(setting);
    if setting == Setting::Size {
        settings.category.size.to_string()
    } else if setting == Setting::Idle && settings.idle != Idle::Off {
        format!("{value} s")
    } else {
        value
    }
}

/// The tiles from 2 to 2048, on the page's first rows.
fn samples_display(canvas: &mut Canvas, palette: &Palette, page: Rect) {
    let strip = Extent::new(WIDTH, 2 * SAMPLE_ROWS).at(Point::new(page.x, 2 * page.y));
    if let Some(tray) = palette.tray {
        canvas.fill_halves(strip, tray.rim);
    }
    let margin = if palette.has_half_blocks() { 1 } else { 2 };
    let mut area = Rect { x: strip.x + 1, width: SAMPLE_WIDTH, ..strip.grown(0, -margin) };
    for tile in (1..=Tile::GOAL.exponent()).filter_map(Tile::from_exponent) {
        tile_display(canvas, palette, None, area, tile);
        area.x += SAMPLE_WIDTH + 1;
    }
}
