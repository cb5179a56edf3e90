//! The leaderboards.

use curses_2048::rules::Direction;

use super::dialogs::ask_to_reset_scores;
use super::help::about_keys;
use super::review::review_and_play;
use super::{Next, step};
use crate::app::bindings::{LEADERBOARD_KEYS, ListAction, listed};
use crate::app::{App, Leave};
use crate::player::{Category, Entry};
use crate::session::Session;
use crate::view::Command;
use crate::view::leaderboard::{LeaderboardScene, leaderboard_display};

/// Shows the leaderboards, starting at the latest game's size and spawn rule, with its entry selected.
pub fn leaderboard(app: &mut App) -> Result<Next, Leave> {
    let mut category = app.session.settings().category;
    let mut choice = 0;
    if let Some(game) = app.session.game() {
        category = Category::of(game);
        choice = app.session.scores().placing(game).map_or(0, |(place, _)| place - 1);
    }
    let mut note = String::new();
    loop {
        let top: Vec<Entry> = app.session.scores().top(category).into_iter().cloned().collect();
        app.show(|canvas, palette, session| {
            let mut keys = vec![Command::new("← →", "other rules")];
            let is_valid = |action| action != ListAction::Review || !top.is_empty();
            keys.extend(listed(LEADERBOARD_KEYS, session.settings().keys, is_valid));
            let scores = session.scores();
            let note = note.as_str();
            let scene = LeaderboardScene { scores, category, choice, note, keys };
            leaderboard_display(canvas, palette, scene)
        });
        let Some(key) = app.wait_for_key()? else { continue };
        note.clear();
        match app.action(LEADERBOARD_KEYS, key) {
            Some(ListAction::Move(direction @ (Direction::Up | Direction::Down))) => {
                choice = step(choice, direction, top.len());
            }
            Some(ListAction::Move(direction)) => {
                category = next_category(&app.session, category, direction);
                choice = 0;
            }
            Some(ListAction::Review) if !top.is_empty() => {
                let list = app.session.game_list();
                match (list.game_of(&top[choice]), list.trouble) {
                    (Some(game), _) => {
                        if review_and_play(app, &game)? == Next::Play {
                            return Ok(Next::Play);
                        }
                    }
                    (None, Some(cause)) => note = format!("Not found: {cause}"),
                    (None, None) => note = "That game is not in the games folder.".into(),
                }
            }
            Some(ListAction::Reset) => {
                ask_to_reset_scores(app)?;
                choice = 0;
            }
            Some(ListAction::Help) => about_keys(app, LEADERBOARD_KEYS, |action| match action {
                ListAction::Move(Direction::Up) => "previous entry",
                ListAction::Move(Direction::Down) => "next entry",
                _ => "other size or new tiles",
            })?,
            Some(ListAction::Back) => return Ok(Next::Back),
            Some(
                ListAction::Review | ListAction::First | ListAction::Last | ListAction::Resume,
            )
            | None => {}
        }
    }
}

/// The next or previous leaderboard. Empty ones are skipped, except the one for the current settings.
fn next_category(session: &Session, current: Category, direction: Direction) -> Category {
    let mut all = vec![current, session.settings().category];
    all.extend(session.scores().entries.iter().map(|entry| entry.category));
    all.sort();
    all.dedup();
    let place = all.partition_point(|&category| category < current);
    all[step(place, direction, all.len())]
}
