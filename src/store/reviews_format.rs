//! reviews.toml: what each finished review counted.

use curses_2048::rules::GameId;

use super::Unusable;
use super::toml_table::{Source, Table};
use crate::player::{Reviewed, Reviews};

const VERSION: u64 = 1;

pub fn write(reviews: &Reviews) -> String {
    let mut sorted: Vec<_> = reviews.iter().collect();
    sorted.sort_by_key(|(game, _)| game.0);
    let mut text = format!("version = {VERSION}\nreviews = [\n");
    for (GameId(game), Reviewed { judged, blamed }) in sorted {
        text += &format!("  {{ game = \"{game}\", judged = {judged}, blamed = {blamed} }},\n");
    }
    text + "]\n"
}

pub fn parse(text: &str) -> Result<Reviews, Unusable> {
    let mut file = Table::parse(Source { text, first_line: 1 })?;
    Unusable::check_version(file.take("version", "a format version")?, VERSION)?;
    let mut reviews = Reviews::new();
    for mut review in file.take_tables("reviews")? {
        let game = GameId(review.take("game", "a game number")?);
        let judged = review.take("judged", "a count")?;
        let blamed = review.take("blamed", "a count")?;
        review.refuse_other_keys()?;
        reviews.insert(game, Reviewed { judged, blamed });
    }
    file.refuse_other_keys()?;
    Ok(reviews)
}
