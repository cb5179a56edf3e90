//! `2048 review`: the review screen, printed.

use std::io::{self, Write};
use std::path::PathBuf;

use curses_2048::solver::{Mistake, Review};
use serde_json::{Value, json};

use super::long_work::LongWork;
use super::{Failure, game_with_turns, load_save, players_settings, save_path};
use crate::cli::{Format, Options};
use crate::view::{MISTAKE_HEADING, mistake_row, review_chart, review_summary};

pub fn run(
    file: Option<PathBuf>,
    options: &Options,
    format: Format,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let path = save_path(file, options)?;
    let game = game_with_turns(&load_save(&path)?, &path)?;
    let mut review = Review::new(game.record, players_settings(options).chooser.effort);
    let work = LongWork::start(review.turn_count() as u64, "moves")?;
    while !review.is_done() && !work.is_interrupted() {
        review.step();
        work.step_done();
    }
    drop(work);
    match format {
        Format::Text => print(&review, out)?,
        Format::Json => writeln!(out, "{}", to_json(&review))?,
    }
    Ok(())
}

fn print(review: &Review, out: &mut impl Write) -> io::Result<()> {
    let reviewed = review.values().len();
    if !review.is_done() {
        writeln!(out, "Interrupted after {reviewed} of {} moves.", review.turn_count())?;
    }
    writeln!(out, "{}\n", review_summary(review).join("\n"))?;
    for (scale, plot) in review_chart(review) {
        writeln!(out, "{}", (scale + &plot).trim_end())?;
    }
    writeln!(out)?;
    if review.mistakes().is_empty() {
        return writeln!(out, "No mistakes found.");
    }
    writeln!(out, "{MISTAKE_HEADING}")?;
    review.mistakes().iter().try_for_each(|mistake| writeln!(out, "{}", mistake_row(mistake)))
}

fn to_json(review: &Review) -> Value {
    let mistake = |mistake: &Mistake| {
        json!({
            "move": mistake.move_number(),
            "played": mistake.played.to_string(),
            "best": mistake.best.to_string(),
            "cost": mistake.cost,
            "share": mistake.share,
            "board": mistake.before.board.to_string(),
        })
    };
    json!({
        "moves": review.values().len(),
        "judged": review.judged(),
        "agreed": review.agreed(),
        "near_ties": review.near_ties(),
        "mistake_count": review.mistake_count(),
        "interrupted": !review.is_done(),
        "mistakes": review.mistakes().iter().map(mistake).collect::<Vec<_>>(),
        "values": review.values().iter().map(|value| value.round() as u64).collect::<Vec<_>>(),
    })
}
