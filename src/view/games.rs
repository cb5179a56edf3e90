//! The Games page.

use std::ops::Range;

use chrono::Timelike;

use super::board::label;
use super::canvas::{Canvas, Extent};
use super::leaderboard::{HELP_MEANS, help_letters};
use super::page::{FULL_WIDTH, Page};
use super::panel::day_month_year;
use super::style::Style;
use super::text::counted;
use super::{Command, Palette, TooSmall, wrapped};
use crate::player::{Category, Reviews, Trend};
use crate::store::games::GameFile;
use crate::store::{GameList, Listing, Source};

/// The rows that are not games: the heading, the lines under the list, and the frame.
const OTHER_ROWS: i32 = 12;
const FEWEST_GAMES_SHOWN: i32 = 3;
const MOST_GAMES_SHOWN: i32 = 30;
const UNHELPED: &str = "without undo, hints or the solver";

pub struct GamesScene<'a> {
    pub list: &'a GameList,
    pub in_view: Range<usize>,
    pub choice: usize,
    /// The trend for the chosen game's size and spawn rule.
    pub trend: Option<(Category, Trend)>,
    /// A message in reply to the last key, such as "That game is over."
    pub note: &'a str,
    pub keys: Vec<Command>,
}

pub fn games_in_view(screen: Extent, list: &GameList) -> usize {
    let other_rows = OTHER_ROWS + trouble_lines(list).len().saturating_sub(1) as i32;
    (screen.height - other_rows).clamp(FEWEST_GAMES_SHOWN, MOST_GAMES_SHOWN) as usize
}

fn trouble_lines(list: &GameList) -> Vec<String> {
    let words = list.trouble.as_ref().map(|cause| format!("Games may be missing: {cause}"));
    wrapped(&words.unwrap_or_default(), FULL_WIDTH - 3)
}

pub fn games_display(
    canvas: &mut Canvas,
    palette: &Palette,
    scene: GamesScene,
) -> Result<(), TooSmall> {
    let title = match scene.list.games.len() {
        0 => "Games".into(),
        count => format!("Games: {} of {count}", scene.choice + 1),
    };
    let mut page = Page::new(&title, FULL_WIDTH, scene.keys);
    page.push(
        format!(
            "   {}",
            columns(["Date", "Size, new tiles", "Score", "Top", "State", "Acc.", "Help"])
        ),
        palette.dim,
    );
    let mut detail = scene.note.to_owned();
    for place in scene.in_view {
        let listing = &scene.list.games[place];
        let is_chosen = place == scene.choice;
        let (text, more) = describe(listing, &scene.list.reviews);
        let style = if let Some(Err(_)) = listing.summary { palette.bad } else { palette.text };
        page.push_choice(palette, &text, is_chosen, style);
        if is_chosen && detail.is_empty() {
            detail = more;
        }
    }
    if scene.list.trouble.is_some() {
        for line in trouble_lines(scene.list) {
            page.push(format!("   {line}"), palette.bad);
        }
    } else if scene.list.games.is_empty() {
        page.push("   Every game that you play will be kept here.", palette.text);
    } else {
        page.skip_row();
    }
    let style = if scene.note.is_empty() { palette.text } else { palette.accent };
    push_two_rows(&mut page, &detail, style);
    page.push(
        "   Acc. is a reviewed game's accuracy: 0 is random keys, 100 the solver.",
        palette.dim,
    );
    page.push(HELP_MEANS, palette.dim);
    push_two_rows(&mut page, &trend_in_words(scene.trend), palette.text);
    page.display(canvas, palette)?;
    Ok(())
}

/// Adds text as exactly two rows, however short, so that the list stays in place as the selection moves.
fn push_two_rows(page: &mut Page, words: &str, style: Style) {
    let mut lines = wrapped(words, FULL_WIDTH - 3);
    lines.resize(2, String::new());
    for line in lines {
        page.push(format!("   {line}"), style);
    }
}

fn columns([date, rules, score, top, state, accuracy, help]: [&str; 7]) -> String {
    // The rules and the score share their columns, so that a long score fits beside short rules.
    let score_width = 23_usize.saturating_sub(rules.len());
    format!("{date:<18}{rules} {score:>score_width$} {top:>6}  {state:<10}{accuracy:>5} {help}")
}

/// Gives the game's row in the list, and the line of details to show when the game is chosen.
fn describe(listing: &Listing, reviews: &Reviews) -> (String, String) {
    let (date, name) = match &listing.source {
        Source::Latest(_) => ("Latest game".into(), ""),
        Source::Unsaved(_) => ("Not saved yet".into(), ""),
        Source::File(GameFile { date, name, .. }) => {
            let (hour, minute) = (date.hour(), date.minute());
            (format!("{} {hour:02}:{minute:02}", day_month_year(*date)), name.as_str())
        }
    };
    let game = match &listing.summary {
        None => return (date, String::new()),
        Some(Err(cause)) => {
            return (format!("{date:<18}damaged or unreadable"), format!("{name}: {cause}"));
        }
        Some(Ok(game)) => game,
    };
    let reviewed = reviews.get(&game.id).copied();
    let accuracy = reviewed.and_then(|reviewed| reviewed.accuracy_of(game));
    let text = columns([
        &date,
        &format!("{}, {}", game.category.size, game.category.spawn),
        &game.score.to_string(),
        &label(game.top_tile, 6),
        game.result.into(),
        &accuracy.map_or(String::new(), |accuracy| accuracy.to_string()),
        &help_letters(&game.aids),
    ]);
    let mut detail = counted(game.moves, "move");
    if game.automatic_run > 0 {
        detail += &format!(", the last {} automatic", game.automatic_run);
    }
    detail += ".";
    if let Some(reviewed) = reviewed {
        detail += &format!(" {} found.", counted(reviewed.blamed.into(), "mistake"));
    }
    if let Some(seed) = game.seed {
        detail += &format!(" Seed: {seed}.");
    }
    if let Some(reason) = game.why_unranked {
        detail += &format!(" {reason}.");
    }
    (text, detail)
}

fn trend_in_words(trend: Option<(Category, Trend)>) -> String {
    let Some((category, trend)) = trend else {
        return format!(
            "To see whether you are improving, review the games that you play {UNHELPED}."
        );
    };
    let (verdict, games) = match trend {
        Trend::NoClearChange { games, mean } => {
            (format!("averages {mean:.0}, with no clear trend"), games)
        }
        Trend::Change { games, before, lately } => {
            let trend = if lately > before { "improving" } else { "falling" };
            (format!("is {trend}, from {before:.0} to {lately:.0}"), 2 * games)
        }
    };
    let games = counted(games as u64, "recent game");
    format!("Your accuracy {verdict}, in {games} of {}, {UNHELPED}.", category.in_words())
}
