//! How to Play, the lists of keys, and Credits: pages of text, which scroll in a small window.

use curses_2048::coach::{Orientation, Tips};
use curses_2048::rules::{Direction, SpawnRule};

use crate::app::bindings::{
    Binding, ENDING_KEYS, GAME_KEYS, MenuAction, PAGE_KEYS, REVIEW_KEYS, listed, listed_in_full,
    steps_in_full,
};
use crate::app::{App, Leave};
use crate::player::KeyLayout;
use crate::view::Command;
use crate::view::help::{Article, KeyList, article_display};

/// The keys that How to Play and the man page list.
pub fn game_key_lists(layout: KeyLayout) -> Vec<KeyList> {
    let anywhere = vec![
        Command::new("+ -", "autoplay's speed"),
        Command::new("Ctrl-C", "save and quit"),
        Command::new("Ctrl-Z", "suspend"),
        Command::new("Ctrl-L", "redraw"),
    ];
    vec![
        KeyList { heading: "In a game", commands: listed_in_full(GAME_KEYS, layout) },
        KeyList { heading: "At the end", commands: listed_in_full(ENDING_KEYS, layout) },
        KeyList { heading: "Also", commands: anywhere },
    ]
}

pub fn how_to_play(app: &mut App) -> Result<(), Leave> {
    let lists = game_key_lists(app.session.settings().keys);
    let orientation = app
        .session
        .game()
        .map_or(Orientation::USUAL, |game| Tips::in_play(&game.record).orientation);
    read(app, &Article::HowToPlay(lists, Tips { orientation, rule: SpawnRule::Coursework }))
}

pub fn about_review(app: &mut App) -> Result<(), Leave> {
    let layout = app.session.settings().keys;
    let moving = vec![
        Command::new("Left Right", "step"),
        Command::new("Up Down", "go to a moment"),
        Command::new("b", "play a line of moves"),
        Command::new("PgUp PgDn", "leap 50 moves"),
        Command::new("0 $", "start, end"),
        Command::new("+ -", "the speed of a run"),
        Command::new("Tab", "boards that don't fit"),
    ];
    let lists = vec![
        KeyList { heading: "Commands", commands: listed_in_full(REVIEW_KEYS, layout) },
        KeyList { heading: "Moving", commands: moving },
    ];
    read(app, &Article::Review(lists))
}

/// Lists the keys of a menu or a list. `step_label` names what each key that moves the choice does.
pub fn about_keys<A: Copy>(
    app: &mut App,
    bindings: &[Binding<A>],
    step_label: impl Fn(A) -> &'static str,
) -> Result<(), Leave> {
    let layout = app.session.settings().keys;
    let lists = vec![
        KeyList { heading: "Moving", commands: steps_in_full(bindings, layout, step_label) },
        KeyList { heading: "Commands", commands: listed_in_full(bindings, layout) },
    ];
    read(app, &Article::Keys(lists))
}

pub fn credits(app: &mut App) -> Result<(), Leave> {
    read(app, &Article::Credits)
}

pub fn read(app: &mut App, article: &Article) -> Result<(), Leave> {
    let mut first_row = 0;
    loop {
        let keys = listed(PAGE_KEYS, app.session.settings().keys, |_| true);
        let shown = app
            .show(|canvas, palette, _| article_display(canvas, palette, article, first_row, keys));
        first_row = shown.unwrap_or(first_row);
        let Some(key) = app.wait_for_key()? else { continue };
        let page = (app.extent().height - 3).max(1) as usize;
        match app.action(PAGE_KEYS, key) {
            Some(MenuAction::Move(Direction::Up)) => first_row = first_row.saturating_sub(1),
            Some(MenuAction::Move(Direction::Down)) => first_row += 1,
            Some(MenuAction::Move(Direction::Left)) => first_row = first_row.saturating_sub(page),
            Some(MenuAction::Move(Direction::Right)) => first_row += page,
            Some(MenuAction::Back | MenuAction::Choose) => return Ok(()),
            Some(MenuAction::Help) | None => {}
        }
    }
}
