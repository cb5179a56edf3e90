//! `2048 review`: the review screen, printed.

use std::io::{self, Write};
use std::path::PathBuf;

use curses_2048::rules::Game;
use curses_2048::solver::Review;
use serde_json::{Value, json};

use super::analyze::{rounded, survival_json};
use super::long_work::LongWork;
use super::{Failure, game_with_turns, players_settings};
use crate::cli::{Format, Options};
use crate::view::chart::Chart;
use crate::view::game::survival_text;
use crate::view::{Palette, story, wrapped};

const COLUMNS: i32 = 78;
const CHART_ROWS: i32 = 6;

pub fn run(
    file: Option<PathBuf>,
    options: &Options,
    format: Format,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let game = game_with_turns(file, options)?;
    let mut review = Review::new(game.record.clone(), players_settings(options).chooser.effort);
    let work = LongWork::start(review.turn_count() as u64, "moves")?;
    while !review.is_done() && !work.is_interrupted() {
        review.step();
        work.step_done();
    }
    drop(work);
    match format {
        Format::Text => print(&game, &review, out)?,
        Format::Json => writeln!(out, "{}", to_json(&game, &review))?,
    }
    Ok(())
}

fn print(game: &Game, review: &Review, out: &mut impl Write) -> io::Result<()> {
    let verdicts = review.verdicts();
    if !review.is_done() {
        writeln!(out, "Interrupted after {} of {} moves.", verdicts.len(), review.turn_count())?;
    }
    writeln!(out, "{}", wrapped(&story::summary(game, verdicts), COLUMNS).join("\n"))?;
    writeln!(out, "{}\n", story::SURVIVAL_MEANS)?;
    let chart = Chart { verdicts, turn_count: review.turn_count(), pointer: None };
    for row in chart.rows(&Palette::PLAIN, COLUMNS, CHART_ROWS) {
        writeln!(out, "{}", row.to_plain())?;
    }
    for verdict in verdicts {
        let Some(mistake) = &verdict.mistake else { continue };
        let (number, grade) = (mistake.move_number(), story::capitalised(mistake.grade));
        writeln!(out, "\nMove {number}  {grade}: {}", story::fall(verdict, mistake))?;
        writeln!(out, "  Before: {:#}", mistake.before.board)?;
        let survival = survival_text(&Palette::PLAIN, &verdict.survival, None).to_plain();
        writeln!(out, "  You played {}; {} was better. {survival}", mistake.played, mistake.best)?;
        for line in wrapped(&story::reason(mistake).unwrap_or_default(), COLUMNS - 2) {
            writeln!(out, "  {line}")?;
        }
    }
    Ok(())
}

fn to_json(game: &Game, review: &Review) -> Value {
    let mut mistakes = Vec::new();
    for mistake in review.mistakes() {
        let turn = (mistake.before.moves - game.record.start().moves) as usize;
        mistakes.push(json!({
            "move": mistake.move_number(),
            "played": mistake.played.to_string(),
            "best": mistake.best.to_string(),
            "cost": rounded(mistake.cost, 2),
            "share": rounded(mistake.share, 4),
            "board": mistake.before.board.to_string(),
            "grade": mistake.grade.to_string(),
            "reason": mistake.reason.map(|reason| reason.to_string()),
            "survival": survival_json(&review.verdicts()[turn].survival),
        }));
    }
    json!({
        "moves": review.values().len(),
        "judged": review.judged(),
        "agreed": review.agreed(),
        "near_ties": review.near_ties(),
        "mistake_count": review.mistake_count(),
        "interrupted": !review.is_done(),
        "mistakes": mistakes,
        "values": review.values().iter().map(|value| value.round() as u64).collect::<Vec<_>>(),
        "summary": story::summary(game, review.verdicts()),
    })
}
