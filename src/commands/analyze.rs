//! `2048 analyze`: what each move does to a board.

use std::io::{self, Write};
use std::process::ExitCode;

use curses_2048::rules::{Board, Direction, Seed, Slide, slide};
use curses_2048::solver::{Outlook, outlook};
use curses_2048::strategy::Strategy;
use serde::Serialize;

use super::board_input::{EXAMPLE, STANDARD_INPUT, each_board_in};
use super::board_reader::Found;
use super::json::{self, ByDirection, rounded};
use super::{Failure, complain};
use crate::cli::{Options, Output};
use crate::player::{Setting, Settings};
use crate::random::random_seed;
use crate::view::review::wording::OUTLOOK_MEANS;

const TABLE_WIDTH: usize = 80;
const BLOCK_GAP: usize = 4;

struct Analysis {
    board: Board,
    strategy: Strategy,
    best: Option<Direction>,
    /// None unless the strategy is the solver.
    outlook: Option<Outlook>,
}

pub fn run(
    words: &[String],
    options: &Options,
    output: Output,
    out: &mut impl Write,
) -> Result<ExitCode, Failure> {
    let settings = options.over(Settings::default());
    let seed = options.seed.unwrap_or_else(random_seed);
    let mut answer = |board: Board, line: u64| -> io::Result<()> {
        let analysis = analyze(board, &settings, seed.branch(line));
        if output.json {
            json::print(out, &to_json(&analysis))?;
        } else {
            writeln!(out, "{}", table(&analysis))?;
        }
        out.flush()
    };

    // A bad board is reported at once, and doesn't stop those after it.
    let mut has_answered = false;
    let mut has_failed = false;
    let size = options.has_flag(Setting::Size).then_some(settings.category.size);
    each_board_in(&as_one_argument(words), size, |(line, found)| {
        match found {
            Found::Board(board) => {
                answer(*board, line)?;
                has_answered = true;
            }
            Found::Note(note) => complain(&format!("line {line}: {note}")),
            Found::Ambiguous { each, whole } => {
                let (small, count) = (each.side(), whole.side());
                complain(&format!(
                    "line {line}: these {count} lines are either {count} boards of {each}, or one of {whole}; \
                     add --size {small} or --size {count}"
                ));
                has_failed = true;
            }
            Found::Malformed(cause) if !has_failed => {
                complain(&format!("line {line}: {cause}. Write a board like this: {EXAMPLE}"));
                has_failed = true;
            }
            Found::Malformed(cause) => complain(&format!("line {line}: {cause}")),
        }
        Ok(())
    })?;
    if has_failed {
        Ok(ExitCode::FAILURE)
    } else if has_answered {
        Ok(ExitCode::SUCCESS)
    } else {
        Err(Failure::NoBoard)
    }
}

/// Joins the arguments, because a board that is not in quotes reaches the program as several.
fn as_one_argument(words: &[String]) -> String {
    if words.is_empty() {
        return STANDARD_INPUT.into();
    }
    // If every argument has several cells, the arguments are rows. Otherwise they are cells.
    let are_rows = words.iter().all(|word| word.trim().trim_matches(',').contains([' ', ',']));
    words.join(if are_rows { "\n" } else { " " })
}

fn analyze(board: Board, settings: &Settings, seed: Seed) -> Analysis {
    let chooser = settings.chooser;
    let rule = settings.category.spawn;
    let (best, outlook) = if chooser.strategy == Strategy::Solver {
        let outlook = outlook(&board, rule, chooser.effort);
        (outlook.best().map(|(direction, _)| direction), Some(outlook))
    } else {
        (chooser.choose(&board, rule, seed), None)
    };
    Analysis { board, strategy: chooser.strategy, best, outlook }
}

#[derive(Serialize)]
struct AnalysisJson {
    board: String,
    #[serde(flatten)]
    slides: ByDirection<SlideJson>,
    best: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<ByDirection<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outlook: Option<ByDirection<f64>>,
}

#[derive(Serialize)]
struct SlideJson {
    board: String,
    gain: u64,
}

fn to_json(analysis: &Analysis) -> AnalysisJson {
    let Analysis { board, best, outlook, .. } = analysis;
    let slide_json = |slid: Slide| SlideJson { board: slid.board.to_string(), gain: slid.gain.0 };
    AnalysisJson {
        board: board.to_string(),
        slides: ByDirection::new(|direction| slide(board, direction).map(slide_json)),
        best: best.map(|direction| direction.to_string()),
        values: outlook.map(|outlook| {
            ByDirection::new(|direction| outlook.values().get(direction).map(f64::from))
        }),
        outlook: outlook.as_ref().map(outlook_json),
    }
}

pub fn outlook_json(outlook: &Outlook) -> ByDirection<f64> {
    ByDirection::new(|direction| outlook.get(direction).map(|points| rounded(points, 2)))
}

/// The board and its four results, side by side as far as they fit.
fn table(analysis: &Analysis) -> String {
    let mut blocks = vec![block("board".into(), String::new(), &analysis.board)];
    for direction in Direction::ALL {
        let Some(Slide { board, gain }) = slide(&analysis.board, direction) else {
            blocks.push(vec![direction.to_string(), "blocked".into()]);
            continue;
        };
        let detail = match analysis.outlook.and_then(|outlook| outlook.get(direction)) {
            Some(points) => format!("outlook {points:.0}"),
            None => format!("{} free", board.free_count()),
        };
        blocks.push(block(format!("{direction} +{gain}"), detail, &board));
    }

    let width = blocks.iter().flatten().map(String::len).max().unwrap_or(0) + BLOCK_GAP;
    let mut text = String::new();
    for band in blocks.chunks(((TABLE_WIDTH + BLOCK_GAP) / width).max(1)) {
        for row in 0..band.iter().map(Vec::len).max().unwrap_or(0) {
            let mut line = String::new();
            for block in band {
                line += &format!("{:width$}", block.get(row).map_or("", String::as_str));
            }
            text += line.trim_end();
            text += "\n";
        }
        text += "\n";
    }
    let choice = match analysis.best {
        Some(direction) => direction.to_string(),
        None => "none: no move is possible".into(),
    };
    let footnote = match analysis.strategy {
        Strategy::Solver => OUTLOOK_MEANS,
        _ => "Add --strategy solver for the solver's choice and each move's outlook.",
    };
    format!("{text}best ({}): {choice}\n{footnote}\n", analysis.strategy)
}

fn block(title: String, detail: String, board: &Board) -> Vec<String> {
    let width = board.top_tile().map_or(1, |tile| tile.to_string().len());
    let cells: Vec<String> = board
        .tiles()
        .map(|tile| format!("{:>width$}", tile.map_or(".".into(), |tile| tile.to_string())))
        .collect();
    let mut lines = vec![title, detail];
    lines.extend(cells.chunks(board.size().side()).map(|row| row.join(" ")));
    lines
}
