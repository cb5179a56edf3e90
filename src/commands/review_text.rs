//! The review as plain text: the summary, and then the game's key moments with their boards.

use std::io::{self, Write};

use curses_2048::coach::{Judgement, Review};
use curses_2048::rules::Game;

use crate::view::canvas::Extent;
use crate::view::review::boards::LabelledBoard;
use crate::view::review::list::MomentList;
use crate::view::review::move_page::MovePage;
use crate::view::review::wording::{OUTLOOK_MEANS, SummaryWords};
use crate::view::{Palette, counted, wrapped};

const COLUMNS: i32 = 78;
const LIST_COLUMNS: i32 = 52;
/// A moment is left out if it would make the text longer than this.
const MOST_LINES: usize = 70;
const CLOSING_LINES: usize = 3;
const BOARD_GAP: &str = "   ";

pub fn print(game: &Game, judgements: &[Judgement], out: &mut impl Write) -> io::Result<()> {
    let review = Review::of(game, judgements);
    let list = MomentList::of(&review);
    let mut lines = summary_lines(game, judgements, &review, &list);
    let mut left_out = list.smaller.len();
    for row in &list.rows {
        let moment = review.moment_at(row.move_number);
        let page = MovePage::of(&Palette::PLAIN, game, row.move_number, None, moment);
        let words = wrapped(&page.words.to_plain(), COLUMNS);
        let moment_lines =
            [vec![String::new(), page.title.to_plain()], side_by_side(&page.boards), words]
                .concat();
        if lines.len() + moment_lines.len() + CLOSING_LINES <= MOST_LINES {
            lines.extend(moment_lines);
        } else {
            left_out += 1;
        }
    }
    if !list.rows.is_empty() {
        lines.extend([String::new(), OUTLOOK_MEANS.into()]);
    }
    lines.push(match left_out {
        0 => "`2048 replay` shows every move.".into(),
        _ => format!("Left out: {}. `2048 replay` shows them.", counted(left_out as u64, "moment")),
    });
    writeln!(out, "{}", lines.join("\n"))
}

fn summary_lines(
    game: &Game,
    judgements: &[Judgement],
    review: &Review,
    list: &MomentList,
) -> Vec<String> {
    let words = SummaryWords::of(game, judgements, Some(review));
    let turn_count = game.record.played().len();
    let mut result = Vec::new();
    if judgements.len() < turn_count {
        result.push(format!("Interrupted after {} of {turn_count} moves.", judgements.len()));
    }
    result.extend(wrapped(
        &format!("{}  {}\n{}", words.result, words.accuracy.unwrap_or_default(), words.notes),
        COLUMNS,
    ));
    let tip = wrapped(&format!("{}\n{}", words.headline, words.advice), COLUMNS);
    let mut rows = list.text_rows(&Palette::PLAIN, Extent::new(LIST_COLUMNS, 0), None);
    // Drop the list's row that counts the smaller moments, because the text's last line counts them.
    rows.truncate(rows.len() - usize::from(!list.smaller.is_empty()));

    let mut parts = vec![result, tip, rows.iter().map(|row| row.to_plain()).collect()];
    parts.retain(|part| !part.is_empty());
    parts.join(&String::new())
}

/// The boards as grids under their labels. A marked cell is between stars, which `2048 analyze` ignores.
fn side_by_side(boards: &[LabelledBoard]) -> Vec<String> {
    let largest = boards.iter().filter_map(|labelled| labelled.board.top_tile()).max();
    let digits = largest.map_or(1, |tile| tile.to_string().len());
    let side = boards[0].board.size().side();
    let mut lines = vec![String::new(); 2 + side];
    for LabelledBoard { labels, board, marks, .. } in boards {
        let mut block = vec![String::new(); 2 + side];
        for (line, label) in block.iter_mut().zip(labels) {
            *line = format!(" {}", label.to_plain());
        }
        for cell in board.size().cells() {
            let text = board.get(cell).map_or(".".into(), |tile| tile.to_string());
            let text = if marks.contains(&cell) { format!("*{text}*") } else { format!("{text} ") };
            block[2 + usize::from(cell.row)] += &format!("{text:>width$}", width = digits + 2);
        }
        let width = block.iter().map(String::len).max().unwrap_or(0);
        for (line, part) in lines.iter_mut().zip(block) {
            *line += &format!("{part:width$}{BOARD_GAP}");
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}
