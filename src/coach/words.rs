//! Puts reasons and harms into words. The rest of the coach deals only in tiles, cells and chances.

use super::{Advice, Harm, Reason};
use crate::rules::{Direction, Tile};
use crate::solver::Fate;

/// The ways of telling one [`Reason`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Phrases {
    /// What the played move did, to follow "After up, ". It does not name the better move.
    pub fact: String,
    /// What the better move does instead, such as "left keeps it there".
    pub remedy: String,
    /// The same in a few words, to follow "Move 12: ".
    pub gist: String,
    /// What the better move is for, to follow "Move up, ".
    pub aim: String,
}

impl Reason {
    /// The words for a reason against `played`, and in favour of `better`.
    pub fn in_words(
        &self,
        played: Direction,
        better: Direction,
        orientation: super::Orientation,
    ) -> Phrases {
        let (row, up) = (orientation.line_name(), orientation.turned(Direction::Up));
        match self {
            Reason::MissesWin { fate, .. } => Phrases {
                fact: "you can't be sure of 2048 on your next move".into(),
                remedy: match fate {
                    Fate::Wins => format!("{better} makes it at once"),
                    _ => format!("{better} lets your next move make it, whatever tile comes"),
                },
                gist: "you passed up a certain win".into(),
                aim: "to be sure of 2048".into(),
            },
            Reason::RisksLoss { moves, risk, better_risk, fatal, .. } => {
                let is_shared = *risk < better_risk + 0.05;
                let (risk, better_risk) = ((100.0 * risk).round(), (100.0 * better_risk).round());
                Phrases {
                    fact: match (moves, fatal) {
                        (1, None) => "any new tile ends the game".into(),
                        (1, Some(tile)) => {
                            format!("a new {tile} in the free cell ends the game ({risk}% chance)")
                        }
                        _ => format!(
                            "even the best play can lose within {moves} moves ({risk}% chance)"
                        ),
                    },
                    remedy: if is_shared {
                        format!(
                            "{better} risks {better_risk}% too, but rates higher if it survives"
                        )
                    } else {
                        format!("{better} cuts that risk to {better_risk}%")
                    },
                    gist: format!("{played} ran a risk of {risk}% that the board would lock"),
                    aim: if is_shared {
                        "for the best outlook if you survive"
                    } else {
                        "to keep the board from locking"
                    }
                    .into(),
                }
            }
            Reason::FillsBoard { .. } => Phrases {
                fact: "only 1 cell is free, and nothing is lined up to merge".into(),
                remedy: format!("{better} keeps a way out"),
                gist: format!("{played} filled the board with no pair lined up"),
                aim: "to keep a way out".into(),
            },
            Reason::Displaces { path, place, after_better } => {
                let tile = path.tile;
                let home = if *place == 0 {
                    "its corner".into()
                } else {
                    format!("its place in your {row}")
                };
                Phrases {
                    fact: format!("the {tile} has left {home}"),
                    remedy: if *after_better == Some(tile) {
                        format!("{better} keeps it there")
                    } else {
                        format!("{better} merges towards the corner")
                    },
                    gist: format!("{played} pulled your {tile} out of {home}"),
                    aim: "to keep your large tiles in place".into(),
                }
            }
            Reason::RisksForcedMove { .. } => Phrases {
                fact: format!(
                    "a new tile can force you {up}, or out of your {} corner",
                    orientation.corner_name()
                ),
                remedy: format!("{better} avoids that"),
                gist: format!("{played} risked getting you forced {up}"),
                aim: if better == up {
                    "while that is still your own choice".into()
                } else {
                    format!("so as not to get forced {up}")
                },
            },
            Reason::MissesFeed { tile, .. } => {
                let tile = with_article(*tile);
                Phrases {
                    fact: format!("your {row} misses out on {tile}"),
                    remedy: format!("{better} puts it there"),
                    gist: format!(
                        "you played {played}, but {better} would have fed your {row} {tile}"
                    ),
                    aim: format!("to feed your {row}"),
                }
            }
            Reason::EmptiesRow { tile, .. } => {
                let tile = with_article(*tile);
                Phrases {
                    fact: format!("your {row} loses {tile}"),
                    remedy: format!("{better} keeps it there"),
                    gist: format!(
                        "you played {played}, but {better} would have kept {tile} in your {row}"
                    ),
                    aim: format!("to keep {tile} in your {row}"),
                }
            }
            Reason::ScoresLess { points, better_points } => Phrases {
                fact: format!("that move and the next score {points}"),
                remedy: format!("{better} and the next score {better_points}"),
                gist: format!(
                    "{played} set up {points} points in two moves, and {better} {better_points}"
                ),
                aim: "to set up a larger merge".into(),
            },
            Reason::MissesMerge { pair } => {
                let tile = pair[0].tile;
                Phrases {
                    fact: format!("the two {tile}s are still not merged"),
                    remedy: format!("{better} merges them"),
                    gist: format!("you could have merged the {tile}s"),
                    aim: format!("to merge the {tile}s"),
                }
            }
            Reason::MissesLine { moves, tile, length, played_tile, .. } => {
                let tile = with_article(*tile);
                let more_moves =
                    ["one more move gives", "two more moves give", "three more moves give"]
                        [length - 2];
                let at_best = played_tile
                    .map_or("no merge".into(), |tile| format!("only {}", with_article(tile)));
                Phrases {
                    fact: format!("{more_moves} {at_best}; these tiles could make {tile}"),
                    remedy: format!(
                        "{} makes {tile}, unless a new tile gets in the way",
                        joined(moves, ", ")
                    ),
                    gist: format!("you could have made {tile} with {}", joined(moves, ", ")),
                    aim: format!("then {}, to make {tile}", joined(&moves[1..], ", ")),
                }
            }
            Reason::WallsIn { tile, was_walled_in, .. } => {
                let tile = with_article(*tile);
                let still = if *was_walled_in { "still " } else { "" };
                Phrases {
                    fact: format!("{tile} is {still}walled in by larger tiles"),
                    remedy: format!("{better} avoids that"),
                    gist: format!("after {played}, {tile} was {still}walled in"),
                    aim: format!("so as not to wall in {tile}"),
                }
            }
        }
    }
}

