//! The sentences of a review. The review screen and `2048 review` both use them.

use curses_2048::coach::{Advice, Harm, Judgement, Moment, NextTip, Phrases, Review, Tip};
use curses_2048::rules::{Direction, Game, Size};

use crate::player::history::{has_made_2048, has_won, is_automatic, is_locked, is_practice};
use crate::view::Palette;
use crate::view::text::{Text, capitalised, counted};

pub const OUTLOOK_MEANS: &str =
    "Outlook is the solver's rating of a board, from 0 to 100; over 70 is healthy.";
/// Once a board has a tile this large, an expert may play better than the solver.
const SOLVERS_LIMIT: u64 = 16384;
/// A board is healthy from this outlook up, and in danger below the next.
const HEALTHY: f32 = 70.0;
const TIGHT: f32 = 40.0;
/// The solver's ratings are not exact enough to trust a difference of this much or less.
pub const TOO_SMALL_TO_TELL: f32 = 1.0;

/// The outlook of each move, with the `best` one highlighted. The moves are named in words,
/// because the ASCII form of the down arrow, `v`, is also a key.
pub fn outlook_text(palette: &Palette, advice: &Advice, best: Option<Direction>) -> Text {
    let health = match advice.best_outlook() {
        // Every 3x3 game is short, so its outlook is always low.
        _ if advice.board.size() == Size::MIN => "",
        HEALTHY.. => " (healthy)",
        TIGHT.. => " (tight)",
        _ => " (in danger)",
    };
    let mut text = Text::new(format!("Outlook{health}:"), palette.dim);
    for direction in Direction::ALL {
        let (rating, style) = match advice.outlook.get(direction) {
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

#[derive(Clone)]
pub struct Hint {
    pub advice: Advice,
    pub sentence: String,
}

impl Hint {
    /// This may search for a line of play, so it is made once, on the solver's thread.
    pub fn new(advice: Advice) -> Hint {
        Hint { advice, sentence: hint_sentence(&advice) }
    }
}

fn hint_sentence(advice: &Advice) -> String {
    let way = advice.direction;
    if advice.best_outlook() >= TIGHT && advice.is_any_move_good() {
        format!("Hint: move {way}, though no move is bad here.")
    } else if let Some(aim) = advice.aim() {
        format!("Hint: move {way}, {aim}.")
    } else {
        format!("Hint: move {way}.")
    }
}

/// The summary, for printing: the result, the accuracy, the remarks, and what to do better.
pub fn summary(game: &Game, judgements: &[Judgement], review: &Review) -> Vec<String> {
    let mut lines = vec![result(game)];
    if let Some(accuracy) = review.sums.accuracy() {
        lines.push(format!(
            "Accuracy {:.0}, where random moves get 0 and the solver gets 100.",
            accuracy.round()
        ));
    }
    lines.extend(remarks(game, judgements, review));
    lines.extend(broken_tips(judgements, review));
    if let Some(Headline { title, advice, example }) = headline(game, review) {
        lines.extend([format!("{title}."), advice, example]);
    }
    lines.retain(|line| !line.is_empty());
    lines
}

/// Why there is no accuracy, if there is none, and where the game went wrong.
pub fn remarks(game: &Game, judgements: &[Judgement], review: &Review) -> Vec<String> {
    let mut lines = Vec::new();
    if review.sums.accuracy().is_none() {
        lines.push(why_no_accuracy(game, judgements, review).into());
    }
    let corner = review.moments.iter().find(|moment| moment.corner_loss.is_some());
    let ending = review.moments.last().filter(|moment| moment.harm == Some(Harm::EndedGame));
    let mut facts: Vec<&Moment> =
        [corner, review.worst_moment(), ending].into_iter().flatten().collect();
    facts.sort_by_key(|moment| moment.first);
    facts.dedup();
    lines.extend(facts.into_iter().map(moment_sentence));
    lines.extend(who_else_moved(game));
    if judgements.iter().any(|judgement| judgement.is_mistake() && is_beyond_solver(judgement)) {
        lines.push(format!("From {SOLVERS_LIMIT} on, you may know better than the solver."));
    }
    lines
}

/// How often each basic tip was broken, where a good move would have kept it. None if there
/// is too little to tell.
pub fn broken_tips(judgements: &[Judgement], review: &Review) -> Option<String> {
    if review.sums.accuracy().is_none() && judgements.iter().all(|it| it.broken_tip.is_none()) {
        return None;
    }
    let mut counts = Vec::new();
    for tip in Tip::basic() {
        let count = judgements.iter().filter(|it| it.broken_tip == Some(tip)).count();
        counts.push(format!("{}, {}", tip.name(review.orientation), counted(count as u64, "time")));
    }
    Some(format!("Tips that you broke needlessly: {}.", counts.join("; ")))
}

/// The one thing that a player should take from a review.
pub struct Headline {
    pub title: String,
    /// What to do next.
    pub advice: String,
    /// What in the game shows it. It may be empty.
    pub example: String,
}

pub fn headline(game: &Game, review: &Review) -> Option<Headline> {
    if let Some(NextTip { tip, example, breaches, .. }) = &review.next_tip {
        let orientation = example.advice.tips.orientation;
        let mut advice = tip.advice(orientation);
        if !Tip::basic().any(|basic| basic == *tip) {
            advice += &format!(
                " This comes before any one mistake: you missed it {}.",
                counted(*breaches as u64, "time")
            );
        }
        return Some(Headline {
            title: format!("Next time: {}", tip.name(orientation)),
            advice,
            example: review.moment_at(example.move_number).map(moment_sentence).unwrap_or_default(),
        });
    }
    let (title, advice) = match (review.worst_moment(), review.sums.accuracy()) {
        (Some(_), _) => (
            "Next: learn from your mistakes",
            "No one tip stands out in this game. Go through your mistakes, and find a better move \
             for each.",
        ),
        (None, Some(_)) if game.tutoring.stopped == 0 => {
            ("Well played", "None of your moves was a mistake.")
        }
        (None, _) => return None,
    };
    Some(Headline { title: title.into(), advice: advice.into(), example: String::new() })
}

/// How many moves the tutor stopped, and how many were automatic. None if there were none.
pub fn who_else_moved(game: &Game) -> Option<String> {
    let mut sentences = Vec::new();
    if game.tutoring.stopped > 0 {
        sentences.push(format!("The tutor stopped {}.", counted(game.tutoring.stopped, "move")));
    }
    match game.record.played().iter().filter(|turn| is_automatic(turn)).count() {
        0 => {}
        1 => sentences.push("1 move was automatic.".into()),
        count => sentences.push(format!("{count} moves were automatic.")),
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

pub fn result(game: &Game) -> String {
    let (start, end) = (game.record.start(), game.position());
    let top = end.board.top_tile().map_or(0, |tile| tile.value());
    let (score, moves) = (end.score, counted(end.moves, "move"));
    if is_practice(game) && start.board.top_tile() == end.board.top_tile() {
        return format!("This practice game has a score of {score} after {moves}.");
    }
    let opening = match (has_made_2048(game), is_locked(game)) {
        (true, _) => format!("A win, in {moves}:"),
        (false, true) if !has_won(game) => format!("Lost after {moves}:"),
        (false, true) => format!("Over after {moves}:"),
        (false, false) => format!("So far, in {moves},"),
    };
    format!("{opening} you made {top} and scored {score}.")
}

fn why_no_accuracy(game: &Game, judgements: &[Judgement], review: &Review) -> &'static str {
    if judgements.iter().all(|judgement| is_automatic(&judgement.turn)) {
        "There is nothing to judge: you chose none of these moves yourself."
    } else if !review.moments.is_empty() {
        "Too few of these moves mattered to give you an accuracy."
    } else if has_made_2048(game) || is_locked(game) {
        "There is no accuracy, since little was ever at stake."
    } else {
        "There is nothing to judge yet: little was at stake in these moves."
    }
}

pub fn is_beyond_solver(judgement: &Judgement) -> bool {
    let board = &judgement.advice.board;
    board.size() == Size::STANDARD
        && board.top_tile().is_some_and(|tile| tile.value() >= SOLVERS_LIMIT)
}

/// Such as "Move 410: An 8 was walled in."
pub fn moment_sentence(moment: &Moment) -> String {
    format!("Move {}: {}.", moment.shown.move_number, moment.gist())
}

/// Such as "Blunder: left has outlook 48, and up 82". None for a move that is no mistake.
pub fn blame(judgement: &Judgement) -> Option<String> {
    let (grade, best) = (judgement.grade?, judgement.advice.direction);
    let highest = judgement.advice.outlook.get(best)?;
    let name =
        if is_beyond_solver(judgement) { format!("Perhaps a {grade}") } else { capitalised(grade) };
    let (played, outlook) = (judgement.turn.direction, judgement.played_outlook());
    Some(format!("{name}: {played} has outlook {outlook:.0}, and {best} {highest:.0}"))
}

/// Such as "After up, the 512 has left its corner."
pub fn what_it_did(played: Direction, phrases: &Phrases) -> String {
    format!("After {played}, {}.", phrases.fact)
}

/// Explains a move that is no mistake although its outlook is lower. None for any other move.
pub fn goes_for_win(advice: &Advice, way: Direction) -> Option<String> {
    let is_excused = advice.outlook.loss(way)? - advice.loss(way)? > TOO_SMALL_TO_TELL;
    is_excused
        .then(|| format!("{} goes for 2048, so its lower outlook is no fault.", capitalised(way)))
}
