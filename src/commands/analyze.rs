//! `2048 analyze`: what each move does to a board.

use std::io::{self, BufRead, Read, Write};

use curses_2048::rules::{Board, Direction, Seed, Slide, slide};
use curses_2048::solver::{Strategy, Values, evaluate};
use serde_json::{Map, Value, json};

use super::{Failure, complain};
use crate::chance::random_seed;
use crate::cli::{Format, Options};
use crate::player::Settings;
use crate::store::decode_text;

/// Room for 256 of the largest tile, many times over.
const LONGEST_LINE: u64 = 65_536;
const TABLE_WIDTH: usize = 80;

struct Analysis {
    board: Board,
    strategy: Strategy,
    values: Option<Values>,
    best: Option<Direction>,
}

pub fn run(
    words: &[String],
    options: &Options,
    format: Format,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let settings = options.over(Settings::default());
    let seed = options.seed.map_or_else(random_seed, Seed);
    let mut answer = |board: Board, number| {
        let (chooser, rule) = (settings.chooser, settings.category.spawn);
        let values =
            (chooser.strategy == Strategy::Solver).then(|| evaluate(&board, rule, chooser.effort));
        let best = match values {
            Some(values) => values.best().map(|(direction, _)| direction),
            None => chooser.choose(&board, rule, seed.branch(number)),
        };
        let analysis = Analysis { board, strategy: chooser.strategy, values, best };
        match format {
            Format::Text => writeln!(out, "{}", table(&analysis))?,
            Format::Json => writeln!(out, "{}", to_json(&analysis))?,
        }
        out.flush()
    };
    if words.is_empty() {
        return answer_each_line(answer);
    }
    let board =
        words.join(" ").parse().map_err(|cause| Failure::WrongCall(format!("line 1: {cause}")))?;
    Ok(answer(board, 1)?)
}

/// A bad line is reported at once, and doesn't stop the lines after it.
fn answer_each_line(mut answer: impl FnMut(Board, u64) -> io::Result<()>) -> Result<(), Failure> {
    let mut input = io::stdin().lock();
    let (mut number, mut malformed) = (0, 0);
    loop {
        let mut bytes = Vec::new();
        let read = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
        match read.map_err(|error| format!("cannot read standard input: {error}"))? as u64 {
            0 => break,
            LONGEST_LINE => {
                return Err(format!("line {}: too long to be a board", number + 1).into());
            }
            _ => {}
        }
        // A lone CR ends a line too, or two boards could read as one larger board.
        for line in decode_text(&bytes).lines() {
            number += 1;
            match line.parse() {
                Ok(board) => answer(board, number)?,
                Err(_) if line.trim().is_empty() => {}
                Err(cause) => {
                    complain(&format!("line {number}: {cause}"));
                    malformed += 1;
                }
            }
        }
    }
    if malformed == 0 { Ok(()) } else { Err(format!("malformed boards: {malformed}").into()) }
}

fn to_json(analysis: &Analysis) -> Value {
    let mut fields = json!({ "board": analysis.board.to_string() });
    for direction in Direction::ALL {
        let result = slide(&analysis.board, direction);
        fields[direction.to_string()] = json!(
            result
                .map(|Slide { board, gain }| json!({ "board": board.to_string(), "gain": gain.0 }))
        );
    }
    fields["best"] = json!(analysis.best.map(|direction| direction.to_string()));
    if let Some(values) = analysis.values {
        let value = |direction: Direction| (direction.to_string(), json!(values.get(direction)));
        fields["values"] = Direction::ALL.into_iter().map(value).collect::<Map<_, _>>().into();
    }
    fields
}

/// The board and its four results, side by side as far as they fit.
fn table(analysis: &Analysis) -> String {
    let mut blocks = vec![[vec!["board".into(), String::new()], grid(&analysis.board)].concat()];
    blocks.extend(Direction::ALL.map(|direction| match slide(&analysis.board, direction) {
        Some(Slide { board, gain }) => {
            let value = analysis.values.and_then(|values| values.get(direction));
            let detail = value.map_or_else(
                || format!("{} free", board.tiles().filter(Option::is_none).count()),
                |value| format!("value {value:.0}"),
            );
            [vec![format!("{direction} +{gain}"), detail], grid(&board)].concat()
        }
        None => vec![direction.to_string(), "blocked".into()],
    }));

    let width = blocks.iter().flatten().map(String::len).max().unwrap_or(0) + 4;
    let mut text = String::new();
    for band in blocks.chunks(((TABLE_WIDTH + 4) / width).max(1)) {
        for row in 0..band.iter().map(Vec::len).max().unwrap_or(0) {
            let cells = band
                .iter()
                .map(|block| format!("{:width$}", block.get(row).map_or("", String::as_str)));
            text += cells.collect::<String>().trim_end();
            text += "\n";
        }
        text += "\n";
    }
    let choice =
        analysis.best.map_or("none: no move is possible".into(), |direction| direction.to_string());
    format!("{text}best ({}): {choice}\n", analysis.strategy)
}

fn grid(board: &Board) -> Vec<String> {
    let width = board.top_tile().map_or(1, |tile| tile.to_string().len());
    let cells: Vec<String> = board
        .tiles()
        .map(|tile| format!("{:>width$}", tile.map_or(".".into(), |tile| tile.to_string())))
        .collect();
    cells.chunks(board.size().side()).map(|row| row.join(" ")).collect()
}
