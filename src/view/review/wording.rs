//! The sentences of a review. The review screen and `2048 review` both use them.

use curses_2048::coach::{Advice, Judgement, NextTip, Reason, Review, Tip};
use curses_2048::rules::{Direction, Game, Size};

use crate::player::history::{has_made_2048, has_won, is_automatic, is_locked, is_practice};
use crate::view::Palette;
use crate::view::text::{Text, capitalised, counted};

pub const OUTLOOK_MEANS: &str =
    "Outlook is the solver's rating of a board, from 0 to 100; over 70 is healthy.";
/// Once a board has a tile this large, an expert may play better than the solver.
const SOLVERS_LIMIT: u64 = 16384;
/// An outlook of `HEALTHY` or more is called healthy, of `TIGHT` or more tight, and below that in danger.
const HEALTHY: f32 = 70.0;
const TIGHT: f32 = 40.0;
/// The solver's ratings are not exact enough to trust a difference of this much or less.
const TOO_SMALL_TO_TELL: f32 = 1.0;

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
    /// Wording a hint may need a search, so a hint is built once, on the solver's thread.
    pub fn new(advice: Advice) -> Hint {
        Hint { advice, sentence: hint_sentence(&advice) }
    }
}

fn hint_sentence(advice: &Advice) -> String {
    let direction = advice.direction;
    if advice.best_outlook() >= TIGHT && advice.is_any_move_good() {
        format!("Hint: move {direction}, though no move is bad here.")
    } else if let Some(aim) = advice.aim() {
        format!("Hint: move {direction}, {aim}.")
    } else {
        format!("Hint: move {direction}.")
    }
}

/// The sentences above the summary's list. Any but the result may be empty.
#[derive(Default)]
pub struct SummaryWords {
    pub result: String,
    pub accuracy: Option<String>,
    /// Facts that qualify the result, such as "3 moves were automatic."
    pub notes: String,
    /// The one thing that a player should take from the review.
    pub headline: String,
    pub advice: String,
}

impl SummaryWords {
    /// `review` is none while the moves are still being judged.
    pub fn of(game: &Game, judgements: &[Judgement], review: Option<&Review>) -> SummaryWords {
        let mut words = SummaryWords { result: result(game), ..SummaryWords::default() };
        let Some(review) = review else {
            words.notes =
                format!("Reviewing move {} of {}...", judgements.len(), game.record.played().len());
            return words;
        };
        words.accuracy =
            review.sums.accuracy().map(|accuracy| format!("Accuracy {:.0}%", accuracy.round()));
        words.notes = notes(game, review).join(" ");
        if let Some(NextTip { tip, example, breaches, .. }) = &review.next_tip {
            let orientation = example.advice.tips.orientation;
            words.headline = format!("Next time: {}", tip.name(orientation));
            words.advice = tip.advice(orientation);
            if !Tip::basic().any(|basic| basic == *tip) {
                let times = counted(*breaches as u64, "time");
                words.advice +=
                    &format!(" You missed that {times}, so it comes before any one mistake.");
            }
        } else if words.accuracy.is_some()
            && game.tutoring.stopped == 0
            && !judgements.iter().any(Judgement::is_mistake)
        {
            words.headline = "Well played: you made no mistake".into();
        }
        words
    }
}

fn notes(game: &Game, review: &Review) -> Vec<String> {
    let mut notes = Vec::new();
    if game.tutoring.stopped > 0 {
        notes.push(format!("The tutor stopped {}.", counted(game.tutoring.stopped, "move")));
    }
    let automatic = game.record.played().iter().filter(|turn| is_automatic(turn)).count();
    match automatic {
        0 => {}
        1 => notes.push("1 move was automatic.".into()),
        _ => notes.push(format!("{automatic} moves were automatic.")),
    }
    if review.sums.accuracy().is_none() && automatic < game.record.played().len() {
        notes.push("Too little was at stake for an accuracy.".into());
    }
    notes
}

fn result(game: &Game) -> String {
    let (start, end) = (game.record.start(), game.position());
    let top = end.board.top_tile().map_or(0, |tile| tile.value());
    let score = end.score;
    let moves = counted(end.moves, "move");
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

pub fn is_beyond_solver(judgement: &Judgement) -> bool {
    let board = &judgement.advice.board;
    board.size() == Size::STANDARD
        && board.top_tile().is_some_and(|tile| tile.value() >= SOLVERS_LIMIT)
}

/// What is wrong with a move, without naming the better one.
pub fn objection_words(advice: &Advice, direction: Direction, reason: Option<&Reason>) -> String {
    if let Some(reason) = reason {
        return format!("After {direction}, {}.", advice.phrases(reason).fact);
    }
    let played = advice.outlook.get(direction).unwrap_or(0.0);
    let better = played + advice.cost(direction).unwrap_or(0.0);
    format!("The solver rates {direction} at {played:.0}, and another move at {better:.0}.")
}

/// Explains a move that is no mistake although its outlook is lower. None for any other move.
pub fn goes_for_win(advice: &Advice, direction: Direction) -> Option<String> {
    let is_excused = advice.outlook.loss(direction)? - advice.loss(direction)? > TOO_SMALL_TO_TELL;
    is_excused.then(|| {
        format!("{} goes for 2048, so its lower outlook is no fault.", capitalised(direction))
    })
}
