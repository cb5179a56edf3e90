//! The Settings screen.

use curses_2048::rules::{Direction, Size, SpawnRule, Ties};
use curses_2048::solver::{Effort, Strategy};
use strum::{VariantArray, VariantNames};

use super::Session;
use super::bindings::{Action, MENU_KEYS, action_for, step};
use super::screen::{Next, Screen};
use crate::player::{Animation, Setting, Settings, Theme};
use crate::term::Key;
use crate::view::{Page, Palette, Text};

const WIDTH: i32 = 70;
const RULES: [Setting; 6] =
    [Setting::Size, Setting::Spawn, Setting::Idle, Setting::Strategy, Setting::Ties, Setting::Undo];

/// The row after the last setting restores the coursework's rules.
#[derive(Default)]
pub struct SettingsMenu {
    row: usize,
}

fn choices(setting: Setting) -> Vec<String> {
    let names = match setting {
        Setting::Size => {
            return (Size::MIN.side()..=Size::MAX.side()).map(|side| side.to_string()).collect();
        }
        Setting::Spawn => <SpawnRule as VariantNames>::VARIANTS,
        Setting::Idle => &["1", "2", "4", "8", "15", "30", "60", "off"],
        Setting::Strategy => Strategy::VARIANTS,
        Setting::Ties => Ties::VARIANTS,
        Setting::Undo => &["0", "1", "3", "10", "100", "unlimited"],
        Setting::Theme => Theme::VARIANTS,
        Setting::Animation => Animation::VARIANTS,
        Setting::Effort => Effort::VARIANTS,
    };
    names.iter().map(ToString::to_string).collect()
}

/// The setting's name on the screen, and a line about its current value.
fn describe(setting: Setting, settings: &Settings) -> (&'static str, &'static str) {
    match setting {
        Setting::Size => ("Board size", "Cells along each side, from the next new game."),
        Setting::Spawn => (
            "Spawn rule",
            match settings.category.spawn {
                SpawnRule::Coursework => "Half the new tiles are 4s, from the next new game.",
                SpawnRule::Original => "A tenth of the new tiles are 4s, from the next new game.",
                SpawnRule::Hardcore => "Every new tile is a 2, from the next new game.",
                _ => "Larger tiles appear once you have made them, from the next new game.",
            },
        ),
        Setting::Idle => ("Idle time", "How long the game waits before it moves for you."),
        Setting::Strategy => (
            "Strategy",
            match settings.chooser.strategy {
                Strategy::FreeCells => "The idle move leaves the most free cells.",
                Strategy::Score => "The idle move earns the most points now.",
                _ => "The idle move is the solver's, which nearly always wins.",
            },
        ),
        Setting::Ties => {
            ("Ties", "Of equal idle moves: the first of up, left, down, right, or any.")
        }
        Setting::Undo => ("Undo depth", "How many moves in a row you can take back."),
        Setting::Theme => ("Theme", "The colours of the tiles."),
        Setting::Animation => ("Animation", "Whether tiles slide, or jump, to their places."),
        Setting::Effort => ("Solver effort", "How far hints, autoplay and reviews look ahead."),
    }
}

pub fn key(menu: &mut SettingsMenu, session: &mut Session, key: Key) -> Next {
    let mut cycle = |setting, direction| {
        let (choices, current) = (choices(setting), session.settings.get(setting));
        // A value from the file or a flag may not be among the choices.
        let place = choices.iter().position(|choice| *choice == current);
        let next = place.map_or(0, |place| step(place, direction, choices.len()));
        session.change_setting(setting, &choices[next]);
    };
    match (action_for(MENU_KEYS, key), Setting::VARIANTS.get(menu.row)) {
        (Some(Action::Move(way @ (Direction::Up | Direction::Down))), _) => {
            menu.row = step(menu.row, way, Setting::VARIANTS.len() + 1)
        }
        (Some(Action::Move(way)), Some(&setting)) => cycle(setting, way),
        (Some(Action::Choose), Some(&setting)) => cycle(setting, Direction::Right),
        (Some(Action::Choose), None) => {
            for setting in RULES {
                session.change_setting(setting, &Settings::default().get(setting));
            }
        }
        (Some(Action::Back), _) => return Next::Switch(Screen::menu(session)),
        _ => {}
    }
    Next::Stay
}

pub fn page(menu: &SettingsMenu, palette: &Palette, session: &Session) -> Page {
    let settings = &session.settings;
    let row = |nth, text: String| {
        let (arrow, style) = palette.list_row(nth == menu.row);
        Text::default().padded(15, palette.text).then(format!(" {arrow} {text:<37}"), style)
    };
    let mut rows: Vec<Text> = (Setting::VARIANTS.iter().enumerate())
        .map(|(nth, &setting)| {
            let value = match (setting, settings.get(setting)) {
                (Setting::Size, _) => settings.category.size.to_string(),
                (Setting::Idle, seconds) if seconds != "off" => format!("{seconds} s"),
                (_, value) => value,
            };
            let (before, after) = if nth == menu.row { ("<", ">") } else { (" ", " ") };
            row(nth, format!("{:<18}{before} {value:^14} {after}", describe(setting, settings).0))
        })
        .collect();
    let explanation = match Setting::VARIANTS.get(menu.row) {
        Some(&setting) => describe(setting, settings).1,
        None => "4x4, half 4s, one undo, and the most free cells after 4 s.",
    };
    rows.extend([
        Text::default(),
        row(Setting::VARIANTS.len(), "Restore the coursework's rules".into()),
        Text::default(),
        Text::new(format!("{explanation:^0$}", WIDTH as usize), palette.accent),
    ]);
    Page {
        title: "Settings".into(),
        width: WIDTH,
        rows,
        keys: "up, down: choose   left, right: change   q back",
    }
}
