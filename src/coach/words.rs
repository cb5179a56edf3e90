//! Puts reasons and harms into words. The rest of the coach deals only in tiles, cells and chances.

use super::{
    Advice, CornerLoss, CornerLossCause, Harm, Judgement, Moment, Orientation, Reason, has_corner,
};
use crate::rules::{Direction, Outcome, Tile, slide};
use crate::solver::Fate;

/// The ways of telling one [`Reason`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Phrases {
    /// What the played move did, to follow "After up, ". It does not name the better move.
    pub fact: String,
    /// What the better move does instead, such as "left keeps it there".
    pub remedy: String,
    /// What went wrong, in a few words that stand alone, such as "You missed a certain win".
    pub gist: String,
    /// What the better move is for, to follow "Move up, ".
    pub aim: String,
}

impl Reason {
    /// The words for a reason in favour of `better`.
    pub fn in_words(&self, better: Direction, orientation: Orientation) -> Phrases {
        let row = orientation.line_name();
        let risk_of_loss = format!("risk of losing within {} moves", Reason::RISK_MOVES);
        match self {
            Reason::MissesWin { fate, .. } => Phrases {
                fact: "you can't be sure of 2048 on your next move".into(),
                remedy: match fate {
                    Fate::Wins => format!("{better} makes it at once"),
                    _ => format!("{better} makes it certain"),
                },
                gist: "You missed a certain win".into(),
                aim: "to be sure of 2048".into(),
            },
            Reason::Loses { better_risk, .. } => Phrases {
                fact: "any new tile ends the game".into(),
                remedy: format!("after {better}, the {risk_of_loss} is {}", percent(*better_risk)),
                gist: "You locked the board".into(),
                aim: "to keep the board from locking".into(),
            },
            Reason::RisksLoss { risk, better_risk, .. } => Phrases {
                fact: format!("the {risk_of_loss} is {}", percent(*risk)),
                remedy: format!("{better} cuts it to {}", percent(*better_risk)),
                gist: "You risked a locked board".into(),
                aim: "to keep the board from locking".into(),
            },
            Reason::FillsBoard { .. } => Phrases {
                fact: "one cell is free, and nothing is lined up to merge".into(),
                remedy: format!("{better} keeps a way out"),
                gist: "You filled the board".into(),
                aim: "to keep a way out".into(),
            },
            Reason::Displaces { path, place, after_better } => {
                let tile = path.tile;
                let home = if *place == 0 { "corner" } else { "place" };
                Phrases {
                    fact: format!("the {tile} has left its {home}"),
                    remedy: if *after_better == Some(tile) {
                        format!("{better} keeps the {tile} there")
                    } else {
                        format!("{better} merges towards the corner")
                    },
                    gist: format!("Your {tile} left its {home}"),
                    aim: "to keep your large tiles in place".into(),
                }
            }
            Reason::RisksForcedMove { moves, .. } => Phrases {
                fact: match moves[..] {
                    [] => "a new tile can lock the board".into(),
                    _ => format!("a new tile can force you {}", listed(moves, "or")),
                },
                remedy: format!("{better} avoids that"),
                gist: format!(
                    "You risked {}",
                    if moves.is_empty() { "a locked board" } else { "a forced move" }
                ),
                aim: "so that no new tile can force your next move".into(),
            },
            Reason::MissesFeed { tile, .. } => Phrases {
                fact: format!("your {row} misses {}", with_article(*tile)),
                remedy: format!("{better} puts it there"),
                gist: format!("Your {row} missed {}", with_article(*tile)),
                aim: format!("to feed your {row}"),
            },
            Reason::MissesMerge { pair } => {
                let tiles = pair.first().map_or("tiles".into(), |path| format!("{}s", path.tile));
                Phrases {
                    fact: format!("the two {tiles} are still not merged"),
                    remedy: format!("{better} merges them"),
                    gist: format!("You didn't merge two {tiles}"),
                    aim: format!("to merge the {tiles}"),
                }
            }
            Reason::MissesLine { line, played_chance, .. } => {
                let tile = with_article(line.tile);
                let chance = percent(line.chance);
                Phrases {
                    fact: format!(
                        "your best chance of making {tile} in {} more moves is {}",
                        line.moves.len(),
                        percent(*played_chance)
                    ),
                    remedy: format!("{} makes it ({chance} chance)", listed(&line.moves, "then")),
                    gist: format!("You could have made {tile}"),
                    aim: format!(
                        "then {}, to make {tile} ({chance} chance)",
                        listed(&line.moves[1..], "then")
                    ),
                }
            }
            Reason::WallsIn { tile, .. } => {
                let tile = with_article(*tile);
                Phrases {
                    fact: format!("{tile} is walled in by larger tiles"),
                    remedy: format!("{better} avoids that"),
                    gist: capitalised(format!("{tile} was walled in")),
                    aim: format!("so that {tile} is not walled in"),
                }
            }
        }
    }
}

