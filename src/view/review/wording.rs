//! The sentences of a review. The review screen and `2048 review` both use them.

use curses_2048::coach::{Coaching, Judgement, NextTip, Reason, Review, is_blamed, outlook_before};
use curses_2048::rules::{Direction, Game, Size};
use curses_2048::solver::Outlook;

use super::tips;
use crate::player::history::{has_won, is_automatic, is_locked};
use crate::view::Palette;
use crate::view::text::{Text, capitalised, counted};

pub const OUTLOOK_MEANS: &str =
    "Outlook is the solver's rating of a board, from 0 to 100; 80 is healthy.";
pub const EXCEPTION: &str = "This board is an exception: every good move breaks a tip.";
/// Once a board has a tile this large, an expert may play better than the solver.
const SOLVERS_LIMIT: u64 = 16384;
/// A board is healthy from this outlook up, and in danger below the next.
const HEALTHY: f32 = 70.0;
const TIGHT: f32 = 40.0;
/// Outlooks that differ by less than this are nearly equal. It is half of the smallest slip.
const NEARLY_EQUAL: f32 = 2.5;

/// The outlook of each move, with the `best` one highlighted. The moves are named in words,
/// because the ASCII form of the down arrow, `v`, is also a key.
pub fn outlook_text(
    palette: &Palette,
    outlook: &Outlook,
    size: Size,
    best: Option<Direction>,
) -> Text {
    let health = match outlook.best().map_or(0.0, |(_, rating)| rating) {
        // Every 3x3 game is short, so its outlook is always low.
        _ if size == Size::MIN => "",
        HEALTHY.. => " (healthy)",
        TIGHT.. => " (tight)",
        _ => " (in danger)",
    };
    let mut text = Text::new(format!("Outlook{health}:"), palette.dim);
    for direction in Direction::ALL {
        let (rating, style) = match outlook.get(direction) {
            Some(rating) if best == Some(direction) => {
                (format!("{rating:.0}"), palette.good.bold())
            }
            Some(rating) => (format!("{rating:.0}"), palette.text),
            None => ("blocked".into(), palette.dim),
        };
        text.push(format!("  {direction} {rating}"), style);
    }
    text
}

/// Whether even the best move leaves a poor outlook.
fn is_in_danger(outlook: &Outlook) -> bool {
    outlook.best().is_none_or(|(_, rating)| rating < TIGHT)
}

/// The sentence that a hint starts with.
pub fn hint(advised: Direction, outlook: &Outlook) -> String {
    let losses = Vec::from_iter(Direction::ALL.iter().filter_map(|&way| outlook.loss(way)));
    if !is_in_danger(outlook) && losses.len() > 1 && losses.iter().all(|&loss| loss < NEARLY_EQUAL)
    {
        format!("Hint: move {advised}, though no move is bad here.")
    } else {
        format!("Hint: move {advised}.")
    }
}

/// The summary, for printing: the result, the accuracy, the remarks, and what to do better.
pub fn summary(game: &Game, judgements: &[Judgement], review: &Review) -> Vec<String> {
    let mut lines = vec![result(game)];
    if let Some(accuracy) = review.totals.accuracy() {
        lines.push(format!(
            "Accuracy {:.0}, where random moves get 0 and the solver gets 100.",
            accuracy.round()
        ));
    }
    lines.extend(remarks(game, judgements, review));
    if let Some(Headline { title, fact, advice }) = headline(judgements, review) {
        lines.extend([format!("{title}."), fact, advice]);
    }
    lines.retain(|line| !line.is_empty());
    lines
}

/// Why there is no accuracy, if there is none, and where the game went wrong.
pub fn remarks(game: &Game, judgements: &[Judgement], review: &Review) -> Vec<String> {
    let mut lines = Vec::new();
    if review.totals.accuracy().is_none() {
        lines.push(why_no_accuracy(judgements, review).into());
    }
    if let Some(turn) = &review.turning_point {
        let (number, fall) = (turn.move_number(), capitalised(fall(turn)));
        let is_last = number == game.position().moves;
        let sequel = if is_last { ". It lost the game." } else { " and never came back." };
        lines.push(format!("Turning point: move {number}. {fall}{sequel}"));
    } else if let Some(worst) = &review.worst_move {
        lines.push(format!("Worst move: move {}, where {}.", worst.move_number(), fall(worst)));
    }
    if judgements.iter().any(|judgement| is_blamed(judgement) && is_beyond_solver(judgement)) {
        lines.push(format!("From {SOLVERS_LIMIT} on, you may know better than the solver."));
    }
    lines
}

