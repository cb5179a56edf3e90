//! The leaderboards.

use std::sync::Arc;

use curses_2048::rules::{Direction, Game};

use super::dialogs::ask_to_reset_scores;
use super::review::review_and_practise;
use super::{Next, step};
use crate::app::bindings::{LEADERBOARD_KEYS, ListAction, listed};
use crate::app::{App, Leave};
use crate::player::{Category, Entry};
use crate::session::Session;
use crate::store::games;
use crate::view::Command;
use crate::view::leaderboard::{LeaderboardScene, leaderboard_display};

/// Opens on the latest game's board and entry.
pub fn leaderboard(app: &mut App) -> Result<Next, Leave> {
    let mut category = app.session.settings().category;
    let mut choice = 0;
    if let Some(game) = app.session.game() {
        category = Category::of(game);
        choice = app.session.scores().placing(game).map_or(0, |(place, _)| place - 1);
    }
    let mut note = "";
    loop {
        let top: Vec<Entry> = app.session.scores().top(category).into_iter().cloned().collect();
        app.show(|canvas, palette, session| {
            let mut keys = vec![Command::new("← →", "other rules")];
            let is_valid = |action| action != ListAction::Review || !top.is_empty();
            keys.extend(listed(LEADERBOARD_KEYS, session.settings().keys, is_valid));
            let scene = LeaderboardScene { scores: session.scores(), category, choice, note, keys };
            leaderboard_display(canvas, palette, scene)
        });
        let Some(key) = app.wait_for_key()? else { continue };
        note = "";
        match app.action(LEADERBOARD_KEYS, key) {
            Some(ListAction::Move(way @ (Direction::Up | Direction::Down))) => {
                choice = step(choice, way, top.len());
            }
            Some(ListAction::Move(way)) => {
                category = next_category(&app.session, category, way);
                choice = 0;
            }
            Some(ListAction::Review) if !top.is_empty() => match game_of(app, &top[choice]) {
                Some(game) => {
                    if review_and_practise(app, &game)? == Next::Play {
                        return Ok(Next::Play);
                    }
                }
                None => note = "That game is not in the games folder.",
            },
            Some(ListAction::Reset) => {
                ask_to_reset_scores(app)?;
                choice = 0;
            }
            Some(ListAction::Back) => return Ok(Next::Menu),
            Some(
                ListAction::Review | ListAction::First | ListAction::Last | ListAction::Resume,
            )
            | None => {}
        }
    }
}

/// Steps among the rules that have entries, and those of the next new game.
fn next_category(session: &Session, current: Category, way: Direction) -> Category {
    let mut all = vec![current, session.settings().category];
    all.extend(session.scores().entries.iter().map(|entry| entry.category));
    all.sort();
    all.dedup();
    let place = all.partition_point(|&category| category < current);
    all[step(place, way, all.len())]
}

/// Of several lines of play with the entry's number, the one nearest to its score.
fn game_of(app: &mut App, entry: &Entry) -> Option<Arc<Game>> {
    let mut found: Vec<Arc<Game>> = app.session.game().cloned().into_iter().collect();
    for file in games::list(&app.flushed_folder()?) {
        if file.id() == Some(entry.game) {
            found.extend(file.read());
        }
    }
    found.retain(|game| game.id == entry.game);
    found.into_iter().min_by_key(|game| game.position().score.0.abs_diff(entry.score.0))
}