impl Phrases {
    /// Two sentences: what the played move did, and what the better one does.
    pub fn explanation(&self, played: Direction) -> String {
        format!("After {played}, {}. {}.", self.fact, capitalised(&self.remedy))
    }
}

impl Advice {
    /// The words for a reason in favour of the recommended move.
    pub fn phrases(&self, reason: &Reason) -> Phrases {
        reason.in_words(self.direction, self.tips.orientation)
    }
}

impl Judgement {
    /// Says why a wrong move is worse than the recommended one, given its [reason](Judgement::reason).
    pub fn explanation(&self, reason: Option<&Reason>) -> String {
        match reason {
            Some(reason) => self.advice.phrases(reason).explanation(self.turn.direction),
            None => format!("The solver rates {} higher.", self.advice.direction),
        }
    }
}

impl Moment {
    /// What happened, in a few words that stand alone.
    pub fn gist(&self) -> String {
        if let Some(CornerLoss { tile, cause, outcome, .. }) = self.corner_loss {
            return match (cause, outcome) {
                (CornerLossCause::Slid, Outcome::Playing) => format!("Your {tile} left its corner"),
                (CornerLossCause::Slid, _) => format!("Your {tile} left its corner for good"),
                (CornerLossCause::Forced, _) => format!("Your {tile} was forced from its corner"),
                (CornerLossCause::Outgrown, _) => {
                    capitalised(format!("{} was made outside the corner", with_article(tile)))
                }
            };
        }
        let Judgement { advice, turn, .. } = &self.shown;
        match (self.harm, self.reason()) {
            (Some(Harm::EndedGame), _) => "You filled the board, and lost".into(),
            (Some(Harm::Forced { .. }), _) => "You let a new tile force you".into(),
            (_, Some(reason)) => self.shown.advice.phrases(&reason).gist,
            (_, None) => {
                capitalised(format!("{} rated higher than {}", advice.direction, turn.direction))
            }
        }
    }

    /// What happened, in one or two sentences.
    pub fn explanation(&self) -> String {
        if let Some(loss) = self.corner_loss {
            return corner_loss_in_words(loss, &self.shown);
        }
        let Some(reason) = self.reason() else { return self.shown.explanation(None) };
        let mut phrases = self.shown.advice.phrases(&reason);
        match self.harm {
            Some(Harm::Forced { .. }) => phrases.fact += ", and one did",
            Some(Harm::RowStayedWorse { moves, .. }) => {
                let row = self.shown.advice.tips.orientation.line_name();
                phrases.fact += &format!(", and your {row} stayed worse for {moves} moves");
            }
            _ => {}
        }
        phrases.explanation(self.shown.turn.direction)
    }
}

fn corner_loss_in_words(
    CornerLoss { tile, cause, .. }: CornerLoss,
    judgement: &Judgement,
) -> String {
    let played = capitalised(judgement.turn.direction);
    let event = match cause {
        CornerLossCause::Slid => format!("{played} took the {tile} from its corner"),
        CornerLossCause::Forced => format!("No move kept the {tile} in its corner"),
        CornerLossCause::Outgrown => {
            format!("{played} made {} outside the corner", with_article(tile))
        }
    };
    let fact = format!("{event}, and your largest tile never got back.");
    let Advice { board, direction: better, .. } = judgement.advice;
    if judgement.is_wrong() && slide(&board, better).is_some_and(|slid| has_corner(&slid.board)) {
        format!("{fact} {} keeps the corner.", capitalised(better))
    } else if judgement.is_mistake() {
        format!("{fact} {}", judgement.explanation(None))
    } else {
        fact
    }
}

/// Such as "83%". Rounding never gives 0% or 100% for something that is uncertain.
fn percent(chance: f32) -> String {
    const ROUNDING_ERROR: f32 = 1e-5;
    let is_certain = !(ROUNDING_ERROR..1.0 - ROUNDING_ERROR).contains(&chance);
    format!("{:.0}%", 100.0 * if is_certain { chance } else { chance.clamp(0.01, 0.99) })
}

/// Such as "a 4" or "an 8".
fn with_article(tile: Tile) -> String {
    if tile.to_string().starts_with('8') { format!("an {tile}") } else { format!("a {tile}") }
}

/// Such as "up", "up or left", or "up, left then down".
fn listed(moves: &[Direction], last_link: &str) -> String {
    let mut names: Vec<String> = moves.iter().map(Direction::to_string).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} {last_link} {last}", names.join(", ")) }
}

fn capitalised(words: impl ToString) -> String {
    let words = words.to_string();
    words[..1].to_uppercase() + &words[1..]
}
