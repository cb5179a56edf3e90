//! `2048 review`: the review screen, printed.

use std::io::{self, Write};
use std::path::PathBuf;

use curses_2048::rules::Game;
use curses_2048::solver::{Judgement, Review};
use serde::Serialize;

use super::analyze::{outlook_json, survival_json};
use super::json::{self, ByDirection, rounded};
use super::long_work::LongWork;
use super::{Failure, game_with_turns, players_settings};
use crate::cli::{Options, Output};
use crate::player::coaching::{Totals, habit};
use crate::view::chart::Chart;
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
    let effort = players_settings(options).chooser.effort;
    let work = LongWork::start(game.record.played().len() as u64, "moves")?;
    // Only JSON has survival, which takes most of the time.
    if output.json {
        let mut review = Review::new(game.record.clone(), effort);
        while !review.is_done() && !work.is_interrupted() {
            review.step();
            work.step_done();
        }
        drop(work);
        json::print(out, &to_json(&game, &review))?;
    } else {
        let each = Judgement::of_each(game.record.clone(), effort).inspect(|_| work.step_done());
        let judgements: Vec<_> = each.take_while(|_| !work.is_interrupted()).collect();
        drop(work);
        print(&game, &judgements, out)?;
    }
    Ok(())
}

fn print(game: &Game, judgements: &[Judgement], out: &mut impl Write) -> io::Result<()> {
    let turn_count = game.record.played().len();
    if judgements.len() < turn_count {
        writeln!(out, "Interrupted after {} of {turn_count} moves.", judgements.len())?;
    }
    let summary = story::summary(game, judgements).join("\n");
    writeln!(out, "{}\n{}\n", wrapped(&summary, COLUMNS).join("\n"), story::OUTLOOK_MEANS)?;
    let chart = Chart { judgements, turn_count, pointer: None };
    for row in chart.rows(&Palette::PLAIN, COLUMNS, CHART_ROWS) {
        writeln!(out, "{}", row.to_plain())?;
    }
    let example = habit(judgements).map(|habit| habit.example);
    for judgement in judgements {
        let heading = match story::blame(judgement) {
            Some(blame) => blame,
            None if Some(judgement) == example => "The habit's clearest example".into(),
            None => continue,
        };
        let (board, advice) = (&judgement.before.board, &judgement.advice);
        writeln!(out, "\nMove {}  {heading}\n  Before: {board:#}", judgement.move_number())?;
        writeln!(
            out,
            "  You played {}; {} was better.",
            judgement.turn.direction, advice.direction
        )?;
        let figures = story::outlook_text(&Palette::PLAIN, &advice.outlook, board.size(), None);
        writeln!(out, "  {}", figures.to_plain())?;
        for line in wrapped(&story::reason(judgement).unwrap_or_default(), COLUMNS - 2) {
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
    accuracy: Option<f64>,
    outlooks: Vec<u64>,
    play: f64,
    luck: f64,
    habit: Option<HabitJson>,
}

#[derive(Serialize)]
struct HabitJson {
    name: String,
    count: usize,
    loss: f64,
    #[serde(rename = "move")]
    example: u64,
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
    outlook: ByDirection<f64>,
    loss: f64,
}

fn to_json(game: &Game, review: &Review) -> ReviewJson {
    let judgements = Vec::from_iter(review.verdicts().iter().map(|verdict| verdict.judgement));
    let totals = Totals::of(&judgements);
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
            outlook: outlook_json(&judgements[turn].advice.outlook),
            loss: rounded(mistake.loss, 2),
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
        summary: story::summary(game, &judgements).join(" "),
        accuracy: totals.accuracy().map(|accuracy| rounded(accuracy, 1)),
        outlooks: judgements.iter().map(|one| one.played_outlook().round() as u64).collect(),
        play: rounded(totals.play, 1),
        luck: rounded(totals.luck, 1),
        habit: habit(&judgements).map(|habit| HabitJson {
            name: habit.fault.to_string(),
            count: habit.count,
            loss: rounded(habit.loss, 1),
            example: habit.example.move_number(),
        }),
    }
}
