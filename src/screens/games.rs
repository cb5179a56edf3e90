//! Games: the list of the player's games, from which one can be reviewed or resumed.

use curses_2048::rules::Direction;

use super::help::about_keys;
use super::review::review_and_play;
use super::{Next, step};
use crate::app::bindings::{GAMES_KEYS, ListAction, listed};
use crate::app::{App, Leave};
use crate::player::history;
use crate::session::Event;
use crate::view::Command;
use crate::view::games::{GamesScene, games_display, games_in_view};

pub fn games(app: &mut App) -> Result<Next, Leave> {
    let mut list = app.session.game_list();
    let mut first = 0_usize;
    let mut choice = 0_usize;
    let mut note = "";
    loop {
        let count = list.games.len();
        let page_length = games_in_view(app.extent(), &list);
        first = first.clamp((choice + 1).saturating_sub(page_length), choice);
        let in_view = first..count.min(first + page_length);
        if !list.read_summaries(in_view.clone()) {
            app.redraw_at(app.now().instant);
        }
        let chosen = list.games.get(choice).and_then(|listing| listing.summary.clone()?.ok());
        let trend =
            chosen.as_ref().and_then(|game| Some((game.category, list.trend(game.category)?)));
        app.show(|canvas, palette, session| {
            let mut keys = vec![Command::new("↑ ↓", "move"), Command::new("← →", "page")];
            keys.extend(listed(GAMES_KEYS, session.settings().keys, |action| match action {
                ListAction::Review => chosen.is_some(),
                ListAction::Resume => chosen.as_ref().is_some_and(|game| game.can_go_on),
                _ => true,
            }));
            let scene = GamesScene { list: &list, in_view, choice, trend, note, keys };
            games_display(canvas, palette, scene)
        });

        let Some(key) = app.wait_for_key()? else { continue };
        note = "";
        let last = count.saturating_sub(1);
        match app.action(GAMES_KEYS, key) {
            Some(ListAction::Move(Direction::Left)) => choice = choice.saturating_sub(page_length),
            Some(ListAction::Move(Direction::Right)) => choice = last.min(choice + page_length),
            Some(ListAction::Move(direction)) => choice = step(choice, direction, count),
            Some(ListAction::First) => choice = 0,
            Some(ListAction::Last) => choice = last,
            Some(action @ (ListAction::Review | ListAction::Resume)) => {
                let Some(Ok(game)) = list.games.get(choice).map(|listing| listing.source.read())
                else {
                    continue;
                };
                if action == ListAction::Review {
                    if review_and_play(app, &game)? == Next::Play {
                        return Ok(Next::Play);
                    }
                    list = app.session.game_list();
                    choice = choice.min(list.games.len().saturating_sub(1));
                } else if !history::can_go_on(&game) {
                    note = "That game is over. Review it to play on from an earlier move.";
                } else {
                    app.handle(Event::Reopen(game));
                    return Ok(Next::Play);
                }
            }
            Some(ListAction::Help) => about_keys(app, GAMES_KEYS, |action| match action {
                ListAction::Move(Direction::Up) => "previous game",
                ListAction::Move(Direction::Down) => "next game",
                ListAction::Move(Direction::Left) => "previous page",
                ListAction::Move(Direction::Right) => "next page",
                ListAction::First => "newest game",
                _ => "oldest game",
            })?,
            Some(ListAction::Back) => return Ok(Next::Back),
            Some(ListAction::Reset) | None => {}
        }
    }
}