impl Advice {
    /// The words for a reason against `played`, and in favour of the recommended move.
    pub fn phrases(&self, reason: &Reason, played: Direction) -> Phrases {
        reason.in_words(played, self.direction, self.tips.orientation)
    }
}

impl Harm {
    /// What happened after a move that broke a tip for this reason, to follow "Move 12: ".
    pub fn in_words(&self, reason: &Reason, advice: &Advice, played: Direction) -> String {
        let (gist, orientation) = (advice.phrases(reason, played).gist, advice.tips.orientation);
        match self {
            Harm::Mistake => format!("{gist}, so only the new tile could merge"),
            Harm::EndedGame => format!("{gist}, and the new tile ended the game"),
            Harm::RowStayedWorse { back_after: None, .. } => {
                format!("{gist}, and it never got back")
            }
            Harm::RowStayedWorse { back_after: Some(moves @ 10..), .. } => {
                format!("{gist}, and it was out for {moves} moves")
            }
            Harm::RowStayedWorse { moves, .. } => {
                format!("{gist}, and your {} was worse for {moves} moves", orientation.line_name())
            }
            Harm::Forced { moves, .. } => {
                let sequel = match moves[..] {
                    [] => "ended the game".into(),
                    [only] => format!("forced you {only}"),
                    _ => format!(
                        "forced you {} or out of your corner",
                        orientation.turned(Direction::Up)
                    ),
                };
                format!("after {played}, nothing could merge, and the new tile {sequel}")
            }
            Harm::RowUnfed { .. } => gist,
        }
    }
}

/// Such as "a 4" or "an 8".
fn with_article(tile: Tile) -> String {
    if tile.to_string().starts_with('8') { format!("an {tile}") } else { format!("a {tile}") }
}

fn joined(moves: &[Direction], separator: &str) -> String {
    let names: Vec<String> = moves.iter().map(Direction::to_string).collect();
    names.join(separator)
}
