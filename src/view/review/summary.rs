//! The review's first page: the result, the next tip to learn, and one move as its example.

use curses_2048::coach::{Judgement, Review};
use curses_2048::rules::Game;

use super::chart::Chart;
use super::contrast::MarkedBoard;
use super::sheet::{Picture, Sheet};
use super::wording;
use crate::player::history::{at_move, has_ended};
use crate::view::Palette;
use crate::view::text::Text;

/// `review` is none while the moves are still being judged.
pub fn summary_sheet<'a>(
    palette: &Palette,
    game: &Game,
    judgements: &'a [Judgement],
    review: Option<&Review>,
) -> Sheet<'a> {
    let (start, turn_count) = (game.record.start(), game.record.played().len());
    let key_move = review.and_then(Review::key_move);
    let pointer = key_move.as_ref().map(|(it, _)| (it.move_number - 1 - start.moves) as usize);
    let mut sheet = Sheet {
        title: Text::new(wording::result(game), palette.text.bold()),
        is_summary: true,
        chart: Some(Chart::new(game, judgements, pointer)),
        ..Sheet::default()
    };
    if let Some(review) = review {
        if let Some(accuracy) = review.sums.accuracy() {
            sheet
                .title
                .push(format!("  Accuracy {:.0}/100", accuracy.round()), palette.text.bold());
        }
        let remarks = wording::remarks(game, judgements, review);
        sheet.remarks.extend(remarks.into_iter().map(|remark| (remark, palette.text)));
        sheet.remarks.extend(wording::broken_tips(judgements, review).map(|it| (it, palette.dim)));
        sheet.headline = wording::headline(game, review);
    } else {
        let progress = format!("Reviewing move {} of {turn_count}...", judgements.len());
        sheet.remarks.push((progress, palette.dim));
    }

    // Enter plays from the first board.
    if let Some((key_move, reason)) = key_move {
        let label = format!("Before move {}", key_move.move_number);
        sheet.set_compared_pictures(palette, &label, key_move, reason.as_ref());
    } else {
        let halfway = at_move(game, start.moves + turn_count as u64 / 2);
        let last_label = if has_ended(game) { "The end" } else { "Now" };
        for (label, board) in
            [("The start", &start.board), ("Halfway", halfway.board()), (last_label, game.board())]
        {
            sheet.pictures.push(Picture::new(label, palette.dim, MarkedBoard::unmarked(*board)));
        }
    }
    sheet
}
