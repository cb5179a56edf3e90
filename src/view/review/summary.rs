//! The review's first page: the result, the next tip to learn, and one move as its example.

use curses_2048::coach::{Judgement, Reason, Review};
use curses_2048::rules::Game;

use super::chart::Chart;
use super::contrast::MarkedBoard;
use super::sheet::{Picture, Sheet, compared_pictures};
use super::wording::{self, Headline};
use crate::player::history::{at_move, has_ended};
use crate::view::Palette;
use crate::view::text::Text;

/// The summary of a finished review, ready to draw.
pub struct Overview {
    accuracy: Option<f32>,
    remarks: Vec<String>,
    headline: Option<Headline>,
    key_move: Option<Judgement>,
    reason: Option<Reason>,
}

impl Overview {
    pub fn of(game: &Game, judgements: &[Judgement], review: &Review) -> Overview {
        let key_move = review.key_move().copied();
        let reason = match &review.next_tip {
            Some(next) => Some(next.reason.clone()),
            None => key_move.and_then(|it| it.advice.reason_against(it.turn.direction)),
        };
        Overview {
            accuracy: review.sums.accuracy(),
            remarks: wording::remarks(game, judgements, review),
            headline: wording::headline(review),
            key_move,
            reason,
        }
    }
}

/// `overview` is none while the moves are still being judged.
pub fn summary_sheet<'a>(
    palette: &Palette,
    game: &Game,
    judgements: &'a [Judgement],
    overview: Option<&'a Overview>,
) -> Sheet<'a> {
    let (start, turn_count) = (game.record.start(), game.record.played().len());
    let key_move = overview.and_then(|overview| overview.key_move.as_ref());
    let pointer = key_move.map(|key_move| (key_move.move_number - 1 - start.moves) as usize);
    let mut sheet = Sheet {
        title: Text::new(wording::result(game), palette.text.bold()),
        is_summary: true,
        chart: Some(Chart { judgements, turn_count, pointer }),
        ..Sheet::default()
    };
    if let Some(Overview { accuracy, remarks, headline, .. }) = overview {
        if let Some(accuracy) = accuracy {
            sheet
                .title
                .push(format!("  Accuracy {:.0}/100", accuracy.round()), palette.text.bold());
        }
        sheet.remarks = remarks.iter().map(|remark| (remark.clone(), palette.dim)).collect();
        sheet.headline = headline.as_ref();
    } else {
        let progress = format!("Reviewing move {} of {turn_count}...", judgements.len());
        sheet.remarks.push((progress, palette.dim));
    }

    // Enter plays from the first board.
    if let Some(key_move) = key_move {
        let label = format!("Before move {}", key_move.move_number);
        let reason = overview.and_then(|overview| overview.reason.as_ref());
        sheet.pictures = compared_pictures(palette, &label, key_move, reason);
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
