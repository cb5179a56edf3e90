//! The list of kept games. Only the files in view are read, so its length costs almost nothing.

use std::sync::Arc;

use curses_2048::rules::{Direction, Game, GameId};

use super::review::review_and_practise;
use super::{Next, step};
use crate::app::bindings::{GAMES_KEYS, ListAction, listed};
use crate::app::{App, Leave};
use crate::player::{Category, Reviews, Summary, Trend, history};
use crate::session::Event;
use crate::store::games::{self, GameFile};
use crate::store::{self, FileError};
use crate::view::Command;
use crate::view::games::{GameRow, GamesScene, games_display, games_in_view};

/// After reading this many turns, the list draws what it has and looks for a key.
const TURNS_A_FRAME: usize = 30_000;

enum Place {
    Latest(Arc<Game>),
    File(GameFile),
}

struct Listing {
    place: Place,
    /// None until it is needed.
    contents: Option<Result<Summary, FileError>>,
}

impl Place {
    fn read(&self) -> Result<Arc<Game>, FileError> {
        match self {
            Place::Latest(game) => Ok(Arc::clone(game)),
            Place::File(file) => file.read(),
        }
    }

    fn id(&self) -> Option<GameId> {
        match self {
            Place::Latest(game) => Some(game.id),
            Place::File(file) => file.id(),
        }
    }
}

pub fn games(app: &mut App) -> Result<Next, Leave> {
    let mut list = list_games(app);
    let mut reviews = read_reviews(app);
    let (mut first, mut choice) = (0_usize, 0_usize);
    let mut note = "";
    loop {
        let in_view = games_in_view(app.extent());
        first = first.clamp((choice + 1).saturating_sub(in_view), choice);
        let count = list.len();
        let visible = &mut list[first..count.min(first + in_view)];
        if !read_some(visible) {
            app.redraw_at(app.now().instant);
        }
        let chosen = visible.get(choice - first).and_then(|listing| listing.contents.clone()?.ok());
        let trend = chosen.as_ref().and_then(|game| trend(&mut list, &reviews, game.category));
        let visible = &list[first..count.min(first + in_view)];
        app.show(|canvas, palette, session| {
            let mut keys = vec![Command::new("↑ ↓", "move"), Command::new("← →", "page")];
            keys.extend(listed(GAMES_KEYS, session.settings().keys, |action| match action {
                ListAction::Review => chosen.is_some(),
                ListAction::Resume => chosen.as_ref().is_some_and(|game| !game.is_locked),
                _ => true,
            }));
            let rows = visible.iter().map(|listing| row(listing, &reviews)).collect();
            games_display(
                canvas,
                palette,
                GamesScene { rows, first, choice, count, trend, note, keys },
            )
        });

        let Some(key) = app.wait_for_key()? else { continue };
        note = "";
        let last = count.saturating_sub(1);
        match app.action(GAMES_KEYS, key) {
            Some(ListAction::Move(Direction::Left)) => choice = choice.saturating_sub(in_view),
            Some(ListAction::Move(Direction::Right)) => choice = last.min(choice + in_view),
            Some(ListAction::Move(way)) => choice = step(choice, way, count),
            Some(ListAction::First) => choice = 0,
            Some(ListAction::Last) => choice = last,
            Some(action @ (ListAction::Review | ListAction::Resume)) => {
                let Some(Ok(game)) = list.get(choice).map(|listing| listing.place.read()) else {
                    continue;
                };
                if action == ListAction::Review {
                    if review_and_practise(app, &game)? == Next::Play {
                        return Ok(Next::Play);
                    }
                    list = list_games(app);
                    choice = choice.min(list.len().saturating_sub(1));
                    reviews = read_reviews(app);
                } else if history::is_locked(&game) {
                    note = "That game is over. Review it to play on from an earlier move.";
                } else {
                    app.handle(Event::Reopen(game));
                    return Ok(Next::Play);
                }
            }
            Some(ListAction::Back) => return Ok(Next::Menu),
            Some(ListAction::Reset) | None => {}
        }
    }
}

/// The latest game, and then the files of all the others.
fn list_games(app: &mut App) -> Vec<Listing> {
    let latest = app.session.game().filter(|game| history::is_worth_keeping(game)).cloned();
    let mut places = Vec::from_iter(latest.clone().map(Place::Latest));
    if let Some(folder) = app.flushed_folder() {
        places.extend(games::list_distinct(&folder, latest.as_ref()).into_iter().map(Place::File));
    }
    places.into_iter().map(|place| Listing { place, contents: None }).collect()
}

fn read_reviews(app: &mut App) -> Reviews {
    let file = app.flushed_folder().map(|folder| store::read_reviews(&folder));
    file.and_then(|file| file.value().cloned()).unwrap_or_default()
}

/// Over the games of one size and spawn rule, without practice. Only reviewed games are read.
fn trend(list: &mut [Listing], reviews: &Reviews, category: Category) -> Option<Trend> {
    let mut newest_first = Vec::new();
    for listing in list {
        let Some(reviewed) = listing.place.id().and_then(|id| reviews.get(&id)) else { continue };
        if reviewed.accuracy.is_some() && newest_first.len() < Trend::GAMES_USED {
            read_some(std::slice::from_mut(listing));
            let Some(Ok(game)) = &listing.contents else { continue };
            if game.category == category && !game.is_practice {
                newest_first.extend(reviewed.accuracy_of(game));
            }
        }
    }
    Trend::of(&newest_first)
}

/// False if some are still unread.
fn read_some(listings: &mut [Listing]) -> bool {
    let mut turns_read = 0;
    for listing in listings.iter_mut().filter(|listing| listing.contents.is_none()) {
        if turns_read > TURNS_A_FRAME {
            return false;
        }
        let game = listing.place.read();
        turns_read += game.as_ref().map_or(0, |game| game.record.played().len());
        listing.contents = Some(game.map(|game| Summary::of(&game)));
    }
    true
}

fn row<'a>(listing: &'a Listing, reviews: &Reviews) -> GameRow<'a> {
    let (date, name) = match &listing.place {
        Place::Latest(_) => (None, ""),
        Place::File(file) => (Some(file.date), file.name.as_str()),
    };
    let reviewed = match &listing.contents {
        Some(Ok(summary)) => reviews.get(&summary.id).copied(),
        _ => None,
    };
    GameRow { date, name, contents: listing.contents.as_ref(), reviewed }
}
