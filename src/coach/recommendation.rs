//! The one move that the coach recommends, and what is wrong with each of the others. The hint and
//! the review both ask here, so they can't contradict each other.

use strum::Display;

use super::facts::Move;
use super::{Reason, Tip, Tips, reason};
use crate::rules::{Board, Direction, slide};
use crate::solver::{Effort, Fate, Outlook, outlook};

/// A move may put off a certain win if the board can't lock within this many moves.
const SAFE_DELAY: u8 = 3;

/// How bad a mistake is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    /// The move lost at least 5 of outlook.
    Slip,
    /// The move lost at least 10.
    Mistake,
    /// The move lost at least 20.
    Blunder,
}

impl Grade {
    /// The grade of a move that lost this much outlook. None if it lost less than 5.
    pub fn of(cost: f32) -> Option<Grade> {
        match cost {
            20.0.. => Some(Grade::Blunder),
            10.0.. => Some(Grade::Mistake),
            5.0.. => Some(Grade::Slip),
            _ => None,
        }
    }
}

/// What the coach thinks of a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    /// The board on which the player is to move.
    pub board: Board,
    /// The tips, for the corner that the player keeps.
    pub tips: Tips,
    /// The outlook of every move.
    pub outlook: Outlook,
    /// The move to play.
    pub direction: Direction,
    goes_for_win: [bool; 4],
}

/// Recommends a move, or none on a locked board. Of the moves that lose less outlook than a [`Grade::Slip`],
/// it keeps those that best follow the [basic tips](Tip::basic), and picks the one with the highest outlook.
pub fn advise(board: &Board, tips: Tips, effort: Effort) -> Option<Advice> {
    let outlook = outlook(board, tips.rule, effort);
    let goes_for_win = Direction::ALL.map(|direction| {
        tips.make_move(board, direction).is_some_and(|candidate| goes_for_win(&candidate, &outlook))
    });
    let (direction, _) = outlook.best()?;
    let mut advice = Advice { board: *board, tips, outlook, direction, goes_for_win };
    advice.direction = outlook.best_of(&tips.narrow(Tip::basic(), board, &advice.good_moves()))?;
    Some(advice)
}

/// Outlook also rates the game after 2048, but the player's aim is to get there. So no fault is
/// found with a move that safely lines up two 1024s, or that safely puts off a certain win.
fn goes_for_win(candidate: &Move, outlook: &Outlook) -> bool {
    let (moves_to_win, safe_moves) =
        if outlook.has_certain_win() { (2, SAFE_DELAY) } else { (1, 1) };
    outlook.fate(candidate.direction) > Some(Fate::Open)
        || (!candidate.before.has_goal()
            && can_win_within(&candidate.after, moves_to_win)
            && candidate.risk(safe_moves) == 0.0)
}

/// Whether `moves` moves or fewer can make 2048, ignoring new tiles.
fn can_win_within(board: &Board, moves: u8) -> bool {
    let wins = |direction| {
        slide(board, direction).is_some_and(|slid| can_win_within(&slid.board, moves - 1))
    };
    board.has_goal() || (moves > 0 && Direction::ALL.into_iter().any(wins))
}

impl Advice {
    /// The outlook of the board, which is that of its best move.
    pub fn best_outlook(&self) -> f32 {
        self.outlook.best().map_or(0.0, |(_, outlook)| outlook)
    }

    /// How much outlook a move loses, compared with the best one. A safe move towards the first 2048
    /// loses none. None if the move is blocked.
    pub fn loss(&self, direction: Direction) -> Option<f32> {
        if self.goes_for_win[direction as usize] { Some(0.0) } else { self.outlook.loss(direction) }
    }

    /// Like [`Advice::loss`], but compared with the recommended move.
    pub fn cost(&self, direction: Direction) -> Option<f32> {
        let shortfall = self.outlook.get(self.direction)? - self.outlook.get(direction)?;
        Some(shortfall.min(self.loss(direction)?).max(0.0))
    }

    /// How bad a move is beside the recommended one. None if it is no mistake, or is blocked.
    pub fn grade(&self, direction: Direction) -> Option<Grade> {
        Grade::of(self.cost(direction)?)
    }

    /// The moves that lose less outlook than a slip, and have the best [`Fate`] of any move. The tips choose
    /// only among these, so following a tip never misses a certain win or walks into a certain loss.
    fn good_moves(&self) -> Vec<Direction> {
        let best_fate =
            Direction::ALL.into_iter().filter_map(|direction| self.outlook.fate(direction)).max();
        let is_good = |&direction: &Direction| {
            self.outlook.fate(direction) == best_fate
                && self.loss(direction).and_then(Grade::of).is_none()
        };
        Direction::ALL.into_iter().filter(is_good).collect()
    }

    /// The basic tip that a move breaks needlessly: the first that it breaks and the recommended move keeps.
    /// None if an earlier tip favours the move, or its outlook beats the recommended move's by 5 or more.
    pub fn broken_tip(&self, direction: Direction) -> Option<Tip> {
        if self.goes_for_win[direction as usize] {
            return None;
        }
        let played = self.tips.make_move(&self.board, direction)?;
        let better = self.tips.make_move(&self.board, self.direction)?;
        let tip = Tip::basic()
            .find(|tip| tip.is_kept_by(&played, &[]) != tip.is_kept_by(&better, &[]))?;
        let lead = self.outlook.get(direction)? - self.outlook.get(self.direction)?;
        let is_needless = tip.is_kept_by(&better, &[]) && Grade::of(lead).is_none();
        is_needless.then_some(tip)
    }

    /// Whether a move is a mistake, or breaks a tip needlessly.
    pub fn is_wrong(&self, direction: Direction) -> bool {
        self.grade(direction).is_some() || self.broken_tip(direction).is_some()
    }

    /// Whether there is a choice of moves, and all are good and keep every basic tip.
    pub fn is_any_move_good(&self) -> bool {
        let legal = self.tips.legal_moves(&self.board);
        legal.len() > 1
            && legal.len() == self.good_moves().len()
            && legal.iter().all(|candidate| Tip::basic().all(|tip| tip.is_kept_by(candidate, &[])))
    }

    /// Why a move is worse than the recommended one. None if no simple fact tells them apart.
    pub fn reason_against(&self, direction: Direction) -> Option<Reason> {
        let Advice { board, tips, outlook, direction: better, .. } = self;
        let by_tip =
            self.broken_tip(direction).and_then(|tip| tips.reason(tip, board, direction, *better));
        reason::find(
            &tips.make_move(board, direction)?,
            &tips.make_move(board, *better)?,
            outlook,
            by_tip,
        )
    }

    /// The purpose of the recommended move, worded to follow "Move up, ": such as "to keep a way out". It
    /// comes from the reason against the best other move that has one.
    pub fn aim(&self) -> Option<String> {
        let mut others = Vec::from(Direction::ALL);
        others
            .sort_by(|&a, &b| self.loss(a).unwrap_or(0.0).total_cmp(&self.loss(b).unwrap_or(0.0)));
        others
            .into_iter()
            .find_map(|direction| Some(self.phrases(&self.reason_against(direction)?).aim))
    }
}
