//! `2048 review`: prints what the review screen shows, as text or as JSON.

use std::io::{self, Write};
use std::path::PathBuf;

use curses_2048::coach::{Judgement, Review, is_blamed};
use curses_2048::rules::Game;
use serde::Serialize;

use super::analyze::outlook_json;
use super::json::{self, ByDirection, rounded};
use super::long_work::LongWork;
use super::{Failure, game_with_turns, players_settings};
use crate::cli::{Options, Output};
use crate::interrupt::is_interrupted;
use crate::player::history::is_automatic;
use crate::view::review::chart::Chart;
use crate::view::review::contrast::{Contrast, MarkedBoard};
use crate::view::review::{tips, wording};
use crate::view::{Palette, wrapped};

const COLUMNS: i32 = 78;
const CHART_ROWS: i32 = 4;
const MISTAKES_IN_JSON: usize = 10;

pub fn run(
    file: Option<PathBuf>,
    options: &Options,
    output: Output,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let game = game_with_turns(file, options)?;
    let effort = players_settings(options).chooser.effort;
    let work = LongWork::start(game.record.played().len() as u64, "moves")?;
    let each = Judgement::of_each(game.record.clone(), effort).inspect(|_| work.step_done());
    let judgements: Vec<_> = each.take_while(|_| !is_interrupted()).collect();
    drop(work);
    if output.json {
        json::print(out, &to_json(&game, &judgements))?;
    } else {
        print(&game, &judgements, out)?;
    }
    Ok(())
}

fn print(game: &Game, judgements: &[Judgement], out: &mut impl Write) -> io::Result<()> {
    let turn_count = game.record.played().len();
    if judgements.len() < turn_count {
        writeln!(out, "Interrupted after {} of {turn_count} moves.", judgements.len())?;
    }
    let review = Review::of(game, judgements);
    let summary = wording::summary(game, judgements, &review).join("\n");
    writeln!(out, "{}\n{}\n", wrapped(&summary, COLUMNS).join("\n"), wording::OUTLOOK_MEANS)?;
    let chart = Chart { judgements, turn_count, pointer: None };
    for row in chart.rows(&Palette::PLAIN, COLUMNS, CHART_ROWS) {
        writeln!(out, "{}", row.to_plain())?;
    }
    for judgement in judgements.iter().filter(|judgement| review.points_out(judgement)) {
        print_mistake(judgement, out)?;
    }
    Ok(())
}

fn print_mistake(judgement: &Judgement, out: &mut impl Write) -> io::Result<()> {
    let heading = wording::blame(judgement).unwrap_or("The tip's example".into());
    writeln!(out, "\nMove {}  {heading}", judgement.move_number())?;
    let contrast = Contrast::of(judgement, judgement.turn.direction);
    let [played, better] = contrast.labels(judgement);
    let labels =
        ["Before:".to_owned(), format!("{played}:"), format!("{}:", better.replace(':', ","))];
    for (label, board) in labels.iter().zip(&contrast.boards) {
        writeln!(out, "  {label:<20}{}", on_one_line(board))?;
    }
    let about_tips = contrast.about_tips(judgement).unwrap_or_default();
    for line in wrapped(&format!("{}\n{about_tips}", contrast.explanation()), COLUMNS - 2) {
        writeln!(out, "  {line}")?;
    }
    let (outlook, size) = (&judgement.outlook, judgement.before.board.size());
    writeln!(out, "  {}", wording::outlook_text(&Palette::PLAIN, outlook, size, None).to_plain())
}

/// A board with `/` between its rows, and `*` on each side of a marked cell.
fn on_one_line(MarkedBoard { board, marks }: &MarkedBoard) -> String {
    let mut cells = Vec::new();
    for cell in board.size().cells() {
        let value = board.get(cell).map_or(0, |tile| tile.value());
        cells.push(if marks.contains(&cell) { format!("*{value}*") } else { value.to_string() });
    }
    let rows = Vec::from_iter(cells.chunks(board.size().side()).map(|row| row.join(" ")));
    rows.join(" / ")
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
    summary: String,
    accuracy: Option<f64>,
    outlooks: Vec<u64>,
    play: f64,
    luck: f64,
    #[serde(rename = "habit")]
    tip: Option<TipJson>,
    turning_point: Option<u64>,
    #[serde(rename = "lessons")]
    puzzles: Vec<u64>,
}

#[derive(Serialize)]
struct TipJson {
    name: String,
    count: usize,
    loss: f64,
    #[serde(rename = "move")]
    example: u64,
    tip: u8,
    advice: String,
}

#[derive(Serialize)]
struct MistakeJson {
    #[serde(rename = "move")]
    number: u64,
    played: String,
    best: String,
    board: String,
    grade: String,
    reason: Option<String>,
    outlook: ByDirection<f64>,
    loss: f64,
}

/// None if the move was no mistake.
fn mistake_json(judgement: &Judgement) -> Option<MistakeJson> {
    Some(MistakeJson {
        number: judgement.move_number(),
        played: judgement.turn.direction.to_string(),
        best: judgement.better.to_string(),
        board: judgement.before.board.to_string(),
        grade: judgement.grade()?.to_string(),
        reason: judgement.reason_against(judgement.turn.direction).map(|reason| reason.to_string()),
        outlook: outlook_json(&judgement.outlook),
        loss: rounded(judgement.loss(), 2),
    })
}

fn has_highest_value(judgement: &Judgement) -> bool {
    let values = judgement.values;
    values.get(judgement.turn.direction) == values.best().map(|(_, value)| value)
}

fn to_json(game: &Game, judgements: &[Judgement]) -> ReviewJson {
    let review = Review::of(game, judgements);
    let totals = review.totals;
    let (mut mistakes, mut agreed, mut near_ties) = (Vec::new(), 0, 0);
    for judgement in judgements.iter().filter(|judgement| !is_automatic(&judgement.turn)) {
        if is_blamed(judgement) {
            mistakes.push(judgement);
        } else if has_highest_value(judgement) {
            agreed += 1;
        } else {
            near_ties += 1;
        }
    }
    mistakes.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    ReviewJson {
        moves: judgements.len(),
        judged: agreed + near_ties + mistakes.len(),
        agreed,
        near_ties,
        mistake_count: mistakes.len(),
        interrupted: judgements.len() < game.record.played().len(),
        mistakes: mistakes.into_iter().take(MISTAKES_IN_JSON).filter_map(mistake_json).collect(),
        summary: wording::summary(game, judgements, &review).join(" "),
        accuracy: totals.accuracy().map(|accuracy| rounded(accuracy, 1)),
        outlooks: judgements.iter().map(|one| one.played_outlook().round() as u64).collect(),
        play: rounded(totals.play, 1),
        luck: rounded(totals.luck, 1),
        tip: review.next_tip().map(|next| TipJson {
            name: tips::name(next.tip, next.example.tips.orientation),
            count: next.breaches,
            loss: rounded(next.loss, 1),
            example: next.example.move_number(),
            tip: next.tip.number(),
            advice: tips::advice(next.tip, next.example.tips.orientation),
        }),
        turning_point: review.turning_point.as_ref().map(Judgement::move_number),
        puzzles: review.puzzles.iter().map(Judgement::move_number).collect(),
    }
}