/// The one thing that a player should take from a review.
pub struct Headline {
    pub title: String,
    /// What in the game shows it.
    pub fact: String,
    /// What to do next. It may be empty.
    pub advice: String,
}

pub fn headline(judgements: &[Judgement], review: &Review) -> Option<Headline> {
    let own_moves = || judgements.iter().filter(|judgement| !is_automatic(&judgement.turn));
    match &review.coaching {
        Coaching::Tip(next) => {
            let NextTip { tip, chances, breaches, example, .. } = **next;
            let (orientation, kept) = (example.tips.orientation, chances - breaches);
            let chances = counted(chances as u64, "chance");
            Some(Headline {
                title: tips::title(tip, orientation),
                fact: format!("You {} on {kept} of {chances}.", tips::deed(tip, orientation)),
                advice: tips::advice(tip, orientation),
            })
        }
        Coaching::KeptAllTips => {
            let kept = own_moves().filter(|own| own.tip_check.broken.is_none()).count();
            let advice =
                "Now learn where the tips are not enough: m sets your mistakes as puzzles.";
            Some(Headline {
                title: "You kept all five tips".into(),
                fact: format!(
                    "Of your {} moves, {kept} were the ones that they choose.",
                    own_moves().count()
                ),
                advice: if review.puzzles.is_empty() { String::new() } else { advice.into() },
            })
        }
        Coaching::NotNeeded if review.worst_move.is_none() => Some(Headline {
            title: "Well played".into(),
            fact: "None of your moves was a mistake.".into(),
            advice: String::new(),
        }),
        Coaching::NotNeeded | Coaching::None => None,
    }
}

/// The answer to a player who asks for puzzles, in a game that has none.
pub fn no_puzzles(review: &Review) -> &'static str {
    if review.worst_move.is_some() {
        "No mistake here makes a fair puzzle. Down shows each of them."
    } else {
        "No single move was a mistake, so there are no puzzles."
    }
}

pub fn result(game: &Game) -> String {
    let end = game.position();
    let top = end.board.top_tile().map_or(0, |tile| tile.value());
    let opening = if has_won(game) {
        "A win: you made"
    } else if is_locked(game) {
        "You made"
    } else {
        "So far you have made"
    };
    format!("{opening} {top} and scored {} in {}.", end.score, counted(end.moves, "move"))
}

fn why_no_accuracy(judgements: &[Judgement], review: &Review) -> &'static str {
    if judgements.iter().all(|judgement| is_automatic(&judgement.turn)) {
        "There is nothing to judge yet: you chose none of these moves yourself."
    } else if review.worst_move.is_none() {
        "There is nothing to judge yet: little was at stake in these moves."
    } else {
        "Too few of these moves mattered to give you an accuracy."
    }
}

pub fn is_beyond_solver(judgement: &Judgement) -> bool {
    let board = &judgement.before.board;
    board.size() == Size::STANDARD
        && board.top_tile().is_some_and(|tile| tile.value() >= SOLVERS_LIMIT)
}

fn fall(judgement: &Judgement) -> String {
    let (before, after) = (outlook_before(judgement), judgement.played_outlook());
    format!("outlook fell from {before:.0} to {after:.0}")
}

/// Such as "Blunder: outlook fell from 82 to 48". None for a move that is not blamed.
pub fn blame(judgement: &Judgement) -> Option<String> {
    let grade = judgement.grade()?;
    let name =
        if is_beyond_solver(judgement) { format!("Perhaps a {grade}") } else { capitalised(grade) };
    Some(format!("{name}: {}", fall(judgement)))
}

/// Such as "After up, the 512 has left its corner."
pub fn what_it_did(played: Direction, reason: Reason) -> String {
    format!("After {played}, {reason}.")
}

/// Explains a move that is no mistake although its outlook is lower. None for any other move.
pub fn goes_for_win(judgement: &Judgement, way: Direction) -> Option<String> {
    let is_excused = judgement.loss_of(way)? < judgement.outlook.loss(way)?;
    let seems_worse = judgement.outlook.loss(way)? > Outlook::TOO_SMALL_TO_TELL;
    (is_excused && seems_worse)
        .then(|| format!("{} goes for 2048, so its lower outlook is no fault.", capitalised(way)))
}
