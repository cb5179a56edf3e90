//! The Games page.

use chrono::{NaiveDateTime, Timelike};

use super::board::label;
use super::canvas::{Canvas, Extent};
use super::page::{FULL_WIDTH, Page};
use super::panel::day_month_year;
use super::{Command, Palette, TooSmall};
use crate::player::{Reviewed, Summary, Trend};
use crate::store::FileError;

/// The heading, the lines under the list, and the frame with its margins.
const OTHER_ROWS: i32 = 9;
const FEWEST_GAMES_SHOWN: i32 = 3;
const MOST_GAMES_SHOWN: i32 = 30;

pub struct GameRow<'a> {
    /// None for the latest game.
    pub date: Option<NaiveDateTime>,
    /// The file's name.
    pub name: &'a str,
    /// None until the file has been read. An error says what is wrong with it.
    pub contents: Option<&'a Result<Summary, FileError>>,
    pub reviewed: Option<Reviewed>,
}

pub struct GamesScene<'a> {
    /// Those in view.
    pub rows: Vec<GameRow<'a>>,
    /// The place of the first of them, and of the choice, in the whole list.
    pub first: usize,
    pub choice: usize,
    pub count: usize,
    pub trend: Option<Trend>,
    /// An answer to the last key.
    pub note: &'a str,
    pub keys: Vec<Command>,
}

pub fn games_in_view(screen: Extent) -> usize {
    (screen.height - OTHER_ROWS).clamp(FEWEST_GAMES_SHOWN, MOST_GAMES_SHOWN) as usize
}

pub fn games_display(
    canvas: &mut Canvas,
    palette: &Palette,
    scene: GamesScene,
) -> Result<(), TooSmall> {
    let title = match scene.count {
        0 => "Games".into(),
        count => format!("Games: {} of {count}", scene.choice + 1),
    };
    let mut page = Page::new(&title, FULL_WIDTH, scene.keys);
    page.push(
        format!("   {}", columns(["Date", "Rules", "Score", "Top", "State", "Acc."])),
        palette.dim,
    );
    let mut detail = scene.note.to_owned();
    for (nth, row) in scene.rows.iter().enumerate() {
        let is_chosen = scene.first + nth == scene.choice;
        let (text, more) = describe(row);
        let style = if let Some(Err(_)) = row.contents { palette.bad } else { palette.text };
        page.push_choice(palette, &text, is_chosen, style);
        if is_chosen && detail.is_empty() {
            detail = more;
        }
    }
    if scene.count == 0 {
        page.push("   Every game that you play will be kept here.", palette.text);
    }
    page.skip_row();
    page.push(
        format!("   {detail}"),
        if scene.note.is_empty() { palette.text } else { palette.accent },
    );
    page.push(
        "   Acc. is a reviewed game's accuracy: 0 is random keys, 100 the solver.",
        palette.dim,
    );
    page.push(format!("   {}", trend_in_words(scene.trend)), palette.dim);
    page.display(canvas, palette)?;
    Ok(())
}

fn columns([date, rules, score, top, state, accuracy]: [&str; 6]) -> String {
    // A long score takes the room that its rules leave.
    let score_width = 27_usize.saturating_sub(rules.len());
    format!("{date:<18}{rules} {score:>score_width$} {top:>6}  {state:<10}{accuracy:>5}")
}

/// The game's row, and a line for when it is chosen.
fn describe(row: &GameRow) -> (String, String) {
    let date = match row.date {
        Some(date) => format!("{} {:02}:{:02}", day_month_year(date), date.hour(), date.minute()),
        None => "Latest game".into(),
    };
    let game = match row.contents {
        None => return (date, String::new()),
        Some(Err(cause)) => {
            return (format!("{date:<18}damaged or unreadable"), format!("{}: {cause}", row.name));
        }
        Some(Ok(game)) => game,
    };
    let accuracy = row.reviewed.and_then(|reviewed| reviewed.accuracy_of(game));
    let text = columns([
        &date,
        &game.category.in_words(),
        &game.score.to_string(),
        &label(game.top_tile, 6),
        game.state.into(),
        &accuracy.map_or(String::new(), |accuracy| accuracy.to_string()),
    ]);
    let mut detail = format!("{} moves.", game.moves);
    if let Some(Reviewed { judged, blamed, .. }) = row.reviewed {
        detail += &format!(" {blamed} blamed of {judged}.");
    }
    if let Some(seed) = game.seed {
        detail += &format!(" Seed: {seed}.");
    }
    if let Some(reason) = game.why_no_record {
        detail += &format!(" {reason}.");
    }
    (text, detail)
}

fn trend_in_words(trend: Option<Trend>) -> String {
    let Some(Trend { games, before, lately }) = trend else {
        return "Review two whole games with these rules to see your trend.".into();
    };
    let verdict = if (lately - before).abs() < 3.0 {
        "steady"
    } else if lately > before {
        "improving"
    } else {
        "slipping"
    };
    let games = if games == 1 { "one".into() } else { games.to_string() };
    format!(
        "These rules: {verdict}. {lately:.0} in your last {games}, {before:.0} in the {games} before."
    )
}
