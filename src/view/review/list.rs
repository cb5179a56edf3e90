//! The list of a game's main moments.

use std::mem::take;

use curses_2048::coach::Review;

use crate::view::Palette;
use crate::view::canvas::Extent;
use crate::view::style::Style;
use crate::view::text::{Text, counted, wrapped};

const MOST_ROWS: usize = 5;
const COST_HEADING: &str = "Outlook: best→yours";
const COST_COLUMNS: usize = 7;

#[derive(Default)]
pub struct MomentList {
    /// In the order of the game.
    pub rows: Vec<ListedMoment>,
    /// For each moment that is not in `rows`, the number of its costliest move.
    pub smaller: Vec<u64>,
}

pub struct ListedMoment {
    pub move_number: u64,
    pub gist: String,
    /// The outlooks of the better move and of the played one. None if the move was no mistake.
    pub fall: Option<(f32, f32)>,
    pub is_costliest: bool,
}

impl MomentList {
    pub fn of(review: &Review) -> MomentList {
        let listed = review.main_moments(MOST_ROWS);
        let mut list = MomentList::default();
        for moment in &review.moments {
            let shown = &moment.shown;
            if !listed.contains(&moment) {
                list.smaller.push(shown.move_number);
                continue;
            }
            let played = shown.played_outlook();
            list.rows.push(ListedMoment {
                move_number: shown.move_number,
                gist: moment.gist(),
                fall: shown.is_mistake().then_some((played + shown.cost(), played)),
                is_costliest: shown.is_mistake() && review.worst_moment() == Some(moment),
            });
        }
        list
    }

    /// The list's entries, each one or more rows: the heading, each moment, and the count of the smaller
    /// ones. `marked` gives the number of a move to highlight, and the style to use.
    fn entries(
        &self,
        palette: &Palette,
        width: i32,
        marked: Option<(u64, Style)>,
    ) -> Vec<Vec<Text>> {
        let Some(last) = self.rows.last() else { return Vec::new() };
        let number_columns = last.move_number.to_string().len().max("Move".len());
        let gist_columns = (width as usize).saturating_sub(number_columns + 2 + COST_COLUMNS);
        let row = |number: &str, gist: &str, style| {
            Text::new(format!("{number:>number_columns$}  {gist:gist_columns$}"), style)
        };
        let style_if = |is_marked: bool| marked.filter(|_| is_marked).map(|(_, style)| style);
        let marked_move = marked.map(|(number, _)| number);

        let rest = gist_columns + COST_COLUMNS;
        let heading = format!("{:>number_columns$}  {COST_HEADING:>rest$}", "Move");
        let mut entries = vec![vec![Text::new(heading, palette.dim)]];
        for moment in &self.rows {
            let mark = style_if(marked_move == Some(moment.move_number));
            let cost_style = if moment.is_costliest { palette.bad.bold() } else { palette.text };
            let mut number = moment.move_number.to_string();
            let mut cost =
                moment.fall.map_or(String::new(), |(from, to)| format!("{from:.0}→{to:.0}"));
            let mut rows = Vec::new();
            for words in wrapped(&moment.gist, gist_columns as i32) {
                let start = row(&take(&mut number), &words, mark.unwrap_or(palette.text));
                rows.push(start.then(format!("{:>COST_COLUMNS$}", take(&mut cost)), cost_style));
            }
            entries.push(rows);
        }
        if !self.smaller.is_empty() {
            let mark = style_if(marked_move.is_some_and(|number| self.smaller.contains(&number)));
            let words = format!("and {}", counted(self.smaller.len() as u64, "smaller moment"));
            entries.push(vec![row("", &words, mark.unwrap_or(palette.dim))]);
        }
        entries
    }

    /// The entries, with an empty row between them if that fits in the height.
    pub fn text_rows(
        &self,
        palette: &Palette,
        room: Extent,
        marked: Option<(u64, Style)>,
    ) -> Vec<Text> {
        let entries = self.entries(palette, room.width, marked);
        let spaced = entries.join(&Text::default());
        if spaced.len() as i32 <= room.height { spaced } else { entries.concat() }
    }
}
