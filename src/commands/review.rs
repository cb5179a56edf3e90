//! `2048 review`: prints what the review screen shows, as text or as JSON.

use std::io::Write;
use std::path::PathBuf;

use curses_2048::coach::{Judgement, Reason, Review};
use curses_2048::rules::Game;
use serde::Serialize;

use super::analyze::outlook_json;
use super::json::{self, ByDirection, rounded};
use super::long_work::LongWork;
use super::{Failure, game_with_turns, players_settings, review_text};
use crate::cli::{Options, Output};
use crate::interrupt::is_interrupted;
use crate::player::history::is_automatic;
use crate::view::review::list::MomentList;
use crate::view::review::wording::SummaryWords;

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
        review_text::print(&game, &judgements, out)?;
    }
    Ok(())
}

/// The summary's sentences, and one for each listed moment.
fn summary_text(game: &Game, judgements: &[Judgement], review: &Review) -> String {
    let SummaryWords { result, accuracy, notes, headline, advice } =
        SummaryWords::of(game, judgements, Some(review));
    let mut sentences = vec![result, accuracy.unwrap_or_default(), notes, headline, advice];
    for row in MomentList::of(review).rows {
        let rank = if row.is_costliest { ", the costliest" } else { "" };
        sentences.push(format!("Move {}{rank}: {}", row.move_number, row.gist));
    }
    sentences.retain(|sentence| !sentence.is_empty());
    let sentences: Vec<&str> =
        sentences.iter().map(|sentence| sentence.trim_end_matches('.')).collect();
    sentences.join(". ") + "."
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
    left_corner: Option<u64>,
    moments: Vec<MomentJson>,
    #[serde(rename = "lessons")]
    puzzles: Vec<u64>,
}

#[derive(Serialize)]
struct MomentJson {
    first: u64,
    last: u64,
    #[serde(rename = "move")]
    shown: u64,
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
    line: Option<LineJson>,
    outlook: ByDirection<f64>,
    loss: f64,
}

#[derive(Serialize)]
struct LineJson {
    moves: Vec<String>,
    tile: u64,
    chance: f64,
}

fn mistake_json(judgement: &Judgement) -> Option<MistakeJson> {
    let reason = judgement.reason();
    let line = match &reason {
        Some(Reason::MissesLine { line, .. }) => Some(LineJson {
            moves: line.moves.iter().map(ToString::to_string).collect(),
            tile: line.tile.value(),
            chance: rounded(line.chance, 3),
        }),
        _ => None,
    };
    Some(MistakeJson {
        number: judgement.move_number,
        played: judgement.turn.direction.to_string(),
        best: judgement.advice.direction.to_string(),
        board: judgement.advice.board.to_string(),
        grade: judgement.grade?.to_string(),
        reason: reason.map(|reason| judgement.advice.phrases(&reason).fact),
        line,
        outlook: outlook_json(&judgement.advice.outlook),
        loss: rounded(judgement.cost(), 2),
    })
}

fn is_solvers_choice(judgement: &Judgement) -> bool {
    let outlook = &judgement.advice.outlook;
    let played = judgement.turn.direction;
    // The played move is listed first, so that it wins an exact tie.
    outlook.best().is_some_and(|(best, _)| outlook.best_of(&[played, best]) == Some(played))
}

fn to_json(game: &Game, judgements: &[Judgement]) -> ReviewJson {
    let review = Review::of(game, judgements);
    let sums = review.sums;
    let mut mistakes = Vec::new();
    let mut agreed = 0;
    let mut near_ties = 0;
    for judgement in judgements.iter().filter(|judgement| !is_automatic(&judgement.turn)) {
        if judgement.is_mistake() {
            mistakes.push(judgement);
        } else if is_solvers_choice(judgement) {
            agreed += 1;
        } else {
            near_ties += 1;
        }
    }
    mistakes.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
    ReviewJson {
        moves: judgements.len(),
        judged: agreed + near_ties + mistakes.len(),
        agreed,
        near_ties,
        mistake_count: mistakes.len(),
        interrupted: judgements.len() < game.record.played().len(),
        mistakes: mistakes.into_iter().take(MISTAKES_IN_JSON).filter_map(mistake_json).collect(),
        summary: summary_text(game, judgements, &review),
        accuracy: sums.accuracy().map(|accuracy| rounded(accuracy, 1)),
        outlooks: judgements.iter().map(|one| one.played_outlook().round() as u64).collect(),
        play: rounded(sums.play, 1),
        luck: rounded(sums.luck, 1),
        tip: review.next_tip.as_ref().map(|next| TipJson {
            name: next.tip.name(next.example.advice.tips.orientation),
            count: next.breaches,
            loss: rounded(next.loss, 1),
            example: next.example.move_number,
            tip: next.tip.number(),
            advice: next.tip.advice(next.example.advice.tips.orientation),
        }),
        turning_point: review.losing_moment.as_ref().map(|moment| moment.first),
        left_corner: review.corner_loss.map(|loss| loss.move_number),
        moments: review
            .moments
            .iter()
            .map(|moment| MomentJson {
                first: moment.first,
                last: moment.last,
                shown: moment.shown.move_number,
            })
            .collect::<Vec<_>>(),
        puzzles: review.puzzles.iter().map(|puzzle| puzzle.move_number).collect(),
    }
}
