//! The sentences of a review. The review screen and `2048 review` both use them.

use curses_2048::coach::{Advice, Judgement, Moment, NextTip, Phrases, Reason, Review, Tip};
use curses_2048::rules::{Direction, Game, Size};

use crate::player::history::{has_made_2048, is_automatic, is_locked, is_practice};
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

/// The sentence that a hint starts with.
pub fn hint(advice: &Advice) -> String {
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
    if let Some(Headline { title, advice, example }) = headline(review) {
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
    if let Some(moment) = &review.losing_moment {
        let is_last = judgements.last().is_some_and(|it| it.move_number == moment.last);
        let sequel = match moment.fall {
            Some((before, _)) if !is_last => format!(" It never came back to {before:.0}."),
            _ => String::new(),
        };
        lines.push(format!("The loss began at {}{sequel}", moment_sentence(moment)));
    } else if let Some(moment) = review.worst_moment() {
        lines.push(format!("The worst moment was {}", moment_sentence(moment)));
    }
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

pub fn headline(review: &Review) -> Option<Headline> {
    if let Some(NextTip { tip, example, harm, reason, .. }) = &review.next_tip {
        let orientation = example.advice.tips.orientation;
        return Some(Headline {
            title: format!("Next time: {}", tip.name(orientation)),
            advice: tip.advice(orientation),
            example: format!(
                "Move {}: {}.",
                example.move_number,
                harm.in_words(reason, &example.advice, example.turn.direction)
            ),
        });
    }
    let (title, advice) = match (review.worst_moment(), review.sums.accuracy()) {
        (Some(_), _) => (
            "Next: learn from your mistakes",
            "No one tip stands out in this game. Go through your mistakes, and find a better move \
             for each.",
        ),
        (None, Some(_)) => ("Well played", "None of your moves was a mistake."),
        (None, None) => return None,
    };
    Some(Headline { title: title.into(), advice: advice.into(), example: String::new() })
}

pub fn result(game: &Game) -> String {
    let (start, end) = (game.record.start(), game.position());
    let top = end.board.top_tile().map_or(0, |tile| tile.value());
    let (score, moves) = (end.score, counted(end.moves, "move"));
    let opening = if is_practice(game) && start.board.top_tile() == end.board.top_tile() {
        return format!("This practice game has a score of {score} after {moves}.");
    } else if has_made_2048(game) {
        "A win: you made"
    } else if is_locked(game) {
        "You made"
    } else {
        "So far you have made"
    };
    format!("{opening} {top} and scored {score} in {moves}.")
}

fn why_no_accuracy(game: &Game, judgements: &[Judgement], review: &Review) -> &'static str {
    if judgements.iter().all(|judgement| is_automatic(&judgement.turn)) {
        "There is nothing to judge: you chose none of these moves yourself."
    } else if !review.moments.is_empty() {
        "Too few of these moves mattered to give you an accuracy."
    } else if has_made_2048(game) || is_locked(game) {
        "You made no mistake. There is no accuracy, since little was ever at stake."
    } else {
        "There is nothing to judge yet: little was at stake in these moves."
    }
}

pub fn is_beyond_solver(judgement: &Judgement) -> bool {
    let board = &judgement.advice.board;
    board.size() == Size::STANDARD
        && board.top_tile().is_some_and(|tile| tile.value() >= SOLVERS_LIMIT)
}

/// Such as "moves 410 to 418: you could have merged the 128s. Outlook fell from 73 to 38."
pub fn moment_sentence(moment: &Moment) -> String {
    let Moment { first, last, shown, gist, fall, .. } = moment;
    let mut words =
        if first == last { format!("move {first}") } else { format!("moves {first} to {last}") };
    match gist {
        Some(gist) if shown.move_number == *first => words += &format!(": {gist}."),
        Some(gist) => words += &format!(": at move {}, {gist}.", shown.move_number),
        None => words += ".",
    }
    if let Some((before, after)) = fall {
        words += &format!(" Outlook fell from {before:.0} to {after:.0}.");
    }
    words
}

/// Such as "Blunder: left has outlook 48, and up 82". None for a move that is no mistake.
pub fn blame(judgement: &Judgement) -> Option<String> {
    let (grade, (best, highest)) = (judgement.grade?, judgement.advice.outlook.best()?);
    let name =
        if is_beyond_solver(judgement) { format!("Perhaps a {grade}") } else { capitalised(grade) };
    let (played, outlook) = (judgement.turn.direction, judgement.played_outlook());
    Some(format!("{name}: {played} has outlook {outlook:.0}, and {best} {highest:.0}"))
}

/// All that is to be said about a wrong move and the better one. `how_to_watch` says where the
/// solver can play on from there.
pub fn about_wrong_move(
    judgement: &Judgement,
    reason: Option<&Reason>,
    how_to_watch: &str,
) -> String {
    let Judgement { advice, turn, .. } = judgement;
    let mut sentences = vec![match reason {
        Some(reason) => explanation(turn.direction, &judgement.phrases(reason)),
        None => format!(
            "No simple fact explains this one. To watch the solver play on, {how_to_watch}."
        ),
    }];
    sentences
        .extend(advice.why_up().map(|why| format!("{} {why}.", capitalised(advice.direction))));
    let better = advice.outlook.get(advice.direction).map(f32::round);
    if let Some((best, _)) = advice.outlook.best().filter(|(_, it)| Some(it.round()) > better) {
        let tip = advice.broken_tip(best).map(|tip| tip.name(advice.tips.orientation));
        sentences.extend(
            tip.map(|tip| format!("{} rates highest, but breaks \"{tip}\".", capitalised(best))),
        );
    }
    let tip = broken_tip(advice, turn.direction).unwrap_or_default();
    format!("{}\n{tip}", sentences.join(" "))
}

/// Such as "After up, the 512 has left its corner."
pub fn what_it_did(played: Direction, phrases: &Phrases) -> String {
    format!("After {played}, {}.", phrases.fact)
}

/// What the played move did, and what the better one does.
pub fn explanation(played: Direction, phrases: &Phrases) -> String {
    format!("{} {}.", what_it_did(played, phrases), capitalised(&phrases.remedy))
}

/// Names the tip that a move is faulted for, if there is one.
fn broken_tip(advice: &Advice, way: Direction) -> Option<String> {
    let name = advice.broken_tip(way)?.name(advice.tips.orientation);
    let cost = if advice.grade(way).is_none() {
        " The solver can afford that, but a person seldom can."
    } else {
        ""
    };
    Some(format!("{} breaks a tip: {name}.{cost}", capitalised(way)))
}

/// Explains a move that is no mistake although its outlook is lower. None for any other move.
pub fn goes_for_win(advice: &Advice, way: Direction) -> Option<String> {
    let is_excused = advice.outlook.loss(way)? - advice.loss(way)? > TOO_SMALL_TO_TELL;
    is_excused
        .then(|| format!("{} goes for 2048, so its lower outlook is no fault.", capitalised(way)))
}
