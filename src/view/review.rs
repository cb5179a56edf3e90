//! What the review shows: the summary of a game, or the boards around one move.

use curses_2048::rules::{Game, Position, Turn};
use curses_2048::solver::{Judgement, Outlook};

use super::Palette;
use super::board::{LastMove, Phase};
use super::chart::Chart;
use super::comparison::{Comparison, MarkedBoard, board_after};
use super::sheet::{Picture, Sheet};
use super::story::{self, capitalised, outlook_text};
use super::style::Style;
use super::text::Text;
use crate::player::coaching::{could_be_better, outlook_before};
use crate::player::history::{has_ended, is_automatic};

/// The summary of a finished review, ready to draw.
pub struct Overview {
    pub sentences: Vec<String>,
    /// The move that the summary is about, such as the turning point.
    pub key_move: Option<Judgement>,
}

/// The summary. `overview` is none while the moves are still being judged.
pub fn summary_sheet<'a>(
    palette: &Palette,
    game: &Game,
    judgements: &'a [Judgement],
    overview: Option<&Overview>,
) -> Sheet<'a> {
    let (start, turn_count) = (game.record.start(), game.record.played().len());
    let sentences = match overview {
        Some(overview) => {
            overview.sentences.iter().map(|line| (line.clone(), palette.text)).collect()
        }
        None => {
            vec![(format!("Reviewing move {} of {turn_count}...", judgements.len()), palette.dim)]
        }
    };
    let key_move = overview.and_then(|overview| overview.key_move.as_ref());
    let (label, first) = match key_move {
        Some(key_move) => (format!("Before move {}", key_move.move_number()), &key_move.before),
        None => ("The start".into(), start),
    };
    let last_label = if has_ended(game) { "The end" } else { "Now" };
    Sheet {
        title: Text::new("Review", palette.text.bold()),
        // Enter plays from `first`, so that board is in view even if only one board has room.
        pictures: vec![
            Picture::new(label, palette.dim, MarkedBoard::unmarked(first.board)),
            Picture::new(last_label, palette.dim, MarkedBoard::unmarked(*game.board())),
        ],
        opens_on_first: true,
        sentences,
        figures: None,
        chart: Some(Chart {
            judgements,
            turn_count,
            pointer: key_move.map(|key_move| (key_move.before.moves - start.moves) as usize),
        }),
    }
}

/// One turn of the game, with the positions on each side of it.
pub struct ShownTurn {
    /// The turn's index in the game's record.
    pub nth: usize,
    pub before: Position,
    pub after: Position,
}

/// One move: the board before it, the board after it, and then either the better move or the new
/// tile. `judgements` are those that are ready.
pub fn move_sheet<'a>(
    palette: &Palette,
    game: &Game,
    judgements: &'a [Judgement],
    ShownTurn { nth, before, after }: &ShownTurn,
) -> Sheet<'a> {
    let turn @ Turn { direction, spawn, .. } = game.record.played()[*nth];
    let judgement = judgements.get(*nth);
    let (verdict, style) = verdict(palette, judgement);
    let title = Text::new(
        format!("Move {} of {}", after.moves, game.position().moves),
        palette.text.bold(),
    )
    .then(format!("  {verdict}"), style)
    .then(format!("  Score {}", after.score), palette.dim);

    let who = if is_automatic(&turn) { "The game played" } else { "You played" };
    let played_label = format!("{who} {direction}");
    let comparison =
        judgement.filter(|judgement| could_be_better(judgement)).map(Comparison::with_advice);
    let better = comparison.as_ref().map(|comparison| comparison.better);
    let sentences = match (judgement, &comparison) {
        (Some(judgement), Some(comparison)) => comparison.sentences(judgement),
        (Some(judgement), None) => Vec::from_iter(story::goes_for_win(judgement, direction)),
        (None, _) => Vec::new(),
    };
    let pictures = match comparison {
        Some(Comparison { better, boards: [first, second, third], .. }) => vec![
            Picture::new("Before", palette.dim, first),
            Picture::new(played_label, palette.bad, second),
            Picture::new(format!("Better: {better}"), palette.good, third),
        ],
        None => {
            let [first, second, third] =
                [before.board, board_after(&before.board, direction), after.board]
                    .map(MarkedBoard::unmarked);
            let last_move =
                LastMove { before: before.board, direction, spawn, phase: Phase::Still };
            let dealt = Picture::new(format!("Then came a new {}", spawn.tile), palette.dim, third);
            vec![
                Picture::new("Before", palette.dim, first),
                Picture::new(played_label, palette.text, second),
                Picture { last_move: Some(last_move), ..dealt },
            ]
        }
    };
    Sheet {
        title,
        pictures,
        opens_on_first: false,
        sentences: sentences.into_iter().map(|sentence| (sentence, palette.text)).collect(),
        figures: judgement.map(|judgement| {
            outlook_text(palette, &judgement.advice.outlook, before.board.size(), better)
        }),
        chart: Some(Chart {
            judgements,
            turn_count: game.record.played().len(),
            pointer: Some(*nth),
        }),
    }
}

/// What the title says about the move.
fn verdict(palette: &Palette, judgement: Option<&Judgement>) -> (String, Style) {
    let Some(judgement) = judgement else { return ("Not reviewed yet".into(), palette.dim) };
    if is_automatic(&judgement.turn) {
        ("Automatic, so not judged".into(), palette.dim)
    } else if let Some(blame) = story::blame(judgement) {
        (blame, palette.bad.bold())
    } else if could_be_better(judgement) {
        (format!("{} was a little better", capitalised(judgement.advice.direction)), palette.text)
    } else if outlook_before(judgement) < Outlook::TOO_SMALL_TO_TELL {
        ("No move was better".into(), palette.text)
    } else {
        ("Good move".into(), palette.good)
    }
}
