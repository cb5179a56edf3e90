//! A review in words, for the screen and for `2048 review` alike.

use curses_2048::rules::Game;
use curses_2048::solver::{Grade, Mistake, Verdict};

use super::game::percent;
use crate::player::history::is_automatic;
use crate::player::{Downfall, downfall};

pub const SURVIVAL_MEANS: &str =
    "Survival is the solver's chance of lasting 100 more moves, or of making 2048.";

/// How many moves were blamed, and how the game was lost if it was.
pub fn summary(game: &Game, verdicts: &[Verdict]) -> String {
    let mut sentences = vec![count_of_faults(verdicts)];
    let is_whole = verdicts.len() == game.record.played().len();
    if is_whole && let Some(downfall) = downfall(game, verdicts) {
        sentences.push(how_it_was_lost(game, verdicts, downfall));
    }
    sentences.join(" ")
}

fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

fn count_of_faults(verdicts: &[Verdict]) -> String {
    let judged = verdicts.iter().filter(|verdict| !is_automatic(&verdict.turn)).count();
    let of_grade = |grade: Grade| {
        let mistakes = verdicts.iter().filter_map(|verdict| verdict.mistake.as_ref());
        counted(mistakes.filter(|mistake| mistake.grade == grade).count(), &grade.to_string())
    };
    let mut sentence = if judged == 0 {
        return "You chose none of these moves yourself.".into();
    } else if verdicts.iter().all(|verdict| verdict.mistake.is_none()) {
        format!("A clean game: no slip, mistake or blunder in {}", counted(judged, "move"))
    } else {
        let [blunders, mistakes, slips] =
            [Grade::Blunder, Grade::Mistake, Grade::Slip].map(of_grade);
        format!("{blunders}, {mistakes} and {slips} in {}", counted(judged, "move"))
    };
    if judged < verdicts.len() {
        sentence +=
            &format!(" ({} not judged)", counted(verdicts.len() - judged, "automatic move"));
    }
    sentence + "."
}

fn how_it_was_lost(game: &Game, verdicts: &[Verdict], downfall: Downfall) -> String {
    let verdict = &verdicts[downfall.turn()];
    let number = game.record.start().moves + downfall.turn() as u64 + 1;
    let (direction, after) = (verdict.turn.direction, percent(verdict.played_survival()));
    match downfall {
        Downfall::Play { better, .. } => {
            let by =
                if is_automatic(&verdict.turn) { "an automatic move" } else { "play, not luck" };
            let could = percent(verdict.survival.get(better).unwrap_or_default());
            format!(
                "The game was lost at move {number}, by {by}: {direction} had {after} survival, and \
                 {better} {could}."
            )
        }
        Downfall::Luck { left, .. } => format!(
            "The game was lost at move {number}, by luck: {direction} was sound, with {after} \
             survival, but the {} that came next left {}.",
            verdict.turn.spawn.tile,
            percent(left)
        ),
        Downfall::Squeeze { .. } => format!(
            "No one move or tile lost the game: the board ran out of room from about move {number}."
        ),
    }
}

/// Such as "survival fell from 98% to 48%".
pub fn fall(verdict: &Verdict, mistake: &Mistake) -> String {
    let after = verdict.played_survival();
    format!("survival fell from {} to {}", percent(after + mistake.cost / 100.0), percent(after))
}

/// A sentence, or none where the numbers must speak alone.
pub fn reason(mistake: &Mistake) -> Option<String> {
    mistake.reason.map(|reason| format!("After {}, {reason}.", mistake.played))
}

pub fn capitalised(word: impl ToString) -> String {
    let word = word.to_string();
    word[..1].to_uppercase() + &word[1..]
}
