//! What the review shows of one move: a title, three boards and a sentence or two. The screen and
//! `2048 review` both use it.

use curses_2048::coach::{Judgement, Marks, Moment, Reason};
use curses_2048::rules::{Direction, Game, Position, Turn};

use super::boards::{LabelledBoard, board_after};
use super::wording::{self, outlook_text};
use crate::player::history::{at_move, is_automatic};
use crate::view::Palette;
use crate::view::board::{LastMove, Phase};
use crate::view::text::{Text, capitalised};

pub struct MovePage {
    pub move_number: u64,
    pub title: Text,
    /// Before the move, after it, and then either after the better move or with the new tile.
    pub boards: Vec<LabelledBoard>,
    /// If the better move starts a line of play, the board after each later move, to show one at a time.
    pub line: Vec<LabelledBoard>,
    pub words: Text,
}

impl MovePage {
    /// `judgement` is None until the move is judged. `moment` is given if this is a moment's shown move.
    pub fn of(
        palette: &Palette,
        game: &Game,
        move_number: u64,
        judgement: Option<&Judgement>,
        moment: Option<&Moment>,
    ) -> MovePage {
        let judgement = moment.map(|moment| &moment.shown).or(judgement);
        let has_better_move =
            moment.map_or(judgement.is_some_and(Judgement::is_wrong), Moment::has_better_move);
        let reason = match (moment, judgement) {
            (Some(moment), _) if moment.corner_loss.is_none() => moment.reason(),
            (None, Some(judgement)) if has_better_move => judgement.reason(),
            _ => None,
        };
        let (marks, words) = match (moment, judgement) {
            (Some(moment), _) => (moment.marks(), Text::new(moment.explanation(), palette.text)),
            (None, Some(judgement)) if has_better_move => (
                reason.as_ref().map(Reason::marks).unwrap_or_default(),
                Text::new(judgement.explanation(reason.as_ref()), palette.text),
            ),
            (None, Some(judgement)) => (Marks::default(), about_good_move(palette, judgement)),
            (None, None) => (Marks::default(), Text::default()),
        };

        let then = at_move(game, move_number - 1);
        let Position { board, score, .. } = *then.position();
        let turn @ Turn { direction, spawn, .. } = then.record.undone()[0];
        let labels = |words: String, style, direction: Direction| {
            let outlook = judgement.and_then(|judgement| judgement.advice.outlook.get(direction));
            let outlook =
                outlook.map(|outlook| format!("Outlook {outlook:.0}")).unwrap_or_default();
            vec![Text::new(words, style), Text::new(outlook, palette.dim)]
        };
        let before = vec![
            Text::new("Before", palette.text),
            Text::new(format!("Score {score}"), palette.dim),
        ];
        let who = if is_automatic(&turn) { "The game" } else { "You" };
        let style = if has_better_move { palette.bad.bold() } else { palette.text };
        let played = labels(format!("{who} moved {direction}"), style, direction);
        let last = match judgement.filter(|_| has_better_move) {
            Some(Judgement { advice, grade, .. }) => {
                let better = advice.direction;
                let why = if grade.is_some() { "Better" } else { "Tip says" };
                let labels = labels(format!("{why}: {better}"), palette.good.bold(), better);
                LabelledBoard::new(labels, board_after(&board, better), marks.after_better)
            }
            None => LabelledBoard {
                labels: vec![Text::new(format!("Then came a new {}", spawn.tile), palette.text)],
                board: *at_move(game, move_number).board(),
                marks: Vec::new(),
                last_move: Some(LastMove { before: board, direction, spawn, phase: Phase::Still }),
            },
        };

        MovePage {
            move_number,
            title: Text::new(
                format!("Move {move_number} of {}  ", game.position().moves),
                palette.text.bold(),
            )
            .join(verdict(palette, judgement, has_better_move)),
            line: rest_of_line(palette, reason, &last),
            boards: vec![
                LabelledBoard::new(before, board, marks.before),
                LabelledBoard::new(played, board_after(&board, direction), marks.after_played),
                last,
            ],
            words,
        }
    }
}

fn rest_of_line(
    palette: &Palette,
    reason: Option<Reason>,
    first: &LabelledBoard,
) -> Vec<LabelledBoard> {
    let mut boards: Vec<LabelledBoard> = Vec::new();
    if let Some(Reason::MissesLine { line, .. }) = reason {
        for (step, &direction) in (1..).zip(&line.moves).skip(1) {
            let labels = vec![
                Text::new(format!("Then {direction}"), palette.good.bold()),
                Text::new(format!("Step {step} of {}", line.moves.len()), palette.dim),
            ];
            boards.push(boards.last().unwrap_or(first).after(direction, labels));
        }
    }
    boards
}

fn about_good_move(palette: &Palette, Judgement { advice, turn, .. }: &Judgement) -> Text {
    match wording::goes_for_win(advice, turn.direction) {
        Some(words) => Text::new(words, palette.text),
        None => outlook_text(palette, advice, None),
    }
}

fn verdict(palette: &Palette, judgement: Option<&Judgement>, has_better_move: bool) -> Text {
    let Some(judgement) = judgement else { return Text::new("Not reviewed yet", palette.dim) };
    match judgement.grade {
        _ if is_automatic(&judgement.turn) => Text::new("Automatic, so not judged", palette.dim),
        Some(grade) if wording::is_beyond_solver(judgement) => {
            Text::new(format!("Perhaps a {grade}"), palette.bad.bold())
        }
        Some(grade) => Text::new(capitalised(grade), palette.bad.bold()),
        None if has_better_move => Text::new("Broke a tip", palette.bad.bold()),
        None => Text::new("No mistake", palette.good),
    }
}
