//! `2048 review`: the review screen, printed.

use std::io::{self, Write};
use std::path::PathBuf;

use curses_2048::rules::Game;
use curses_2048::solver::Review;
use serde::Serialize;

use super::analyze::survival_json;
use super::json::{self, ByDirection, rounded};
use super::long_work::LongWork;
use super::{Failure, game_with_turns, players_settings};
use crate::cli::{Options, Output};
use crate::view::chart::Chart;
use crate::view::game::survival_text;
use crate::view::{Palette, story, wrapped};

const COLUMNS: i32 = 78;
const CHART_ROWS: i32 = 6;

pub fn run(
    file: Option<PathBuf>,
    options: &Options,
    output: Output,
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
    if output.json {
        json::print(out, &to_json(&game, &review))?;
    } else {
        print(&game, &review, out)?;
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

#[derive(Serialize)]
struct ReviewJson {
    moves: usize,
    judged: usize,
    agreed: usize,
    near_ties: usize,
    mistake_count: usize,
    interrupted: bool,
    mistakes: Vec<MistakeJson>,
    values: Vec<u64>,
    summary: String,
}

#[derive(Serialize)]
struct MistakeJson {
    #[serde(rename = "move")]
    number: u64,
    played: String,
    best: String,
    cost: f64,
    share: f64,
    board: String,
    grade: String,
    reason: Option<String>,
    survival: ByDirection<f64>,
}

fn to_json(game: &Game, review: &Review) -> ReviewJson {
    let mut mistakes = Vec::new();
    for mistake in review.mistakes() {
        let turn = (mistake.before.moves - game.record.start().moves) as usize;
        mistakes.push(MistakeJson {
            number: mistake.move_number(),
            played: mistake.played.to_string(),
            best: mistake.best.to_string(),
            cost: rounded(mistake.cost, 2),
            share: rounded(mistake.share, 4),
            board: mistake.before.board.to_string(),
            grade: mistake.grade.to_string(),
            reason: mistake.reason.map(|reason| reason.to_string()),
            survival: survival_json(&review.verdicts()[turn].survival),
        });
    }
    ReviewJson {
        moves: review.values().len(),
        judged: review.judged(),
        agreed: review.agreed(),
        near_ties: review.near_ties(),
        mistake_count: review.mistake_count(),
        interrupted: !review.is_done(),
        mistakes,
        values: review.values().iter().map(|value| value.round() as u64).collect(),
        summary: story::summary(game, review.verdicts()),
    }
}
