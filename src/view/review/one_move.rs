//! The review's page for one move.

use curses_2048::coach::{Judgement, Review};
use curses_2048::rules::{Game, Position, Turn};

use super::chart::Chart;
use super::contrast::{MarkedBoard, board_after};
use super::sheet::{Picture, Sheet};
use super::wording::{self, outlook_text};
use crate::player::history::is_automatic;
use crate::view::Palette;
use crate::view::board::{LastMove, Phase};
use crate::view::style::Style;
use crate::view::text::Text;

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
    review: Option<&Review>,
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

    let chart = Chart::new(game, judgements, Some(*nth));
    let mut sheet = Sheet { title, chart: Some(chart), ..Sheet::default() };
    if let Some(judgement) = judgement.filter(|it| it.is_mistake() || it.broken_tip.is_some()) {
        let moment = review.and_then(|review| review.moment_at(judgement.move_number));
        if let Some(moment) = moment.filter(|moment| moment.shown == *judgement) {
            sheet.sentences.push((moment.gist(), palette.accent));
        }
        sheet.compare(palette, judgement);
        return sheet;
    }

    let who = if is_automatic(&turn) { "The game played" } else { "You played" };
    let [first, second, third] = [before.board, board_after(&before.board, direction), after.board]
        .map(MarkedBoard::unmarked);
    let last_move = LastMove { before: before.board, direction, spawn, phase: Phase::Still };
    let dealt = Picture::new(format!("Then came a new {}", spawn.tile), palette.dim, third);
    sheet.pictures = vec![
        Picture::new("Before", palette.dim, first),
        Picture::new(format!("{who} {direction}"), palette.text, second),
        Picture { last_move: Some(last_move), ..dealt },
    ];
    if let Some(judgement) = judgement {
        sheet.sentences.extend(
            wording::goes_for_win(&judgement.advice, direction).map(|it| (it, palette.text)),
        );
        sheet.figures = Some(outlook_text(palette, &judgement.advice, None));
    }
    sheet
}

/// What the title says about the move.
fn verdict(palette: &Palette, judgement: Option<&Judgement>) -> (String, Style) {
    let Some(judgement) = judgement else { return ("Not reviewed yet".into(), palette.dim) };
    if is_automatic(&judgement.turn) {
        ("Automatic, so not judged".into(), palette.dim)
    } else if let Some(blame) = wording::blame(judgement) {
        (blame, palette.bad.bold())
    } else if judgement.broken_tip.is_some() {
        ("No mistake, but it breaks a tip".into(), palette.text)
    } else if judgement.advice.best_outlook() < wording::TOO_SMALL_TO_TELL {
        ("No move was better".into(), palette.text)
    } else {
        ("Good move".into(), palette.good)
    }
}
