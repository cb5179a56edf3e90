//! A review in words, for the screen and for `2048 review` alike.

use curses_2048::rules::{Direction, Game, Size};
use curses_2048::solver::{Grade, Judgement, Outlook};

use super::Palette;
use super::text::Text;
use crate::player::coaching::{Habit, SOUND_ACCURACY, Totals, habit, turning_point};
use crate::player::history::{has_won, is_automatic, is_locked};

pub const OUTLOOK_MEANS: &str =
    "Outlook is the solver's rating of a board, from 0 to 100; 80 is healthy.";
/// From this tile up, an expert may play better than the solver.
const SOLVERS_LIMIT: u64 = 16384;

/// Each direction's outlook, with one of them picked out. In words, since an ASCII arrow is a key.
pub fn outlook_text(
    palette: &Palette,
    outlook: &Outlook,
    size: Size,
    best: Option<Direction>,
) -> Text {
    let state = match outlook.best().map_or(0.0, |(_, points)| points) {
        // Every 3x3 game is short, so its outlook is always low.
        _ if size == Size::MIN => "",
        70.0.. => " (healthy)",
        40.0.. => " (tight)",
        _ => " (in danger)",
    };
    let mut text = Text::new(format!("Outlook{state}:"), palette.dim);
    for direction in Direction::ALL {
        let (points, style) = match outlook.get(direction) {
            Some(points) if best == Some(direction) => {
                (format!("{points:.0}"), palette.good.bold())
            }
            Some(points) => (format!("{points:.0}"), palette.text),
            None => ("blocked".into(), palette.dim),
        };
        text.push(format!("  {direction} {points}"), style);
    }
    text
}

/// A few sentences: what was achieved, how well it was played, and what to work on.
pub fn summary(game: &Game, judgements: &[Judgement]) -> Vec<String> {
    let totals = Totals::of(judgements);
    let mut lines = vec![achievement(game), quality(judgements, totals.accuracy())];
    if totals.accuracy().is_some() {
        let luck = if totals.luck < 0.0 { "took" } else { "gave" };
        lines.push(format!(
            "Your moves gave up {} of outlook; the new tiles {luck} {:.0}.",
            points(totals.play),
            totals.luck.abs()
        ));
    }
    if let Some(worst) = turning_point(judgements) {
        let name = if is_locked(game) && !has_won(game) { "Turning point" } else { "Worth a look" };
        let (number, played) = (worst.move_number(), worst.turn.direction);
        lines.push(format!("{name}: move {number}, where {played} cost {}.", points(worst.loss())));
    }
    if let Some(Habit { fault, count, loss, example }) = habit(judgements) {
        lines.push(format!(
            "Costliest habit: {fault} ({count} times, {}; see move {}).",
            points(loss),
            example.move_number()
        ));
    }
    if judgements.iter().any(|judgement| judgement.grade().is_some() && is_beyond_solver(judgement))
    {
        lines.push(format!("From {SOLVERS_LIMIT} on, the solver may be the weaker player."));
    }
    lines
}

pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

pub fn points(outlook: f32) -> String {
    counted(outlook.round() as usize, "point")
}

fn achievement(game: &Game) -> String {
    let end = game.position();
    let top = end.board.top_tile().map_or(0, |tile| tile.value());
    let opening = match (has_won(game), is_locked(game)) {
        (true, _) => "A win: you made",
        (false, true) => "You made",
        (false, false) => "So far you have made",
    };
    format!("{opening} {top} and scored {} in {}.", end.score, counted(end.moves as usize, "move"))
}

fn quality(judgements: &[Judgement], accuracy: Option<f32>) -> String {
    let automatic = judgements.iter().filter(|judgement| is_automatic(&judgement.turn)).count();
    if automatic == judgements.len() {
        return "You chose none of these moves yourself.".into();
    }
    let grades: Vec<Grade> = judgements.iter().filter_map(Judgement::grade).collect();
    let [blunders, mistakes, slips] = [Grade::Blunder, Grade::Mistake, Grade::Slip].map(|grade| {
        counted(grades.iter().filter(|&&other| other == grade).count(), &grade.to_string())
    });
    let faults = if !grades.is_empty() {
        format!("{blunders}, {mistakes} and {slips}")
    } else if accuracy.is_none_or(|accuracy| accuracy >= SOUND_ACCURACY) {
        "A clean game".into()
    } else {
        "No large mistake, but small ones add up".into()
    };
    let accuracy = accuracy.map_or(String::new(), |accuracy| format!("Accuracy {accuracy:.0}. "));
    if automatic == 0 {
        format!("{accuracy}{faults}.")
    } else {
        format!("{accuracy}{faults} ({} not judged).", counted(automatic, "automatic move"))
    }
}

fn is_beyond_solver(judgement: &Judgement) -> bool {
    let board = &judgement.before.board;
    board.size() == Size::STANDARD
        && board.top_tile().is_some_and(|tile| tile.value() >= SOLVERS_LIMIT)
}

/// Such as "Blunder: outlook fell from 82 to 48". None for a move without a grade.
pub fn blame(judgement: &Judgement) -> Option<String> {
    let (grade, after) = (judgement.grade()?, judgement.played_outlook());
    let name =
        if is_beyond_solver(judgement) { format!("Perhaps a {grade}") } else { capitalised(grade) };
    Some(format!("{name}: outlook fell from {:.0} to {after:.0}", after + judgement.loss()))
}

/// A sentence, or none where the numbers must speak alone.
pub fn reason(judgement: &Judgement) -> Option<String> {
    judgement.reason.map(|reason| format!("After {}, {reason}.", judgement.turn.direction))
}

pub fn capitalised(word: impl ToString) -> String {
    let word = word.to_string();
    word[..1].to_uppercase() + &word[1..]
}
